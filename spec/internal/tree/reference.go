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

	found    map[string]*yaml.Node
	resolved map[*yaml.Node]resolution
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
		resolved: map[*yaml.Node]resolution{},
		keys:     map[*yaml.Node]map[string]*yaml.Node{},
	}
}

// IsBracketed reports whether the text was between braces, as JSON is, and so cannot have been cut short.
func (d *Document) IsBracketed() bool { return d.Root.Style&yaml.FlowStyle != 0 }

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
	return nil, fmt.Errorf("the reference %q is not followed, as it leaves the document. "+
		"Bundle the contract into one file", address)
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
		i, err := strconv.Atoi(token)
		if err != nil || i < 0 || i >= len(list) {
			return nil
		}
		return list[i]
	}
	if d.keys[n] == nil {
		d.keys[n] = Members(n)
	}
	return d.keys[n][token]
}

// MaxChain bounds a chain of references, each of which leads straight to the next.
const MaxChain = 1000

var errChain = fmt.Errorf("a chain of references loops, or is longer than %d", MaxChain)

// A resolution is the end of a chain of references.
type resolution struct {
	node   *yaml.Node
	length int
	err    error
}

// Resolve follows an object that is not a schema to its definition. Keys beside
// a $ref override its own, so that a label put there is not lost.
func (d *Document) Resolve(n *yaml.Node) (*yaml.Node, error) {
	r := d.resolve(n)
	return r.node, r.err
}

func (d *Document) resolve(n *yaml.Node) resolution {
	at, isReference := position(Pairs(n), "$ref")
	if !isReference {
		return resolution{node: n}
	}
	target, err := d.Lookup(n.Content[at+1])
	if err != nil {
		return resolution{err: err}
	}
	end, known := d.resolved[target]
	if !known {
		d.resolved[target] = resolution{err: errChain} // for a chain that comes back here
		end = d.resolve(target)
		d.resolved[target] = end
	}
	end.length++
	switch {
	case end.err != nil:
	case end.length > MaxChain:
		return resolution{err: errChain}
	case len(n.Content) > 2:
		end.node = Mapping(slices.Concat(Pairs(end.node), n.Content[:at], n.Content[at+2:])...)
	}
	return end
}
