package schema

import (
	"bytes"
	"cmp"
	"slices"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

const (
	// describedDepth is the deepest level whose fields keep their descriptions.
	describedDepth = 3
	// advertisedDepth keeps a schema within the 128 levels of JSON that some clients' parsers take.
	advertisedDepth = 16
)

// An advertiser writes a [Form] with one [detail].
type advertiser struct {
	Form
	detail detail

	out          []byte
	start, limit int // where the schema starts in out, and its most bytes
	// wasted counts the bytes that were written and taken back, so that time is bounded too.
	wasted int
	// omitted holds the arguments that the detail leaves out.
	omitted []string

	// filling is set while fields may take the next detail, out of the spare bytes.
	filling bool
	spare   int
	// namesAll is set if room is kept to name every omitted argument.
	namesAll bool

	// The enclosing schemas, by which recursion is found. An object is known by its first property.
	objects  []*Property
	elements []*Schema // of arrays and maps
	unions   [][]*Flat
}

// A place is where a schema stands in a tool's arguments.
type place struct {
	depth int // an argument's is 1
	// inBody is false in a parameter, where null cannot be told from absence.
	inBody   bool
	required bool
	nullable bool
	// merged is set in a merge patch and outside its lists, where null removes a field.
	merged bool
	// words is the detail at which the value is described.
	words detail
	// amongRequired is set inside an object that shows only its required fields.
	amongRequired bool
	// outline is set where an array, a map or a union recurs. Only types are shown there.
	outline bool
}

// write writes the form from its start, and reports whether it fits.
func (a *advertiser) write(d detail) bool {
	a.detail = d
	a.out = a.out[:a.start]
	a.wasted = 0
	a.omitted = nil
	description := ""
	isScalar := !a.Root.Allows(Object | Array)
	if isScalar && d >= constraints {
		description = a.Root.Description
	}
	a.schema(a.Root, description, place{inBody: true, required: true, merged: a.NullRemoves, words: constraints})
	return !a.full()
}

func (a *advertiser) written() int { return len(a.out) - a.start }

// full reports whether the limit is passed. Writing then stops, and what was written is of no use.
func (a *advertiser) full() bool { return a.written() > a.limit || a.wasted > 16*a.limit }

func (a *advertiser) takeBack(length int) {
	a.wasted += len(a.out) - length
	a.out = a.out[:length]
}

func (a *advertiser) raw(s string) { a.out = append(a.out, s...) }

func (a *advertiser) comma() {
	if last := a.out[len(a.out)-1]; last != '{' && last != '[' {
		a.raw(",")
	}
}

// key starts a member of the open object.
func (a *advertiser) key(name string) {
	a.comma()
	a.out = jsonval.AppendQuote(a.out, name)
	a.raw(":")
}

// text writes a member whose value is a string, unless that is empty.
func (a *advertiser) text(keyword, value string) {
	if value != "" {
		a.keyword(keyword)
		a.out = jsonval.AppendQuote(a.out, value)
	}
}

// keyword starts a member, not the first, whose name needs no escapes.
func (a *advertiser) keyword(name string) {
	a.raw(`,"`)
	a.raw(name)
	a.raw(`":`)
}

// schema writes a flat schema: as one type if it can, and otherwise as an anyOf.
func (a *advertiser) schema(s *Flat, description string, at place) {
	if a.full() {
		return
	}
	types := cmp.Or(s.Types&^Null, s.impliedType(), s.Types)
	variants := s.variants
	switch {
	case variants == nil && types.name() == "":
		variants = s.byType(types)
	case types == Object && at.depth > 0 && !a.hasRoomForFields(at):
		variants = nil // what they all require says nearly as much, in far fewer bytes
	}
	switch {
	case variants != nil:
		a.union(s, variants, description, at)
	case at.nullable && types != Null:
		at.nullable = false
		a.raw(`{"anyOf":[`)
		a.typed(s, types, "", at)
		a.endUnion(description, true)
	default:
		a.typed(s, types, description, at)
	}
}

// byType returns a copy of s for each of the types, since some clients take no list of types.
func (s *Flat) byType(types Types) []*Flat {
	var variants []*Flat
	for _, t := range cmp.Or(types, String|Number|Boolean|Object|Array).split() {
		if t == Array && s == &anything.Own {
			continue // or an array of anything would never end
		}
		variant := s.clone()
		variant.Types = t
		variant.Description = ""
		variants = append(variants, variant)
	}
	return variants
}

// union writes the variants of s as an anyOf, without those that come out alike.
func (a *advertiser) union(s *Flat, variants []*Flat, description string, at place) {
	for _, outer := range a.unions {
		at.outline = at.outline || slices.EqualFunc(outer, variants, sameParts)
	}
	a.unions = append(a.unions, s.variants)
	// Variants that are alike at one detail differ at the next, so they take it together or not at all.
	filling := a.filling
	a.filling = false

	start := len(a.out)
	a.raw(`{"anyOf":[`)
	distinct := a.variants(variants, description, at)
	if distinct == 1 {
		a.takeBack(start)
		a.schema(variants[0], description, at)
	} else {
		a.endUnion(description, at.nullable)
	}

	a.filling = filling
	a.unions = a.unions[:len(a.unions)-1]
}

// variants writes the members of an anyOf, and returns how many different ones there are.
func (a *advertiser) variants(variants []*Flat, unionDescription string, at place) int {
	at.nullable = false
	var members [][]byte
	for _, variant := range variants {
		description := ""
		if len(variant.Properties) > 0 && variant.Description != unionDescription && a.describes(at.inner()) {
			description = variant.Description
		}
		before := len(a.out)
		a.comma()
		start := len(a.out)
		a.schema(variant, description, at)
		member := a.out[start:]
		if slices.ContainsFunc(members, func(other []byte) bool { return bytes.Equal(other, member) }) {
			a.takeBack(before)
		} else {
			members = append(members, member)
		}
	}
	return len(members)
}

func (a *advertiser) endUnion(description string, nullable bool) {
	if nullable {
		a.raw(`,{"type":"null"}`)
	}
	a.raw("]")
	a.text("description", description)
	a.raw("}")
}

// sameParts reports whether two flat schemas hold the same fields, items and values.
func sameParts(a, b *Flat) bool {
	return a.Items == b.Items && a.Additional == b.Additional && sameProperties(a.Properties, b.Properties)
}

// sameProperties reports whether two lists are one and the same, and not merely equal.
func sameProperties(a, b []Property) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// typed writes a flat schema as one type.
func (a *advertiser) typed(s *Flat, t Types, description string, at place) {
	a.raw(`{"type":"`)
	a.raw(t.name())
	a.raw(`"`)
	switch t {
	case Object:
		a.object(s, description, at)
	case Array:
		a.values(s, t, description, at)
		a.items(s, at)
	case String:
		a.values(s, t, prose.Join(description, s.fileNote()), at)
	default:
		a.values(s, t, description, at)
	}
	a.raw("}")
}

// items writes the items of an array, which some clients insist on.
func (a *advertiser) items(array *Flat, at place) {
	a.keyword("items")
	item := array.Item().Flat()
	at.merged = false
	at.nullable = at.inBody && item.Types&Null != 0
	mayNest := (item.Types|item.impliedType())&Array != 0 || item.variants != nil
	switch {
	case !mayNest:
		// A list of objects is one level to a reader, as an object is.
		a.schema(item, "", at)
	case at.outline || a.tooDeep(at):
		at.depth++
		a.schema(&anything.Own, "", at)
	default:
		a.element(array.Item(), at)
	}
}

// element writes the schema of an array's items or of a map's values, one level down.
func (a *advertiser) element(s *Schema, at place) {
	at.depth++
	at.outline = at.outline || slices.Contains(a.elements, s)
	a.elements = append(a.elements, s)
	a.schema(s.Flat(), "", at)
	a.elements = a.elements[:len(a.elements)-1]
}

func (a *advertiser) tooDeep(at place) bool {
	if a.Full {
		return at.depth >= maxSchemaDepth
	}
	return at.depth >= advertisedDepth
}
