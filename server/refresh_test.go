package server_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

// lifeContract returns a contract with an operation for each "name method label".
func lifeContract(operations ...string) string {
	var paths strings.Builder
	for _, op := range operations {
		f := strings.Fields(op)
		fmt.Fprintf(&paths, "  /orgs/{org}/%s:\n    %s: {operationId: %[1]s, x-zero-permission: %[3]s, parameters: [{name: org, in: path, required: true}]}\n", f[0], f[1], f[2])
	}
	return servertest.Contract(paths.String())
}

// A lifeAPI is an API whose way of serving /openapi.json a test can change.
type lifeAPI struct {
	*httptest.Server
	contract, rest           atomic.Value // http.HandlerFunc
	checks, downloads, calls atomic.Int32
}

func newLifeAPI(t *testing.T, contract string) *lifeAPI {
	a := new(lifeAPI)
	a.publish(contract)
	a.rest.Store(servertest.Reply(http.StatusOK, "application/json", "{}"))
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/openapi.json":
			a.checks.Add(1)
			a.contract.Load().(http.HandlerFunc)(w, r)
		case strings.Contains(r.URL.Path, "/openapi."):
			http.NotFound(w, r)
		default:
			a.calls.Add(1)
			a.rest.Load().(http.HandlerFunc)(w, r)
		}
	}))
	// An idle connection would keep the clock of a synctest bubble from moving.
	a.Config.SetKeepAlivesEnabled(false)
	t.Cleanup(func() {
		a.CloseClientConnections()
		a.Close()
	})
	return a
}

// connect also closes the client, since a bubble must end with no goroutine left.
func (a *lifeAPI) connect(t *testing.T, options servertest.Options) *servertest.Session {
	t.Helper()
	s := servertest.Connect(t, a.URL, options)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (a *lifeAPI) serve(handler http.HandlerFunc) { a.contract.Store(handler) }

func (a *lifeAPI) publish(contract string) { a.serve(a.tagged(contract)) }

// tagged serves a contract with an ETag, and counts its downloads.
func (a *lifeAPI) tagged(contract string) http.HandlerFunc {
	etag := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(contract)))
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") == etag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		a.downloads.Add(1)
		servertest.Reply(http.StatusOK, "application/yaml", contract, "ETag", etag)(w, r)
	}
}

// lifeHeld returns a handler that waits for release.
func lifeHeld(handler http.HandlerFunc) (held http.HandlerFunc, release func()) {
	gate := make(chan struct{})
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-gate:
			handler(w, r)
		case <-r.Context().Done():
		}
	}, func() { close(gate) }
}

// lifeOptions returns the options of a server that may write, and counts its list_changed notices.
func lifeOptions(refresh time.Duration, cacheDir string) (servertest.Options, *atomic.Int32) {
	notices := new(atomic.Int32)
	return servertest.Options{
		Mode:      policy.Mutate,
		Configure: func(c *server.Config) { c.Refresh, c.Source.CacheDir = refresh, cacheDir },
		Client:    &mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { notices.Add(1) }},
	}, notices
}

func lifeWait(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

func lifeWantTools(t *testing.T, s *servertest.Session, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(s.List())), " "); got != want {
		t.Fatalf("the tools are %q, want %q\n%s", got, want, s.Log())
	}
}

func lifeWantCount(t *testing.T, what string, count *atomic.Int32, want int32) {
	t.Helper()
	if got := count.Load(); got != want {
		t.Errorf("%d %s, want %d", got, what, want)
	}
}

// lifeNextCheck moves a bubble's clock past one check at the default interval.
func lifeNextCheck() { time.Sleep(server.DefaultRefresh + time.Second) }

func TestRefreshSendsOneNoticeForAChange(t *testing.T) {
	for _, revision := range []string{"2025-11-25", "2026-07-28"} {
		t.Run(revision, func(t *testing.T) {
			api := newLifeAPI(t, lifeContract("kept get read", "gone get read", "tight post mutate", "moved get read"))
			synctest.Test(t, func(t *testing.T) {
				options, notices := lifeOptions(server.DefaultRefresh, "")
				options.Revision = revision
				s := api.connect(t, options)
				lifeWantTools(t, s, "zero_gone zero_kept zero_moved zero_tight")
				lifeNextCheck()
				lifeWantCount(t, "checks", &api.checks, 2)
				lifeWantCount(t, "downloads", &api.downloads, 1)
				lifeWantCount(t, "notices before a change", notices, 0)

				second := lifeContract("kept get read", "fresh get read", "tight post destructive", "moved post mutate")
				api.publish(second)
				lifeNextCheck()
				lifeNextCheck()
				lifeWantCount(t, "notices", notices, 1)
				lifeWantTools(t, s, "zero_fresh zero_kept zero_moved")
				servertest.Contains(t, s.Log(), "the contract changed: 3 tools, 1 added (zero_fresh), 2 removed (zero_gone, zero_tight), 1 changed (zero_moved)\n")

				if _, err := s.CallTool(t.Context(), &mcp.CallToolParams{Name: "zero_gone"}); err == nil || !s.Call("zero_tight", "{}").IsError {
					t.Error("a removed or tightened tool can still be called")
				}
				lifeWantCount(t, "calls", &api.calls, 0)
				if r := s.Call("zero_fresh", "{}"); r.IsError {
					t.Error(r.Body)
				}

				api.publish(second + "# other bytes, the same tools\n")
				lifeNextCheck()
				lifeWantCount(t, "notices after a change that no client sees", notices, 1)
			})
		})
	}
}

