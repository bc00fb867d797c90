package schema

import (
	"cmp"

	"zero-mcp/spec/lists"
)

// maxVariants bounds the alternatives of a union that are kept apart.
const maxVariants = 32

// Flat returns a schema with no references or compositions at its top, which
// declares every field and type that s allows in any of its alternatives, and
// requires what all of them require. It serves to describe a value, not to validate one.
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
// [Flat.Required]. It is nil if a value can do without any of them.
func (s *Flat) Choices() [][]string { return s.choices }

// SetChoices gives an object under construction the alternatives of another.
func (s *Flat) SetChoices(choices [][]string) { s.choices = choices }

func (s *Flat) clone() *Flat {
	return &Flat{
		Types: s.Types, False: s.False, ReadOnly: s.ReadOnly, WriteOnly: s.WriteOnly, Portable: s.Portable,
		Description: s.Description, Format: s.Format, Pattern: s.Pattern, MediaType: s.MediaType,
		Default: s.Default, Enum: s.Enum, Bounds: s.Bounds,
		Permissions: s.Permissions, Scope: s.Scope,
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
		s.admitRefinement(k.Schema.Flat())
	case k.Name == "prefixItems":
		s.Items = either(s.Items, k.Schema)
	case k.Name == "patternProperties", k.Name == "unevaluatedProperties" && !k.Schema.Own.False:
		s.Additional = either(s.Additional, k.Schema)
	case k.Name == "propertyNames":
		s.admitKeys(&k.Schema.meaning().Own)
	case k.Name == discriminatorValues:
		s.Properties = mergeProperties(s.Properties, []Property{{k.Key, k.Schema}}, suggest)
	case k.Name == suggests && s.Enum == nil && s.Allows(String):
		s.Types = String
		s.Enum = k.Schema.Own.Enum
		s.variants = nil
	}
}

// suggest returns the schema of a field with values to show for it, unless it has an enum.
func suggest(field, values *Schema) *Schema {
	return combine(&Schema{AllOf: []*Schema{field}, Others: []Keyword{{Name: suggests, Schema: values}}})
}

// admitRefinement declares what a branch adds to a value.
func (s *Flat) admitRefinement(branch *Flat) {
	s.takeMarks(branch)
	// An object with no fields takes any key, and still does outside the branch.
	if s.Additional == nil && s.Open() && len(branch.Properties) > 0 {
		s.Additional = anything
	}
	s.admit(branch.Properties)
	if branch.Items != nil {
		s.Items = both(s.Item(), conditional(branch.Items))
	}
}

// admitKeys declares the keys of a map whose names are a short enum.
func (s *Flat) admitKeys(names *Flat) {
	if s.Properties != nil || !s.Open() || len(names.Enum) > lists.Short {
		return
	}
	for _, name := range names.EnumStrings() {
		s.Properties = append(s.Properties, Property{name, cmp.Or(s.Additional, anything)})
	}
}

// admit declares fields that some values have.
func (s *Flat) admit(fields []Property) {
	if len(fields) == 0 {
		return
	}
	declared := make([]Property, len(fields))
	for i, p := range fields {
		declared[i] = Property{p.Name, conditional(p.Schema)}
	}
	s.Properties = mergeProperties(s.Properties, declared, both)
}

// takeMarks adds what makes a value sensitive. One alternative that says so is enough.
func (s *Flat) takeMarks(other *Flat) {
	s.WriteOnly = s.WriteOnly || other.WriteOnly
	s.Permissions = lists.Unite(s.Permissions, other.Permissions)
	s.Scope = cmp.Or(s.Scope, other.Scope)
	if other.IsPassword() {
		s.Format = other.Format
	}
}
