//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// compileMetaschema uses the copy that is built into the library.
func compileMetaschema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	metaschema, err := compiler.Compile("https://json-schema.org/draft/2020-12/schema")
	must(t, err)
	return metaschema
}

// portableKeywords are those that every agent client takes.
var portableKeywords = strings.Fields(`type anyOf description default enum format pattern minLength maxLength
	minimum maximum exclusiveMinimum exclusiveMaximum multipleOf items minItems maxItems uniqueItems
	properties required additionalProperties minProperties maxProperties`)

var (
	argumentName = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	lookaround   = regexp.MustCompile(`\(\?<?[=!]`)
)

// maxDefinition is the promised 5,000 bytes, and the hints that the SDK spells out when it encodes a tool again.
const maxDefinition = 5000 + len(`"idempotentHint":false,"readOnlyHint":false,`)

// portabilityFaults lists what some agent client would refuse in a tool.
func portabilityFaults(tool *mcp.Tool) (faults []string) {
	root, _ := tool.InputSchema.(object)
	if root["type"] != "object" || root["anyOf"] != nil {
		faults = append(faults, "the root is not a plain object")
	}
	if tool.OutputSchema != nil {
		faults = append(faults, "there is an output schema")
	}
	if definition, _ := json.Marshal(tool); len(definition) > maxDefinition {
		faults = append(faults, fmt.Sprintf("the definition takes %d bytes", len(definition)))
	}
	arguments, _ := root["properties"].(object)
	for name := range arguments {
		if !argumentName.MatchString(name) {
			faults = append(faults, fmt.Sprintf("%q is not a safe name", name))
		}
	}
	walkSchema(root, "", func(node object, path string) {
		for _, fault := range nodeFaults(node) {
			faults = append(faults, fmt.Sprintf("at %q: %s", path, fault))
		}
	})
	return faults
}

func nodeFaults(node object) (faults []string) {
	for keyword := range node {
		if !slices.Contains(portableKeywords, keyword) {
			faults = append(faults, "the keyword "+keyword)
		}
	}
	if _, typed := node["type"].(string); typed == (node["anyOf"] != nil) {
		faults = append(faults, "want either one type or an anyOf")
	}
	if node["type"] == "array" && node["items"] == nil {
		faults = append(faults, "an array has no items")
	}
	values, _ := node["enum"].([]any)
	if values != nil && node["type"] != "string" || slices.Contains(values, any("")) {
		faults = append(faults, "an enum has more than strings that are not empty")
	}
	if pattern, _ := node["pattern"].(string); lookaround.MatchString(pattern) {
		faults = append(faults, "a pattern looks around")
	}
	properties, _ := node["properties"].(object)
	required, _ := node["required"].([]any)
	for _, name := range required {
		if properties[fmt.Sprint(name)] == nil {
			faults = append(faults, fmt.Sprintf("%q is required and not declared", name))
		}
	}
	return faults
}

// walkSchema visits a schema and all those within it. A boolean schema is visited as an empty one.
func walkSchema(schema any, path string, visit func(node object, path string)) {
	node, _ := schema.(object)
	visit(node, path)
	properties, _ := node["properties"].(object)
	for name, property := range properties {
		walkSchema(property, path+"/"+name, visit)
	}
	members, _ := node["anyOf"].([]any)
	for _, member := range members {
		walkSchema(member, path, visit)
	}
	if items, ok := node["items"]; ok {
		walkSchema(items, path+"/*", visit)
	}
	if more, ok := node["additionalProperties"].(object); ok {
		walkSchema(more, path+"/*", visit)
	}
}

func TestPortabilityFaultsAreFound(t *testing.T) {
	for schema, want := range map[string]string{
		`{"anyOf":[{"type":"object"}]}`:                                            "the root",
		`{"type":"object","properties":{"a":{"type":"integer","enum":[1]}}}`:       "an enum",
		`{"type":"object","required":["a"]}`:                                       "not declared",
		`{"type":"object","properties":{"a[]":{"type":"string"}}}`:                 "safe name",
		`{"type":"object","properties":{"a":{"$ref":"#"}}}`:                        "keyword $ref",
		`{"type":"object","properties":{"a":{"type":["string","null"]}}}`:          "one type",
		`{"type":"object","properties":{"a":{"anyOf":[{"type":"array"}]}}}`:        "no items",
		`{"type":"object","properties":{"a":{"type":"string","pattern":"(?!a)"}}}`: "looks around",
	} {
		faults := portabilityFaults(&mcp.Tool{InputSchema: decode[object](t, []byte(schema))})
		contains(t, strings.Join(faults, "\n"), want)
	}
}
