package schema

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
)

// Bounds on an advertised schema. One past the target is written again with a
// level less; one past the limit even with a single level is an error.
const (
	advertisedDepth  = 10
	advertisedTarget = 48 << 10
	advertisedLimit  = 512 << 10
	// describedDepth is the deepest level whose fields keep their descriptions.
	describedDepth = 3
)

// A Filter reports whether a field is kept from the caller, given its name in the contract and its flat schema.
type Filter func(name string, flat *Flat) bool

// A Form says how to advertise the arguments of one tool.
type Form struct {
	Root   *Flat
	Hidden Filter
	// Argument describes the ith property of Root.
	Argument func(i int) Argument
	// OptionalNeeded is how many fields a call needs beyond the required ones.
	OptionalNeeded int
	// Patch is set for a call that can clear a field with null.
	Patch bool
}

// An Argument is what a [Form] knows of a property of its root.
type Argument struct {
	Wire   string // the contract's own name for it
	InBody bool
	// Hint is a sentence to add to its description.
	Hint string
}

// Advertise appends the schema that clients are shown: a plain object with no
// references and one type to a node.
func (f Form) Advertise(dst []byte) ([]byte, error) {
	for depth := advertisedDepth; ; depth-- {
		a := advertiser{Form: f, out: dst, maxDepth: depth, end: len(dst) + advertisedTarget}
		switch depth {
		case 2: // the last level that shows the fields of an object
			a.end = len(dst) + 2*advertisedTarget
		case 1:
			a.end, a.bare = len(dst)+advertisedLimit, true
		}
		if a.schema(f.Root, "", 0); !a.full() {
			return a.out, nil
		}
		if depth == 1 {
			return dst, fmt.Errorf("its arguments' schema expands past the limit of %d KiB", advertisedLimit>>10)
		}
	}
}

type advertiser struct {
	Form
	maxDepth int
	end      int  // writing stops once out is longer
	bare     bool // objects that are cut off show no fields

	out []byte
	// dropped counts the bytes that were written and taken back, so that time is bounded too.
	dropped int
	// inCut is set among the required fields of an object that is cut off.
	inCut bool
	// within holds the first property of each enclosing object, which identifies it.
	within []*Property
	// lists holds the enclosing schemas of items and of maps' values, and unions the enclosing alternatives.
	lists  []*Schema
	unions [][]*Flat
}

func (a *advertiser) full() bool { return len(a.out)+a.dropped/4 > a.end }

func (a *advertiser) truncate(length int) {
	a.dropped += len(a.out) - length
	a.out = a.out[:length]
}

func (a *advertiser) raw(s string) { a.out = append(a.out, s...) }

// key starts a member of the open object.
func (a *advertiser) key(name string) {
	a.comma()
	a.out = append(jsonval.AppendQuote(a.out, name), ':')
}

func (a *advertiser) comma() {
	if last := a.out[len(a.out)-1]; last != '{' && last != '[' {
		a.raw(",")
	}
}

func (a *advertiser) text(key, value string) {
	if value != "" {
		a.key(key)
		a.out = jsonval.AppendQuote(a.out, value)
	}
}

// schema writes a flat schema.
func (a *advertiser) schema(s *Flat, description string, depth int) {
	if a.full() {
		return
	}
	types := cmp.Or(s.Types&^Null, s.impliedType(), s.Types)
	variants := s.variants
	if types.name() == "" && variants == nil {
		for _, t := range cmp.Or(types, String|Number|Boolean|Object|Array).split() {
			if t == Array && s == &anything.Own {
				continue // or an array of anything would never end
			}
			v := s.clone()
			v.Types, v.Description = t, ""
			variants = append(variants, v)
		}
	}
	if variants == nil {
		a.single(s, types, description, depth)
		return
	}
	if slices.ContainsFunc(a.unions, func(outer []*Flat) bool { return slices.EqualFunc(outer, variants, sameParts) }) {
		defer a.outline(depth)()
	}
	a.unions = append(a.unions, s.variants)
	start := len(a.out)
	if a.alternatives(variants, description, depth) == 1 {
		a.truncate(start)
		a.schema(variants[0], description, depth)
	}
	a.unions = a.unions[:len(a.unions)-1]
}

