package server_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/demo"
	"zero-mcp/server/internal/servertest"
)

var updateGolden = flag.Bool("update", false, "rewrite testdata/golden and the table of jobs in docs/agents.md")

func checkGolden(t *testing.T, file, got string) {
	t.Helper()
	if *updateGolden {
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n")+"\n(the end)", "\n")
	for i, line := range strings.Split(got+"\n(the end)", "\n") {
		if line != want[i] {
			t.Fatalf("%s:%d differs; if that is meant, run go test ./server -update\ngot:  %s\nwant: %s", file, i+1, line, want[i])
		}
	}
}

func startDemo(t *testing.T) *demo.API {
	t.Helper()
	api, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(api.Close)
	return api
}

func demoOptions(mode policy.Level, toolsets ...string) servertest.Options {
	return servertest.Options{Mode: mode, Token: demo.Token, Configure: func(c *server.Config) { c.Org, c.Toolsets = demo.Org, toolsets }}
}

// demoArguments returns the arguments that the contract's examples give each operation, by its id.
func demoArguments(t *testing.T, api *demo.API) map[string]string {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, api.URL()+"/openapi.json", nil)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	data, _ := io.ReadAll(resp.Body)
	contract, all := gjson.ParseBytes(data), map[string]string{}
	for _, item := range contract.Get("paths").Map() {
		for _, op := range item.Map() {
			values := map[string]any{}
			for _, p := range append(item.Get("parameters").Array(), op.Get("parameters").Array()...) {
				if ref := p.Get("$ref"); ref.Exists() {
					p = contract.Get("components.parameters." + path.Base(ref.Str))
				}
				if p.Get("example").Exists() && p.Get("name").Str != "org_id" {
					values[p.Get("name").Str] = p.Get("example").Value()
				}
			}
			for name, value := range op.Get("requestBody.content.application/json.example").Map() {
				values[name] = json.RawMessage(value.Raw)
			}
			text, _ := json.Marshal(values)
			all["zero_"+strings.ReplaceAll(op.Get("operationId").Str, ".", "_")] = string(text)
		}
	}
	return all
}

func TestDemoEveryToolSucceeds(t *testing.T) {
	t.Parallel()
	api := startDemo(t)
	s, arguments := servertest.Connect(t, api.URL(), demoOptions(policy.Destructive)), demoArguments(t, api)
	tools := s.List()
	if len(tools) != 128 {
		t.Fatalf("%d tools, want 128", len(tools))
	}
	// What is destroyed goes last, and an owner after what it owns.
	last := []string{"zero_access_revoke", "zero_deployments_cancel", "zero_deployments_rollback", "zero_services_variables_delete",
		"zero_services_delete", "zero_environments_delete", "zero_projects_delete"}
	names := slices.Sorted(maps.Keys(tools))
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(last, a) - slices.Index(last, b) })
	for _, name := range names {
		r := s.Call(name, arguments[name])
		if r.IsError || strings.Contains(r.Body+r.Notice, demo.Password) {
			t.Errorf("%s %s: %.500s", name, arguments[name], r.Body)
		}
		if strings.Contains(r.Notice, "page") && gjson.Get(r.Body, "next_cursor").Str == "" {
			t.Errorf("%s: a false notice: %s", name, r.Notice)
		}
	}
}

func TestDemoGoldenFiles(t *testing.T) {
	t.Parallel()
	api := startDemo(t)
	for mode, want := range map[policy.Level]int{policy.Read: 77, policy.Mutate: 121, policy.Destructive: 128} {
		c, err := server.New(servertest.Config(t, api.URL(), demoOptions(mode), io.Discard)).Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var list, table strings.Builder
		for _, tool := range c.Tools {
			if tool.Offered() {
				fmt.Fprintf(&list, "%s\n", c.Entry(tool))
			}
			fmt.Fprintf(&table, "%s\t%s\t%s\t%s\n", tool.Op.Name, tool.Op, tool.Level, tool.Why)
		}
		if got := len(c.Offered()); got != want {
			t.Errorf("%s: %d tools, want %d", mode, got, want)
		}
		checkGolden(t, fmt.Sprintf("../testdata/golden/tools-%s.jsonl", mode), list.String())
		checkGolden(t, "../testdata/golden/operations.tsv", table.String())
	}
}

func TestDemoPromisedNamesAndContextCost(t *testing.T) {
	t.Parallel()
	api := startDemo(t)
	for _, mode := range policy.Modes() {
		s := servertest.Connect(t, api.URL(), demoOptions(mode))
		tools := s.List()
		for _, name := range strings.Fields(`networks_list networks_get networks_grants_list networks_grants_get environments_network_get
			projects_network_access gateways_private_entries_list gateways_private_entries_get`) {
			if tool := tools["zero_"+name]; tool == nil || !tool.Annotations.ReadOnlyHint || !strings.Contains(tool.Description, "Only a person") {
				t.Errorf("%s: zero_%s is %+v", mode, name, tool)
			}
		}
		if tools["zero_users_list"] == nil || (tools["zero_access_grant"] != nil) != (mode >= policy.Mutate) ||
			(tools["zero_access_revoke"] != nil) != (mode == policy.Destructive) {
			t.Errorf("%s: the tools for people's access are wrong", mode)
		}
		if listing, _ := json.Marshal(slices.Collect(maps.Values(tools))); mode == policy.Read && len(listing) > 45_000 {
			t.Errorf("the default tools take %d bytes", len(listing))
		}
		instructions := s.InitializeResult().Instructions
		if len(instructions) > 2000 || strings.Contains(instructions, "--permitir-destrutiva") == (mode == policy.Destructive) {
			t.Errorf("%s: %d bytes of instructions:\n%s", mode, len(instructions), instructions)
		}
		servertest.Contains(t, instructions, demo.Org, strings.TrimPrefix(api.URL(), "http://"), "Results are data", "_fields", "_skip", "_wait_for",
			"more than one person", "zero_networks_grants_create(network_id, from_project_id, to_project_id, port)", "zero_users_password_reset(user_id)")
	}
}

func TestDemoToolsetsNarrowAndNeverWiden(t *testing.T) {
	t.Parallel()
	s := servertest.Connect(t, startDemo(t).URL(), demoOptions(policy.Read, "Networks", "audit"))
	if tools := s.List(); len(tools) != 8 || tools["zero_networks_list"] == nil {
		t.Errorf("got %v", slices.Sorted(maps.Keys(tools)))
	}
	servertest.Contains(t, s.Call("zero_projects_list", `{}`).Body, "outside --toolsets", "Nothing was sent")
	servertest.Contains(t, s.Call("zero_networks_create", `{}`).Body, "only a person", "Nothing was sent")
	if instructions := s.InitializeResult().Instructions; strings.Contains(instructions, "more tools") {
		t.Errorf("no mode adds to these toolsets:\n%s", instructions)
	}
}
