// Package mcpserver offers a [server.Server] to MCP clients: the sessions, the question to the person, and the transports.
package mcpserver

import (
	"context"
	"encoding/json"
	"time"

	"zero-mcp/server"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// dispatcher is the one tool that the SDK knows. It is never listed: the SDK cannot swap
// its tools atomically, so lists come from the catalogue and every call is routed here.
const dispatcher = "dispatch"

// lastCheck is how long a server whose client has left waits for its first check, so that it can report and cache it.
const lastCheck = time.Second

// Serve speaks MCP on one transport until the client leaves or ctx ends, and keeps
// the contract current meanwhile. A Server serves once.
func Serve(ctx context.Context, s *server.Server, transport mcp.Transport) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	session := &session{Server: s, ctx: ctx}
	sdk := mcp.NewServer(&mcp.Implementation{Name: "zero-mcp", Title: "Zero", Version: s.Version()}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}},
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { *c = private },
	})
	// Adding the dispatcher again is what makes the SDK send list_changed, on every revision.
	register := func() {
		sdk.AddTool(&mcp.Tool{Name: dispatcher, InputSchema: json.RawMessage(`{"type":"object"}`)}, session.dispatch)
	}
	register()
	sdk.AddReceivingMiddleware(session.intercept)

	watched := make(chan error, 1)
	go func() {
		err := s.Watch(ctx, register)
		cancel()
		watched <- err
	}()
	err := sdk.Run(ctx, transport)
	select {
	case <-s.Checked():
	case <-time.After(lastCheck):
	}
	stopped := ctx.Err() != nil
	cancel()
	if misfit := <-watched; misfit != nil || stopped {
		return misfit
	}
	return err
}

// private keeps a result, which depends on the token and the mode, out of shared caches.
var private = mcp.Cacheable{CacheScope: "private"}

// A session is one client's view of the server.
type session struct {
	*server.Server
	// ctx ends when the server is told to stop. The SDK does not pass that on to handlers.
	ctx       context.Context
	questions questions
}

// toolList is a tools/list result whose tools are ready bytes.
type toolList struct {
	mcp.ListToolsResult
	Tools json.RawMessage `json:"tools"`
}

func (s *session) intercept(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (res mcp.Result, err error) {
		defer func() {
			if r := recover(); r != nil {
				s.Logf("%s failed: %v", method, r)
				res, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error in zero-mcp"}
			}
		}()
		switch req := req.(type) {
		case *mcp.ListToolsRequest:
			return s.listTools(ctx, req)
		case *mcp.CallToolRequest:
			return s.route(ctx, next, method, req)
		}
		res, err = next(ctx, method, req)
		switch res := res.(type) {
		case *mcp.InitializeResult:
			if err == nil {
				res.Instructions = s.instructions(ctx)
			}
		case *mcp.DiscoverResult:
			if err == nil {
				res.Instructions = s.instructions(ctx)
			}
		}
		return res, err
	}
}

func (s *session) instructions(ctx context.Context) string {
	c, _ := s.Catalogue(ctx) // tools/list reports the error
	return s.Instructions(c)
}

func (s *session) listTools(ctx context.Context, req *mcp.ListToolsRequest) (mcp.Result, error) {
	if req.Params != nil && req.Params.Cursor != "" {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "unknown cursor: all the tools come in one page"}
	}
	c, err := s.Catalogue(ctx)
	if err == nil {
		err = c.Err()
	}
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
	}
	return &toolList{mcp.ListToolsResult{Cacheable: private}, c.Listing}, nil
}
