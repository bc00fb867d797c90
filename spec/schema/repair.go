package schema

import (
	"slices"

	"zero-mcp/spec/lists"
)

// The repairs here are for schemas that no value could satisfy as they are written, or whose parts disagree.

// repair makes the type, the enum and the default agree.
func (s *Schema) repair() {
	if s.Own.Types == Array && s.Own.Enum != nil && s.Own.Enum[0][0] != '[' {
		item := &Schema{Own: Flat{Enum: lists.Distinct(s.Own.Enum)}}
		if s.Own.Items == nil || s.Own.Items.Unconstrained() {
			item.repair()
		}
		if s.Own.Items != nil {
			item.AllOf = []*Schema{s.Own.Items}
		}
		s.Own.Items, s.Own.Enum = item, nil
	}
	var types Types
	for i, value := range s.Own.Enum {
		s.Own.Enum[i] = retype(value, s.Own.Types)
		types |= typeOf(s.Own.Enum[i])
	}
	if s.Own.Enum = lists.Distinct(s.Own.Enum); s.Own.Types == 0 || types&^Null != 0 && types&s.Own.Types == 0 {
		s.Own.Types = types
	}
	if s.Own.Default != "" {
		s.Own.Default = retype(s.Own.Default, s.Own.Types)
	}
	if s.Nullable && s.Own.Types != 0 {
		s.Own.Types |= Null
	}
	// A required name is a declared one, though it has no schema.
	if len(s.Own.Properties) > 0 && len(s.Own.Required) > 0 && !s.composed() && (s.Own.Additional == nil || s.Own.Additional.Own.False) {
		for _, name := range s.Own.Unlisted() {
			s.Own.Properties = append(s.Own.Properties, Property{name, new(Schema)})
		}
	}
}

// repairComposition runs once the schemas that s refers to are converted, and have no loops.
func (s *Schema) repairComposition() {
	// Generators put "type: object" beside any reference that has a description.
	if s.Own.Types&^Null == Object && len(s.Own.Properties) == 0 {
		for _, parts := range [...][]*Schema{s.AllOf, s.AnyOf, s.OneOf} {
			if parts != nil && !slices.ContainsFunc(parts, func(part *Schema) bool { return part.meaning().Own.Allows(Object) }) {
				s.Own.Types = 0
			}
		}
	}
}
