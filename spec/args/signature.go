// Package args lays out an operation's inputs as the arguments of a tool.
//
// A [Signature] names the arguments, and [Signature.Advertise] writes the schema that clients are shown.
// A call then goes through [Signature.Parse], which reads it and undoes clients' quirks, [Signature.DropEmpty],
// and [Signature.Bind], which checks it against the contract and sorts its values by where they go.
package args

import (
	"slices"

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

// wholeBodyName is the name of the argument that holds a body whose fields are not arguments.
const wholeBodyName = "body"

// noOtherKeys closes the arguments. It is never modified.
var noOtherKeys = &schema.Schema{Own: schema.Flat{False: true}}

// NewSignature lays out the inputs of op but for the parameters that the server
// fills in. The local arguments are added where the contract leaves their names free.
func NewSignature(op *spec.Operation, filled []*spec.Param, local []schema.Property) *Signature {
	count := len(op.Params) + len(local)
	if op.Body != nil {
		count += max(1, len(op.Body.Schema.Flat().Properties))
	}
	s := &Signature{
		Op:        op,
		Root:      &schema.Flat{Types: schema.Object, Additional: noOtherKeys},
		Arguments: make([]Argument, 0, count),
	}
	s.Root.Properties = make([]schema.Property, 0, count)

	for _, p := range op.Params {
		if !slices.Contains(filled, p) {
			s.add(Argument{Kind: Parameter, Wire: p.Name, Param: p}, p.Schema, p.Required)
		}
	}
	if op.Body != nil {
		s.addBody(op.Body)
	}
	s.nameArguments()
	for _, p := range local {
		if !slices.ContainsFunc(s.Arguments, func(a Argument) bool { return a.Name == p.Name }) {
			s.add(Argument{Name: p.Name, Kind: Local, Wire: p.Name}, p.Schema, false)
		}
	}
	for _, arg := range s.Arguments {
		if arg.required {
			s.Root.Required = append(s.Root.Required, arg.Name)
		}
	}
	return s
}

func (s *Signature) add(arg Argument, field *schema.Schema, required bool) {
	arg.required = required
	s.Arguments = append(s.Arguments, arg)
	s.Root.Properties = append(s.Root.Properties, schema.Property{Name: arg.Name, Schema: field})
}

func (s *Signature) addBody(body *spec.Body) {
	whole := Argument{Kind: WholeBody, Wire: wholeBodyName}
	s.spread = s.canSpread(body)
	switch {
	case s.spread && body.JSONPatch:
		s.addFields(body.Schema.Flat(), false)
		s.add(whole, jsonPatch, false)
	case s.spread:
		s.addFields(body.Schema.Flat(), true)
	case body.JSONPatch:
		s.add(whole, orJSONPatch(body.Schema), body.Required)
	default:
		s.add(whole, body.Schema, body.Required)
	}
}

// canSpread reports whether a body is a plain object whose fields can stand beside the parameters.
func (s *Signature) canSpread(body *spec.Body) bool {
	flat := body.Schema.Flat()
	isTaken := func(name string) bool {
		field, declared := flat.Field(name)
		return (declared || flat.Requires(name)) && !field.Flat().ReadOnly
	}
	clashes := slices.ContainsFunc(s.Arguments, func(param Argument) bool { return isTaken(param.Wire) })
	if clashes || body.JSONPatch && isTaken(wholeBodyName) {
		return false
	}
	isObject := flat.Types&^(schema.Null|schema.Object) == 0
	isFreeForm := len(flat.Properties) == 0 && flat.Open()
	// A label on the body needs an argument to stand on.
	return isObject && !isFreeForm && flat.Permissions == nil
}

// addFields makes an argument of each writable field. They are required only if they are the one way to give the body.
func (s *Signature) addFields(body *schema.Flat, onlyWay bool) {
	add := func(name string, field *schema.Schema) {
		s.add(Argument{Kind: BodyField, Wire: name}, field, onlyWay && body.Requires(name))
	}
	for _, p := range body.Properties {
		if !p.Schema.Flat().ReadOnly {
			add(p.Name, p.Schema)
		}
	}
	// A name that is required, of every body or by an alternative, is declared though it has no schema.
	undescribed := body.Unlisted()
	if !body.Closed() {
		undescribed = lists.Distinct(append(undescribed, slices.Concat(body.Choices()...)...))
	}
	for _, name := range undescribed {
		if body.Property(name) == nil {
			field, _ := body.Field(name)
			add(name, field)
		}
	}
	if onlyWay {
		s.optionalNeeded = body.Count("minProperties", 0) - len(body.Required)
	}
	s.Root.SetChoices(body.Choices())
	if body.Open() {
		s.Root.Additional = body.Additional
	}
}

// Argument returns the argument with a name, or nil.
func (s *Signature) Argument(name string) *Argument {
	if i := s.Root.Position(name); i >= 0 {
		return &s.Arguments[i]
	}
	return nil
}

// Parameter returns the argument that travels in a location under a name, or nil.
func (s *Signature) Parameter(in spec.Location, wire string) *Argument {
	for i, arg := range s.Arguments {
		if arg.Param != nil && arg.Param.In == in && arg.Wire == wire {
			return &s.Arguments[i]
		}
	}
	return nil
}
