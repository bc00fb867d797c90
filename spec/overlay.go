package spec

import (
	"errors"
	"fmt"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi"
	high "github.com/pb33f/libopenapi/datamodel/high/overlay"
	"github.com/pb33f/libopenapi/overlay"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/prose"
)

// An Overlay is a parsed OpenAPI Overlay: changes to make to a contract before it is compiled.
type Overlay struct {
	doc *high.Overlay
	// Digest tells overlays apart.
	Digest string
}

// ParseOverlay reads an overlay, in JSON or YAML.
func ParseOverlay(data []byte) (*Overlay, error) {
	data, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	doc, err := readOverlay(tame(data))
	if err != nil {
		return nil, fmt.Errorf("not an OpenAPI Overlay: %w", err)
	}
	o := &Overlay{doc: doc, Digest: prose.Digest(string(data), 64)}
	// An empty target finds the overlay's own faults before there is a contract to blame.
	if _, err := overlay.Apply([]byte("{}"), doc); len(doc.Actions) > 0 && err != nil && !errors.Is(err, overlay.ErrCopySourceNotFound) {
		return nil, fmt.Errorf("the overlay cannot be applied: %w", err)
	}
	return o, nil
}

func readOverlay(data []byte) (*high.Overlay, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	if expandedSize(&root, map[*yaml.Node]int{}) > tree.MaxValues {
		return nil, errAliases
	}
	data, err := spellOut(data, &root, untangle(&root))
	if err != nil {
		return nil, err
	}
	doc, err := libopenapi.NewOverlayDocument(data)
	if err == nil && doc.Overlay == "" {
		err = errors.New(`it has no "overlay" version field`)
	}
	return doc, err
}

// apply takes a document and its tree. It returns the changed tree, and a warning for each action that changed nothing.
func (o *Overlay) apply(data []byte, root *yaml.Node) (changed *yaml.Node, warnings []string, err error) {
	if o == nil || len(o.doc.Actions) == 0 {
		return root, nil, nil
	}
	tangled := untangle(root)
	part := newExcerpt(root, o.doc.Actions)
	var result *overlay.Result
	if data, err = spellOut(data, part.root, tangled || part.root != root); err == nil {
		result, err = overlay.Apply(data, o.doc)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the overlay cannot be applied: %w", err)
	}
	for _, w := range result.Warnings {
		warnings = append(warnings, fmt.Sprintf("the overlay's action on %s changed nothing: %s", w.Target, w.Message))
	}
	if changed, err = parse(result.Bytes); err != nil {
		return nil, nil, err
	}
	return part.restore(changed), warnings, nil
}

// spellOut returns a document as text for the overlay engine, which reads JSON as YAML.
func spellOut(data []byte, root *yaml.Node, changed bool) ([]byte, error) {
	if !changed {
		return tame(data), nil
	}
	root.Style &^= yaml.FlowStyle // or it would pass for JSON
	return yaml.Marshal(root)
}

// untangle resolves a tree's aliases, merge keys and repeated keys, and reports whether it may have had any.
// The engine finds only the first of a repeated key, does not see through an alias, and lets a change to an anchor spread.
func untangle(n *yaml.Node) bool {
	tree.Pairs(n)
	tangled := n.Anchor != "" || n.Column == tree.Rewritten
	n.Anchor, n.HeadComment, n.LineComment, n.FootComment = "", "", "", ""
	for i, child := range n.Content {
		n.Content[i] = tree.Unalias(child)
		tangled = untangle(n.Content[i]) || tangled
	}
	return tangled
}
