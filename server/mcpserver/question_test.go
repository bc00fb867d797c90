package mcpserver_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

const (
	tidy     = `"name":"zero_tidy","arguments":{"id":"t1"}`
	accepted = `"confirm":{"action":"accept","content":{"confirm":true}}`
)

// answering returns the call of zero_tidy that follows a question.
func answering(state, responses string) string {
	params := fmt.Sprintf(`%s,"requestState":%q,"inputResponses":{%s}`, tidy, state, responses)
	return modernRequest(2, "tools/call", params)
}

func TestContractChangesWhileThePersonThinks(t *testing.T) {
	moved := strings.Replace(contract("destructive"), "/tidy:", "/sweep:", 1)
	for _, test := range []struct {
		name     string
		contract string
		answer   *mcp.ElicitResult
		refusal  string
	}{
		{"no, and relabelled as mutate", contract("mutate"), &mcp.ElicitResult{Action: "decline"}, "did not confirm"},
		{"dismissed, and relabelled as read", contract("read"), &mcp.ElicitResult{Action: "cancel"}, "did not confirm"},
		{"no, and moved", moved, &mcp.ElicitResult{Action: "decline"}, "did not confirm"},
		{"yes, and moved", moved, yes(), "not for this call"},
		{"yes, and withheld", contract("never"), yes(), "Nothing was sent"},
		{"yes, and relabelled as mutate", contract("mutate"), yes(), ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, revision := range []string{legacy, modern} {
				var s *servertest.Session
				s = servertest.Start(t, contract("destructive"), servertest.Options{
					Mode:      policy.Destructive,
					Revision:  revision,
					Configure: refreshOften,
					Client: person(func(string) *mcp.ElicitResult {
						s.API.Publish(test.contract)
						eventually(t, "the refresh", func() bool {
							return strings.Contains(s.Log(), "the contract changed")
						})
						return test.answer
					}),
				})
				if test.refusal == "" {
					s.Sends("zero_tidy", `{"id":"t1"}`)
				} else {
					s.Refuses("zero_tidy", `{"id":"t1"}`, test.refusal)
				}
			}
		})
	}
}

func TestDeclineTellsTheOperatorOfTheFlag(t *testing.T) {
	onEachRevision(t, func(t *testing.T, revision string) {
		answer := yes()
		s := servertest.Start(t, contract("destructive"), servertest.Options{
			Mode:     policy.Destructive,
			Revision: revision,
			Client:   person(func(string) *mcp.ElicitResult { return answer }),
		})
		s.Sends("zero_tidy", `{"id":"t1"}`)
		answer = &mcp.ElicitResult{Action: "decline"}
		told := s.Refuses("zero_tidy", `{"id":"t1"}`, "did not confirm")
		if strings.Count(s.Log(), "--confirm never") != 1 || strings.Contains(told, "--confirm") {
			t.Errorf("want the flag once in the log and not in the result, got:\n%s\n%s", s.Log(), told)
		}
	})
}

func TestUnknownResponsesAreIgnored(t *testing.T) {
	api := servertest.NewAPI(t, contract("destructive"))
	w := startWire(t, api.URL, servertest.Options{Mode: policy.Destructive})
	const unknown = `"a":{"colour":"blue"},"b":7,"c":{"action":"accept","content":{"confirm":true}}`
	has(t, w.ask(modernRequest(1, "tools/call", `"name":"zero_things_list","inputResponses":{`+unknown+`}`)),
		"result.content.0.text", "{}")
	api.Take()

	// They answer nothing, so the question is put, and then put again.
	question := w.ask(answering("", unknown))
	question = w.ask(answering(question.Get("result.requestState").Str, unknown))
	has(t, question, "result.resultType", "input_required", "result.inputRequests.confirm.method", "elicitation/create")
	if sent := api.Take(); len(sent) > 0 {
		t.Fatalf("sent %v with no yes", sent)
	}
	state := question.Get("result.requestState").Str
	has(t, w.ask(answering(state, unknown+","+accepted)), "result.content.0.text", "{}")
	has(t, w.ask(answering("", `"confirm":7`)), "error.code", "-32602")
}

func TestQuestionsExpire(t *testing.T) {
	api := bubbleAPI(t)
	api.Publish(contract("destructive"))
	synctest.Test(t, func(t *testing.T) {
		w := startWire(t, api.URL, servertest.Options{Mode: policy.Destructive})
		w.giveUp.Stop()
		w.ask(initialize(1, legacy))
		state := w.ask(modernRequest(1, "tools/call", tidy)).Get("result.requestState").Str
		has(t, w.ask(legacyRequest(3, "tools/call", tidy)), "method", "elicitation/create")
		time.Sleep(61 * time.Minute)
		said := w.hear().Raw + w.hear().Raw
		servertest.Contains(t, said, "notifications/cancelled", "no answer came within an hour")
		servertest.Contains(t, w.ask(answering(state, accepted)).Raw, "Call again")
	})
	if sent := api.Take(); len(sent) > 0 {
		t.Errorf("sent %v", sent)
	}
}

func TestOpenQuestionsAreBounded(t *testing.T) {
	api := servertest.NewAPI(t, contract("destructive"))
	w := startWire(t, api.URL, servertest.Options{Mode: policy.Destructive})
	w.ask(initialize(-1, legacy))
	for id := range 64 {
		has(t, w.ask(legacyRequest(100+id, "tools/call", tidy)), "method", "elicitation/create")
	}
	servertest.Contains(t, w.ask(legacyRequest(1, "tools/call", tidy)).Raw, "64 other questions", "Nothing was sent")

	oldest := w.ask(modernRequest(1, "tools/call", tidy)).Get("result.requestState").Str
	for range 1024 {
		w.ask(modernRequest(1, "tools/call", tidy))
	}
	servertest.Contains(t, w.ask(answering(oldest, accepted)).Raw, "Call again", "Nothing was sent")
}
