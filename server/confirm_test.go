package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

var confirmContract = servertest.Contract(`
  /things/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post: {operationId: touch, x-zero-permission: mutate}
    delete:
      operationId: remove
      summary: Delete a thing
      x-zero-permission: destructive
      requestBody: {content: {application/json: {schema: {type: object, properties: {force: {type: boolean}}}}}}
  /things/{id}/purge:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post: {operationId: purge, x-zero-permission: destructive}
`)

const confirmNewRevision = "2026-07-28"

func confirmYes() *mcp.ElicitResult {
	return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"confirm": true}}
}

// confirmSession connects a client whose person answers with person, or one that cannot ask if that is nil.
func confirmSession(t *testing.T, revision string, configure func(*server.Config), person func(question string) (*mcp.ElicitResult, error)) *servertest.Session {
	t.Helper()
	client := &mcp.ClientOptions{}
	if person != nil {
		client.ElicitationHandler = func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return person(req.Params.Message)
		}
	}
	return servertest.Start(t, confirmContract, servertest.Options{Mode: policy.Destructive, Revision: revision, Client: client, Configure: configure})
}

func confirmOnBothRevisions(t *testing.T, test func(t *testing.T, revision string)) {
	t.Parallel()
	for _, revision := range []string{"2025-11-25", confirmNewRevision} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			test(t, revision)
		})
	}
}

func TestConfirmAsksOncePerCall(t *testing.T) {
	confirmOnBothRevisions(t, func(t *testing.T, revision string) {
		var questions []string
		s := confirmSession(t, revision, nil, func(q string) (*mcp.ElicitResult, error) {
			questions = append(questions, q)
			return confirmYes(), nil
		})
		s.Sends("zero_touch", `{"id":"t1"}`)
		s.Refuses("zero_remove", `{"id":"t1","confirm":true}`)
		s.Sends("zero_remove", `{"id":"t1","force":true}`)
		s.Sends("zero_remove", `{"id":"t1","force":true}`)
		if len(questions) != 2 {
			t.Fatalf("asked %q", questions)
		}
		servertest.Contains(t, questions[0], servertest.Org, strings.TrimPrefix(s.API.URL, "http://"), "Delete a thing", "DELETE /things/t1", `"force":true`)
	})
}

func TestConfirmSendsNothingWithoutAYes(t *testing.T) {
	confirmOnBothRevisions(t, func(t *testing.T, revision string) {
		var answer mcp.ElicitResult
		s := confirmSession(t, revision, nil, func(string) (*mcp.ElicitResult, error) { return &answer, nil })
		for _, answer = range []mcp.ElicitResult{
			{Action: "decline"},
			{Action: "cancel"},
			{Action: "decline", Content: confirmYes().Content},
			{Action: "accept", Content: map[string]any{"confirm": false}},
			{Action: "accept"},
		} {
			s.Refuses("zero_remove", `{"id":"t1"}`, "confirm")
		}
	})
}

func TestConfirmThatFailsInTheClient(t *testing.T) {
	t.Parallel()
	s := confirmSession(t, "2025-11-25", nil, func(string) (*mcp.ElicitResult, error) { return nil, errors.New("no window") })
	s.Refuses("zero_remove", `{"id":"t1"}`, "could not be asked")
}

func TestConfirmModes(t *testing.T) {
	confirmOnBothRevisions(t, func(t *testing.T, revision string) {
		in := func(mode server.ConfirmMode) func(*server.Config) { return func(c *server.Config) { c.Confirm = mode } }
		says := func(answer *mcp.ElicitResult) func(string) (*mcp.ElicitResult, error) {
			return func(string) (*mcp.ElicitResult, error) { return answer, nil }
		}
		confirmSession(t, revision, in(server.ConfirmAuto), nil).Sends("zero_remove", `{"id":"t1"}`)
		confirmSession(t, revision, in(server.ConfirmAlways), nil).Refuses("zero_remove", `{"id":"t1"}`, "cannot ask")
		confirmSession(t, revision, in(server.ConfirmAlways), says(confirmYes())).Sends("zero_remove", `{"id":"t1"}`)
		confirmSession(t, revision, in(server.ConfirmNever), says(&mcp.ElicitResult{Action: "decline"})).Sends("zero_remove", `{"id":"t1"}`)
	})
}

