//go:build interop

package interop

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"zero-mcp/server/internal/servertest"
)

var agentContract = servertest.Contract(`
  /orgs/{org}/projects:
    get:
      operationId: projects.list
      parameters:
        - {name: org, in: path, required: true, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, enum: [10, 50]}}
  /orgs/{org}/projects/{id}:
    parameters:
      - {name: org, in: path, required: true, schema: {type: string}}
      - {name: id, in: path, required: true, schema: {type: string}}
    patch:
      operationId: projects.update
      x-zero-permission: mutate
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {description: {type: [string, "null"]}}}
    delete: {operationId: projects.delete, x-zero-permission: destructive}
`)

// An agent is a client that runs one prompt unattended, with a scripted model in place of its maker's.
type agent struct {
	name string // as install knows it
	// config is the file that holds its servers, in the home folder.
	config string
	api    modelAPI
	// configure points the client at the model, with its telemetry off, and returns its program.
	configure func(box *sandbox, modelURL string) string
	// run holds the arguments that run the prompt, and allow the server's tools.
	run []string
	// addHTTP holds those that add a server whose URL follows them, as docs/http.md gives them.
	addHTTP []string
	// added is what the client has its model add to each call's arguments.
	added object
	// unconfirmed is why a destructive call is refused under --confirm always.
	unconfirmed string
}

const (
	prompt       = "Follow your script."
	secretHeader = "Authorization: Bearer ${ZERO_MCP_SECRET}"
)

var claudeCode = agent{
	name:        "claude-code",
	config:      ".claude.json",
	api:         anthropicAPI,
	configure:   configureClaudeCode,
	run:         []string{"-p", prompt, "--allowedTools", "mcp__zero"},
	addHTTP:     []string{"mcp", "add", "--header", secretHeader, "--transport", "http", "--scope", "user", "zero"},
	unconfirmed: "did not confirm",
}

func configureClaudeCode(box *sandbox, modelURL string) string {
	box.env = append(box.env,
		"ANTHROPIC_BASE_URL="+modelURL,
		"ANTHROPIC_API_KEY=scripted",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"ENABLE_TOOL_SEARCH=false")
	// The package's install script would only link to this.
	cpu := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return npmFile(box.t, "@anthropic-ai/claude-code-linux-"+cpu+"/claude")
}

var codexCLI = agent{
	name:      "codex",
	config:    ".codex/config.toml",
	api:       openAIAPI,
	configure: configureCodex,
	run: []string{
		"exec", "--skip-git-repo-check", "--model", "scripted",
		"--config", "mcp_servers.zero.required=true",
		"--config", `mcp_servers.zero.default_tools_approval_mode="approve"`,
		prompt,
	},
	addHTTP:     []string{"mcp", "add", "zero", "--bearer-token-env-var", "ZERO_MCP_SECRET", "--url"},
	unconfirmed: "did not confirm",
}

func configureCodex(box *sandbox, modelURL string) string {
	box.write(".codex/config.toml", fmt.Appendf(nil, codexConfig, modelURL))
	return npmFile(box.t, ".bin/codex")
}

var geminiCLI = agent{
	name:        "gemini",
	config:      ".gemini/settings.json",
	api:         geminiAPI,
	configure:   configureGemini,
	run:         []string{"--model", "gemini-2.5-pro", "--policy", "policy.toml", "--prompt", prompt},
	addHTTP:     []string{"mcp", "add", "--header", secretHeader, "--transport", "http", "--scope", "user", "zero"},
	added:       object{"wait_for_previous": true},
	unconfirmed: "cannot ask",
}

func configureGemini(box *sandbox, modelURL string) string {
	box.env = append(box.env,
		"GOOGLE_GEMINI_BASE_URL="+modelURL,
		"GEMINI_API_KEY=scripted",
		"GEMINI_CLI_NO_RELAUNCH=true")
	settings := decode[object](box.t, []byte(geminiConfig))
	settings["security"] = object{"auth": object{"selectedType": "gemini-api-key"}}
	box.write(".gemini/settings.json", encode(box.t, settings))
	box.write(".gemini/trustedFolders.json", encode(box.t, object{box.home: "TRUST_FOLDER"}))
	box.write("policy.toml", []byte("[[rule]]\nmcpName = 'zero'\ntoolName = '*'\ndecision = 'allow'\npriority = 100\n"))
	return npmFile(box.t, ".bin/gemini")
}

