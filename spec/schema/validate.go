package schema

import (
	"context"
	"reflect"
	"slices"
	"strconv"

	"zero-mcp/spec/prose"
)

// A Validator checks the values of one call against the contract's whole meaning: JSON Schema
// 2020-12, with OpenAPI's readings of nullable, readOnly and inheritance.
//
// It passes two things that JSON Schema refuses and contracts' authors take for valid: a value that fits
// overlapping alternatives of a oneOf (see [isAmbiguous]), and a subtype's fields under its parent's
// additionalProperties.
type Validator struct {
	ctx context.Context
	// checksUUIDs is set where the format decides whether a value is of a field's kind.
	checksUUIDs bool

	// verdicts remembers what shared schemas said of values. Without it, a union that
	// holds itself takes time exponential in a value's depth.
	verdicts map[trial][]Fault
	// steps counts the schemas applied, with a remembered verdict as one.
	steps int
	// slowPatterns holds those that have run out of time once.
	slowPatterns map[string]bool
}

// worthRemembering is the steps from which a verdict is kept. A cheaper one is
// worked out again, so that a list of a million small items takes no memory.
const worthRemembering = 64

// A trial is one schema applied to one value.
type trial struct {
	schema *Schema
	whole  *Flat
	value  any // its identity
}

// NewValidator returns a validator that stops when the context ends.
func NewValidator(ctx context.Context) *Validator { return &Validator{ctx: ctx} }

// Fits reports whether a value satisfies the schema, and the format if that is uuid.
func (s *Schema) Fits(value any) bool {
	v := Validator{ctx: context.Background(), checksUUIDs: true}
	return v.fits(s, value)
}

// Check returns the ways in which a value breaks a schema. Once the context has ended, every value does.
func (v *Validator) Check(s *Schema, value any) []Fault {
	faults := v.check(s, value)
	if v.stopped() {
		return []Fault{{Text: "not checked in time"}}
	}
	explained := make([]Fault, len(faults))
	for i, f := range faults {
		explained[i] = f.withNearestValues()
	}
	return explained
}

func (v *Validator) stopped() bool { return v.ctx.Err() != nil }

// fits remembers its answers, since a condition is asked about more than once.
func (v *Validator) fits(s *Schema, value any) bool { return len(v.checkOnce(s, s, value)) == 0 }

func (v *Validator) check(s *Schema, value any) []Fault { return v.checkPart(s, s, value) }

// checkPart checks s as one of the schemas that whole inherits, which may declare more fields.
func (v *Validator) checkPart(s, whole *Schema, value any) []Fault {
	v.steps++
	t := typeOfValue(value)
	switch {
	case s.Own.False || v.stopped():
		return []Fault{{Text: "not allowed here"}}
	case t == Null && s.Nullable:
		return nil
	case !s.Own.Allows(t):
		return []Fault{typeFault(s.Own.Types, t)}
	case s.Own.Enum != nil && !s.Own.inEnum(value):
		return []Fault{enumFault(s.Own.Enum, value)}
	}
	faults := s.Own.checkBounds(value, t)
	switch value := value.(type) {
	case string:
		faults = appendFaults(faults, v.checkText(&s.Own, value))
	case []any:
		faults = appendFaults(faults, v.checkItems(s, value))
	case map[string]any:
		faults = appendFaults(faults, checkRequired(s, whole.Flat(), value))
		faults = appendFaults(faults, v.checkFields(s, whole.Flat(), value))
	}
	if s.target != nil {
		faults = appendFaults(faults, v.checkOnce(s.target, whole, value))
	}
	for _, part := range s.AllOf {
		faults = appendFaults(faults, v.checkPart(part, whole, value))
	}
	faults = appendFaults(faults, v.checkAnyOf(s.AnyOf, value))
	faults = appendFaults(faults, v.checkOneOf(s.OneOf, value))
	for _, k := range s.Others {
		faults = appendFaults(faults, v.checkKeyword(s, k, value))
	}
	return faults
}

// checkOnce is checkPart with a memory.
func (v *Validator) checkOnce(s, whole *Schema, value any) []Fault {
	key := trial{s, whole.Flat(), value}
	switch value := value.(type) {
	case map[string]any:
		key.value = reflect.ValueOf(value).UnsafePointer()
	case []any:
		key.value = [0]any{}
		if len(value) > 0 {
			key.value = &value[0]
		}
	default:
		if !s.composed() {
			return v.checkPart(s, whole, value)
		}
	}
	if faults, known := v.verdicts[key]; known {
		return faults
	}
	before := v.steps
	faults := slices.Clip(v.checkPart(s, whole, value))
	if v.steps-before >= worthRemembering {
		if v.verdicts == nil {
			v.verdicts = map[trial][]Fault{}
		}
		v.verdicts[key] = faults
		v.steps = before + 1
	}
	return faults
}

func (v *Validator) checkText(s *Flat, text string) []Fault {
	if s.Pattern != "" && !v.matches(s.lookups().pattern, text) {
		return []Fault{{Text: "expected to match " + s.Pattern}}
	}
	if v.checksUUIDs && s.Format == "uuid" && !prose.IsUUID(text) {
		return []Fault{{Text: "expected a UUID"}}
	}
	return nil
}

func (v *Validator) checkItems(s *Schema, items []any) []Fault {
	var faults []Fault
	prefix := s.keywords("prefixItems")
	for i, item := range items {
		schema := s.Own.Items
		if i < len(prefix) {
			schema = prefix[i].Schema
		}
		if schema == nil || len(faults) >= MaxFaults {
			break
		}
		if more := v.check(schema, item); len(more) > 0 {
			faults = AppendFaultsAt(faults, strconv.Itoa(i), more)
		}
	}
	return faults
}

func checkRequired(s *Schema, whole *Flat, object map[string]any) []Fault {
	var faults []Fault
	for _, name := range s.Own.Required {
		if _, given := object[name]; given {
			continue
		}
		// A read-only field is required of replies alone.
		field, _ := whole.Field(name)
		if !field.Flat().ReadOnly {
			faults = append(faults, Fault{Path: []string{name}, Text: "required"})
		}
		if len(faults) == MaxFaults {
			break
		}
	}
	return faults
}

func (v *Validator) checkFields(s *Schema, whole *Flat, object map[string]any) []Fault {
	var faults []Fault
	patterns := s.keywords("patternProperties")
	// Going through the shorter list keeps a large allOf of small parts linear.
	if s.Own.Additional == nil && patterns == nil && len(s.Own.Properties) <= len(object) {
		for _, p := range s.Own.Properties {
			if value, given := object[p.Name]; given {
				faults = AppendFaultsAt(faults, p.Name, v.check(p.Schema, value))
			}
		}
		return faults
	}
	for key, value := range object {
		if len(faults) >= MaxFaults {
			break
		}
		declared := false
		if property := s.Own.Property(key); property != nil {
			declared = true
			faults = AppendFaultsAt(faults, key, v.check(property, value))
		}
		for _, k := range patterns {
			if v.matches(s.keyPattern(k.Key), key) {
				declared = true
				faults = AppendFaultsAt(faults, key, v.check(k.Schema, value))
			}
		}
		// Generators close a parent and then extend it: they mean the fields of both.
		if !declared && s.Own.Additional != nil && whole.Property(key) == nil {
			faults = AppendFaultsAt(faults, key, v.check(s.Own.Additional, value))
		}
	}
	return faults
}