func TestRefreshZeroIsNever(t *testing.T) {
	api := newLifeAPI(t, lifeContract("a get read"))
	synctest.Test(t, func(t *testing.T) {
		api.connect(t, servertest.Options{}).List()
		time.Sleep(24 * time.Hour)
		lifeWantCount(t, "checks", &api.checks, 1)
	})
}

func TestRefreshWithoutAnETag(t *testing.T) {
	plain := func(contract string, _ time.Time) http.HandlerFunc {
		return servertest.Reply(http.StatusOK, "text/plain", contract)
	}
	dated := func(contract string, modified time.Time) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "", modified, strings.NewReader(contract))
		}
	}
	now := time.Now()
	for name, c := range map[string]struct {
		handler       func(string, time.Time) http.HandlerFunc
		first, second time.Time
	}{
		"no validator":              {handler: plain},
		"a date":                    {dated, now.Add(-2 * time.Hour), now.Add(-time.Hour)},
		"a date too fresh to trust": {dated, now.Add(time.Hour), now.Add(time.Hour)},
	} {
		t.Run(name, func(t *testing.T) {
			api := newLifeAPI(t, "")
			api.serve(c.handler(lifeContract("a get read"), c.first))
			synctest.Test(t, func(t *testing.T) {
				options, notices := lifeOptions(server.DefaultRefresh, "")
				s := api.connect(t, options)
				if lifeNextCheck(); strings.Contains(s.Log(), "changed") {
					t.Errorf("the same contract was compiled again:\n%s", s.Log())
				}
				api.serve(c.handler(lifeContract("b get read"), c.second))
				lifeNextCheck()
				lifeWantTools(t, s, "zero_b")
				lifeWantCount(t, "notices", notices, 1)
			})
		})
	}
}

func TestRefreshKeepsTheLastGoodContract(t *testing.T) {
	good := lifeContract("a get read")
	page := func(status int, body string) http.HandlerFunc { return servertest.Reply(status, "text/plain", body) }
	for cause, handler := range map[string]http.HandlerFunc{
		"it is a web page":       page(200, "<html>Back soon</html>"),
		"it is empty":            page(200, ""),
		"was cut short":          page(200, `{"openapi": "3.1.0", "paths": {"/a": {"ge`),
		"has no operations":      page(200, servertest.Contract("  {}")),
		"3.2 is needed":          page(200, `{"openapi": "4.0.0", "paths": {}}`),
		"Check ZERO_TOKEN":       page(401, "who?"),
		"HTTP 404":               page(404, ""),
		"HTTP 500":               page(500, ""),
		"when the API is up":     page(503, ""),
		"a redirect that loops":  servertest.Reply(302, "text/plain", "", "Location", "/openapi.json"),
		"connection was dropped": servertest.Reply(200, "text/plain", lifeContract("b get read"), "Content-Length", "9999"),
	} {
		t.Run(cause, func(t *testing.T) {
			api := newLifeAPI(t, good)
			synctest.Test(t, func(t *testing.T) {
				options, notices := lifeOptions(server.DefaultRefresh, "")
				s := api.connect(t, options)
				api.serve(handler)
				lifeNextCheck()
				lifeNextCheck()
				lifeWantTools(t, s, "zero_a")
				servertest.Contains(t, s.Log(), cause)
				if n := strings.Count(s.Log(), "The last good contract stays in force"); n != 1 {
					t.Errorf("one failure is logged %d times:\n%s", n, s.Log())
				}
				api.publish(good)
				lifeNextCheck()
				servertest.Contains(t, s.Log(), "can be read again")
				lifeWantCount(t, "notices", notices, 0)
			})
		})
	}
}