var agentFlags = []string{"--org", anyOrg, mutate, destroy, "--confirm", "always"}

// work has the agent read, clear a field, and make two calls that are refused. Connect gives it the server.
func (a agent) work(t *testing.T, connect func(box *sandbox, program string)) {
	t.Parallel()
	script := []step{
		{"zero_projects_list", object{"limit": 10}},
		{"zero_projects_update", object{"id": "prj_1", "description": nil}},
		{"zero_projects_update", object{"id": "..", "description": "x"}},
		{"zero_projects_delete", object{"id": "prj_1"}},
	}
	for _, s := range script {
		maps.Copy(s.arguments, a.added)
	}
	m := startModel(t, a.api, script)
	api := servertest.NewAPI(t, agentContract)
	api.Handle(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/orgs/") {
			http.NotFound(w, r)
			return
		}
		servertest.Reply(http.StatusOK, "application/json", `{"id":"prj_1","name":"loja"}`)(w, r)
	})
	box := newSandbox(t)
	box.useAPI(api.URL, anyToken)
	program := a.configure(box, m.url)
	connect(box, program)
	out, log := box.run(program, a.run...)

	results := m.seen()
	if len(results) != len(script) {
		t.Fatalf("the model got %d results, want %d: %s\n%s\n%s", len(results), len(script), results, out, log)
	}
	contains(t, results[0], "loja")
	contains(t, results[1], "loja")
	contains(t, results[2], "dot segment", "Nothing was sent")
	contains(t, results[3], a.unconfirmed, "Nothing was sent")
	var sent []string
	for _, request := range api.Take() {
		// The server also looks for the contract, and may read a project before it changes it.
		if request.Method != http.MethodGet || strings.Contains(request.URI, "?limit") {
			sent = append(sent, request.String())
		}
	}
	want := []string{"GET /orgs/acme/projects?limit=10", `PATCH /orgs/acme/projects/prj_1 {"description":null}`}
	if !slices.Equal(sent, want) {
		t.Errorf("the API got %q, want %q", sent, want)
	}
}

func TestAgents(t *testing.T) {
	t.Parallel()
	for _, a := range []agent{claudeCode, codexCLI, geminiCLI} {
		t.Run(a.name+" on stdio", func(t *testing.T) {
			a.work(t, func(box *sandbox, _ string) {
				box.run(binary, append([]string{"install", a.name}, agentFlags...)...)
			})
		})
		t.Run(a.name+" over HTTP", func(t *testing.T) {
			a.work(t, func(box *sandbox, program string) {
				endpoint := box.serveHTTP(agentFlags...)
				box.run(program, append(a.addHTTP, endpoint)...)
				config := string(read(t, filepath.Join(box.home, a.config)))
				if !strings.Contains(config, endpoint) || strings.Contains(config, httpSecret) {
					t.Errorf("want the endpoint and not the secret in:\n%s", config)
				}
			})
		})
	}
}

// Claude Code gives the handshake about 3 s. Unattended, it waits for the tools
// of a server that --mcp-config names, and for those of any other only 2 s.
func TestClaudeCodeWaitsForASlowContract(t *testing.T) {
	a := claudeCode
	a.run = append(slices.Clone(a.run), "--mcp-config", "servers.json")
	a.work(t, func(box *sandbox, _ string) {
		slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(7 * time.Second)
			fmt.Fprint(w, agentContract)
		}))
		t.Cleanup(slow.Close)
		// An entry that install wrote would come with a cache.
		args := append([]string{"--spec", slow.URL + "/openapi.yaml"}, agentFlags...)
		entry := object{"command": binary, "args": args}
		box.write("servers.json", encode(t, object{"mcpServers": object{"zero": entry}}))
	})
}
