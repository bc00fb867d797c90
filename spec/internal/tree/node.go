// Package tree parses a document with libopenapi, reads its tree and follows its references.
//
// [Parse] gives a tree with no YAML aliases, merge keys or repeated keys. The functions
// that read it treat a missing or misshapen node as empty, so their callers check nothing.
package tree

import (
	"iter"
	"strings"

	"github.com/pb33f/go-yaml"
)

// Is reports whether there is a node, of a kind.
func Is(n *yaml.Node, kind yaml.Kind) bool { return n != nil && n.Kind == kind }

// Pairs returns a mapping's keys and values, alternating.
func Pairs(n *yaml.Node) []*yaml.Node {
	if !Is(n, yaml.MappingNode) {
		return nil
	}
	return n.Content
}

// Entries yields a mapping's keys and values.
func Entries(n *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		content := Pairs(n)
		for i := 0; i+1 < len(content); i += 2 {
			if !yield(content[i].Value, content[i+1]) {
				return
			}
		}
	}
}

// Members returns a mapping's values by their keys.
func Members(n *yaml.Node) map[string]*yaml.Node {
	members := make(map[string]*yaml.Node, len(Pairs(n))/2)
	for key, value := range Entries(n) {
		members[key] = value
	}
	return members
}

// Field returns the value of a key, or nil.
func Field(n *yaml.Node, key string) *yaml.Node {
	if at, found := position(Pairs(n), key); found {
		return n.Content[at+1]
	}
	return nil
}

// position finds a key among alternating keys and values.
func position(pairs []*yaml.Node, key string) (int, bool) {
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i].Value == key {
			return i, true
		}
	}
	return 0, false
}

// Elements returns a sequence's items.
func Elements(n *yaml.Node) []*yaml.Node {
	if !Is(n, yaml.SequenceNode) {
		return nil
	}
	return n.Content
}

// Text returns a scalar's text, or "".
func Text(n *yaml.Node) string {
	if !Is(n, yaml.ScalarNode) || n.Tag == "!!null" {
		return ""
	}
	return n.Value
}

// Texts returns the text of each of a sequence's items.
func Texts(n *yaml.Node) []string {
	var all []string
	for _, e := range Elements(n) {
		all = append(all, Text(e))
	}
	return all
}

// Truth reports whether a node says true.
func Truth(n *yaml.Node) bool { return strings.EqualFold(Text(n), "true") }

// Size returns the number of nodes in a tree.
func Size(n *yaml.Node) int {
	size := 1
	for _, child := range n.Content {
		size += Size(child)
	}
	return size
}

// Clone returns a copy of a tree that shares no node with it, and in which no node appears twice.
func Clone(n *yaml.Node) *yaml.Node {
	clone := *n
	clone.Content = make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		clone.Content[i] = Clone(child)
	}
	return &clone
}

// Mapping returns a new mapping of alternating keys and values, and takes the slice for its own.
// Of a repeated key, the last value counts.
func Mapping(pairs ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Content: withoutRepeats(pairs)}
}

// List returns a new sequence.
func List(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq", Content: items}
}

// String returns a new string.
func String(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}
