package demo

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// A schema is read and checked by a library that the server itself does not validate with.
type schema = jsonschema.Schema

// check returns what is wrong with a value, in the library's words.
func check(s *schema, name string, value any) error {
	resolved, err := s.Resolve(nil)
	if err == nil {
		err = resolved.Validate(value)
	}
	if err != nil {
		return fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "validating root: "))
	}
	return nil
}

// defaultOf returns a schema's default, or nil.
func defaultOf(s *schema) (value any) {
	_ = json.Unmarshal(s.Default, &value) // without one there is nothing to read
	return value
}

// idPrefix returns what a resource's ids start with, such as "prj_".
func idPrefix(resource *schema) string {
	return strings.TrimPrefix(resource.Properties["id"].Pattern, "^")
}

// uniqueFields returns the fields whose values no two resources of a collection share.
func uniqueFields(resource *schema) []string {
	listed, _ := resource.Extra["x-zero-unique"].([]any)
	var fields []string
	for _, field := range listed {
		fields = append(fields, fmt.Sprint(field))
	}
	return fields
}
