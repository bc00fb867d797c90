package schema

import (
	"encoding/json"
	"strings"
)

// Types is a set of JSON types. The empty set stands for all of them.
type Types uint8

// The types of JSON Schema. Number includes the integers.
const (
	String Types = 1 << iota
	Integer
	fraction
	Boolean
	Object
	Array
	Null

	Number = Integer | fraction
)

// String spells the set for a message: "string or integer".
func (t Types) String() string {
	var names []string
	for _, single := range t.split() {
		names = append(names, single.name())
	}
	return strings.Join(names, " or ")
}

func (t Types) split() []Types {
	var all []Types
	for _, single := range [...]Types{String, Number, Integer, Boolean, Object, Array, Null} {
		if t&single == single {
			all = append(all, single)
			t &^= single
		}
	}
	return all
}

// name spells a single type, and is empty for a set of several.
func (t Types) name() string {
	switch t {
	case String:
		return "string"
	case Number:
		return "number"
	case Integer:
		return "integer"
	case Boolean:
		return "boolean"
	case Object:
		return "object"
	case Array:
		return "array"
	case Null:
		return "null"
	}
	return ""
}

// typeOf returns the type of a JSON value.
func typeOf(value string) Types {
	switch value[0] {
	case '"':
		return String
	case '{':
		return Object
	case '[':
		return Array
	case 't', 'f':
		return Boolean
	case 'n':
		return Null
	}
	if strings.Contains(value, ".") {
		return Number
	}
	return Integer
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
		if parseDecimal(string(value)).isInteger() {
			return Integer
		}
		return fraction
	}
	return Null
}
