package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

var resultContract = servertest.Contract(`
  /apps:
    get:
      operationId: apps.list
      parameters: [{name: page, in: query, schema: {type: integer}}, {name: per_page, in: query, schema: {type: integer}}]
      responses: {'200': {content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/App'}}}}}}
    post: {operationId: apps.create, x-zero-permission: mutate}
  /apps/{app_id}:
    parameters: [{name: app_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: apps.get
      responses: {'200': {content: {application/json: {schema: {$ref: '#/components/schemas/App'}}}}}
    patch: {operationId: apps.update, x-zero-permission: mutate}
  /apps/{app_id}/logs:
    parameters: [{name: app_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: apps.logs
      parameters: [{name: follow, in: query, schema: {type: boolean}}]
      responses: {'200': {content: {application/json: {schema: {type: object, properties: {logs: {type: string}}}}}}}
  /log-drains:
    get:
      operationId: drains.list
      parameters: [{name: source_app_id, in: query, schema: {type: string}}]
  /manifest:
    get: {operationId: manifest, responses: {'200': {content: {application/yaml: {}}}}}
components:
  schemas:
    App: {type: object, properties: {id: {type: string}, state: {type: string, enum: [starting, up]}}}
`)

func resultSession(t *testing.T) *servertest.Session {
	t.Helper()
	t.Parallel()
	return servertest.Start(t, resultContract, servertest.Options{Mode: policy.Mutate, Configure: func(c *server.Config) { c.MaxResult = 2000 }})
}

func TestResultArgumentsAndHintsAppearWhereTheyApply(t *testing.T) {
	tools := resultSession(t).List()
	for name, want := range map[string]string{
		"zero_apps_list":   "_fields _jq _pages _skip page per_page",
		"zero_apps_get":    "_fields _jq _wait_for app_id<zero_apps_list",
		"zero_apps_update": "app_id<zero_apps_list",
		"zero_apps_logs":   "_fields _grep _jq _skip app_id<zero_apps_list follow",
		"zero_drains_list": "_fields _jq _skip source_app_id<zero_apps_list",
		"zero_manifest":    "_grep _skip",
	} {
		var got []string
		schema, _ := json.Marshal(tools[name].InputSchema)
		for key, property := range gjson.GetBytes(schema, "properties").ForEach {
			got = append(got, key.Str)
			if _, list, ok := strings.Cut(property.Get("description").Str, "From "); ok {
				got[len(got)-1] += "<" + list
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s takes %v, want %s", name, got, want)
		}
	}
}

func TestResultOfEachKindOfSuccess(t *testing.T) {
	s := resultSession(t)
	const asJSON = "application/json"
	long := strings.Repeat(`"line",`, 1000)
	for _, test := range []struct {
		tool, arguments string
		reply           http.HandlerFunc
		body, notice    string
	}{
		{"apps_update", `{"app_id":"a"}`, servertest.Reply(204, "", ""), "HTTP 204 No Content", ""},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, asJSON, ` [ 9007199254740993, 0.10 ] `), "[9007199254740993,0.10]", ""},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, asJSON, `{"id": "cut sho`), `{"id": "cut sho`, "may be incomplete"},
		{"apps_get", `{"app_id":"a","_fields":["id"]}`, servertest.Reply(200, "text/plain", "\x1b[1mup\x1b[0m\a!"), "up!", "_fields was not applied"},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, "text/plain; charset=iso-8859-1", "S\xe3o"), "São", ""},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, "text/plain; charset=ISO-8859-15", "5\xa4"), "5€", ""},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, asJSON+"; charset=utf-16", "\xff\xfe[\x00 \x00\"\x00\xe3\x00\"\x00]\x00"), `["ã"]`, ""},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, "application/zip", "PK\x03\x04\x00\x01"), "6 bytes of application/zip", ""},
		{"apps_get", `{"app_id":"a"}`, servertest.Reply(200, "image/png", "<html>Sign in</html>"), "Sign in", ""},
		{"apps_list", `{"_skip":1.0}`, servertest.Reply(200, asJSON, `[1,2]`, "Link", `</apps?page=2>; rel="next"`), "[2]", `call again with page="2"`},
		{"apps_list", `{"page":2,"per_page":5}`, servertest.Reply(200, asJSON, `{"apps":[1],"total":6}`), `"total":6`, ""},
		{"apps_logs", `{"app_id":"a"}`, servertest.Reply(200, asJSON, `{"logs":"`+strings.Repeat(`line\n`, 1000)+`cause"}`), `line\ncause"}`, "_skip=0"},
		{"drains_list", `{}`, servertest.Reply(200, asJSON, `["first",`+long+`"last"]`), `["first",`, "for the next ones"},
		{"apps_create", `{}`, servertest.Reply(201, asJSON, `[`+long+`1]`), `["line",`, "do not send it again"},
		{"apps_create", `{}`, servertest.Reply(201, asJSON, `{}`, "Location", "/apps/a1"), "{}", "Location: /apps/a1"},
		{"apps_create", `{}`, servertest.Reply(202, asJSON, `{}`, "Location", s.API.URL+"/apps/a%201"), "{}", `not finished. Follow it with zero_apps_get {"app_id":"a 1"}, adding _wait_for`},
		{"apps_create", `{}`, servertest.Reply(202, "", ""), "HTTP 202", "not finished. Follow it with zero_apps_get"},
	} {
		s.API.Handle(test.reply)
		r := s.Call("zero_"+test.tool, test.arguments)
		if r.IsError || !strings.Contains(r.Body, test.body) || !strings.Contains(r.Notice, test.notice) || test.notice == "" && r.Notice != "" {
			t.Errorf("%s %s: got %+v, want %q and %q", test.tool, test.arguments, r, test.body, test.notice)
		}
		if sent := fmt.Sprint(s.API.Take()); strings.Contains(sent, "_skip") || strings.Contains(sent, "_fields") {
			t.Errorf("sent %s", sent)
		}
	}
}

