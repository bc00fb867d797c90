package mcpserver_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

func TestHandshakeDoesNotWaitForASlowContract(t *testing.T) {
	for name, handshake := range map[string]string{
		"initialize":      initialize(1, legacy),
		"server/discover": modernRequest(1, "server/discover", ""),
	} {
		t.Run(name, func(t *testing.T) {
			// Retry-After makes the API slow on the bubble's clock.
			var asked atomic.Bool
			api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if asked.Swap(true) {
					servertest.Reply(http.StatusOK, "application/yaml", contract("mutate"))(w, r)
					return
				}
				servertest.Reply(http.StatusServiceUnavailable, "text/plain", "", "Retry-After", "7")(w, r)
			}))
			api.Config.SetKeepAlivesEnabled(false)
			defer api.Close()
			synctest.Test(t, func(t *testing.T) {
				started := time.Now()
				w := startWire(t, api.URL, servertest.Options{Configure: func(c *server.Config) {
					c.Source.Spec = api.URL + "/openapi.json"
				}})
				w.ask(modernRequest(0, "server/discover", ""))
				servertest.Contains(t, w.ask(handshake).Get("result.instructions").Str, servertest.Org)
				if took := time.Since(started); took > 2*time.Second {
					t.Errorf("two handshakes took %s", took)
				}
				has(t, w.ask(modernRequest(2, "tools/list", "")), "result.tools.#", "2")
				for range 20 {
					servertest.Contains(t, w.ask(modernRequest(3, "server/discover", "")).Raw, "--permitir-mutacao")
				}
			})
		})
	}
}

func TestInitializeSettlesOnALegacyRevision(t *testing.T) {
	for asked, agreed := range map[string]string{
		modern:       legacy,
		"2099-01-01": legacy,
		"draft":      legacy,
		"1999-01-01": legacy,
		"2025-06-18": "2025-06-18",
	} {
		t.Run(asked, func(t *testing.T) {
			api := servertest.NewAPI(t, contract("destructive"))
			w := startWire(t, api.URL, servertest.Options{Mode: policy.Destructive, Configure: refreshOften})
			has(t, w.ask(initialize(1, asked)), "result.protocolVersion", agreed)
			has(t, w.ask(legacyRequest(2, "tools/call", `"name":"zero_things_list"`)),
				"result.content.0.text", "{}", "result.resultType", "")
			api.Publish(contract("mutate"))
			has(t, w.hear(), "method", "notifications/tools/list_changed")
			has(t, w.ask(legacyRequest(3, "tools/call", `"name":"zero_things_delete"`)), "method", "elicitation/create")
		})
	}
}

func TestInitializeMayFollowDiscover(t *testing.T) {
	w := startWire(t, servertest.NewAPI(t, contract("mutate")).URL, servertest.Options{})
	has(t, w.ask(modernRequest(1, "server/discover", "")),
		"result.supportedVersions.0", modern, "result.resultType", "complete", "result.cacheScope", "private")
	has(t, w.ask(initialize(2, legacy)), "result.protocolVersion", legacy)
	has(t, w.ask(legacyRequest(3, "tools/list", "")), "result.tools.#", "2", "result.resultType", "")
}

func TestOnlyToolsAreOffered(t *testing.T) {
	w := startWire(t, servertest.NewAPI(t, contract("mutate")).URL, servertest.Options{})
	w.ask(initialize(1, legacy))
	for _, feature := range []string{"prompts", "resources"} {
		has(t, w.ask(modernRequest(2, feature+"/list", "")), "error.code", "-32601")
		has(t, w.ask(legacyRequest(3, feature+"/list", "")), "result."+feature, "[]")
	}
}
