package cli

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

// steered returns a steering that no collection wakes, and puts the process's limit back afterwards.
func steered(t *testing.T) *steering {
	limit := debug.SetMemoryLimit(-1)
	s := &steering{ownsLimit: true, idle: time.AfterFunc(time.Hour, func() {})}
	s.idle.Stop()
	t.Cleanup(func() {
		s.idle.Stop()
		debug.SetMemoryLimit(limit)
	})
	return s
}

func TestLimitStaysAboveTheLiveHeap(t *testing.T) {
	s := steered(t)
	for live, want := range map[uint64]int64{1 << 20: softLimit, 1 << 30: 3 << 29} {
		s.follow(heapState{collections: 1, live: live})
		if got := debug.SetMemoryLimit(-1); got != want {
			t.Errorf("with %d bytes live the limit is %d, want %d", live, got, want)
		}
	}
	if s.idle.Stop() {
		t.Error("a release is planned for a process that holds nothing")
	}
}

func TestIdleMemoryIsReturned(t *testing.T) {
	s := steered(t)
	large := make([]byte, 4*largeLive)
	runtime.GC()
	runtime.KeepAlive(large)
	s.follow(readHeap())
	if !s.idle.Stop() {
		t.Fatal("no release is planned")
	}

	s.release()
	if held := readHeap().held; held > 2*largeLive {
		t.Errorf("%d bytes are still held", held)
	}
	s.follow(heapState{collections: s.ownLast, held: 2 * worthReturning})
	if s.idle.Stop() {
		t.Error("a release plans the next one")
	}
}
