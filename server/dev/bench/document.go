package main

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	yaml "github.com/pb33f/go-yaml"
)

// A document is JSON or YAML that can be edited and written back with its key order and
// indentation, so that it costs a server as much to read as the original.
type document struct {
	root   *yaml.Node
	format string // "json" or "yaml"
	indent string
}

func parseDocument(data []byte) (document, error) {
	data = bytes.TrimSpace(data)
	if rest, ok := bytes.CutPrefix(data, []byte("{")); ok {
		space := rest[:len(rest)-len(bytes.TrimLeft(rest, " \t\r\n"))]
		root, err := readJSON(jsontext.NewDecoder(bytes.NewBuffer(data)))
		return document{root, "json", string(space[bytes.LastIndexAny(space, "\r\n")+1:])}, err
	}
	var file yaml.Node
	if err := yaml.Unmarshal(data, &file); err != nil || len(file.Content) == 0 {
		return document{root: new(yaml.Node)}, err
	}
	return document{file.Content[0], "yaml", "  "}, nil
}

func (d document) encode() ([]byte, error) {
	var out bytes.Buffer
	if d.format == "yaml" {
		enc := yaml.NewEncoder(&out)
		enc.SetIndent(len(d.indent))
		if err := enc.Encode(d.root); err != nil {
			return nil, err
		}
		err := enc.Close()
		return out.Bytes(), err
	}
	var layout []jsontext.Options
	if d.indent != "" {
		layout = append(layout, jsontext.WithIndent(d.indent))
	}
	err := writeJSON(jsontext.NewEncoder(&out, layout...), d.root)
	return out.Bytes(), err
}

// readJSON exists because a YAML parser refuses some of JSON's escapes.
func readJSON(dec *jsontext.Decoder) (*yaml.Node, error) {
	tok, err := dec.ReadToken()
	if err != nil {
		return nil, err
	}
	var n *yaml.Node
	switch tok.Kind() {
	case '{':
		n = object()
	case '[':
		n = array()
	case '"':
		return text(tok.String()), nil
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: tok.String()}, nil
	}
	for dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		child, err := readJSON(dec)
		if err != nil {
			return nil, err
		}
		n.Content = append(n.Content, child)
	}
	_, err = dec.ReadToken()
	return n, err
}

func writeJSON(enc *jsontext.Encoder, n *yaml.Node) error {
	begin := jsontext.BeginObject
	end := jsontext.EndObject
	switch {
	case n.Tag == "!!str":
		return enc.WriteToken(jsontext.String(n.Value))
	case n.Kind == yaml.ScalarNode:
		return enc.WriteValue(jsontext.Value(n.Value))
	case n.Kind == yaml.SequenceNode:
		begin = jsontext.BeginArray
		end = jsontext.EndArray
	}
	if err := enc.WriteToken(begin); err != nil {
		return err
	}
	for _, child := range n.Content {
		if err := writeJSON(enc, child); err != nil {
			return err
		}
	}
	return enc.WriteToken(end)
}

func text(s string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
}

func array(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

func object(keysAndValues ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: keysAndValues}
}

// A member is one key of an object, with its value.
type member struct{ key, value *yaml.Node }

// members returns nothing for a node that is missing or is not an object.
func members(n *yaml.Node) []member {
	if n == nil || n.Kind != yaml.MappingNode {
		return nil
	}
	var all []member
	for pair := range slices.Chunk(n.Content, 2) {
		all = append(all, member{pair[0], pair[1]})
	}
	return all
}

func get(n *yaml.Node, key string) *yaml.Node {
	for _, m := range members(n) {
		if m.key.Value == key {
			return m.value
		}
	}
	return nil
}

func set(n *yaml.Node, key string, value *yaml.Node) {
	if old := get(n, key); old != nil {
		*old = *value
		return
	}
	n.Content = append(n.Content, text(key), value)
}

// retain drops the members of an object that keep turns down.
func retain(n *yaml.Node, keep func(i int, m member) bool) {
	all := members(n)
	if all == nil {
		return
	}
	n.Content = nil
	for i, m := range all {
		if keep(i, m) {
			n.Content = append(n.Content, m.key, m.value)
		}
	}
}
