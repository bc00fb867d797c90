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
	// discriminatorValues tells clients its values. It is not enforced: those taken from schemas' names may be wrong.
	discriminatorValues = "discriminator"
	// onlyMapped refuses other values, where the mapping names every alternative.
	onlyMapped = "mapping"
)

// A subtype is a schema that one value of a discriminator selects.
type subtype struct {
	value string
	node  *yaml.Node
}

// A hierarchy is the subtypes that one schema selects among, by a discriminator or as a union.
type hierarchy struct {
	subtypes []subtype
	// selected holds the subtypes' nodes.
	selected map[*yaml.Node]bool
	// members holds those and the schemas through which they inherit.
	members map[*yaml.Node]bool
	// fullyMapped is set for a union whose alternatives are all in its mapping.
	fullyMapped bool
}

func (h *hierarchy) add(sub subtype) {
	h.subtypes = append(h.subtypes, sub)
	h.selected[sub.node] = true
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
		s.AnyOf = s.OneOf
		s.OneOf = nil
	}
	h := c.hierarchyOf(n)
	var tags []string
	for _, sub := range h.subtypes {
		tags = append(tags, jsonval.Quote(sub.value))
		if sub.node != n {
			s.AllOf = append(s.AllOf, c.demand(sub, n, property))
		}
	}
	values := &Schema{Own: Flat{Types: String, Enum: lists.Distinct(tags)}}
	if tags != nil {
		s.Others = append(s.Others, Keyword{discriminatorValues, property, values})
	}
	if h.fullyMapped {
		s.Others = append(s.Others, Keyword{onlyMapped, property, values})
	}
}

// demand returns the schema that says: if the property has the subtype's value, then the subtype applies.
func (c *Converter) demand(sub subtype, parent *yaml.Node, property string) *Schema {
	tag := &Schema{Own: Flat{Enum: []string{jsonval.Quote(sub.value)}}}
	condition := &Schema{Own: Flat{Required: []string{property}, Properties: []Property{{property, tag}}}}

	// A subtype may repeat the discriminator, mapping and all, and must not select again.
	repeats := discriminatorOf(sub.node) == property && alternativesOf(sub.node) == nil
	then := new(Schema)
	c.refer(then, definitionKey{node: sub.node, base: repeats || c.selectsBack(sub.node, parent)})
	return &Schema{Others: []Keyword{{Name: "if", Schema: condition}, {Name: "then", Schema: then}}}
}

func discriminatorOf(n *yaml.Node) string {
	d := tree.Field(n, "discriminator")
	return cmp.Or(tree.Text(tree.Field(d, "propertyName")), tree.Text(d)) // a bare name is Swagger's form
}

func alternativesOf(n *yaml.Node) []*yaml.Node {
	return slices.Concat(tree.Elements(tree.Field(n, "oneOf")), tree.Elements(tree.Field(n, "anyOf")))
}

// hierarchyOf returns the subtypes of n: those in its discriminator's mapping, and then those that the
// mapping leaves out. These are its alternatives if it is a union, and otherwise the schemas that extend it.
func (c *Converter) hierarchyOf(n *yaml.Node) *hierarchy {
	if h := c.hierarchies[n]; h != nil {
		return h
	}
	h := &hierarchy{selected: map[*yaml.Node]bool{}, members: map[*yaml.Node]bool{}}
	c.hierarchies[n] = h
	for _, sub := range c.mappedSubtypes(n) {
		h.add(sub)
	}

	property := discriminatorOf(n)
	implicit := c.alternativeSubtypes(n)
	isUnmapped := func(sub subtype) bool { return !h.selected[sub.node] }
	if implicit != nil {
		h.fullyMapped = h.subtypes != nil && !slices.ContainsFunc(implicit, isUnmapped)
	} else if property != "" {
		implicit = c.descendants(n)
	}
	for _, sub := range implicit {
		if sub.node != nil && isUnmapped(sub) {
			sub.value = cmp.Or(ownValue(sub.node, property), sub.value)
			h.add(sub)
		}
	}

	for _, sub := range h.subtypes {
		c.addAncestry(h.members, sub.node)
	}
	return h
}

