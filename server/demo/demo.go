// Package demo is a stand-in for the Zero API: a real HTTP server on loopback
// that publishes an OpenAPI contract and keeps the state of a small fictional
// company. It is our reconstruction from Zero's public documentation, not
// Zero's own contract.
//
// The contract, openapi.yaml, drives the server. The shape of an operation's
// path and response picks its generic handler, and the response schema gives a
// new resource its id prefix and defaults. Only behaviour that a contract cannot
// express has code of its own; handlerFor lists it. The company is in seed.yaml.
package demo

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// An API is a running stand-in. It is safe for concurrent use.
type API struct {
	url      string
	server   *http.Server
	edition  atomic.Pointer[edition]
	requests atomic.Int64

	mu     sync.Mutex // guards everything in the stores
	stores map[string]*store
}

// Start serves a new API, with fresh state, on a free port of 127.0.0.1.
// The caller must Close it.
func Start() (*API, error) {
	a, err := newAPI()
	if err != nil {
		return nil, fmt.Errorf("loading the stand-in API: %w", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the stand-in API: %w", err)
	}
	a.url = "http://" + listener.Addr().String()
	a.server = &http.Server{Handler: http.HandlerFunc(a.route), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = a.server.Serve(listener) }() // until Close
	return a, nil
}

func newAPI() (*API, error) {
	a := &API{}
	first, err := a.newEdition(contractYAML)
	if err != nil {
		return nil, err
	}
	a.edition.Store(first)
	a.stores, err = seed(first.operations)
	return a, err
}

// URL returns the base URL, which has no path.
func (a *API) URL() string { return a.url }

// Close stops the server and drops its connections.
func (a *API) Close() { _ = a.server.Close() }

// Publish adds one read, PublishedOperation, to the contract and to the API.
// A second call changes nothing.
func (a *API) Publish() {
	next, err := a.newEdition(contractYAML + additionYAML)
	if err != nil {
		panic(err) // both parts are embedded, so only a broken build gets here
	}
	a.edition.Store(next)
}

// JobVariable returns the stored value of one of [Job]'s variables, which no tool may show.
func (a *API) JobVariable(name string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	variables, _ := a.stores[Org].find("/jobs", Job)["variables"].([]any)
	for _, variable := range variables {
		if pair := record(variable.(map[string]any)); pair.key() == name {
			return pair.text("value")
		}
	}
	return ""
}

// Contract returns the contract as first published, in YAML.
func Contract() []byte { return []byte(contractYAML) }

func (a *API) route(w http.ResponseWriter, r *http.Request) {
	w.Header().Set(requestIDHeader, fmt.Sprintf("req_%06d", a.requests.Add(1)))
	a.edition.Load().mux.ServeHTTP(w, r)
}
