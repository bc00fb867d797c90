package mcpserver

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"

	"zero-mcp/server"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An elicitation asks through the client, in two runs of one call: the first
// ends with the question, and the second brings the answer.
type elicitation struct {
	questions *questions
	req       *mcp.CallToolRequest
	// pending is the result that puts the question, after the first run.
	pending *mcp.CallToolResult
}

const confirmKey = "confirm"

func (e *elicitation) ask(q server.Question) server.Answer {
	params := e.req.Params
	returning := params.RequestState != "" || len(params.InputResponses) > 0
	reply, _ := params.InputResponses[confirmKey].(*mcp.ElicitResult)
	switch {
	case !returning && !showsForms(e.req.ClientCapabilities()):
		return server.CannotAsk
	case returning && !e.questions.take(params.RequestState, q.Subject):
		return server.Stale
	case reply == nil: // the first run, or a client that came back without the answer
		e.put(q)
	case reply.Action == "accept" && reply.Content[confirmKey] == true:
		return server.Yes
	}
	return server.No
}

// showsForms reports whether a client can ask. One that names no kind of elicitation means forms.
func showsForms(can *mcp.ClientCapabilities) bool {
	return can != nil && can.Elicitation != nil && (can.Elicitation.Form != nil || can.Elicitation.URL == nil)
}

func (e *elicitation) put(q server.Question) {
	e.pending = &mcp.CallToolResult{
		RequestState: e.questions.add(q.Subject),
		InputRequests: mcp.InputRequestMap{confirmKey: &mcp.ElicitParams{
			Mode:    "form",
			Message: q.Text,
			RequestedSchema: json.RawMessage(`{"type":"object","required":["` + confirmKey + `"],` +
				`"properties":{"` + confirmKey + `":{"type":"boolean","title":"Yes, do it"}}}`),
		}},
	}
}

// questions holds those put to the person and not yet answered. It is safe for concurrent use.
type questions struct {
	mu   sync.Mutex
	open []openQuestion
}

type openQuestion struct {
	state   string // random, and known only to the client
	subject [sha256.Size]byte
}

func (q *questions) add(subject [sha256.Size]byte) (state string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	state = rand.Text()
	q.open = append(q.open[max(0, len(q.open)+1-server.MaxInFlight):], openQuestion{state, subject})
	return state
}

// take closes a question, and reports whether it was open and about the subject.
func (q *questions) take(state string, subject [sha256.Size]byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.IndexFunc(q.open, func(o openQuestion) bool { return o.state == state })
	if i < 0 {
		return false
	}
	matches := q.open[i].subject == subject
	q.open = slices.Delete(q.open, i, i+1)
	return matches
}
