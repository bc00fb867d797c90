package schema

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// MaxFaults bounds the faults that are collected for one value.
const MaxFaults = 100

// A Fault is one way in which a value breaks a schema. It quotes no value.
type Fault struct {
	Path []string // from the value that was checked
	Text string
	// want is set if the value has the wrong type, and outside if it is not in an enum.
	want    Types
	outside bool
}

// A Validator checks values against the contract's whole meaning: JSON Schema 2020-12,
// with OpenAPI's readings of nullable, readOnly and inheritance. It remembers each shared
// schema's verdict on each value. Without that, a union that holds itself takes time
// exponential in the value's depth.
type Validator struct {
	ctx      context.Context
	verdicts map[trial][]Fault
	formats  bool
	// lenient passes what JSON Schema refuses and a contract's authors take for valid: see
	// [rivals], and the fields of an heir under its parent's additionalProperties.
	lenient bool
}

// NewValidator returns a validator for one call's values.
func NewValidator(ctx context.Context) *Validator { return &Validator{ctx: ctx, lenient: true} }

type trial struct {
	schema *Schema
	whole  *Flat
	value  any // its identity
}

// Fits reports whether a value satisfies the schema, and the format if that is uuid.
func (s *Schema) Fits(value any) bool {
	return (&Validator{formats: true, lenient: true}).fits(s, value)
}

// fits remembers its answers, since a condition is asked about more than once.
func (e *Validator) fits(s *Schema, value any) bool { return len(e.checkOnce(s, s, value)) == 0 }

// Check returns the ways in which a value breaks a schema.
func (e *Validator) Check(s *Schema, value any) []Fault { return e.checkPart(s, s, value) }

// checkPart checks s as one of the schemas that whole inherits, which may declare more fields.
func (e *Validator) checkPart(s, whole *Schema, value any) []Fault {
	switch t := typeOfValue(value); {
	case s.Own.False:
		return []Fault{{Text: "not allowed here"}}
	case t == Null && s.Nullable:
		return nil
	case !s.Own.Allows(t):
		return []Fault{{Text: "expected " + strings.Join(s.Own.Types.names(), " or ") + ", got " + kindOf(t), want: s.Own.Types}}
	case s.Own.Enum != nil && !s.Own.inEnum(value):
		return []Fault{{Text: "expected one of [" + strings.Join(s.Own.Enum[:min(len(s.Own.Enum), 50)], ",") + "]", outside: true}}
	}
	faults := s.Own.checkBounds(value)
	switch value := value.(type) {
	case string:
		faults = gather(faults, s.Own.checkText(value, e.formats))
	case []any:
		faults = gather(faults, e.checkItems(s, value))
	case map[string]any:
		faults = gather(faults, e.checkFields(s, whole.Flat(), value))
	}
	if s.target != nil {
		faults = gather(faults, e.checkOnce(s.target, whole, value))
	}
	for _, part := range s.AllOf {
		faults = gather(faults, e.checkPart(part, whole, value))
	}
	faults = gather(faults, e.checkUnion(s.AnyOf, value, false))
	faults = gather(faults, e.checkUnion(s.OneOf, value, true))
	for _, k := range s.Others {
		faults = gather(faults, e.checkKeyword(s, k, value))
	}
	return faults
}

func (e *Validator) checkOnce(s, whole *Schema, value any) []Fault {
	key := trial{s, whole.Flat(), value}
	switch v := value.(type) {
	case map[string]any:
		key.value = reflect.ValueOf(v).UnsafePointer()
	case []any:
		if key.value = [0]any{}; len(v) > 0 {
			key.value = &v[0]
		}
	default:
		if !s.composed() {
			return e.checkPart(s, whole, value)
		}
	}
	faults, known := e.verdicts[key]
	if !known {
		faults = slices.Clip(e.checkPart(s, whole, value))
		if e.verdicts == nil {
			e.verdicts = map[trial][]Fault{}
		}
		e.verdicts[key] = faults
	}
	return faults
}

// gather appends more to faults, up to the bound.
func gather(faults, more []Fault) []Fault {
	return append(faults, more[:max(0, min(len(more), MaxFaults-len(faults)))]...)
}

// GatherAt is gather for the faults of a field or an item.
func GatherAt(faults []Fault, key string, more []Fault) []Fault {
	start := len(faults)
	faults = gather(faults, more)
	for i := start; i < len(faults); i++ {
		faults[i].Path = append([]string{key}, faults[i].Path...)
	}
	return faults
}

func (e *Validator) checkItems(s *Schema, items []any) []Fault {
	var faults []Fault
	prefix := s.keywords("prefixItems")
	for i := 0; i < len(items) && len(faults) < MaxFaults; i++ {
		schema := s.Own.Items
		if i < len(prefix) {
			schema = prefix[i].Schema
		}
		if schema == nil {
			break
		}
		if more := e.Check(schema, items[i]); len(more) > 0 {
			faults = GatherAt(faults, strconv.Itoa(i), more)
		}
	}
	return faults
}