// sameParts reports whether two flat schemas hold the same fields, items and values.
func sameParts(a, b *Flat) bool {
	return a.Items == b.Items && a.Additional == b.Additional && len(a.Properties) == len(b.Properties) &&
		(len(a.Properties) == 0 || &a.Properties[0] == &b.Properties[0])
}

// outline cuts recursion: until restore is called, what is at depth is written as its type alone.
func (a *advertiser) outline(depth int) (restore func()) {
	outer, bare := a.maxDepth, a.bare
	a.maxDepth, a.bare = min(outer, depth-1), true
	return func() { a.maxDepth, a.bare = outer, bare }
}

// element writes the schema of an array's items or of a map's values.
func (a *advertiser) element(s *Schema, depth int) {
	if slices.Contains(a.lists, s) {
		defer a.outline(depth)()
	}
	a.lists = append(a.lists, s)
	a.schema(s.Flat(), "", depth)
	a.lists = a.lists[:len(a.lists)-1]
}

// alternatives writes an anyOf, and returns how many different members it has.
func (a *advertiser) alternatives(variants []*Flat, description string, depth int) int {
	a.raw(`{"anyOf":[`)
	var written [][]byte
	for _, v := range variants {
		before := len(a.out)
		a.comma()
		start := len(a.out)
		if v.Description == description || depth >= describedDepth || len(v.Properties) == 0 {
			a.schema(v, "", depth)
		} else {
			a.schema(v, v.Description, depth)
		}
		if member := a.out[start:]; slices.ContainsFunc(written, func(w []byte) bool { return bytes.Equal(w, member) }) {
			a.truncate(before)
		} else {
			written = append(written, member)
		}
	}
	a.raw("]")
	a.text("description", description)
	a.raw("}")
	return len(written)
}

// single writes a flat schema as one type.
func (a *advertiser) single(s *Flat, t Types, description string, depth int) {
	a.raw(`{"type":"` + t.name() + `"`)
	cut := t == Object && (a.inCut || depth >= a.maxDepth || len(s.Properties) > 0 && slices.Contains(a.within, &s.Properties[0]))
	// An object that is cut off keeps its required fields, where there is room, so that it can be filled.
	partial := cut && !a.inCut && s.Required != nil && !a.bare
	switch {
	case partial && len(s.Properties) > len(s.Required):
		description = prose.Join(description, "Only its required fields are shown.")
	case t == Object && depth > 0:
		description = prose.Join(description, a.choices(s))
	case t == String && s.IsFile():
		description = prose.Join(description, "The file's content, as text.")
	}
	a.text("description", description)
	a.values(s, t)
	switch t {
	case Array:
		a.key("items")
		item := s.Item().Flat()
		switch nests := (item.Types|item.impliedType())&Array != 0 || item.variants != nil; {
		case !nests:
			a.schema(item, "", depth)
		case depth > a.maxDepth:
			a.schema(&anything.Own, "", depth+1)
		default:
			a.element(s.Item(), depth+1)
		}
	case Object:
		if partial {
			a.inCut = true
			a.object(s, depth)
			a.inCut = false
		} else if !cut {
			a.object(s, depth)
		}
	}
	a.raw("}")
}