func TestRefreshWarnsOfWhatIsNew(t *testing.T) {
	api := newLifeAPI(t, servertest.Contract("  /a: {get: {tags: [old]}}\n"))
	synctest.Test(t, func(t *testing.T) {
		s := api.connect(t, servertest.Options{Configure: func(c *server.Config) {
			c.Refresh, c.Toolsets = server.DefaultRefresh, []string{"old"}
		}})
		api.publish(servertest.Contract("  /a: {get: {tags: [new]}, post: {}}\n"))
		lifeNextCheck()
		lifeWantTools(t, s, "")
		servertest.Contains(t, s.Log(), `unknown toolset "old"`, "1 of 2 operations are withheld")
		if n := strings.Count(s.Log(), "nothing in the contract takes the organisation"); n != 1 {
			t.Errorf("an old warning is logged %d times", n)
		}
	})
}

func TestRefreshLetsACallFinishOnItsCatalogue(t *testing.T) {
	api := newLifeAPI(t, servertest.Contract(`
  /a:
    get:
      operationId: a
      responses: {'200': {content: {application/json: {schema: {properties: {pin: {type: string, writeOnly: true}}}}}}}
`))
	held, release := lifeHeld(servertest.Reply(http.StatusOK, "application/json", `{"pin":"1234"}`))
	api.rest.Store(held)
	options, notices := lifeOptions(5*time.Millisecond, "")
	s := api.connect(t, options)
	answer := make(chan servertest.Result, 1)
	go func() {
		defer close(answer)
		answer <- s.Call("zero_a", "{}")
	}()
	lifeWait(t, "the call", func() bool { return api.calls.Load() == 1 })
	api.publish(lifeContract("b get read"))
	lifeWait(t, "the swap", func() bool { return notices.Load() == 1 })
	lifeWantTools(t, s, "zero_b")
	release()
	// Only the first contract knows that the field is a secret.
	if r := <-answer; r.IsError || r.Body != `{"pin":"[redacted]"}` {
		t.Errorf("got %+v", r)
	}
}

func TestStartWithNoContractKeepsTrying(t *testing.T) {
	api := newLifeAPI(t, "")
	api.serve(http.NotFound)
	synctest.Test(t, func(t *testing.T) {
		options, notices := lifeOptions(0, "")
		s := api.connect(t, options)
		_, err := s.ListTools(t.Context(), nil)
		servertest.Contains(t, fmt.Sprint(err), "HTTP 404", "--spec")
		servertest.Contains(t, s.Call("zero_a", "{}").Body, "HTTP 404", "Nothing was sent")

		time.Sleep(1500 * time.Millisecond)
		lifeWantCount(t, "tries in 1.5 s", &api.checks, 2)
		time.Sleep(62 * time.Second)
		lifeWantCount(t, "tries in 63.5 s", &api.checks, 7)
		if n := strings.Count(s.Log(), "The server keeps trying"); n != 1 {
			t.Errorf("one failure is logged %d times", n)
		}

		api.publish(lifeContract("a get read"))
		time.Sleep(time.Minute)
		lifeWantTools(t, s, "zero_a")
		lifeWantCount(t, "notices", notices, 1)
	})
}

func TestTheFirstListWaitsWithoutACache(t *testing.T) {
	for _, c := range []struct{ answersAfter, listsAfter time.Duration }{{7 * time.Second, 7 * time.Second}, {20 * time.Second, 20 * time.Second}, {28 * time.Second, 25 * time.Second}} {
		api := newLifeAPI(t, "")
		// Retry-After makes the API slow on the bubble's clock.
		api.serve(func(w http.ResponseWriter, r *http.Request) {
			api.publish(lifeContract("a get read"))
			servertest.Reply(http.StatusServiceUnavailable, "text/plain", "", "Retry-After", fmt.Sprint(c.answersAfter.Seconds()))(w, r)
		})
		synctest.Test(t, func(t *testing.T) {
			options, notices := lifeOptions(0, "")
			started := time.Now()
			s := api.connect(t, options)
			_, err := s.ListTools(t.Context(), nil)
			late := c.answersAfter > c.listsAfter
			if took := time.Since(started); took != c.listsAfter || (err != nil) != late {
				t.Errorf("with an answer after %s, the list took %s: %v", c.answersAfter, took, err)
			}
			time.Sleep(time.Minute)
			lifeWantTools(t, s, "zero_a")
			lifeWantCount(t, "notices", notices, map[bool]int32{true: 1}[late])
		})
	}
}

