package schema_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"zero-mcp/spec/internal/spectest"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
)

// A generator writes schemas and values from a vocabulary so small that they often meet.
type generator struct {
	*rand.Rand
	// openAPI allows the keywords that JSON Schema lacks.
	openAPI bool
}

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g generator) list(element func() string) string {
	elements := make([]string, 1+g.IntN(3))
	for i := range elements {
		elements[i] = element()
	}
	return strings.Join(elements, ",")
}

func (g generator) value(depth int) string {
	inner := func() string { return g.value(depth - 1) }
	switch g.IntN(min(depth, 1)*3 + 1) {
	case 1:
		return "[" + g.list(inner) + "]"
	case 2, 3:
		return "{" + g.list(func() string { return g.pick(`"a":`, `"b":`, `"cc":`) + inner() }) + "}"
	}
	return g.pick("null", "true", "0", "1", "1.0", "2.5", "-3", `""`, `"a"`, `"cc"`, "[]", "{}")
}

// schema writes one that refers, without a step into the value, only to components from first on.
func (g generator) schema(depth, first int) string {
	same := func() string { return g.schema(depth-1, first) }
	inner := func() string { return g.schema(depth-1, 0) }
	keywords := map[string]string{}
	for range 1 + g.IntN(3) {
		switch n := g.IntN(6 + min(depth, 1)*9); n {
		case 0:
			keywords["type"] = g.pick(`"string"`, `"integer"`, `"object"`, `"object"`, `"array"`, `["number","null"]`)
		case 1:
			keywords[g.pick("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
				"minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains")] = g.pick("1", "2")
		case 2:
			keywords["required"] = g.pick(`["a"]`, `["b","cc"]`)
		case 3:
			rare := strings.SplitN(g.pick(`uniqueItems true`, `pattern "^c"`, `dependentRequired {"a":["b"]}`, `unevaluatedProperties false`, `unevaluatedItems false`), " ", 2)
			keywords[rare[0]] = rare[1]
		case 4, 5:
			if first < components {
				keywords["$ref"] = fmt.Sprintf(`"#/components/schemas/S%d"`, first+g.IntN(components-first))
			}
		case 6, 7:
			keywords["properties"] = `{"a":` + inner() + `,"b":` + inner() + `}`
		case 8:
			keywords[g.pick("items", "additionalProperties", "contains", "propertyNames")] = inner()
		case 9, 10:
			keywords[g.pick("allOf", "anyOf", "oneOf")] = "[" + g.list(same) + "]"
		case 11:
			keywords["if"], keywords[g.pick("then", "else", "not")] = same(), same()
		case 12:
			keywords["prefixItems"], keywords["patternProperties"] = "["+inner()+"]", `{"^c":`+inner()+`}`
		case 13:
			return `{"enum":[` + g.list(func() string { return g.value(0) }) + `]}`
		case 14:
			keywords["additionalProperties"] = "false"
			if g.openAPI {
				keywords[g.pick("nullable", "readOnly")] = "true"
				keywords["discriminator"] = `{"propertyName":"a"}`
			}
		}
	}
	raw := map[string]json.RawMessage{}
	for keyword, value := range keywords {
		raw[keyword] = json.RawMessage(value)
	}
	data, _ := json.Marshal(raw)
	return string(data)
}

const components = 4

func (g generator) contract() string {
	var schemas []string
	for i := range components {
		schemas = append(schemas, fmt.Sprintf(`"S%d":%s`, i, g.schema(2, i+1)))
	}
	return contractOf(strings.Join(schemas, ","))
}

// contractOf returns a contract with the components, whose one body is S0.
func contractOf(schemas string) string {
	return `{"openapi":"3.1.0","paths":{"/a":{"post":{"requestBody":{"content":{"application/json":{"schema":` +
		`{"$ref":"#/components/schemas/S0"}}}}}}},"components":{"schemas":{` + schemas + `}}}`
}

func FuzzTangledSchemas(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Add(uint64(690)) // unevaluated items under a recursive condition
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), openAPI: true}
		exercise(t, g.contract(), g.value(3), `{"body":`+spectest.Nest(`{"a":[`, g.value(2), `]}`, 40)+`}`, spectest.Nest(`{"a":`, g.value(2), `}`, 80))
	})
}

func FuzzCompile(f *testing.F) {
	for _, c := range schemaCases {
		if contract := c.contract(); len(contract) < 2<<10 {
			for _, arguments := range c.accepts {
				f.Add(contract, arguments)
			}
		}
	}
	f.Add(spectest.CleanYAML, `{"id":"1"}`)
	f.Add(spectest.CleanJSON, `{"id":"1"}`)
	f.Fuzz(func(t *testing.T, contract, arguments string) { exercise(t, contract, arguments) })
}

// exercise takes a document, which may be faulty, through all that the server does with one.
func exercise(t *testing.T, contract string, calls ...string) {
	c, err := spec.Compile([]byte(contract), nil)
	if err != nil {
		if strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
		return
	}
	names := map[string]bool{}
	for _, op := range spectest.RoundTrip(t, c).Operations {
		if names[op.Name] || !spectest.ValidName.MatchString(op.Name) {
			t.Fatalf("the name %q is invalid or repeated", op.Name)
		}
		names[op.Name] = true
		s := args.NewSignature(op, nil, nil)
		spectest.CheckPortable(t, spectest.Advertise(s))
		if op.Body != nil {
			op.Body.Schema.Find("body", spectest.NothingHidden)
		}
		for _, arguments := range calls {
			_ = spectest.Bind(s, arguments) // either verdict will do
		}
	}
}

func FuzzAbridgedSchemasKeepToTheirLimit(f *testing.F) {
	for seed := range uint64(50) {
		f.Add(seed, uint16(40*seed))
	}
	f.Fuzz(func(t *testing.T, seed uint64, size uint16) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), openAPI: true}
		c, err := spec.Compile([]byte(g.contract()), nil)
		if err != nil {
			t.Skip(err) // a discriminator made a loop
		}
		s := args.NewSignature(c.Operations[0], nil, nil)
		limit := 300 + int(size)%2000
		advertised, _ := s.Advertise(nil, args.View{Hidden: spectest.NothingHidden, Limit: limit})
		if len(advertised) > limit {
			t.Fatalf("%d bytes, past %d: %s", len(advertised), limit, advertised)
		}
		spectest.CheckPortable(t, advertised)
	})
}
