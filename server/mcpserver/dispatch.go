package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"zero-mcp/server"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server/internal/result"
)

// A routed call carries its tool's name down through the SDK to the dispatcher, and its result back.
type routed struct {
	tool   string
	result *result.Result
}

type routedKey struct{}

// route sends a call through the SDK, which adapts confirmation to the client's revision, to the dispatcher.
func (s *session) route(ctx context.Context, next mcp.MethodHandler, method string, req *mcp.CallToolRequest) (mcp.Result, error) {
	call := &routed{tool: req.Params.Name}
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, routedKey{}, call))
	defer cancel(nil)
	defer context.AfterFunc(s.ctx, func() { cancel(errors.New("the server is stopping")) })()

	req.Params.Name = dispatcher
	res, err := next(ctx, method, req)
	if _, ours := err.(*jsonrpc.Error); err != nil && !ours { //nolint:errorlint // one that is wrapped came from the client
		call.result = new(s.Failure(call.tool, fmt.Sprintf("the person could not be asked to confirm (%v). Nothing was sent.", err)))
	}
	if call.result == nil {
		return res, err
	}
	return newCallResult(*call.result, req.ProtocolVersion()), nil
}

// dispatch runs a routed call. What it returns matters only if that is a question or an error.
func (s *session) dispatch(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	routed := ctx.Value(routedKey{}).(*routed)
	person := &elicitation{questions: &s.questions, req: req}
	call := server.Call{Tool: routed.tool, Arguments: req.Params.Arguments, Ask: person.ask}
	if token := req.Params.GetProgressToken(); token != nil {
		call.Progress = func(message string, done, total float64) {
			// A notice that cannot be sent costs the call nothing.
			_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Message: message, Progress: done, Total: total})
		}
	}
	r, err := s.Call(ctx, call)
	if r.Unsettled && ctx.Err() != nil {
		// The client gets no answer to a call that it cancelled, or from a server that is stopping.
		s.Logf("%s was interrupted, and its change may have been applied. Look at the current state in Zero", routed.tool)
	}
	switch {
	case person.pending != nil:
		return person.pending, nil
	case err != nil:
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
	}
	routed.result = &r
	return new(mcp.CallToolResult), nil
}

// A callResult is [mcp.CallToolResult] in plain fields. The SDK's own has a
// marshaller at each level, and each has the whole text scanned once more.
type callResult struct {
	mcp.ResultBase
	Content    []contentBlock `json:"content"`
	IsError    bool           `json:"isError,omitempty"`
	ResultType string         `json:"resultType,omitempty"`
}

type contentBlock struct {
	Type     string  `json:"type"`
	Text     *string `json:"text,omitempty"`
	Data     []byte  `json:"data,omitempty"`
	MIMEType string  `json:"mimeType,omitempty"`
}

func newCallResult(r result.Result, revision string) *callResult {
	res := &callResult{Content: []contentBlock{{Type: "text", Text: &r.Text}}, IsError: r.IsError}
	if r.Image != nil {
		res.Content[0] = contentBlock{Type: "image", Data: r.Image, MIMEType: r.MediaType}
	}
	if len(r.Notices) > 0 {
		res.Content = append(res.Content, contentBlock{Type: "text", Text: new(strings.Join(r.Notices, "\n"))})
	}
	if revision >= "2026-07-28" {
		res.ResultType = "complete"
	}
	return res
}
