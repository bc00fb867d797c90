package schema

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

// A Node is one value among a call's arguments, with what the contract says of it.
// Values are those of encoding/json, with json.Number for numbers.
type Node struct {
	Value  any
	Schema *Flat
	Parent *Node
	// Key is the node's name in its parent, which is an object unless IsItem.
	Key string
	// Declared reports that the parent's schema names the key.
	Declared bool

	index int // 1 + the position of an item
	depth int
}

// IsItem reports whether the node is an item of an array.
func (n *Node) IsItem() bool { return n.index > 0 }

// Keys returns the way from the root to the node, with an item's position as a number.
func (n *Node) Keys() []string {
	switch {
	case n.Parent == nil:
		return nil
	case n.IsItem():
		return append(n.Parent.Keys(), strconv.Itoa(n.index-1))
	}
	return append(n.Parent.Keys(), n.Key)
}

// Path names the node for a message: "rules[2].port".
func (n *Node) Path() string {
	switch {
	case n.Parent == nil:
		return n.Key
	case n.IsItem():
		return n.Parent.Path() + "[" + strconv.Itoa(n.index-1) + "]"
	}
	return JoinPath(n.Parent.Path(), n.Key)
}

// JoinPath adds a key to the name of a place.
func JoinPath(parent, key string) string {
	if parent == "" {
		return key
	}
	return parent + "." + key
}

// Walk visits n, then what it holds unless visit returns false. Visit may
// replace the value, and must not keep the node.
func (n *Node) Walk(visit func(*Node) bool) {
	if !visit(n) {
		return
	}
	switch value := n.Value.(type) {
	case map[string]any:
		child := new(Node)
		for key, v := range value {
			schema, declared := n.Schema.Field(key)
			*child = Node{Value: v, Schema: schema.Flat(), Parent: n, Key: key, Declared: declared, depth: n.depth + 1}
			child.Walk(visit)
			value[key] = child.Value
		}
	case []any:
		child := new(Node)
		for i, v := range value {
			*child = Node{Value: v, Schema: n.Schema.Item().Flat(), Parent: n, index: i + 1, depth: n.depth + 1}
			child.Walk(visit)
			value[i] = child.Value
		}
	}
}

// Normalise gives a node's value the type and the spelling that its schema asks for.
func (n *Node) Normalise() error {
	if n.depth > jsonval.MaxNesting {
		return fmt.Errorf("the arguments are nested deeper than the limit of %d levels", jsonval.MaxNesting)
	}
	if text, isText := n.Value.(string); isText {
		n.decodeText(text)
	}
	if number, isNumber := n.Value.(json.Number); isNumber {
		return n.respellNumber(string(number))
	}
	return nil
}

// decodeText replaces a string of JSON with the value that it spells, where the schema has no use for a string.
func (n *Node) decodeText(text string) {
	if n.Schema.Allows(String) && n.Schema.impliedType()&(Object|Array) == 0 {
		return
	}
	decoded, err := jsonval.Parse([]byte(text))
	if err == nil && (n.Schema.Types != 0 || typeOfValue(decoded)&(Object|Array) != 0) {
		n.Value = decoded
	}
}

// respellNumber writes 1e3 as 1000, and an integer's 7.0 as 7, since many APIs read no other spelling.
// A number that would grow past any machine's integer keeps its exponent.
func (n *Node) respellNumber(number string) error {
	const longest = 40
	if !isNumber(number) {
		return fmt.Errorf("%s: the number is past the limit of %d digits", n.Path(), maxDigits)
	}
	hasExponent := strings.ContainsAny(number, "eE")
	isInteger := n.Schema.Types&Number == Integer
	if !hasExponent && (!isInteger || !strings.Contains(number, ".")) {
		return nil
	}
	magnitude := parseDecimal(number).magnitude()
	isModest := -longest < magnitude && magnitude <= longest
	if !hasExponent || isModest {
		plain, _ := plainNumber(number)
		n.Value = json.Number(plain)
	}
	return nil
}

// impliedType returns the type that a flat schema with none of its own is written for, if any.
func (s *Flat) impliedType() Types {
	switch {
	case s.Types != 0:
		return 0
	case len(s.Properties) > 0 || s.Additional != nil || s.Required != nil:
		return Object
	case s.Items != nil:
		return Array
	case s.Pattern != "" || s.Format != "":
		return String
	}
	return 0
}

// SpellPath names a place for a message: "rules[2].port".
func SpellPath(keys []string) string {
	path := ""
	for _, key := range keys {
		if _, err := strconv.Atoi(key); err == nil && path != "" {
			path += "[" + key + "]"
		} else {
			path = JoinPath(path, prose.ClipPart(key))
		}
	}
	return path
}
