package server_test

import (
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

var marksContract = servertest.Contract(`
  /door:
    get:
      operationId: door
      responses:
        '200': {content: {application/json: {schema: {$ref: '#/components/schemas/Door'}}}}
        '409': {$ref: '#/components/responses/Gone'}
    put:
      operationId: door.replace
      x-zero-permission: mutate
      parameters: [{name: If-Match, in: header, schema: {type: string}}]
  /word:
    get: {operationId: word, responses: {'200': {content: {text/plain: {schema: {type: string, format: password}}}}}}
  /words:
    get: {operationId: words, responses: {'200': {content: {application/json: {schema: {additionalProperties: {writeOnly: true}}}}}}}
  /lost:
    get: {operationId: lost, responses: {'200': {content: {application/json: {schema: {properties: {a: {$ref: '#/gone'}}}}}}}}
components:
  schemas:
    Door: {type: object, properties: {id: {type: string}, lock: {properties: {sesame: {format: password}}}}}
`)

func TestAMarkedFieldIsHiddenInEveryMediaType(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, marksContract, servertest.Options{})
	const asJSON, door, notShown = "application/json", `{"id":"d1","lock":{"sesame":"abracadabra"}}`, "is not shown"
	for _, test := range []struct {
		tool                    string
		status                  int
		contentType, body, want string
	}{
		{"door", 200, asJSON, door, "d1"},
		{"door", 200, "application/x-ndjson", door + "\n" + `{"type":"ADDED","object":` + door + "}\n", "ADDED"},
		{"door", 200, "text/event-stream", "event: door\ndata: " + door + "\n\n", "d1"},
		{"door", 200, "text/event-stream", "data: {\"lock\":{\"sesame\":\ndata: \"abracadabra\"}}\n\n", notShown},
		{"door", 200, "application/yaml", "lock:\n  sesame: |\n    abracadabra\n", notShown},
		{"door", 200, "application/yaml", "id: d1\n", "d1"},
		{"door", 200, "application/xml", `<door s="abracadabra"/>`, notShown},
		{"door", 200, "text/csv", "d1,abracadabra\n", notShown},
		{"door", 200, asJSON, door[:len(door)-2], notShown},
		{"door", 200, asJSON, `{"lock":{"s\u0065same":"abracadabra"`, notShown},
		{"door", 422, "text/plain", "bad SESAME: abracadabra", notShown},
		{"door", 422, "text/plain", "the door is open", "the door is open"},
		{"door", 409, asJSON, `{"code":"abracadabra"}`, notShown},
		{"word", 200, "text/plain", "abracadabra", "[redacted]"},
		{"words", 200, "application/yaml", "a: abracadabra", notShown},
		{"lost", 200, asJSON, `{"a":"abracadabra"}`, "--overlay"},
		{"lost", 404, asJSON, `{"detail":"no such thing"}`, "no such thing"},
	} {
		s.API.Handle(servertest.Reply(test.status, test.contentType, test.body))
		r := s.Call("zero_"+test.tool, "{}")
		if strings.Contains(r.Body+r.Notice, "abracadabra") || !strings.Contains(r.Body, test.want) {
			t.Errorf("%s %s %q: got %+v, want %q", test.tool, test.contentType, test.body, r, test.want)
		}
	}
}

func TestAnETagIsShownWhereAToolTakesIt(t *testing.T) {
	t.Parallel()
	for mode, want := range map[policy.Level]string{policy.Read: "", policy.Destructive: `ETag: W/"v7"`} {
		s := servertest.Start(t, marksContract, servertest.Options{Mode: mode})
		s.API.Handle(servertest.Reply(200, "application/json", "{}", "ETag", `W/"v7"`))
		if r := s.Call("zero_door", "{}"); r.Notice != want {
			t.Errorf("%s: got %q, want %q", mode, r.Notice, want)
		}
	}
}
