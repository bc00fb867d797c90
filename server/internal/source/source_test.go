package source

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"zero-mcp/httpclient"
	"zero-mcp/spec"
)

const (
	token   = "zt_4f9c2e7a1b8d6e3f5a0c"
	webPage = "<!doctype html><title>Console</title>"
)

func contract(title string) string {
	return "openapi: 3.1.0\ninfo: {title: " + title + ", version: '1'}\npaths: {/a: {get: {}}}\n"
}

// pages maps a path, or "*" for the others, to a body or to a status.
type pages map[string]string

// A site serves pages with ETags, and records its answers.
type site struct {
	*httptest.Server
	mu      sync.Mutex
	pages   pages
	deploys int
	answers []string
}

func newSite(t *testing.T, p pages) *site {
	s := &site{pages: p}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	body, found := s.pages[r.URL.Path]
	if !found {
		body, found = s.pages["*"]
	}
	etag := fmt.Sprintf(`"%d-%x"`, s.deploys, crc32.ChecksumIEEE([]byte(body)))
	status, err := strconv.Atoi(body)
	switch {
	case !found:
		status = http.StatusNotFound
	case err == nil:
	case r.Header.Get("If-None-Match") == etag:
		status = http.StatusNotModified
	default:
		status = http.StatusOK
	}
	s.answers = append(s.answers, fmt.Sprint(r.URL.Path, " ", status))
	w.Header().Set("ETag", etag)
	w.WriteHeader(status)
	_, _ = fmt.Fprint(w, body)
}

// deploy replaces the pages and changes every ETag, as copying files to a server does.
func (s *site) deploy(p pages) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages, s.answers = p, nil
	s.deploys++
}

func (s *site) wantAnswers(t *testing.T, want ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.answers, want) {
		t.Errorf("the answers were %q, want %q", s.answers, want)
	}
}

func newSource(t *testing.T, baseURL, cacheDir string) *Source {
	t.Helper()
	client, err := httpclient.NewClient(httpclient.Options{BaseURL: baseURL, Credentials: httpclient.Credentials{Token: token}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return &Source{Client: client, CacheDir: cacheDir}
}

// start does what a server does, and returns the titles of the cached contract and of the compiled one.
func start(t *testing.T, s *Source) (cached, compiled string) {
	t.Helper()
	fresh, err := s.Start(t.Context(), func(c *spec.Contract) { cached = c.Title })
	if err := errors.Join(err, s.Save()); err != nil {
		t.Error(err)
	}
	if fresh != nil {
		compiled = fresh.Title
	}
	return cached, compiled
}

func wantStart(t *testing.T, s *Source, wantCached, wantCompiled string) {
	t.Helper()
	if cached, compiled := start(t, s); cached != wantCached || compiled != wantCompiled {
		t.Errorf("the cache held %q and %q was compiled, want %q and %q", cached, compiled, wantCached, wantCompiled)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDiscoveryGoesPastWhatIsNoContract(t *testing.T) {
	site := newSite(t, pages{"/openapi.json": webPage, "/openapi.yaml": "403", "/v1/openapi.json": `{"error": "no route"}`, "/v1/openapi.yaml": contract("A")})
	dir := t.TempDir()
	wantStart(t, newSource(t, site.URL, dir), "", "A")
	again := newSource(t, site.URL, dir)
	wantStart(t, again, "A", "")
	site.mu.Lock()
	defer site.mu.Unlock()
	if !slices.Contains(site.answers, "/v1/openapi.yaml 304") || slices.Contains(site.answers[1:], "/openapi.json 200") {
		t.Errorf("the second start did not go straight to the contract: %q", site.answers)
	}
}

func TestDiscoveryLooksBelowTheBaseURLFirst(t *testing.T) {
	site := newSite(t, pages{"/openapi.json": contract("Root"), "/api/openapi.yaml": contract("Below")})
	wantStart(t, newSource(t, site.URL+"/api/", ""), "", "Below")
	wantStart(t, newSource(t, site.URL+"/other", ""), "", "Root")
}

func TestAContractThatMoves(t *testing.T) {
	for _, c := range []struct {
		leaves                string
		running, afterRestart bool // whether it is followed
	}{{"404", true, true}, {webPage, false, true}, {"503", false, false}, {"401", false, false}} {
		site, dir := newSite(t, pages{"/openapi.json": contract("A")}), t.TempDir()
		running := newSource(t, site.URL, dir)
		wantStart(t, running, "", "A")
		site.deploy(pages{"*": c.leaves, "/v1/openapi.json": contract("B")})
		if got, err := running.Check(t.Context()); (got != nil) != c.running {
			t.Errorf("after %s, a running server got %v, %v", c.leaves, got, err)
		}
		if got, err := newSource(t, site.URL, dir).Start(t.Context(), func(*spec.Contract) {}); (got != nil) != c.afterRestart {
			t.Errorf("after %s, a new server got %v, %v", c.leaves, got, err)
		}
	}
}

func TestErrorsGiveTheCauseAndTheFix(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		pages            pages
		spec, cause, fix string
	}{
		{nil, "", "/openapi.json: HTTP 404 Not Found, nor at 20 other", "--spec"},
		{pages{"*": webPage}, "", "it is a web page", "Check ZERO_API_BASE_URL"},
		{pages{"*": webPage, "/v1/openapi.json": "401"}, "", "/v1/openapi.json: HTTP 401", "ZERO_TOKEN"},
		{pages{"*": "500"}, "", "HTTP 500", "when the API is up"},
		{pages{"/openapi.yaml": "openapi: 4.0.0"}, "", "3.2 is needed", ""},
		{nil, "URL/c.json?key=hunter2", "/c.json: HTTP 404", "Check the address"},
		{nil, filepath.Join(dir, "none.yaml"), "none.yaml", "Check the path"},
		{nil, dir, "it is a folder", "Check the path"},
	} {
		site := newSite(t, c.pages)
		s := newSource(t, site.URL, "")
		if rest, ok := strings.CutPrefix(c.spec, "URL"); ok {
			c.spec = site.URL + rest
		}
		s.Spec = c.spec
		_, err := s.Check(t.Context())
		got, ok := errors.AsType[*Error](err)
		if !ok || !strings.Contains(got.Cause.Error(), c.cause) || !strings.Contains(got.Fix, c.fix) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q and %q", err, c.cause, c.fix)
		}
	}
}

func TestACancelledCheckBlamesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newSource(t, newSite(t, nil).URL, "").Check(ctx); fmt.Sprint(err) != context.Canceled.Error() {
		t.Errorf("got %v", err)
	}
}

func TestAFileIsCompiledOnlyWhenItChanges(t *testing.T) {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "openapi.yaml")
	for _, step := range [][3]string{{"A", "", "A"}, {"A", "A", ""}, {"B", "A", "B"}} {
		must(t, os.WriteFile(path, []byte(contract(step[0])), 0o600))
		s := newSource(t, "", dir)
		s.Spec = path
		wantStart(t, s, step[1], step[2])
	}
}
