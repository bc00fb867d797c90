package mcpserver

import (
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	// keepAliveInterval is the longest silence on an event stream. Node's fetch drops one after five minutes.
	keepAliveInterval = 30 * time.Second
	// writeTimeout is how long a client may leave an answer unread before it is dropped.
	writeTimeout = 30 * time.Second
)

// A stream is a response that stays open for as long as its client reads it, and no longer.
// It relies on the SDK to write each event whole.
type stream struct {
	http.ResponseWriter
	control *http.ResponseController

	mu sync.Mutex
	// keepAlive is nil until the first event.
	keepAlive *time.Timer
	ended     bool
}

func newStream(w http.ResponseWriter) *stream {
	return &stream{ResponseWriter: w, control: http.NewResponseController(w)}
}

func (s *stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.keepAlive == nil && s.Header().Get("Content-Type") == "text/event-stream" {
		s.keepAlive = time.AfterFunc(keepAliveInterval, s.comment)
	}
	s.extendDeadline()
	return s.ResponseWriter.Write(data)
}

// Flush implements [http.Flusher].
func (s *stream) Flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.control.Flush() // a failed write ends the request's context
}

// comment writes a line that clients ignore.
func (s *stream) comment() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return
	}
	s.extendDeadline()
	_, _ = io.WriteString(s.ResponseWriter, ":\n\n") // as in Flush
	_ = s.control.Flush()
	s.keepAlive.Reset(keepAliveInterval)
}

func (s *stream) extendDeadline() {
	_ = s.control.SetWriteDeadline(time.Now().Add(writeTimeout)) // it fails only on a closed connection
}

// end must be called before the handler returns.
func (s *stream) end() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ended = true
	s.extendDeadline()
	if s.keepAlive != nil {
		s.keepAlive.Stop()
	}
}
