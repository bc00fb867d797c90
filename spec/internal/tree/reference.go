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
	Root *yaml.Node
	// Dangling holds the references that were looked up in vain.
	Dangling map[string]bool

	// aliased is set if a node may appear twice, and unquoted if the text was not JSON.
	aliased, unquoted bool

	found map[string]*yaml.Node
	// keys indexes the mappings that references pass through.
	keys map[*yaml.Node]map[string]*yaml.Node
	// resources is built for the first reference that is not a pointer from the root.
	resources *resources
}

// NewDocument returns the document of a tree.
func NewDocument(root *yaml.Node) *Document {
	return &Document{
		Root:     root,
		Dangling: map[string]bool{},
		found:    map[string]*yaml.Node{},
		keys:     map[*yaml.Node]map[string]*yaml.Node{},
	}
}

// IsJSON reports whether the text was JSON, which cannot be cut short and still be read.
func (d *Document) IsJSON() bool { return !d.unquoted }

// Unshare copies each node that appears more than once, so that a change to one place does not spread.
func (d *Document) Unshare() {
	if d.aliased {
		d.Root = Clone(d.Root)
		d.aliased = false
	}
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
	if n != nil {
		return n, nil
	}
	d.Dangling[address] = true
	if strings.HasPrefix(address, "#") {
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
			return list[i]
		}
		return nil
	}
	if d.keys[n] == nil {
		d.keys[n] = Members(n)
	}
	return d.keys[n][token]
}

// MaxChain bounds a chain of references, each of which leads straight to the next.
const MaxChain = 1000

// Resolve follows an object that is not a schema to its definition. Keys beside
// a $ref override its own, so that a label put there is not lost.
func (d *Document) Resolve(n *yaml.Node) (*yaml.Node, error) {
	var beside [][]*yaml.Node
	seen := map[*yaml.Node]bool{}
	for range MaxChain {
		ref := Field(n, "$ref")
		if ref == nil {
			if len(beside) == 0 {
				return n, nil
			}
			beside = append(beside, Pairs(n))
			slices.Reverse(beside)
			return Mapping(slices.Concat(beside...)...), nil
		}
		if seen[n] {
			break
		}
		seen[n] = true
		at, _ := position(n.Content, "$ref")
		if len(n.Content) > 2 {
			beside = append(beside, slices.Concat(n.Content[:at], n.Content[at+2:]))
		}
		var err error
		if n, err = d.Lookup(ref); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("a chain of references loops, or is longer than %d", MaxChain)
}
