// Package stdio is MCP's stdio transport, made to survive its input. The SDK's own
// ends the session at the first bad line, and drops the replies that are still due
// when the input closes. This one answers a bad line with an error and goes on, and
// reports the end of the input only when every call has its answer. It also keeps
// back the answer to a call that the client has cancelled, which the SDK would send.
package stdio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MaxLine is the size of the largest message, in bytes.
const MaxLine = 16 << 20

// A Transport carries newline-delimited JSON-RPC. It serves one connection.
type Transport struct {
	In  io.Reader
	Out io.Writer
}

// Connect implements [mcp.Transport].
func (t Transport) Connect(context.Context) (mcp.Connection, error) {
	c := &conn{
		out:      t.Out,
		incoming: make(chan jsonrpc.Message, 64),
		closed:   make(chan struct{}),
		changed:  make(chan struct{}, 1),
		owed:     map[jsonrpc.ID]debt{},
		asked:    map[jsonrpc.ID]bool{},
	}
	go c.readLines(bufio.NewReaderSize(t.In, 64<<10))
	return c, nil
}

type conn struct {
	incoming  chan jsonrpc.Message
	closed    chan struct{}
	closeOnce sync.Once
	// changed is signalled when owed or asked has changed.
	changed chan struct{}

	mu sync.Mutex
	// owed holds the client's calls that have no answer yet.
	owed map[jsonrpc.ID]debt
	// asked holds our own calls that have no answer yet.
	asked map[jsonrpc.ID]bool

	writeMu sync.Mutex
	out     io.Writer
}

// A debt is a call of the client's that is still to be answered.
type debt struct {
	batch *batch // if it came in one
	// standing marks a subscription, which is answered only when the session ends, so that nothing waits for it.
	standing bool
	// cancelled marks a call whose answer the client no longer wants.
	cancelled bool
}

// A batch collects the answers to calls that came in one array, as revision 2025-03-26 allows.
type batch struct {
	due     int
	answers [][]byte
}

func (c *conn) SessionID() string { return "" }

func (c *conn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

func (c *conn) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case msg, ok := <-c.incoming:
		if !ok {
			return nil, io.EOF
		}
		return msg, nil
	case <-c.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *conn) readLines(in *bufio.Reader) {
	defer close(c.incoming)
	for {
		line, tooLong, err := readLine(in)
		switch line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); {
		case tooLong:
			c.reject(line, nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is larger than the limit of %d MiB", MaxLine>>20))
		case len(line) == 0:
		case !json.Valid(line):
			c.rejectInvalid(line)
		case line[0] == '[':
			c.acceptBatch(line)
		default:
			c.accept(line, nil)
		}
		if err != nil {
			c.drain()
			return
		}
		if in.Buffered() == 0 {
			// The next read blocks this thread. Yielding first lets it run the call, and spares the wait for another thread to wake.
			runtime.Gosched()
		}
	}
}

// readLine returns the next line. Of one past the limit it keeps only the two ends, where the id is.
func readLine(in *bufio.Reader) (line []byte, tooLong bool, err error) {
	const kept = 1 << 10
	for {
		piece, err := in.ReadSlice('\n')
		if line = append(line, piece...); len(line) > MaxLine || tooLong && len(line) > 2*kept {
			line, tooLong = append(line[:kept:kept], line[len(line)-kept:]...), true
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tooLong, err
		}
	}
}

func (c *conn) acceptBatch(line []byte) {
	var messages []json.RawMessage
	if json.Unmarshal(line, &messages) != nil || len(messages) == 0 {
		c.reject(nil, nil, jsonrpc.CodeInvalidRequest, "the batch is empty")
		return
	}
	b := &batch{due: 1} // held open until all of it is read
	for _, message := range messages {
		c.accept(message, b)
	}
	_ = c.answer(nil, b) // a failed write shows again at the SDK's next one
}

// accept hands one message to the SDK, or answers that it is not one.
func (c *conn) accept(data []byte, b *batch) {
	msg, err := jsonrpc.DecodeMessage(data)
	if resp, ok := msg.(*jsonrpc.Response); ok && resp.Result == nil && resp.Error == nil {
		err = errors.New("it has no method")
	}
	if err != nil {
		c.reject(data, b, jsonrpc.CodeInvalidRequest, "not a JSON-RPC 2.0 message, or one nested too deeply")
		return
	}
	if !c.track(msg, b) {
		c.reject(nil, b, jsonrpc.CodeInvalidRequest, "the id belongs to a call that is still in flight")
		return
	}
	c.deliver(msg)
}

