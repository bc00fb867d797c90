//go:build interop

package interop

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// silentAPI returns the base URL of an API that must get no request.
func silentAPI(t *testing.T) string {
	api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("unexpected request: %s %s", r.Method, r.URL)
	}))
	t.Cleanup(api.Close)
	return api.URL
}

// An exchange is one request that passed a relay, with the API's answer.
type exchange struct {
	route, authorization string // the route is the method and the target, as in "GET /pets?limit=1"
	status               int
	answer               string
}

// A relay stands before an API, and records what passes.
type relay struct {
	url string

	mu        sync.Mutex
	contract  []byte
	exchanges []exchange
}

// newRelay forwards the paths under prefix, without it, and has no others.
func newRelay(t *testing.T, apiURL, prefix string) *relay {
	t.Helper()
	target, err := url.Parse(apiURL)
	must(t, err)
	r := new(relay)
	proxy := &httputil.ReverseProxy{
		Rewrite: func(p *httputil.ProxyRequest) {
			p.SetURL(target)
			p.Out.URL.RawQuery = p.In.URL.RawQuery
			p.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: r.record,
		ErrorLog:       log.New(t.Output(), "", 0),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.mu.Lock()
		contract := r.contract
		r.mu.Unlock()
		if contract != nil && req.URL.Path == "/openapi.json" {
			_, _ = w.Write(contract)
			return
		}
		http.StripPrefix(prefix, proxy).ServeHTTP(w, req)
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

// publish makes the relay itself answer for /openapi.json.
func (r *relay) publish(contract []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.contract = contract
}

func (r *relay) record(resp *http.Response) error {
	var answer strings.Builder
	_, err := io.Copy(&answer, resp.Body)
	_ = resp.Body.Close()
	resp.Body = io.NopCloser(strings.NewReader(answer.String()))
	req := resp.Request
	r.mu.Lock()
	defer r.mu.Unlock()
	r.exchanges = append(r.exchanges, exchange{
		route:         req.Method + " " + req.URL.RequestURI(),
		authorization: req.Header.Get("Authorization"),
		status:        resp.StatusCode,
		answer:        answer.String(),
	})
	return err
}

// take returns the exchanges since the last call.
func (r *relay) take() []exchange {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.exchanges
	r.exchanges = nil
	return taken
}

// startPrism mocks a contract, and refuses the requests that break it. Prism leaves out the contract's path prefix.
func (s *sandbox) startPrism(contract, prefix string) *relay {
	s.t.Helper()
	port := freePort(s.t)
	return newRelay(s.t, s.serve(port, npmFile(s.t, ".bin/prism"),
		"mock", "--errors", "--host", "127.0.0.1", "--port", port, "--verboseLevel", "fatal", contract), prefix)
}
