package spec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/internal/spectest"
)

const overlayHead = "overlay: 1.0.0\ninfo: {title: t, version: '1'}\n"

func overlayOf(t testing.TB, actions string) *spec.Overlay {
	t.Helper()
	overlay, err := spec.ParseOverlay([]byte(overlayHead + "actions: [" + actions + "]"))
	if err != nil {
		t.Fatal(actions, err)
	}
	return overlay
}

func compileWith(t testing.TB, contract string, overlays ...*spec.Overlay) *spec.Contract {
	t.Helper()
	c, err := spec.Compile([]byte(contract), overlays...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// labelled lists the operations that have a label, with it.
func labelled(c *spec.Contract) string {
	var all []string
	for _, op := range c.Operations {
		if op.Label != nil {
			all = append(all, op.Path+" "+op.Label.Text)
		}
	}
	return strings.Join(all, ", ")
}

// idleActions change nothing, and are enough for an overlay to be worth an index.
var idleActions = strings.Repeat(`, {target: "$.nothing", remove: true}`, 20)

func TestFiltersFollowTheRFC(t *testing.T) {
	const contract = spectest.Head + `paths:
  /a: {get: {operationId: aCreate, summary: "it's (a), b]", x-team: {name: core}}}
  /b: {get: {operationId: createB, tags: [x, y]}}
  /c: {get: {operationId: 12, x-pattern: '.*'}}
  /d: {get: {}}`
	for filter, want := range map[string]string{
		`match(@.operationId,'create.*')`:                               "/b",
		`search(@.operationId, '[cC]reate')`:                            "/a /b",
		`!match(@.operationId, 'create.*')`:                             "/a /c /d",
		`match(@.operationId, @['x-pattern'])`:                          "",
		`match(@.operationId, '1.')`:                                    "",
		`match(@.operationId, 'a|createB')`:                             "/b",
		`search(@.summary, '\\(a\\), b]')`:                              "/a",
		`@.summary == 'it\'s (a), b]'`:                                  "/a",
		`'createB' == @.operationId`:                                    "/b",
		`@.operationId != 'createB'`:                                    "/a /c /d",
		`!(@.operationId == 'createB')`:                                 "/a /c /d",
		`(@['x-team'].name == 'core' || @.operationId=='createB')`:      "/a /b",
		`@.operationId == 'createB' || @['x-pattern']`:                  "/b /c",
		`@.tags[0] == 'x' && @.operationId == 'createB'`:                "/b",
		`(@.summary || @.tags) && @.operationId == 'aCreate'`:           "/a",
		`!@.tags && @.operationId`:                                      "/a /c",
		`!@.operationId || @.tags`:                                      "/b /d",
		`! (@.tags) && !match(@.operationId, 'a.*') && @.operationId`:   "/c",
		`@.operationId && !@.tags[?!@.x] || @.operationId == 'createB'`: "/a /b /c",
		`search( @.operationId , "B" )`:                                 "/b",
		`@.operationId == 'create\u0042'`:                               "/b",
		`@.summary == 'it\u0027s (a), b]'`:                              "/a",
		`@.operationId == 12.0`:                                         "/c",
		`@.tags[-1] == 'y'`:                                             "/b",
		`search(@.operationId, '^a|B$')`:                                "/a /b",
		`match(@.operationId, '(?i)CREATEb')`:                           "/b",
		`match(@.operationId, 'x?createB')`:                             "/b",
		`@.tags[?@ == 'y']`:                                             "/b",
		`@.tags[?search(@, 'y')]`:                                       "/b",
		`@.operationId == 'createB' && $.info.title`:                    "/b",
		`@.operationId == 'createB', ?@['x-pattern']`:                   "/b /c",
	} {
		for _, more := range []string{"", idleActions} {
			action := fmt.Sprintf("{target: %q, update: {x-zero-permission: never}}", "$.paths.*[?"+filter+"]")
			got := labelled(compileWith(t, contract, overlayOf(t, action+more)))
			got = strings.NewReplacer(" never", "", ",", "").Replace(got)
			if fmt.Sprint(sortedFields(got)) != fmt.Sprint(sortedFields(want)) {
				t.Errorf("%s, indexed %t: got %q, want %q", filter, more != "", got, want)
			}
		}
	}
}

func sortedFields(text string) []string { return slices.Sorted(strings.FieldsSeq(text)) }

func TestAnIndexGivesWhatAWalkDoes(t *testing.T) {
	const contract = spectest.Head + `paths:
  /a?q: {get: {summary: A, tags: [x, y, z], parameters: [{name: p, in: query}, {name: q, in: query, schema: {type: string, maxLength: 3}}]}}
  /b: {summary: Of B, put: {operationId: b, tags: [y]}, post: {summary: C}}`
	const indexing = `{target: "$..[?@.name == 'none']", remove: true}, `
	for _, actions := range []string{
		`{target: $.paths.*.*.tags, update: w}`,
		`{target: $..parameters.*.schema, update: {minLength: 1}}`,
		`{target: "$.paths['/a?q'].get", update: {tags: [w], summary: New}}`,
		`{target: "$.paths.*[?@.tags[0] == 'y']", update: {x-zero-permission: never}}`,
		`{target: "$..[?@.name == 'q'].schema", update: {maxLength: 1}}`,
		`{target: "$..parameters[1][?@.type == 'string']", update: {maxLength: 1}}`,
		`{target: "$.paths[?@.*.operationId].*", remove: true}`,
		`{target: "$.paths[?@.summary].post", remove: true}`,
		`{target: "$.paths[?@.put.operationId == 'b'].post", remove: true}`,
		`{target: "$.paths.*.get.parameters[0]", remove: true}, {target: "$.paths.*.get.parameters[0].schema", update: {maxLength: 1}}`,
		`{target: $.paths, update: {/c: {get: {summary: E}}}}, {target: "$.paths.*[?@.summary == 'E']", update: {x-zero-permission: read}}`,
		`{target: "$.paths['/b'].post", update: {summary: D}}, {target: "$.paths.*[?@.summary == 'D']", remove: true}`,
		`{target: "$.paths['/b'].post", update: {summary: D}}, {target: "$.paths.*[?@.summary == 'C']", remove: true}`,
		`{target: "$.paths['/b'].post", remove: true}, {target: "$.paths[?@.post.summary == 'C']", remove: true}`,
		`{target: "$.paths['/b'].put.operationId~", update: summary}, {target: "$.paths.*[?@.summary == 'b']", remove: true}`,
		`{target: "$.paths['/b'].put", copy: "$.paths['/b'].post"}, {target: "$.paths.*[?@.summary == 'C']", update: {deprecated: true}}`,
	} {
		walked := spectest.Tools(compileWith(t, contract, overlayOf(t, actions)))
		indexed := spectest.Tools(compileWith(t, contract, overlayOf(t, indexing+actions+idleActions)))
		if walked != indexed || walked == spectest.Tools(compileWith(t, contract)) {
			t.Errorf("%s:\n%swant a change, and:\n%s", actions, indexed, walked)
		}
	}
}

// manyFilters returns a contract with n operations, and an overlay with a filter for each.
func manyFilters(t testing.TB, n int, filter string) (string, *spec.Overlay) {
	contract := spectest.Head + "paths: {" + spectest.Repeat(n, "/p%[1]d: {post: {operationId: op%[1]d, x-n: %[2]d}}", ", ") + "}"
	action := `{target: "$.paths.*[?` + filter + `]", update: {x-zero-permission: mutate, x-n: %[2]d}}`
	return contract, overlayOf(t, spectest.Repeat(n, action, ", "))
}

var filterForms = []string{`@.operationId == 'op%[1]d'`, `match(@.operationId, 'op%[1]d')`, `@['x-n'] == %[2]d`}

func TestFiltersAllocateInProportion(t *testing.T) {
	for _, filter := range filterForms {
		allocations := func(n int) float64 {
			contract, overlay := manyFilters(t, n, filter)
			return testing.AllocsPerRun(1, func() {
				if got := strings.Count(labelled(compileWith(t, contract, overlay)), "mutate"); got != n {
					t.Errorf("%d of %d operations are labelled", got, n)
				}
			})
		}
		if growth := allocations(400) / allocations(100); growth > 6 {
			t.Errorf("%s: four times the work takes %.0f times the allocations", filter, growth)
		}
	}
}

func BenchmarkFilters(b *testing.B) {
	for _, filter := range filterForms {
		for _, n := range []int{1500, 15_000} {
			b.Run(fmt.Sprint(filter[:5], n), func(b *testing.B) {
				contract, overlay := manyFilters(b, n, filter)
				for b.Loop() {
					compileWith(b, contract, overlay)
				}
			})
		}
	}
}

func TestOverlaysApplyInOrder(t *testing.T) {
	const contract = spectest.Head + "paths: {/a: {post: {x-zero-permission: [admin]}}, /b: {post: {}}}"
	first := overlayOf(t, `{target: "$.paths.*.post", update: {x-zero-permission: mutate}}`)
	second := overlayOf(t, `{target: "$.paths['/b'][?@['x-zero-permission'] == 'mutate']", update: {x-zero-permission: never}}`)
	// Twice, since an overlay that shared its nodes with a contract would be changed by the next one.
	for range 2 {
		if got := labelled(compileWith(t, contract, first, second)); got != "/a mutate, /b never" {
			t.Errorf("got %s", got)
		}
	}
}

func TestReusableActions(t *testing.T) {
	overlay, err := spec.ParseOverlay([]byte(overlayHead + `
components: {actions: {forbid: {fields: {update: {x-zero-permission: never}}}}}
actions: [{target: "$.paths['/a'].get", $ref: '#/components/actions/forbid'}]`))
	if err != nil {
		t.Fatal(err)
	}
	spectest.Contains(t, labelled(compileWith(t, spectest.Head+"paths: {/a: {get: {}}}", overlay)), "/a never")
}

func TestFaultyOverlays(t *testing.T) {
	doubling := strings.Repeat(`{target: $.info.x, copy: $.info.x}, `, 40)
	for text, want := range map[string]string{
		"":                            "it is empty",
		"openapi: 3.1.0":              `no "overlay" version`,
		"overlay: 2.0.0\nactions: []": "1.x is needed",
		overlayHead:                   `no "actions" list`,
		overlayHead + "actions: [{}]": `action 1: it has no "target"`,
		overlayHead + "actions: [{target: $.info}]":                                     `it has no "update"`,
		overlayHead + "actions: [{target: '$[', remove: true}]":                         "not a valid JSONPath",
		overlayHead + "actions: [{target: '$[?match(@.a', remove: true}]":               "not a valid JSONPath",
		overlayHead + "actions: [{target: $.info, update: {}, copy: $.info}]":           "Split it in two",
		overlayHead + "actions: [{target: $.info, update: word}]":                       "cannot update one another",
		overlayHead + "actions: [{target: $.info, copy: $.none}]":                       "selects 0",
		overlayHead + "actions: [{target: $.info, update: {x: [1]}}, " + doubling + "]": "limit of a million values",
	} {
		overlay, err := spec.ParseOverlay([]byte(text))
		if err == nil {
			_, err = spec.Compile([]byte(spectest.Head+"paths: {/a: {get: {}}}"), overlay)
		}
		spectest.Contains(t, err, want)
	}
}

func FuzzOverlayTarget(f *testing.F) {
	f.Add(`$.paths.*[?match(@.operationId,'a.*') || (@['x'].y == "z")].tags`)
	f.Add(`$..[?(@.name == 'q' && @.in)]`)
	const contract = spectest.Head + `paths:
  /a: {get: {operationId: a, tags: [a, b], parameters: [{name: q, in: query}]}, put: {x: {y: z}, tags: [c]}}`
	f.Fuzz(func(t *testing.T, target string) {
		var results []string
		for _, more := range []string{"", idleActions} {
			text := fmt.Sprintf("%sactions: [{target: %q, remove: true}%s]", overlayHead, target, more)
			overlay, err := spec.ParseOverlay([]byte(text))
			if err != nil {
				return
			}
			c, err := spec.Compile([]byte(contract), overlay)
			if err != nil {
				results = append(results, err.Error())
			} else {
				results = append(results, spectest.Tools(c))
			}
		}
		if results[0] != results[1] {
			t.Errorf("a walk gives:\n%s\nand the index:\n%s", results[0], results[1])
		}
	})
}

func TestARemovedNodeIsNotSelected(t *testing.T) {
	const target = `{target: "$.paths.*[?@.operationId == 'a']", `
	overlay := overlayOf(t, target+"remove: true}, "+target+"update: {summary: A}}"+idleActions)
	c := compileWith(t, spectest.Head+"paths: {/a: {get: {operationId: a}, put: {}}}", overlay)
	spectest.Contains(t, c.Warnings[0], "operationId == 'a'] changed nothing")
}

func TestADraftWithEveryActionRemovedIsAnOverlay(t *testing.T) {
	if _, err := spec.ParseOverlay([]byte(overlayHead + "actions:\n  # POST /a\n")); err != nil {
		t.Error(err)
	}
}

func TestJSONMayStartWithAComment(t *testing.T) {
	const (
		contract = `{"openapi":"3.1.0","paths":{"/a":{"get":{}}}}`
		actions  = `{"overlay":"1.0.0","actions":[{"target":"$.paths.*.get","update":{"summary":"Changed"}}]}`
	)
	for _, comment := range []string{"// top\n", "/* top */ ", "// note: top\n", "\n/* a: b\n*/\n"} {
		for _, colon := range []string{":", ": "} {
			spell := func(text string) []byte { return []byte(comment + strings.ReplaceAll(text, ":", colon)) }
			overlay, err := spec.ParseOverlay(spell(actions))
			if err != nil {
				t.Errorf("%q, %q: %v", comment, colon, err)
				continue
			}
			c, err := spec.Compile(spell(contract), overlay)
			if err != nil || c.Operations[0].Summary != "Changed" {
				t.Errorf("%q, %q: the contract is not changed: %v", comment, colon, err)
			}
		}
	}
}
