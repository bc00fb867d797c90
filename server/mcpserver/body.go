package mcpserver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/tidwall/gjson"

	"zero-mcp/server/mcpserver/intake"
)

// A claim is one request's part of the budget.
type claim struct {
	budget intake.Budget
	cost   int64
}

// raise takes enough to cover a cost, and reports whether there was room.
func (c *claim) raise(cost int64) bool {
	if cost <= c.cost {
		return true
	}
	if !c.budget.TryTake(cost - c.cost) {
		return false
	}
	c.cost = cost
	return true
}

func (c *claim) release() { c.budget.Return(c.cost) }

// readBody returns a request's message or batch, with its cost claimed. A small notification or response
// costs nothing, so that a client can cancel a call or answer a question however busy the server is.
func readBody(r *http.Request, claim *claim) ([]byte, *refusal) {
	tooLarge := &refusal{
		http.StatusRequestEntityTooLarge,
		fmt.Sprintf("the message is larger than the limit of %d MiB", intake.MaxMessage>>20),
	}
	busy := &refusal{http.StatusServiceUnavailable, "too many requests are under way. Nothing was sent; try again soon"}
	if r.ContentLength > intake.MaxMessage {
		return nil, tooLarge
	}
	var body bytes.Buffer
	for {
		_, err := io.CopyN(&body, r.Body, intake.Share)
		if body.Len() > intake.MaxMessage {
			return nil, tooLarge
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, &refusal{http.StatusBadRequest, "the request's body was cut short"}
		}
		if !claim.raise(intake.Cost(body.Len())) {
			return nil, busy
		}
	}

	message := bytes.TrimSpace(body.Bytes())
	cost := intake.Cost(len(message))
	switch {
	case bytes.HasPrefix(message, []byte("[")):
		messages, ok := intake.SplitBatch(message)
		if !ok {
			return nil, &refusal{http.StatusBadRequest, intake.BatchRule}
		}
		cost = max(cost, int64(len(messages))*intake.Share)
	case methodOf(message) == "" || !gjson.GetBytes(message, "id").Exists():
		cost = 0
	}
	if !claim.raise(cost) {
		return nil, busy
	}
	return intake.DropUnknownResponses(message), nil
}
