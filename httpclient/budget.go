package httpclient

import (
	"context"
	"errors"
	"sync"
)

const (
	// ownMemory is how many bytes of replies a call holds without asking, so that a small call never waits.
	ownMemory = 128 << 10
	// sharedMemory is how many more all calls hold together, besides the one that has the turn.
	sharedMemory = 32 << 20
	// maxHeld is the most that one call holds.
	maxHeld = 2 * MaxResponse
)

// ErrBusy is the cause of a [Failure] whose time ran out while it waited for memory.
var ErrBusy = errors.New("the reply was still waiting for memory, behind other calls' large replies, " +
	"at the timeout (--timeout)")

// A budget bounds the memory that the replies of all calls take.
//
// Calls draw on a shared amount. One that needs more than is left waits for that, or for the
// turn. The call that has the turn draws on nothing and never waits, so it always ends and
// passes the turn on: calls that each hold a part and want more cannot block one another.
type budget struct {
	turn chan struct{} // full while a call has it

	mu    sync.Mutex
	free  int
	freed chan struct{} // closed when free grows; nil while nobody waits
}

func newBudget(size int) *budget { return &budget{turn: make(chan struct{}, 1), free: size} }

// draw takes n bytes, or returns them if n is negative. If too few are free, it returns a channel to wait on.
func (b *budget) draw(n int) (freed <-chan struct{}, ok bool) {
	if n == 0 {
		return nil, true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if n > b.free {
		if b.freed == nil {
			b.freed = make(chan struct{})
		}
		return b.freed, false
	}
	b.free -= n
	if n < 0 && b.freed != nil {
		close(b.freed)
		b.freed = nil
	}
	return nil, true
}

// A lease is one call's part of a budget. A nil lease has no limit.
type lease struct {
	budget  *budget
	held    int // the bytes of the call's replies
	drawn   int // the part of them that is drawn on the shared amount
	hasTurn bool
}

type leaseKey struct{}

// Lease returns a context under which the replies to [Client.Send] count against the memory that all calls
// share, until release or their own [Response.Release]. The context serves one request at a time.
func (c *Client) Lease(ctx context.Context) (leased context.Context, release func()) {
	l := &lease{budget: c.budget}
	return context.WithValue(ctx, leaseKey{}, l), func() { l.shrink(l.held) }
}

func leaseOf(ctx context.Context) *lease {
	l, _ := ctx.Value(leaseKey{}).(*lease)
	return l
}

// grow waits until the call may hold n bytes more.
func (l *lease) grow(ctx context.Context, n int) error {
	if l == nil {
		return nil
	}
	if l.held+n > maxHeld {
		return ErrTooLarge
	}
	for !l.hasTurn {
		freed, ok := l.drawFor(l.held + n)
		if ok {
			break
		}
		select {
		case l.budget.turn <- struct{}{}:
			l.hasTurn = true
			l.drawFor(0)
		case <-freed:
		case <-ctx.Done():
			return ErrBusy
		}
	}
	l.held += n
	return nil
}

// shrink gives back n bytes, and the turn if the rest now fits in the shared amount.
func (l *lease) shrink(n int) {
	if l == nil {
		return
	}
	l.held = max(0, l.held-n)
	_, fits := l.drawFor(l.held)
	if fits && l.hasTurn {
		l.hasTurn = false
		<-l.budget.turn
	}
}

// drawFor makes the call's draw on the shared amount right for holding a total of bytes, if it can.
func (l *lease) drawFor(total int) (freed <-chan struct{}, ok bool) {
	needed := max(0, total-ownMemory)
	freed, ok = l.budget.draw(needed - l.drawn)
	if ok {
		l.drawn = needed
	}
	return freed, ok
}
