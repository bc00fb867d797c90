package spec_test

import (
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/internal/spectest"
)

func TestExcerptGivesWhatTheWholeDoes(t *testing.T) {
	contract := []byte(spectest.Head + `paths:
  /a?q: {get: {summary: A, tags: [x, y, z], parameters: [{name: p, in: query}, {name: q, in: query, schema: {type: string, maxLength: 3}}]}}
  /b: {summary: Of B, put: {operationId: b, tags: [y]}, post: {summary: C}}`)
	for _, actions := range []string{
		`{target: $.paths.*.*.tags, update: w}`,
		`{target: $..parameters.*.schema, update: {minLength: 1}}`,
		`{target: "$.paths['/a?q'].get", update: {tags: [w], summary: New}}`,
		`{target: "$.paths.*[?@.tags[0] == 'y']", update: {x-zero-permission: never}}`,
		`{target: "$..[?@.name == 'q'].schema", update: {maxLength: 1}}`,
		`{target: "$.paths[?@.*.operationId].*", remove: true}`,
		`{target: "$.paths[?@.summary].post", remove: true}`,
		`{target: "$.paths.*.get.parameters[0]", remove: true}, {target: "$.paths.*.get.parameters[0].schema", update: {maxLength: 1}}`,
		`{target: $.paths, update: {/c: {get: {}}, /b: {put: {summary: D}}}}, {target: $.paths.*.get, update: {x-zero-permission: read}}`,
		`{target: "$.paths['/b'].post", update: {x-mark: 1}}, {target: "$.paths.*[?@['x-mark']]", remove: true}`,
	} {
		var results []string
		// The second action reads the root, so nothing is set aside.
		for _, more := range []string{"", `, {target: "$[?$.nothing]", remove: true}`} {
			overlay, err := spec.ParseOverlay([]byte("overlay: 1.0.0\ninfo: {title: t, version: '1'}\nactions: [" + actions + more + "]"))
			if err != nil {
				t.Fatal(err)
			}
			c, err := spec.Compile(contract, overlay)
			if err != nil {
				t.Fatal(actions, err)
			}
			results = append(results, spectest.Tools(c))
		}
		if results[0] != results[1] || results[0] == spectest.Tools(spectest.Compile(t, string(contract))) {
			t.Errorf("%s:\n%swant a change, and:\n%s", actions, results[0], results[1])
		}
	}
}
