package mcpserver_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver/intake"
)

func TestBadMessagesOverHTTPGetJSONRPCErrors(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	session := openSession(t, h)
	for _, test := range []struct {
		message  string
		status   int
		id, code string
	}{
		{legacyRequest(7, "tasks/other", ""), http.StatusOK, "7", "-32601"},
		{initialize(7, legacy), http.StatusOK, "7", "-32600"},
		{`{"jsonrpc":"2.0","id":7,"method":"tools/call"}`, http.StatusBadRequest, "7", "-32600"},
		{`{}`, http.StatusBadRequest, "", "-32600"},
		{`{"id":7,`, http.StatusBadRequest, "", "-32700"},
		{"[" + legacyRequest(7, "ping", ""), http.StatusBadRequest, "", "-32700"},
	} {
		r := post(t, h, test.message, sessionHeader, session)
		r.wantStatus(test.status)
		has(t, r.hear(), "id", test.id, "error.code", test.code)
	}
	unknown := `{"jsonrpc":"2.0","method":"notifications/other"}`
	post(t, h, unknown, sessionHeader, session).wantStatus(http.StatusAccepted)
	has(t, post(t, h, legacyRequest(7, "ping", ""), sessionHeader, session).hear(), "result", "{}")
}

func withID(id, request string) string { return strings.Replace(request, `"id":0`, `"id":`+id, 1) }

func TestAnswerHasTheIDAsItWasWritten(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	session := openSession(t, h)
	w := startWire(t, h.API.URL, servertest.Options{})
	const list = `"name":"zero_things_list"`
	for _, id := range []string{"1", `"1"`, "9007199254740993", "-123456789012345678901234567890", "0.25", "1e3"} {
		call := withID(id, legacyRequest(0, "tools/call", list))
		modernCall := withID(id, modernRequest(0, "tools/call", list))
		for way, answer := range map[string]string{
			"stdio":   w.ask(modernCall).Get("id").Raw,
			"modern":  post(t, h, modernCall).hear().Get("id").Raw,
			"session": post(t, h, call, sessionHeader, session).hear().Get("id").Raw,
			"batch":   post(t, h, "["+call+"]", sessionHeader, session).hear().Get("id").Raw,
		} {
			if answer != id {
				t.Errorf("%s: the id %s came back as %s", way, id, answer)
			}
		}
	}
	ack := w.ask(withID("9007199254740993", modernRequest(0, "subscriptions/listen", toolChanges)))
	servertest.Contains(t, ack.Raw, `subscriptionId":9007199254740993`)
}

func TestCancelledCallOverHTTPGetsNoAnswer(t *testing.T) {
	h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
	for _, id := range []string{"5", `"a"`, "9007199254740993"} {
		session := openSession(t, h)
		call := post(t, h, withID(id, legacyRequest(0, "tools/call", tidy)), sessionHeader, session)
		has(t, call.hear(), "method", "elicitation/create")
		cancellation := `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + "}}"
		post(t, h, cancellation, sessionHeader, session).wantStatus(http.StatusAccepted)
		if rest := call.text(); strings.Contains(rest, `"result"`) {
			t.Errorf("the cancelled call was answered: %s", rest)
		}
		again := post(t, h, withID(id, legacyRequest(0, "ping", "")), sessionHeader, session)
		has(t, again.hear(), "result", "{}")
	}
}

func TestRequestStateIsOnlyForTheClientThatWasAsked(t *testing.T) {
	h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
	from := func(name, request string) string {
		info := fmt.Sprintf(`"_meta":{"io.modelcontextprotocol/clientInfo":{"name":%q,"version":"1"},`, name)
		return strings.Replace(request, `"_meta":{`, info, 1)
	}
	// The session's client has this name too.
	state := post(t, h, from("t", modernRequest(1, "tools/call", tidy))).hear().Get("result.requestState").Str
	inSession := legacyRequest(2, "tools/call",
		fmt.Sprintf(`%s,"requestState":%q,"inputResponses":{%s}`, tidy, state, accepted))
	for _, r := range []reply{
		post(t, h, inSession, sessionHeader, openSession(t, h)),
		post(t, h, from("other", answering(state, accepted))),
		post(t, h, answering(state, accepted)),
	} {
		servertest.Contains(t, r.text(), "not for this call")
	}
	post(t, h, from("t", answering(state, accepted))).hear()
	if sent := fmt.Sprint(h.API.Take()); sent != "[POST /things/t1/tidy]" {
		t.Errorf("sent %s", sent)
	}
}

func TestClientThatSendsAllBeforeItReadsSeesTheRefusal(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	req := newRequest(t, http.MethodPost, h.URL, strings.Repeat(" ", 2*intake.MaxMessage))
	conn, err := net.Dial("tcp", req.URL.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := req.Write(conn); err != nil {
		t.Fatal(err)
	}
	status, _ := bufio.NewReader(conn).ReadString('\n') // what was read says more
	servertest.Contains(t, status, "413")
}

func TestQuestionIsWithdrawnWhenItsStreamBreaks(t *testing.T) {
	h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
	session := openSession(t, h)
	req := newRequest(t, http.MethodPost, h.URL, legacyRequest(1, "tools/call", tidy), sessionHeader, session)
	ctx, disconnect := context.WithCancel(req.Context())
	question := send(t, req.WithContext(ctx)).hear()
	disconnect()
	eventually(t, "the withdrawal", func() bool { return strings.Contains(h.Log(), "was not confirmed") })
	const lateYes = `{"jsonrpc":"2.0","id":0,"result":{"action":"accept","content":{"confirm":true}}}`
	post(t, h, withID(question.Get("id").Raw, lateYes), sessionHeader, session).wantStatus(http.StatusAccepted)
	if sent := h.API.Take(); len(sent) > 0 {
		t.Errorf("sent %s", sent)
	}
}

func TestOneClientsOpenQuestionsHoldUpNoOther(t *testing.T) {
	h := servertest.StartHTTP(t, contract("destructive"), servertest.Options{Mode: policy.Destructive})
	session := openSession(t, h)
	call := func(id int, session string) gjson.Result {
		return post(t, h, legacyRequest(id, "tools/call", tidy), sessionHeader, session).hear()
	}
	for id := range 64 {
		has(t, call(id, session), "method", "elicitation/create")
	}
	servertest.Contains(t, call(64, session).Raw, "64 other questions are open")
	has(t, call(1, openSession(t, h)), "method", "elicitation/create")
}
