package server_test

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"

	"zero-mcp/httpclient"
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
  /strict/{n}:
    post: {operationId: strict, x-zero-permission: mutate, parameters: [{name: Idempotency-Key, in: header}]}
  /removals/{n}:
    delete: {operationId: removal, x-zero-permission: destructive, parameters: [{name: Idempotency-Key, in: header}]}
`

// A faultyAPI drops, resets, delays or fails a fifth of its requests, and counts the writes that it applies.
type faultyAPI struct {
	mu    sync.Mutex
	calls map[string]*faultyCall // by the call's number
}

type faultyCall struct {
	tries, applied int
	key            string
	// ambiguous is set if a try met a fault after which the client cannot know the outcome.
	ambiguous bool
}

type faultConnKey struct{}

func (a *faultyAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	kind, n, _ := strings.Cut(r.URL.Path[1:], "/")
	if kind == "openapi.json" {
		_, _ = io.WriteString(w, servertest.Contract(faultPaths))
		return
	}
	_, _ = io.Copy(io.Discard, r.Body)
	fault, repeated := a.apply(n, kind != "reads", r.Header.Get("Idempotency-Key"))
	w.Header().Set("Content-Type", "application/json")
	status := cmp.Or(map[string]int{"429": 429, "500": 500, "503": 503}[fault], 200)
	switch fault {
	case "reset before", "reset after":
		panic(http.ErrAbortHandler)
	case "drop after":
		_ = r.Context().Value(faultConnKey{}).(net.Conn).Close()
		return
	case "cut":
		w.Header().Set("Content-Length", "100")
	case "delay":
		time.Sleep(5 * time.Millisecond)
	}
	// Not every API replays its first answer to a key that it has seen.
	if repeated && status == 200 && kind != "keyed" {
		status = map[string]int{"strict": 409, "removals": 404}[kind]
	}
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, `{"n":%s}`, n)
}

// apply chooses the fault of one try, and applies its write unless that comes first or the key has been seen.
func (a *faultyAPI) apply(n string, write bool, key string) (fault string, repeated bool) {
	faults := [50]string{"reset before", "429", "503", "500", "reset after", "drop after", "cut", "delay", "delay", "delay"}
	a.mu.Lock()
	defer a.mu.Unlock()
	call := cmp.Or(a.calls[n], new(faultyCall))
	a.calls[n] = call
	call.tries++
	fault = faults[crc32.ChecksumIEEE(fmt.Append(nil, n, "/", call.tries))%uint32(len(faults))]
	call.ambiguous = call.ambiguous || !slices.Contains([]string{"", "429", "delay"}, fault)
	repeated = key != "" && key == call.key
	if write && !repeated && fault != "reset before" && fault != "429" {
		call.applied++
		call.key = key
	}
	return fault, repeated
}

// isTruthful reports whether a result says what the API did with call n.
func (a *faultyAPI) isTruthful(n string, write bool, r servertest.Result) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	call := cmp.Or(a.calls[n], new(faultyCall))
	switch {
	case call.applied > 1:
		return false
	case !r.IsError:
		succeeded := r.Body == `{"n":`+n+`}` || strings.HasPrefix(r.Body, "Success")
		return succeeded && (call.applied == 1) == write
	case strings.Contains(r.Body, "outcome is unknown"):
		return write && call.ambiguous
	}
	return call.applied == 0 && strings.Contains(r.Body, "Nothing was changed")
}

// A protocolErrors is an HTTP/2 connection whose resets say PROTOCOL_ERROR, after which net/http resends.
type protocolErrors struct{ *tls.Conn }

var internalErrorFrame = regexp.MustCompile(`(?s)(\x00\x00\x04\x03\x00.{1,4}\x00\x00\x00)\x02`)

func (c protocolErrors) Write(frames []byte) (int, error) {
	return c.Conn.Write(internalErrorFrame.ReplaceAll(frames, []byte("${1}\x01")))
}

// serve starts the API, and returns a session with it and the function that closes its idle connections.
func (a *faultyAPI) serve(t *testing.T, overHTTP2 bool) (*servertest.Session, func()) {
	withConn := func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, faultConnKey{}, conn)
	}
	upstream := httptest.NewUnstartedServer(a)
	t.Cleanup(upstream.Close)
	upstream.Config.ConnContext = withConn
	upstream.Config.ErrorLog = log.New(io.Discard, "", 0)
	roots := x509.NewCertPool()
	if overHTTP2 {
		upstream.EnableHTTP2 = true
		upstream.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
			//nolint:staticcheck // net/http serves HTTP/2 on a *tls.Conn alone, which cannot be wrapped
			"h2": func(s *http.Server, conn *tls.Conn, _ http.Handler) {
				options := &http2.ServeConnOpts{BaseConfig: s, Context: withConn(t.Context(), conn)}
				new(http2.Server).ServeConn(protocolErrors{conn}, options)
			},
		}
		upstream.StartTLS()
		roots.AddCert(upstream.Certificate())
	} else {
		upstream.Start()
	}
	client, err := httpclient.NewClient(httpclient.Options{BaseURL: upstream.URL, Roots: roots})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return servertest.Connect(t, upstream.URL, servertest.Options{Mode: policy.Destructive, Configure: func(c *server.Config) {
		c.Client = client
		c.Source.Client = client
		c.Confirm = server.ConfirmNever
	}}), client.Close
}

func faultFootprint() (goroutines int, heap uint64) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return runtime.NumGoroutine(), stats.HeapAlloc
}

func TestFaultRun(t *testing.T) {
	t.Run("HTTP/1.1", func(t *testing.T) { faultRun(t, false, 10_000) })
	t.Run("HTTP/2", func(t *testing.T) { faultRun(t, true, 3_000) })
}

func faultRun(t *testing.T, overHTTP2 bool, calls int32) {
	const inFlight = 32
	tools := []string{"zero_read", "zero_write", "zero_action", "zero_keyed", "zero_strict", "zero_removal"}
	api := &faultyAPI{calls: map[string]*faultyCall{}}
	s, closeIdle := api.serve(t, overHTTP2)
	s.List()
	goroutines, heap := faultFootprint()

	var next, failed atomic.Int32
	var callers sync.WaitGroup
	for range inFlight {
		callers.Go(func() {
			for n := next.Add(1); n <= calls; n = next.Add(1) {
				tool := tools[int(n)%len(tools)]
				r := s.Call(tool, fmt.Sprintf(`{"n":"%d"}`, n))
				if r.IsError {
					failed.Add(1)
				}
				if !api.isTruthful(fmt.Sprint(n), tool != "zero_read", r) {
					t.Errorf("%s %d said: %s", tool, n, r.Body)
				}
			}
		})
	}
	callers.Wait()
	if failed.Load() == 0 || failed.Load() > calls/10 {
		t.Errorf("%d calls failed", failed.Load())
	}

	api.mu.Lock()
	api.calls = nil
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
