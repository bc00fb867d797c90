// Package intake holds what every transport does to a client's message before the SDK sees it:
// it bounds the memory that messages take, and rewrites what the SDK would misread (prepare.go).
package intake

import (
	"context"
	"fmt"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/semaphore"
)

// The limits on what clients send.
const (
	// MaxMessage is the size of the largest message or batch, in bytes.
	MaxMessage = 16 << 20
	// MaxBatch is how many messages a batch may hold.
	MaxBatch = 128
	// MaxRequests is how many requests may be held at once, from their arrival until their answer is written.
	MaxRequests = 512
	// Share is the least that a request counts for, in bytes. It stands for the answer too.
	Share = 128 << 10
)

// What a client is told of a message that breaks a limit.
var (
	ErrTooLarge  = fmt.Errorf("the message is larger than the limit of %d MiB", MaxMessage>>20)
	ErrBatchSize = fmt.Errorf("a batch must hold from 1 to %d messages", MaxBatch)
)

// A Budget bounds the requests that are held at once, in number and in size.
type Budget struct{ bytes *semaphore.Weighted }

// NewBudget returns a budget with room for [MaxRequests] small requests, or a few of the largest.
func NewBudget() Budget { return Budget{semaphore.NewWeighted(MaxRequests * Share)} }

// Cost returns what a request of a size takes from a budget.
func Cost(size int) int64 { return int64(max(size, Share)) }

// Take waits until there is room for a cost. It fails only if ctx ends.
func (b Budget) Take(ctx context.Context, cost int64) error { return b.bytes.Acquire(ctx, cost) }

// TryTake is [Budget.Take] without the wait. It reports whether there was room.
func (b Budget) TryTake(cost int64) bool { return b.bytes.TryAcquire(cost) }

// Return gives back what was taken.
func (b Budget) Return(cost int64) { b.bytes.Release(cost) }

// SplitBatch returns the messages of a JSON array, or [ErrBatchSize].
func SplitBatch(array []byte) ([][]byte, error) {
	var messages [][]byte
	for _, message := range gjson.ParseBytes(array).ForEach {
		if len(messages) == MaxBatch {
			return nil, ErrBatchSize
		}
		messages = append(messages, []byte(message.Raw))
	}
	if len(messages) == 0 {
		return nil, ErrBatchSize
	}
	return messages, nil
}
