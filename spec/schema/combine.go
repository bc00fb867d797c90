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

// maxCombined bounds the parts of a combination of combinations, which could otherwise double at each level of a value.
const maxCombined = 64

// both returns a schema for the values that fit a and b. Nil stands for silence.
func both(a, b *Schema) *Schema {
	switch {
	case a == nil || b == nil || a.meaning() == b.meaning():
		return cmp.Or(a, b)
	case a.tentative && b.tentative:
		return maybe(either(a, b))
	case a.tentative:
		return both(b, a)
	case b.tentative && len(b.AnyOf) == 1 && b.AnyOf[0] == a.meaning():
		return a
	case b.tentative:
		return combine(&Schema{AllOf: []*Schema{a}, Others: []Keyword{{Name: refinedBy, Schema: b}}})
	case a.Own.False:
		return a
	case b.Own.False:
		return b
	}
	return combine(&Schema{AllOf: lists.Unite(a.operands(a.AllOf), b.operands(b.AllOf))})
}

// either returns a schema for the values that fit a or b. Nil stands for silence.
func either(a, b *Schema) *Schema {
	if a == nil || b == nil || a.meaning() == b.meaning() || a.Own.False {
		return cmp.Or(b, a)
	}
	return combine(&Schema{AnyOf: lists.Unite(a.operands(a.AnyOf), b.operands(b.AnyOf))})
}

// maybe returns the schema of a field that is declared under a condition.
func maybe(s *Schema) *Schema {
	if s.tentative {
		return s
	}
	s = combine(&Schema{AnyOf: s.operands(s.AnyOf)})
	s.tentative = true
	return s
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
	s.children(func(part *Schema) { s.parts, nested = s.parts+max(part.parts, 1), nested || part.parts > 0 })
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
	for s.target != nil && s.Own.Types == 0 && !s.Nullable && !s.Own.ReadOnly && !s.Own.WriteOnly &&
		len(s.Own.Description)+len(s.Own.Format)+len(s.Own.Pattern)+len(s.Own.Default)+len(s.Own.Scope)+len(s.Own.Labels)+len(s.Own.Permissions) == 0 &&
		len(s.Own.Enum)+len(s.Own.Bounds)+len(s.Own.Properties)+len(s.Own.Required) == 0 && s.Own.Additional == nil && s.Own.Items == nil &&
		len(s.AllOf)+len(s.AnyOf)+len(s.OneOf)+len(s.Others) == 0 {
		s = s.target
	}
	return s
}

func mergeProperties(a, b []Property, merge func(a, b *Schema) *Schema) []Property {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 || len(a) == len(b) && &a[0] == &b[0] {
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
