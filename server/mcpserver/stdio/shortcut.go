package stdio

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// A Handler answers one request. Its context ends when the client cancels it, or the connection is closed.
type Handler func(context.Context) (result any, err error)

// A Shortcut returns the handler of a request that need not pass through the SDK, and nil for any other.
type Shortcut func(*jsonrpc.Request) Handler

// SetShortcut applies a shortcut to the requests that are read from now on.
func (c *Conn) SetShortcut(shortcut Shortcut) { c.shortcut.Store(&shortcut) }

// takeShortcut starts to answer an admitted request, and reports whether it did.
func (c *Conn) takeShortcut(req *jsonrpc.Request) bool {
	shortcut := c.shortcut.Load()
	if shortcut == nil {
		return false
	}
	handle := (*shortcut)(req)
	if handle == nil {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open.Err() != nil {
		return false
	}
	ctx, cancel := context.WithCancel(c.open)
	c.pending[req.ID].cancel = cancel
	c.start(func() error {
		defer cancel()
		return c.answer(respond(ctx, req.ID, handle))
	})
	return true
}

// start runs a task on the goroutine that is waiting for one, or on a new one.
// A new goroutine has to grow its stack, which is a twentieth of a small call's time.
func (c *Conn) start(task func() error) {
	select {
	case c.tasks <- task:
	default:
		c.handlers.Go(func() error { return c.work(task) })
	}
}

// work runs a task, and then waits for more unless another goroutine already does.
func (c *Conn) work(task func() error) error {
	for {
		if err := task(); err != nil {
			c.close()
			return err
		}
		anotherWaits := c.hasSpare.Swap(true)
		if anotherWaits {
			return nil
		}
		select {
		case task = <-c.tasks:
			c.hasSpare.Store(false)
		case <-c.open.Done():
			return nil
		}
	}
}

func respond(ctx context.Context, id jsonrpc.ID, handle Handler) *jsonrpc.Response {
	result, err := handle(ctx)
	if err != nil {
		return &jsonrpc.Response{ID: id, Error: err}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return &jsonrpc.Response{ID: id, Error: err}
	}
	return &jsonrpc.Response{ID: id, Result: bytes.TrimSpace(text.Bytes())}
}

// Wait closes the connection and waits for the shortcut's handlers, which the SDK does not know of.
// It returns the first failure to write one of their answers.
func (c *Conn) Wait() error {
	c.mu.Lock()
	c.close()
	c.mu.Unlock()
	return c.handlers.Wait()
}
