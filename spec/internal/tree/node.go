// Package tree reads the tree that libopenapi parsed, and follows its references. It sees
// through YAML aliases and merge keys, and treats a missing or misshapen node as empty.
package tree

import (
	"iter"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/utils"

	"zero-mcp/spec/lists"
)

// Unalias returns the node that an alias stands for, and any other node as it is.
func Unalias(n *yaml.Node) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// Is reports whether there is a node, of a kind.
func Is(n *yaml.Node, kind yaml.Kind) bool { return n != nil && n.Kind == kind }

// A mapping's Column records that its merge keys and repeated keys are resolved, and whether it had any.
const settled, Rewritten = -1, -2

// Pairs returns a mapping's keys and values, alternating.
func Pairs(n *yaml.Node) []*yaml.Node {
	if n = Unalias(n); !Is(n, yaml.MappingNode) {
		return nil
	}
	if n.Column >= 0 {
		merged := utils.ResolveMergeNodes(n)
		content := withoutRepeats(merged.Content)
		if n.Column = settled; merged != n || len(content) != len(n.Content) {
			n.Column, n.Content = Rewritten, content
		}
	}
	return n.Content
}

// withoutRepeats keeps the last value of a repeated key, as JSON parsers do. A path keeps
// the methods of all its entries, and a label shows the conflict.
func withoutRepeats(content []*yaml.Node) []*yaml.Node {
	if len(content) <= 2 {
		return content
	}
	kept := content[:0]
	var index map[string]int
	if len(content) > 2*lists.Short {
		index = make(map[string]int, len(content)/2)
	}
	for i := 0; i+1 < len(content); i += 2 {
		key, value := Unalias(content[i]).Value, content[i+1]
		at, repeated := index[key]
		for j := 0; index == nil && j < len(kept) && !repeated; j += 2 {
			at, repeated = j, Unalias(kept[j]).Value == key
		}
		switch {
		case !repeated:
			if index != nil {
				index[key] = len(kept)
			}
			kept = append(kept, content[i], value)
		case strings.HasPrefix(key, "/"):
			kept[at+1] = &yaml.Node{Kind: yaml.MappingNode, Content: slices.Concat(Pairs(kept[at+1]), Pairs(value))}
		case strings.EqualFold(key, LabelKey):
			kept[at+1] = &yaml.Node{Kind: yaml.SequenceNode, Tag: conflictTag, Content: []*yaml.Node{kept[at+1], value}}
		default:
			kept[at+1] = value
		}
	}
	return kept
}

// Entries yields a mapping's keys and values.
func Entries(n *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		content := Pairs(n)
		for i := 0; i+1 < len(content); i += 2 {
			if !yield(Unalias(content[i]).Value, Unalias(content[i+1])) {
				return
			}
		}
	}
}

// Field returns the value of a key, or nil.
func Field(n *yaml.Node, key string) *yaml.Node {
	for k, v := range Entries(n) {
		if k == key {
			return v
		}
	}
	return nil
}

// Elements returns a sequence's items.
func Elements(n *yaml.Node) []*yaml.Node {
	if n = Unalias(n); !Is(n, yaml.SequenceNode) {
		return nil
	}
	return n.Content
}

// Text returns a scalar's text, or "".
func Text(n *yaml.Node) string {
	if n = Unalias(n); !Is(n, yaml.ScalarNode) || n.Tag == "!!null" {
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

// MaxValues bounds the keys and values of a document, with its YAML aliases
// expanded. Each takes far more memory than the bytes that spell it.
const MaxValues = 4_000_000
