package source

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestFullDiskLeavesNoOlderContract(t *testing.T) {
	site := newSite(t, pages{"*": contract("A")})
	s := newSource(t, site.URL, t.TempDir())
	start(t, s)
	const room = 1 << 18
	site.deploy(pages{"*": strings.Replace(contract("B"), "get: {}", "get: {tags: ["+strings.Repeat("x", room)+"]}", 1)})
	_, err := s.Check(t.Context())
	must(t, err)

	// A limit on the size of files cuts a write short, as a full disk does.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
	err = s.Save()
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if names := files(t, s.CacheDir); !errors.Is(err, syscall.EFBIG) || names != nil {
		t.Errorf("got %v, and the folder holds %q", err, names)
	}
	wantStart(t, newSource(t, site.URL, s.CacheDir), "", "B")
}

func TestReadOnlyCacheIsStillRead(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root can write anywhere")
	}
	site, dir := newSite(t, pages{"*": contract("A")}), t.TempDir()
	start(t, newSource(t, site.URL, dir))
	must(t, os.Chmod(dir, 0o500))
	defer func() { must(t, os.Chmod(dir, 0o700)) }()

	s := newSource(t, site.URL, dir)
	wantStart(t, s, "A", "")
	site.deploy(pages{"*": contract("B")})
	if c, err := s.Check(t.Context()); c == nil || !errors.Is(s.Save(), fs.ErrPermission) {
		t.Errorf("got %v, %v", c, err)
	}
}
