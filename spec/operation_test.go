package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/internal/spectest"
)

func TestALabelKeepsWhatItHolds(t *testing.T) {
	for written, want := range map[string]string{
		"' read '": "read plain [{[]  read false false}]",
		"'true'":   "true plain [{[]  true false false}]",
		"False":    "(false) [{[]  false true false}]",
		"~":        "(empty) [{[]   false false}]",
		"{operator: OR, permissions: [a, b]}": "(operator: OR, permissions: a, b) [{[operator] ['operator'] OR false false} " +
			"{[permissions] ['permissions'][0] a false true} {[permissions] ['permissions'][1] b false true}]",
		"{level: never, level: read}": "(level: never, read) [{[level] ['level'] never false false} {[level] ['level'] read false false}]",
		"[a], x-zero-permission: [a]": "(a) [{[] [0] a false true}]",
		"[a], x-zero-permission: [b]": "((a) and (b)) conflict [{[] [0] a false true} {[] [0] b false true}]",
	} {
		label := compileWith(t, spectest.Head+"paths: {/a: {get: {x-zero-permission: "+written+"}}}").Operations[0].Label
		got := label.Text
		if label.Plain {
			got += " plain"
		}
		if label.Conflict {
			got += " conflict"
		}
		if got = fmt.Sprint(got, " ", label.Values); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestACommentHidesNoLabel(t *testing.T) {
	const asJSON = `{"openapi": "3.1.0", "paths": {"/a": {"get": {%s}}}}`
	for _, members := range []string{
		`"x-zero-permission ": "never"`,
		`/* people only */ "x-zero-permission": "never"`,
		`/**/"x-zero-permission"/* a */:/* b */"never"/* c */,`,
		"\"summary\": \"// no comment\", // people: only, \"really\" [\n \"x-zero-permission\": \"never\"",
	} {
		for _, around := range []string{"%s", "// Head\n%s // tail", "/* Head */%s"} {
			text := fmt.Sprintf(around, fmt.Sprintf(asJSON, members))
			spectest.Contains(t, labelled(compileWith(t, text)), "/a never")
		}
		overlay, err := spec.ParseOverlay(fmt.Appendf(nil,
			`{"overlay": "1.0.0", "actions": [{"target": "$.paths.*.get", "update": {%s}}]}`, members))
		if err != nil {
			t.Fatal(err)
		}
		spectest.Contains(t, labelled(compileWith(t, fmt.Sprintf(asJSON, ""), overlay)), "/a never")
	}
	bounded := `"parameters": [{"name": "n", "in": "query", "schema": {"maximum": 10 /* at once */}}]`
	spectest.Contains(t, spectest.Tools(compileWith(t, fmt.Sprintf(asJSON, bounded))), `"maximum":10`)
	flag := compileWith(t, fmt.Sprintf(asJSON, `"deprecated": true /* since May */`))
	spectest.Contains(t, flag.Operations[0].Description, "Deprecated")

	for _, text := range []string{
		`{openapi: 3.1.0, paths: {/a: {get: {/* people only */ "x-zero-permission": never}}}}`,
		spectest.Head + "paths:\n  /a:\n    get:\n      /* people only */ x-zero-permission: never",
		spectest.Head + "paths:\n  /a:\n    get:\n      deprecated: true // since May",
		spectest.Head + "paths: {/a: {get: {x-zero-permission:never}}}",
	} {
		_, err := spec.Compile([]byte(text))
		spectest.Contains(t, err, "YAML would misread it")
	}
	compileWith(t, spectest.Head+"paths: {/*/a/*/b: {get: {summary: See a // b}}, //c: {get: {}}}")
}

func TestRelativeServers(t *testing.T) {
	for _, c := range []struct{ server, contractPath, want string }{
		{".", "/v1/openapi.json", "/v1"},
		{"./", "/api/v1/openapi.json", "/api/v1"},
		{"../v2", "/api/v1/openapi.json", "/api/v2"},
		{"../../..", "/v1/openapi.json", ""},
		{"v1", "/api/openapi.json", "/api/v1"},
		{"api/v1", "/api/v1/openapi.json", "/api/v1"},
		{"/", "/v1/openapi.json", ""},
		{"/v2", "/v1/openapi.json", "/v2"},
		{"api.example/v2", "/v1/openapi.json", "/v2"},
		{"./v1", "", "/v1"},
	} {
		contract := compileWith(t, spectest.Head+"servers: [{url: '"+c.server+"'}]\npaths: {/a: {get: {}, put: {}}}")
		contract.Locate(c.contractPath)
		for _, op := range contract.Operations {
			if got := op.Servers[0].Path; got != c.want {
				t.Errorf("%q at %q: got %q, want %q", c.server, c.contractPath, got, c.want)
			}
		}
	}
}

func TestAWriteKeepsItsWarnings(t *testing.T) {
	const hosts = "Sets the hosts of a route."
	for _, c := range []struct{ method, rest, want string }{
		{"put", " Takes a list. Any host left out is removed. See the guide.", " Any host left out is removed."},
		{"put", " Os hosts omitidos são removidos.", " Os hosts omitidos são removidos."},
		{"post", "\n\n> **Warning**: open sessions\n> end at once.", " Warning: open sessions end at once."},
		{"post", "\n\n#### Notes\n- It is fast\n- This cannot be undone", " This cannot be undone"},
		{"post", "\n\n```\nthe host is removed\n```\n| a | the host is removed |", ""},
		{"put", " Takes a list. It needs the admin role.", ""},
		{"get", " Hosts that were removed are listed too.", ""},
	} {
		text := fmt.Sprintf("%spaths: {/a: {%s: {description: %q}}}", spectest.Head, c.method, hosts+c.rest)
		if got := compileWith(t, text).Operations[0].Description; got != hosts+c.want {
			t.Errorf("got %q, want %q", got, hosts+c.want)
		}
	}
}

func TestAChainOfReferencesHasOneLimit(t *testing.T) {
	chain := func(kind string, length int, end string) string {
		links := spectest.Repeat(length, "N%[1]d: {$ref: '#/components/"+kind+"/N%[2]d'}", ", ")
		return fmt.Sprintf("%s: {%s, N%d: %s}", kind, links, length, end)
	}
	for length, usable := range map[int]bool{150: true, 990: true, 1010: false} {
		c := compileWith(t, spectest.Head+`paths:
  /a: {get: {parameters: [{$ref: '#/components/parameters/N0'}]}}
  /b: {get: {parameters: [{name: q, in: query, schema: {$ref: '#/components/schemas/N0'}}]}}
  /c: {get: {}}
components: {`+chain("parameters", length, "{name: q, in: query}")+", "+chain("schemas", length, "{type: string}")+"}")
		for _, op := range c.Operations[:2] {
			if (op.Unusable == "") != usable || !usable && !strings.Contains(op.Unusable, "chain of references") {
				t.Errorf("%s, with a chain of %d: %q", op, length, op.Unusable)
			}
		}
	}
}
