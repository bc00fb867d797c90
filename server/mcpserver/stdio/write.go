package stdio

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"zero-mcp/server/mcpserver/intake"
)

// A reply collects what is written in return for one line: one answer, those of a batch, or none.
// Its fields are guarded by [Conn.mu].
type reply struct {
	isBatch bool
	// due counts what the reply still waits for.
	due int
	// cost is what its requests took from the budget.
	cost    int64
	answers []encoded
}

// An encoded message is in pieces, so that a large one need not be copied to be written.
type encoded [][]byte

// Verbatim returns a placeholder to put in one result, where the value will be written as it is.
// The value must be JSON on one line. The SDK would scan and copy it: 3 ms for each MB of a tool list.
func (c *Conn) Verbatim(value json.RawMessage) json.RawMessage {
	placeholder := `"` + rand.Text() + `"`
	c.mu.Lock()
	defer c.mu.Unlock()
	c.verbatim[placeholder] = value
	return json.RawMessage(placeholder)
}

// Write implements [mcp.Connection]. It blocks for as long as the client does not read.
func (c *Conn) Write(_ context.Context, msg jsonrpc.Message) error {
	if resp, ok := msg.(*jsonrpc.Response); ok {
		return c.answer(resp)
	}
	data, err := jsonrpc.EncodeMessage(msg)
	if err != nil {
		return err
	}
	if req, ok := msg.(*jsonrpc.Request); ok && req.IsCall() {
		c.mu.Lock()
		c.asked[req.ID] = true
		c.mu.Unlock()
		c.signalChange()
	}
	return c.writeLine(encoded{intake.RestoreIDs(data)})
}

func (c *Conn) answer(resp *jsonrpc.Response) error {
	answer, err := c.encode(resp)
	if err != nil {
		return err
	}
	c.mu.Lock()
	req := c.pending[resp.ID]
	delete(c.pending, resp.ID)
	if req != nil && !req.cancelled {
		req.reply.answers = append(req.reply.answers, answer)
	}
	c.mu.Unlock()
	if req == nil {
		return nil
	}
	// This may come before the write, since the SDK and [Conn.Wait] wait for those under way.
	c.signalChange()
	return c.settle(req.reply)
}

// encode leaves a result out of the SDK's encoding and puts it in afterwards:
// the SDK has just written it, and would scan all of it again.
func (c *Conn) encode(resp *jsonrpc.Response) (encoded, error) {
	envelope, err := jsonrpc.EncodeMessage(&jsonrpc.Response{ID: resp.ID, Error: resp.Error})
	envelope = intake.RestoreIDs(envelope)
	if err != nil || resp.Error != nil || resp.Result == nil {
		return encoded{envelope}, err
	}
	answer := encoded{bytes.TrimSuffix(envelope, []byte("}")), []byte(`,"result":`)}
	answer = append(answer, c.expand(resp.Result)...)
	return append(answer, []byte("}")), nil
}

// expand puts a verbatim value in the place of its placeholder, if the result has one.
func (c *Conn) expand(result []byte) encoded {
	c.mu.Lock()
	defer c.mu.Unlock()
	for placeholder, value := range c.verbatim {
		before, after, found := bytes.Cut(result, []byte(placeholder))
		if found {
			delete(c.verbatim, placeholder)
			return encoded{before, value, after}
		}
	}
	return encoded{result}
}

// settle counts off one thing that a reply waits for, and writes the reply if that was the last.
func (c *Conn) settle(r *reply) error {
	c.mu.Lock()
	r.due--
	complete := r.due == 0
	c.mu.Unlock()
	if !complete {
		return nil
	}
	defer c.budget.Return(r.cost)
	switch {
	case len(r.answers) == 0:
		return nil
	case r.isBatch:
		return c.writeLine(array(r.answers))
	}
	return c.writeLine(r.answers[0])
}

func array(elements []encoded) encoded {
	all := encoded{[]byte("[")}
	for i, element := range elements {
		if i > 0 {
			all = append(all, []byte(","))
		}
		all = append(all, element...)
	}
	return append(all, []byte("]"))
}

func (c *Conn) writeLine(message encoded) error {
	out := <-c.out
	defer func() { c.out <- out }()
	// The writer keeps its first error, and Flush returns it.
	for _, piece := range message {
		_, _ = out.Write(piece)
	}
	_ = out.WriteByte('\n')
	return out.Flush()
}
