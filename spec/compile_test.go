package spec_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zero-mcp/spec/internal/spectest"

	"golang.org/x/text/encoding/unicode"

	"zero-mcp/spec"
	"zero-mcp/spec/internal/tree"
)

const anchoredYAML = spectest.Head + `x-common: &common
  summary: Ação 🚀
  parameters: [{name: id, in: path, schema: {type: string, maxLength: 9}}]
paths:
  /a/{id}:
    get:
      <<: *common
      responses: {200: {content: {application/json: {}}}}
    put: *common
`

func utf16(order unicode.Endianness, s string) string {
	s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
	return s
}

func TestSpellingsGiveTheSameTools(t *testing.T) {
	extra := func(members string) string { return "{" + members + "," + spectest.CleanJSON[1:] }
	spellings := map[string]string{
		"JSON":                 spectest.CleanJSON,
		"BOM":                  "\uFEFF" + spectest.CleanYAML,
		"BOM in JSON":          "\uFEFF" + spectest.CleanJSON,
		"CRLF":                 strings.ReplaceAll(spectest.CleanYAML, "\n", "\r\n"),
		"CR in JSON":           strings.ReplaceAll(spectest.CleanJSON, "\n", "\r"),
		"tabs":                 "\t" + strings.ReplaceAll(spectest.CleanJSON, " \"", "\t\"") + "\t",
		"tabs in YAML":         strings.ReplaceAll(spectest.CleanYAML, "  ", "\t"),
		"stray tabs in YAML":   strings.NewReplacer(": ", ":\t", "\n", "\t\n\t\n").Replace(spectest.CleanYAML),
		"UTF-16LE":             utf16(unicode.LittleEndian, spectest.CleanJSON),
		"UTF-16BE":             utf16(unicode.BigEndian, spectest.CleanYAML),
		"anchors":              anchoredYAML,
		"document markers":     "%YAML 1.2\n---\n" + spectest.CleanYAML + "...\n",
		"unquoted status":      strings.ReplaceAll(spectest.CleanYAML, "'200'", "200"),
		"controls in YAML":     spectest.CleanYAML + "x-note: it\u0080\u0099s\x7f\n",
		"escaped slashes":      strings.ReplaceAll(spectest.CleanJSON, "/", `\/`),
		"surrogate pairs":      strings.ReplaceAll(spectest.CleanJSON, "🚀", `\ud83d\uDE80`),
		"a lone surrogate":     extra(`"x-note": "\ud83d"`),
		"controls in JSON":     extra("\"x-note\": \"\x7f\u0080\u0085\u2028\uFFFF\uFEFF\""),
		"a colon on its own":   strings.ReplaceAll(spectest.CleanJSON, `":`, "\"\n:"),
		"a long key":           extra(`"x-` + strings.Repeat("k", 5000) + "\": \"\x7f\""),
		"a repeated key":       extra(`"paths": {}`),
		"a repeated path":      strings.Replace(spectest.CleanYAML, "    put:", "  /a/{id}:\n    put:", 1),
		"a repeated operation": strings.Replace(spectest.CleanYAML, "    put:", "    put: {}\n    put:", 1),
	}
	overlay, err := spec.ParseOverlay([]byte(`{"overlay": "1.0.0", "info": {"title": "\ud83d\ude80", "version": "1"},
		"actions": [{"target": "$.paths['\/a\/{id}'].put", "update": {"x-zero-permission": "mutate"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, overlay := range []*spec.Overlay{nil, overlay} {
		clean, err := spec.Compile([]byte(spectest.CleanYAML), overlay)
		if err != nil || (clean.Operations[1].Label == nil) != (overlay == nil) {
			t.Fatal(err, clean)
		}
		for name, spelling := range spellings {
			if c, err := spec.Compile([]byte(spelling), overlay); err != nil {
				t.Errorf("%s, overlay %t: %v", name, overlay != nil, err)
			} else if got, want := spectest.Tools(c), spectest.Tools(clean); got != want {
				t.Errorf("%s, overlay %t:\n%swant:\n%s", name, overlay != nil, got, want)
			}
		}
	}
}

func TestOverlayChangesOnlyItsTarget(t *testing.T) {
	overlay, err := spec.ParseOverlay([]byte(`overlay: 1.0.0
info: {title: t, version: '1'}
actions:
  - {target: "$.paths['/a'].post", update: &read {x-zero-permission: read}}
  - {target: "$.paths['/c'].post", update: *read}
  - {target: "$.paths['/gone']", remove: true}
  - {target: "$.paths['/missing']", remove: true}
`))
	if err != nil {
		t.Fatal(err)
	}
	c, err := spec.Compile([]byte(spectest.Head+"paths: {/gone: {post: &gone {}}, /a: {post: &op {}}, /b: {post: *op}, /c: {post: *gone}}"), overlay)
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, op := range c.Operations {
		labels = append(labels, fmt.Sprint(op.Path, " ", op.Label))
	}
	spectest.Contains(t, labels, "[/a read /b <nil> /c read]")
	spectest.Contains(t, c.Warnings, "/missing")
}

func TestOverlayOnJSON(t *testing.T) {
	const contract = `{"openapi":"3.1.0","components":{"parameters":{"p":{"name":"old","in":"query"}}},
		"paths":{"/a":{"post":{"parameters":[{"$ref":"#/components/parameters/p"}]}},"/b":{"post":{}}}}`
	const label, remove = `{target: "$.paths['/a'].post", update: {x-zero-permission: read}}`, `{target: "$['paths']['/b']", remove: true}`
	for actions, want := range map[string]string{
		label + "," + remove: "1 read old",
		label + `,{target: "$.components.parameters.p", update: {name: new}}`:                     "2 read new",
		`{target: "$.paths[?$.components.parameters.p].post", update: {x-zero-permission: read}}`: "2 read old",
	} {
		overlay, err := spec.ParseOverlay([]byte("overlay: 1.0.0\ninfo: {title: t, version: '1'}\nactions: [" + actions + "]"))
		if err != nil {
			t.Fatal(err)
		}
		c, err := spec.Compile([]byte(contract), overlay)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(len(c.Operations), " ", c.Operations[0].Label, " ", c.Operations[0].Params[0].Name); got != want {
			t.Errorf("%s: got %s, want %s", actions, got, want)
		}
	}
}

func TestFaultyDocuments(t *testing.T) {
	bomb := spectest.Head + "x-0: &a0 [x]\n" + spectest.Repeat(40, "x-%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]", "\n") + "\npaths: {/a: {get: {}}}"
	cases := []struct {
		document, want string
		notContract    bool
	}{
		{" \n", "empty", true},
		{"<!doctype html><title>Log in to openapi</title>", "login", true},
		{`{"error":"unauthorised"}`, `no "openapi" version`, true},
		{`["openapi"]`, `no "openapi" version`, true},
		{"See: the openapi page: it has all", `no "openapi" version`, true},
		{"Not Found", `no "openapi" version`, true},
		{`{"swagger":"1.2","paths":{}}`, "2.0 or OpenAPI 3 is needed", false},
		{"openapi: 4.0.0\npaths: {}", "3.0, 3.1 or 3.2 is needed", false},
		{spectest.CleanJSON[:100], "cut short", false},
		{strings.ReplaceAll(spectest.CleanYAML, "ç", "\xe7"), "UTF-8", false},
		{spectest.Head + "paths: {}", "no operations", false},
		{spectest.Head + "paths: {/a: {$ref: '#/paths/~1a'}}", "loops", false},
		{strings.Repeat(" ", spec.MaxContract+1), "limit of 64 MiB", false},
		{`{"openapi":"3.1.0","x":[` + strings.Repeat("0,", tree.MaxValues) + `0]}`, "limit of 4 million values", false},
		{`{"openapi":"3.1.0","x":` + spectest.Nest("[", "", "]", 20_000) + `}`, "depth", false},
		{`{"openapi":"3.1.0",/**/"x":` + strings.Repeat("[", 3_900_000), "depth", false},
		{bomb, "aliases expand past the limit", false},
		{spectest.Head + "paths: &p {/a: {get: {x-self: *p}}}", "aliases expand past the limit", false},
	}
	overlay, err := spec.ParseOverlay([]byte("{overlay: 1.0.0, info: {title: t, version: '1'}, actions: [{target: $..x, update: {}}]}"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, overlay := range []*spec.Overlay{nil, overlay} {
			_, err := spec.Compile([]byte(c.document), overlay)
			if spectest.Contains(t, err, c.want); errors.Is(err, spec.ErrNotContract) != c.notContract {
				t.Errorf("%.40q: %v", c.document, err)
			}
		}
	}
}

func TestOneFaultCostsOneOperation(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a reference was fetched") }))
	defer elsewhere.Close()
	file := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(file, []byte(`{"type":"string"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	body := func(schema string) string {
		return "requestBody: {content: {application/json: {schema: " + schema + "}}}"
	}
	components := "Outer: {properties: {a: @Gone}}, Loop: {allOf: [@Loop]}, B0: &b0 {}, " +
		spectest.Repeat(16, "B%[2]d: &b%[2]d {allOf: [*b%[1]d, *b%[1]d]}", ", ")
	for operation, want := range map[string]string{
		body("@Gone"):  "points to nothing",
		body("@Outer"): "points to nothing",
		body("@Loop"):  "in terms of itself",
		body("@B16"):   "expands past the limit",
		body("{$ref: '" + elsewhere.URL + "/s.json'}"):                     "not followed",
		body("{$ref: 'file://" + filepath.ToSlash(file) + "'}"):            "not followed",
		body("{$ref: '" + file + "'}"):                                     "not followed",
		body(spectest.Nest("{items: ", "{}", "}", 200)):                    "limit of 100 levels",
		body("{$ref: '#gone'}"):                                            "points to nothing",
		body("{$id: '" + elsewhere.URL + "/', items: {$ref: s.json}}"):     "not followed",
		"parameters: [{name: '', in: header}]":                             "",
		"requestBody: {content: {text/plain: {schema: {type: integer}}}}":  "",
		"$ref: 'operations/bad.yaml'":                                      "not followed",
		"parameters: [{$ref: 'other.yaml#/p'}]":                            "not followed",
		"parameters: [{name: apiKey, in: query, required: true}]":          "is a credential",
		"parameters: [{name: api_key, in: query, required: true}]":         "",
		"parameters: [{name: a, in: body}]":                                "OpenAPI 3 does not have",
		"requestBody: {content: {text/xml: {schema: {type: array}}}}":      "cannot be built",
		"responses: {200: {content: {application/json: {schema: @Gone}}}}": "",
	} {
		c := spectest.Compile(t, spectest.WithReferences(spectest.Head+"paths: {/bad: {post: {"+operation+"}}, /good: {post: {"+body("@B1")+"}}}\ncomponents: {securitySchemes: {k: {type: apiKey, in: query, name: api_key}}, schemas: {"+components+"}}"))
		if bad, good := c.Operations[0].Unusable, c.Operations[1].Unusable; good != "" || (bad == "") != (want == "") || !strings.Contains(bad, want) {
			t.Errorf("%.80s: got %q and %q, want %q", operation, bad, good, want)
		}
	}
}

func TestLabelsThatConflictAreNoLevel(t *testing.T) {
	for _, item := range []string{
		"{post: {x-zero-permission: never, x-zero-permission: read}}",
		"{post: {x-zero-permission: never, X-Zero-Permission: read}}",
	} {
		spectest.Contains(t, spectest.Compile(t, spectest.Head+"paths: {/a: "+item+"}").Operations[0].Label, "(never and read)")
	}
}

func TestPathItemsByReference(t *testing.T) {
	c := spectest.Compile(t, spectest.Head+`paths: {/a: {$ref: '#/components/pathItems/A', x-zero-permission: never}, /b: {$ref: '#/paths/~1a', summary: Of B}}
components: {pathItems: {A: {summary: Of A, get: {}, additionalOperations: {COPY: {}}}}}`)
	spectest.Contains(t, spectest.Tools(c), "zero_copy_a COPY /a Of A [] <nil> never")
	spectest.Contains(t, spectest.Tools(c), "zero_get_b GET /b Of B [] <nil> never")
	spectest.Contains(t, c.Operations[2].Pointer, "$['components']['pathItems']['A']['get']")
}

func TestOperationsByReference(t *testing.T) {
	c := spectest.Compile(t, spectest.Head+`paths: {/a: {get: {$ref: '#/x-operations/a'}}}
x-operations: {a: {operationId: peek, x-zero-permission: never}}`)
	spectest.Contains(t, c.Operations[0].Name, "zero_peek")
	spectest.Contains(t, c.Operations[0].Label, "never")
}

func TestHeadersWithAVendorsPrefix(t *testing.T) {
	op := spectest.Compile(t, spectest.Head+`paths: {/a: {post: {parameters: [{name: X-Acme-Api-Key, in: header}, {name: X-Acme-Idempotency-Key, in: header},
  {name: X-Next-Token, in: header}, {name: has_api_key, in: query}]}}}`).Operations[0]
	spectest.Contains(t, op.IdempotencyHeader, "X-Acme-Idempotency-Key")
	if len(op.Params) != 2 || op.Params[0].Name != "X-Next-Token" {
		t.Errorf("want no credential among the arguments, got %s", spectest.Tools(&spec.Contract{Operations: []*spec.Operation{op}}))
	}
}

func TestNames(t *testing.T) {
	cases := [][2]string{
		{"/1: {get: {operationId: networks.grants.list}}", "zero_networks_grants_list"},
		{"/2: {get: {operationId: listVPCsByID}}", "zero_list_vpcs_by_id"},
		{"/3: {get: {operationId: repos/criação-rápida}}", "zero_repos_criacao_rapida"},
		{"'/4/{id}/logs': {get: {}}", "zero_get_4_id_logs"},
		{"/5: {get: {operationId: 列表}}", "zero_get_5"},
		{"/6: {get: {operationId: sameName}}", "zero_same_name_get"},
		{"/7: {put: {operationId: same_name}}", "zero_same_name_8a5efa"},
		{"/8: {put: {operationId: same.name}}", "zero_same_name_07c49d"},
		{"/9: {get: {operationId: actions/list-selected-repositories-enabled-for-the-github-actions-of-organization}}", "zero_actions_list_selected_"},
		{"/11: {get: {operationId: organizations.projects.environments.services.deployments.logs.list}}", "zero_organizations_projects_logs_list_"},
		{"/10: {get: {operationId: " + strings.Repeat("x", 70) + "}}", "zero_xxxx"},
	}
	names := func() map[string]string {
		var paths []string
		for _, c := range cases {
			paths = append(paths, c[0])
		}
		byPath := map[string]string{}
		for _, op := range spectest.Compile(t, spectest.Head+"paths: {"+strings.Join(paths, ", ")+"}").Operations {
			byPath[op.Path] = op.Name
		}
		return byPath
	}
	first := names()
	slices.Reverse(cases)
	second, seen := names(), map[string]bool{}
	for _, c := range cases {
		path, _, _ := strings.Cut(c[0], ":")
		path = strings.Trim(path, "'")
		name := first[path]
		if !strings.HasPrefix(name, c[1]) || !spectest.ValidName.MatchString(name) || name != second[path] || seen[name] {
			t.Errorf("%s: got %s, then %s; want %s", c[0], name, second[path], c[1])
		}
		seen[name] = true
	}
}

func TestTheFormatIsNamedAsTheContractNamesIt(t *testing.T) {
	for head, want := range map[string]string{"openapi: 3.1.0": "OpenAPI 3.1.0", "swagger: '2.0'": "Swagger 2.0"} {
		if got := spectest.Compile(t, head+"\npaths: {/a: {get: {}}}").Format; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
