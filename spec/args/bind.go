package args

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// Problems lists what is wrong with a call's arguments, each by its path. It quotes no value.
type Problems []string

func (p Problems) Error() string {
	const most = 40
	if len(p) > most {
		p = append(slices.Clone(p[:most]), "and more")
	}
	return "the arguments do not fit the contract:\n- " + strings.Join(p, "\n- ")
}

// Bind is [Signature.BindContext] with no deadline.
func (s *Signature) Bind(args map[string]any, hidden schema.Filter) (*Call, error) {
	return s.BindContext(context.Background(), args, hidden)
}

// BindContext checks parsed arguments against the contract, and sorts them by where
// they go. The error is [Problems].
// A message that lists known names leaves out those that hidden reports.
func (s *Signature) BindContext(ctx context.Context, args map[string]any, hidden schema.Filter) (*Call, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	problems := s.dropUndeclared(args, hidden)
	call := s.sort(args)

	e := schema.NewValidator(ctx)
	var faults []schema.Fault
	for i, arg := range s.Arguments {
		switch value, given := args[arg.Name]; {
		case arg.Kind == BodyField || arg.Kind == WholeBody:
		case given:
			faults = schema.AppendFaultsAt(faults, arg.Name, e.Check(s.Root.Properties[i].Schema, value))
		case arg.required:
			faults = schema.AppendFaultsAt(faults, arg.Name, []schema.Fault{{Text: "required"}})
		}
	}
	switch body := s.Op.Body; {
	case call.HasBody && s.nullRemoves():
		faults = append(faults, s.placeInBody(e.Check(body.Schema, withoutRemovals(call.Body, body.Schema.Flat())))...)
	case call.HasBody:
		faults = append(faults, s.placeInBody(e.Check(body.Schema, call.Body))...)
	case body != nil && body.Required:
		faults = schema.AppendFaultsAt(faults, "body", []schema.Fault{{Text: "required"}})
	}
	for _, f := range faults {
		problems = append(problems, cmp.Or(schema.SpellPath(f.Path), "the arguments")+": "+f.Text)
	}
	if problems != nil {
		slices.Sort(problems)
		return nil, slices.Compact(problems)
	}
	return call, nil
}

// dropUndeclared reports and removes the keys that the contract does not take.
func (s *Signature) dropUndeclared(args map[string]any, hidden schema.Filter) Problems {
	var problems Problems
	s.Walk(args, func(n *schema.Node) bool {
		object, _ := n.Value.(map[string]any)
		var known string
		for key := range object {
			problem := ""
			field, declared := n.Schema.Field(key)
			if n.Parent == nil {
				declared = s.Argument(key) != nil
			}
			switch {
			case declared && field.Flat().ReadOnly && n.Parent != nil:
				problem = "read-only, so leave it out"
			case !declared && !n.Schema.Open():
				if known == "" && len(problems) < schema.MaxFaults {
					known = s.knownNames(n, hidden)
				}
				problem = "not declared; " + known
			case !declared && n.Parent == nil && s.Op.Body.Schema.Flat().Property(key) != nil: // read-only, or renamed
				problem = "not an argument of this tool under that name"
			default:
				continue
			}
			if len(problems) < schema.MaxFaults {
				problems = append(problems, prose.ClipPart(schema.JoinPath(n.Path(), key))+": "+problem)
			}
			delete(object, key)
		}
		return true
	})
	return problems
}

func (s *Signature) knownNames(n *schema.Node, hidden schema.Filter) string {
	var names []string
	for i, p := range n.Schema.Properties {
		wire := p.Name
		if n.Parent == nil {
			wire = s.Arguments[i].Wire
		}
		if flat := p.Schema.Flat(); len(names) < 50 && !flat.ReadOnly && !hidden(wire, flat) {
			names = append(names, p.Name)
		}
	}
	if names == nil {
		return "none is expected here"
	}
	return "the names here are " + strings.Join(names, ", ")
}

// placeInBody puts the paths of a body's faults in the caller's terms.
func (s *Signature) placeInBody(faults []schema.Fault) []schema.Fault {
	if !s.spread {
		return schema.AppendFaultsAt(nil, "body", faults)
	}
	for i, f := range faults {
		at := slices.IndexFunc(s.Arguments, func(a Argument) bool { return a.Kind == BodyField && len(f.Path) > 0 && a.Wire == f.Path[0] })
		if at >= 0 {
			faults[i].Path = append([]string{s.Arguments[at].Name}, f.Path[1:]...)
		}
	}
	return faults
}

// withoutRemovals returns a copy of a merge patch without the nulls that its flat schema
// has no place for. Those remove a field (RFC 7396), and are not values to be checked.
func withoutRemovals(patch any, flat *schema.Flat) any {
	object, ok := patch.(map[string]any)
	if !ok {
		return patch
	}
	kept := make(map[string]any, len(object))
	for key, value := range object {
		if field, _ := flat.Field(key); value != nil || field.Flat().Allows(schema.Null) || slices.Contains(flat.Required, key) {
			kept[key] = withoutRemovals(value, field.Flat())
		}
	}
	return kept
}
