// Package stdio is MCP's stdio transport, made to survive its client.
//
// The SDK's own ends the session at the first bad line, drops the answers that are still due when
// the input closes, and reads on while answers pile up unread. A [Conn] instead
//
//   - answers a bad line with an error, and goes on (read.go, decode.go);
//   - holds each request against a budget until its answer is written, and stops reading when that is spent;
//   - keeps back the answer to a request that the client has cancelled (write.go);
//   - tells the SDK that the input has ended only when every request has its answer.
//
// A server may also answer some requests itself, without the SDK (shortcut.go).
package stdio

import (
	"bufio"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"

	"zero-mcp/server/mcpserver/intake"
)

const bufferSize = 64 << 10

// A Conn carries newline-delimited JSON-RPC. It is an [mcp.Transport] for one session, and its [mcp.Connection].
type Conn struct {
	in       *bufio.Reader
	budget   intake.Budget
	incoming chan jsonrpc.Message
	// initialized is set once the client has said so.
	initialized atomic.Bool

	// input ends when no more will be read.
	input    context.Context
	endInput context.CancelFunc
	// open ends when the connection is closed, and the input with it.
	open  context.Context
	close context.CancelFunc
	// changed is signalled when the input ends, and then whenever pending or asked changes.
	changed chan struct{}

	shortcut atomic.Pointer[Shortcut]
	// handlers runs those of the shortcut.
	handlers errgroup.Group
	// hasSpare is set while one of their goroutines waits on tasks for another.
	hasSpare atomic.Bool
	tasks    chan func() error

	mu sync.Mutex
	// pending holds the client's requests that have no answer yet.
	pending map[jsonrpc.ID]*request
	// asked holds the server's own requests that have no answer yet.
	asked map[jsonrpc.ID]bool
	// verbatim holds the values of [Conn.Verbatim] by their placeholders.
	verbatim map[string][]byte

	// out holds the writer while nobody uses it. Those who wait for it take turns.
	out chan *bufio.Writer
}

// A request is one of the client's that is still to be answered.
type request struct {
	reply *reply
	// cancelled is set if the client no longer wants the answer.
	cancelled bool
	// cancel is set if the request took the shortcut.
	cancel context.CancelFunc
}

// New returns a connection that reads a client's messages from in, and writes to it on out.
func New(in io.Reader, out io.Writer) *Conn {
	c := &Conn{
		in:       bufio.NewReaderSize(in, bufferSize),
		budget:   intake.NewBudget(),
		incoming: make(chan jsonrpc.Message, 64),
		tasks:    make(chan func() error),
		changed:  make(chan struct{}, 1),
		pending:  map[jsonrpc.ID]*request{},
		asked:    map[jsonrpc.ID]bool{},
		verbatim: map[string][]byte{},
		out:      make(chan *bufio.Writer, 1),
	}
	c.out <- bufio.NewWriterSize(out, bufferSize)
	c.open, c.close = context.WithCancel(context.Background())
	c.input, c.endInput = context.WithCancel(c.open)
	return c
}

// Input returns a context that ends when no more will be read from the client. The session then lasts
// until every request has its answer, so a handler that waits for the client must give up.
func (c *Conn) Input() context.Context { return c.input }

// Connect implements [mcp.Transport]. The end of ctx ends the input.
func (c *Conn) Connect(ctx context.Context) (mcp.Connection, error) {
	context.AfterFunc(ctx, c.endInput)
	context.AfterFunc(c.input, c.signalChange)
	go c.readLines()
	return c, nil
}

// SessionID implements [mcp.Connection].
func (c *Conn) SessionID() string { return "" }

// Close implements [mcp.Connection].
func (c *Conn) Close() error {
	c.close()
	return nil
}

// Read implements [mcp.Connection].
func (c *Conn) Read(context.Context) (jsonrpc.Message, error) {
	for {
		select {
		case msg := <-c.incoming:
			return msg, nil
		case <-c.open.Done():
			return nil, io.EOF
		case <-c.changed:
		}
		if msg, err := c.windDown(); msg != nil || err != nil {
			return msg, err
		}
	}
}

// windDown takes one step after the end of the input. It returns the failure of one of the server's
// requests, which can no longer be answered; or io.EOF, if the client's all are; or else nothing.
func (c *Conn) windDown() (jsonrpc.Message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.asked {
		delete(c.asked, id)
		c.signalChange()
		return &jsonrpc.Response{ID: id, Error: errors.New("the client closed its side")}, nil
	}
	if len(c.pending) == 0 {
		return nil, io.EOF
	}
	return nil, nil
}

func (c *Conn) signalChange() {
	if c.input.Err() == nil {
		return
	}
	select {
	case c.changed <- struct{}{}:
	default:
	}
}