// track notes what a message leaves owed or settles. It reports false for a call whose id is in use.
func (c *conn) track(msg jsonrpc.Message, b *batch) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch msg := msg.(type) {
	case *jsonrpc.Response:
		delete(c.asked, msg.ID)
	case *jsonrpc.Request:
		if _, inUse := c.owed[msg.ID]; inUse {
			return false
		}
		switch {
		case !msg.IsCall():
			if id, ok := cancels(msg); ok {
				if d, inFlight := c.owed[id]; inFlight {
					d.cancelled = true
					c.owed[id] = d
				}
			}
		case msg.Method == "subscriptions/listen":
			c.owed[msg.ID] = debt{standing: true}
		case b != nil:
			b.due++
			fallthrough
		default:
			c.owed[msg.ID] = debt{batch: b}
		}
	}
	return true
}

// cancels returns the id of the call that a notification cancels, if it cancels one.
func cancels(notification *jsonrpc.Request) (jsonrpc.ID, bool) {
	var params mcp.CancelledParams
	if notification.Method != "notifications/cancelled" || json.Unmarshal(notification.Params, &params) != nil {
		return jsonrpc.ID{}, false
	}
	id, err := jsonrpc.MakeID(params.RequestID)
	return id, err == nil
}

func (c *conn) deliver(msg jsonrpc.Message) {
	select {
	case c.incoming <- msg:
	case <-c.closed:
	}
}

// drain waits until every call is answered. Our own questions can no longer be, so they fail.
func (c *conn) drain() {
	for {
		c.mu.Lock()
		asked, settled := c.asked, true
		c.asked = map[jsonrpc.ID]bool{}
		for _, d := range c.owed {
			settled = settled && d.standing
		}
		c.mu.Unlock()
		for id := range asked {
			c.deliver(&jsonrpc.Response{ID: id, Error: errors.New("the client closed its side")})
		}
		if settled {
			return
		}
		select {
		case <-c.changed:
		case <-c.closed:
			return
		}
	}
}

func (c *conn) Write(_ context.Context, msg jsonrpc.Message) error {
	data, err := encode(msg)
	if err != nil {
		return err
	}
	var d debt
	c.mu.Lock()
	switch msg := msg.(type) {
	case *jsonrpc.Response:
		d = c.owed[msg.ID]
		delete(c.owed, msg.ID)
	case *jsonrpc.Request:
		if msg.IsCall() {
			c.asked[msg.ID] = true
		}
	}
	c.mu.Unlock()
	// The SDK does not end a session while a write is under way, so the order of these two is free.
	select {
	case c.changed <- struct{}{}:
	default:
	}
	if d.cancelled {
		data = nil
	}
	return c.answer(data, d.batch)
}

// encode leaves a result out of the SDK's encoding and puts it in afterwards:
// the SDK has just written it, and would scan all of it again.
func encode(msg jsonrpc.Message) ([]byte, error) {
	resp, ok := msg.(*jsonrpc.Response)
	if !ok || resp.Result == nil || resp.Error != nil {
		return jsonrpc.EncodeMessage(msg)
	}
	envelope, err := jsonrpc.EncodeMessage(&jsonrpc.Response{ID: resp.ID})
	head := bytes.TrimSuffix(envelope, []byte("}"))
	return slices.Concat(head, []byte(`,"result":`), resp.Result, []byte("}")), err
}

// answer writes a message, or adds it to its batch and writes that once it is complete.
// A nil message writes nothing, and still counts in its batch.
func (c *conn) answer(data []byte, b *batch) error {
	if b != nil {
		c.mu.Lock()
		if data != nil {
			b.answers = append(b.answers, data)
		}
		b.due--
		complete := b.due == 0 && len(b.answers) > 0
		c.mu.Unlock()
		if !complete {
			return nil
		}
		data = fmt.Appendf(nil, "[%s]", bytes.Join(b.answers, []byte(",")))
	}
	if data == nil {
		return nil
	}
	c.writeMu.Lock()
	defer c.writeMu.Unlock()
	_, err := c.out.Write(append(data, '\n'))
	return err
}