func (e *Validator) checkFields(s *Schema, whole *Flat, object map[string]any) []Fault {
	var faults []Fault
	for _, name := range s.Own.Required {
		if _, given := object[name]; !given && len(faults) < MaxFaults {
			// A read-only field is required of replies alone.
			if p, _ := whole.Field(name); !p.Flat().ReadOnly {
				faults = append(faults, Fault{Path: []string{name}, Text: "required"})
			}
		}
	}
	patterns := s.keywords("patternProperties")
	if s.Own.Additional == nil && patterns == nil && len(s.Own.Properties) <= len(object) {
		for _, p := range s.Own.Properties {
			if value, given := object[p.Name]; given {
				faults = GatherAt(faults, p.Name, e.Check(p.Schema, value))
			}
		}
		return faults
	}
	for key, value := range object {
		if len(faults) >= MaxFaults {
			break
		}
		p := s.Own.Property(key)
		if p != nil {
			faults = GatherAt(faults, key, e.Check(p, value))
		}
		for _, k := range patterns {
			if s.keyMatches(k.Key, key) {
				p, faults = k.Schema, GatherAt(faults, key, e.Check(k.Schema, value))
			}
		}
		// Generators close a parent and then extend it: they mean the fields of both.
		if p == nil && s.Own.Additional != nil && (!e.lenient || whole.Property(key) == nil) {
			faults = GatherAt(faults, key, e.Check(s.Own.Additional, value))
		}
	}
	return faults
}

func (e *Validator) checkKeyword(s *Schema, k Keyword, value any) []Fault {
	object, _ := value.(map[string]any)
	items, isArray := value.([]any)
	var faults []Fault
	switch k.Name {
	case "not":
		if e.fits(k.Schema, value) {
			return []Fault{{Text: "not allowed here"}}
		}
	case "then", "else", "dependentSchemas":
		if e.holds(s, k, value) {
			return e.Check(k.Schema, value)
		}
	case onlyMapped:
		// The flat schema has the subtypes' own values where they list them, and the mapping's otherwise.
		if tag, given := object[k.Key].(string); given && !k.Schema.Own.inEnum(tag) {
			field, _ := s.Flat().Field(k.Key)
			return GatherAt(nil, k.Key, e.Check(&Schema{Own: Flat{Enum: field.Flat().Enum}}, tag))
		}
	case "propertyNames":
		for key := range object {
			if wrong := e.checkOnce(k.Schema, k.Schema, key); len(wrong) > 0 {
				faults = GatherAt(faults, key, []Fault{{Text: "the key is not allowed: " + wrong[0].Text}})
			}
		}
	case "contains":
		count := 0
		for _, item := range items {
			if e.fits(k.Schema, item) {
				count++
			}
		}
		if isArray && (count < s.Own.Count("minContains", 1) || count > s.Own.Count("maxContains", count)) {
			return []Fault{{Text: "has the wrong number of the items that it must contain"}}
		}
	case "unevaluatedProperties", "unevaluatedItems":
		return e.checkUnevaluated(s, k, value)
	}
	return faults
}

// holds reports whether the condition of one of s's conditional keywords is met.
func (e *Validator) holds(s *Schema, k Keyword, value any) bool {
	if k.Name == "dependentSchemas" {
		object, _ := value.(map[string]any)
		_, given := object[k.Key]
		return given
	}
	i := slices.IndexFunc(s.Others, func(k Keyword) bool { return k.Name == "if" })
	return i >= 0 && e.fits(s.Others[i].Schema, value) == (k.Name == "then")
}

// checkUnevaluated applies k to the fields or items of which no other schema of the value speaks.
func (e *Validator) checkUnevaluated(s *Schema, k Keyword, value any) []Fault {
	applied := e.applied(nil, s, value)
	if slices.ContainsFunc(applied[1:], func(s *Schema) bool { return s.keywords(k.Name) != nil }) {
		return nil
	}
	var faults []Fault
	if object, ok := value.(map[string]any); ok && k.Name == "unevaluatedProperties" {
		for key, v := range object {
			if !slices.ContainsFunc(applied, func(s *Schema) bool {
				return s.Own.Additional != nil || s.Own.Property(key) != nil ||
					slices.ContainsFunc(s.keywords("patternProperties"), func(k Keyword) bool { return s.keyMatches(k.Key, key) })
			}) {
				faults = GatherAt(faults, key, e.Check(k.Schema, v))
			}
		}
	}
	if items, ok := value.([]any); ok && k.Name == "unevaluatedItems" {
		for i, v := range items {
			if !slices.ContainsFunc(applied, func(s *Schema) bool {
				return s.Own.Items != nil || i < len(s.keywords("prefixItems")) ||
					slices.ContainsFunc(s.keywords("contains"), func(k Keyword) bool { return e.fits(k.Schema, v) })
			}) {
				faults = GatherAt(faults, strconv.Itoa(i), e.Check(k.Schema, v))
			}
		}
	}
	return faults
}

// applied appends s and the schemas that hold for the same value through it.
func (e *Validator) applied(all []*Schema, s *Schema, value any) []*Schema {
	if s == nil || slices.Contains(all, s) {
		return all
	}
	all = e.applied(append(all, s), s.target, value)
	for _, part := range s.AllOf {
		all = e.applied(all, part, value)
	}
	for _, alternative := range slices.Concat(s.AnyOf, s.OneOf) {
		if e.fits(alternative, value) {
			all = e.applied(all, alternative, value)
		}
	}
	for _, k := range s.Others {
		if k.Name == "if" && e.fits(k.Schema, value) || k.conditional() && e.holds(s, k, value) {
			all = e.applied(all, k.Schema, value)
		}
	}
	return all
}

func (s *Schema) keywords(name string) []Keyword {
	var found []Keyword
	for _, k := range s.Others {
		if k.Name == name {
			found = append(found, k)
		}
	}
	return found
}

func typeOfValue(value any) Types {
	switch value := value.(type) {
	case string:
		return String
	case bool:
		return Boolean
	case map[string]any:
		return Object
	case []any:
		return Array
	case json.Number:
		if strings.Contains(canonicalNumber(value), ".") {
			return fraction
		}
		return Integer
	}
	return Null
}

// kindOf names the type of a value as JSON does.
func kindOf(t Types) string {
	if t&Number != 0 {
		t = Number
	}
	return t.name()
}