func TestConfirmTimeIsNotTheCalls(t *testing.T) {
	confirmOnBothRevisions(t, func(t *testing.T, revision string) {
		const timeout = time.Second
		s := confirmSession(t, revision, func(c *server.Config) { c.Timeout = timeout }, func(string) (*mcp.ElicitResult, error) {
			time.Sleep(timeout + 100*time.Millisecond)
			return confirmYes(), nil
		})
		s.Sends("zero_remove", `{"id":"t1"}`)
	})
}

func TestConfirmAnswerIsGoodForOneCall(t *testing.T) {
	confirmOnBothRevisions(t, func(t *testing.T, revision string) {
		s := servertest.Start(t, confirmContract, servertest.Options{Mode: policy.Destructive, Revision: revision, Client: &mcp.ClientOptions{
			ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				return &mcp.ElicitResult{Action: "decline"}, nil
			},
			MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
		}})
		call := func(params *mcp.CallToolParams, requests int) *mcp.CallToolResult {
			t.Helper()
			res, err := s.CallTool(t.Context(), params)
			if sent := s.API.Take(); err != nil || len(sent) != requests {
				t.Fatalf("%+v: %v; sent %v, want %d requests", params, err, sent, requests)
			}
			return res
		}
		const arguments = `{"id":"t1","force":false}`
		ask := func() string {
			return call(&mcp.CallToolParams{Name: "zero_remove", Arguments: json.RawMessage(arguments)}, 0).RequestState
		}
		answer := func(tool, arguments, state string, requests int) {
			t.Helper()
			call(&mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments), RequestState: state,
				InputResponses: mcp.InputResponseMap{"confirm": confirmYes()}}, requests)
		}

		answer("zero_remove", arguments, "", 0)
		answer("zero_remove", arguments, "invented", 0)
		if revision != confirmNewRevision {
			return // the client never sees a question's state
		}
		answer("zero_remove", `{"id":"t2","force":false}`, ask(), 0)
		answer("zero_remove", `{"id":"t1","force":true}`, ask(), 0)
		answer("zero_purge", `{"id":"t1"}`, ask(), 0)
		// A retry that brings no answer gets the question again.
		state := call(&mcp.CallToolParams{Name: "zero_remove", Arguments: json.RawMessage(arguments), RequestState: ask()}, 0).RequestState
		answer("zero_remove", `{"force":false, "id":"t1"}`, state, 1)
		answer("zero_remove", arguments, state, 0)
	})
}

func TestConfirmSaysWhatIsAtStake(t *testing.T) {
	confirmOnBothRevisions(t, func(t *testing.T, revision string) {
		var question string
		var meanwhile func()
		client := &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			question = req.Params.Message
			if meanwhile != nil {
				meanwhile()
			}
			return confirmYes(), nil
		}}
		s := servertest.Start(t, editContract, servertest.Options{Mode: policy.Destructive, Revision: revision, Client: client})
		sends := func(tool, arguments string, want int) {
			t.Helper()
			if r, writes := write(t, s, tool, arguments); len(writes) != want || strings.Contains(question, storedPassword) {
				t.Fatalf("%s: sent %v after %q\n%s", tool, writes, question, r.Body)
			}
		}

		store(s, `{"data":{"name":"loja","env":`+twoPairs+`}}`)
		sends("delete", `{"id":"s1"}`, 1)
		servertest.Contains(t, question, `It is about "loja"`)
		const edit = `{"id":"s1","env":[],"command":["a","b","c","d","e","f"]}`
		sends("put", edit, 1)
		servertest.Contains(t, question, "env[DB_PASSWORD]", "env goes from 2 items to 0", `"command" has 6 items`)

		// A yes does not cover a secret that was stored after the question.
		meanwhile = func() { store(s, `{"env":`+twoPairs+`,"vars":{"API_KEY":"KY"}}`) }
		sends("put", edit, 0)

		meanwhile = nil
		s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				w.WriteHeader(http.StatusForbidden)
			}
		})
		sends("delete", `{"id":"s1"}`, 1)
	})
}
