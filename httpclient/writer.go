package httpclient

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/idna"
)

// freshFor is how long after its last answer a connection may carry a write. One that died while
// idle looks alive until it is used, and a write that fails on it has an unknown outcome.
const freshFor = 100 * time.Millisecond

// A writer sends each request exactly once. It keeps connections of its own, because
// net/http's pool sends a request again, unseen, when a connection drops or is reset.
type writer struct {
	transport *http.Transport // only dials
	slots     chan struct{}   // one for each write under way

	mu   sync.Mutex
	idle []*idleConn // the freshest last
}

type idleConn struct {
	*http.ClientConn
	since  time.Time // by the wall clock: the monotonic one stops while the computer sleeps
	expiry *time.Timer
}

// An unsentError is the failure of a write that the API cannot have begun.
type unsentError struct{ error }

func (e unsentError) Unwrap() error { return e.error }

// newWriter returns a writer that takes the transport for itself.
func newWriter(transport *http.Transport) *writer {
	// With a limit, net/http 1.26 panics on closing a connection that it did not count.
	transport.MaxConnsPerHost = 0
	return &writer{transport: transport, slots: make(chan struct{}, maxConnections)}
}

// RoundTrip returns an [unsentError] where it is sure that nothing was applied.
func (w *writer) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	select {
	case w.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, unsentError{ctx.Err()}
	}
	defer func() { <-w.slots }()
	conn, err := w.connect(ctx, req.URL)
	if err != nil {
		return nil, unsentError{err}
	}

	var begun atomic.Bool
	trace := &httptrace.ClientTrace{WroteHeaderField: func(string, []string) { begun.Store(true) }}
	resp, err := conn.RoundTrip(req.WithContext(httptrace.WithClientTrace(ctx, trace)))
	if err == nil {
		resp.Body = bodyThen{resp.Body, sync.OnceFunc(func() { w.keep(conn) })}
		return resp, nil
	}
	_ = conn.Close() // it has already failed
	// A cancelled request may still have been on its way out.
	if isTurnedAway(err) || !begun.Load() && ctx.Err() == nil {
		return nil, unsentError{err}
	}
	return nil, err
}

// isTurnedAway reports whether an HTTP/2 peer promised that it did not process a request
// (RFC 9113, section 8.7). net/http exports neither error.
func isTurnedAway(err error) bool {
	text := err.Error()
	return strings.HasSuffix(text, "REFUSED_STREAM; received from peer") ||
		strings.HasSuffix(text, "graceful shutdown GOAWAY")
}

// connect returns a fresh connection, or else a new one.
func (w *writer) connect(ctx context.Context, to *url.URL) (*http.ClientConn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for conn := w.takeIdle(); conn != nil; conn = w.takeIdle() {
		if time.Since(conn.since).Abs() < freshFor && conn.Reserve() == nil {
			return conn.ClientConn, nil
		}
		_ = conn.Close() // nothing is on it
	}
	host, err := idna.ToASCII(strings.ToLower(to.Hostname()))
	if err != nil {
		return nil, err
	}
	return w.transport.NewClientConn(ctx, to.Scheme, net.JoinHostPort(host, portOf(to)))
}

// takeIdle returns the freshest idle connection, or nil.
func (w *writer) takeIdle() *idleConn {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.idle) == 0 {
		return nil
	}
	conn := w.idle[len(w.idle)-1]
	w.idle = slices.Delete(w.idle, len(w.idle)-1, len(w.idle))
	conn.expiry.Stop()
	return conn
}

// keep holds a connection for as long as it is fresh.
func (w *writer) keep(conn *http.ClientConn) {
	idle := &idleConn{ClientConn: conn, since: time.Now().Round(0)}
	w.mu.Lock()
	defer w.mu.Unlock()
	idle.expiry = time.AfterFunc(freshFor, func() { w.expire(idle) })
	w.idle = append(w.idle, idle)
}

func (w *writer) expire(conn *idleConn) {
	w.mu.Lock()
	i := slices.Index(w.idle, conn)
	if i >= 0 {
		w.idle = slices.Delete(w.idle, i, i+1)
	}
	w.mu.Unlock()
	if i >= 0 {
		_ = conn.Close() // nothing is on it
	}
}

func (w *writer) closeIdle() {
	for conn := w.takeIdle(); conn != nil; conn = w.takeIdle() {
		_ = conn.Close() // nothing is on it
	}
}

// A bodyThen runs a function once its body is closed.
type bodyThen struct {
	io.ReadCloser
	then func()
}

func (b bodyThen) Close() error {
	defer b.then()
	return b.ReadCloser.Close()
}
