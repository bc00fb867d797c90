package result

import (
	"fmt"
	"slices"
	"strings"
)

// selectFields applies _fields, and returns notices about the paths that match nothing.
func (d *document) selectFields() []string {
	if len(d.Fields) == 0 {
		return nil
	}
	var paths [][]string
	for _, field := range d.Fields {
		path := segments(field)
		if slices.Equal(path, []string{"*"}) {
			return nil
		}
		paths = append(paths, path)
	}
	missed := d.keepOnly(paths)
	repairs := d.completePaths(paths, missed)
	if repairs != nil {
		missed = d.keepOnly(paths)
	}

	if len(missed) == len(paths) {
		const enough = 2500 // of a list of empty objects
		d.Budget = min(d.Budget, enough)
	}

	// Each search is linear in the reply, so only the first few misses are looked into.
	const most = 3
	var notices []string
	var told string
	for _, i := range missed[:min(len(missed), most)] {
		notice := fmt.Sprintf("_fields: %q matches nothing.", d.brief(strings.Join(paths[i], "."), 80))
		if names := d.brief(strings.Join(d.namesNear(paths[i]), ", "), 600); names != told {
			notice += " These exist: " + names + "."
			told = names
		}
		notices = append(notices, notice)
	}
	if len(missed) > most {
		notices = append(notices, fmt.Sprintf("_fields: more paths match nothing, %d in all.", len(missed)))
	}
	return append(notices, repairs...)
}

// keepOnly makes paths the document's selection, and returns the indexes of those that match nothing.
func (d *document) keepOnly(paths [][]string) (missed []int) {
	tree := newPathNode()
	ends := make([]*pathNode, len(paths))
	m := matcher{document: d}
	for i, path := range paths {
		ends[i] = tree.add(path)
	}
	distinct := map[*pathNode]bool{}
	for _, end := range ends {
		distinct[end] = true
	}
	m.unmatched = len(distinct)
	forgetWide(&d.root)
	m.match(&d.root, &tree.alone)
	d.root.keep = &tree.alone
	for i, end := range ends {
		if !end.matched {
			missed = append(missed, i)
		}
	}
	return missed
}

// forgetWide has the objects that were too wide to hold split again, since a selection may name their other members.
func forgetWide(v *value) {
	if v.count > maxMembers {
		v.members = nil
	}
	for i := range v.members {
		forgetWide(&v.members[i])
	}
}

// A matcher walks a document once, until every path has been found in it.
type matcher struct {
	*document
	unmatched int
}

func (m *matcher) match(v *value, at *selection) {
	const deepest = 32
	// An empty list cannot show that a path is wrong.
	if v.depth > deepest || v.isArray() && v.count == 0 && !v.inArray {
		for _, place := range at.places {
			m.excuse(place)
		}
		return
	}
	v.keep = at
	if v.isArray() {
		for item := range m.parts(v) {
			m.match(item, item.keep)
			if m.unmatched == 0 {
				return
			}
		}
	}
	members := m.split(v)
	for i := range members {
		member := &members[i]
		below := at.step(member.key)
		if below == nil {
			continue
		}
		goesOn := false
		for _, place := range below.places {
			m.found(place)
			goesOn = goesOn || place.keys != nil || place.star != nil
		}
		if goesOn && m.unmatched > 0 {
			m.judgeMember(v, member)
			m.match(member, below)
		}
	}
}

func (m *matcher) found(place *pathNode) {
	if place.ends && !place.matched {
		m.unmatched--
	}
	place.matched = true
}

// excuse takes every path from a place on as found.
func (m *matcher) excuse(place *pathNode) {
	if place == nil || place.excused {
		return
	}
	place.excused = true
	m.found(place)
	m.excuse(place.star)
	for _, next := range place.keys {
		m.excuse(next)
	}
}

// completePaths puts the list's own name before each missed path that lacks only that, which is the usual slip.
func (d *document) completePaths(paths [][]string, missed []int) (notices []string) {
	if len(missed) == 0 || isResource(d.split(&d.root)) {
		return nil
	}
	top := neighbours{document: d}
	top.note(&d.root, "")
	var list string
	var completed []string
	for _, i := range missed {
		first := paths[i][0]
		found := slices.IndexFunc(top.names, func(name string) bool { return strings.HasSuffix(name, "."+first) })
		if found < 0 || slices.Contains(top.names, first) {
			continue
		}
		list = strings.TrimSuffix(top.names[found], first)
		completed = append(completed, strings.Join(paths[i], "."))
		paths[i] = append(segments(strings.TrimSuffix(list, ".")), paths[i]...)
	}
	if completed == nil {
		return nil
	}
	return []string{fmt.Sprintf("_fields: %q was put before what matches nothing without it: %s.",
		d.brief(list, 80), d.brief(strings.Join(completed, ", "), 200))}
}

// namesNear returns the names at the deepest objects that a path reaches.
func (d *document) namesNear(path []string) []string {
	tree := newPathNode()
	tree.add(path)
	n := neighbours{document: d, depth: -1}
	n.search(&d.root, "", &tree.alone)
	return n.names
}

// neighbours holds the names of the deepest objects that a search has reached.
type neighbours struct {
	*document
	depth   int
	objects int // how many have been noted
	names   []string
}

// search follows a path below v, which is at prefix.
func (n *neighbours) search(v *value, prefix string, at *selection) {
	const deepest, mostObjects = 32, 20
	if v.depth > deepest {
		return
	}
	if v.isArray() {
		items := at.ofItems()
		for item := range n.parts(v) {
			n.search(item, prefix, items)
		}
		return
	}
	members := n.split(v)
	for i := range members {
		if below := at.step(members[i].key); below != nil {
			n.judgeMember(v, &members[i])
			n.search(&members[i], prefix+members[i].key+".", below)
		}
	}
	if v.isObject() && v.depth > n.depth {
		*n = neighbours{document: n.document, depth: v.depth}
	}
	if v.isObject() && v.depth == n.depth && n.objects < mostObjects {
		n.objects++
		n.note(v, prefix)
	}
}

// note adds an object's names, and those of the first item of each list in it.
func (n *neighbours) note(v *value, prefix string) {
	const mostNames = 60
	members := n.split(v)
	for i := range members {
		member := &members[i]
		name := prefix + member.key
		if len(n.names) >= mostNames || slices.Contains(n.names, name) {
			continue
		}
		n.names = append(n.names, name)
		n.judgeMember(v, member)
		if member.isArray() && !v.inArray {
			for item := range n.parts(member) {
				n.note(item, name+".")
				break
			}
		}
	}
}

// withPaging widens the selection of a member outside any list to the fields about pages, which always stay.
func (d *document) withPaging(member *value, keep *selection, kept bool) (*selection, bool) {
	if !isPagingKey(member) {
		return keep, kept
	}
	if roleOf(member.key) != mixedGroup {
		return nil, true
	}
	if kept || !member.isObject() {
		return keep, kept
	}
	// With no path to follow, only its own paging fields are kept.
	member.keep = new(selection)
	for range d.parts(member) {
		return member.keep, true
	}
	return nil, false
}
