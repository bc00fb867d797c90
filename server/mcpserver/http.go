package mcpserver

import (
	"bytes"
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/server"
	"zero-mcp/server/mcpserver/intake"
)

// Path is where [ServeHTTP] serves.
const Path = "/mcp"

const (
	sessionHeader  = "Mcp-Session-Id"
	revisionHeader = "Mcp-Protocol-Version"
)

const (
	// readTimeout is how long a client may take to send a request.
	readTimeout = 30 * time.Second
	// idleTimeout is how long a connection is kept between requests. Clients give theirs up sooner.
	idleTimeout    = 15 * time.Minute
	maxHeaderBytes = 64 << 10
)

// ServeHTTP serves the clients that know the secret, over MCP's streamable HTTP transport, until ctx ends.
// The listener should come from [Listen], and is closed.
func ServeHTTP(ctx context.Context, s *server.Server, listener net.Listener, secret Secret) error {
	return serve(ctx, s, func(ctx context.Context, a *adapter) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		e := newEndpoint(ctx, a.sdk)
		web := &http.Server{
			Handler:        checkAccess(secret, e),
			ReadTimeout:    readTimeout,
			IdleTimeout:    idleTimeout,
			MaxHeaderBytes: maxHeaderBytes,
			ErrorLog:       log.New(logWriter{s}, "", 0),
		}
		failed := make(chan error, 1)
		go func() { failed <- web.Serve(listener) }()
		var err error
		select {
		case err = <-failed:
			cancel()
		case <-ctx.Done():
		}
		shutDown(web)
		e.sessions.closeAll()
		return err
	})
}

// shutDown lets the interrupted calls be answered, and then drops the clients that are still connected.
func shutDown(web *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), stopGrace/2)
	defer cancel()
	_ = web.Shutdown(ctx) // Close does what is left
	_ = web.Close()
}

// A logWriter makes net/http's complaints lines of the server's log.
type logWriter struct{ server *server.Server }

func (w logWriter) Write(line []byte) (int, error) {
	w.server.Logf("%s", bytes.TrimSpace(line))
	return len(line), nil
}

// An endpoint serves both eras at one address. The SDK has a handler for each.
type endpoint struct {
	// running ends when the server is told to stop.
	running  context.Context
	modern   http.Handler
	legacy   http.Handler
	sessions *sessions
	budget   intake.Budget
}

func newEndpoint(running context.Context, sdk *mcp.Server) *endpoint {
	handler := func(stateless bool) http.Handler {
		return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdk }, &mcp.StreamableHTTPOptions{
			Stateless:                    stateless,
			PropagateRequestCancellation: true,
			MaxRequestBodyBytes:          intake.MaxMessage,
			DisableLocalhostProtection:   true, // checkAccess has seen the host
		})
	}
	return &endpoint{
		running:  running,
		modern:   handler(true),
		legacy:   handler(false),
		sessions: newSessions(),
		budget:   intake.NewBudget(),
	}
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	claim := &claim{budget: e.budget}
	defer claim.release()
	body, problem := readMessage(r, claim)
	if problem != nil {
		claim.release()
		problem.writeEarly(w, r)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	reply := &reply{ResponseWriter: w, request: body}
	stream := newStream(reply)
	defer stream.end()

	switch {
	case isModernRequest(r, body):
		c := &client{present: e.running, sending: e.running}
		e.modern.ServeHTTP(stream, r.WithContext(withClient(r.Context(), c)))
	case r.Header.Get(sessionHeader) != "":
		e.continueSession(stream, r, reply)
	case methodOf(body) == "initialize":
		r.Header.Del(revisionHeader) // the revision is yet to be agreed
		c := e.sessions.newClient(e.running)
		e.legacy.ServeHTTP(stream, r.WithContext(withClient(r.Context(), c)))
	case r.Method == http.MethodPost:
		refusal{http.StatusBadRequest, "send initialize first, and then its " + sessionHeader + " each time"}.write(w)
	default:
		w.Header().Set("Allow", http.MethodPost)
		refusal{http.StatusMethodNotAllowed, "outside a session, only POST is served"}.write(w)
	}
}

// isModernRequest goes by either of the two places that must name the revision,
// so that the SDK can report the other. The header alone does not make initialize modern.
func isModernRequest(r *http.Request, body []byte) bool {
	if gjson.GetBytes(body, "params._meta."+gjson.Escape(mcp.MetaKeyProtocolVersion)).Exists() {
		return true
	}
	return IsModern(r.Header.Get(revisionHeader)) && methodOf(body) != "initialize"
}

func methodOf(message []byte) string { return gjson.GetBytes(message, "method").Str }

// continueSession serves a request of a legacy session.
func (e *endpoint) continueSession(w http.ResponseWriter, r *http.Request, reply *reply) {
	s := e.sessions.enter(r.Header.Get(sessionHeader))
	if s == nil {
		refusal{http.StatusNotFound, "the session has ended. Send initialize again"}.write(w)
		return
	}
	defer e.sessions.leave(s)
	switch r.Method {
	case http.MethodPost:
		forget := s.posts.track(r, reply)
		defer forget()
	case http.MethodDelete:
		// The SDK waits for the session's calls, and one may be waiting for the client.
		s.abandon()
	case http.MethodGet:
		ctx, cancel := until(r.Context(), e.running, errGone)
		defer cancel()
		r = r.WithContext(ctx)
	}
	e.legacy.ServeHTTP(w, r)
}
