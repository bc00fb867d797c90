package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// files lists the config's folder.
func (f *fixture) files() (names []string) {
	f.Helper()
	entries, err := os.ReadDir(filepath.Dir(f.path))
	f.want(err, nil)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestInstallsAtOnceLoseNoEntry(t *testing.T) {
	const installs = 24
	f := newFixture(t, "cursor")
	var wg sync.WaitGroup
	for i := range installs {
		entry := f.entry
		entry.Name = fmt.Sprint("zero-", i)
		wg.Go(func() {
			if _, err := f.client.Install(f.machine, entry); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	f.want(strings.Count(f.read(f.path), `"zero-`), installs)
	f.want(f.files(), []string{"mcp.json", "mcp.json" + backupSuffix})
}

func TestWhatAKilledInstallLeftIsCleared(t *testing.T) {
	f := newFixture(t, "cursor")
	for _, next := range []func() Change{f.uninstall, f.install} {
		write(t, f.path+temporarySuffix, testToken)
		write(t, f.path+lockSuffix, "")
		next()
		f.want(strings.Contains(strings.Join(f.files(), " "), ".zero-mcp."), false)
	}
}

func TestLockOnARemovedFileIsNotHeld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	late := flock.New(path)
	if err := late.Lock(); err != nil {
		t.Fatal(err)
	}
	defer late.Close()
	if !stillNamed(late) {
		t.Error("a lock on the file that is there does not count")
	}
	if os.Remove(path) != nil {
		return // Windows keeps an open file
	}
	write(t, path, "")
	if stillNamed(late) {
		t.Error("a lock on a file that has been replaced counts")
	}
}

func TestAnotherEntrysTokenStaysPrivate(t *testing.T) {
	f := newFixture(t, "cursor")
	f.write(`{"mcpServers": {"zero-staging": {"env": {"ZERO_TOKEN": "` + testToken + `"}}}}`)
	f.install()
	f.wantMode(f.path, 0o600)
}
