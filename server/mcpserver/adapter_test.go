package mcpserver_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver"
)

func thingsContract() string {
	return servertest.Contract(`
  /things:
    get: {operationId: things.list, parameters: [{name: org_id, in: query, schema: {type: string}}]}
  /bin:
    delete: {operationId: things.delete, x-zero-permission: destructive}`)
}

// exchangeLines serves the lines, with stdin closed right after them, and returns the answers by id.
func exchangeLines(t *testing.T, lines ...string) map[int64]gjson.Result {
	t.Helper()
	api := servertest.NewAPI(t, thingsContract())
	api.Handle(servertest.Reply(http.StatusOK, "application/json", `{"html": "<b>&"}`))
	var out bytes.Buffer
	s := server.New(servertest.Config(t, api.URL, servertest.Options{}, io.Discard))
	if err := mcpserver.ServeStdio(t.Context(), s, strings.NewReader(strings.Join(lines, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	answers := map[int64]gjson.Result{}
	for line := range strings.Lines(out.String()) {
		answers[gjson.Get(line, "id").Int()] = gjson.Parse(line)
	}
	return answers
}

func TestWire(t *testing.T) {
	for _, revision := range []struct {
		name       string
		opening    string
		request    func(id int, method, params string) string
		resultType string
		cacheScope string
	}{
		{legacy, initialize(9, legacy), legacyRequest, "", ""},
		{modern, modernRequest(9, "server/discover", ""), modernRequest, "complete", "private"},
	} {
		t.Run(revision.name, func(t *testing.T) {
			request := revision.request
			answers := exchangeLines(t, revision.opening,
				request(1, "tools/list", `"cursor":""`),
				request(2, "tools/call", `"name":"zero_things_list"`),
				request(3, "tools/call", `"name":"zero_thing_list"`),
				request(4, "tools/call", `"name":"dispatch"`),
				request(5, "tools/list", `"cursor":"2"`),
				request(6, "tools/call", `"name":"zero_things_list","arguments":[]`))
			for _, want := range []struct {
				id          int64
				path, value string
			}{
				{1, "result.tools.#.name", `["zero_things_list"]`},
				{1, "result.cacheScope", revision.cacheScope},
				{1, "result.resultType", revision.resultType},
				{2, "result.content", `[{"type":"text","text":"{\"html\":\"<b>&\"}"}]`},
				{2, "result.resultType", revision.resultType},
				{3, "error.code", "-32602"},
				{3, "error.message", `unknown tool "zero_thing_list". Did you mean zero_things_list?`},
				{4, "error.code", "-32602"},
				{5, "error.code", "-32602"},
				{6, "result.isError", "true"},
				{9, "result.capabilities", `{"tools":{"listChanged":true}}`},
			} {
				if got := answers[want.id].Get(want.path).String(); got != want.value {
					t.Errorf("answer %d: %s is %s, want %s", want.id, want.path, got, want.value)
				}
			}
			servertest.Contains(t, answers[9].Get("result.instructions").Str, servertest.Org, "127.0.0.1")
		})
	}
}

func TestPanicEndsOneCall(t *testing.T) {
	api := servertest.NewAPI(t, thingsContract())
	s := server.New(servertest.Config(t, api.URL, servertest.Options{Mode: policy.Destructive}, io.Discard))
	if _, err := s.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	broken := func(server.Question) server.Answer { panic("broken") }
	r, err := s.Call(t.Context(), server.Call{Tool: "zero_things_delete", Ask: broken})
	if err != nil || !r.IsError || len(api.Take()) > 0 {
		t.Fatalf("want an error result and no request, got %+v, %v", r, err)
	}
	servertest.Contains(t, r.Text, "internal error", "Nothing was changed")
	if r, err = s.Call(t.Context(), server.Call{Tool: "zero_things_list"}); err != nil || r.IsError {
		t.Errorf("the next call: %+v, %v", r, err)
	}
}

func TestCallsInFlightAreBounded(t *testing.T) {
	s := servertest.Start(t, thingsContract(), servertest.Options{})
	release := make(chan struct{})
	s.API.Handle(func(http.ResponseWriter, *http.Request) { <-release })

	// With the API holding every request, the first answer can only be the refusal.
	results := make(chan *mcp.CallToolResult, server.MaxInFlight+1)
	var wg sync.WaitGroup
	for range cap(results) {
		wg.Go(func() {
			res, err := s.CallTool(context.Background(), &mcp.CallToolParams{Name: "zero_things_list"})
			if err != nil {
				t.Error(err)
			}
			results <- res
		})
	}
	first := <-results
	close(release)
	wg.Wait()
	close(results)
	servertest.Contains(t, first.Content[0].(*mcp.TextContent).Text, "calls in flight", "Nothing was sent")
	for res := range results {
		if res.IsError {
			t.Fatalf("a call within the limit failed: %v", res.Content[0])
		}
	}
}

func TestCancelledWriteIsLogged(t *testing.T) {
	s := servertest.Start(t, thingsContract(), servertest.Options{Mode: policy.Destructive})
	ctx, cancel := context.WithCancel(t.Context())
	s.API.Handle(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if res, err := s.CallTool(ctx, &mcp.CallToolParams{Name: "zero_things_delete"}); err == nil {
		t.Fatalf("a cancelled call returned %+v", res)
	}
	const want = "zero_things_delete was interrupted, and its change may have been applied"
	eventually(t, "the log to say: "+want, func() bool { return strings.Contains(s.Log(), want) })
}
