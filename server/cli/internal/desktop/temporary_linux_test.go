package desktop

import (
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestContentHasNoNameWhileItIsWritten(t *testing.T) {
	f := newFixture(t, "cursor")
	f.write("{}")
	probe, err := unix.Open(filepath.Dir(f.path), unix.O_TMPFILE|unix.O_WRONLY, 0o600)
	if err != nil {
		t.Skip("this file system has no files without a name:", err)
	}
	f.want(unix.Close(probe), nil)

	written := func() error {
		f.want(f.files(), []string{"mcp.json"})
		return nil
	}
	r := replacement{text: testToken, secret: true, temporary: f.path + temporarySuffix, lastCheck: written}
	f.want(r.replace(f.path), nil)
	f.want(f.read(f.path), testToken)
}
