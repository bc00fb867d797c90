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
			if value != nil && value != "" {
				continue
			}
			field := n.Schema.Property(key)
			if field == nil || n.Schema.Requires(key) {
				continue
			}
			arg := s.argumentAt(n, key)
			wire := key
			if n.Parent == nil {
				wire = arg.Wire
			}
			if arg.Kind != Local && hidden(wire, field.Flat()) || s.takesEmpty(validator, arg, field, value) {
				continue
			}
			delete(object, key)
			if arg.Kind != Local {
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

// takesEmpty reports whether null or "" means something as the value of a field in an argument.
func (s *Signature) takesEmpty(validator *schema.Validator, arg Argument, field *schema.Schema, value any) bool {
	switch {
	case value == nil && arg.inBody() && s.nullRemoves():
		return true
	case value == "" && !arg.inBody() && field.Flat().HasStandardFormat():
		return false // no filter is meant by an empty date, where a body's empty address may clear one
	}
	return len(validator.Check(field, value)) == 0
}