// mappedSubtypes returns the entries of n's mapping, each a component's name or a reference.
func (c *Converter) mappedSubtypes(n *yaml.Node) []subtype {
	var mapped []subtype
	for value, target := range tree.Entries(tree.Field(tree.Field(n, "discriminator"), "mapping")) {
		node := c.doc.Descend(c.doc.Root, []string{"components", "schemas", tree.Text(target)})
		if node == nil {
			node, _ = c.doc.Lookup(target) // a faulty entry selects nothing
		}
		if node != nil {
			mapped = append(mapped, subtype{value, node})
		}
	}
	return mapped
}

// alternativeSubtypes returns n's alternatives, each under its component's name. One written in place has no node.
func (c *Converter) alternativeSubtypes(n *yaml.Node) []subtype {
	var alternatives []subtype
	for _, alternative := range alternativesOf(n) {
		ref := tree.Text(tree.Field(alternative, "$ref"))
		name := ref[strings.LastIndexAny(ref, "/#")+1:]
		alternatives = append(alternatives, subtype{name, c.doc.Follow(alternative)})
	}
	return alternatives
}

// descendants returns the components that extend n, directly or through others, with the nearest first.
func (c *Converter) descendants(n *yaml.Node) []subtype {
	var found []subtype
	seen := map[*yaml.Node]bool{}
	for parents := []*yaml.Node{n}; len(parents) > 0; parents = parents[1:] {
		for _, sub := range c.directSubtypes(parents[0]) {
			if !seen[sub.node] {
				seen[sub.node] = true
				found = append(found, sub)
				parents = append(parents, sub.node)
			}
		}
	}
	return found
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
	if n == nil || set[n] {
		return
	}
	set[n] = true
	c.addAncestry(set, c.doc.Follow(n))
	for _, part := range tree.Elements(tree.Field(n, "allOf")) {
		c.addAncestry(set, part)
	}
}

// directSubtypes returns the components that have n in their allOf, each under its name.
func (c *Converter) directSubtypes(n *yaml.Node) []subtype {
	if c.extendedBy == nil {
		c.extendedBy = map[*yaml.Node][]subtype{}
		for name, schema := range tree.Entries(tree.Field(tree.Field(c.doc.Root, "components"), "schemas")) {
			for _, part := range tree.Elements(tree.Field(schema, "allOf")) {
				if parent := c.doc.Follow(part); parent != nil {
					c.extendedBy[parent] = append(c.extendedBy[parent], subtype{name, schema})
				}
			}
		}
	}
	return c.extendedBy[n]
}

// isSubtype reports whether parent selects sub, or a schema that inherits from sub.
func (c *Converter) isSubtype(sub, parent *yaml.Node) bool {
	return c.anyHierarchy(parent, func(h *hierarchy) bool { return h.members[sub] })
}

// selectsBack reports whether a subtype selects itself or the schema that selected it, and so would never end.
func (c *Converter) selectsBack(sub, selector *yaml.Node) bool {
	return c.anyHierarchy(sub, func(h *hierarchy) bool { return h.selected[sub] || h.selected[selector] })
}

// anyHierarchy tests the hierarchies that n declares, by itself or in a part of its allOf.
func (c *Converter) anyHierarchy(n *yaml.Node, test func(*hierarchy) bool) bool {
	passes := func(n *yaml.Node) bool {
		selects := cmp.Or(tree.Field(n, "discriminator"), tree.Field(n, "oneOf"), tree.Field(n, "anyOf")) != nil
		return selects && test(c.hierarchyOf(n))
	}
	return passes(n) || slices.ContainsFunc(tree.Elements(tree.Field(n, "allOf")), passes)
}
