package schema

import (
	"slices"
	"strconv"
)

// The rarer keywords of [Schema.Others] are checked here.

func (s *Schema) keywords(name string) []Keyword {
	var found []Keyword
	for _, k := range s.Others {
		if k.Name == name {
			found = append(found, k)
		}
	}
	return found
}

func (v *Validator) checkKeyword(s *Schema, k Keyword, value any) []Fault {
	object, isObject := value.(map[string]any)
	items, isArray := value.([]any)
	switch {
	case k.Name == "not" && v.fits(k.Schema, value):
		return []Fault{{Text: "not allowed here"}}
	case k.conditional() && v.holds(s, k, value):
		return v.check(k.Schema, value)
	case k.Name == onlyMapped && isObject:
		return v.checkMapped(s, k, object)
	case k.Name == "propertyNames" && isObject:
		return v.checkKeys(k.Schema, object)
	case k.Name == "contains" && isArray:
		return v.checkContains(s, k.Schema, items)
	case k.Name == "unevaluatedProperties" && isObject:
		return v.checkUnevaluatedFields(s, k, object)
	case k.Name == "unevaluatedItems" && isArray:
		return v.checkUnevaluatedItems(s, k, items)
	}
	return nil
}

// holds reports whether the condition of one of s's conditional keywords is met.
func (v *Validator) holds(s *Schema, k Keyword, value any) bool {
	if k.Name == "dependentSchemas" {
		object, _ := value.(map[string]any)
		_, given := object[k.Key]
		return given
	}
	i := slices.IndexFunc(s.Others, func(k Keyword) bool { return k.Name == "if" })
	return i >= 0 && v.fits(s.Others[i].Schema, value) == (k.Name == "then")
}

// checkMapped refuses a discriminator's value that selects no subtype.
func (v *Validator) checkMapped(s *Schema, k Keyword, object map[string]any) []Fault {
	tag, given := object[k.Key].(string)
	if !given || k.Schema.Own.inEnum(tag) {
		return nil
	}
	// The flat schema has the subtypes' own values where they list them, and the mapping's otherwise.
	field, _ := s.Flat().Field(k.Key)
	if values := field.Flat(); values.Enum != nil && !values.inEnum(tag) {
		return AppendFaultsAt(nil, k.Key, []Fault{enumFault(values.Enum, tag)})
	}
	return nil
}

func (v *Validator) checkKeys(names *Schema, object map[string]any) []Fault {
	var faults []Fault
	for key := range object {
		if wrong := v.checkOnce(names, names, key); len(wrong) > 0 {
			faults = AppendFaultsAt(faults, key, []Fault{{Text: "the key is not allowed: " + wrong[0].Text}})
		}
	}
	return faults
}

func (v *Validator) checkContains(s, wanted *Schema, items []any) []Fault {
	count := 0
	for _, item := range items {
		if v.fits(wanted, item) {
			count++
		}
	}
	if count < s.Own.Count("minContains", 1) || count > s.Own.Count("maxContains", count) {
		return []Fault{{Text: "has the wrong number of the items that it must contain"}}
	}
	return nil
}

// checkUnevaluatedFields applies k to the fields of which no other schema of the object speaks.
func (v *Validator) checkUnevaluatedFields(s *Schema, k Keyword, object map[string]any) []Fault {
	applied := v.applied(nil, s, object)
	var faults []Fault
	for key, value := range object {
		evaluates := func(other *Schema) bool {
			matches := func(k Keyword) bool { return v.matches(other.keyPattern(k.Key), key) }
			return other.Own.Additional != nil || other.Own.Property(key) != nil ||
				other != s && other.keywords(k.Name) != nil ||
				slices.ContainsFunc(other.keywords("patternProperties"), matches)
		}
		if !v.stopped() && !slices.ContainsFunc(applied, evaluates) {
			faults = AppendFaultsAt(faults, key, v.check(k.Schema, value))
		}
	}
	return faults
}

// checkUnevaluatedItems applies k to the items of which no other schema of the array speaks.
func (v *Validator) checkUnevaluatedItems(s *Schema, k Keyword, items []any) []Fault {
	applied := v.applied(nil, s, items)
	var faults []Fault
	for i, item := range items {
		evaluates := func(other *Schema) bool {
			fits := func(k Keyword) bool { return v.fits(k.Schema, item) }
			return other.Own.Items != nil || i < len(other.keywords("prefixItems")) ||
				other != s && other.keywords(k.Name) != nil ||
				slices.ContainsFunc(other.keywords("contains"), fits)
		}
		if !v.stopped() && !slices.ContainsFunc(applied, evaluates) {
			faults = AppendFaultsAt(faults, strconv.Itoa(i), v.check(k.Schema, item))
		}
	}
	return faults
}

// applied appends s and the schemas that hold for the same value through it.
func (v *Validator) applied(all []*Schema, s *Schema, value any) []*Schema {
	if s == nil || slices.Contains(all, s) {
		return all
	}
	all = append(all, s)
	all = v.applied(all, s.target, value)
	for _, part := range s.AllOf {
		all = v.applied(all, part, value)
	}
	for _, alternative := range slices.Concat(s.AnyOf, s.OneOf) {
		if v.fits(alternative, value) {
			all = v.applied(all, alternative, value)
		}
	}
	for _, k := range s.Others {
		isMetCondition := k.Name == "if" && v.fits(k.Schema, value)
		if isMetCondition || k.conditional() && v.holds(s, k, value) {
			all = v.applied(all, k.Schema, value)
		}
	}
	return all
}
