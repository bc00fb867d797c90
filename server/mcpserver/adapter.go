package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server"
)

const (
	firstModernRevision = "2026-07-28"
	lastLegacyRevision  = "2025-11-25"
)

// IsModern reports whether a revision has no sessions, so that its clients subscribe to notices.
func IsModern(revision string) bool { return revision >= firstModernRevision }

// handshakeWait is how long after the start a handshake waits for the contract, which the instructions draw on.
// Claude Code shakes hands twice and gives up on a server that takes 3 s, but gives the tool list far longer.
const handshakeWait = 1800 * time.Millisecond

// errGone is why a call ends when its client is no longer present.
var errGone = errors.New("the server is stopping, or the session has ended")

// private keeps a result, which depends on the token and the mode, out of shared caches.
var private = mcp.Cacheable{CacheScope: "private"}

// An adapter answers MCP's methods from a [server.Server], for any number of clients.
//
// The SDK knows none of the tools, since it cannot swap them atomically.
// The adapter is middleware, and answers for them from the catalogue in force.
type adapter struct {
	server    *server.Server
	identity  *mcp.Implementation
	sdk       *mcp.Server
	changes   *changes
	questions questions
	started   time.Time
}

func newAdapter(s *server.Server) *adapter {
	a := &adapter{server: s, changes: newChanges(), started: time.Now()}
	a.identity = &mcp.Implementation{Name: "zero-mcp", Title: "Zero", Version: s.Version()}
	a.sdk = mcp.NewServer(a.identity, &mcp.ServerOptions{
		Capabilities: capabilities(),
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { *c = private },
	})
	a.sdk.AddReceivingMiddleware(a.recoverPanics, a.route)
	a.sdk.AddSendingMiddleware(a.changes.followSubscriptions)
	return a
}

func capabilities() *mcp.ServerCapabilities {
	return &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}}
}

// recoverPanics makes a panic the end of one request. The SDK would let it end the process.
func (a *adapter) recoverPanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (res mcp.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				a.server.Logf("%s failed: %v", method, cause)
				res = nil
				err = internalError("internal error in zero-mcp")
			}
		}()
		return next(ctx, method, req)
	}
}

func (a *adapter) route(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		ctx, cancel := until(ctx, clientOf(ctx).present, errGone)
		defer cancel()
		switch req := req.(type) {
		case *mcp.CallToolRequest:
			return a.callTool(ctx, req)
		case *mcp.ListToolsRequest:
			return a.listTools(ctx, req)
		case *mcp.ServerRequest[*mcp.DiscoverParams]:
			return a.discover(ctx), nil
		case *mcp.ServerRequest[*mcp.InitializeParams]:
			return a.initialize(ctx, next, method, req)
		case *mcp.SubscriptionsListenRequest:
			return a.changes.listen(ctx, next, method, req)
		}
		if isUndeclared(method, req) {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this server offers only tools"}
		}
		return next(ctx, method, req)
	}
}

// isUndeclared reports whether a modern client asks for prompts or resources, which the SDK would serve as empty.
// Legacy clients do get the empty lists: some ask whatever the server has declared.
func isUndeclared(method string, req mcp.Request) bool {
	if !strings.HasPrefix(method, "prompts/") && !strings.HasPrefix(method, "resources/") {
		return false
	}
	versioned, ok := req.(interface{ ProtocolVersion() string })
	return ok && IsModern(versioned.ProtocolVersion())
}

// discover leaves the session as it is. The SDK's own makes it a modern one,
// and then refuses a client that falls back to initialize.
func (a *adapter) discover(ctx context.Context) mcp.Result {
	return &mcp.DiscoverResult{
		Cacheable:         private,
		SupportedVersions: mcp.SupportedProtocolVersions(),
		Capabilities:      capabilities(),
		Instructions:      a.instructions(ctx),
	}
}

// initialize opens a legacy session.
func (a *adapter) initialize(
	ctx context.Context, next mcp.MethodHandler, method string, req *mcp.ServerRequest[*mcp.InitializeParams],
) (mcp.Result, error) {
	// The SDK would agree on this revision too, but then serve the session by the one that was asked for.
	asked := req.Params.ProtocolVersion
	if IsModern(asked) || !slices.Contains(mcp.SupportedProtocolVersions(), asked) {
		req.Params.ProtocolVersion = lastLegacyRevision
	}
	if open := clientOf(ctx).open; open != nil {
		if err := open(req.Session); err != nil {
			return nil, err
		}
	}
	res, err := next(ctx, method, req)
	if err != nil {
		// The SDK gives no code to its refusal of a second initialize.
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: err.Error()}
	}
	res.(*mcp.InitializeResult).Instructions = a.instructions(ctx)
	a.changes.followSession(clientOf(ctx).sending, req.Session)
	return res, nil
}

func (a *adapter) instructions(ctx context.Context) string {
	ctx, cancel := context.WithDeadline(ctx, a.started.Add(handshakeWait))
	defer cancel()
	offer, _ := a.server.Offer(ctx) // tools/list reports the error
	return offer.Instructions
}

// A toolList is a tools/list result whose tools are ready bytes.
type toolList struct {
	mcp.ResultBase
	// Cacheable and ResultType are for modern clients only.
	*mcp.Cacheable
	ResultType string          `json:"resultType,omitempty"`
	Tools      json.RawMessage `json:"tools"`
}

func (a *adapter) listTools(ctx context.Context, req *mcp.ListToolsRequest) (mcp.Result, error) {
	if req.Params != nil && req.Params.Cursor != "" {
		return nil, invalidParams("unknown cursor: all the tools come in one page")
	}
	offer, err := a.server.Offer(ctx)
	if err != nil {
		return nil, internalError(err.Error())
	}
	list := &toolList{Tools: offer.Listing}
	if IsModern(req.ProtocolVersion()) {
		list.Cacheable = new(private)
		list.ResultType = "complete"
	}
	if verbatim := clientOf(ctx).verbatim; verbatim != nil {
		list.Tools = verbatim(list.Tools)
	}
	return list, nil
}

func invalidParams(message string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: message}
}

func internalError(message string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: message}
}
