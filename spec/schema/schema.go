// Package schema holds the schemas of a contract.
//
// A [Converter] reads them from the document into a [Schema], which is one form for every
// dialect. [Schema.Flat] merges references and compositions into a [Flat], which is all that
// a guard or a walker can ask questions of. A [Validator] checks values against the schema as
// it is written, and [Form.Advertise] writes the small schema that clients are shown.
package schema

import (
	"encoding/json"
	"slices"
	"sync/atomic"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lists"
)

// A Schema is a schema of any OpenAPI 3 dialect as it is written, in the terms of JSON Schema 2020-12.
// Code that asks what a value may hold uses [Schema.Flat].
type Schema struct {
	// Own is what the schema says by itself, without its reference and its compositions.
	Own Flat

	Ref      int  // 1 + an index of the contract's shared schemas, or 0
	Nullable bool // null is allowed, whatever else is said

	AllOf, AnyOf, OneOf []*Schema
	// Others holds the rarer keywords that take schemas.
	Others []Keyword

	target      *Schema
	flat        atomic.Pointer[Flat]
	keyPatterns atomic.Pointer[map[string]*pattern]
	// parts, on a combination, counts the schemas in it.
	parts int
	// isConditional marks the combination of what only a branch says of a field. See [both].
	isConditional bool
}

// A Flat is what a value may hold, with no reference or composition at its top.
type Flat struct {
	Types Types
	False bool // nothing is allowed

	ReadOnly, WriteOnly bool
	Portable            bool // every client's regular expressions accept Pattern

	Description, Format, Pattern string
	Default                      string   // as JSON
	Enum                         []string // each as JSON
	Bounds                       []Bound
	Permissions                  []*tree.Label // x-zero-permission
	Scope                        string        // x-zero-scope
	MediaType                    string        // contentMediaType, of a file

	Properties []Property
	Required   []string
	Additional *Schema // for keys beyond Properties, where the contract speaks of them
	Items      *Schema

	index atomic.Pointer[lookups]
	// variants holds the alternatives of a union where they are worth showing apart.
	variants []*Flat
	// choices holds what each alternative requires beyond Required.
	choices [][]string
}

// Link points every reference in s, which may be nil, at its shared schema.
func (s *Schema) Link(shared []*Schema) {
	if s == nil {
		return
	}
	if s.Ref > 0 {
		s.target = shared[s.Ref-1]
	}
	s.children(func(child *Schema) { child.Link(shared) })
}

// A Property is a named part of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// A Bound is a keyword that takes a plain JSON value, such as minimum or uniqueItems.
type Bound struct{ Keyword, JSON string }

// A Keyword applies a schema: "not", or "patternProperties" with the pattern as its Key.
type Keyword struct {
	Name, Key string
	Schema    *Schema
}

// children visits the schemas written inside s.
func (s *Schema) children(visit func(*Schema)) {
	for _, p := range s.Own.Properties {
		visit(p.Schema)
	}
	for _, list := range [...][]*Schema{{s.Own.Additional, s.Own.Items}, s.AllOf, s.AnyOf, s.OneOf} {
		for _, child := range list {
			if child != nil {
				visit(child)
			}
		}
	}
	for _, k := range s.Others {
		visit(k.Schema)
	}
}

// inPlace reports whether the keyword's schema applies to the same value as its holder.
func (k Keyword) inPlace() bool {
	return k.Name == "not" || k.Name == "if" || k.conditional()
}

// conditional reports whether the keyword's schema holds for some values only.
func (k Keyword) conditional() bool {
	return k.Name == "then" || k.Name == "else" || k.Name == "dependentSchemas"
}

// composed reports whether other schemas add to what s itself says.
func (s *Schema) composed() bool {
	return s.Ref > 0 || len(s.AllOf)+len(s.AnyOf)+len(s.OneOf)+len(s.Others) > 0
}

// Unconstrained reports whether s says nothing of its value.
func (s *Schema) Unconstrained() bool { return s.Own.unconstrained() && !s.composed() }

func (s *Flat) unconstrained() bool {
	return s.Types == 0 && s.Enum == nil && len(s.Properties) == 0 && s.Items == nil && s.Additional == nil
}

func (s *Flat) propertyNames() []string {
	names := make([]string, len(s.Properties))
	for i, p := range s.Properties {
		names[i] = p.Name
	}
	return names
}

// Unlisted returns the required names that are not among the properties.
func (s *Flat) Unlisted() []string {
	if len(s.Required) > lists.Short {
		return lists.Without(s.Required, s.propertyNames())
	}
	var missing []string
	for _, name := range s.Required {
		if !slices.ContainsFunc(s.Properties, func(p Property) bool { return p.Name == name }) {
			missing = append(missing, name)
		}
	}
	return missing
}

// Allows reports whether a flat schema allows one of the types.
func (s *Flat) Allows(t Types) bool { return s.Types == 0 || s.Types&t != 0 }

// IsFile reports whether a flat schema stands for the content of a file.
func (s *Flat) IsFile() bool { return s.Format == "binary" }

// IsPassword reports whether a flat schema has the format of a password.
func (s *Flat) IsPassword() bool { return s.Format == "password" }

// IsSecret reports whether the contract marks a value as one that no reply should show.
func (s *Flat) IsSecret() bool { return s.WriteOnly || s.IsPassword() }

// Open reports whether a flat schema takes keys that it does not declare: it says so, or it declares none.
func (s *Flat) Open() bool {
	if s.Additional != nil {
		return !s.Additional.Own.False
	}
	return len(s.Properties) == 0
}

// Closed reports whether a flat schema forbids other keys in so many words.
func (s *Flat) Closed() bool { return s.Additional != nil && s.Additional.Own.False }

// IsStringMap reports whether a flat schema is a map of strings, whose keys are data.
func (s *Flat) IsStringMap() bool {
	if len(s.Properties) > 0 || s.Additional == nil {
		return false
	}
	types := s.Additional.Flat().Types
	return types&String != 0 && types&(Object|Array) == 0
}

// Field returns the schema of a key of a flat schema, and whether the key is declared.
func (s *Flat) Field(name string) (schema *Schema, declared bool) {
	if p := s.Property(name); p != nil {
		return p, true
	}
	if s.Additional == nil || s.Additional.Own.False {
		return anything, s.Requires(name) || s.NeededByAlternative(name)
	}
	return s.Additional, false
}

// NeededByAlternative reports whether some alternative of a flat schema requires a key.
func (s *Flat) NeededByAlternative(name string) bool {
	return slices.ContainsFunc(s.choices, func(names []string) bool { return slices.Contains(names, name) })
}

// Item returns the schema of the items of a flat schema.
func (s *Flat) Item() *Schema {
	if s.Items == nil {
		return anything
	}
	return s.Items
}

// EnumStrings returns the strings among the values of the enum.
func (s *Flat) EnumStrings() []string {
	var values []string
	for _, raw := range s.Enum {
		var v string
		if raw[0] == '"' && json.Unmarshal([]byte(raw), &v) == nil {
			values = append(values, v)
		}
	}
	return values
}

// anything is the schema of a value about which the contract says nothing. It is never modified.
var anything = new(Schema)
