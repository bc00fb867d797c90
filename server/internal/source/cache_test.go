package source

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

func files(t *testing.T, dir string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	return names
}

func TestCacheIsPrivateAndHoldsNoToken(t *testing.T) {
	site := newSite(t, pages{"/openapi.json": contract("For " + token)})
	s := newSource(t, site.URL, filepath.Join(t.TempDir(), "new", "zero-mcp"))
	start(t, s)
	data, err := os.ReadFile(s.cachePath())
	must(t, err)
	if bytes.Contains(data, []byte(token)) {
		t.Error("the token is in the cache")
	}
	for _, path := range []string{s.CacheDir, s.cachePath()} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %s", path, info.Mode())
		}
	}
}

func TestCacheKeepsSourcesApart(t *testing.T) {
	production, staging, dir := newSite(t, pages{"*": contract("A")}), newSite(t, pages{"*": contract("A")}), t.TempDir()
	overlay := filepath.Join(t.TempDir(), "overlay.yaml")
	must(t, os.WriteFile(overlay, []byte("overlay: 1.0.0\ninfo: {title: t, version: '1'}\nactions: []\n"), 0o600))
	sources := func() []*Source {
		all := []*Source{newSource(t, staging.URL, dir), newSource(t, production.URL+"/staging", dir)}
		for _, vary := range []func(*Source){
			func(*Source) {},
			func(s *Source) { s.Spec = production.URL + "/next.json" },
			func(s *Source) { s.Overlays = []string{overlay} },
			func(s *Source) { s.Build = "another" },
		} {
			all = append(all, newSource(t, production.URL, dir))
			vary(all[len(all)-1])
		}
		return all
	}
	for _, s := range sources() {
		wantStart(t, s, "", "A")
	}
	for _, s := range sources() {
		wantStart(t, s, "A", "")
	}
}

func TestCacheTakesANewETagForTheSameContract(t *testing.T) {
	same := pages{"/openapi.json": contract("A")}
	site, dir := newSite(t, same), t.TempDir()
	wantStart(t, newSource(t, site.URL, dir), "", "A")
	site.deploy(same)
	wantStart(t, newSource(t, site.URL, dir), "A", "")
	wantStart(t, newSource(t, site.URL, dir), "A", "")
	site.wantAnswers(t, "/openapi.json 200", "/openapi.json 304")
}

func TestDamagedCacheIsRebuilt(t *testing.T) {
	site, other, dir := newSite(t, pages{"*": contract("A")}), newSite(t, pages{"*": contract("Other")}), t.TempDir()
	s, foreign := newSource(t, site.URL, dir), newSource(t, other.URL, dir)
	start(t, s)
	start(t, foreign)
	good, err := os.ReadFile(s.cachePath())
	must(t, err)
	foreignData, err := os.ReadFile(foreign.cachePath())
	must(t, err)

	holding := func(data []byte) func() error {
		return func() error { return os.WriteFile(s.cachePath(), data, 0o600) }
	}
	for name, damage := range map[string]func() error{
		"empty":            holding(nil),
		"three bytes":      holding(good[:3]),
		"half":             holding(good[:len(good)/2]),
		"zeroed":           holding(make([]byte, len(good))),
		"one byte changed": holding(bytes.Replace(good, []byte("/a"), []byte("/b"), 1)),
		"another source's": holding(foreignData),
		"another format":   func() error { return s.writeCache([]byte("not gob")) },
	} {
		t.Run(name, func(t *testing.T) {
			must(t, damage())
			wantStart(t, newSource(t, site.URL, dir), "", "A")
			wantStart(t, newSource(t, site.URL, dir), "A", "")
		})
	}
}

func TestCacheServesManyServersAtOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file that is being read cannot be replaced")
	}
	site, dir := newSite(t, nil), filepath.Join(t.TempDir(), "zero-mcp")
	for round := range 5 {
		title := fmt.Sprint("Edition", round)
		site.deploy(pages{"*": contract(title)})
		var wg sync.WaitGroup
		for range 8 {
			s := newSource(t, site.URL, dir)
			wg.Go(func() {
				cached, compiled := start(t, s)
				if cached != title && compiled != title || cached == "" && round > 0 {
					t.Errorf("with %s published, the cache held %q and %q was compiled", title, cached, compiled)
				}
			})
		}
		wg.Wait()
	}
	if names := files(t, dir); len(names) != 1 {
		t.Errorf("the folder holds %q", names)
	}
}

func TestCacheIsBounded(t *testing.T) {
	site, dir := newSite(t, pages{"*": contract("A")}), t.TempDir()
	plant := func(name string, age time.Duration) string {
		path := filepath.Join(dir, name)
		must(t, os.WriteFile(path, []byte("x"), 0o600))
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
		return path
	}
	for i := range 2 * keptEntries {
		plant(fmt.Sprint(i, cacheSuffix), time.Duration(i+1)*time.Hour)
	}
	s := newSource(t, site.URL, dir)
	kept := map[string]bool{
		plant("killed"+tempSuffix, time.Hour): false,
		plant("writing"+tempSuffix, 0):        true,
		plant("not-ours", 99*time.Hour):       true,
		s.cachePath():                         true,
	}
	start(t, s)
	for path, want := range kept {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: kept is %t", path, !want)
		}
	}
	if names := files(t, dir); len(names) != keptEntries+2 {
		t.Errorf("the folder holds %d files", len(names))
	}
}

func TestCacheState(t *testing.T) {
	site := newSite(t, pages{"*": contract("A")})
	s := newSource(t, site.URL, filepath.Join(t.TempDir(), "a", "b"))
	want := func(prefix string) {
		t.Helper()
		if state, err := s.CacheState(); err != nil || !strings.HasPrefix(state, prefix) {
			t.Errorf("got %q, %v, want %q", state, err, prefix)
		}
	}
	want("empty")
	start(t, s)
	want("holds this contract")
	site.deploy(pages{"*": contract("B")})
	_, err := s.Check(t.Context())
	must(t, err)
	want("holds an older contract")
}

func TestCacheHoldsNoPasswordOfTheContracts(t *testing.T) {
	const address = "postgres://app:" + "Verao2024x@db.example/app"
	site := newSite(t, pages{"*": `{"openapi": "3.1.0", "paths": {"/a": {"get": {"summary": "Reads ` + address + `",
		"parameters": [{"name": "dsn", "in": "query", "schema": {"default": "` + address + `"}}]}}}}`})
	s := newSource(t, site.URL, t.TempDir())
	start(t, s)
	data, err := os.ReadFile(s.cachePath())
	must(t, err)
	if bytes.Contains(data, []byte("Verao2024x")) || !bytes.Contains(data, []byte("db.example")) {
		t.Errorf("the cache holds %q", data)
	}
}
