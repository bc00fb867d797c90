package mcpserver

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server/mcpserver/stdio"
)

// shortcut takes a well-formed tools/call on stdio straight to the adapter. The SDK's queue and
// decoders are a tenth of a small call's time. It still gets every call that it would refuse.
func (a *adapter) shortcut(c *client, session *mcp.ServerSession) stdio.Shortcut {
	handle := a.recoverPanics(a.route(nil))
	return func(req *jsonrpc.Request) stdio.Handler {
		if req.Method != "tools/call" {
			return nil
		}
		call := &mcp.CallToolRequest{Session: session}
		if json.Unmarshal(req.Params, &call.Params) != nil || call.Params == nil || !isIntroduced(call, req.Params) {
			return nil
		}
		return func(ctx context.Context) (any, error) {
			res, err := handle(withClient(ctx, c), req.Method, call)
			if err == nil && IsModern(call.ProtocolVersion()) {
				res.SetMeta(mcp.Meta{mcp.MetaKeyServerInfo: a.identity})
			}
			return res, err
		}
	}
}

// isIntroduced reports whether a call's client has said who it is, in a session or in the call's own parameters.
func isIntroduced(call *mcp.CallToolRequest, params []byte) bool {
	revision, stated := call.Params.Meta[mcp.MetaKeyProtocolVersion]
	if !stated {
		opening := call.Session.InitializeParams()
		return opening != nil && !IsModern(opening.ProtocolVersion)
	}
	var modern struct {
		Meta struct {
			Client       *mcp.Implementation     `json:"io.modelcontextprotocol/clientInfo"`
			Capabilities *mcp.ClientCapabilities `json:"io.modelcontextprotocol/clientCapabilities"`
		} `json:"_meta"`
	}
	wellFormed := json.Unmarshal(params, &modern) == nil && modern.Meta.Capabilities != nil
	return wellFormed && revision == firstModernRevision
}
