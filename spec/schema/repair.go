package schema

import (
	"slices"

	"zero-mcp/spec/lists"
)

// The repairs here are for schemas that no value could satisfy as they are written, or whose parts disagree.

// repair makes the type, the enum and the default agree.
func (s *Schema) repair() {
	// An array's enum of scalars is meant for its items.
	if s.Own.Types == Array && s.Own.Enum != nil && s.Own.Enum[0][0] != '[' {
		item := &Schema{Own: Flat{Enum: lists.Distinct(s.Own.Enum)}}
		if s.Own.Items == nil || s.Own.Items.Unconstrained() {
			item.repair()
		}
		if s.Own.Items != nil {
			item.AllOf = []*Schema{s.Own.Items}
		}
		s.Own.Items = item
		s.Own.Enum = nil
	}
	var types Types
	for i, value := range s.Own.Enum {
		s.Own.Enum[i] = retype(value, s.Own.Types)
		types |= typeOf(s.Own.Enum[i])
	}
	s.Own.Enum = lists.Distinct(s.Own.Enum)
	contradictsType := types&^Null != 0 && types&s.Own.Types == 0
	if s.Own.Types == 0 || contradictsType {
		s.Own.Types = types
	}
	if s.Own.Default != "" {
		s.Own.Default = retype(s.Own.Default, s.Own.Types)
	}
	if s.Nullable && s.Own.Types != 0 {
		s.Own.Types |= Null
	}
	// A required name is a declared one, though it has no schema.
	if len(s.Own.Properties) > 0 && !s.composed() && !s.Own.Open() {
		for _, name := range s.Own.Unlisted() {
			s.Own.Properties = append(s.Own.Properties, Property{name, new(Schema)})
		}
	}
}

// repairComposition runs once the schemas that s refers to are converted, and have no loops.
func (s *Schema) repairComposition() {
	// Generators put "type: object" beside any reference that has a description.
	if s.Own.Types&^Null == Object && len(s.Own.Properties) == 0 {
		allowsObject := func(part *Schema) bool { return part.meaning().Own.Allows(Object) }
		for _, parts := range [...][]*Schema{s.AllOf, s.AnyOf, s.OneOf} {
			if parts != nil && !slices.ContainsFunc(parts, allowsObject) {
				s.Own.Types = 0
			}
		}
	}
}
