package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// gcPercent suits a live heap of a few megabytes, which the default would collect every few calls.
	gcPercent = 400
	// softLimit is where the collector starts to work harder, so that large replies cost time and not memory.
	softLimit = 200 << 20
	// worthReturning is how much memory the process may keep while it is idle.
	worthReturning = 16 << 20
	// largeLive is a live heap that is more than a catalogue, and so probably holds replies.
	largeLive = 32 << 20
	// idleAfter is how long after a collection the process counts as idle.
	idleAfter = time.Second
	// longestPause is the interval at which the runtime collects by itself, and so wakes the collector's steering.
	longestPause = 2 * time.Minute
)

// steerCollector sets the garbage collector's policy, and is the only code that does. It watches the
// collections, so the code that allocates has nothing to call. GOGC and GOMEMLIMIT override it.
func steerCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	s := &steering{ownsLimit: os.Getenv("GOMEMLIMIT") == ""}
	if s.ownsLimit {
		debug.SetMemoryLimit(softLimit)
	}
	s.awaitCollection()
}

// A steering follows the heap from one collection to the next.
type steering struct {
	ownsLimit bool

	mu      sync.Mutex
	idle    *time.Timer
	pause   time.Duration
	ownLast uint64 // the number of the last collection that release ran
}

// awaitCollection drops an object, whose cleanup the runtime calls after the next collection.
func (s *steering) awaitCollection() {
	runtime.AddCleanup(new(*steering), (*steering).collected, s)
}

func (s *steering) collected() {
	s.awaitCollection()
	s.follow(readHeap())
}

// follow adjusts the limit after a collection, and puts off the release of memory.
func (s *steering) follow(heap heapState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ownsLimit {
		// A limit that the live heap comes near would have the collector run without a break.
		debug.SetMemoryLimit(max(softLimit, int64(heap.live+heap.live/2)))
	}
	if heap.collections == s.ownLast || heap.held < worthReturning {
		return
	}
	s.pause = idleAfter
	if s.idle == nil {
		s.idle = time.AfterFunc(s.pause, s.release)
	} else {
		s.idle.Reset(s.pause)
	}
}

// release gives unused memory back to the system. What is still in use may belong to a slow call,
// so it comes back for that, less and less often.
func (s *steering) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	debug.FreeOSMemory()
	heap := readHeap()
	s.ownLast = heap.collections
	s.pause *= 2
	if heap.live >= largeLive && s.pause < longestPause {
		s.idle.Reset(s.pause)
	}
}

type heapState struct {
	collections uint64
	live        uint64 // bytes in use at the last collection
	held        uint64 // bytes taken from the system and not given back
}

func readHeap() heapState {
	samples := []metrics.Sample{
		{Name: "/gc/cycles/total:gc-cycles"},
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	return heapState{
		collections: samples[0].Value.Uint64(),
		live:        samples[1].Value.Uint64(),
		held:        samples[2].Value.Uint64() - samples[3].Value.Uint64(),
	}
}
