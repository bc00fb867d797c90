//go:build interop

package interop

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"zero-mcp/server/demo"
)

// A report is what a script in testdata saw.
type report struct {
	Revision  string
	Tools     []string
	Changes   int
	Text      string
	IsError   bool
	Questions []struct {
		Message         string
		RequestedSchema struct {
			Required   []string
			Properties map[string]struct{ Type string }
		}
	}
}

// A typescript is a running testdata/client.mjs.
type typescript struct{ dialogue }

func (s *sandbox) typescript(flavour string, flags ...string) typescript {
	s.t.Helper()
	return s.typescriptOf(flavour, append([]string{binary}, flags...))
}

// typescriptOf takes the server's command line, or its URL.
func (s *sandbox) typescriptOf(flavour string, server []string) typescript {
	s.t.Helper()
	// Node looks for packages beside the script.
	must(s.t, os.Symlink(npmFile(s.t, "."), filepath.Join(s.home, "node_modules")))
	script := s.write("client.mjs", read(s.t, "testdata/client.mjs"))
	return typescript{s.converse(condaProgram(s.t, "node"), append([]string{script, flavour}, server...)...)}
}

func (c typescript) do(step object) (r report) {
	c.t.Helper()
	c.say(step)
	c.hear(&r)
	return r
}

func (c typescript) succeeds(tool string, arguments object) string {
	c.t.Helper()
	r := c.do(object{"do": "call", "tool": tool, "arguments": arguments})
	if r.IsError {
		c.t.Fatalf("%s: %s", tool, r.Text)
	}
	return r.Text
}

// gains checks that publish brings one notice, and one more tool.
func (c typescript) gains(tool string, publish func()) {
	c.t.Helper()
	before := c.do(object{"do": "list"})
	publish()
	after := c.do(object{"do": "watch"})
	if before.Changes != 0 || after.Changes != 1 {
		c.t.Errorf("want no notice before the change and one after it, got %d and %d", before.Changes, after.Changes)
	}
	if diff := cmp.Diff(sorted(append(before.Tools, tool)), sorted(after.Tools)); diff != "" {
		c.t.Errorf("tools (-want +got):\n%s", diff)
	}
}

func TestTypeScriptClients(t *testing.T) {
	t.Parallel()
	flags := []string{"--org", demo.Org, "--refresh", "100ms", mutate, destroy}
	transports := map[string]func(*sandbox) []string{
		"stdio": func(*sandbox) []string { return append([]string{binary}, flags...) },
		"HTTP":  func(box *sandbox) []string { return []string{box.serveHTTP(flags...)} },
	}
	for flavour, revision := range map[string]string{"sdk": "2025-11-25", "client": "2026-07-28"} {
		for transport, server := range transports {
			t.Run(revision+" "+transport, func(t *testing.T) {
				box := newSandbox(t)
				api := startDemo(t)
				box.useAPI(api.URL(), demo.Token)
				client := box.typescriptOf(flavour, server(box))

				if r := client.do(object{"do": "list"}); r.Revision != revision || len(r.Tools) != allTools {
					t.Errorf("want %d tools on %s, got %d on %s", allTools, revision, len(r.Tools), r.Revision)
				}
				contains(t, client.succeeds(demoRead, object{}), demoProject)

				client.gains("zero_maintenance_windows_list", api.Publish)
				contains(t, client.succeeds("zero_maintenance_windows_list", object{}), "mnt_sao")

				checkConfirmation(t, client)
			})
		}
	}
}

// checkConfirmation deletes a project: the person first says no, and then yes.
func checkConfirmation(t *testing.T, client typescript) {
	project := object{"project_id": "prj_relatorios"}
	for _, confirm := range []bool{false, true} {
		r := client.do(object{"do": "call", "tool": "zero_projects_delete", "arguments": project, "confirm": confirm})
		if r.IsError == confirm || len(r.Questions) != 1 {
			t.Fatalf("confirm is %v, and the client saw %+v", confirm, r)
		}
		contains(t, r.Questions[0].Message, demo.Org, "127.0.0.1", "prj_relatorios")
		form := r.Questions[0].RequestedSchema
		oneBoolean := len(form.Properties) == 1 && form.Properties["confirm"].Type == "boolean"
		if !oneBoolean || !slices.Equal(form.Required, []string{"confirm"}) {
			t.Errorf("want a form of one required boolean, got %+v", form)
		}
		after := client.do(object{"do": "call", "tool": "zero_projects_get", "arguments": project})
		if after.IsError != confirm {
			t.Errorf("confirm is %v, and reading the project then gives: %s", confirm, after.Text)
		}
	}
}

// TestTypeScriptOnPrism has nothing of ours but the server: the client, the contract and the API are other people's.
func TestTypeScriptOnPrism(t *testing.T) {
	t.Parallel()
	contract := corpusFile(t, "fly-machines.json")
	api := newSandbox(t).startPrism(contract, "/v1")
	connect := func(t *testing.T, flags ...string) typescript {
		box := newSandbox(t)
		box.useAPI(api.url, anyToken)
		api.take()
		return box.typescript("sdk", append(flags, "--org", anyOrg)...)
	}
	sent := func(t *testing.T, route string, status int) {
		t.Helper()
		got := api.take()
		answered := len(got) == 1 && got[0].route == route && got[0].status == status
		if !answered || got[0].authorization != "Bearer "+anyToken {
			t.Errorf("want %s, with the token, and status %d, got %+v", route, status, got)
		}
	}

	t.Run("read", func(t *testing.T) {
		api.publish(read(t, contract))
		client := connect(t)
		tools := client.do(object{"do": "list"}).Tools
		if !slices.Contains(tools, "zero_apps_list") || slices.Contains(tools, "zero_machines_create") {
			t.Errorf("want the reads only, got %v", tools)
		}
		contains(t, client.succeeds("zero_apps_list", object{}), `"total_apps"`)
		sent(t, "GET /apps?org_slug="+anyOrg, http.StatusOK)
	})

	t.Run("write", func(t *testing.T) {
		api.publish(read(t, contract))
		client := connect(t, "--overlay", newSandbox(t).label(contract), mutate)
		volume := object{"app_name": "loja", "name": "data", "region": "gru", "size_gb": 3, "encrypted": true}
		contains(t, client.succeeds("zero_volumes_create", volume), `"size_gb"`)
		sent(t, "POST /apps/loja/volumes", http.StatusOK)
	})

	t.Run("new operation", func(t *testing.T) {
		earlier := readDocument(t, contract)
		delete(earlier["paths"].(object), "/apps/{app_name}/volumes")
		api.publish(encode(t, earlier))
		client := connect(t, "--refresh", "100ms")
		client.gains("zero_volumes_list", func() { api.publish(read(t, contract)) })
		contains(t, client.succeeds("zero_volumes_list", object{"app_name": "loja"}), `"size_gb"`)
		sent(t, "GET /apps/loja/volumes", http.StatusOK)
	})
}
