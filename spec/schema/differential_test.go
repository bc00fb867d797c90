package schema_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"zero-mcp/spec/internal/spectest"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

type object = map[string]any

// A comparison is one contract, as our validator and an independent one read it.
type comparison struct {
	ours     *schema.Schema
	compiler *jsonschema.Compiler
	// schemas holds every schema that the body can reach, by JSON Pointer.
	schemas  map[string]object
	document any
}

// A difference is a way in which the validator that ships departs from JSON Schema on purpose.
type difference struct {
	name string
	// schemas and value are an example. S0 is the body.
	schemas, value string
	// arises reports whether the schema at a pointer could be read differently for a value.
	arises func(c *comparison, pointer string, value any) bool
}

// OpenAPI's own keywords (nullable, readOnly, discriminator) are no part of JSON Schema: [schemaCases] covers them.
var differences = []difference{
	{
		name:    "a value may fit overlapping alternatives of a oneOf",
		schemas: `"S0":{"oneOf":[{"type":"integer"},{"type":"number"}]}`,
		value:   `1`,
		arises: func(c *comparison, pointer string, value any) bool {
			alternatives, _ := c.schemas[pointer]["oneOf"].([]any)
			fitting := 0
			for i := range alternatives {
				if c.theyAccept(pointer+"/oneOf/"+strconv.Itoa(i), value) {
					fitting++
				}
			}
			return fitting > 1
		},
	},
	{
		name:    "a subtype's fields are not its parent's additional properties",
		schemas: `"S0":{"allOf":[{"additionalProperties":false}],"properties":{"a":{}}}`,
		value:   `{"a":1}`,
		arises: func(c *comparison, pointer string, value any) bool {
			parts := c.appliedInPlace(pointer)
			fields, _ := value.(object)
			for key := range fields {
				declares := func(s object) bool { return hasKey(s["properties"], key) || s["propertyNames"] != nil }
				limits := func(s object) bool { return s["additionalProperties"] != nil && !hasKey(s["properties"], key) }
				if slices.ContainsFunc(parts, declares) && slices.ContainsFunc(parts, limits) {
					return true
				}
			}
			return false
		},
	},
	{
		name:    "a required name counts as declared",
		schemas: `"S0":{"properties":{"a":{}},"required":["b"],"additionalProperties":false}`,
		value:   `{"b":1}`,
		arises: func(c *comparison, pointer string, value any) bool {
			s := c.schemas[pointer]
			required, _ := s["required"].([]any)
			return s["properties"] != nil && slices.ContainsFunc(required, func(name any) bool {
				return hasKey(value, name.(string)) && !hasKey(s["properties"], name.(string))
			})
		},
	},
	{
		name:    "type: object gives way to parts that are not objects",
		schemas: `"S0":{"type":"object","allOf":[{"type":"string"}]}`,
		value:   `"a"`,
		arises: func(c *comparison, pointer string, value any) bool {
			s := c.schemas[pointer]
			_, isObject := value.(object)
			isComposed := s["allOf"] != nil || s["anyOf"] != nil || s["oneOf"] != nil
			return !isObject && s["type"] == "object" && s["properties"] == nil && isComposed
		},
	},
}

func hasKey(value any, key string) bool {
	fields, _ := value.(object)
	_, found := fields[key]
	return found
}

const bodyPointer = "/components/schemas/S0"

func compare(t *testing.T, contract string) *comparison {
	t.Helper()
	c := &comparison{compiler: jsonschema.NewCompiler(), schemas: map[string]object{}}
	c.document, _ = jsonval.Parse([]byte(contract))
	if err := c.compiler.AddResource("urn:contract", c.document); err != nil {
		t.Fatal(err)
	}
	c.ours = spectest.Compile(t, contract).Operations[0].Body.Schema
	c.collect(bodyPointer)
	return c
}

// collect notes the schema at a pointer and all that it reaches. A list or a map of schemas is noted too, harmlessly.
func (c *comparison) collect(pointer string) {
	if c.schemas[pointer] != nil {
		return
	}
	node := c.document
	for _, token := range jsonval.PointerTokens(pointer) {
		node = members(node)[token]
	}
	c.schemas[pointer] = members(node)
	for key, member := range c.schemas[pointer] {
		if key == "$ref" {
			c.collect(strings.TrimPrefix(member.(string), "#"))
		} else if members(member) != nil {
			c.collect(pointer + "/" + key)
		}
	}
}

// members returns an object's fields or an array's items by key.
func members(value any) object {
	items, isArray := value.([]any)
	if !isArray {
		fields, _ := value.(object)
		return fields
	}
	byIndex := object{}
	for i, item := range items {
		byIndex[strconv.Itoa(i)] = item
	}
	return byIndex
}

