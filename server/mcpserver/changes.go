package mcpserver

import (
	"context"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"
)

// maxSubscriptions is how many subscriptions may be open at once.
const maxSubscriptions = 128

// changes tells clients that the tools have changed: each legacy session, and each subscription of a
// modern client. The SDK keeps one subscription to a session, and notifies them one after another.
// Here each has a goroutine, so that a client that does not read holds up no other.
type changes struct {
	subscriptions *semaphore.Weighted
	// send is the SDK's way to send a message, which it shows only to middleware.
	send mcp.MethodHandler

	mu sync.Mutex
	// next is closed at the next change.
	next chan struct{}
}

func newChanges() *changes {
	return &changes{subscriptions: semaphore.NewWeighted(maxSubscriptions), next: make(chan struct{})}
}

// announce says that the tools have changed. It does not wait for the clients.
func (c *changes) announce() {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.next)
	c.next = make(chan struct{})
}

func (c *changes) nextChange() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.next
}

// listen holds a subscription open, until its client cancels it or will send nothing more.
func (c *changes) listen(
	ctx context.Context, next mcp.MethodHandler, method string, req mcp.Request,
) (mcp.Result, error) {
	hasRoom := c.subscriptions.TryAcquire(1)
	if !hasRoom {
		message := fmt.Sprintf("the limit of %d subscriptions is reached; close one first", maxSubscriptions)
		return nil, internalError(message)
	}
	defer c.subscriptions.Release(1)
	ctx, cancel := until(ctx, clientOf(ctx).sending, errGone)
	defer cancel()
	return next(ctx, method, req)
}

// followSubscriptions is sending middleware. It starts a subscription's notices
// once the SDK has acknowledged it, since only that message shows its id.
func (c *changes) followSubscriptions(send mcp.MethodHandler) mcp.MethodHandler {
	c.send = send
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		ack, isAck := req.GetParams().(*mcp.SubscriptionsAcknowledgedParams)
		if !isAck || !ack.Notifications.ToolsListChanged {
			return send(ctx, method, req)
		}
		change := c.nextChange()
		res, err := send(ctx, method, req)
		if err == nil {
			go c.forward(ctx, change, req.GetSession().(*mcp.ServerSession), ack.Meta)
		}
		return res, err
	}
}

// followSession sends a legacy session its notices until ctx ends.
func (c *changes) followSession(ctx context.Context, session *mcp.ServerSession) {
	go c.forward(ctx, c.nextChange(), session, nil)
}

// forward sends a notice at a change and at each later one. Those that come while one is being sent count as one.
func (c *changes) forward(ctx context.Context, change <-chan struct{}, session *mcp.ServerSession, meta mcp.Meta) {
	notice := &mcp.ServerRequest[*mcp.ToolListChangedParams]{
		Session: session,
		Params:  &mcp.ToolListChangedParams{Meta: meta},
	}
	for {
		select {
		case <-change:
		case <-ctx.Done():
			return
		}
		change = c.nextChange()
		_, _ = c.send(ctx, "notifications/tools/list_changed", notice) // a client may have no stream open for it
	}
}
