// Package mcpserver offers a [server.Server] to MCP clients.
//
// It has two layers. The adapter turns MCP's methods into calls on the server, the same way for every
// client: the handshake and the list (adapter.go), a call (call.go), the question to the person
// (question.go) and the notice that the tools have changed (changes.go). A transport connects clients
// to the adapter: [ServeStdio] one, and [ServeHTTP] several. Neither layer fetches the contract:
// [server.Server.WatchDuring] keeps it current while a transport runs.
//
// On stdio, most calls reach the adapter without the SDK (shortcut.go). Over HTTP, a request is let in
// (access.go), read (body.go) and matched to its session (session.go, posts.go). What the SDK
// writes in return is amended (reply.go) and kept alive (stream.go).
//
// The protocol has two eras. A legacy client opens a session with initialize, and can be sent requests.
// A modern one, from revision 2026-07-28 on, says who it is in every request, and can only be answered.
package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server"
	"zero-mcp/server/mcpserver/stdio"
)

// stopGrace is how long a server that is told to stop waits for its last answers to be taken.
const stopGrace = time.Second

// ServeStdio serves one client, until it has closed its side and has all its answers, or until ctx ends.
func ServeStdio(ctx context.Context, s *server.Server, in io.Reader, out io.Writer) error {
	return serve(ctx, s, func(ctx context.Context, a *adapter) error {
		conn := stdio.New(in, out)
		c := &client{present: ctx, sending: conn.Input(), verbatim: conn.Verbatim}
		session, err := a.sdk.Connect(withClient(ctx, c), conn, nil)
		if err != nil {
			return err
		}
		conn.SetShortcut(a.shortcut(c, session))
		return cmp.Or(session.Wait(), conn.Wait())
	})
}

// A transport connects clients to the adapter until they have left or ctx ends.
type transport func(context.Context, *adapter) error

// serve runs a transport beside the watcher. A [server.Server] serves once.
func serve(ctx context.Context, s *server.Server, run transport) error {
	a := newAdapter(s)
	done := make(chan error, 1)
	go func() {
		done <- s.WatchDuring(ctx, a.changes.announce, func(ctx context.Context) error { return run(ctx, a) })
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	// A write to a pipe that nobody reads cannot be interrupted, only left behind.
	select {
	case err := <-done:
		return err
	case <-time.After(stopGrace):
		return nil
	}
}

// A client is what a transport tells the adapter about its other end.
// The SDK passes a connection's context on to handlers, but only its values.
type client struct {
	// present ends when the client's calls should be abandoned: its session has ended, or the server is stopping.
	present context.Context
	// sending ends, then or earlier, when the client will send nothing more. It may still read.
	sending context.Context
	// verbatim, if not nil, is [stdio.Conn.Verbatim].
	verbatim func(json.RawMessage) json.RawMessage
	// open, if not nil, is told of a legacy session, and may refuse it.
	open func(*mcp.ServerSession) error
	// listening, if not nil, returns a context that ends when a call's result can no longer reach the client.
	listening func(*mcp.CallToolRequest) context.Context
	// awaited counts the calls that wait for the client's answer to a question.
	awaited atomic.Int32
}

type clientKey struct{}

func withClient(ctx context.Context, c *client) context.Context {
	return context.WithValue(ctx, clientKey{}, c)
}

func clientOf(ctx context.Context) *client { return ctx.Value(clientKey{}).(*client) }

// until returns a copy of ctx that also ends with other, for the cause given.
func until(ctx, other context.Context, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if other.Err() != nil {
		cancel(cause)
	}
	stop := context.AfterFunc(other, func() { cancel(cause) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}
