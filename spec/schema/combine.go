package schema

import (
	"cmp"
	"slices"

	"zero-mcp/spec/lists"
)

// When flat schemas are merged, the schemas of a field that they share are combined
// and not merged: merging waits until something asks, which is what lets a schema hold itself.

// Keywords that only combinations have.
const (
	// refinedBy holds what some values of a field must be as well.
	refinedBy = "refinedBy"
	// suggests holds the values to show for a string that has no enum.
	suggests = "suggests"
)

// maxCombined bounds the parts of a combination of combinations, which could double at each level of a value.
const maxCombined = 64

// both returns a schema for the values that fit a and b. Nil stands for silence.
//
// A conditional schema is one that only a branch declares, such as a subtype or a "then".
// It must not narrow a field for the values outside its branch.
func both(a, b *Schema) *Schema {
	if a == nil || b == nil || a.meaning() == b.meaning() {
		return cmp.Or(a, b)
	}
	switch {
	case a.isConditional && b.isConditional:
		return conditional(either(a, b)) // the two may be of different branches
	case a.isConditional:
		return refine(b, a)
	case b.isConditional:
		return refine(a, b)
	case a.Own.False:
		return a
	case b.Own.False:
		return b
	}
	return combine(&Schema{AllOf: lists.Unite(a.operands(a.AllOf), b.operands(b.AllOf))})
}

// refine returns the schema of a field that every value has as base, and that some branch declares again.
func refine(base, branch *Schema) *Schema {
	repeatsBase := len(branch.AnyOf) == 1 && branch.AnyOf[0] == base.meaning()
	if repeatsBase {
		return base
	}
	return combine(&Schema{AllOf: []*Schema{base}, Others: []Keyword{{Name: refinedBy, Schema: branch}}})
}

// either returns a schema for the values that fit a or b. Nil stands for silence.
func either(a, b *Schema) *Schema {
	if a == nil || b == nil || a.meaning() == b.meaning() || a.Own.False {
		return cmp.Or(b, a)
	}
	return combine(&Schema{AnyOf: lists.Unite(a.operands(a.AnyOf), b.operands(b.AnyOf))})
}

// conditional returns the schema of a field that only a branch declares.
func conditional(s *Schema) *Schema {
	if s.isConditional {
		return s
	}
	wrapped := combine(&Schema{AnyOf: s.operands(s.AnyOf)})
	wrapped.isConditional = true
	return wrapped
}

// operands returns the list if s is a combination of just that, and otherwise s alone.
func (s *Schema) operands(list []*Schema) []*Schema {
	if s.parts > 0 && list != nil && s.Others == nil {
		return list
	}
	return []*Schema{s.meaning()}
}

// combine counts the parts of a new combination. One with too many becomes the
// union of the contract's schemas in it, which declares the same fields and marks.
func combine(s *Schema) *Schema {
	nested := false
	s.children(func(part *Schema) {
		s.parts += max(part.parts, 1)
		nested = nested || part.parts > 0
	})
	if s.parts <= maxCombined || !nested {
		return s
	}
	var written []*Schema
	var collect func(*Schema)
	collect = func(part *Schema) {
		if part.parts > 0 {
			part.children(collect)
		} else {
			written = append(written, part)
		}
	}
	collect(s)
	written = lists.Distinct(written)
	return &Schema{AnyOf: written, parts: len(written)}
}

// meaning returns the target of a reference that adds nothing to it, and otherwise s.
func (s *Schema) meaning() *Schema {
	for s.isBareReference() {
		s = s.target
	}
	return s
}

func (s *Schema) isBareReference() bool {
	hasParts := len(s.AllOf)+len(s.AnyOf)+len(s.OneOf)+len(s.Others) > 0
	return s.target != nil && !s.Nullable && !hasParts && s.Own.isBlank()
}

// isBlank reports whether a flat schema has neither a constraint nor an annotation.
func (s *Flat) isBlank() bool {
	hasText := len(s.Description)+len(s.Format)+len(s.Pattern)+len(s.Default)+len(s.Scope)+len(s.MediaType) > 0
	hasList := len(s.Permissions)+len(s.Bounds)+len(s.Required) > 0
	return s.unconstrained() && !s.ReadOnly && !s.WriteOnly && !hasText && !hasList
}

func mergeProperties(a, b []Property, merge func(a, b *Schema) *Schema) []Property {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 || sameProperties(a, b) {
		return a
	}
	merged := slices.Grow(slices.Clone(a), len(b))
	index := make(map[string]int, len(a))
	for i, p := range a {
		index[p.Name] = i
	}
	for _, p := range b {
		if i, ok := index[p.Name]; ok {
			merged[i].Schema = merge(merged[i].Schema, p.Schema)
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// reduce merges a list by halves, so that a long one does not take quadratic time.
func reduce(flats []*Flat, merge func(a, b *Flat) *Flat) *Flat {
	if len(flats) == 1 {
		return flats[0]
	}
	half := (len(flats) + 1) / 2
	return merge(reduce(flats[:half], merge), reduce(flats[half:], merge))
}
