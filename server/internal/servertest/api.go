// Package servertest runs the real server against a fake API on loopback, for tests.
package servertest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The organisation and the token of every server that this package starts, unless a test says otherwise.
const (
	Org   = "org_test"
	Token = "zt_4f9c2e7a1b8d6e3f5a0c"
)

// Contract returns an OpenAPI 3.1 document in YAML.
// Rest follows "paths:": the paths, indented, then any other top-level keys.
func Contract(rest string) string {
	return "openapi: 3.1.0\ninfo: {title: Test, version: '1'}\npaths:\n" + rest
}

// An API publishes a contract at /openapi.json and records every other request.
type API struct {
	*httptest.Server

	mu       sync.Mutex
	contract string
	handler  http.HandlerFunc
	requests []Request
}

// A Request is what the API received.
type Request struct {
	Method string
	URI    string // as it was on the wire
	Header http.Header
	Body   string
}

// String returns the method, the URI and, if there is one, the body.
func (r Request) String() string { return strings.TrimSpace(r.Method + " " + r.URI + " " + r.Body) }

// NewAPI starts an API that answers {} until [API.Handle] says otherwise.
func NewAPI(t testing.TB, contract string) *API {
	a := &API{contract: contract, handler: Reply(http.StatusOK, "application/json", "{}")}
	a.Server = httptest.NewServer(http.HandlerFunc(a.serve))
	t.Cleanup(func() {
		a.CloseClientConnections()
		a.Close()
	})
	return a
}

func (a *API) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a request cut short is recorded as far as it came
	r.Body = io.NopCloser(bytes.NewReader(body))
	a.mu.Lock()
	handler := a.handler
	if r.URL.Path == "/openapi.json" {
		handler = Reply(http.StatusOK, "application/yaml", a.contract)
	} else {
		a.requests = append(a.requests, Request{r.Method, r.RequestURI, r.Header, string(body)})
	}
	a.mu.Unlock()
	handler(w, r)
}

// Reply returns a handler with one answer. Headers holds names and values in turn.
func Reply(status int, contentType, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		for i := 0; i < len(headers); i += 2 {
			w.Header().Add(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client may have left
	}
}

// Handle sets how the API answers from now on.
func (a *API) Handle(handler http.HandlerFunc) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.handler = handler
}

// Publish replaces the contract.
func (a *API) Publish(contract string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.contract = contract
}

// Take returns the requests received since it was last called.
func (a *API) Take() []Request {
	a.mu.Lock()
	defer a.mu.Unlock()
	requests := slices.Clone(a.requests)
	a.requests = nil
	return requests
}
