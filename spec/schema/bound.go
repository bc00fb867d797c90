package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zero-mcp/spec/jsonval"
)

// boundType returns the type of the values that a Bound's keyword limits.
func boundType(keyword string) Types {
	switch {
	case strings.HasSuffix(keyword, "Length"):
		return String
	case strings.HasSuffix(keyword, "Items"):
		return Array
	case strings.HasSuffix(keyword, "Properties"):
		return Object
	case strings.HasSuffix(keyword, "Contains"):
		return 0
	}
	return Number
}

func (s *Flat) checkBounds(value any) []Fault {
	var faults []Fault
	for _, b := range s.Bounds {
		if boundType(b.Keyword)&typeOfValue(value) == 0 {
			continue
		}
		if want := b.unmet(value); want != "" {
			faults = append(faults, Fault{Text: "expected " + want})
		}
	}
	return faults
}

// unmet returns what the bound expects, if a value of its type is not that.
func (b Bound) unmet(value any) string {
	var measure, unit string
	switch value := value.(type) {
	case json.Number:
		measure = string(value)
	case string:
		measure, unit = strconv.Itoa(utf8.RuneCountInString(value)), " character"
	case map[string]any:
		measure, unit = strconv.Itoa(len(value)), " key"
	case []any:
		if b.Keyword == "uniqueItems" {
			return unrepeated(value)
		}
		measure, unit = strconv.Itoa(len(value)), " item"
	}
	if unit != "" && b.JSON != "1" {
		unit += "s"
	}
	switch order := compareNumbers(measure, b.JSON); {
	case strings.HasPrefix(b.Keyword, "min") && order < 0:
		return "at least " + b.JSON + unit
	case strings.HasPrefix(b.Keyword, "max") && order > 0:
		return "at most " + b.JSON + unit
	case b.Keyword == "exclusiveMinimum" && order <= 0:
		return "more than " + b.JSON
	case b.Keyword == "exclusiveMaximum" && order >= 0:
		return "less than " + b.JSON
	case b.Keyword == "multipleOf" && !new(big.Rat).Quo(exact(measure), exact(b.JSON)).IsInt():
		return "a multiple of " + b.JSON
	}
	return ""
}

func unrepeated(items []any) string {
	seen := make(map[string]int, len(items))
	for i, item := range items {
		key := string(appendCanonical(nil, item))
		if first, repeated := seen[key]; repeated {
			return fmt.Sprintf("no repeats, but items %d and %d are equal", first, i)
		}
		seen[key] = i
	}
	return ""
}

// Count returns the value of a bound that is a count, or otherwise.
func (s *Flat) Count(keyword string, otherwise int) int {
	for _, b := range s.Bounds {
		if n, err := strconv.Atoi(b.JSON); err == nil && b.Keyword == keyword {
			return n
		}
	}
	return otherwise
}

func compareNumbers(a, b string) int {
	if x, err := strconv.Atoi(a); err == nil {
		if y, err := strconv.Atoi(b); err == nil {
			return cmp.Compare(x, y)
		}
	}
	return exact(a).Cmp(exact(b))
}

// exact reads a number that [plainNumber] accepts.
func exact(number string) *big.Rat {
	r, _ := new(big.Rat).SetString(number)
	return cmp.Or(r, new(big.Rat))
}

// canonicalNumber spells equal numbers alike.
func canonicalNumber(n json.Number) string {
	s := string(n)
	if strings.ContainsAny(s, "eE") {
		s, _ = plainNumber(s)
	}
	if strings.Contains(s, ".") {
		s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	if s == "-0" {
		return "0"
	}
	return s
}

// appendCanonical spells equal values alike.
func appendCanonical(dst []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return jsonval.AppendQuote(dst, value)
	case json.Number:
		return append(dst, canonicalNumber(value)...)
	case []any:
		dst = append(dst, '[')
		for _, item := range value {
			dst = append(appendCanonical(dst, item), ',')
		}
		return append(dst, ']')
	case map[string]any:
		dst = append(dst, '{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			dst = append(appendCanonical(jsonval.AppendQuote(dst, key), value[key]), ',')
		}
		return append(dst, '}')
	}
	return fmt.Append(dst, value)
}

func (s *Flat) inEnum(value any) bool {
	return s.lookups().enum[string(appendCanonical(nil, value))]
}

func (s *Flat) checkText(text string, formats bool) []Fault {
	if s.Pattern != "" && !s.lookups().pattern(text) {
		return []Fault{{Text: "expected to match " + s.Pattern}}
	}
	if formats && s.Format == "uuid" && !isUUID(text) {
		return []Fault{{Text: "expected a UUID"}}
	}
	return nil
}

func isUUID(s string) bool {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789abcdefABCDEF", r) {
			return '0'
		}
		return r
	}, s) == "00000000-0000-0000-0000-000000000000"
}
