// Package args lays out an operation's inputs as the arguments of a tool.
//
// A [Signature] names the arguments. [Signature.Parse] reads a call, and [Signature.Bind]
// checks it against the contract and sorts its values by where they go.
package args

import (
	"cmp"
	"slices"
	"strconv"

	"zero-mcp/spec"
	"zero-mcp/spec/lists"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// A Signature lays out an operation's inputs as the arguments of a tool.
type Signature struct {
	Op *spec.Operation
	// Root is the flat schema of the arguments, as one object.
	Root *schema.Flat
	// Arguments parallels Root.Properties.
	Arguments []Argument

	// spread reports that the body's fields are arguments, and not the body itself.
	spread bool
	// optionalNeeded is how many fields a spread body's minProperties asks for beyond the required ones.
	optionalNeeded int
}

// An Argument is one name that a caller can pass.
type Argument struct {
	Name  string
	Kind  ArgumentKind
	Wire  string      // the contract's own name for it
	Param *spec.Param // for a Parameter

	required bool
}

func (a Argument) inBody() bool { return a.Kind == BodyField || a.Kind == WholeBody }

// nullRemoves reports whether the body is a merge patch, in which null removes a field (RFC 7396).
func (s *Signature) nullRemoves() bool {
	return s.Op.Body != nil && media.IsMergePatch(s.Op.Body.MediaType)
}

// An ArgumentKind says where an argument goes.
type ArgumentKind int

// The kinds of argument. A Local one is the server's own, and is not sent.
const (
	Parameter ArgumentKind = iota
	BodyField
	WholeBody
	Local
)

// NewSignature lays out the inputs of op but for the parameters that the server
// fills in. The local arguments are added where the contract leaves their names free.
func NewSignature(op *spec.Operation, filled []*spec.Param, local []schema.Property) *Signature {
	s := &Signature{Op: op, Root: &schema.Flat{Types: schema.Object, Additional: &schema.Schema{Own: schema.Flat{False: true}}}}

	params := slices.DeleteFunc(slices.Clone(op.Params), func(p *spec.Param) bool { return slices.Contains(filled, p) })
	for _, p := range params {
		s.add(Argument{Kind: Parameter, Wire: p.Name, Param: p}, p.Schema, p.Required)
	}
	if op.Body != nil {
		s.addBody(op.Body, params)
	}
	s.nameArguments()
	for _, p := range local {
		if !slices.ContainsFunc(s.Arguments, func(a Argument) bool { return a.Name == p.Name }) {
			s.add(Argument{Name: p.Name, Kind: Local, Wire: p.Name}, p.Schema, false)
		}
	}
	return s
}

func (s *Signature) add(arg Argument, field *schema.Schema, required bool) {
	arg.required = required
	s.Arguments = append(s.Arguments, arg)
	s.Root.Properties = append(s.Root.Properties, schema.Property{Name: arg.Name, Schema: field})
}

func (s *Signature) addBody(body *spec.Body, params []*spec.Param) {
	flat := body.Schema.Flat()
	writable := func(p schema.Property) bool { return !p.Schema.Flat().ReadOnly }
	clashes := slices.ContainsFunc(params, func(p *spec.Param) bool {
		field, declared := flat.Field(p.Name)
		return (declared || flat.Requires(p.Name)) && !field.Flat().ReadOnly
	})
	plain := flat.Types&^(schema.Null|schema.Object) == 0 && (len(flat.Properties) > 0 || !flat.Open())
	if s.spread = plain && !clashes && flat.Labels == nil && flat.Permissions == nil; !s.spread {
		s.add(Argument{Kind: WholeBody, Wire: "body"}, body.Schema, body.Required)
		return
	}
	s.optionalNeeded = flat.Count("minProperties", 0) - len(flat.Required)
	for _, p := range flat.Properties {
		if writable(p) {
			s.add(Argument{Kind: BodyField, Wire: p.Name}, p.Schema, flat.Requires(p.Name))
		}
	}
	for _, name := range flat.Unlisted() {
		field, _ := flat.Field(name)
		s.add(Argument{Kind: BodyField, Wire: name}, field, true)
	}
	for _, name := range lists.Distinct(slices.Concat(flat.Choices()...)) {
		if flat.Property(name) == nil && !flat.Requires(name) && !flat.Closed() {
			field, _ := flat.Field(name)
			s.add(Argument{Kind: BodyField, Wire: name}, field, false)
		}
	}
	s.Root.SetChoices(flat.Choices())
	if flat.Open() {
		s.Root.Additional = flat.Additional
	}
}

// nameArguments gives each argument a safe name of its own. The body comes
// first, then the path, then the other names that are safe as they are.
func (s *Signature) nameArguments() {
	taken := make(map[string]bool, len(s.Arguments))
	rounds := [...]func(Argument) bool{
		func(a Argument) bool { return a.Kind == WholeBody },
		func(a Argument) bool { return a.Kind == Parameter && a.Param.In == spec.InPath && safeArgument(a.Wire) },
		func(a Argument) bool { return safeArgument(a.Wire) },
		func(Argument) bool { return true },
	}
	for _, turn := range rounds {
		for i := range s.Arguments {
			arg := &s.Arguments[i]
			if arg.Name != "" || !turn(*arg) {
				continue
			}
			name := argumentName(cmp.Or(arg.Wire, "query"))
			if taken[name] && arg.Kind == Parameter {
				name = argumentName(name + "_" + string(arg.Param.In))
			}
			for n, base := 2, name; taken[name]; n++ {
				name = argumentName(base + "_" + strconv.Itoa(n))
			}
			taken[name], arg.Name, s.Root.Properties[i].Name = true, name, name
		}
	}
	for _, arg := range s.Arguments {
		if arg.required {
			s.Root.Required = append(s.Root.Required, arg.Name)
		}
	}
}

// Argument returns the argument with a name, or nil.
func (s *Signature) Argument(name string) *Argument {
	if i := s.Root.Position(name); i >= 0 {
		return &s.Arguments[i]
	}
	return nil
}

// A Call is checked arguments, sorted by where they go.
type Call struct {
	Params  map[*spec.Param]any
	Body    any
	HasBody bool
	// MediaType is that of the body, which an array may make a JSON Patch.
	MediaType string
	Local     map[string]any
}

// sort sends each argument to its place. Undeclared ones belong to the body.
func (s *Signature) sort(args map[string]any) *Call {
	call := &Call{Params: make(map[*spec.Param]any, len(s.Op.Params)), Local: map[string]any{}}
	fields := map[string]any{}
	for name, value := range args {
		switch arg := s.Argument(name); {
		case arg == nil:
			fields[name] = value
		case arg.Kind == BodyField:
			fields[arg.Wire] = value
		case arg.Kind == Parameter:
			call.Params[arg.Param] = value
		case arg.Kind == WholeBody:
			call.Body, call.HasBody = value, true
		default:
			call.Local[name] = value
		}
	}
	if body := s.Op.Body; body != nil && !call.HasBody {
		if len(fields) > 0 || body.Required && (s.spread || body.Schema.Flat().Types&^schema.Null == schema.Object) {
			call.Body, call.HasBody = fields, true
		}
	}
	if call.HasBody {
		call.MediaType = s.Op.Body.MediaType
	}
	return call
}
