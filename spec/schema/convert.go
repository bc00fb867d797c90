package schema

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lists"
	"zero-mcp/spec/media"
	"zero-mcp/spec/prose"
)

// Bounds on one schema as it is written, with YAML aliases expanded.
const (
	maxSchemaDepth = 100
	maxSchemaNodes = 50_000
)

// Spend counts one node against the bounds, and reports whether it may be read.
func (c *Converter) Spend() bool {
	c.current.size++
	switch {
	case c.depth > maxSchemaDepth:
		c.current.Fail(fmt.Errorf("a schema is nested deeper than the limit of %d levels", maxSchemaDepth))
	case c.current.size > maxSchemaNodes || c.budget <= 0:
		if c.current.err == nil {
			c.current.Fail(fmt.Errorf("a schema expands past the limit of %d parts", maxSchemaNodes))
		}
	default:
		c.budget--
		return true
	}
	return false
}

// Convert returns a new Schema for a node, which may be nil.
func (c *Converter) Convert(n *yaml.Node) *Schema { return c.convertParent(nil, n) }

// convertParent converts a schema that sub, if not nil, extends through allOf. It takes the subtype because
// a parent with a discriminator selects its subtypes, and one that is being inherited must not select again.
func (c *Converter) convertParent(sub, n *yaml.Node) *Schema {
	if !c.Spend() && c.depth > 0 {
		return anything
	}
	s := new(Schema)
	c.depth++
	c.fill(s, n, sub != nil && c.base, sub)
	c.depth--
	return s
}

func (c *Converter) convertAll(sub, n *yaml.Node) []*Schema {
	var all []*Schema
	for _, e := range tree.Elements(n) {
		all = append(all, c.convertParent(sub, e))
	}
	return all
}

func (c *Converter) convertAlternatives(union, n *yaml.Node) []*Schema {
	all := c.convertAll(nil, n)
	for i, e := range tree.Elements(n) {
		if target := c.doc.Follow(e); all[i].target != nil && c.selectsBack(target, union) {
			c.refer(all[i], definitionKey{target, true})
		}
	}
	return all
}

// fill reads a node into s. Base leaves out its subtypes, and sub is the subtype that extends it, if any.
// Slips that real contracts make are repaired or passed over.
func (c *Converter) fill(s *Schema, n *yaml.Node, base bool, sub *yaml.Node) {
	defer func(outer bool) { c.base = outer }(c.base)
	c.base = base
	s.Own.False = strings.EqualFold(tree.Text(n), "false")
	ref := tree.Field(n, "$ref")
	if tree.Is(ref, yaml.ScalarNode) {
		c.readReference(s, ref, n, sub)
	}
	for key, value := range tree.Entries(n) {
		isAnnotation := c.annotation(s, n, key, value)
		switch {
		case isAnnotation:
		case ref != nil && c.legacy:
		case base && (key == "oneOf" || key == "anyOf"):
		default:
			c.constraint(s, n, sub, key, value)
		}
	}
	if !base {
		c.discriminate(s, n)
	}
	s.repair()
	if len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		c.compositions = append(c.compositions, s)
	}
	if s.Own.IsSecret() {
		c.current.markSecret()
	}
}

// readReference points s at the target of its $ref.
func (c *Converter) readReference(s *Schema, ref, n, sub *yaml.Node) {
	target, err := c.doc.Lookup(ref)
	if err != nil {
		c.current.Fail(err)
		return
	}
	// A definition inherits through a reference of its own too.
	if sub == nil && c.depth == 0 {
		sub = n
	}
	c.refer(s, definitionKey{node: target, base: sub != nil && c.isSubtype(sub, target)})
}

// annotation reads a keyword that counts even beside a 3.0 reference, and reports whether it was one.
func (c *Converter) annotation(s *Schema, n *yaml.Node, key string, value *yaml.Node) bool {
	switch key {
	case "description":
		if c.describe {
			s.Own.Description = prose.Brief(tree.Text(value), prose.MaxDescription)
		}
	case "default":
		if c.describe && tree.Is(value, yaml.ScalarNode) {
			s.Own.Default = c.literals(n, value)[0]
		}
	case "format":
		s.Own.Format = tree.Text(value)
	case "nullable", "x-nullable":
		s.Nullable = tree.Truth(value)
	case "readOnly":
		s.Own.ReadOnly = tree.Truth(value)
	case "writeOnly":
		s.Own.WriteOnly = tree.Truth(value)
	case tree.ScopeKey:
		s.Own.Scope = tree.Text(value)
	default:
		if !strings.EqualFold(key, tree.LabelKey) {
			return false
		}
		s.Own.Permissions = append(s.Own.Permissions, tree.NewLabel(key, value))
	}
	return true
}

