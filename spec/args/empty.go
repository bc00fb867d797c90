package args

import (
	"context"
	"slices"

	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// DropEmpty removes each null and "" that stands for an optional argument or field whose schema cannot take it,
// as models that must fill in every field send. It returns their paths, sorted, but for the server's own arguments.
// A hidden field stays, for the guard to refuse.
func (s *Signature) DropEmpty(ctx context.Context, args map[string]any, hidden schema.Filter) []string {
	validator := schema.NewValidator(ctx)
	var dropped []string
	s.Walk(args, func(n *schema.Node) bool {
		object, _ := n.Value.(map[string]any)
		for key, value := range object {
			if value != nil && value != "" || !s.standsForAbsence(validator, n, key, hidden) {
				continue
			}
			delete(object, key)
			if s.argumentAt(n, key).Kind != Local {
				dropped = append(dropped, prose.ClipPart(schema.JoinPath(n.Path(), key)))
			}
		}
		return true
	})
	slices.Sort(dropped)
	return dropped
}

// argumentAt returns the argument that a key of a node is, or is inside.
func (s *Signature) argumentAt(n *schema.Node, key string) Argument {
	for ; n.Parent != nil; n = n.Parent {
		key = n.Key
	}
	if arg := s.Argument(key); arg != nil {
		return *arg
	}
	return Argument{Kind: BodyField}
}

// standsForAbsence reports whether the null or "" at a key of an object can mean nothing else.
func (s *Signature) standsForAbsence(v *schema.Validator, n *schema.Node, key string, hidden schema.Filter) bool {
	field := n.Schema.Property(key)
	if field == nil || n.Schema.Requires(key) {
		return false
	}
	value := n.Value.(map[string]any)[key]
	arg := s.argumentAt(n, key)
	if n.Parent == nil {
		key = arg.Wire
	}
	isBodyField := arg.Kind == BodyField || arg.Kind == WholeBody && n.Parent != nil
	switch {
	case arg.Kind != Local && hidden(key, field.Flat()):
		return false
	case value == nil && isBodyField && s.nullRemoves() && !isInList(n):
		return false
	case value == "" && !arg.inBody() && field.Flat().HasStandardFormat():
		return true // no filter is meant by an empty date, where a body's empty address may clear one
	}
	return len(v.Check(field, value)) > 0
}

func isInList(n *schema.Node) bool { return n != nil && (n.IsItem() || isInList(n.Parent)) }
