package schema

import (
	"cmp"
	"slices"
	"strings"

	"zero-mcp/spec/lists"
)

// maxVariants bounds the alternatives of a union that are kept apart.
const maxVariants = 32

// Flat returns a schema with no references or compositions at its top, which
// declares every field and type that s allows in any of its alternatives, and
// Requires what all of them require. It serves to describe a value, not to validate one.
func (s *Schema) Flat() *Flat {
	if !s.composed() {
		return &s.Own
	}
	if flat := s.flat.Load(); flat != nil {
		return flat
	}
	if target := s.meaning(); target != s {
		s.flat.Store(target.Flat())
		return target.Flat()
	}
	flat := s.Own.clone()
	if s.target != nil {
		flat = intersect(flat, s.target.Flat())
	}
	if len(s.AllOf) > 0 {
		parts := make([]*Flat, len(s.AllOf))
		for i, part := range s.AllOf {
			parts[i] = part.Flat()
		}
		flat = intersect(flat, reduce(parts, intersect))
	}
	for _, alternatives := range [...][]*Schema{s.AnyOf, s.OneOf} {
		if len(alternatives) > 0 {
			flat = intersect(flat, union(alternatives))
		}
	}
	for _, k := range s.Others {
		flat.widen(k)
	}
	if s.Nullable && flat.Types != 0 {
		flat.Types |= Null
	}
	s.flat.CompareAndSwap(nil, flat)
	return s.flat.Load()
}

// Find returns the name of the first schema that matches, among s and the writable
// fields at any depth below it, or "". Match gets flat schemas; an item has its array's name.
func (s *Schema) Find(name string, match func(name string, flat *Flat) bool) string {
	seen := map[*Schema]bool{}
	var find func(name string, s *Schema) string
	find = func(name string, s *Schema) string {
		if s == nil || s.Flat().ReadOnly {
			return ""
		}
		if match(name, s.Flat()) {
			return name
		}
		if seen[s] {
			return ""
		}
		seen[s] = true
		// Going through the schemas as written, and not through flat ones, keeps the search finite.
		for _, p := range s.Own.Properties {
			if found := find(p.Name, p.Schema); found != "" {
				return found
			}
		}
		found := find(name, s.target)
		s.children(func(child *Schema) {
			if found == "" && !seen[child] {
				found = find(name, child)
			}
		})
		return found
	}
	return find(name, s)
}

// Choices returns, for each alternative of a flat schema, the fields that it requires beyond
// [Schema.Required]. It is nil if a value can do without any of them.
func (s *Flat) Choices() [][]string { return s.choices }

// SetChoices gives an object under construction the alternatives of another.
func (s *Flat) SetChoices(choices [][]string) { s.choices = choices }

func (s *Flat) clone() *Flat {
	return &Flat{
		Types: s.Types, False: s.False, ReadOnly: s.ReadOnly, WriteOnly: s.WriteOnly,
		Description: s.Description, Format: s.Format, Pattern: s.Pattern, Portable: s.Portable,
		Default: s.Default, Enum: s.Enum, Bounds: s.Bounds, Labels: s.Labels, Permissions: s.Permissions, MediaType: s.MediaType, Scope: s.Scope,
		Properties: s.Properties, Required: s.Required, Additional: s.Additional, Items: s.Items,
		variants: s.variants, choices: s.choices,
	}
}

// widen declares what a rarer keyword may add to a value. Like all of Flat, it
// must not flatten a field or an item, which may be the schema in hand.
func (s *Flat) widen(k Keyword) {
	switch {
	case k.conditional():
		s.admit(k.Schema.Flat().Properties)
	case k.Name == refinedBy:
		other := k.Schema.Flat()
		if s.takeMarks(other); s.Additional == nil && s.Open() && len(other.Properties) > 0 {
			s.Additional = anything
		}
		if s.admit(other.Properties); other.Items != nil {
			s.Items = both(s.Item(), maybe(other.Items))
		}
	case k.Name == "prefixItems":
		s.Items = either(s.Items, k.Schema)
	case k.Name == "patternProperties", k.Name == "unevaluatedProperties" && !k.Schema.Own.False:
		s.Additional = either(s.Additional, k.Schema)
	case k.Name == "propertyNames" && s.Properties == nil && s.Open() && len(k.Schema.meaning().Own.Enum) <= lists.Short:
		for _, name := range k.Schema.meaning().Own.EnumStrings() {
			s.Properties = append(s.Properties, Property{name, cmp.Or(s.Additional, anything)})
		}
	case k.Name == discriminatorValues:
		s.Properties = mergeProperties(s.Properties, []Property{{k.Key, k.Schema}}, func(a, values *Schema) *Schema {
			return combine(&Schema{AllOf: []*Schema{a}, Others: []Keyword{{Name: suggests, Schema: values}}})
		})
	case k.Name == suggests && s.Enum == nil && s.Allows(String):
		s.Types, s.Enum, s.variants = String, k.Schema.Own.Enum, nil
	}
}

// admit declares fields that some values have.
func (s *Flat) admit(fields []Property) {
	if len(fields) == 0 {
		return
	}
	tentative := make([]Property, len(fields))
	for i, p := range fields {
		tentative[i] = Property{p.Name, maybe(p.Schema)}
	}
	s.Properties = mergeProperties(s.Properties, tentative, both)
}

// takeMarks adds what makes a value sensitive. One alternative that says so is enough.
func (s *Flat) takeMarks(other *Flat) {
	s.WriteOnly = s.WriteOnly || other.WriteOnly
	s.Labels = lists.Unite(s.Labels, other.Labels)
	s.Permissions = lists.Unite(s.Permissions, other.Permissions)
	s.Scope = cmp.Or(s.Scope, other.Scope)
	if other.Format == "password" {
		s.Format = other.Format
	}
}

