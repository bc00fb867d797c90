package mcpserver_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver"
)

// A pipeListener accepts connections in memory, which run on a synctest bubble's clock.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error {
	close(l)
	return nil
}

func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

// dialNewServer returns a connection to a server that stops when the test ends.
func dialNewServer(t *testing.T, apiURL string) net.Conn {
	secret, err := mcpserver.NewSecret(servertest.Secret)
	if err != nil {
		t.Fatal(err)
	}
	listener := make(pipeListener)
	s := server.New(servertest.Config(t, apiURL, servertest.Options{}, io.Discard))
	ended := make(chan error)
	go func() { ended <- mcpserver.ServeHTTP(t.Context(), s, listener, secret) }()
	near, far := net.Pipe()
	t.Cleanup(func() {
		_ = near.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	listener <- far
	return near
}

func writeRequest(t *testing.T, conn net.Conn, message string) {
	if err := newRequest(t, http.MethodPost, "http://localhost/mcp", message).Write(conn); err != nil {
		t.Fatal(err)
	}
}

func TestQuietStreamIsKeptAlive(t *testing.T) {
	api := bubbleAPI(t)
	synctest.Test(t, func(t *testing.T) {
		conn := dialNewServer(t, api.URL)
		writeRequest(t, conn, modernRequest(1, "subscriptions/listen", toolChanges))
		lines := bufio.NewReader(conn)
		for started := time.Now(); time.Since(started) < time.Hour; {
			_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
			if line, err := lines.ReadString('\n'); err != nil || strings.Contains(line, `"result"`) {
				t.Fatalf("after %s the stream said %q: %v", time.Since(started), line, err)
			}
		}
	})
}

func TestStalledClientIsDropped(t *testing.T) {
	api := bubbleAPI(t)
	for name, stall := range map[string]func(*testing.T, net.Conn){
		"it does not read": func(t *testing.T, conn net.Conn) { writeRequest(t, conn, modernRequest(1, "tools/list", "")) },
		"it does not send": func(_ *testing.T, conn net.Conn) { _, _ = io.WriteString(conn, "POST /mcp HTTP/1.1\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				conn := dialNewServer(t, api.URL)
				stall(t, conn)
				time.Sleep(time.Minute)
				_ = conn.SetReadDeadline(time.Now().Add(time.Second))
				if text, err := io.ReadAll(conn); err != nil || len(text) > 0 {
					t.Errorf("the connection is still open: %q, %v", text, err)
				}
			})
		})
	}
}
