package mcpserver

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/server/mcpserver/intake"
)

// postHeader is set on each POST of a session, since the SDK shows a handler nothing of it but the headers.
const postHeader = "Zero-Mcp-Post"

// posts holds a session's POST requests that are under way. It is safe for concurrent use.
type posts struct {
	// contexts holds the context of each, by its postHeader.
	contexts sync.Map
	// replies holds the *reply of each that is a call, by the call's id.
	replies sync.Map
}

// track notes a request until forget is called. A cancellation is passed on to the reply that it names.
func (p *posts) track(r *http.Request, own *reply) (forget func()) {
	if methodOf(own.request) == intake.Cancelled {
		p.cancel(gjson.GetBytes(own.request, "params.requestId").Raw)
	}
	key := rand.Text()
	r.Header.Set(postHeader, key)
	p.contexts.Store(key, r.Context())
	id := gjson.GetBytes(own.request, "id").Raw
	if isCall(own.request) {
		p.replies.LoadOrStore(id, own) // the SDK refuses an id that is in use
	}
	return func() {
		p.contexts.Delete(key)
		p.replies.CompareAndDelete(id, own)
	}
}

func (p *posts) cancel(id string) {
	if named, ok := p.replies.Load(id); ok {
		named.(*reply).cancelled.Store(true)
	}
}

// contextOf returns the context of the request that brought a call, which may be over.
func (p *posts) contextOf(call *mcp.CallToolRequest) context.Context {
	if ctx, ok := p.contexts.Load(call.Extra.Header.Get(postHeader)); ok {
		return ctx.(context.Context)
	}
	over, cancel := context.WithCancel(context.Background())
	cancel()
	return over
}
