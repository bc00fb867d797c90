package stdio

import (
	"bufio"
	"bytes"
	"errors"
	"runtime"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"zero-mcp/server/mcpserver/intake"
)

const byteOrderMark = "\uFEFF"

func (c *Conn) readLines() {
	defer c.endInput()
	for {
		line, tooLong, err := readLine(c.in)
		if c.input.Err() != nil {
			return
		}
		c.acceptLine(line, tooLong)
		if err != nil {
			return
		}
		if c.in.Buffered() == 0 {
			// The next read blocks this thread. Yielding first lets it run the call,
			// and spares the wait for another thread to wake: a tenth of a small call's time.
			runtime.Gosched()
		}
	}
}

// readLine returns the next line. Of one past the limit it keeps only the two ends, where the id is.
func readLine(in *bufio.Reader) (line []byte, tooLong bool, err error) {
	const kept = 1 << 10
	for {
		piece, err := in.ReadSlice('\n')
		line = append(line, piece...)
		tooLong = tooLong || len(line) > intake.MaxMessage
		if tooLong && len(line) > 2*kept {
			line = append(line[:kept:kept], line[len(line)-kept:]...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tooLong, err
		}
	}
}

func (c *Conn) acceptLine(line []byte, tooLong bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))
	if len(line) == 0 && !tooLong {
		return
	}
	// The reply is held open until all of the line is read.
	r := &reply{due: 1}
	err := checkSyntax(line)
	switch {
	case tooLong:
		c.reject(r, intake.FindID(line), intake.ErrTooLarge.Error())
	case errors.Is(err, errTooDeep):
		c.reject(r, intake.FindID(line), err.Error())
	case err != nil:
		c.addError(r, intake.NoID, jsonrpc.CodeParseError, err.Error())
	case line[0] == '[':
		c.acceptBatch(r, line)
	default:
		c.accept(r, line)
	}
	_ = c.settle(r) // a failed write shows again at the SDK's next one
}

// acceptBatch takes the messages of an array, as revision 2025-03-26 allows.
func (c *Conn) acceptBatch(r *reply, line []byte) {
	messages, err := intake.SplitBatch(line)
	if err != nil {
		c.reject(r, intake.NoID, err.Error())
		return
	}
	r.isBatch = true
	for _, message := range messages {
		c.accept(r, message)
	}
}

// accept hands one message to the SDK, or answers that it is not one.
func (c *Conn) accept(r *reply, data []byte) {
	msg := decode(intake.Prepare(data))
	switch msg := msg.(type) {
	case nil:
		c.reject(r, intake.FindID(data), "not a JSON-RPC 2.0 message")
	case *jsonrpc.Response:
		c.noteResponse(msg)
		c.passOn(msg)
	case *jsonrpc.Request:
		if msg.IsCall() {
			c.acceptCall(r, msg, intake.Cost(len(data)))
		} else {
			c.acceptNotification(msg)
		}
	}
}

func (c *Conn) acceptCall(r *reply, call *jsonrpc.Request, cost int64) {
	admitted := c.admit(r, call.ID, cost)
	if !admitted {
		return
	}
	started := c.takeShortcut(call)
	if !started {
		c.passOn(call)
	}
}

// acceptNotification passes on only what a server of tools has a use for,
// since the SDK queues notifications without a bound.
func (c *Conn) acceptNotification(notification *jsonrpc.Request) {
	isNews := false
	switch notification.Method {
	case "notifications/initialized":
		isNews = !c.initialized.Swap(true)
	case intake.Cancelled:
		isNews = c.markCancelled(notification.Params)
	}
	if isNews {
		c.passOn(notification)
	}
}

// passOn hands a message to the SDK.
func (c *Conn) passOn(msg jsonrpc.Message) {
	select {
	case c.incoming <- msg:
	case <-c.open.Done():
	}
}

// reject answers an invalid request, which the SDK will not see. The id is JSON.
func (c *Conn) reject(r *reply, id, why string) {
	c.addError(r, id, jsonrpc.CodeInvalidRequest, why)
}

func (c *Conn) addError(r *reply, id string, code int, message string) {
	answer := intake.ErrorResponse(id, code, message)
	c.mu.Lock()
	defer c.mu.Unlock()
	r.answers = append(r.answers, encoded{answer})
}

// admit waits until the budget has room for a request, and notes that its answer is due.
// It reports whether the request may go on to the SDK.
func (c *Conn) admit(r *reply, id jsonrpc.ID, cost int64) bool {
	c.mu.Lock()
	inUse := c.pending[id] != nil
	c.mu.Unlock()
	if inUse {
		c.reject(r, intake.NoID, "the id belongs to a call that is still in flight")
		return false
	}
	if c.budget.Take(c.input, cost) != nil {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	r.due++
	r.cost += cost
	c.pending[id] = &request{reply: r}
	return true
}

func (c *Conn) noteResponse(resp *jsonrpc.Response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.asked, resp.ID)
}

// markCancelled marks the request that a cancellation names, and reports whether that is news.
func (c *Conn) markCancelled(params []byte) bool {
	id, err := jsonrpc.MakeID(gjson.GetBytes(params, "requestId").Value())
	c.mu.Lock()
	defer c.mu.Unlock()
	req := c.pending[id]
	if err != nil || req == nil || req.cancelled {
		return false
	}
	req.cancelled = true
	if req.cancel != nil {
		req.cancel()
	}
	return true
}
