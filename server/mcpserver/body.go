package mcpserver

import (
	"bytes"
	"encoding/json"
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

// raise takes enough to cover a size, or refuses if there is no room.
func (c *claim) raise(size int) *refusal {
	cost := intake.Cost(size)
	if cost <= c.cost {
		return nil
	}
	hasRoom := c.budget.TryTake(cost - c.cost)
	if !hasRoom {
		return busy
	}
	c.cost = cost
	return nil
}

func (c *claim) release() {
	c.budget.Return(c.cost)
	c.cost = 0
}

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
	message, requests, err := prepare(bytes.TrimSpace(body))
	if err != nil {
		return nil, badBatch
	}
	// A small notification or response costs nothing, so that a client can
	// cancel a call or answer a question however busy the server is.
	if requests == 0 {
		return message, nil
	}
	return message, claim.raise(max(len(message), requests*intake.Share))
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
		if problem := claim.raise(body.Len()); problem != nil {
			return nil, problem
		}
	}
}

// prepare applies [intake.Prepare] to a message or a batch, and counts the answers that it may need.
func prepare(body []byte) (prepared []byte, requests int, err error) {
	if bytes.HasPrefix(body, []byte("[")) {
		return prepareBatch(body)
	}
	if isCall(body) {
		requests = 1
	}
	return intake.Prepare(body), requests, nil
}

func prepareBatch(body []byte) (prepared []byte, requests int, err error) {
	members, err := intake.SplitBatch(body)
	if err != nil {
		return nil, 0, err
	}
	if !json.Valid(body) {
		return body, len(members), nil // for the SDK to refuse
	}
	for i, member := range members {
		members[i] = intake.Prepare(member)
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(members, []byte(","))), len(members), nil
}

// isCall reports whether a message is one that needs an answer.
func isCall(message []byte) bool {
	return methodOf(message) != "" && gjson.GetBytes(message, "id").Exists()
}
