package spec

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/patch"
	"zero-mcp/spec/internal/tree"
)

// An Overlay is a parsed OpenAPI Overlay: changes to make to a contract before it is compiled.
type Overlay struct {
	// Name, if it is set, tells the overlay from others in a message.
	Name    string
	actions []patch.Action
}

// ParseOverlay reads an overlay, in JSON or YAML.
func ParseOverlay(data []byte) (overlay *Overlay, err error) {
	defer recoverAs(&err, "the overlay")
	doc, err := tree.Parse(data)
	if err == nil {
		err = checkOverlay(doc.Root)
	}
	if err != nil {
		return nil, fmt.Errorf("not an OpenAPI Overlay: %w", err)
	}
	overlay = new(Overlay)
	for i, n := range tree.Elements(tree.Field(doc.Root, "actions")) {
		action, err := readAction(doc, n)
		if err != nil {
			return nil, fmt.Errorf("the overlay cannot be applied: action %d: %w", i+1, err)
		}
		overlay.actions = append(overlay.actions, action)
	}
	return overlay, nil
}

func checkOverlay(root *yaml.Node) error {
	version := tree.Text(tree.Field(root, "overlay"))
	actions := tree.Field(root, "actions")
	switch {
	case version == "":
		return errors.New(`it has no "overlay" version field`)
	case !strings.HasPrefix(version, "1."):
		return fmt.Errorf("its version is %q, and 1.x is needed", version)
	case actions == nil, actions.Kind != yaml.SequenceNode && actions.Tag != "!!null": // a draft may be left with none
		return errors.New(`it has no "actions" list; for none, write "actions: []"`)
	}
	return nil
}

func readAction(doc *tree.Document, n *yaml.Node) (action patch.Action, err error) {
	var reused *yaml.Node
	if ref := tree.Field(n, "$ref"); ref != nil {
		if reused, err = doc.Lookup(ref); err != nil {
			return action, err
		}
	}
	field := func(key string) *yaml.Node {
		return cmp.Or(tree.Field(n, key), tree.Field(tree.Field(reused, "fields"), key))
	}
	target := tree.Text(tree.Field(n, "target"))
	if target == "" {
		return action, errors.New(`it has no "target"`)
	}
	if action.Target, err = patch.ParseTarget(target); err != nil {
		return action, err
	}
	action.Update = field("update")
	action.Remove = tree.Truth(field("remove"))
	source := tree.Text(field("copy"))
	switch {
	case action.Remove:
	case action.Update != nil && source != "":
		err = errors.New(`it has both "update" and "copy". Split it in two`)
	case source != "":
		action.Copy, err = patch.ParseTarget(source)
	case action.Update == nil && !strings.EqualFold(tree.Text(field("remove")), "false"):
		err = errors.New(`it has no "update", "copy" or "remove: true"`)
	}
	return action, err
}

// apply changes a tree in which no node appears twice. It returns a warning for each action that changed nothing.
func (o *Overlay) apply(root *yaml.Node) (warnings []string, err error) {
	name := ""
	if o.Name != "" {
		name = " (" + o.Name + ")"
	}
	unmatched, err := patch.Apply(root, o.actions)
	if err != nil {
		return nil, fmt.Errorf("the overlay%s cannot be applied: %w", name, err)
	}
	for _, target := range unmatched {
		warning := fmt.Sprintf("the overlay's action on %s changed nothing: target matched zero nodes%s", target, name)
		warnings = append(warnings, warning)
	}
	return warnings, nil
}
