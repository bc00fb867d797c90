package server_test

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

const faultPaths = `
  /reads/{n}: {get: {operationId: read}}
  /writes/{n}: {post: {operationId: write, x-zero-permission: mutate}}
  /actions/{n}: {get: {operationId: action, x-zero-permission: mutate}}
  /keyed/{n}:
    post: {operationId: keyed, x-zero-permission: mutate, parameters: [{name: Idempotency-Key, in: header}]}
`

// A faultyAPI drops, delays or fails a fifth of its requests, and counts the writes that it applies.
type faultyAPI struct {
	mu      sync.Mutex
	tries   map[string]int
	applied map[string]int // by the call's number
	keys    map[string]bool
}

func (a *faultyAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	kind, n, _ := strings.Cut(r.URL.Path[1:], "/")
	if kind == "openapi.json" {
		_, _ = io.WriteString(w, servertest.Contract(faultPaths))
		return
	}
	faults := [50]string{"drop before", "429", "503", "500", "drop after", "drop after", "cut", "delay", "delay", "delay"}
	a.mu.Lock()
	a.tries[n]++
	fault := faults[crc32.ChecksumIEEE(fmt.Append(nil, n, "/", a.tries[n]))%uint32(len(faults))]
	if key := r.Header.Get("Idempotency-Key"); kind != "reads" && fault != "drop before" && fault != "429" && !a.keys[key] {
		a.applied[n]++
		a.keys[key] = key != ""
	}
	a.mu.Unlock()

	w.Header().Set("Content-Type", "application/json")
	switch fault {
	case "drop before", "drop after":
		panic(http.ErrAbortHandler)
	case "cut":
		w.Header().Set("Content-Length", "100")
	case "delay":
		time.Sleep(5 * time.Millisecond)
	}
	w.WriteHeader(cmp.Or(map[string]int{"429": 429, "500": 500, "503": 503}[fault], 200))
	_, _ = fmt.Fprintf(w, `{"n":%s}`, n)
}

func faultFootprint() (goroutines int, heap uint64) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return runtime.NumGoroutine(), stats.HeapAlloc
}

func TestFaultRun(t *testing.T) {
	const calls, inFlight = 10_000, 32
	api := &faultyAPI{tries: map[string]int{}, applied: map[string]int{}, keys: map[string]bool{}}
	upstream := httptest.NewServer(api)
	defer upstream.Close()
	var closeIdle func()
	s := servertest.Connect(t, upstream.URL, servertest.Options{Mode: policy.Mutate, Configure: func(c *server.Config) { closeIdle = c.Client.Close }})
	s.List()
	goroutines, heap := faultFootprint()

	var next, failed atomic.Int32
	var callers sync.WaitGroup
	for range inFlight {
		callers.Go(func() {
			for n := next.Add(1); n <= calls; n = next.Add(1) {
				tool := [...]string{"zero_read", "zero_write", "zero_action", "zero_keyed"}[n%4]
				r := s.Call(tool, fmt.Sprintf(`{"n":"%d"}`, n))
				api.mu.Lock()
				applied := api.applied[fmt.Sprint(n)]
				api.mu.Unlock()
				truthful := r.Body == fmt.Sprintf(`{"n":%d}`, n) || strings.HasPrefix(r.Body, "Success")
				truthful = truthful && (applied == 1 || tool == "zero_read")
				if r.IsError {
					failed.Add(1)
					truthful = strings.Contains(r.Body, "outcome is unknown") || applied == 0 && strings.Contains(r.Body, "Nothing was changed")
				}
				if applied > 1 || !truthful {
					t.Errorf("%s %d was applied %d times, and said: %s", tool, n, applied, r.Body)
				}
			}
		})
	}
	callers.Wait()
	if failed.Load() == 0 || failed.Load() > calls/10 {
		t.Errorf("%d calls failed", failed.Load())
	}

	api.mu.Lock()
	api.tries, api.applied, api.keys = nil, nil, nil
	api.mu.Unlock()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		closeIdle()
		goroutinesNow, heapNow := faultFootprint()
		if goroutinesNow <= goroutines && heapNow <= heap+2<<20 {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("goroutines went from %d to %d, and the heap from %d to %d bytes", goroutines, goroutinesNow, heap, heapNow)
		}
	}
}
