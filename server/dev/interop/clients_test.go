//go:build interop

package interop

import (
	"path/filepath"
	"regexp"
	"testing"

	"zero-mcp/server/demo"
)

// What the stand-in API has.
const (
	readTools   = 77
	allTools    = 128
	demoRead    = "zero_projects_list"
	demoProject = "prj_loja"
)

func startDemo(t *testing.T) *demo.API {
	t.Helper()
	api, err := demo.Start()
	must(t, err)
	t.Cleanup(api.Close)
	return api
}

func TestPythonClient(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	box.useAPI(startDemo(t).URL(), demo.Token)
	script, err := filepath.Abs("testdata/client.py")
	must(t, err)
	out, _ := box.run(condaProgram(t, "python"), script, demoRead, binary, "--org", demo.Org)
	r := decode[report](t, out)
	if len(r.Tools) != readTools || r.IsError {
		t.Errorf("want %d tools and a success, got %d and: %s", readTools, len(r.Tools), r.Text)
	}
	contains(t, r.Text, demoProject)
}

func TestInspector(t *testing.T) {
	t.Parallel()
	apiURL := startDemo(t).URL()
	inspect := func(t *testing.T, flags []string, request ...string) []byte {
		box := newSandbox(t)
		box.env = append(box.env, "MCP_INSPECTOR_SECRET_STORE=memory") // and not the person's keychain
		// Inspector lists only once, so the cache is filled first.
		box.useAPI(apiURL, demo.Token)
		box.connect(append(flags, "--org", demo.Org)...).tools()
		config := box.write("servers.json", encode(t, object{"mcpServers": object{"zero": object{
			"command": binary,
			"args":    append(flags, "--org", demo.Org, mutate, destroy),
			"env":     object{"ZERO_API_BASE_URL": apiURL, "ZERO_TOKEN": demo.Token},
		}}}))
		// The strict check fails on an error, and reports a warning on stderr.
		args := append([]string{"--cli", "--config", config, "--server", "zero"}, request...)
		out, log := box.run(npmFile(t, ".bin/mcp-inspector"), args...)
		if regexp.MustCompile(`(?i)warning|portab`).Match(log) {
			t.Errorf("Inspector reports:\n%.2000s", log)
		}
		return out
	}
	listed := func(t *testing.T, flags ...string) int {
		return len(decode[struct{ Tools []any }](t, inspect(t, flags, "--method", "tools/list", "--strict")).Tools)
	}

	t.Run("stand-in", func(t *testing.T) {
		if got := listed(t); got != allTools {
			t.Errorf("want %d tools, got %d", allTools, got)
		}
		contains(t, string(inspect(t, nil, "--method", "tools/call", "--tool-name", demoRead)), demoProject)
	})
	t.Run("GitHub", func(t *testing.T) {
		contract := githubContract(t)
		if got := listed(t, "--spec", contract, "--overlay", newSandbox(t).label(contract)); got < 1200 {
			t.Errorf("want over 1,200 tools, got %d", got)
		}
	})
}
