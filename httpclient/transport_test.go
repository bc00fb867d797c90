package httpclient

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A fakeNetwork joins a client and a server in memory, so that a test can run on a fake clock.
type fakeNetwork struct {
	accepted chan net.Conn
	dials    atomic.Int32
	// silentUpTo is the number of the last connection that loses all that is sent on it.
	silentUpTo atomic.Int32
}

func (n *fakeNetwork) Addr() net.Addr { return &net.TCPAddr{} }
func (n *fakeNetwork) Close() error   { close(n.accepted); return nil }

func (n *fakeNetwork) Accept() (net.Conn, error) {
	conn, open := <-n.accepted
	if !open {
		return nil, net.ErrClosed
	}
	return conn, nil
}

func (n *fakeNetwork) dial(context.Context, string, string) (net.Conn, error) {
	number := n.dials.Add(1)
	client, near := net.Pipe()
	far, server := net.Pipe()
	relay := func(to, from net.Conn) {
		defer func() { _ = to.Close() }()
		buffer := make([]byte, 64<<10)
		for {
			size, err := from.Read(buffer)
			if err != nil {
				return
			}
			if number > n.silentUpTo.Load() {
				_, _ = to.Write(buffer[:size]) // the next read fails too
			}
		}
	}
	go relay(far, near)
	go relay(near, far)
	n.accepted <- server
	return client, nil
}

// overFakeNetwork runs a test on a fake clock, against a server that speaks HTTP/2 or else HTTP/1.1.
func overFakeNetwork(t *testing.T, http2 bool, handler http.HandlerFunc, test func(*testing.T, *Client, *fakeNetwork)) {
	model := serveTLS(t, nil, withHTTP2)
	synctest.Test(t, func(t *testing.T) {
		network := &fakeNetwork{accepted: make(chan net.Conn)}
		server := &http.Server{Handler: handler, TLSConfig: model.TLS.Clone(), ErrorLog: model.Config.ErrorLog}
		if !http2 {
			server.TLSConfig.NextProtos = nil
			server.Protocols = new(http.Protocols)
			server.Protocols.SetHTTP1(true)
		}
		go func() { _ = server.ServeTLS(network, "", "") }()
		c := connect(t, trusting(model))
		c.transport.DialContext = network.dial
		c.writer.transport.DialContext = network.dial
		test(t, c, network)
		c.Close()
		_ = server.Close()
		time.Sleep(time.Hour) // for handlers to end
	})
}

func TestReadGetsPastASilentConnection(t *testing.T) {
	for _, http2 := range []bool{true, false} {
		overFakeNetwork(t, http2, func(http.ResponseWriter, *http.Request) {}, func(t *testing.T, c *Client, n *fakeNetwork) {
			_, errFirst := sendRead.through(t.Context(), c)
			synctest.Wait()
			n.silentUpTo.Store(n.dials.Load())
			ctx, cancel := context.WithTimeout(t.Context(), 15*time.Second)
			defer cancel()
			if _, err := sendRead.through(ctx, c); errFirst != nil || err != nil {
				t.Errorf("HTTP/2 is %t: got %v and %v", http2, errFirst, err)
			}
		})
	}
}

func TestSlowAPIIsNotTakenForASilentOne(t *testing.T) {
	slow := func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		time.Sleep(45 * time.Second)
	}
	for _, http2 := range []bool{true, false} {
		overFakeNetwork(t, http2, slow, func(t *testing.T, c *Client, _ *fakeNetwork) {
			for _, kind := range []sendKind{sendRead, sendRead, sendWrite, sendWrite} {
				ctx, cancel := context.WithTimeout(t.Context(), 50*time.Second)
				if _, err := kind.through(ctx, c); err != nil {
					t.Errorf("HTTP/2 is %t: a %s got %v", http2, kind, err)
				}
				cancel()
			}
		})
	}
}

func TestWritesInARowShareAConnection(t *testing.T) {
	for _, http2 := range []bool{true, false} {
		overFakeNetwork(t, http2, func(http.ResponseWriter, *http.Request) {}, func(t *testing.T, c *Client, n *fakeNetwork) {
			for _, step := range []struct {
				pause time.Duration
				dials int32
			}{{0, 1}, {0, 1}, {time.Second, 2}} {
				time.Sleep(step.pause)
				if _, err := sendWrite.through(t.Context(), c); err != nil || n.dials.Load() != step.dials {
					t.Errorf("HTTP/2 is %t, %+v: %d dials, %v", http2, step, n.dials.Load(), err)
				}
			}
		})
	}
}

func TestThroughAProxy(t *testing.T) {
	api := serveTLS(t, func(http.ResponseWriter, *http.Request) {}, withHTTP2)
	var tunnels atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") == "" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, errDial := net.Dial("tcp", api.Listener.Addr().String())
		near, _, errHijack := http.NewResponseController(w).Hijack()
		if err := errors.Join(errDial, errHijack); err != nil {
			t.Error(err)
			return
		}
		tunnels.Add(1)
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
		_ = errors.Join(far.Close(), near.Close())
	}))
	defer proxy.Close()
	for _, user := range []*url.Userinfo{url.UserPassword("ana", "x"), nil} {
		c := connect(t, trusting(api))
		c.transport.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: proxy.Listener.Addr().String(), User: user})
		c.writer.transport.Proxy = c.transport.Proxy
		for _, kind := range []sendKind{sendRead, sendWrite} {
			_, err := kind.through(t.Context(), c)
			failure, failed := errors.AsType[*Failure](err)
			explained := failed && failure.NeedsSetup && !failure.MaybeApplied && strings.Contains(err.Error(), "HTTPS_PROXY")
			if failed != (user == nil) || failed && !explained {
				t.Errorf("a %s as %v: got %v", kind, user, err)
			}
		}
	}
	if tunnels.Load() != 2 {
		t.Errorf("%d tunnels were opened", tunnels.Load())
	}
}
