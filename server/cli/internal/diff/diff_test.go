package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec"
)

func compile(t *testing.T, paths string) *spec.Contract {
	t.Helper()
	c, err := spec.Compile([]byte("openapi: 3.1.0\npaths:\n  /ping: {get: {}}\n  "+paths), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func lines(r *Report) (out []string) {
	for i, changes := range [][]LevelChange{r.Loosened, r.Tightened} {
		for _, c := range changes {
			out = append(out, fmt.Sprintf("%s %s %s>%s", []string{"loosened", "tightened"}[i], strings.TrimSpace(c.Name+" "+c.Field), c.From, c.To))
		}
	}
	for _, m := range r.Modes {
		if len(m.Gained)+len(m.Lost) > 0 {
			out = append(out, fmt.Sprintf("%s +%v -%v", m.Mode, m.Gained, m.Lost))
		}
	}
	for _, c := range r.Changed {
		out = append(out, c.Changes...)
	}
	return out
}

func TestCompare(t *testing.T) {
	post := func(name, label string) string {
		return fmt.Sprintf("/a: {post: {operationId: %s, x-zero-permission: %s}}", name, label)
	}
	body := func(schema string) string {
		return "/a: {post: {operationId: a, x-zero-permission: mutate, requestBody: {content: {application/json: {schema: {" + schema + "}}}}}}"
	}
	query := func(name string) string {
		return "/a: {get: {operationId: a, parameters: [{name: " + name + ", in: query, schema: {type: string}}]}}"
	}
	const guarded = "{type: string, x-zero-permission: never}"
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"another spelling": {post("a", "mutate"), post("a", "write"), nil},
		"never to unknown": {post("a", "never"), post("a", "what"), nil},
		"a new operation":  {"", post("a", "destructive"), []string{"destructive +[zero_a] -[]"}},
		"a removed one":    {post("a", "destructive"), "", []string{"destructive +[] -[zero_a]"}},
		"loosened":         {post("a", "destructive"), post("a", "mutate"), []string{"loosened zero_a destructive>mutate", "mutate +[zero_a] -[]"}},
		"tightened":        {post("a", "destructive"), post("a", "never"), []string{"tightened zero_a destructive>never", "destructive +[] -[zero_a]"}},
		"labelled at last": {post("a", "what"), post("a", "destructive"), []string{"loosened zero_a unknown>destructive", "destructive +[zero_a] -[]"}},
		"a floor holds":    {post("delete", "destructive"), post("delete", "read"), nil},
		"loosened under a new name": {post("a", "never"), post("b", "destructive"),
			[]string{"loosened zero_b never>destructive", "destructive +[zero_b] -[]"}},
		"moved": {post("a", "mutate"), strings.Replace(post("a", "mutate"), "/a", "/b", 1),
			[]string{"now POST /b, was POST /a", "its description changed"}},
		"arguments": {
			body("properties: {size: {type: integer}, old: {type: string}}"),
			body("required: [size], properties: {size: {type: integer}, tags: {type: array, items: {type: string}}}"),
			[]string{"~ size: integer, required, was integer", "+ tags: array of string", "- old"}},
		"an argument's description": {
			body("properties: {size: {type: integer, description: In megabytes}}"),
			body("properties: {size: {type: integer, description: In gigabytes}}"),
			[]string{"its arguments changed in their descriptions, order or other details"}},
		"a field loses its guard": {
			body("properties: {rules: {type: array, items: {properties: {id: {type: string}, plan: " + guarded + "}}}}"),
			body("properties: {rules: {type: array, items: {properties: {id: {type: string}, plan: {type: string}}}}}"),
			[]string{"loosened zero_a rules[].plan never>mutate"}},
		"a field gains one": {
			body("properties: {id: {type: string}, plan: {type: string}}"),
			body("properties: {id: {type: string}, plan: " + guarded + "}"),
			[]string{"tightened zero_a plan mutate>never"}},
		"the organisation becomes an argument": {
			"/a: {get: {operationId: a, parameters: [{name: space, in: query, x-zero-scope: org, schema: {type: string}}]}}",
			"/a: {get: {operationId: a, parameters: [{name: space, in: query, schema: {type: string}}]}}",
			[]string{"loosened zero_a space never>read"}},
		"it is renamed out of the binding": {query("org_id"), query("region"), []string{"loosened zero_a query org_id never>read", "+ region: string"}},
		"it is renamed into it":            {query("region"), query("org_id"), []string{"tightened zero_a query org_id read>never", "- region"}},
		"it is renamed within it":          {query("org_id"), query("tenant"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := Compare(compile(t, c.before), compile(t, c.after))
			if d := cmp.Diff(c.want, lines(r)); d != "" || r.Empty() != (c.want == nil) {
				t.Errorf("empty is %t; (-want +got):\n%s", r.Empty(), d)
			}
		})
	}
}

func TestSummaryStaysShort(t *testing.T) {
	var paths []string
	for _, name := range strings.Split("abcdefg", "") {
		paths = append(paths, fmt.Sprintf("/%s: {get: {operationId: %[1]s}}", name))
	}
	options := catalogue.Options{Mode: policy.Read}
	old, next := catalogue.New(compile(t, ""), options), catalogue.New(compile(t, strings.Join(paths, "\n  ")), options)
	for got, want := range map[string]string{
		catalogue.Summary(old, next): "8 tools, 7 added (zero_a, zero_b, zero_c, zero_d, zero_e, …)",
		catalogue.Summary(old, old):  "1 tool, listed as before",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
