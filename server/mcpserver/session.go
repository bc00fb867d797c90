package mcpserver

import (
	"context"
	"fmt"
	"maps"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MaxSessions is how many legacy sessions are kept over HTTP. Modern clients have none.
const MaxSessions = 256

// sessions holds the legacy sessions over HTTP. It is safe for concurrent use.
//
// Few clients say when they leave, and few recover from a session that has timed out. So a session is
// kept for as long as there is room, and a new one displaces the one that has been idle longest.
type sessions struct {
	mu   sync.Mutex
	byID map[string]*session
	// clock counts the uses of all sessions.
	clock uint64
}

type session struct {
	sdk *mcp.ServerSession
	// abandon ends the session's calls.
	abandon context.CancelFunc
	// requests counts those under way, the stream of notices among them.
	requests int
	lastUsed uint64
	posts    posts
}

func newSessions() *sessions { return &sessions{byID: map[string]*session{}} }

// newClient returns the client of a request that may open a session.
func (ss *sessions) newClient(running context.Context) *client {
	// Until then it has no parent, which would hold on to it if no session came of the request.
	present, abandon := context.WithCancel(context.Background())
	s := &session{abandon: abandon}
	open := func(sdk *mcp.ServerSession) error {
		return ss.add(running, s, sdk)
	}
	return &client{present: present, sending: present, open: open, listening: s.posts.contextOf}
}

// add keeps a session until the SDK closes it, and abandons its calls when running ends.
func (ss *sessions) add(running context.Context, s *session, sdk *mcp.ServerSession) error {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	id := sdk.ID()
	if ss.byID[id] != nil {
		return nil // the SDK refuses a second initialize
	}
	if len(ss.byID) >= MaxSessions {
		ss.displace()
	}
	if len(ss.byID) >= MaxSessions {
		return internalError(fmt.Sprintf("all %d sessions are in use; close one first", MaxSessions))
	}
	s.sdk = sdk
	ss.touch(s)
	ss.byID[id] = s
	go func() {
		stop := context.AfterFunc(running, s.abandon)
		_ = s.sdk.Wait() // however it ended
		stop()
		s.abandon()
		ss.mu.Lock()
		defer ss.mu.Unlock()
		delete(ss.byID, id)
	}()
	return nil
}

// displace ends the session that has been idle longest, if any is idle. The caller holds mu.
func (ss *sessions) displace() {
	var oldest *session
	for _, s := range ss.byID {
		if s.requests == 0 && (oldest == nil || s.lastUsed < oldest.lastUsed) {
			oldest = s
		}
	}
	if oldest != nil {
		delete(ss.byID, oldest.sdk.ID())
		go oldest.close()
	}
}

func (ss *sessions) touch(s *session) {
	ss.clock++
	s.lastUsed = ss.clock
}

// enter returns the session of an id, or nil. It is not idle until [sessions.leave].
func (ss *sessions) enter(id string) *session {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s := ss.byID[id]
	if s != nil {
		s.requests++
	}
	return s
}

func (ss *sessions) leave(s *session) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s.requests--
	ss.touch(s)
}

func (ss *sessions) closeAll() {
	ss.mu.Lock()
	all := maps.Clone(ss.byID)
	ss.mu.Unlock()
	for _, s := range all {
		s.close()
	}
}

// close ends a session, and waits for its calls to return.
func (s *session) close() {
	s.abandon()
	_ = s.sdk.Close() // there is nobody to tell
}
