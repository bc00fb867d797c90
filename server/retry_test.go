package server_test

import (
	"context"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

const retryPaths = `
  /builds:
    get: {operationId: builds.list}
    post: {operationId: builds.create, x-zero-permission: mutate}
  /builds/stop:
    get: {operationId: builds.stop, x-zero-permission: mutate}
  /jobs:
    post:
      operationId: jobs.create
      x-zero-permission: mutate
      parameters: [{name: Idempotency-Key, in: header, required: true}]
`

func retrySession(t *testing.T, timeout time.Duration) *servertest.Session {
	return servertest.Start(t, servertest.Contract(retryPaths), servertest.Options{
		Mode: policy.Mutate, Configure: func(c *server.Config) { c.Timeout = timeout },
	})
}

func retryDrop(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestFailedWriteIsSentOnce(t *testing.T) {
	s := retrySession(t, time.Minute)
	for name, failure := range map[string]http.HandlerFunc{
		"500": servertest.Reply(500, "text/plain", ""), "503": servertest.Reply(503, "text/plain", ""), "dropped": retryDrop,
	} {
		for _, tool := range []string{"zero_builds_create", "zero_builds_stop"} {
			s.API.Handle(servertest.Reply(200, "application/json", "{}"))
			s.Sends("zero_builds_list", `{}`) // leaves a connection to use again, on which net/http repeats a GET
			s.API.Handle(failure)
			r := s.Call(tool, `{}`)
			if sent := s.API.Take(); len(sent) != 1 || !r.IsError {
				t.Errorf("%s, %s: sent %v and said %s", tool, name, sent, r.Body)
			}
			servertest.Contains(t, r.Body, "outcome is unknown")
			if tool == "zero_builds_create" {
				servertest.Contains(t, r.Body, "zero_builds_list")
			}
		}
	}
}

func TestKeyedWriteIsRetriedWithOneKey(t *testing.T) {
	s := retrySession(t, time.Minute)
	keys := map[string]bool{}
	for _, failure := range []http.HandlerFunc{servertest.Reply(500, "text/plain", ""), servertest.Reply(503, "text/plain", ""), retryDrop} {
		s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			s.API.Handle(servertest.Reply(201, "application/json", "{}"))
			failure(w, r)
		})
		r, sent := s.Call("zero_jobs_create", `{}`), s.API.Take()
		if r.IsError || len(sent) != 2 {
			t.Fatalf("sent %v and said %s", sent, r.Body)
		}
		key := sent[0].Header.Get("Idempotency-Key")
		if again := sent[1].Header.Get("Idempotency-Key"); key == "" || again != key || keys[key] {
			t.Errorf("the keys are %q and %q, after %v", key, again, keys)
		}
		keys[key] = true
	}
}

func TestLongRetryAfterIsReportedAtOnce(t *testing.T) {
	s := retrySession(t, time.Minute)
	s.API.Handle(servertest.Reply(429, "text/plain", "", "Retry-After", "3600"))
	servertest.Contains(t, s.Call("zero_builds_create", `{}`).Body, "3600 seconds", "Nothing was changed")
	if sent := s.API.Take(); len(sent) != 1 {
		t.Errorf("sent %v", sent)
	}
}

func TestSilentAPIIsAbandoned(t *testing.T) {
	s := retrySession(t, 300*time.Millisecond)
	s.List()
	s.API.Handle(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	servertest.Contains(t, s.Call("zero_builds_list", `{}`).Body, "--timeout", "Nothing was changed")
	servertest.Contains(t, s.Call("zero_builds_create", `{}`).Body, "--timeout", "outcome is unknown")
}

func TestCancelledCallAbandonsItsRequest(t *testing.T) {
	s := retrySession(t, time.Hour)
	ctx, cancel := context.WithCancel(t.Context())
	abandoned := make(chan struct{})
	s.API.Handle(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(abandoned)
	})
	if _, err := s.CallTool(ctx, &mcp.CallToolParams{Name: "zero_builds_list"}); err == nil {
		t.Error("the call was answered")
	}
	select {
	case <-abandoned:
	case <-time.After(30 * time.Second):
		t.Error("the request is still open")
	}
}

func TestRedirectElsewhereIsNotFollowed(t *testing.T) {
	s, elsewhere := retrySession(t, time.Minute), servertest.NewAPI(t, "")
	for _, status := range []int{301, 302, 307, 308} {
		s.API.Handle(servertest.Reply(status, "text/plain", "", "Location", elsewhere.URL+"/builds"))
		for _, tool := range []string{"zero_builds_list", "zero_builds_create"} {
			servertest.Contains(t, s.Call(tool, `{}`).Body, "was not followed")
		}
	}
	if requests := elsewhere.Take(); len(requests) > 0 {
		t.Errorf("the other port got %v", requests)
	}
}

func TestOversizedResponseIsRefused(t *testing.T) {
	s := retrySession(t, time.Minute)
	s.API.Handle(servertest.Reply(200, "application/json", "[", "Content-Length", strconv.Itoa(httpclient.MaxResponse+1)))
	servertest.Contains(t, s.Call("zero_builds_list", `{}`).Body, "limit of 64 MiB", "Ask for less")
	servertest.Contains(t, s.Call("zero_builds_create", `{}`).Body, "Success", "Do not send it again")
	if sent := s.API.Take(); len(sent) != 2 {
		t.Errorf("sent %v", sent)
	}
}

func TestReadIsRedirectedOnlyToAReadOfItsOrganisation(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(`
  /old: {get: {operationId: old}}
  /orgs/{org}/apps/{id}: {get: {operationId: app}}
  /orgs/{org}/apps/stop: {get: {operationId: stop}}
  /orgs/{org}/password: {get: {operationId: password}}`), servertest.Options{})
	for target, followed := range map[string]bool{
		"/orgs/org_test/apps/a":    true,
		"/files/export.json":       true,
		"/orgs/org_test/apps/stop": false,
		"/orgs/org_test/password":  false,
		"/orgs/org_other/apps/a":   false,
	} {
		s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/old" {
				http.Redirect(w, r, target, http.StatusFound)
			}
		})
		r := s.Call("zero_old", `{}`)
		if requests := s.API.Take(); r.IsError == followed || (len(requests) == 2) != followed {
			t.Errorf("to %s: want followed=%t, got %v and %s", target, followed, requests, r.Body)
		}
	}
}
