//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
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
	checkStarted := box.install("codex", box.prepareCodex())
	box.listInCodex()
	checkStarted()
}

// prepareCodex writes a config that keeps Codex on loopback, and returns its path.
func (s *sandbox) prepareCodex() string {
	return s.write(".codex/config.toml", fmt.Appendf(nil, codexConfig, silentAPI(s.t)))
}

// listInCodex has Codex start the server, which must give it the tools.
func (s *sandbox) listInCodex() {
	t := s.t
	codex := s.converse(npmFile(t, ".bin/codex"), "app-server")
	request := func(method string, params object) json.RawMessage {
		codex.say(object{"id": method, "method": method, "params": params})
		for {
			var message struct {
				ID     any
				Result json.RawMessage
				Error  json.RawMessage
			}
			codex.hear(&message)
			if message.Error != nil {
				t.Fatalf("%s: %s", method, message.Error)
			}
			if message.ID == method {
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
}

const geminiConfig = `{
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false}
}`

func TestGemini(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	checkStarted := box.install("gemini", box.prepareGemini())
	box.listInGemini()
	checkStarted()
}

// prepareGemini writes a config that keeps Gemini CLI on loopback, and returns its path.
// It starts with a byte-order mark, which Gemini CLI cannot read and install removes.
func (s *sandbox) prepareGemini() string {
	// Gemini CLI starts servers only in a folder that the person trusts.
	s.write(".gemini/trustedFolders.json", encode(s.t, object{s.home: "TRUST_FOLDER"}))
	return s.write(".gemini/settings.json", []byte("\uFEFF"+geminiConfig))
}

func (s *sandbox) listInGemini() {
	out, log := s.run(npmFile(s.t, ".bin/gemini"), "mcp", "list")
	contains(s.t, string(out)+string(log), "zero: "+binary, "- Connected")
}

func (s *sandbox) prepareClaudeCode() string {
	return s.write(".claude.json", []byte("{}"))
}

func (s *sandbox) listInClaudeCode() {
	out, _ := s.run(configureClaudeCode(s, silentAPI(s.t)), "mcp", "list")
	contains(s.t, string(out), "zero: "+binary, "Connected")
}

// Each client passes on a gateway's headers, and starts the server with a token file
// although ZERO_TOKEN is set around it.
func TestTokenFileAndHeaders(t *testing.T) {
	t.Parallel()
	for _, client := range []struct {
		name    string
		prepare func(*sandbox) string
		list    func(*sandbox)
	}{
		{"claude-code", (*sandbox).prepareClaudeCode, (*sandbox).listInClaudeCode},
		{"codex", (*sandbox).prepareCodex, (*sandbox).listInCodex},
		{"gemini", (*sandbox).prepareGemini, (*sandbox).listInGemini},
	} {
		t.Run(client.name, func(t *testing.T) {
			t.Parallel()
			const pass = "pass-4f9c2e7a1b8d6e3f"
			api, err := url.Parse(startDemo(t).URL())
			must(t, err)
			var admitted atomic.Bool
			gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				hasToken := r.Header.Get("Authorization") == "Bearer "+demo.Token
				if !hasToken || r.Header.Get("X-Gate-Id") != "ana" || r.Header.Get("X-Gate-Pass") != pass {
					w.WriteHeader(http.StatusForbidden)
					return
				}
				admitted.Store(true)
				httputil.NewSingleHostReverseProxy(api).ServeHTTP(w, r)
			}))
			t.Cleanup(gateway.Close)

			box := newSandbox(t)
			config := client.prepare(box)
			box.write("token", []byte(demo.Token+"\n"))
			box.env = append(box.env, "ZERO_HEADERS=X-Gate-Id: ana\nX-Gate-Pass: "+pass)
			box.run("env", "ZERO_API_BASE_URL="+gateway.URL, "ZERO_TOKEN_FILE=token",
				binary, "install", client.name, "--org", demo.Org)
			if text := string(read(t, config)); strings.Contains(text, pass) || strings.Contains(text, demo.Token) {
				t.Errorf("the config holds a secret:\n%s", text)
			}

			admitted.Store(false)
			box.env = append(box.env, "ZERO_TOKEN=the-token-of-the-zero-cli")
			client.list(box)
			if !admitted.Load() {
				t.Error("no request came with the token and the headers")
			}
		})
	}
}
