// Package patch applies the actions of an OpenAPI Overlay to a document's tree.
//
// libopenapi's own engine takes and returns text, which costs more than compiling a contract, and it
// walks the whole document for each action. Here the tree is changed in place. pb33f/jsonpath still
// decides what a [Target] selects; an index only spares it the nodes that a filter cannot accept.
package patch

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lists"
)

// An Action is one change. Remove wins over the others, of which at most one is set.
type Action struct {
	Target *Target
	Remove bool
	Update *yaml.Node
	// Copy selects the one node of the document that serves as the update.
	Copy *Target
}

// maxAdded bounds the values that one overlay adds, since each copy can double a document.
const maxAdded = 1_000_000

var errTooManyValues = errors.New("it adds more than the limit of a million values")

// Apply changes a tree in which no node appears twice. It returns the targets that selected nothing.
func Apply(root *yaml.Node, actions []Action) (unmatched []*Target, err error) {
	e := &editor{root: root, actions: actions}
	for _, action := range actions {
		nodes := e.query(action.Target)
		if len(nodes) == 0 {
			unmatched = append(unmatched, action.Target)
			continue
		}
		if err := e.apply(action, nodes); err != nil {
			return nil, fmt.Errorf("the action on %s: %w", action.Target, err)
		}
	}
	return unmatched, nil
}

type editor struct {
	root    *yaml.Node
	actions []Action
	index   *index // nil until it is needed
	added   int    // values
}

func (e *editor) indexed() *index {
	if e.index == nil {
		e.index = newIndex(e.root, e.actions)
	}
	return e.index
}

// indexFrom is the number of actions from which building the index costs less than walking for each.
const indexFrom = 16

func (e *editor) query(t *Target) []*yaml.Node {
	root := e.root
	if t.alternatives != nil && len(e.actions) >= indexFrom {
		x := e.indexed()
		root = x.excerpt(x.candidates(t))
	}
	return lists.Distinct(t.path.Query(root))
}

func (e *editor) apply(action Action, nodes []*yaml.Node) error {
	if action.Remove {
		for _, n := range nodes {
			e.indexed().remove(n)
		}
		return nil
	}
	if action.Target.selectsKeys {
		e.index = nil
	}
	update := action.Update
	if action.Copy != nil {
		sources := action.Copy.path.Query(e.root)
		if len(sources) != 1 {
			return fmt.Errorf("its copy, %s, must select one node and selects %d", action.Copy, len(sources))
		}
		update = tree.Clone(sources[0]) // the source may be a target too
	}
	if update == nil {
		return nil
	}
	size := tree.Size(update)
	for _, n := range nodes {
		e.added += size
		if e.added > maxAdded {
			return errTooManyValues
		}
		if n.Kind == yaml.SequenceNode && update.Kind != yaml.SequenceNode {
			e.extend(n, update)
		} else if err := e.merge(n, update); err != nil {
			return err
		}
	}
	return nil
}

// extend appends copies to a node's content.
func (e *editor) extend(n *yaml.Node, content ...*yaml.Node) {
	end := len(n.Content)
	for _, child := range content {
		n.Content = append(n.Content, tree.Clone(child))
	}
	e.index.addChildren(n, end)
}

func (e *editor) merge(n, update *yaml.Node) error {
	switch {
	case n.Kind != update.Kind:
		return errors.New("an object, a list and a single value cannot update one another. Remove the old one first")
	case n.Kind == yaml.MappingNode:
		return e.mergeMembers(n, update)
	case n.Kind == yaml.SequenceNode:
		e.extend(n, update.Content...)
	default:
		*n = *update
		if e.index != nil {
			e.index.addText(n, e.index.places[n])
		}
	}
	return nil
}

func (e *editor) mergeMembers(n, update *yaml.Node) error {
	member := func(key string) *yaml.Node { return tree.Field(n, key) }
	if len(update.Content) > 2*lists.Short {
		members := tree.Members(n)
		member = func(key string) *yaml.Node { return members[key] }
	}
	for i := 0; i+1 < len(update.Content); i += 2 {
		key := update.Content[i]
		value := update.Content[i+1]
		old := member(key.Value)
		switch {
		case old == nil:
			e.extend(n, key, value)
		case old.Kind != value.Kind && strings.EqualFold(key.Value, tree.LabelKey):
			// A person's word must be able to take the place of a vendor's list or object.
			e.indexed().remove(old)
			e.extend(n, key, value)
		default:
			if err := e.merge(old, value); err != nil {
				return fmt.Errorf("%q: %w", key.Value, err)
			}
		}
	}
	return nil
}
