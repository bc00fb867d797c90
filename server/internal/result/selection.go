package result

import (
	"slices"
	"strings"
)

// A selection holds the dotted paths to keep below a value. Nil keeps everything.
// Paths share a tree, and a * lets a value be at several places in it.
type selection struct {
	places []*pathNode
}

// A pathNode is a place in the tree of paths.
type pathNode struct {
	keys map[string]*pathNode
	// star follows a *, which stands for every key of a map or every item of an array.
	star *pathNode
	// ends is set where a path ends, and matched once a value has been found there.
	ends, matched bool
	// excused is set where the reply cannot show that the paths from here on are wrong.
	excused bool
	// alone is the selection with only this place, made once since every item of a list asks for it.
	alone selection
}

func newPathNode() *pathNode {
	node := new(pathNode)
	node.alone.places = []*pathNode{node}
	return node
}

// segments splits a path, in our spelling or in that of jq and JSONPath.
func segments(path string) []string {
	path = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(path), "[]", ".*"), "[*]", ".*")
	path = strings.TrimLeft(strings.TrimPrefix(path, "$."), ".")
	for strings.HasSuffix(path, ".*") {
		path = strings.TrimSuffix(path, ".*")
	}
	return strings.Split(path, ".")
}

// add puts a path in the tree, and returns where it ends.
func (n *pathNode) add(path []string) *pathNode {
	for _, key := range path {
		next := n.star
		if key != "*" {
			next = n.keys[key]
		}
		if next == nil {
			next = newPathNode()
			n.link(key, next)
		}
		n = next
	}
	n.ends = true
	return n
}

func (n *pathNode) link(key string, next *pathNode) {
	switch {
	case key == "*":
		n.star = next
	case n.keys == nil:
		n.keys = map[string]*pathNode{key: next}
	default:
		n.keys[key] = next
	}
}

// named returns the place below a key that a path spells out, or nil. A key may have dots of its own.
func (n *pathNode) named(key string) *pathNode {
	for {
		segment, rest, more := strings.Cut(key, ".")
		n = n.keys[segment]
		if n == nil || !more {
			return n
		}
		key = rest
	}
}

// names reports whether a path spells out a key.
func (s *selection) names(key string) bool {
	return s != nil && slices.ContainsFunc(s.places, func(n *pathNode) bool { return n.named(key) != nil })
}

func (s *selection) hasStar() bool {
	return slices.ContainsFunc(s.places, func(n *pathNode) bool { return n.star != nil })
}

// step returns the places below a key, or nil if no path goes there.
func (s *selection) step(key string) *selection {
	var below *selection
	for _, place := range s.places {
		below = below.with(place.named(key)).with(place.star)
	}
	return below
}

// with returns the places of s, which may be nil, and one more, which may be too.
func (s *selection) with(place *pathNode) *selection {
	switch {
	case place == nil:
		return s
	case s == nil:
		return &place.alone
	case len(s.places) == 1: // which belongs to its place
		return &selection{places: []*pathNode{s.places[0], place}}
	}
	s.places = append(s.places, place)
	return s
}

// below returns the selection of an object's member, and whether anything of the member is kept.
func (s *selection) below(key string) (keep *selection, kept bool) {
	if s == nil {
		return nil, true
	}
	keep = s.step(key)
	if keep == nil {
		return nil, false
	}
	if slices.ContainsFunc(keep.places, func(n *pathNode) bool { return n.ends }) {
		return nil, true
	}
	return keep, true
}

// ofItems returns the selection of an array's items. A path passes through an array with a * or without one.
func (s *selection) ofItems() *selection {
	if s == nil || !s.hasStar() {
		return s
	}
	items := new(selection)
	for _, place := range s.places {
		items.places = append(items.places, &pathNode{keys: place.keys})
		if place.star != nil {
			items.places = append(items.places, place.star)
		}
	}
	return items
}
