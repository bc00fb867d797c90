package httpclient

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"zero-mcp/spec"
)

// A sendKind is how safe a request is to repeat.
type sendKind string

const (
	sendRead  sendKind = "read"
	sendWrite sendKind = "write"
	sendKeyed sendKind = "keyed write"
)

func sendClient(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	api := httptest.NewServer(handler)
	t.Cleanup(api.Close)
	c, err := NewClient(Options{BaseURL: api.URL, Credentials: Credentials{Token: "zt_0123456789"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func (kind sendKind) through(ctx context.Context, c *Client) (*Response, error) {
	r := &Request{Op: &spec.Operation{Method: http.MethodGet}, Path: "/things", Query: "q=private", Header: http.Header{}, prefix: c.BaseURL()}
	if kind != sendRead {
		r.Op.Method, r.Write, r.Body = http.MethodPost, true, []byte("{}")
	}
	if kind == sendKeyed {
		r.Op.IdempotencyHeader = "Idempotency-Key"
	}
	return c.Send(ctx, r)
}

func TestRetryRule(t *testing.T) {
	const dropped, cutShort = 0, 1
	for _, c := range []struct {
		kind         sendKind
		first        int
		tries        int32
		maybeApplied bool
	}{
		{sendRead, dropped, 2, false}, {sendRead, cutShort, 2, false}, {sendRead, 429, 2, false}, {sendRead, 502, 2, false},
		{sendRead, 503, 2, false}, {sendRead, 504, 2, false}, {sendRead, 500, 1, false}, {sendRead, 404, 1, false},

		{sendWrite, dropped, 1, true}, {sendWrite, 500, 1, true}, {sendWrite, 502, 1, true}, {sendWrite, 503, 1, true},
		{sendWrite, 504, 1, true}, {sendWrite, 408, 1, true}, {sendWrite, 429, 2, false}, {sendWrite, 422, 1, false},
		{sendWrite, cutShort, 1, false}, {sendWrite, 307, 1, false},

		{sendKeyed, dropped, 2, true}, {sendKeyed, 500, 2, true}, {sendKeyed, 503, 2, true}, {sendKeyed, 409, 1, false},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			var tries atomic.Int32
			resp, err := c.kind.through(t.Context(), sendClient(t, func(w http.ResponseWriter, r *http.Request) {
				if body, _ := io.ReadAll(r.Body); c.kind != sendRead && string(body) != "{}" {
					t.Errorf("the body is %q", body)
				}
				switch {
				case tries.Add(1) > 1:
				case c.first == dropped:
					panic(http.ErrAbortHandler)
				case c.first == cutShort:
					w.Header().Set("Content-Length", "10")
				default:
					w.Header().Set("Location", "/moved")
					w.WriteHeader(c.first)
				}
			}))
			failure, _ := errors.AsType[*Failure](err)
			maybeApplied := failure != nil && failure.MaybeApplied || resp != nil && resp.MaybeApplied
			if tries.Load() != c.tries || maybeApplied != c.maybeApplied {
				t.Errorf("%+v: %d tries, maybe applied: %v, error: %v", c, tries.Load(), maybeApplied, err)
			}
		})
	}
}

func TestWriteWithNoConnectionIsRetriedThenGivenUp(t *testing.T) {
	c := sendClient(t, nil)
	var dials atomic.Int32
	c.writer.transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
		dials.Add(1)
		return nil, &net.OpError{Op: "dial", Err: errors.New("refused")}
	}
	_, err := sendWrite.through(t.Context(), c)
	failure, ok := errors.AsType[*Failure](err)
	if !ok || failure.MaybeApplied || dials.Load() != maxRetries+1 || strings.Contains(err.Error(), "private") {
		t.Errorf("after %d dials: %#v", dials.Load(), err)
	}
}

func TestRetryAfter(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"2": 2 * time.Second, "-1": 0, "soon": 0, "NaN": 0, "1e30": 1e9 * time.Second, "Mon, 02 Jan 2006 15:04:05 GMT": 0,
	} {
		if got := (&Response{Header: http.Header{"Retry-After": {value}}}).RetryAfter(); got != want {
			t.Errorf("%q: got %s, want %s", value, got, want)
		}
	}

	var tries atomic.Int32
	started := time.Now()
	resp, err := sendRead.through(t.Context(), sendClient(t, func(w http.ResponseWriter, _ *http.Request) {
		if tries.Add(1) == 1 {
			w.Header().Set("Retry-After", "0.3")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}))
	if took := time.Since(started); err != nil || resp.Status != http.StatusOK || took < 300*time.Millisecond {
		t.Errorf("after %s: %+v, %v", took, resp, err)
	}
}

func TestTokenStaysAtItsOrigin(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Header.Get("Authorization")) }
	elsewhere := sendClient(t, echo).BaseURL()
	c := sendClient(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/things":
			http.Redirect(w, r, "/moved", http.StatusFound)
		case "/away":
			http.Redirect(w, r, elsewhere, http.StatusFound)
		default:
			echo(w, r)
		}
	})
	if resp, err := sendRead.through(t.Context(), c); err != nil || string(resp.Body) != "Bearer "+c.keys.current() {
		t.Errorf("a redirect within the API: %+v, %v", resp, err)
	}
	for _, address := range []string{elsewhere, c.BaseURL() + "/away"} {
		if doc, err := c.Fetch(t.Context(), address, Validators{}, false); err != nil || len(doc.Body) > 0 {
			t.Errorf("%s: %+v, %v", address, doc, err)
		}
	}
}

func TestEndlessCompressedResponseIsRefused(t *testing.T) {
	_, err := sendRead.through(t.Context(), sendClient(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Encoding", "gzip")
		var member strings.Builder
		z := gzip.NewWriter(&member)
		_, _ = z.Write(make([]byte, 1<<20))
		for err := z.Close(); err == nil; {
			_, err = io.WriteString(w, member.String())
		}
	}))
	if !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
