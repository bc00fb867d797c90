package servertest

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server"
	"zero-mcp/server/mcpserver"
)

// Secret is what the clients of an [HTTPServer] must send.
const Secret = "a-secret-of-24-characters"

// An HTTPServer is a server on a port of loopback, with its [API].
type HTTPServer struct {
	URL string
	API *API
	// Stop tells the server to stop, and returns what it ended with. The end of the test calls it too.
	Stop func() error

	t      testing.TB
	server *server.Server
	log    *Buffer
}

// StartHTTP serves a contract from a new [API], and starts a server for it. It uses the server's half of the options.
func StartHTTP(t testing.TB, contract string, options Options) *HTTPServer {
	t.Helper()
	secret, err := mcpserver.NewSecret(Secret)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := mcpserver.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	h := &HTTPServer{
		URL: "http://" + listener.Addr().String() + mcpserver.Path,
		API: NewAPI(t, contract),
		t:   t,
		log: new(Buffer),
	}
	h.server = server.New(Config(t, h.API.URL, options, h.log))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- mcpserver.ServeHTTP(ctx, h.server, listener, secret) }()
	h.Stop = sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	t.Cleanup(func() {
		if err := h.Stop(); err != nil {
			t.Errorf("the server ended with: %v", err)
		}
	})
	return h
}

// Connect adds a client, until the test ends. It uses the client's half of the options.
func (h *HTTPServer) Connect(options Options) *Session {
	h.t.Helper()
	s := &Session{API: h.API, t: h.t, server: h.server, log: h.log}
	s.connect(h.t.Context(), HTTPTransport(h.URL, Secret), options)
	h.t.Cleanup(func() { _ = s.Close() })
	return s
}

// Log returns what the server has written to stderr.
func (h *HTTPServer) Log() string { return h.log.String() }

// HTTPTransport returns a client's transport that sends a secret, and does not reconnect.
func HTTPTransport(endpoint, secret string) mcp.Transport {
	return &mcp.StreamableClientTransport{
		Endpoint:   endpoint,
		HTTPClient: &http.Client{Transport: bearer(secret)},
		MaxRetries: -1,
	}
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}
