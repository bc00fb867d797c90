package schema

import (
	"slices"
	"strings"

	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
)

func (e *Validator) checkUnion(alternatives []*Schema, value any, exclusive bool) []Fault {
	var failures [][]Fault
	var fitting []*Flat
	for _, alternative := range alternatives {
		switch faults := e.Check(alternative, value); {
		case len(faults) > 0:
			failures = append(failures, faults)
		case !exclusive:
			return nil
		default:
			fitting = append(fitting, alternative.Flat())
		}
	}
	switch {
	case len(fitting) > 1 && (!e.lenient || rivals(fitting, value)):
		return []Fault{{Text: "fits more than one of its alternatives, and must fit exactly one"}}
	case fitting != nil || failures == nil:
		return nil
	}
	return explainUnion(failures)
}

// rivals reports whether the caller has to choose among the flat alternatives of a oneOf that a value
// fits. Contracts also write oneOf where no value could fit just one: two formats, or an object and its extension.
func rivals(fitting []*Flat, value any) bool {
	object, isObject := value.(map[string]any)
	if !isObject {
		ranges := 0
		for _, s := range fitting {
			if s.Format == "" && (s.Bounds != nil || s.Pattern != "") {
				ranges++
			}
		}
		return ranges > 1 && typeOfValue(value)&(String|Number) != 0
	}
	var required, declared, common []string
	for _, s := range fitting {
		names := s.propertyNames()
		required, common, declared = lists.Unite(required, s.Required), lists.Unite(common, lists.Shared(names, declared)), lists.Unite(declared, names)
	}
	if len(required)+len(common) == 0 {
		return false // unrelated sets of optional fields may go together
	}
	given := slices.DeleteFunc(declared, func(name string) bool { _, ok := object[name]; return !ok })
	// The caller means an alternative that asks for and declares all that the others do.
	meant := slices.DeleteFunc(fitting, func(s *Flat) bool {
		return len(s.Required) < len(required) || len(lists.Without(given, s.propertyNames())) > 0
	})
	// Among several, a field of its own could have said which, if each has one.
	return len(meant) != 1 && !slices.ContainsFunc(meant, func(s *Flat) bool { return len(lists.Without(s.propertyNames(), common)) == 0 })
}

// explainUnion turns the faults of each alternative into those of the union. It speaks of the
// alternatives that the caller seems to mean: those of the value's type, and then of its tag.
func explainUnion(failures [][]Fault) []Fault {
	var want Types
	near := slices.DeleteFunc(failures, func(faults []Fault) bool {
		if len(faults[0].Path) > 0 {
			return false
		}
		want |= faults[0].want
		return faults[0].want != 0
	})
	if len(near) == 0 {
		return []Fault{{Text: "expected " + strings.Join(want.names(), " or "), want: want}}
	}
	if tagged := slices.DeleteFunc(slices.Clone(near), func(faults []Fault) bool {
		return slices.ContainsFunc(faults, func(f Fault) bool { return f.outside && len(f.Path) == 1 })
	}); len(tagged) > 0 {
		near = tagged
	}
	const most = 12
	var texts []string
	for _, faults := range near[:min(len(near), most)] {
		var parts []string
		for _, f := range faults[:min(len(faults), most)] {
			parts = append(parts, strings.TrimPrefix(SpellPath(f.Path)+": "+f.Text, ": "))
		}
		slices.Sort(parts)
		texts = append(texts, prose.ClipPart(strings.Join(slices.Compact(parts), ", ")))
	}
	if texts = lists.Distinct(texts); len(texts) == 1 {
		return near[0]
	}
	if len(near) > most {
		texts = append(texts, "others")
	}
	return []Fault{{Text: "fits none of its alternatives: (" + strings.Join(texts, ") or (") + ")"}}
}
