package mcpserver_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver"
	"zero-mcp/server/mcpserver/intake"
)

const sessionHeader = "Mcp-Session-Id"

// A reply is an HTTP response whose body is closed when the test ends.
type reply struct {
	t      testing.TB
	status int
	header http.Header
	body   *bufio.Reader
}

// newRequest returns what a client would send. Headers holds names and values in turn; an empty value leaves one out.
func newRequest(t testing.TB, method, url, body string, headers ...string) *http.Request {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	req, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+servertest.Secret)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	if gjson.Get(body, "params._meta").Exists() {
		req.Header.Set("Mcp-Protocol-Version", modern)
		req.Header.Set("Mcp-Method", gjson.Get(body, "method").Str)
		req.Header.Set("Mcp-Name", gjson.Get(body, "params.name").Str)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
		if headers[i+1] == "" {
			req.Header.Del(headers[i])
		}
	}
	req.Host = req.Header.Get("Host")
	return req
}

func send(t testing.TB, req *http.Request) reply {
	t.Helper()
	resp, err := http.DefaultClient.Do(req) //nolint:bodyclose // the cleanup does
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = resp.Body.Close() })
	return reply{t, resp.StatusCode, resp.Header, bufio.NewReader(resp.Body)}
}

func post(t testing.TB, h *servertest.HTTPServer, body string, headers ...string) reply {
	t.Helper()
	return send(t, newRequest(t, http.MethodPost, h.URL, body, headers...))
}

// hear returns the next message, of an event stream or a JSON body.
func (r reply) hear() gjson.Result {
	r.t.Helper()
	for {
		line, err := r.body.ReadString('\n')
		if message := strings.TrimPrefix(line, "data: "); gjson.Valid(message) {
			return gjson.Parse(message)
		}
		if err != nil {
			r.t.Fatalf("the reply, with status %d, has no more messages: %v", r.status, err)
		}
	}
}

// text reads the rest of the body.
func (r reply) text() string {
	text, _ := io.ReadAll(r.body) // what was read says more
	return string(text)
}

func (r reply) wantStatus(want int) {
	r.t.Helper()
	if r.status != want {
		r.t.Errorf("status %d, want %d: %.300s", r.status, want, r.text())
	}
}

func openSession(t testing.TB, h *servertest.HTTPServer) (id string) {
	t.Helper()
	r := post(t, h, initialize(0, legacy))
	servertest.Contains(t, r.text(), "serverInfo")
	return r.header.Get(sessionHeader)
}

func TestEachHTTPClientListsCallsAndHearsOfChanges(t *testing.T) {
	options := servertest.Options{Mode: policy.Mutate, Configure: refreshOften}
	h := servertest.StartHTTP(t, contract("destructive"), options)
	var clients []*servertest.Session
	var notified []*atomic.Bool
	for _, revision := range append(mcp.SupportedProtocolVersions(), modern) {
		heard := new(atomic.Bool)
		s := h.Connect(servertest.Options{Revision: revision, Client: &mcp.ClientOptions{
			ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { heard.Store(true) },
		}})
		if got := s.InitializeResult().ProtocolVersion; got != revision {
			t.Errorf("asked for %s, and got %s", revision, got)
		}
		s.Sends("zero_things_list", "{}")
		s.Refuses("zero_tidy", `{"id":"t1"}`, "--permitir-destrutiva")
		clients = append(clients, s)
		notified = append(notified, heard)
	}
	h.API.Publish(contract("mutate"))
	for i, s := range clients {
		eventually(t, "a notice on "+s.InitializeResult().ProtocolVersion, notified[i].Load)
		if s.List()["zero_tidy"] == nil {
			t.Error("the new tool is not listed")
		}
	}
}

func TestEachHTTPClientIsAskedItsOwnQuestion(t *testing.T) {
	onEachRevision(t, func(t *testing.T, revision string) {
		h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
		var asked, done sync.WaitGroup
		answers := map[string]*mcp.ElicitResult{"allowed": yes(), "denied": {Action: "decline"}}
		asked.Add(len(answers))
		for id, answer := range answers {
			client := person(func(question string) *mcp.ElicitResult {
				servertest.Contains(t, question, "/things/"+id+"/tidy")
				asked.Done()
				asked.Wait()
				return answer
			})
			s := h.Connect(servertest.Options{Revision: revision, Client: client})
			done.Go(func() { s.Call("zero_tidy", `{"id":"`+id+`"}`) })
		}
		done.Wait()
		if sent := fmt.Sprint(h.API.Take()); sent != "[POST /things/allowed/tidy]" {
			t.Errorf("sent %s", sent)
		}
	})
}

