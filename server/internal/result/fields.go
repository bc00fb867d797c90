package result

import (
	"fmt"
	"slices"
	"strings"
)

// A selection holds the dotted paths to keep below a value. Nil keeps everything, and an empty one nothing.
type selection []string

func newSelection(fields []string) selection {
	var s selection
	for _, path := range fields {
		// Paths pass through arrays by themselves, so the ways that other tools spell that are dropped.
		path = strings.TrimPrefix(strings.TrimSpace(path), "$.")
		path = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(path, "[]", ""), "[*]", ""), ".*.", ".")
		s = append(s, strings.TrimPrefix(strings.TrimSuffix(path, ".*"), "."))
	}
	return s
}

func (s selection) dropped() bool { return s != nil && len(s) == 0 }

// after returns what follows a key in a path. A key may have dots of its own.
func after(path, key string) (rest string, ok bool) {
	if rest, ok = strings.CutPrefix(path, key); !ok || rest == "" {
		return "", ok
	}
	return strings.CutPrefix(rest, ".")
}

func (s selection) names(key string) bool {
	return slices.ContainsFunc(s, func(path string) bool { _, ok := after(path, key); return ok })
}

// below returns the selection of a member.
func (s selection) below(m *value) selection {
	if s == nil {
		return nil
	}
	below := selection{}
	for _, path := range s {
		switch rest, ok := after(path, m.key); {
		case ok && rest == "":
			return nil
		case ok && (m.isObject() || m.isArray() || m.raw == "null"):
			below = append(below, rest)
		}
	}
	return below
}

// checkFields returns notices about the paths of _fields that match nothing. Leaving out
// the list's own name is the usual slip, so such a path is read as one of the list's items.
func (d *document) checkFields() []string {
	// Each search is linear in the reply, so only the first few misses are looked into.
	const most, mostRepairs = 3, 30
	var notices, repaired []string
	var prefix, exist string
	for i, path := range d.root.keep {
		if len(notices) == most || len(repaired) == mostRepairs {
			notices = append(notices, "_fields: more paths may match nothing.")
			break
		}
		m := miss{document: d, depth: -1}
		if m.search(&d.root, "", path) {
			continue
		}
		if list := m.listOf(path); list != "" {
			prefix, d.root.keep[i], d.root.members = list, list+path, nil
			if m.search(&d.root, "", list+path) {
				repaired = append(repaired, path)
				continue
			}
		}
		notice := fmt.Sprintf("_fields: %q matches nothing.", d.brief(path, 80))
		if names := d.brief(strings.Join(m.names, ", "), 600); names != exist {
			notice, exist = notice+" These exist: "+names+".", names
		}
		notices = append(notices, notice)
	}
	if repaired != nil {
		notices = append(notices, fmt.Sprintf("_fields: %q was put before what matches nothing without it: %s.", d.brief(prefix, 80), d.brief(strings.Join(repaired, ", "), 200)))
	}
	return notices
}

// A miss holds the names at the deepest objects where a path found no match.
type miss struct {
	*document
	depth   int
	objects int // how many have been noted
	names   []string
}

// search reports whether a path may match below v, which is at prefix.
func (m *miss) search(v *value, prefix, path string) bool {
	const deepest, mostObjects = 32, 20
	// An empty list cannot show that a path is wrong.
	if v.depth > deepest || v.isArray() && v.count == 0 && !v.inArray {
		return true
	}
	for part := range m.parts(v) {
		if v.isArray() {
			if m.search(part, prefix, path) {
				return true
			}
		} else if rest, ok := after(path, part.key); ok && (rest == "" || m.search(part, prefix+part.key+".", rest)) {
			return true
		}
	}
	if v.isObject() && v.depth > m.depth {
		m.depth, m.objects, m.names = v.depth, 0, nil
	}
	if v.isObject() && v.depth == m.depth && m.objects < mostObjects {
		m.objects++
		m.note(v, prefix)
	}
	return false
}

// listOf returns the prefix of the list whose items have the first name of a path that missed at the top, or "".
func (m *miss) listOf(path string) string {
	first, _, _ := strings.Cut(path, ".")
	for _, name := range m.names {
		if list, ok := strings.CutSuffix(name, "."+first); ok && m.depth == 0 && !isResource(m.root.members) {
			return list + "."
		}
	}
	return ""
}

// note adds an object's names, and those of the first item of each list in it.
func (m *miss) note(v *value, prefix string) {
	const mostNames = 60
	for _, member := range m.split(v) {
		name := prefix + member.key
		if len(m.names) >= mostNames || slices.Contains(m.names, name) {
			continue
		}
		m.names = append(m.names, name)
		if member.isArray() && !v.inArray {
			for item := range m.parts(&member) {
				m.note(item, name+".")
				break
			}
		}
	}
}