// appliedInPlace returns the schema at a pointer and those that apply to the same value through it.
func (c *comparison) appliedInPlace(pointer string) []object {
	s := c.schemas[pointer]
	parts := []object{s}
	for key, member := range s {
		switch key {
		case "$ref":
			parts = append(parts, c.appliedInPlace(strings.TrimPrefix(member.(string), "#"))...)
		case "then", "else":
			parts = append(parts, c.appliedInPlace(pointer+"/"+key)...)
		case "allOf", "anyOf", "oneOf":
			for index := range members(member) {
				parts = append(parts, c.appliedInPlace(pointer+"/"+key+"/"+index)...)
			}
		}
	}
	return parts
}

func (c *comparison) theyAccept(pointer string, value any) bool {
	fragment := url.URL{Fragment: pointer}
	return c.compiler.MustCompile("urn:contract"+fragment.String()).Validate(value) == nil
}

// explains reports whether a difference arises for a value, or for a key or a value inside it.
func (c *comparison) explains(d difference, value any) bool {
	for pointer := range c.schemas {
		if d.arises(c, pointer, value) {
			return true
		}
	}
	fields, _ := value.(object)
	inner := slices.Collect(maps.Values(members(value)))
	for key := range fields {
		inner = append(inner, key)
	}
	return slices.ContainsFunc(inner, func(value any) bool { return c.explains(d, value) })
}

func TestDeliberateDifferences(t *testing.T) {
	for _, d := range differences {
		t.Run(d.name, func(t *testing.T) {
			c := compare(t, contractOf(d.schemas))
			value, _ := jsonval.Parse([]byte(d.value))
			if faults := schema.NewValidator(t.Context()).Check(c.ours, value); len(faults) > 0 {
				t.Errorf("refused: %v", faults)
			}
			if c.theyAccept(bodyPointer, value) {
				t.Error("JSON Schema accepts it too")
			}
			for _, other := range differences {
				if explains := c.explains(other, value); explains != (other.name == d.name) {
					t.Errorf("explained by %q: %v", other.name, explains)
				}
			}
		})
	}
}

func FuzzValidatorAgreesWithAnother(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		contract := g.contract()
		c := compare(t, contract)
		for range 40 {
			text := g.value(3)
			value, _ := jsonval.Parse([]byte(text))
			faults := schema.NewValidator(t.Context()).Check(c.ours, value)
			if c.theyAccept(bodyPointer, value) == (len(faults) == 0) {
				continue
			}
			if !slices.ContainsFunc(differences, func(d difference) bool { return c.explains(d, value) }) {
				t.Fatalf("no deliberate difference explains our verdict %v on\n%s\nunder\n%s", faults, text, contract)
			}
		}
	})
}

func FuzzNumbersAgreeWithExactArithmetic(f *testing.F) {
	f.Add("19.99", "0.01")
	f.Add("1e400", "1024")
	f.Add("-0.0", "3e-400")
	f.Add("7e-3", "0.007")
	f.Add("246913578024691357802469135780", "123456789012345678901234567890")
	f.Add("-120", "12.5")
	f.Add("0", "1\f")
	f.Fuzz(func(t *testing.T, number, bound string) {
		value, _ := jsonval.Parse([]byte(number))
		limit, _ := jsonval.Parse([]byte(bound))
		if !isModest(value) || !isModest(limit) || !strings.ContainsAny(bound[:1], "0123456789") || isZero(bound) {
			t.Skip()
		}
		for _, keyword := range []string{"multipleOf", "minimum", "exclusiveMaximum", "const"} {
			c := compare(t, contractOf(fmt.Sprintf(`"S0":{%q:%s}`, keyword, bound)))
			faults := schema.NewValidator(t.Context()).Check(c.ours, value)
			if c.theyAccept(bodyPointer, value) != (len(faults) == 0) {
				t.Errorf("%s under %s %s: %v", number, keyword, bound, faults)
			}
		}
	})
}

// isModest reports whether a value is a number within the limits on digits.
func isModest(value any) bool {
	number, _ := value.(json.Number)
	digits, exponent, _ := strings.Cut(strings.ToLower(string(number)), "e")
	power, err := strconv.Atoi(cmp.Or(exponent, "0"))
	return number != "" && len(digits) < 50 && len(exponent) < 5 && err == nil && -400 <= power && power <= 400
}

func isZero(number string) bool {
	exact, _ := new(big.Rat).SetString(strings.TrimSpace(number))
	return exact.Sign() == 0
}
