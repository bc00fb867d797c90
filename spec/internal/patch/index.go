package patch

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"
)

// An index finds a node's parent, and the members that filters ask about. Without it each
// action would walk the document, and an overlay with a filter for each operation would take quadratic time.
type index struct {
	root   *yaml.Node
	places map[*yaml.Node]place
	// members holds scalars by their key, if a clue names it.
	// An entry may be out of date, which costs one evaluation of a filter.
	members map[string]*texts
}

// itemKey stands for the key of a list's item.
const itemKey = "[]"

// A texts holds the scalars under one key.
type texts struct {
	nodes map[string][]*yaml.Node
	// sorted holds the keys of nodes. It is nil until a pattern needs it.
	sorted []string
}

// A place is where a node stands. An item of a list has no key.
type place struct{ parent, key *yaml.Node }

func newIndex(root *yaml.Node, actions []Action) *index {
	x := &index{root: root, places: map[*yaml.Node]place{}, members: map[string]*texts{}}
	for _, action := range actions {
		for _, c := range slices.Concat(action.Target.alternatives...) {
			x.members[c.key] = &texts{nodes: map[string][]*yaml.Node{}}
		}
	}
	x.addChildren(root, 0)
	return x
}

// addChildren indexes what n holds, from a position of its content on. The index may be nil.
func (x *index) addChildren(n *yaml.Node, from int) {
	if x == nil {
		return
	}
	for i := from; i < len(n.Content); i++ {
		at := place{parent: n}
		if n.Kind == yaml.MappingNode {
			at.key = n.Content[i]
			i++
		}
		child := n.Content[i]
		x.places[child] = at
		x.addText(child, at)
		x.addChildren(child, 0)
	}
}

func (x *index) addText(n *yaml.Node, at place) {
	key := itemKey
	if at.key != nil {
		key = at.key.Value
	}
	t := x.members[key]
	if t == nil || n.Kind != yaml.ScalarNode {
		return
	}
	text := n.Value
	if n.Tag == "!!int" || n.Tag == "!!float" {
		text = spellNumber(text)
	}
	t.nodes[text] = append(t.nodes[text], n)
	if i, found := slices.BinarySearch(t.sorted, text); t.sorted != nil && !found {
		t.sorted = slices.Insert(t.sorted, i, text)
	}
}

// spellNumber gives 1 and 1.0 one text. Like the library, it reads what is no decimal as 0.
func spellNumber(text string) string {
	number, _ := strconv.ParseFloat(text, 64)
	if number == 0 {
		return "0" // and not -0
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

// remove takes a node out of the tree.
func (x *index) remove(n *yaml.Node) {
	at, ok := x.places[n]
	if !ok {
		return
	}
	delete(x.places, n)
	at.parent.Content = slices.DeleteFunc(at.parent.Content, func(child *yaml.Node) bool {
		return child == n || child == at.key
	})
}

// candidates returns the nodes that may pass the target's first filter.
func (x *index) candidates(t *Target) []*yaml.Node {
	var all []*yaml.Node
	for _, clues := range t.alternatives {
		rarest := clues[0]
		members := x.find(rarest)
		for _, c := range clues[1:] {
			if found := x.find(c); len(found) < len(members) {
				rarest = c
				members = found
			}
		}
		for _, n := range members {
			for range rarest.depth {
				n = x.places[n].parent
			}
			all = append(all, n)
		}
	}
	return all
}

func (x *index) find(c clue) []*yaml.Node {
	t := x.members[c.key]
	if c.pattern == nil {
		return t.nodes[c.text]
	}
	if t.sorted == nil {
		t.sorted = slices.Sorted(maps.Keys(t.nodes))
	}
	var found []*yaml.Node
	first, _ := slices.BinarySearch(t.sorted, c.text)
	for _, text := range t.sorted[first:] {
		if !strings.HasPrefix(text, c.text) {
			break
		}
		if c.pattern.MatchString(text) {
			found = append(found, t.nodes[text]...)
		}
	}
	return found
}

// excerpt returns a tree that has only the given nodes, themselves and whole, below copies of their ancestors.
func (x *index) excerpt(nodes []*yaml.Node) *yaml.Node {
	whole := make(map[*yaml.Node]bool, len(nodes))
	children := map[*yaml.Node][]*yaml.Node{}
	linked := map[*yaml.Node]bool{}
	for _, n := range nodes {
		whole[n] = true
		// The way up from a node that has been removed ends before the root.
		for ; n != nil && !linked[n]; n = x.places[n].parent {
			linked[n] = true
			parent := x.places[n].parent
			children[parent] = append(children[parent], n)
		}
	}
	var prune func(n *yaml.Node) *yaml.Node
	prune = func(n *yaml.Node) *yaml.Node {
		if whole[n] {
			return n
		}
		pruned := &yaml.Node{Kind: n.Kind, Tag: n.Tag}
		for _, child := range children[n] {
			if key := x.places[child].key; key != nil {
				pruned.Content = append(pruned.Content, key)
			}
			pruned.Content = append(pruned.Content, prune(child))
		}
		return pruned
	}
	return prune(x.root)
}
