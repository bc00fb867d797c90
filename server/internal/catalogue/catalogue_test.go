package catalogue

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/spec"
)

func build(t *testing.T, mode policy.Level, paths ...string) *Catalogue {
	t.Helper()
	contract, err := spec.Compile([]byte("openapi: 3.1.0\npaths:\n  "+strings.Join(paths, "\n  ")), nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(contract, Options{Mode: mode})
}

func TestInstructionsCountHigherModes(t *testing.T) {
	c := build(t, policy.Read, "/a: {x-zero-permission: mutate, post: {}, patch: {}, delete: {}}")
	text := Instructions(c, policy.Read, "org_1", "api.test")
	for _, want := range []string{"2 more tools create", "1 more tool can delete"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestToolsetsWithin(t *testing.T) {
	const below = "{parameters: [{name: id, in: path, required: true}], get: {tags: [%s]}}"
	c := build(t, policy.Read,
		"/a: {get: {tags: [big one]}}", "/b: {get: {tags: [big one]}}",
		"/projects: {get: {tags: [projects]}}",
		"/projects/{id}/c: "+fmt.Sprintf(below, "jobs"), "/projects/{id}/d: "+fmt.Sprintf(below, "jobs"))
	for limit, want := range map[int][]string{0: {"projects"}, 2: {"projects"}, 4: {"projects", "big-one"}} {
		if got := c.ToolsetsWithin(limit); !slices.Equal(got, want) {
			t.Errorf("within %d: %q, want %q", limit, got, want)
		}
	}
}

func TestInstructionsClaimOnlyWhatIsTrue(t *testing.T) {
	in := func(name string) string {
		return fmt.Sprintf("/%[1]ss/{%[1]s}/apps: {get: {parameters: [{name: %[1]s, in: path}]}}", name)
	}
	for path, want := range map[string]string{
		in("org"):          "in organisation acme, which is filled in",
		in("team"):         "in team acme, which is filled in",
		"/apps: {get: {}}": "the token alone limits",
	} {
		text := Instructions(build(t, policy.Read, path), policy.Read, "acme", "api.test")
		if !strings.Contains(text, want) || strings.Count(text, "filled in") != strings.Count(want, "filled in") {
			t.Errorf("%s: want %q in:\n%s", path, want, text)
		}
	}
}

func TestInstructionsAreBounded(t *testing.T) {
	paths := []string{"/a: {get: {parameters: [{name: org, in: query}]}, post: {x-zero-permission: mutate}}",
		"/b: {delete: {x-zero-permission: destructive}}"}
	for i := range 200 {
		paths = append(paths, fmt.Sprintf("/c%d: {post: {x-zero-permission: never}}", i))
	}
	long := strings.Repeat("é", 500)
	for _, c := range []*Catalogue{build(t, policy.Read, paths...), nil} {
		if text := Instructions(c, policy.Read, long, long); len(text) > maxInstructions {
			t.Errorf("%d bytes:\n%s", len(text), text)
		}
	}
}
