package schema

import (
	"cmp"
	"slices"

	"zero-mcp/spec/lists"
)

// The functions here merge flat schemas, for allOf and for anyOf.

// intersect returns the flat schema of the values that two flat schemas both allow.
func intersect(a, b *Flat) *Flat {
	s := a.clone()
	s.takeMarks(b)
	s.Types = a.Types & b.Types
	if s.Types&^Null == 0 {
		s.Types = cmp.Or(a.Types, b.Types)
	}
	s.False = a.False || b.False
	s.ReadOnly = a.ReadOnly || b.ReadOnly
	s.Description = cmp.Or(a.Description, b.Description)
	s.Format = cmp.Or(s.Format, b.Format)
	s.Default = cmp.Or(a.Default, b.Default)
	s.MediaType = cmp.Or(a.MediaType, b.MediaType)
	if a.Pattern == "" {
		s.Pattern = b.Pattern
		s.Portable = b.Portable
	}
	if a.Enum == nil {
		s.Enum = b.Enum
	} else if common := lists.Shared(a.Enum, b.Enum); len(common) > 0 {
		s.Enum = common
	}
	s.Bounds = tightest(a.Bounds, b.Bounds)
	s.Properties = mergeProperties(a.Properties, b.Properties, both)
	s.Required = lists.Unite(a.Required, b.Required)
	s.Additional = both(a.Additional, b.Additional)
	s.Items = both(a.Items, b.Items)
	if s.choices == nil {
		s.choices = b.choices
	}
	if a.variants != nil {
		s.variants = intersectVariants(b, a.variants)
	} else {
		s.variants = intersectVariants(a, b.variants)
	}
	return s
}

// intersectVariants applies a flat schema to each variant of another. It
// returns nil where keeping them apart would repeat common fields in each.
func intersectVariants(common *Flat, variants []*Flat) []*Flat {
	if common.variants != nil || len(common.Properties) > 0 {
		return nil
	}
	var kept []*Flat
	for _, v := range variants {
		if common.Allows(v.Types) || v.Types == 0 {
			merged := intersect(common, v)
			merged.Description = v.Description
			kept = append(kept, merged)
		}
	}
	return kept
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
			variants = append(variants, flat.variants...)
			null |= flat.Types & Null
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
	s.variants = nil
	s.choices = nil
	// What an alternative says of objects or arrays counts only if it can be one.
	switch {
	case !s.Allows(Object):
		s.Properties = v.Properties
		s.Required = v.Required
		s.Additional = v.Additional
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
	s.Bounds = lists.Shared(s.Bounds, v.Bounds)
	s.ReadOnly = s.ReadOnly && v.ReadOnly
	s.Default = ""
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
	describesOwnValues := func(v *Flat) bool { return v.Description != s.Description && len(v.Enum) < len(s.Enum) }
	if plainEnum && slices.ContainsFunc(variants, describesOwnValues) {
		s.Description = ""
	}
}
