package schema

import (
	"slices"
	"strconv"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

// A view is how much of an object is shown.
type view int

const (
	plainObject view = iota
	requiredOnly
	allFields
)

// A field is a property on its way to be advertised.
type field struct {
	name string
	flat *Flat
	hint string
	at   place
	// shownAt is the first detail that shows it.
	shownAt detail
}

// inner returns the place of an optional field of the object at a place.
func (at place) inner() place {
	inner := place{
		depth:         at.depth + 1,
		inBody:        at.inBody,
		merged:        at.merged,
		amongRequired: at.amongRequired,
		words:         descriptions,
	}
	if at.depth > 0 {
		inner.words = fieldsAt(at.depth) + 1
	}
	return inner
}

// viewOf decides how much of an object to show. One that recurs
// or has no room keeps its required fields so that it can be filled.
func (a *advertiser) viewOf(s *Flat, at place) view {
	if at.depth == 0 {
		return allFields
	}
	if at.outline || a.tooDeep(at) {
		return plainObject
	}
	recurs := len(s.Properties) > 0 && slices.Contains(a.objects, &s.Properties[0])
	hasRoom := a.hasRoomForFields(at)
	switch {
	case hasRoom && !recurs && !at.amongRequired:
		return allFields
	case s.Required == nil, recurs && at.amongRequired:
		return plainObject
	case a.detail >= fillableObjects, hasRoom, at.required && a.detail >= requiredFields:
		return requiredOnly
	}
	return plainObject
}

func (a *advertiser) hasRoomForFields(at place) bool {
	isRequiredArgument := at.depth == 1 && at.required
	return a.detail >= fieldsAt(at.depth) || isRequiredArgument && a.detail >= requiredObjects
}

// object writes the keywords of an object.
func (a *advertiser) object(s *Flat, description string, at place) {
	view := a.viewOf(s, at)
	switch {
	case view == requiredOnly && len(s.Properties) > len(s.Required):
		description = prose.Join(description, "Only its required fields are shown.")
	case at.depth > 0 && (view == allFields || a.detail >= fillableObjects):
		description = prose.Join(description, describeChoices(s, a.Hidden))
	}
	if at.depth == 0 {
		description = "" // the place of the note on what is left out
	}
	a.values(s, Object, description, at)
	if view == plainObject {
		return
	}

	if len(s.Properties) > 0 {
		a.objects = append(a.objects, &s.Properties[0])
		defer func() { a.objects = a.objects[:len(a.objects)-1] }()
	}
	at.amongRequired = view == requiredOnly
	required := a.properties(s, at)
	a.required(required)
	// At the root, the parameters count as properties too.
	if at.depth == 0 && a.OptionalNeeded > 0 {
		a.keyword("minProperties")
		a.raw(strconv.Itoa(len(required) + a.OptionalNeeded))
	}
	if view == allFields && s.Additional != nil && s.Open() {
		a.additional(s.Additional, at)
	}
}

// properties writes the fields of an object, and returns the names of the required ones among them.
func (a *advertiser) properties(s *Flat, at place) (required []string) {
	properties := slices.Clip(s.Properties)
	for _, name := range s.Unlisted() {
		schema, _ := s.Field(name)
		properties = append(properties, Property{name, schema})
	}
	if len(properties) == 0 && at.depth > 0 {
		return nil
	}
	a.raw(`,"properties":{`)
	for i, p := range properties {
		if a.full() {
			break
		}
		f, visible := a.fieldOf(s, p, i, at)
		if !visible {
			continue
		}
		write := a.field
		if a.filling && a.spare > 0 {
			write = a.fill
		}
		shown := write(f)
		switch {
		case !shown:
			a.omitted = append(a.omitted, p.Name)
		case f.at.required:
			required = append(required, p.Name)
		}
	}
	a.raw("}")
	return required
}

// fieldOf places the ith property of an object, and reports whether the caller may see it.
func (a *advertiser) fieldOf(object *Flat, p Property, i int, at place) (f field, visible bool) {
	arg := Argument{Wire: p.Name, InBody: at.inBody}
	if at.depth == 0 && a.Argument != nil {
		arg = a.Argument(i)
	}
	f = field{name: p.Name, flat: p.Schema.Flat(), hint: arg.Hint, at: at.inner()}
	f.at.inBody = arg.InBody
	f.at.required = object.Requires(p.Name)
	if at.depth == 0 {
		f.shownAt = optionalArguments
	}
	if at.depth == 0 && (f.at.required || arg.Essential) {
		f.shownAt = requiredArguments
		f.at.words = requiredDescriptions
	}
	isRemovable := at.merged && !f.at.required && !arg.IsBody
	f.at.nullable = arg.InBody && (f.flat.takesNull() || isRemovable)

	isUnwritable := f.flat.False || f.flat.ReadOnly && (arg.InBody || at.depth > 0)
	isLeftOut := at.amongRequired && !f.at.required
	return f, !isUnwritable && !isLeftOut && !a.Hidden(arg.Wire, f.flat)
}

// takesNull reports whether null is among the types, or there are none and none is implied.
func (s *Flat) takesNull() bool {
	return s.Types&Null != 0 || s.Types == 0 && s.impliedType() == 0
}

// field writes a field, and reports whether the detail shows it.
func (a *advertiser) field(f field) bool {
	if a.detail < f.shownAt {
		return false
	}
	a.key(f.name)
	a.schema(f.flat, a.describe(f), f.at)
	return true
}

func (a *advertiser) describes(at place) bool {
	return a.detail >= at.words && (a.Full || at.depth <= describedDepth)
}

// describe returns a field's description and hint, without a description that only restates names.
func (a *advertiser) describe(f field) string {
	if !a.describes(f.at) {
		return ""
	}
	description := f.flat.Description
	if description == "" || a.Full {
		return prose.Join(description, f.hint)
	}
	if f.hint != "" && prose.NamesAnIdentifier(description) || prose.Restates(description, a.Subject, f.name, f.hint) {
		return f.hint
	}
	return prose.Join(description, f.hint)
}

func (a *advertiser) required(names []string) {
	if names == nil {
		return
	}
	a.raw(`,"required":[`)
	for _, name := range names {
		a.comma()
		a.out = jsonval.AppendQuote(a.out, name)
	}
	a.raw("]")
}

// additional writes the schema of the keys that an object does not declare.
func (a *advertiser) additional(s *Schema, object place) {
	a.keyword("additionalProperties")
	if s.Flat().unconstrained() || a.detail == noArguments {
		a.raw("true")
		return
	}
	at := object
	at.required = false
	at.nullable = at.inBody && (s.Flat().Types&Null != 0 || at.merged)
	a.element(s, at)
}
