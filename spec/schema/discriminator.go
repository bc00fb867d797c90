package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lists"
)

// The Keywords of a discriminator.
const (
	// discriminatorValues tells clients its values. It is not enforced, since those taken from schemas' names may be wrong.
	discriminatorValues = "discriminator"
	// onlyMapped refuses other values, where the mapping names every alternative.
	onlyMapped = "mapping"
)

// A subtype is a schema that one value of a discriminator selects.
type subtype struct {
	value string
	node  *yaml.Node
}

// A family is the subtypes of one schema.
type family struct {
	subtypes []subtype
	// listed holds them, and members the schemas through which they inherit as well.
	listed, members map[*yaml.Node]bool
	// mapped is set for a union whose alternatives are all in its mapping.
	mapped bool
}

// discriminate makes each value of a discriminator demand its subtype, so that
// the subtypes' fields are declared and checked.
func (c *Converter) discriminate(s *Schema, n *yaml.Node) {
	property := discriminatorOf(n)
	if property == "" {
		return
	}
	// The discriminator tells the alternatives apart, so they may overlap.
	if s.AnyOf == nil {
		s.AnyOf, s.OneOf = s.OneOf, nil
	}
	values := &Schema{Own: Flat{Types: String}}
	for _, sub := range c.family(n).subtypes {
		values.Own.Enum = append(values.Own.Enum, jsonval.Quote(sub.value))
		if sub.node == n {
			continue
		}
		selected := &Schema{Own: Flat{Required: []string{property}, Properties: []Property{{property, &Schema{Own: Flat{Enum: []string{jsonval.Quote(sub.value)}}}}}}}
		then := new(Schema)
		// A subtype may repeat the discriminator, mapping and all.
		repeats := discriminatorOf(sub.node) == property && alternativesOf(sub.node) == nil
		c.refer(then, definitionKey{sub.node, repeats || c.selectsBack(sub.node, n)})
		s.AllOf = append(s.AllOf, &Schema{Others: []Keyword{{Name: "if", Schema: selected}, {Name: "then", Schema: then}}})
	}
	if values.Own.Enum = lists.Distinct(values.Own.Enum); values.Own.Enum != nil {
		s.Others = append(s.Others, Keyword{discriminatorValues, property, values})
	}
	if c.family(n).mapped {
		s.Others = append(s.Others, Keyword{onlyMapped, property, values})
	}
}

func discriminatorOf(n *yaml.Node) string {
	d := tree.Field(n, "discriminator")
	return cmp.Or(tree.Text(tree.Field(d, "propertyName")), tree.Text(d)) // a bare name is Swagger's form
}

func alternativesOf(n *yaml.Node) []*yaml.Node {
	return slices.Concat(tree.Elements(tree.Field(n, "oneOf")), tree.Elements(tree.Field(n, "anyOf")))
}

// family returns the subtypes in n's mapping, then the alternatives or heirs that it leaves out.
func (c *Converter) family(n *yaml.Node) *family {
	if f := c.families[n]; f != nil {
		return f
	}
	f := &family{listed: map[*yaml.Node]bool{}, members: map[*yaml.Node]bool{}}
	c.families[n] = f
	for value, target := range tree.Entries(tree.Field(tree.Field(n, "discriminator"), "mapping")) {
		node := c.doc.Descend(c.doc.Root, []string{"components", "schemas", tree.Text(target)})
		if node == nil {
			node, _ = c.doc.Lookup(target) // a faulty entry selects nothing
		}
		if node != nil {
			f.subtypes, f.listed[node] = append(f.subtypes, subtype{value, node}), true
		}
	}
	var others []subtype
	for _, alternative := range alternativesOf(n) {
		ref := tree.Text(tree.Field(alternative, "$ref"))
		others = append(others, subtype{ref[strings.LastIndexAny(ref, "/#")+1:], c.doc.Follow(alternative)})
	}
	f.mapped = others != nil && f.subtypes != nil && !slices.ContainsFunc(others, func(sub subtype) bool { return !f.listed[sub.node] })
	inherited := others == nil && discriminatorOf(n) != ""
	if inherited {
		others = slices.Clone(c.heirsOf(n))
	}
	visited := map[*yaml.Node]bool{nil: true}
	for i := 0; i < len(others); i++ {
		sub := others[i]
		if visited[sub.node] {
			continue
		}
		if visited[sub.node] = true; inherited {
			others = append(others, c.heirsOf(sub.node)...)
		}
		if !f.listed[sub.node] {
			sub.value = cmp.Or(ownValue(sub.node, discriminatorOf(n)), sub.value)
			f.subtypes, f.listed[sub.node] = append(f.subtypes, sub), true
		}
	}
	for _, sub := range f.subtypes {
		c.addAncestry(f.members, sub.node)
	}
	return f
}

// ownValue returns the one value that a subtype allows in its discriminator, if it says so.
func ownValue(n *yaml.Node, property string) string {
	for _, part := range append([]*yaml.Node{n}, tree.Elements(tree.Field(n, "allOf"))...) {
		p := tree.Field(tree.Field(part, "properties"), property)
		if values := tree.Texts(tree.Field(p, "enum")); len(values) == 1 {
			return values[0]
		}
		if value := tree.Text(tree.Field(p, "const")); value != "" {
			return value
		}
	}
	return ""
}

// addAncestry adds n and what it inherits to a set.
func (c *Converter) addAncestry(set map[*yaml.Node]bool, n *yaml.Node) {
	if n = tree.Unalias(n); n == nil || set[n] {
		return
	}
	set[n] = true
	c.addAncestry(set, c.doc.Follow(n))
	for _, part := range tree.Elements(tree.Field(n, "allOf")) {
		c.addAncestry(set, part)
	}
}

// heirsOf returns the components that have n in their allOf, each under its name.
func (c *Converter) heirsOf(n *yaml.Node) []subtype {
	if c.heirs == nil {
		c.heirs = map[*yaml.Node][]subtype{}
		for name, schema := range tree.Entries(tree.Field(tree.Field(c.doc.Root, "components"), "schemas")) {
			for _, part := range tree.Elements(tree.Field(schema, "allOf")) {
				if parent := c.doc.Follow(part); parent != nil {
					c.heirs[parent] = append(c.heirs[parent], subtype{name, schema})
				}
			}
		}
	}
	return c.heirs[n]
}

// isSubtype reports whether parent selects heir, or a schema that inherits from heir.
func (c *Converter) isSubtype(heir, parent *yaml.Node) bool {
	return c.anyFamily(parent, func(f *family) bool { return f.members[heir] })
}

// selectsBack reports whether a subtype selects itself or the schema that selected it, and so would never end.
func (c *Converter) selectsBack(sub, selector *yaml.Node) bool {
	return c.anyFamily(sub, func(f *family) bool { return f.listed[sub] || f.listed[selector] })
}

// anyFamily tests the families that n declares, by itself or in a part of its allOf.
func (c *Converter) anyFamily(n *yaml.Node, test func(*family) bool) bool {
	passes := func(n *yaml.Node) bool {
		n = tree.Unalias(n)
		return cmp.Or(tree.Field(n, "discriminator"), tree.Field(n, "oneOf"), tree.Field(n, "anyOf")) != nil && test(c.family(n))
	}
	return passes(n) || slices.ContainsFunc(tree.Elements(tree.Field(n, "allOf")), passes)
}
