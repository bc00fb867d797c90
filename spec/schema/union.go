package schema

import (
	"slices"
	"strings"

	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
)

func (v *Validator) checkAnyOf(alternatives []*Schema, value any) []Fault {
	var failures [][]Fault
	for _, alternative := range alternatives {
		faults := v.check(alternative, value)
		if len(faults) == 0 {
			return nil
		}
		failures = append(failures, faults)
	}
	return explainUnion(failures)
}

func (v *Validator) checkOneOf(alternatives []*Schema, value any) []Fault {
	var failures [][]Fault
	var fitting []*Flat
	for _, alternative := range alternatives {
		if faults := v.check(alternative, value); len(faults) > 0 {
			failures = append(failures, faults)
		} else {
			fitting = append(fitting, alternative.Flat())
		}
	}
	switch {
	case len(fitting) == 0:
		return explainUnion(failures)
	case len(fitting) > 1 && isAmbiguous(fitting, value):
		return []Fault{{Text: "fits more than one of its alternatives, and must fit exactly one"}}
	}
	return nil
}

// isAmbiguous reports whether a value that fits several alternatives of a oneOf could have been written to fit
// just one. Contracts also write oneOf over overlapping alternatives, such as two formats of a string or an object
// and its extension, where no value could. Their authors mean anyOf, and refusing would leave no valid call.
func isAmbiguous(fitting []*Flat, value any) bool {
	if object, isObject := value.(map[string]any); isObject {
		return isAmbiguousObject(fitting, object)
	}
	if typeOfValue(value)&(String|Number) == 0 {
		return false
	}
	// Bounds and patterns tell alternatives apart. Formats are not checked, so they cannot.
	constrained := 0
	for _, s := range fitting {
		if s.Format == "" && (s.Bounds != nil || s.Pattern != "") {
			constrained++
		}
	}
	return constrained > 1
}

func isAmbiguousObject(fitting []*Flat, object map[string]any) bool {
	var required []string // by any alternative
	var declared []string // by any
	var shared []string   // declared by more than one
	for _, s := range fitting {
		names := s.propertyNames()
		required = lists.Unite(required, s.Required)
		shared = lists.Unite(shared, lists.Shared(names, declared))
		declared = lists.Unite(declared, names)
	}
	if len(required) == 0 && len(shared) == 0 {
		return false // unrelated sets of optional fields may go together
	}

	var given []string
	for _, name := range declared {
		if _, isGiven := object[name]; isGiven {
			given = append(given, name)
		}
	}
	// A candidate accounts for the whole value: it requires all that the others do, and declares all that is given.
	var candidates []*Flat
	for _, s := range fitting {
		if len(s.Required) == len(required) && len(lists.Without(given, s.propertyNames())) == 0 {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) == 1 {
		return false
	}
	// With no candidate, the value mixes alternatives. With several, a field that only
	// one declares would have chosen it, unless some candidate has no such field.
	for _, s := range candidates {
		if len(lists.Without(s.propertyNames(), shared)) == 0 {
			return false
		}
	}
	return true
}

// explainUnion turns the faults of each alternative into those of the union. It speaks of the
// alternatives that the caller seems to mean: those of the value's type, and then of its tag.
func explainUnion(failures [][]Fault) []Fault {
	if failures == nil {
		return nil
	}
	var want Types
	var ofType, ofTag [][]Fault
	for _, faults := range failures {
		if first := faults[0]; first.want != 0 && len(first.Path) == 0 {
			want |= first.want
			continue
		}
		ofType = append(ofType, faults)
		if !slices.ContainsFunc(faults, isWrongTag) {
			ofTag = append(ofTag, faults)
		}
	}
	switch {
	case ofTag != nil:
		return listAlternatives(ofTag)
	case ofType != nil:
		return listAlternatives(ofType)
	}
	return []Fault{{Text: "expected " + want.String(), want: want}}
}

// isWrongTag reports whether a fault is that of a field of the value itself, outside its enum.
func isWrongTag(f Fault) bool { return f.enum != nil && len(f.Path) == 1 }

// listAlternatives returns one fault that says how each alternative fails, or their own faults if they fail alike.
func listAlternatives(failures [][]Fault) []Fault {
	const most = 12
	if len(failures) == 1 {
		return failures[0]
	}
	var texts []string
	for _, faults := range failures[:min(len(failures), most)] {
		var parts []string
		for _, f := range faults[:min(len(faults), most)] {
			parts = append(parts, strings.TrimPrefix(SpellPath(f.Path)+": "+f.Text, ": "))
		}
		slices.Sort(parts)
		texts = append(texts, prose.ClipPart(strings.Join(slices.Compact(parts), ", ")))
	}
	texts = lists.Distinct(texts)
	if len(texts) == 1 {
		return failures[0]
	}
	if len(failures) > most {
		texts = append(texts, "others")
	}
	return []Fault{{Text: "fits none of its alternatives: (" + strings.Join(texts, ") or (") + ")"}}
}
