package mcpserver

import (
	"bytes"
	"errors"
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

var (
	tooLarge = &refusal{http.StatusRequestEntityTooLarge, intake.ErrTooLarge.Error()}
	badBatch = &refusal{http.StatusBadRequest, intake.ErrBatchSize.Error()}
	cutShort = &refusal{http.StatusBadRequest, "the request's body was cut short"}
	busy     = &refusal{http.StatusServiceUnavailable, "too many requests are under way. Nothing was sent; try again"}
)

// readMessage returns a request's message or batch, with its cost claimed.
func readMessage(r *http.Request, claim *claim) ([]byte, *refusal) {
	body, problem := readBody(r, claim)
	if problem != nil {
		return nil, problem
	}
	message := bytes.TrimSpace(body)
	requests, err := countRequests(message)
	if err != nil {
		return nil, badBatch
	}
	// A small notification or response costs nothing, so that a client can
	// cancel a call or answer a question however busy the server is.
	if requests > 0 && !claim.raise(intake.Cost(max(len(message), requests*intake.Share))) {
		return nil, busy
	}
	return intake.DropUnknownResponses(message), nil
}

// readBody claims the room for a large body as it arrives, since its size need not be declared.
func readBody(r *http.Request, claim *claim) ([]byte, *refusal) {
	if r.ContentLength > intake.MaxMessage {
		return nil, tooLarge
	}
	var body bytes.Buffer
	for {
		_, err := io.CopyN(&body, r.Body, intake.Share)
		switch {
		case body.Len() > intake.MaxMessage:
			return nil, tooLarge
		case errors.Is(err, io.EOF):
			return body.Bytes(), nil
		case err != nil:
			return nil, cutShort
		}
		if !claim.raise(intake.Cost(body.Len())) {
			return nil, busy
		}
	}
}

// countRequests returns how many answers a message may need. Every member of a batch counts.
func countRequests(message []byte) (int, error) {
	if bytes.HasPrefix(message, []byte("[")) {
		members, err := intake.SplitBatch(message)
		return len(members), err
	}
	if methodOf(message) != "" && gjson.GetBytes(message, "id").Exists() {
		return 1, nil
	}
	return 0, nil
}
