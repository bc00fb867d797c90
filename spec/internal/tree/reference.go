package tree

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/jsonval"
)

// A Document resolves references within one tree.
type Document struct {
	Root  *yaml.Node
	found map[string]*yaml.Node
	// keys indexes the mappings that references pass through.
	keys map[*yaml.Node]map[string]*yaml.Node
	// resources is built for the first reference that is not a pointer from the root.
	resources *resources
}

// NewDocument returns the document of a tree.
func NewDocument(root *yaml.Node) *Document {
	return &Document{Root: root, found: map[string]*yaml.Node{}, keys: map[*yaml.Node]map[string]*yaml.Node{}}
}

// Lookup returns the node that the value of a $ref names.
func (d *Document) Lookup(ref *yaml.Node) (*yaml.Node, error) {
	address := Text(ref)
	n := d.found[address]
	if n == nil && strings.HasPrefix(address, "#/") {
		n = d.Descend(d.Root, RefTokens(address))
		d.found[address] = n
	}
	if n == nil && address != "" {
		n = d.embedded(ref)
	}
	switch {
	case n != nil:
		return n, nil
	case strings.HasPrefix(address, "#"):
		return nil, fmt.Errorf("the reference %q points to nothing", address)
	}
	return nil, fmt.Errorf("the reference %q is not followed, as it leaves the document. Bundle the contract into one file", address)
}

// Follow returns what n refers to, or nil if it is no reference or a faulty one.
func (d *Document) Follow(n *yaml.Node) *yaml.Node {
	ref := Field(n, "$ref")
	if ref == nil {
		return nil
	}
	target, _ := d.Lookup(ref) // the fault is reported when n is converted
	return target
}

// Descend returns the node at a path of keys below n, or nil.
func (d *Document) Descend(n *yaml.Node, tokens []string) *yaml.Node {
	for i := 0; n != nil && i < len(tokens); i++ {
		n = d.child(n, tokens[i])
	}
	return n
}

// RefTokens splits a reference within the document into the keys that it names.
func RefTokens(ref string) []string {
	if decoded, err := url.PathUnescape(ref); err == nil {
		ref = decoded
	}
	return jsonval.PointerTokens(strings.TrimPrefix(ref, "#"))
}

func (d *Document) child(n *yaml.Node, token string) *yaml.Node {
	if list := Elements(n); list != nil {
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(list) {
			return Unalias(list[i])
		}
		return nil
	}
	if d.keys[n] == nil {
		d.keys[n] = make(map[string]*yaml.Node, len(n.Content)/2)
		for k, v := range Entries(n) {
			d.keys[n][k] = v
		}
	}
	return d.keys[n][token]
}

const maxRefChain = 100

// Resolve follows an object that is not a schema to its definition. Keys beside
// a $ref override its own, so that a label put there is not lost.
func (d *Document) Resolve(n *yaml.Node) (*yaml.Node, error) {
	var beside []*yaml.Node
	for range maxRefChain {
		ref := Field(n, "$ref")
		if ref == nil {
			if len(beside) == 0 {
				return Unalias(n), nil
			}
			return &yaml.Node{Kind: yaml.MappingNode, Content: slices.Concat(Pairs(n), beside)}, nil
		}
		content := Pairs(n)
		for i := 0; i+1 < len(content); i += 2 {
			if content[i].Value != "$ref" {
				beside = slices.Insert(beside, 0, content[i], content[i+1])
			}
		}
		var err error
		if n, err = d.Lookup(ref); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("a chain of references loops, or is longer than %d", maxRefChain)
}
