package httpclient

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A deadlock in the bubble fails the test.
func TestCallsThatHoldSeveralRepliesAllEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const replies, largest = 5, 20 << 20
		b := newBudget(sharedMemory)
		var held atomic.Int64
		var calls sync.WaitGroup
		for seed := range uint64(64) {
			calls.Go(func() {
				random := rand.New(rand.NewPCG(seed, 0))
				l := &lease{budget: b}
				for range replies {
					size := random.IntN(largest)
					if err := l.grow(t.Context(), size); err != nil {
						t.Error(err)
					}
					if now := held.Add(int64(size)); now > sharedMemory+64*ownMemory+replies*largest {
						t.Errorf("%d bytes are held", now)
					}
					time.Sleep(time.Duration(random.IntN(100)))
					l.shrink(0)
				}
				held.Add(-int64(l.held))
				l.shrink(l.held)
			})
		}
		calls.Wait()
		if b.free != sharedMemory || len(b.turn) != 0 {
			t.Errorf("%d bytes are free, and %d calls have the turn", b.free, len(b.turn))
		}
	})
}

func TestWaitingCallTakesMemoryThatIsFreed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBudget(sharedMemory)
		slow := &lease{budget: b}
		brief := &lease{budget: b}
		err := errors.Join(slow.grow(t.Context(), MaxResponse), brief.grow(t.Context(), sharedMemory))
		time.AfterFunc(time.Second, func() { brief.shrink(sharedMemory) })
		if err := errors.Join(err, (&lease{budget: b}).grow(t.Context(), 1<<20)); err != nil {
			t.Error(err)
		}
		if err := slow.grow(t.Context(), maxHeld); !errors.Is(err, ErrTooLarge) {
			t.Errorf("past what one call may hold: %v", err)
		}
	})
}

func TestReplyWaitsForMemoryWithinItsTimeout(t *testing.T) {
	for _, stated := range []bool{true, false} {
		var size atomic.Int32
		handler := func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/plain")
			if stated {
				w.Header().Set("Content-Length", strconv.Itoa(int(size.Load())))
			}
			_, _ = io.WriteString(w, strings.Repeat("x", int(size.Load())))
		}
		overFakeNetwork(t, true, handler, func(t *testing.T, c *Client, _ *fakeNetwork) {
			c.budget = newBudget(0)
			call := func(bytes int32) (*Response, func(), error) {
				size.Store(bytes)
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				ctx, release := c.Lease(ctx)
				resp, err := sendRead.through(ctx, c)
				return resp, release, err
			}
			first, _, errFirst := call(4 * ownMemory)
			_, _, errSmall := call(ownMemory / 4)
			_, _, errLarge := call(4 * ownMemory)
			if errFirst != nil || errSmall != nil || !errors.Is(errLarge, ErrBusy) {
				t.Fatalf("got %v, %v and %v", errFirst, errSmall, errLarge)
			}

			// The wait is longer than the window of a stream, and does not count against it.
			time.AfterFunc(10*StreamWindow, first.Release)
			resp, release, err := call(4 * ownMemory)
			if err != nil || resp.Open || len(resp.Body) != 4*ownMemory {
				t.Errorf("after the first was released: %v", err)
			}
			release()
			if len(c.budget.turn) != 0 {
				t.Error("the turn was not passed on")
			}
		})
	}
}