func (c *Converter) constraint(s *Schema, n, sub *yaml.Node, key string, value *yaml.Node) {
	switch key {
	case "type":
		s.Own.readType(tree.Text(value))
		for _, name := range tree.Elements(value) {
			s.Own.readType(name.Value) // an unquoted null is the type's name too
		}
	case "enum":
		if tree.Field(n, "const") == nil {
			s.Own.Enum = c.literals(n, tree.Elements(value)...)
		}
	case "const":
		s.Own.Enum = c.literals(n, value)
	case "pattern":
		c.readPattern(&s.Own, tree.Text(value))
	case "contentMediaType":
		s.Own.MediaType = tree.Text(value)
		// With an encoding, the API itself takes the encoded text.
		unencoded := tree.Field(n, "contentEncoding") == nil && tree.Field(n, "format") == nil
		if unencoded && !media.IsJSON(s.Own.MediaType) {
			s.Own.Format = "binary"
		}
	case "properties":
		s.Own.Properties = make([]Property, 0, len(value.Content)/2)
		for name, p := range tree.Entries(value) {
			s.Own.Properties = append(s.Own.Properties, Property{name, c.Convert(p)})
		}
	case "required":
		c.budget -= len(value.Content)
		s.Own.Required = lists.Distinct(tree.Texts(value))
	case "additionalProperties":
		s.Own.Additional = c.Convert(value)
	case "items":
		if !tree.Is(value, yaml.SequenceNode) {
			s.Own.Items = c.Convert(value)
			break
		}
		fallthrough // the tuples of older drafts
	case "prefixItems":
		for _, item := range c.convertAll(nil, value) {
			s.Others = append(s.Others, Keyword{Name: "prefixItems", Schema: item})
		}
	case "allOf":
		s.AllOf = c.convertAll(cmp.Or(sub, n), value)
	case "anyOf":
		s.AnyOf = c.convertAlternatives(n, value)
	case "oneOf":
		s.OneOf = c.convertAlternatives(n, value)
	case "not", "if", "then", "else", "contains", "propertyNames", "unevaluatedProperties", "unevaluatedItems":
		s.Others = append(s.Others, Keyword{Name: key, Schema: c.Convert(value)})
	case "patternProperties", "dependentSchemas":
		for name, p := range tree.Entries(value) {
			s.Others = append(s.Others, Keyword{key, name, c.Convert(p)})
		}
	case "dependentRequired":
		for name, required := range tree.Entries(value) {
			dependent := &Schema{Own: Flat{Required: tree.Texts(required)}}
			s.Others = append(s.Others, Keyword{"dependentSchemas", name, dependent})
		}
	default:
		s.Own.readBound(n, key, value)
	}
}

func (s *Flat) readType(name string) {
	switch strings.ToLower(name) {
	case "string":
		s.Types |= String
	case "file":
		s.Types |= String
		s.Format = "binary"
	case "integer", "int":
		s.Types |= Integer
	case "number", "float":
		s.Types |= Number
	case "boolean", "bool":
		s.Types |= Boolean
	case "object":
		s.Types |= Object
	case "array":
		s.Types |= Array
	case "null":
		s.Types |= Null
	}
}

func (s *Flat) readBound(n *yaml.Node, key string, value *yaml.Node) {
	var valid func(number string) bool
	switch key {
	case "uniqueItems":
		if tree.Truth(value) {
			s.Bounds = append(s.Bounds, Bound{key, "true"})
		}
		return
	case "minimum", "maximum":
		// In 3.0 a flag beside the bound makes it exclusive.
		if exclusive := "exclusiveM" + key[1:]; tree.Truth(tree.Field(n, exclusive)) {
			key = exclusive
		}
	case "exclusiveMinimum", "exclusiveMaximum":
	case "multipleOf":
		valid = func(number string) bool { return number[0] != '-' && strings.Trim(number, "0.") != "" }
	case "minLength", "maxLength", "minItems", "maxItems",
		"minProperties", "maxProperties", "minContains", "maxContains":
		valid = func(number string) bool { return prose.IsDigits(number) && len(number) < 19 }
	default:
		return
	}
	number, ok := plainNumber(jsonSpelling(tree.Text(value)))
	if !ok || valid != nil && !valid(number) {
		return
	}
	if len(number) > 24 {
		number = jsonSpelling(tree.Text(value)) // the largest double has 309 digits
	}
	s.Bounds = tightest(s.Bounds, []Bound{{key, number}})
}
