package mcpserver_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

func TestCallsWithoutAProperIntroductionAreRefused(t *testing.T) {
	api := servertest.NewAPI(t, contract("destructive"))
	call := modernRequest(1, "tools/call", tidy)
	for _, test := range []struct{ name, line, code string }{
		{"no session", legacyRequest(1, "tools/call", tidy), "0"},
		{"an unknown revision", strings.Replace(call, modern, "2099-01-01", 1), "-32022"},
		{"no capabilities", strings.Replace(call, "clientCapabilities", "other", 1), "-32602"},
		{"broken capabilities", strings.Replace(call, `"elicitation":{}`, `"elicitation":true`, 1), "-32602"},
		{"a name that is no string", strings.Replace(call, `"zero_tidy"`, "7", 1), "-32602"},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := startWire(t, api.URL, servertest.Options{Mode: policy.Destructive})
			w.ask(modernRequest(0, "server/discover", ""))
			has(t, w.ask(test.line), "error.code", test.code)
			if sent := api.Take(); len(sent) > 0 {
				t.Errorf("sent %v", sent)
			}
		})
	}
}

// Over HTTP, every call passes through the SDK.
func TestShortcutAnswersAsTheSDKDoes(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	h.API.Handle(servertest.Reply(http.StatusOK, "application/json", `{"html":"<b>&ç"}`))
	session := openSession(t, h)
	w := startWire(t, h.API.URL, servertest.Options{})
	w.ask(initialize(0, legacy))
	for _, params := range []string{listThings, tidy, `"name":"zero_none"`, `"name":"zero_job","arguments":null`} {
		for _, call := range []string{legacyRequest(1, "tools/call", params), modernRequest(1, "tools/call", params)} {
			direct := gjson.Get(w.ask(call).Raw, "@ugly").Raw
			viaSDK := gjson.Get(post(t, h, call, sessionHeader, session).hear().Raw, "@ugly").Raw
			if direct != viaSDK {
				t.Errorf("%s\non stdio:  %s\nover HTTP: %s", call, direct, viaSDK)
			}
		}
	}
}

func TestClosedOutputEndsTheCallsUnderWay(t *testing.T) {
	api := servertest.NewAPI(t, contract("mutate"))
	arrived := make(chan struct{})
	api.Handle(func(_ http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			close(arrived)
			<-r.Context().Done()
		}
	})
	w := startWire(t, api.URL, servertest.Options{Mode: policy.Mutate})
	w.ask(initialize(0, legacy))
	w.say(legacyRequest(1, "tools/call", tidy))
	receive(t, "the write", arrived)
	w.giveUp.Reset(0) // which closes the output
	w.say(legacyRequest(2, "tools/call", listThings))
	if err := receive(t, "the server to end", w.ended); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the server ended with: %v", err)
	}
	servertest.Contains(t, w.log.String(), "zero_tidy was interrupted")
}
