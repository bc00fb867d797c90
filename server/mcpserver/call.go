package mcpserver

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server"
	"zero-mcp/server/internal/result"
)

// callTool answers tools/call.
//
// A call that needs the person's word runs twice: the first run ends with the question, and the second
// brings the answer. A modern client makes the second call itself. For a legacy one, it is made here.
func (a *adapter) callTool(ctx context.Context, req *mcp.CallToolRequest) (mcp.Result, error) {
	modern := IsModern(req.ProtocolVersion())
	person := a.questions.confirmationIn(req)
	r, err := a.run(ctx, req, person)
	if person.question != nil {
		if modern {
			return a.questions.inputRequired(req, *person.question), nil
		}
		r, err = a.askAndRerun(ctx, req, *person.question)
	}
	if err != nil {
		return nil, invalidParams(err.Error())
	}
	return newCallResult(r, modern), nil
}

func (a *adapter) askAndRerun(ctx context.Context, req *mcp.CallToolRequest, q server.Question) (result.Result, error) {
	person, err := elicit(ctx, req, q)
	if err != nil {
		a.logUnconfirmed(req.Params.Name)
		message := fmt.Sprintf("the person could not be asked to confirm (%v). Nothing was sent.", err)
		return a.server.Failure(req.Params.Name, message), nil
	}
	return a.run(ctx, req, person)
}

// run takes a call through the pipeline once. The only error is for an unknown tool.
func (a *adapter) run(ctx context.Context, req *mcp.CallToolRequest, person *confirmation) (result.Result, error) {
	tool := req.Params.Name
	r, err := a.server.Call(ctx, server.Call{
		Tool:        tool,
		Arguments:   req.Params.Arguments,
		Ask:         person.ask,
		Answered:    person.returning,
		Progress:    progress(ctx, req),
		StopWaiting: clientOf(ctx).sending.Done(),
	})
	if person.declined {
		a.logUnconfirmed(tool)
	}
	if r.Unsettled && ctx.Err() != nil {
		// The client has cancelled the call or is leaving, so the result may go unread.
		a.server.Logf("%s was interrupted, and its change may have been applied. "+
			"Look at the current state in Zero", tool)
	}
	return r, err
}

// logUnconfirmed is for the operator of an agent that runs unattended. The agent is not told of the flag.
func (a *adapter) logUnconfirmed(tool string) {
	a.server.Logf("%s was not confirmed, so nothing was sent. A client that runs unattended, such as `claude -p` or "+
		"`codex exec`, declines by itself: to let it make destructive calls unasked, pass --confirm never", tool)
}

// progress returns the way to report on a call, or nil if the client did not ask for that.
func progress(ctx context.Context, req *mcp.CallToolRequest) func(message string, done, total float64) {
	token := req.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	return func(message string, done, total float64) {
		notice := &mcp.ProgressNotificationParams{ProgressToken: token, Message: message, Progress: done, Total: total}
		_ = req.Session.NotifyProgress(ctx, notice) // a notice that cannot be sent costs the call nothing
	}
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

func textBlock(text string) contentBlock { return contentBlock{Type: "text", Text: &text} }

func newCallResult(r result.Result, modern bool) *callResult {
	body := textBlock(r.Text)
	if r.Image != nil {
		body = contentBlock{Type: "image", Data: r.Image, MIMEType: r.MediaType}
	}
	res := &callResult{Content: []contentBlock{body}, IsError: r.IsError}
	if len(r.Notices) > 0 {
		res.Content = append(res.Content, textBlock(strings.Join(r.Notices, "\n")))
	}
	if modern {
		res.ResultType = "complete"
	}
	return res
}
