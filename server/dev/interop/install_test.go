//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"zero-mcp/server/demo"
)

// install adds the server to a client's config, and returns a check that the client then started it with the token.
func (s *sandbox) install(client, config string) (checkStarted func()) {
	t := s.t
	t.Helper()
	api := newRelay(t, startDemo(t).URL(), "")
	// The base URL is given to install alone, so the server can have it only from the entry.
	s.env = append(s.env, "ZERO_TOKEN="+demo.Token)
	s.run("env", "ZERO_API_BASE_URL="+api.url, binary, "install", client, "--org", demo.Org)
	if strings.Contains(string(read(t, config)), demo.Token) {
		t.Errorf("%s holds the token", config)
	}
	api.take()
	return func() {
		t.Helper()
		if sent := api.take(); len(sent) == 0 || sent[0].authorization != "Bearer "+demo.Token {
			t.Errorf("want a request for the contract with the token, got %.200v", sent)
		}
	}
}

const codexConfig = `check_for_update_on_startup = false
model_provider = "loopback"

[model_providers.loopback]
name = "loopback"
base_url = %q

[analytics]
enabled = false

[feedback]
enabled = false

[features]
plugins = false
apps = false
`

func TestCodex(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	checkStarted := box.install("codex", box.write(".codex/config.toml", fmt.Appendf(nil, codexConfig, silentAPI(t))))

	codex := box.converse(npmFile(t, ".bin/codex"), "app-server")
	request := func(method string, params object) json.RawMessage {
		codex.say(object{"id": method, "method": method, "params": params})
		for {
			var message struct {
				ID            any
				Result, Error json.RawMessage
			}
			if codex.hear(&message); message.Error != nil {
				t.Fatalf("%s: %s", method, message.Error)
			} else if message.ID == method {
				return message.Result
			}
		}
	}
	request("initialize", object{"clientInfo": object{"name": "interop", "version": "1"}})
	codex.say(object{"method": "initialized"})
	type server struct {
		Name  string
		Tools object
	}
	status := request("mcpServerStatus/list", object{})
	servers := decode[struct{ Data []server }](t, status).Data
	if len(servers) != 1 || servers[0].Name != "zero" || len(servers[0].Tools) != readTools {
		t.Errorf("want the server zero with %d tools, got %.1000s", readTools, status)
	}
	checkStarted()
}

const geminiConfig = `{
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false}
}`

func TestGemini(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	// Gemini CLI starts servers only in a folder that the person trusts.
	box.write(".gemini/trustedFolders.json", encode(t, object{box.home: "TRUST_FOLDER"}))
	checkStarted := box.install("gemini", box.write(".gemini/settings.json", []byte(geminiConfig)))
	out, log := box.run(npmFile(t, ".bin/gemini"), "mcp", "list")
	contains(t, string(out)+string(log), "zero: "+binary, "- Connected")
	checkStarted()
}