func TestSwapsNeverMixListsOrGrow(t *testing.T) {
	const swaps, size = 1000, 4
	var served atomic.Int32
	editions := make(chan string)
	api := newLifeAPI(t, "")
	api.Config.SetKeepAlivesEnabled(true)
	api.serve(func(w http.ResponseWriter, r *http.Request) {
		select {
		case edition := <-editions:
			_, _ = io.WriteString(w, edition)
		case <-r.Context().Done():
		}
	})
	publish := func(count int) {
		for range count {
			operations, edition := []string{"always get read"}, served.Add(1)
			for i := range size - 1 {
				operations = append(operations, fmt.Sprintf("e%d_%d get read", edition, i))
			}
			editions <- lifeContract(operations...)
		}
	}
	go publish(1)
	options, _ := lifeOptions(time.Nanosecond, "")
	options.Configure = func(c *server.Config) { c.Refresh = time.Nanosecond; c.Log.SetOutput(io.Discard) }
	s := api.connect(t, options)

	list := func() {
		names := slices.Sorted(maps.Keys(s.List()))
		if len(names) != size || strings.TrimSuffix(names[1], "0") != strings.TrimSuffix(names[size-1], fmt.Sprint(size-2)) {
			t.Errorf("a mixed list: %v", names)
		}
	}
	call := func() {
		if r := s.Call("zero_always", "{}"); r.IsError {
			t.Error(r.Body)
		}
	}
	heapAfter := func(count int) int64 {
		var stop atomic.Bool
		var wg sync.WaitGroup
		for _, use := range []func(){list, list, call, call} {
			wg.Go(func() {
				for !stop.Load() && !t.Failed() {
					use()
				}
			})
		}
		publish(count)
		stop.Store(true)
		wg.Wait()
		runtime.GC()
		runtime.GC() // the second empties the pools
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	before, after := heapAfter(50), heapAfter(swaps)
	t.Logf("live heap: %d KB, then %d KB after %d swaps and %d calls", before>>10, after>>10, swaps, api.calls.Load())
	// The margin is a kilobyte a swap, which is less than one catalogue.
	if after-before > 1<<20 {
		t.Errorf("the heap grew by %d KB", (after-before)>>10)
	}
	last := fmt.Sprintf("zero_e%d_0", served.Load())
	lifeWait(t, last, func() bool { return s.List()[last] != nil })
}

// lifeOverlay writes an overlay that gives each "name label" its label.
func lifeOverlay(t *testing.T, path string, labels ...string) {
	t.Helper()
	var actions []string
	for _, label := range labels {
		name, level, _ := strings.Cut(label, " ")
		actions = append(actions, fmt.Sprintf(
			`{target: "$.paths.*[?@.operationId == '%s']", update: {x-zero-permission: %s}}`, name, level))
	}
	text := "overlay: 1.0.0\nactions: [" + strings.Join(actions, ", ") + "]\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func lifeOverlayOptions(cacheDir string, paths ...string) servertest.Options {
	options, _ := lifeOptions(server.DefaultRefresh, cacheDir)
	configure := options.Configure
	options.Configure = func(c *server.Config) {
		configure(c)
		c.Source.Overlays = paths
	}
	return options
}

func TestRefreshReadsTheOverlaysAgain(t *testing.T) {
	api := newLifeAPI(t, lifeContract("a get read", "b get read", "c get read"))
	first := filepath.Join(t.TempDir(), "first.yaml")
	second := filepath.Join(t.TempDir(), "second.yaml")
	lifeOverlay(t, first, "a never", "b never")
	lifeOverlay(t, second, "b read")
	synctest.Test(t, func(t *testing.T) {
		s := api.connect(t, lifeOverlayOptions("", first, second))
		lifeWantTools(t, s, "zero_b zero_c")

		lifeOverlay(t, second, "c never")
		lifeOverlay(t, first, "b never")
		lifeNextCheck()
		lifeWantTools(t, s, "zero_a")

		// A broken overlay keeps its last reading, and does not hold back the contract.
		lifeOverlay(t, second, "c [")
		api.publish(lifeContract("b get read", "c get read", "d get read"))
		lifeNextCheck()
		lifeWantTools(t, s, "zero_d")
		servertest.Contains(t, s.Log(), "second.yaml: not an OpenAPI Overlay")
	})
}

const lifeForbiddenLast = `openapi: 3.1.0
paths:
  /a:
    get:
      operationId: a
  /dump:
    get:
      operationId: dump
      x-zero-permission: never
`

func TestRefreshLoosensNothingByACut(t *testing.T) {
	cut, _, _ := strings.Cut(lifeForbiddenLast, "      x-zero")
	api := newLifeAPI(t, lifeForbiddenLast)
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		options, notices := lifeOptions(server.DefaultRefresh, dir)
		s := api.connect(t, options)
		lifeWantTools(t, s, "zero_a")
		api.publish(cut)
		lifeNextCheck()
		lifeWantTools(t, s, "zero_a")
		lifeWantCount(t, "notices", notices, 0)
		servertest.Contains(t, s.Log(), "may have been cut short", "GET /dump")

		restarted := api.connect(t, options)
		lifeWantTools(t, restarted, "zero_a")
		servertest.Contains(t, restarted.Call("zero_dump", "{}").Body, "Nothing was sent")
	})
}