func TestResultImage(t *testing.T) {
	s := resultSession(t)
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	for _, contentType := range []string{"image/png", "image/jpeg", "application/octet-stream"} {
		s.API.Handle(servertest.Reply(200, contentType, picture.String()))
		res, err := s.CallTool(t.Context(), &mcp.CallToolParams{Name: "zero_manifest"})
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := res.Content[0].(*mcp.ImageContent); got == nil || got.MIMEType != "image/png" || !bytes.Equal(got.Data, picture.Bytes()) {
			t.Errorf("%s: got %+v", contentType, res.Content[0])
		}
	}
}

func TestResultOfAStreamThatNeverEnds(t *testing.T) {
	t.Parallel()
	done := make(chan bool)
	streams := map[string]string{
		"text/event-stream":    "data: {\"secrets\":{\"stripe\":\"hunter22\"}}\n\n",
		"application/x-ndjson": "{\"pass\\u0077ord\":\"hunter22\"}\n",
		"text/plain":           "DB_PASSWORD=hunter22\n",
	}
	for contentType, record := range streams {
		s := servertest.Start(t, resultContract, servertest.Options{})
		s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = io.WriteString(w, strings.Repeat(record, 3000)+"the latest\n")
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		})
		// They share the window, however few tests may run in parallel.
		go func() {
			done <- t.Run(contentType, func(t *testing.T) {
				r := s.Call("zero_apps_logs", `{"app_id":"a","follow":true}`)
				if !strings.HasSuffix(r.Body, "the latest\n") || strings.Contains(r.Body, "hunter22") || len(r.Body+r.Notice) > server.DefaultMaxResult {
					t.Errorf("got %.300s", r.Body)
				}
				servertest.Contains(t, r.Notice, "still open", "Cut to")
			})
		}()
	}
	for range streams {
		<-done
	}
}

func TestResultOfAFailure(t *testing.T) {
	s := resultSession(t)
	const problem = `{"detail":"the API's words"}`
	for _, test := range []struct {
		status        int
		body, next    string
		retryAfter    string
		said, notSaid string
	}{
		{status: 401, body: problem, next: "ZERO_TOKEN"},
		{status: 403, body: problem, next: "administrator"},
		{status: 403, body: problem, retryAfter: "90", next: "wait 90 seconds"},
		{status: 404, body: problem, next: "Check the identifiers with zero_apps_list"},
		{status: 404, body: `{"detail":"it belongs to another organisation"}`, said: "does not exist in this organisation", notSaid: "belongs"},
		{status: 409, body: problem, next: "Read the current state with zero_apps_get"},
		{status: 422, body: problem, next: "Correct the arguments"},
		{status: 422, body: `{"errors":[` + strings.Repeat(problem+",", 500) + `1]}`, next: "Correct the arguments"},
		{status: 429, body: problem, retryAfter: "120", next: "wait 120 seconds"},
		{status: 502, body: "<html><title>Bad &amp; gateway</title><body>" + strings.Repeat("<p>", 9000), said: "Bad & gateway", next: "outcome is unknown", notSaid: "<p>"},
	} {
		contentType := "application/problem+json"
		if test.body[0] == '<' {
			contentType = "text/html"
		}
		if test.said == "" {
			test.said = "the API's words"
		}
		s.API.Handle(servertest.Reply(test.status, contentType, test.body, "X-Request-Id", "req_7", "Retry-After", test.retryAfter))
		r := s.Call("zero_apps_update", `{"app_id":"a"}`)
		if !r.IsError || len(r.Body) > 2000 || test.notSaid != "" && strings.Contains(r.Body, test.notSaid) {
			t.Errorf("%d: got %+v", test.status, r)
		}
		servertest.Contains(t, r.Body, fmt.Sprint("HTTP ", test.status), test.said, "req_7", test.next)
	}
}
