package mcpserver

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server"
	"zero-mcp/server/mcpserver/intake"
)

const (
	// questionLifetime is how long the person has to answer.
	questionLifetime = time.Hour
	// maxRemembered is how many questions to modern clients are remembered. A new one displaces the oldest.
	maxRemembered = 1024
	// maxAwaited is how many calls may wait at once for one legacy client's answer. With the subscriptions and
	// the calls in flight they stay under [intake.MaxRequests], so that there is room to read the answers.
	maxAwaited = 64
)

// A confirmation is the person's side of one run of a call.
type confirmation struct {
	req *mcp.CallToolRequest
	// returning is set if the run claims to follow a question.
	returning bool
	// shown is the subject of that question, or nil if no such question is open.
	shown *[sha256.Size]byte
	// answer is nil if the client brought none.
	answer *mcp.ElicitResult

	// question is set if the run ended in one.
	question *server.Question
	// declined is set if the run ended in a no.
	declined bool
}

// ask is [server.Call.Ask]. A no holds whatever the request has become, and a yes only for the one that was shown.
func (c *confirmation) ask(q server.Question) server.Answer {
	asShown := c.shown != nil && *c.shown == q.Subject
	switch {
	case c.answer != nil && !isYes(c.answer):
		c.declined = true
		return server.No
	case c.returning && !asShown:
		return server.Stale
	case c.answer != nil:
		return server.Yes
	case !showsForms(c.req.ClientCapabilities()):
		return server.CannotAsk
	}
	c.question = &q
	return server.No
}

func isYes(answer *mcp.ElicitResult) bool {
	return answer.Action == "accept" && answer.Content[intake.ConfirmKey] == true
}

// showsForms reports whether a client can ask. One that names no kind of elicitation means forms.
func showsForms(can *mcp.ClientCapabilities) bool {
	if can == nil || can.Elicitation == nil {
		return false
	}
	return can.Elicitation.Form != nil || can.Elicitation.URL == nil
}

func form(q server.Question) *mcp.ElicitParams {
	const schema = `{"type":"object","required":["` + intake.ConfirmKey + `"],` +
		`"properties":{"` + intake.ConfirmKey + `":{"type":"boolean","title":"Yes, do it"}}}`
	return &mcp.ElicitParams{Mode: "form", Message: q.Text, RequestedSchema: json.RawMessage(schema)}
}

// elicit puts a question to a legacy client, and waits for the answer. It withdraws
// the question if the call's result could not be delivered, so that a late yes does nothing unseen.
func elicit(ctx context.Context, req *mcp.CallToolRequest, q server.Question) (*confirmation, error) {
	c := clientOf(ctx)
	awaited := c.awaited.Add(1)
	defer c.awaited.Add(-1)
	if awaited > maxAwaited {
		return nil, fmt.Errorf("%d other questions are open", maxAwaited)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, questionLifetime, errors.New("no answer came within an hour"))
	defer cancel()
	if c.listening != nil {
		ctx, cancel = until(ctx, c.listening(req), errors.New("the client has disconnected"))
		defer cancel()
	}
	answer, err := req.Session.Elicit(ctx, form(q))
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &confirmation{req: req, returning: true, shown: &q.Subject, answer: answer}, nil
}

// questions holds those that are put to modern clients and not yet answered. It is safe for concurrent use.
type questions struct {
	mu sync.Mutex
	// remembered is in the order of asking.
	remembered []openQuestion
}

type openQuestion struct {
	state   string // random, and known only to the client that was asked
	client  clientID
	subject [sha256.Size]byte
	expires time.Time
}

// A clientID is the digest of a client's name and version, which may be of any length.
// Nothing else tells modern clients apart: they have no session, and share the secret.
type clientID [sha256.Size]byte

func clientIDOf(req *mcp.CallToolRequest) clientID {
	info := req.ClientInfo()
	if info == nil {
		return clientID{}
	}
	return sha256.Sum256(fmt.Appendf(nil, "%q %q", info.Name, info.Version))
}

// An inputRequiredResult ends a modern client's call with a question.
type inputRequiredResult struct {
	mcp.ResultBase
	ResultType    string              `json:"resultType"`
	InputRequests mcp.InputRequestMap `json:"inputRequests"`
	RequestState  string              `json:"requestState"`
}

// inputRequired remembers a question, and returns the result that puts it to a modern client.
func (qs *questions) inputRequired(req *mcp.CallToolRequest, q server.Question) mcp.Result {
	open := openQuestion{
		state:   rand.Text(),
		client:  clientIDOf(req),
		subject: q.Subject,
		expires: time.Now().Add(questionLifetime),
	}
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if len(qs.remembered) == maxRemembered {
		qs.remembered = qs.remembered[1:]
	}
	qs.remembered = append(qs.remembered, open)
	return &inputRequiredResult{
		ResultType:    "input_required",
		InputRequests: mcp.InputRequestMap{intake.ConfirmKey: form(q)},
		RequestState:  open.state,
	}
}

// confirmationIn returns what a request brings from the person. Its question is closed, so that a yes has one use.
func (qs *questions) confirmationIn(req *mcp.CallToolRequest) *confirmation {
	state := req.Params.RequestState
	c := &confirmation{req: req}
	c.answer, _ = req.Params.InputResponses[intake.ConfirmKey].(*mcp.ElicitResult)
	c.returning = state != "" || c.answer != nil
	// A legacy client is never given a state, so any that it brings is another's.
	if state != "" && IsModern(req.ProtocolVersion()) {
		c.shown = qs.take(state, clientIDOf(req))
	}
	return c
}

// take closes a client's question and returns its subject, or nil if it was not open.
func (qs *questions) take(state string, client clientID) *[sha256.Size]byte {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	i := slices.IndexFunc(qs.remembered, func(open openQuestion) bool { return open.state == state })
	if i < 0 || qs.remembered[i].client != client {
		return nil
	}
	open := qs.remembered[i]
	qs.remembered = slices.Delete(qs.remembered, i, i+1)
	if time.Now().After(open.expires) {
		return nil
	}
	return &open.subject
}
