// Package diff says what an agent gains and loses between two contracts.
package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec"
	"zero-mcp/spec/lists"
)

// A Report is the difference between two contracts. No list in it is nil.
type Report struct {
	// Loosened holds the permissions that give an agent more than before.
	Loosened  []LevelChange `json:"loosened"`
	Tightened []LevelChange `json:"tightened"`
	Modes     []Mode        `json:"modes"`
	Changed   []ToolChange  `json:"changed"`
}

// A LevelChange is an operation, or one field of it, whose level moved.
type LevelChange struct {
	Name   string       `json:"name"`
	Method string       `json:"method"`
	Path   string       `json:"path"`
	Field  string       `json:"field,omitempty"`
	From   policy.Level `json:"from"`
	To     policy.Level `json:"to"`
}

// A Mode holds the tools that one mode gains and loses.
type Mode struct {
	Mode   policy.Level `json:"mode"`
	Before int          `json:"before"`
	After  int          `json:"after"`
	Gained []string     `json:"gained"`
	Lost   []string     `json:"lost"`
}

// A ToolChange says, a line each, how a tool that is in both contracts differs.
type ToolChange struct {
	Name    string   `json:"name"`
	Changes []string `json:"changes"`
}

// Empty reports whether an agent would see no difference.
func (r *Report) Empty() bool {
	return len(r.Loosened)+len(r.Tightened)+len(r.Changed) == 0 &&
		!slices.ContainsFunc(r.Modes, func(m Mode) bool { return len(m.Gained)+len(m.Lost) > 0 })
}

// comparedSize is how much of a tool is compared, in bytes. The listing would not do: a field
// that it leaves out for size can be set all the same, and so can gain or lose its protection.
const comparedSize = 64 << 10

// Compare returns the report for two contracts.
func Compare(before, after *spec.Contract) *Report {
	everything := catalogue.Options{Mode: policy.Destructive}
	old := catalogue.New(before, everything)
	next := catalogue.New(after, everything)
	r := &Report{Loosened: []LevelChange{}, Tightened: []LevelChange{}, Changed: []ToolChange{}}
	for _, mode := range policy.Modes() {
		was := old.NamesUpTo(mode)
		is := next.NamesUpTo(mode)
		gained := append([]string{}, lists.Without(is, was)...)
		lost := append([]string{}, lists.Without(was, is)...)
		r.Modes = append(r.Modes, Mode{mode, len(was), len(is), gained, lost})
	}

	// An operation is known by its route before its name, so that a new name does not hide a looser label.
	route := func(t *catalogue.Tool) string { return t.Op.Method + " " + t.Template.Shape() }
	byRoute := map[string]*catalogue.Tool{}
	for _, t := range old.Tools {
		byRoute[route(t)] = t
	}
	for _, t := range next.Tools {
		was := old.Find(t.Op.Name)
		if was == nil || route(was) != route(t) {
			was = cmp.Or(byRoute[route(t)], was)
		}
		if was == nil {
			continue
		}
		r.noteLevel(t, "", was.Level, t.Level)
		if was.Offered() && t.Offered() {
			r.compareTools(was, t, old.Definition(was, comparedSize), next.Definition(t, comparedSize))
		}
	}
	return r
}

func (r *Report) noteLevel(t *catalogue.Tool, field string, from, to policy.Level) {
	change := LevelChange{t.Op.Name, t.Op.Method, t.Op.Path, field, from, to}
	// Never and unknown give an agent the same: nothing.
	from = min(from, policy.Never)
	to = min(to, policy.Never)
	switch {
	case to < from:
		r.Loosened = append(r.Loosened, change)
	case to > from:
		r.Tightened = append(r.Tightened, change)
	}
}

func (r *Report) compareTools(was, is *catalogue.Tool, oldEntry, newEntry []byte) {
	var changes []string
	if was.Op.Name != is.Op.Name {
		changes = append(changes, "was named "+was.Op.Name)
	}
	if was.Op.String() != is.Op.String() {
		changes = append(changes, fmt.Sprintf("now %s, was %s", is.Op, was.Op))
	}
	if carrier := lostOrg(was, is); carrier != "" {
		r.noteLevel(is, carrier, policy.Never, is.Level)
	} else if carrier := lostOrg(is, was); carrier != "" {
		r.noteLevel(is, carrier, was.Level, policy.Never)
	}
	changes = append(changes, r.compareArguments(was, is, oldEntry, newEntry)...)
	if was.Description() != is.Description() {
		changes = append(changes, "its description changed")
	}
	if changes != nil {
		r.Changed = append(r.Changed, ToolChange{is.Op.Name, changes})
	}
}

// compareArguments returns a line for each argument that differs, and notes those whose protection does.
func (r *Report) compareArguments(was, is *catalogue.Tool, oldEntry, newEntry []byte) (changes []string) {
	if inputSchema(oldEntry).Raw == inputSchema(newEntry).Raw {
		return nil
	}
	before := arguments(oldEntry)
	after := arguments(newEntry)
	if maps.Equal(before, after) {
		return []string{"its arguments changed in their descriptions, order or other details"}
	}
	for _, path := range slices.Sorted(maps.Keys(after)) {
		old, existed := before[path]
		switch {
		case !existed && hides(was, path):
			r.noteLevel(is, path, policy.Never, is.Level)
		case !existed:
			changes = append(changes, fmt.Sprintf("+ %s: %s", path, after[path]))
		case old != after[path]:
			changes = append(changes, fmt.Sprintf("~ %s: %s, was %s", path, after[path], old))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(before)) {
		_, exists := after[path]
		switch {
		case exists:
		case hides(is, path):
			r.noteLevel(is, path, was.Level, policy.Never)
		default:
			changes = append(changes, "- "+path)
		}
	}
	return changes
}

// lostOrg returns where one edition of a tool takes the organisation, if --org does not limit the
// other. An input that keeps its name and becomes an argument is reported as any other field is.
func lostOrg(bound, other *catalogue.Tool) string {
	carriers := bound.OrgCarriers()
	isArgument := func(p *spec.Param) bool { return other.Signature().Argument(p.Name) != nil }
	if carriers == nil || other.OrgCarriers() != nil || slices.ContainsFunc(bound.Org, isArgument) {
		return ""
	}
	return carriers[0]
}

// hides reports whether a tool's contract has a field at a dotted path, and the agent may not set it.
func hides(t *catalogue.Tool, path string) bool {
	if slices.ContainsFunc(t.Org, func(p *spec.Param) bool { return p.Name == path }) {
		return true
	}
	schema := t.Signature().Root
	for name := range strings.SplitSeq(path, ".") {
		name, inList := strings.CutSuffix(name, "[]")
		field, declared := schema.Field(name)
		if !declared {
			return false
		}
		schema = field.Flat()
		if inList {
			schema = schema.Item().Flat()
		} else if strings.HasSuffix("."+path, "."+name) && t.Hidden(name, schema) {
			return true
		}
	}
	return false
}