// intersect returns the flat schema of the values that two flat schemas both allow.
func intersect(a, b *Flat) *Flat {
	s := a.clone()
	s.takeMarks(b)
	if s.Types = a.Types & b.Types; s.Types&^Null == 0 {
		s.Types = cmp.Or(a.Types, b.Types)
	}
	s.False, s.ReadOnly = a.False || b.False, a.ReadOnly || b.ReadOnly
	s.Description, s.Format, s.Default = cmp.Or(a.Description, b.Description), cmp.Or(s.Format, b.Format), cmp.Or(a.Default, b.Default)
	s.MediaType = cmp.Or(a.MediaType, b.MediaType)
	if a.Pattern == "" {
		s.Pattern, s.Portable = b.Pattern, b.Portable
	}
	if a.Enum == nil {
		s.Enum = b.Enum
	} else if common := lists.Shared(a.Enum, b.Enum); len(common) > 0 {
		s.Enum = common
	}
	s.Bounds = tightest(a.Bounds, b.Bounds)
	s.Properties = mergeProperties(a.Properties, b.Properties, both)
	s.Required = lists.Unite(a.Required, b.Required)
	s.Additional, s.Items = both(a.Additional, b.Additional), both(a.Items, b.Items)
	if s.choices == nil {
		s.choices = b.choices
	}

	// Alternatives stay apart unless that would repeat common fields in each.
	if a.variants != nil {
		a, b = b, a
	}
	s.variants = nil
	if a.variants == nil && len(a.Properties) == 0 {
		for _, v := range b.variants {
			if a.Allows(v.Types) || v.Types == 0 {
				merged := intersect(a, v)
				merged.Description = v.Description
				s.variants = append(s.variants, merged)
			}
		}
	}
	return s
}

// union returns the flat schema of the values that any of the alternatives allows.
func union(alternatives []*Schema) *Flat {
	var variants []*Flat
	var null Types
	for _, alternative := range alternatives {
		switch flat := alternative.Flat(); {
		case flat.Types == Null:
			null = Null
		case flat.variants != nil:
			variants, null = append(variants, flat.variants...), null|flat.Types&Null
		case !flat.False:
			variants = append(variants, flat)
		}
	}
	if len(variants) == 0 {
		return &Flat{Types: null}
	}
	variants = lists.Distinct(variants)
	s := reduce(variants, include).clone()
	for _, alternative := range alternatives {
		flat := alternative.Flat()
		s.takeMarks(flat)
		s.Description = cmp.Or(s.Description, flat.Description)
	}
	if s.Types != 0 {
		s.Types |= null
	}
	if len(variants) > 1 {
		s.keepApart(variants)
	}
	return s
}

// include returns a flat schema that allows the values of two others.
func include(u, v *Flat) *Flat {
	s := u.clone()
	s.variants, s.choices = nil, nil
	// What an alternative says of objects or arrays counts only if it can be one.
	switch {
	case !s.Allows(Object):
		s.Properties, s.Required, s.Additional = v.Properties, v.Required, v.Additional
	case v.Allows(Object):
		s.Additional = either(s.extraKeys(), v.extraKeys())
		s.Properties = mergeProperties(s.Properties, v.Properties, either)
		s.Required = lists.Shared(s.Required, v.Required)
	}
	s.Items = either(s.Items, v.Items)

	if s.Types != 0 && v.Types != 0 {
		s.Types |= v.Types
	} else {
		s.Types = 0
	}
	if s.Enum != nil && v.Enum != nil {
		s.Enum = lists.Unite(s.Enum, v.Enum)
	} else {
		s.Enum = nil
	}
	if s.Format != v.Format {
		s.Format = ""
	}
	if s.Pattern != v.Pattern {
		s.Pattern = ""
	}
	s.Bounds, s.ReadOnly, s.Default = lists.Shared(s.Bounds, v.Bounds), s.ReadOnly && v.ReadOnly, ""
	return s
}

// extraKeys returns the schema of an alternative's undeclared keys, or nil if it takes none.
func (s *Flat) extraKeys() *Schema {
	switch {
	case !s.Open():
		return nil
	case s.Additional == nil && s.Types&Object != 0 && s.Required == nil:
		return anything
	}
	return s.Additional
}

// keepApart records what merging the variants into s lost.
func (s *Flat) keepApart(variants []*Flat) {
	for _, v := range variants {
		extra := lists.Without(v.Required, s.Required)
		if len(extra) == 0 {
			s.choices = nil
			break
		}
		s.choices = append(s.choices, extra)
	}
	plainEnum := s.Enum != nil && (s.Types&^Null).name() != ""
	if !plainEnum && len(variants) <= maxVariants {
		s.variants = variants
	}
	// What is said of one value would mislead about the others.
	if plainEnum && slices.ContainsFunc(variants, func(v *Flat) bool { return v.Description != s.Description && len(v.Enum) < len(s.Enum) }) {
		s.Description = ""
	}
}

// tightest keeps the stricter value of each bound.
func tightest(a, b []Bound) []Bound {
	if len(a) == 0 {
		return b
	}
	bounds := slices.Clone(a)
	for _, bound := range b {
		i := slices.IndexFunc(bounds, func(x Bound) bool { return x.Keyword == bound.Keyword })
		if i < 0 {
			bounds = append(bounds, bound)
			continue
		}
		if upper := strings.Contains(strings.ToLower(bound.Keyword), "max"); upper == (compareNumbers(bound.JSON, bounds[i].JSON) < 0) {
			bounds[i] = bound
		}
	}
	return bounds
}
