package desktop

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const testToken = "zt_s3cr3t"

// A fixture is one client with a home folder of its own.
type fixture struct {
	*testing.T
	client  Client
	machine Machine
	path    string
	entry   Entry // one that the client accepts
}

func newFixture(t *testing.T, name string) *fixture {
	t.Helper()
	f := &fixture{T: t, machine: machine("linux", map[string]string{"HOME": t.TempDir()})}
	var err error
	if f.client, err = Find(name); err != nil {
		t.Fatal(err)
	}
	if f.path, err = f.client.Path(f.machine); err != nil {
		t.Fatal(err)
	}
	f.entry = Entry{Name: "zero", Command: "/bin/zero-mcp", Args: []string{"--org", "o1"}, BaseURL: "https://api.test"}
	if !f.client.PassesToken() {
		f.entry.Token = testToken
	}
	return f
}

func machine(system string, env map[string]string) Machine {
	return Machine{OS: system, Getenv: func(name string) string { return env[name] }}
}

func eachClient(t *testing.T, test func(*fixture)) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) { test(newFixture(t, name)) })
	}
}

func (f *fixture) isTOML() bool { return f.client.format == tomlFormat{} }

// pick chooses the sample in the client's language, and gives SERVERS the client's spelling.
func (f *fixture) pick(json, toml string) string {
	if f.isTOML() {
		return toml
	}
	return strings.ReplaceAll(json, "SERVERS", f.client.servers)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) write(text string) { write(f.T, f.path, text) }

func (f *fixture) read(path string) string {
	f.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	return string(data)
}

func (f *fixture) install() Change {
	f.Helper()
	change, err := f.client.Install(f.machine, f.entry)
	if err != nil {
		f.Fatal(err)
	}
	return change
}

func (f *fixture) uninstall() Change {
	f.Helper()
	change, err := f.client.Uninstall(f.machine, f.entry.Name)
	if err != nil {
		f.Fatal(err)
	}
	return change
}

// setting reads a value of the entry back from the file.
func (f *fixture) setting(keys ...string) any {
	f.Helper()
	d := parse(f.client.format, f.read(f.path))
	value := d.get(append([]string{f.client.servers, f.entry.Name}, keys...))
	if d.err != nil {
		f.Fatal(d.err)
	}
	return value
}

func (f *fixture) want(got, want any) {
	f.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.Errorf("(-want +got):\n%s", diff)
	}
}

func (f *fixture) wantMode(path string, want fs.FileMode) {
	f.Helper()
	info, err := os.Stat(path)
	if err != nil {
		f.Fatal(err)
	}
	if runtime.GOOS != "windows" && info.Mode().Perm() != want {
		f.Errorf("%s has mode %v, want %v", path, info.Mode(), want)
	}
}

// wantRefusal checks that Install fails with all the words, and leaves the folder as it was.
func (f *fixture) wantRefusal(words ...string) {
	f.Helper()
	before, _ := os.ReadFile(f.path)
	files, _ := os.ReadDir(filepath.Dir(f.path))
	_, err := f.client.Install(f.machine, f.entry)
	if err == nil {
		f.Fatalf("installed into %q", before)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			f.Errorf("error lacks %q: %v", word, err)
		}
	}
	if strings.Contains(err.Error(), "s3cr3t") {
		f.Errorf("error quotes a secret: %v", err)
	}
	after, _ := os.ReadFile(f.path)
	f.want(string(after), string(before))
	now, _ := os.ReadDir(filepath.Dir(f.path))
	f.want(len(now), len(files))
}
