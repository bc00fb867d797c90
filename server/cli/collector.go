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
	// startPercent puts the first collection off until 48 MB, which spares a usual start a tenth of its time.
	startPercent = 1200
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

// steerCollector sets the garbage collector's policy, and is the only code in the server's process that does.
// It watches the collections, so the code that allocates has nothing to call. GOGC and GOMEMLIMIT override it.
func steerCollector() {
	s := &steering{
		ownsPercent: os.Getenv("GOGC") == "",
		ownsLimit:   os.Getenv("GOMEMLIMIT") == "",
		pause:       idleAfter,
	}
	s.set(startPercent, softLimit)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = time.AfterFunc(s.pause, s.release) // a start may end without a collection
	s.awaitCollection()
}

// A steering follows the heap from one collection to the next.
type steering struct {
	ownsPercent bool
	ownsLimit   bool

	mu      sync.Mutex
	percent int
	limit   int64
	idle    *time.Timer
	pause   time.Duration
	ownLast uint64 // the number of the last collection that release ran
}

// set changes what differs, since each change stops the world.
func (s *steering) set(percent int, limit int64) {
	if s.ownsPercent && percent != s.percent {
		debug.SetGCPercent(percent)
	}
	if s.ownsLimit && limit != s.limit {
		debug.SetMemoryLimit(limit)
	}
	s.percent = percent
	s.limit = limit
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
	// A limit that the live heap comes near would have the collector run without a break.
	s.set(gcPercent, max(softLimit, int64(heap.live+heap.live/2)))
	if heap.collections == s.ownLast || heap.held < worthReturning {
		return
	}
	s.pause = idleAfter
	s.idle.Reset(s.pause)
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
