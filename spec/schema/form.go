package schema

import (
	"fmt"
	"sort"
	"strings"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lists"
)

// A Filter reports whether a field is kept from the caller, given its name in the contract and its flat schema.
type Filter func(name string, flat *Flat) bool

// A Form says how to advertise the arguments of one tool, or a part of them.
type Form struct {
	Root   *Flat
	Hidden Filter
	// Argument describes the ith property of Root. It is nil for a part.
	Argument func(i int) Argument
	// Subject holds the words of the tool's name, which a description need not repeat.
	Subject []string
	// OptionalNeeded is how many fields a call needs beyond the required ones.
	OptionalNeeded int
	// NullRemoves is set for a merge patch, in which any optional field can be null.
	NullRemoves bool
	// Full asks for every description and level, as a person would read them.
	Full bool
}

// An Argument is what a [Form] knows of a property of its root.
type Argument struct {
	Wire   string // the contract's own name for it
	InBody bool
	// IsBody is set for the body itself, and not one of its fields.
	IsBody bool
	// Essential keeps an optional argument for as long as the required ones.
	Essential bool
	// Hint is a sentence to add to its description.
	Hint string
}

// A detail says how much of a schema is shown. Each one adds to those before it,
// so a schema that is too large loses its last details first.
type detail int

const (
	noArguments detail = iota
	requiredArguments
	requiredFields       // of the required objects, at any depth
	constraints          // bounds, patterns, defaults and short enums
	requiredDescriptions // and the medium enums, of the required arguments
	optionalArguments
	requiredObjects // every field of a required argument
	descriptions    // and the medium enums, of the optional arguments
	fillableObjects // the required fields of any object that is shown
	// nestedLevels starts two details for each level: its objects' fields, and then their descriptions.
	nestedLevels

	longEnums  = nestedLevels + 2*rankedLevels
	everything = longEnums
)

// rankedLevels is how many levels have details of their own. Deeper ones go together.
const rankedLevels = 10

// fieldsAt returns the detail that shows all the fields of an object at a depth.
func fieldsAt(depth int) detail { return nestedLevels + 2*detail(min(depth, rankedLevels)-1) }

// The note on a schema that leaves something out, and the room that is kept for it.
const (
	abridgedNote = "Abridged: a refusal shows the schema of the part at fault."
	noteRoom     = len(`,"description":"` + abridgedNote + ` Also takes 1000000 more."`)
)

// Advertise appends the schema that clients are shown, in at most limit bytes: a plain object with
// no references and one type to a node. It reports whether it had to leave anything out.
func (f Form) Advertise(dst []byte, limit int) (out []byte, abridged bool) {
	a := advertiser{Form: f, out: dst, start: len(dst), limit: limit}
	if a.write(everything) {
		return a.out, false
	}
	a.Hidden = remembered(f.Hidden)
	a.limit -= noteRoom
	// The first detail that does not fit for every field is given to those for which there is room.
	next := 1 + detail(sort.Search(int(everything)-1, func(i int) bool { return !a.write(detail(i + 1)) }))
	a.write(next - 1)
	a.spare = a.limit - a.written()
	if next <= optionalArguments {
		a.keepRoomForNames(next)
	}
	a.filling = true
	if !a.write(next - 1) {
		a.filling = false // a list's own brackets took the last bytes
		a.write(next - 1)
	}
	a.noteOmissions(limit)
	return a.out, true
}

// keepRoomForNames takes from the spare bytes what the note needs to name the arguments that are left out. If
// it cannot name them all, it takes half, which is also enough for the list of the required ones.
func (a *advertiser) keepRoomForNames(next detail) {
	size := 0
	for _, name := range a.omitted {
		size += sizeInList(name)
	}
	a.namesAll = next == optionalArguments && size < a.spare
	if a.namesAll {
		a.spare -= size
	} else {
		a.spare /= 2
	}
}

// sizeInList returns the bytes of JSON that a name takes in a sentence, with its comma and space.
func sizeInList(name string) int { return len(jsonval.Quote(name)) - len(`""`) + len(", ") }

// remembered returns a filter that asks another once for each field, however often the schema is written.
func remembered(hidden Filter) Filter {
	type field struct {
		name string
		flat *Flat
	}
	answers := map[field]bool{}
	return func(name string, flat *Flat) bool {
		answer, known := answers[field{name, flat}]
		if !known {
			answer = hidden(name, flat)
			answers[field{name, flat}] = answer
		}
		return answer
	}
}

// fill writes a field with one more detail if that fits in the spare bytes. If
// not, the field is written as it was, and its own fields get the same chance.
func (a *advertiser) fill(f field) bool {
	start := len(a.out)
	wasted := a.wasted
	restart := func() {
		a.out = a.out[:start]
		a.wasted = wasted
	}
	a.filling = false
	a.field(f)
	plainEnd := len(a.out)
	restart()

	a.detail++
	shown := a.field(f)
	a.detail--
	a.filling = true
	extra := len(a.out) - plainEnd
	if plainEnd == start && a.namesAll {
		extra -= sizeInList(f.name)
	}
	if extra <= a.spare && !a.full() {
		a.spare -= extra
		return shown
	}
	restart()
	return a.field(f)
}

// noteOmissions ends the schema with a description that names as many of the omitted arguments as fit.
func (a *advertiser) noteOmissions(limit int) {
	var sentences []string
	if a.Argument != nil {
		sentences = append(sentences, abridgedNote)
	}
	if omitted := lists.Distinct(a.omitted); omitted != nil {
		room := limit - noteRoom - a.written()
		sentences = append(sentences, "Also takes "+listWithin(omitted, room)+".")
	}
	if sentences != nil {
		a.out = a.out[:len(a.out)-len("}")]
		a.text("description", strings.Join(sentences, " "))
		a.raw("}")
	}
}

// listWithin joins the names that fit in a number of bytes of JSON, and counts the rest.
func listWithin(names []string, room int) string {
	for i, name := range names {
		room -= sizeInList(name)
		if room < 0 {
			return strings.Join(append(names[:i:i], fmt.Sprintf("%d more", len(names)-i)), ", ")
		}
	}
	return strings.Join(names, ", ")
}

// Choices says in a sentence what the alternatives of an object require, which an
// advertised schema cannot say. It is empty if there are none, or too many to help.
func (f Form) Choices() string { return describeChoices(f.Root, f.Hidden) }

func describeChoices(s *Flat, hidden Filter) string {
	const (
		mostChoices = 8
		longest     = 600
	)
	var sets []string
	for _, names := range s.choices {
		if !s.canTake(names, hidden) {
			continue
		}
		sets = lists.Unite(sets, []string{strings.Join(names, " + ")})
		if len(sets) > mostChoices {
			return ""
		}
	}
	list := strings.Join(sets, ", or ")
	if list == "" || len(list) > longest {
		return ""
	}
	return "Needs " + list + "."
}

// canTake reports whether a caller can give all the named fields.
func (s *Flat) canTake(names []string, hidden Filter) bool {
	for _, name := range names {
		field, _ := s.Field(name)
		if s.Closed() && s.Property(name) == nil || hidden(name, field.Flat()) {
			return false
		}
	}
	return true
}