func TestEachHTTPClientHasItsOwnProgressAndCancellation(t *testing.T) {
	onEachRevision(t, func(t *testing.T, revision string) {
		h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{Mode: policy.Mutate})
		arrived := make(chan struct{})
		abandoned := make(chan struct{})
		h.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				running(w, r)
				return
			}
			close(arrived)
			<-r.Context().Done()
			close(abandoned)
		})
		// Both clients number their requests alike, and choose the same token.
		start := func(ctx context.Context, tool, arguments string) (*atomic.Int32, chan *mcp.CallToolResult) {
			notices := new(atomic.Int32)
			s := h.Connect(servertest.Options{Revision: revision, Client: &mcp.ClientOptions{
				ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) {
					notices.Add(1)
				},
			}})
			params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
			params.SetProgressToken("p")
			result := make(chan *mcp.CallToolResult, 1)
			go func() {
				res, _ := s.CallTool(ctx, params) // nil says that it failed
				result <- res
			}()
			return notices, result
		}
		ctx, cancel := context.WithCancel(t.Context())
		writerNotices, _ := start(ctx, "zero_tidy", `{"id":"t1"}`)
		waiterNotices, waited := start(t.Context(), "zero_job", `{"_wait_for":["done"]}`)
		receive(t, "the write", arrived)
		eventually(t, "progress", func() bool { return waiterNotices.Load() > 0 })

		cancel()
		receive(t, "the write to be abandoned", abandoned)
		h.API.Handle(servertest.Reply(http.StatusOK, "application/json", `{"status":"done"}`))
		res := receive(t, "the wait to end", waited)
		if res == nil || res.Content[0].(*mcp.TextContent).Text != `{"status":"done"}` || writerNotices.Load() > 0 {
			t.Errorf("the wait gave %+v, and the writer got %d notices", res, writerNotices.Load())
		}
	})
}

func TestCallersHeadersNeverReachTheAPI(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	call := modernRequest(1, "tools/call", `"name":"zero_things_list","inputResponses":{"unknown":1}`)
	has(t, post(t, h, call, "Cookie", "a=callers", "X-Org-Id", "callers").hear(), "result.content.0.text", "{}")
	header := h.API.Take()[0].Header
	all := fmt.Sprint(header)
	if header.Get("Authorization") != "Bearer "+servertest.Token || strings.Contains(all, "callers") {
		t.Errorf("the API got %s", all)
	}
}

func TestHTTPRequestsOutsideTheProtocol(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	session := openSession(t, h)
	ping := legacyRequest(1, "ping", "")
	pings := func(n int) string {
		var batch []string
		for id := range n {
			batch = append(batch, legacyRequest(id, "ping", ""))
		}
		return "[" + strings.Join(batch, ",") + "]"
	}
	padded := func(size int) string { return ping + strings.Repeat(" ", size-len(ping)) }

	post(t, h, ping).wantStatus(http.StatusBadRequest)
	post(t, h, ping, sessionHeader, "invented").wantStatus(http.StatusNotFound)
	post(t, h, "{", sessionHeader, session).wantStatus(http.StatusBadRequest)
	post(t, h, pings(intake.MaxBatch), sessionHeader, session).wantStatus(http.StatusOK)
	post(t, h, pings(intake.MaxBatch+1), sessionHeader, session).wantStatus(http.StatusBadRequest)
	post(t, h, padded(intake.MaxMessage), sessionHeader, session).wantStatus(http.StatusOK)
	send(t, newRequest(t, http.MethodGet, h.URL, "")).wantStatus(http.StatusMethodNotAllowed)
	has(t, post(t, h, modernRequest(1, "tools/list", ""), "Mcp-Protocol-Version", "").hear(), "error.code", "-32020")
	has(t, post(t, h, initialize(1, modern), "Mcp-Protocol-Version", modern).hear(), "result.protocolVersion", legacy)

	unsized := newRequest(t, http.MethodPost, h.URL, padded(intake.MaxMessage+1), sessionHeader, session)
	unsized.ContentLength = -1
	send(t, unsized).wantStatus(http.StatusRequestEntityTooLarge)
}

