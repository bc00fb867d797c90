package schema

import (
	"slices"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lists"
)

// lookups holds what a schema needs only once a value is checked against it.
type lookups struct {
	properties map[string]int
	required   map[string]bool
	enum       map[string]bool // by canonical spelling
	pattern    *pattern
}

// lookups builds them on first use. The schema must not change after that.
func (s *Flat) lookups() *lookups {
	if l := s.index.Load(); l != nil {
		return l
	}
	l := &lookups{pattern: &pattern{source: s.Pattern}}
	if len(s.Properties) > lists.Short {
		l.properties = make(map[string]int, len(s.Properties))
		for i, p := range s.Properties {
			l.properties[p.Name] = i
		}
	}
	if len(s.Required) > lists.Short {
		l.required = lists.Set(s.Required)
	}
	if s.Enum != nil {
		l.enum = make(map[string]bool, len(s.Enum))
		for _, raw := range s.Enum {
			if raw[0] != '"' {
				value, _ := jsonval.Parse([]byte(raw)) // written by this package
				raw = string(appendCanonical(nil, value))
			}
			l.enum[raw] = true
		}
	}
	s.index.Store(l)
	return l
}

// Position returns the index of a property, or -1.
func (s *Flat) Position(name string) int {
	if len(s.Properties) > lists.Short {
		if i, ok := s.lookups().properties[name]; ok {
			return i
		}
		return -1
	}
	return slices.IndexFunc(s.Properties, func(p Property) bool { return p.Name == name })
}

// Property returns the schema of a declared property, or nil.
func (s *Flat) Property(name string) *Schema {
	if i := s.Position(name); i >= 0 {
		return s.Properties[i].Schema
	}
	return nil
}

// Requires reports whether every value has a key.
func (s *Flat) Requires(name string) bool {
	if len(s.Required) > lists.Short {
		return s.lookups().required[name]
	}
	return slices.Contains(s.Required, name)
}

// keyPattern returns one of the patterns of the schema's patternProperties.
func (s *Schema) keyPattern(source string) *pattern {
	if s.keyPatterns.Load() == nil {
		patterns := map[string]*pattern{}
		for _, k := range s.keywords("patternProperties") {
			patterns[k.Key] = &pattern{source: k.Key}
		}
		s.keyPatterns.Store(&patterns)
	}
	return (*s.keyPatterns.Load())[source]
}
