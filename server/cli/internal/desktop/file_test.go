package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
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

func TestContentHasNoNameWhileItIsWritten(t *testing.T) {
	f := newFixture(t, "cursor")
	f.write("{}")
	probe, _, err := createTemporary(f.path + temporarySuffix)
	f.want(err, nil)
	f.want(probe.Close(), nil)
	if runtime.GOOS != "linux" || probe.Name() == f.path+temporarySuffix {
		t.Skip("this file system has no files without a name")
	}
	written := func() error {
		f.want(f.files(), []string{"mcp.json"})
		return nil
	}
	r := replacement{text: testToken, secret: true, temporary: f.path + temporarySuffix, lastCheck: written}
	f.want(r.replace(f.path), nil)
	f.want(f.read(f.path), testToken)
}