// values writes the keywords of s that bear on the type t.
func (a *advertiser) values(s *Flat, t Types) {
	opened := false
	for _, value := range s.Enum {
		if typeOf(value)&t == 0 {
			continue
		}
		if !opened {
			a.raw(`,"enum":[`)
			opened = true
		}
		a.comma()
		a.raw(value)
	}
	if opened {
		a.raw("]")
	}
	for _, b := range s.Bounds {
		if boundType(b.Keyword)&t != 0 {
			a.key(b.Keyword)
			a.raw(b.JSON)
		}
	}
	if t == String && s.Portable {
		a.text("pattern", s.Pattern)
	}
	if t == String && s.HasStandardFormat() {
		a.text("format", s.Format)
	}
	if d := s.Default; d != "" && d != `""` && len(d) <= 40 && typeOf(d)&^t == 0 && (s.Enum == nil || slices.Contains(s.Enum, d)) {
		a.key("default")
		a.raw(d)
	}
}

// HasStandardFormat reports whether the format is one of JSON Schema's that clients know.
func (s *Flat) HasStandardFormat() bool {
	switch s.Format {
	case "date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid":
		return true
	}
	return false
}

func (a *advertiser) object(s *Flat, depth int) {
	if len(s.Properties) > 0 {
		a.within = append(a.within, &s.Properties[0])
		defer func() { a.within = a.within[:len(a.within)-1] }()
	}
	var required []string
	properties := slices.Clip(s.Properties)
	for _, name := range s.Unlisted() {
		schema, _ := s.Field(name)
		properties = append(properties, Property{name, schema})
	}
	if len(properties) > 0 || depth == 0 {
		a.raw(`,"properties":{`)
		for i, p := range properties {
			if needed := s.Requires(p.Name); (needed || !a.inCut) && a.property(p, i, depth) && needed {
				required = append(required, p.Name)
			}
		}
		a.raw("}")
	}
	if required != nil {
		a.raw(`,"required":[`)
		for _, name := range required {
			a.comma()
			a.out = jsonval.AppendQuote(a.out, name)
		}
		a.raw("]")
	}
	// At the root, the parameters count as properties too.
	if more := a.OptionalNeeded; depth == 0 && more > 0 {
		a.key("minProperties")
		a.raw(strconv.Itoa(len(required) + more))
	}
	if s.Additional != nil && s.Open() && !a.inCut {
		if a.key("additionalProperties"); s.Additional.Flat().unconstrained() {
			a.raw("true")
		} else {
			a.element(s.Additional, depth+1)
		}
	}
}

// property writes the ith property of an object, and reports whether it is shown.
func (a *advertiser) property(p Property, i, depth int) bool {
	flat := p.Schema.Flat()
	arg := Argument{InBody: true, Wire: p.Name}
	if depth == 0 {
		arg = a.Argument(i)
	}
	if a.full() || flat.False || flat.ReadOnly && arg.InBody || a.Hidden(arg.Wire, flat) {
		return false
	}
	description := flat.Description
	if depth >= describedDepth || len(description) < len(p.Name)+16 && !prose.AddsTo(description, p.Name) {
		description = ""
	}
	if depth == 0 {
		hint := arg.Hint
		if hint != "" && prose.NamesAnIdentifier(description) {
			description = ""
		}
		description = prose.Join(description, hint)
	}
	if depth == 0 && flat.Types&Null != 0 && arg.InBody && a.Patch {
		description = prose.Join(description, "May be null.")
	}
	a.key(p.Name)
	a.schema(flat, description, depth+1)
	return true
}

// Choices says in a sentence what the alternatives of the body require, which
// the advertised schema cannot say at its root. It is empty if there are none.
func (f Form) Choices() string {
	return (&advertiser{Form: f}).choices(f.Root)
}

func (a *advertiser) choices(s *Flat) string {
	var sets []string
	for _, names := range s.choices {
		if len(sets) > 8 {
			break
		}
		if !slices.ContainsFunc(names, func(name string) bool {
			f, _ := s.Field(name)
			return s.Closed() && s.Property(name) == nil || a.Hidden(name, f.Flat())
		}) {
			sets = lists.Unite(sets, []string{strings.Join(names, " + ")})
		}
	}
	if sets == nil || len(sets) > 8 {
		return ""
	}
	return "Needs " + strings.Join(sets, ", or ") + "."
}
