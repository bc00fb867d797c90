package edit

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// A node is a part of the stored resource: an object, a list, or else a leaf.
// An object or a list that a read hides whole is a leaf.
type node struct {
	members map[string]*node
	items   []*node

	// raw and shown are a leaf's value, as the API gave it and as the agent saw it.
	raw, shown any
	// secret is set for a leaf of which the agent has not seen all.
	secret bool
	// masked is set if the API did not give the secret either.
	masked bool
	// secretKey is set for a member whose key was redacted.
	secretKey bool
	protected bool
}

func newNode(raw, shown any) *node {
	rawObject, _ := raw.(map[string]any)
	if shownObject, ok := shown.(map[string]any); ok && rawObject != nil {
		n := &node{members: make(map[string]*node, len(rawObject))}
		for key, value := range rawObject {
			if seen, ok := shownObject[key]; ok {
				n.members[key] = newNode(value, seen)
			} else {
				n.members[key] = &node{raw: value, shown: secret.Marker, secret: true, secretKey: true}
			}
		}
		return n
	}
	rawList, _ := raw.([]any)
	if shownList, ok := shown.([]any); ok && len(rawList) == len(shownList) {
		n := &node{items: make([]*node, len(rawList))}
		for i, value := range rawList {
			n.items[i] = newNode(value, shownList[i])
		}
		return n
	}
	rawText, _ := raw.(string)
	shownText, _ := shown.(string)
	hidden := strings.Contains(shownText, secret.Marker)
	masked := !strings.Contains(rawText, "\n") && isMask(rawText, hidden)
	return &node{raw: raw, shown: shown, secret: hidden || masked, masked: masked}
}

// isMask reports whether a stored text is what an API writes in place of a secret.
// Where the text is not taken for a secret, only a row of stars is beyond doubt.
func isMask(text string, hidden bool) bool {
	if len(text) >= len("****") && strings.Trim(text, "*•●") == "" {
		return true
	}
	if !hidden {
		return false
	}
	if prose.ContainsAny(text, "***", "••", "●●", "…", "...", secret.Marker) {
		return true
	}
	const longestWord = 30
	crossedOut := len(text) >= len("xxxx") && strings.Trim(text, "xX#") == ""
	return crossedOut || len(text) <= longestWord && lexicon.Mask.Is(text)
}

func (n *node) isObject() bool { return n != nil && n.members != nil }
func (n *node) isList() bool   { return n != nil && n.items != nil }
func (n *node) isLeaf() bool   { return n != nil && n.members == nil && n.items == nil }

func (n *node) keys() []string { return slices.Sorted(maps.Keys(n.members)) }

// child returns a member by its key or an item by its position, or nil.
func (n *node) child(key string) *node {
	if n.isObject() {
		return n.members[key]
	}
	i, err := strconv.Atoi(key)
	if err != nil || !n.isList() || i < 0 || i >= len(n.items) {
		return nil
	}
	return n.items[i]
}

// has reports whether n, or a node within it, passes a test.
func (n *node) has(test func(*node) bool) bool {
	if test(n) {
		return true
	}
	for _, member := range n.members {
		if member.has(test) {
			return true
		}
	}
	return slices.ContainsFunc(n.items, func(item *node) bool { return item.has(test) })
}

func (n *node) clone() *node {
	c := *n
	c.members = maps.Clone(n.members)
	for key, member := range c.members {
		c.members[key] = member.clone()
	}
	c.items = slices.Clone(n.items)
	for i, item := range c.items {
		c.items[i] = item.clone()
	}
	return &c
}

// size counts the values in n, which may be nil. A long key or text counts as many.
func (n *node) size() int {
	const bytesPerValue = 64
	if n == nil {
		return 0
	}
	text, _ := n.raw.(string)
	size := 1 + len(text)/bytesPerValue
	for key, member := range n.members {
		size += len(key)/bytesPerValue + member.size()
	}
	for _, item := range n.items {
		size += item.size()
	}
	return size
}

// maskSecrets makes every secret within n one that cannot be put back.
func (n *node) maskSecrets() {
	n.has(func(part *node) bool {
		part.masked = part.secret
		return false
	})
}

func isSecret(n *node) bool { return n.secret }
func isMasked(n *node) bool { return n.masked }

// isProtected passes over a field that is null or empty, where there is nothing to keep.
func isProtected(n *node) bool {
	return n.protected && (len(n.members) > 0 || len(n.items) > 0 || hasContent(n))
}

func hasContent(n *node) bool { return n.isLeaf() && !isBlank(n.raw) }

// value returns a new value of the node's shape, with what leaf gives for each leaf.
func (n *node) value(leaf func(*node) any) any {
	switch {
	case n.isObject():
		object := make(map[string]any, len(n.members))
		for key, member := range n.members {
			object[key] = member.value(leaf)
		}
		return object
	case n.isList():
		list := make([]any, len(n.items))
		for i, item := range n.items {
			list[i] = item.value(leaf)
		}
		return list
	}
	return leaf(n)
}

func rawLeaf(n *node) any   { return n.raw }
func shownLeaf(n *node) any { return n.shown }

// keptSecret takes the marker's place for the guard, which lets a reference to a password through.
const keptSecret = "${KEPT}"

func guardedLeaf(n *node) any {
	if text, ok := n.shown.(string); ok && n.secret {
		return strings.ReplaceAll(text, secret.Marker, keptSecret)
	}
	return n.shown
}

// shows reports whether a value is what a read shows of the node.
func (n *node) shows(value any) bool {
	if n == nil {
		return false
	}
	switch value := value.(type) {
	case map[string]any:
		if !n.isObject() || len(value) != len(n.members) {
			return false
		}
		for key, member := range value {
			if !n.members[key].shows(member) {
				return false
			}
		}
		return true
	case []any:
		return n.isList() && slices.EqualFunc(n.items, value, (*node).shows)
	case json.Number:
		shown, ok := n.shown.(json.Number)
		return ok && sameNumber(shown, value)
	}
	return n.isLeaf() && n.shown == value
}
