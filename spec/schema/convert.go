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
func (c *Converter) Convert(n *yaml.Node) *Schema { return c.convertIn(nil, n) }

// convertIn is convert for a member of the allOf of heir.
func (c *Converter) convertIn(heir, n *yaml.Node) *Schema {
	if !c.Spend() && c.depth > 0 {
		return anything
	}
	s := new(Schema)
	c.depth++
	c.fill(s, tree.Unalias(n), heir != nil && c.base, heir)
	c.depth--
	return s
}

func (c *Converter) convertAll(heir, n *yaml.Node) []*Schema {
	var all []*Schema
	for _, e := range tree.Elements(n) {
		all = append(all, c.convertIn(heir, e))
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

// fill reads a node into s. Slips that real contracts make are repaired or passed over.
func (c *Converter) fill(s *Schema, n *yaml.Node, base bool, heir *yaml.Node) {
	defer func(outer bool) { c.base = outer }(c.base)
	c.base = base
	s.Own.False = strings.EqualFold(tree.Text(n), "false")
	ref := tree.Field(n, "$ref")
	if tree.Is(ref, yaml.ScalarNode) {
		if target, err := c.doc.Lookup(ref); err != nil {
			c.current.Fail(err)
		} else {
			// A definition inherits through a reference of its own too.
			c.refer(s, definitionKey{target, (heir != nil || c.depth == 0) && c.isSubtype(cmp.Or(heir, n), target)})
		}
	}
	for key, value := range tree.Entries(n) {
		switch {
		case c.annotation(s, n, key, value), ref != nil && c.legacy:
		case base && (key == "oneOf" || key == "anyOf"):
		default:
			c.constraint(s, n, heir, key, value)
		}
	}
	if !base {
		c.discriminate(s, n)
	}
	if s.repair(); len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) > 0 {
		c.compositions = append(c.compositions, s)
	}
	if s.Own.WriteOnly || s.Own.Format == "password" {
		c.current.markSecret()
	}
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
		s.Own.Labels = append(s.Own.Labels, tree.Text(value))
		s.Own.Permissions = append(s.Own.Permissions, tree.NewLabel(key, value))
	}
	return true
}

func (c *Converter) constraint(s *Schema, n, heir *yaml.Node, key string, value *yaml.Node) {
	switch key {
	case "type":
		s.Own.readType(tree.Text(value))
		for _, name := range tree.Elements(value) {
			s.Own.readType(tree.Unalias(name).Value) // an unquoted null is the type's name too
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
		s.AllOf = c.convertAll(cmp.Or(heir, n), value)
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
			s.Others = append(s.Others, Keyword{"dependentSchemas", name, &Schema{Own: Flat{Required: tree.Texts(required)}}})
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
		s.Types, s.Format = s.Types|String, "binary"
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
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains":
		valid = func(number string) bool { return strings.Trim(number, "0123456789") == "" && len(number) < 19 }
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
