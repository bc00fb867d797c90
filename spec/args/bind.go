package args

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/media"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// A Call is checked arguments, sorted by where they go.
type Call struct {
	Params  map[*spec.Param]any
	Body    any
	HasBody bool
	// MediaType is that of the body, which an array may make a JSON Patch.
	MediaType string
	Local     map[string]any
}

var errOutOfTime = errors.New("the arguments could not be checked within the timeout (--timeout); send fewer values")

// Bind checks parsed arguments against the contract, and sorts them by where they go. The error is [Problems],
// unless the context ends first. A message that lists known names leaves out those that hidden reports.
func (s *Signature) Bind(ctx context.Context, args map[string]any, hidden schema.Filter) (*Call, error) {
	faults := s.dropUndeclared(args, hidden)
	call, fields := s.sort(args)

	validator := schema.NewValidator(ctx)
	faults = append(faults, s.checkParameters(validator, args)...)
	if s.meansJSONPatch(args) {
		faults = append(faults, s.checkJSONPatch(validator, call, fields, hidden)...)
	} else {
		faults = append(faults, s.checkBody(validator, call)...)
	}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, errOutOfTime
	case ctx.Err() != nil:
		return nil, fmt.Errorf("the call ended while its arguments were being checked: %w", context.Cause(ctx))
	}
	if len(faults) > 0 {
		return nil, s.explain(faults, hidden)
	}
	return call, nil
}

// sort sends each argument to its place, and also returns the body's fields. Undeclared arguments are among those.
func (s *Signature) sort(args map[string]any) (call *Call, fields map[string]any) {
	call = &Call{Params: make(map[*spec.Param]any, len(s.Op.Params)), Local: map[string]any{}}
	fields = map[string]any{}
	for name, value := range args {
		switch arg := s.Argument(name); {
		case arg == nil:
			fields[name] = value
		case arg.Kind == BodyField:
			fields[arg.Wire] = value
		case arg.Kind == Parameter:
			call.Params[arg.Param] = value
		case arg.Kind == WholeBody:
			call.Body = value
			call.HasBody = true
		default:
			call.Local[name] = value
		}
	}
	body := s.Op.Body
	if body == nil {
		return call, fields
	}
	// A required object with nothing to say is sent empty.
	isObject := s.spread || body.Schema.Flat().Types&^schema.Null == schema.Object
	sendsFields := len(fields) > 0 || body.Required && isObject
	if !call.HasBody && sendsFields {
		call.Body = fields
		call.HasBody = true
	}
	if _, isArray := call.Body.([]any); isArray && body.JSONPatch {
		call.MediaType = media.JSONPatch
	} else if call.HasBody {
		call.MediaType = body.MediaType
	}
	return call, fields
}

func (s *Signature) checkParameters(validator *schema.Validator, args map[string]any) []schema.Fault {
	var faults []schema.Fault
	for i, arg := range s.Arguments {
		value, given := args[arg.Name]
		switch {
		case arg.inBody():
		case given:
			faults = schema.AppendFaultsAt(faults, arg.Name, validator.Check(s.Root.Properties[i].Schema, value))
		case arg.required:
			faults = append(faults, schema.Fault{Path: []string{arg.Name}, Text: "required"})
		}
	}
	return faults
}

func (s *Signature) checkBody(validator *schema.Validator, call *Call) []schema.Fault {
	body := s.Op.Body
	if !call.HasBody {
		if body != nil && body.Required {
			return []schema.Fault{{Path: []string{wholeBodyName}, Text: "required"}}
		}
		return nil
	}
	value := call.Body
	if s.nullRemoves() {
		value = withoutRemovals(value, body.Schema.Flat())
	}
	return s.placeInBody(validator.Check(body.Schema, value))
}

// placeInBody puts the paths of a body's faults in the caller's terms.
func (s *Signature) placeInBody(faults []schema.Fault) []schema.Fault {
	if !s.spread {
		return schema.AppendFaultsAt(nil, wholeBodyName, faults)
	}
	for i, f := range faults {
		at := slices.IndexFunc(s.Arguments, func(arg Argument) bool {
			return arg.Kind == BodyField && len(f.Path) > 0 && arg.Wire == f.Path[0]
		})
		if at >= 0 {
			faults[i].Path = append([]string{s.Arguments[at].Name}, f.Path[1:]...)
		}
	}
	return faults
}

// withoutRemovals returns a copy of a merge patch without the nulls that its flat schema
// has no place for. Those remove a field (RFC 7396), and are not values to be checked.
func withoutRemovals(patch any, flat *schema.Flat) any {
	object, isObject := patch.(map[string]any)
	if !isObject {
		return patch
	}
	kept := make(map[string]any, len(object))
	for key, value := range object {
		field, _ := flat.Field(key)
		if value != nil || field.Flat().Allows(schema.Null) || flat.Requires(key) {
			kept[key] = withoutRemovals(value, field.Flat())
		}
	}
	return kept
}

// dropUndeclared reports and removes the keys that the contract does not take.
func (s *Signature) dropUndeclared(args map[string]any, hidden schema.Filter) []schema.Fault {
	var faults []schema.Fault
	s.Walk(args, func(n *schema.Node) bool {
		object, _ := n.Value.(map[string]any)
		var undeclared []string
		for key := range object {
			problem := s.keyProblem(n, key)
			if problem == "" {
				continue
			}
			delete(object, key)
			switch {
			case len(faults)+len(undeclared) >= schema.MaxFaults:
			case problem == notDeclared:
				undeclared = append(undeclared, key)
			default:
				faults = append(faults, schema.Fault{Path: append(n.Keys(), key), Text: problem})
			}
		}
		slices.Sort(undeclared)
		for i, key := range undeclared {
			fault := schema.Fault{Path: append(n.Keys(), key), Text: notDeclared}
			fault.Text += s.adviseOnName(n, key, i == 0, hidden)
			faults = append(faults, fault)
		}
		return true
	})
	return faults
}

const notDeclared = "not declared"

// keyProblem returns what is wrong with a key of an object, or "".
func (s *Signature) keyProblem(n *schema.Node, key string) string {
	if n.Parent == nil {
		switch {
		case s.Argument(key) != nil:
			return ""
		case !s.Root.Open():
			return notDeclared
		case s.Op.Body.Schema.Flat().Property(key) != nil: // read-only, or renamed
			return "not an argument of this tool under that name"
		}
		return ""
	}
	field, declared := n.Schema.Field(key)
	switch {
	case declared && field.Flat().ReadOnly:
		return "read-only, so leave it out"
	case !declared && !n.Schema.Open():
		return notDeclared
	}
	return ""
}

// adviseOnName lists an object's names for its first undeclared key, or the nearest for each if there are many.
func (s *Signature) adviseOnName(n *schema.Node, key string, isFirst bool, hidden schema.Filter) string {
	const (
		mostListed  = 50
		mostNearest = 5
	)
	if !isFirst && len(n.Schema.Properties) <= mostListed {
		return ""
	}
	var names []string
	for i, p := range n.Schema.Properties {
		wire := p.Name
		if n.Parent == nil {
			wire = s.Arguments[i].Wire
		}
		if flat := p.Schema.Flat(); !flat.ReadOnly && !hidden(wire, flat) {
			names = append(names, p.Name)
		}
	}
	switch {
	case names == nil:
		return "; none is expected here"
	case len(names) > mostListed:
		nearest := strings.Join(prose.Nearest(key, names, mostNearest), ", ")
		return fmt.Sprintf("; the nearest of the %d names here are %s", len(names), nearest)
	}
	return "; the names here are " + strings.Join(names, ", ")
}
