package catalogue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
)

// posting returns a path whose POST takes n fields, in whose schema %[1]d is the field's number.
func posting(path string, n int, field string) string {
	fields := make([]string, n)
	for i := range fields {
		fields[i] = fmt.Sprintf("f%[1]d: "+field, i)
	}
	body := "{content: {application/json: {schema: {properties: {" + strings.Join(fields, ",") + "}}}}}"
	return path + ": {post: {x-zero-permission: mutate, summary: Make one, requestBody: " + body + "}}"
}

func TestNoDefinitionIsTooLarge(t *testing.T) {
	var paths []string
	for n := 40; n < 400; n += 37 {
		paths = append(paths,
			posting(fmt.Sprint("/plain", n), n, "{type: string, description: 'Counted in ms, since shift %[1]d'}"),
			posting(fmt.Sprint("/escaped", n), n, "{enum: ['<<<&&&>>>%[1]d'], description: 'a < b & c > d'}"),
			posting(fmt.Sprint("/nested", n), n, "{properties: {a: {type: array, items: {required: [b%[1]d]}}}}"))
	}
	c := build(t, policy.Mutate, paths...)
	if len(c.Offered()) != len(paths) {
		t.Fatalf("%d of %d are offered", len(c.Offered()), len(paths))
	}
	for _, tool := range c.Offered() {
		sent, err := json.Marshal(json.RawMessage(c.Entry(tool)))
		if err != nil || len(sent) > args.MaxDefinition {
			t.Errorf("%s: %d bytes, %v", tool.Op.Name, len(sent), err)
		}
		last := tool.Signature().Arguments[len(tool.Signature().Arguments)-1].Name
		if full := string(c.Definition(tool, 1<<20)); strings.Contains(full, "Abridged") || !strings.Contains(full, last) {
			t.Errorf("%s is not shown in full: %.200s", tool.Op.Name, full)
		}
	}
}

func TestAListPastItsLimitLosesItsLastTools(t *testing.T) {
	var paths []string
	for i := range 10 {
		paths = append(paths, posting(fmt.Sprint("/a", i), 100, "{enum: [v%[1]d]}"))
	}
	c := build(t, policy.Mutate, paths...)
	const limit = 4 * args.MaxDefinition
	c.list(limit)
	last := c.Tools[len(c.Tools)-1]
	if len(c.Listing) > limit || !json.Valid(c.Listing) || !c.Tools[0].Offered() || !strings.Contains(last.Withheld, "limit") {
		t.Errorf("%d bytes, and the last is withheld for %q", len(c.Listing), last.Withheld)
	}
}

func TestDescriptions(t *testing.T) {
	const body = "requestBody: {content: {application/json: {schema: {properties: {a: {}}}}}}"
	c := build(t, policy.Mutate,
		"/a: {get: {summary: Get a snapshot, description: Returns the details of a specific snapshot.}}",
		"/b: {get: {summary: Get a snapshot, description: Returns its size in bytes.}}",
		"/c: {put: {x-zero-permission: mutate, summary: Set it, "+body+"}}",
		"/d: {patch: {x-zero-permission: mutate, summary: Change it, "+body+"}}")
	for name, want := range map[string]string{
		"zero_get_a":   "Get a snapshot",
		"zero_get_b":   "Get a snapshot. Returns its size in bytes.",
		"zero_put_c":   "Set it. " + c.Find("zero_put_c").EditNote(),
		"zero_patch_d": "Change it. Merges.",
	} {
		if got := c.Find(name).Description(); got != want {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
}

// BenchmarkNew builds the catalogue of the file that ZERO_BENCH_CONTRACT names, or of the demo's contract.
func BenchmarkNew(b *testing.B) {
	data, err := os.ReadFile(cmp.Or(os.Getenv("ZERO_BENCH_CONTRACT"), "../../demo/openapi.yaml"))
	if err != nil {
		b.Fatal(err)
	}
	contract, err := spec.Compile(data, nil)
	if err != nil {
		b.Fatal(err)
	}
	for _, op := range contract.Operations {
		if op.Label == nil && !op.SafeMethod() {
			op.Label = spec.PlainLabel("mutate")
		}
	}
	for b.Loop() {
		New(contract, Options{Mode: policy.Destructive})
	}
}
