package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/jsonpath/pkg/jsonpath"
	high "github.com/pb33f/libopenapi/datamodel/high/overlay"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/prose"
)

// An excerpt is the part of a contract that an overlay can read or change, with placeholders for the rest.
// The overlay engine takes and returns text, which for a whole contract costs more than compiling it.
type excerpt struct {
	root *yaml.Node
	// needed holds the nodes that are in it: true for one with all that it holds.
	needed map[*yaml.Node]bool
	aside  map[string]*yaml.Node // by the text of their placeholders
}

const placeholderTag = "!aside"

// newExcerpt takes a tree that has no aliases.
func newExcerpt(root *yaml.Node, actions []*high.Action) *excerpt {
	x := &excerpt{root: root, needed: map[*yaml.Node]bool{tree.Field(root, "openapi"): true}, aside: map[string]*yaml.Node{}}
	for _, a := range actions {
		if !x.need(a) {
			return x
		}
	}
	x.needAncestors(root)
	x.root = x.cut(root)
	return x
}

// need marks what an action reads or changes, and reports whether it could tell.
func (x *excerpt) need(a *high.Action) bool {
	target, filter, filtered := strings.Cut(a.Target, "?")
	wide := false
	if filtered {
		// It may choose any child, by the keys that it names, or by anything below if it names none.
		target = target[:max(0, strings.LastIndexByte(target, '['))] + "[*]"
		wide = prose.ContainsAny(filter, "*", "..", "?", `\`)
	}
	path, err := jsonpath.NewPath(target)
	// These reach the root, a parent, a key or another action.
	if err != nil || prose.ContainsAny(filter, "$", "@root", "@parent") || strings.ContainsAny(a.Target, "^~") || a.Copy != "" || a.Ref != "" {
		return false
	}
	for _, n := range path.Query(x.root) {
		x.needed[n] = x.needed[n] || wide
		for key, value := range tree.Entries(n) {
			if tree.Field(a.Update, key) != nil || filtered && strings.Contains(filter, key) {
				x.needed[value] = true
			}
		}
	}
	return true
}

func (x *excerpt) needAncestors(n *yaml.Node) bool {
	whole, needed := x.needed[n]
	for i := 0; i < len(n.Content) && !whole; i++ {
		needed = x.needAncestors(n.Content[i]) || needed
	}
	if needed {
		x.needed[n] = whole
	}
	return needed
}

func (x *excerpt) cut(n *yaml.Node) *yaml.Node {
	switch whole, needed := x.needed[n]; {
	case !needed:
		name := strconv.Itoa(len(x.aside))
		x.aside[name] = n
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: placeholderTag, Value: name}
	case whole || n.Kind != yaml.MappingNode: // a removal moves the items of a list
		return n
	}
	content := slices.Clone(n.Content)
	for i := 1; i < len(content); i += 2 {
		content[i] = x.cut(content[i])
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

// restore replaces the placeholders in the engine's result.
func (x *excerpt) restore(n *yaml.Node) *yaml.Node {
	if n.Tag == placeholderTag && x.aside[n.Value] != nil {
		return x.aside[n.Value]
	}
	for i, child := range n.Content {
		n.Content[i] = x.restore(child)
	}
	return n
}
