package args

import (
	"cmp"
	"slices"
	"strings"

	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// Problems lists what is wrong with a call's arguments, each by its path. It quotes no value.
type Problems []string

func (p Problems) Error() string {
	return "the arguments do not fit the contract:\n- " + strings.Join(p, "\n- ")
}

// Bounds on a refusal.
const (
	maxProblems = 40
	// maxParts bounds the schemas that it shows, and partsSize their bytes together.
	maxParts  = 3
	partsSize = 4000
)

// explain words the faults. Where the tool's definition is abridged, it adds the schemas of the parts at fault.
func (s *Signature) explain(faults []schema.Fault, hidden schema.Filter) Problems {
	var problems Problems
	for _, f := range faults {
		problems = append(problems, spell(f.Path)+": "+f.Text)
	}
	slices.Sort(problems)
	problems = slices.Compact(problems)
	if len(problems) > maxProblems {
		problems = append(problems[:maxProblems], "and more")
	}
	if s.mayBeAbridged(hidden) {
		problems = append(problems, s.describeParts(faults, hidden)...)
	}
	return problems
}

// spell names a place among the arguments. Of a long path it keeps the end.
func spell(path []string) string {
	const longest = 400
	spelled := cmp.Or(schema.SpellPath(path), "the arguments")
	if len(spelled) > longest {
		return "…" + prose.End(spelled, longest)
	}
	return spelled
}

// mayBeAbridged reports whether the schema leaves too little of a definition for all that can go beside it.
func (s *Signature) mayBeAbridged(hidden schema.Filter) bool {
	const besides = 700 // a name, annotations, the server's notes and hints
	_, abridged := s.Advertise(nil, View{Hidden: hidden, Limit: MaxDefinition - besides - len(s.Op.Description)})
	return abridged
}

// A part is a place among the arguments, with its schema.
type part struct {
	path string
	flat *schema.Flat
}

func (s *Signature) describeParts(faults []schema.Fault, hidden schema.Filter) []string {
	var parts []part
	for _, f := range faults {
		if p, found := s.partAt(f.Path, hidden); found {
			parts = append(parts, p)
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.path, b.path) })

	var distinct []part
	for _, p := range parts {
		isRepeat := slices.ContainsFunc(distinct, func(other part) bool { return other.flat == p.flat })
		if !isRepeat && len(distinct) < maxParts {
			distinct = append(distinct, p)
		}
	}
	var described []string
	for _, p := range distinct {
		advertised, _ := s.form(p.flat, hidden).Advertise(nil, partsSize/len(distinct))
		described = append(described, p.path+": its schema is "+string(advertised))
	}
	return described
}

// partAt returns the innermost object on a fault's path, or else the argument that the path starts with.
func (s *Signature) partAt(path []string, hidden schema.Filter) (p part, found bool) {
	flat := s.Root
	for i, key := range path {
		next, declared := flat.Field(key)
		isItem := i > 0 && !declared && flat.Items != nil
		switch {
		case isItem:
			next = flat.Items
		case !declared && (i == 0 || !flat.Open()), hidden(key, next.Flat()), next.Flat().ReadOnly:
			return p, found
		}
		flat = next.Flat()
		if i == 0 || len(flat.Properties) > 0 || len(flat.Item().Flat().Properties) > 0 {
			p = part{spell(path[:i+1]), flat}
			found = true
		}
	}
	return p, found
}