func TestHTTPRequestsHeldAreBounded(t *testing.T) {
	h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
	session := openSession(t, h)
	// Each batch is held until its question is answered.
	var questions []gjson.Result
	var held []reply
	for first := 1; first <= intake.MaxRequests; first += intake.MaxBatch {
		padding := strings.Repeat(`,{"jsonrpc":"2.0","method":"notifications/cancelled"}`, intake.MaxBatch-1)
		r := post(t, h, "["+legacyRequest(first, "tools/call", tidy)+padding+"]", sessionHeader, session)
		held = append(held, r)
		questions = append(questions, r.hear())
	}
	post(t, h, modernRequest(1, "tools/list", "")).wantStatus(http.StatusServiceUnavailable)

	answer := `{"jsonrpc":"2.0","id":` + questions[0].Get("id").Raw + `,"result":{"action":"decline"}}`
	post(t, h, answer, sessionHeader, session).wantStatus(http.StatusAccepted)
	servertest.Contains(t, held[0].text(), "did not confirm")
	post(t, h, modernRequest(1, "tools/list", "")).wantStatus(http.StatusOK)
}

func TestNewSessionDisplacesTheIdlest(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	var sessions []string
	for range mcpserver.MaxSessions {
		sessions = append(sessions, openSession(t, h))
	}
	listen := func(session string) {
		send(t, newRequest(t, http.MethodGet, h.URL, "", sessionHeader, session)).wantStatus(http.StatusOK)
	}
	ping := func(session string) reply { return post(t, h, legacyRequest(1, "ping", ""), sessionHeader, session) }
	listen(sessions[0])
	ping(sessions[1]).text()
	displaced := sessions[2]
	sessions[2] = openSession(t, h)
	ping(displaced).wantStatus(http.StatusNotFound)

	for _, session := range sessions[1:] {
		listen(session)
	}
	servertest.Contains(t, post(t, h, initialize(0, legacy)).text(), "sessions are in use")
	has(t, ping(sessions[0]).hear(), "result", "{}")
}

func TestEndOfASessionAbandonsItsQuestion(t *testing.T) {
	h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
	session := openSession(t, h)
	call := post(t, h, legacyRequest(1, "tools/call", tidy), sessionHeader, session)
	has(t, call.hear(), "method", "elicitation/create")
	send(t, newRequest(t, http.MethodDelete, h.URL, "", sessionHeader, session)).wantStatus(http.StatusNoContent)
	post(t, h, legacyRequest(2, "ping", ""), sessionHeader, session).wantStatus(http.StatusNotFound)
	if sent := h.API.Take(); len(sent) > 0 {
		t.Errorf("sent %v", sent)
	}
}

func TestHTTPShutdownAnswersEveryRequest(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{Mode: policy.Destructive})
	session := openSession(t, h)
	notices := send(t, newRequest(t, http.MethodGet, h.URL, "", sessionHeader, session))
	subscription := post(t, h, modernRequest(1, "subscriptions/listen", toolChanges))
	subscription.hear()
	question := post(t, h, legacyRequest(1, "tools/call", `"name":"zero_things_delete"`), sessionHeader, session)
	question.hear()
	h.API.Handle(func(_ http.ResponseWriter, r *http.Request) {
		go h.Stop() //nolint:errcheck // the cleanup reports it
		<-r.Context().Done()
	})

	servertest.Contains(t, post(t, h, modernRequest(1, "tools/call", tidy)).text(), "unknown")
	servertest.Contains(t, question.text(), "the server is stopping", "Nothing was sent")
	has(t, subscription.hear(), "result.resultType", "complete")
	if _, err := io.ReadAll(notices.body); err != nil {
		t.Errorf("the stream of notices was cut: %v", err)
	}
	servertest.Contains(t, h.Log(), "zero_tidy was interrupted")
}
