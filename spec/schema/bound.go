package schema

import (
	"encoding/json"
	"fmt"
	"maps"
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

func (s *Flat) checkBounds(value any, t Types) []Fault {
	var faults []Fault
	for _, b := range s.Bounds {
		if boundType(b.Keyword)&t == 0 {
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
	if items, isArray := value.([]any); isArray && b.Keyword == "uniqueItems" {
		return unrepeated(items)
	}
	amount, unit := measure(value)
	if b.Keyword == "multipleOf" {
		if parseDecimal(amount).isMultipleOf(parseDecimal(b.JSON)) {
			return ""
		}
		return "a multiple of " + b.JSON
	}

	var relation string
	switch order := compareNumbers(amount, b.JSON); {
	case strings.HasPrefix(b.Keyword, "min") && order < 0:
		relation = "at least "
	case strings.HasPrefix(b.Keyword, "max") && order > 0:
		relation = "at most "
	case b.Keyword == "exclusiveMinimum" && order <= 0:
		relation = "more than "
	case b.Keyword == "exclusiveMaximum" && order >= 0:
		relation = "less than "
	default:
		return ""
	}
	if unit != "" && b.JSON != "1" {
		unit += "s"
	}
	return relation + b.JSON + unit
}

// measure returns the amount that a bound limits: a number itself, or the size of anything else.
func measure(value any) (amount, unit string) {
	switch value := value.(type) {
	case json.Number:
		return string(value), ""
	case string:
		return strconv.Itoa(utf8.RuneCountInString(value)), " character"
	case map[string]any:
		return strconv.Itoa(len(value)), " key"
	case []any:
		return strconv.Itoa(len(value)), " item"
	}
	return "0", ""
}

func unrepeated(items []any) string {
	seen := map[string]int{}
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
		if b.Keyword != keyword {
			continue
		}
		if n, err := strconv.Atoi(b.JSON); err == nil {
			return n
		}
	}
	return otherwise
}

// tightest keeps the stricter value of each bound.
func tightest(a, b []Bound) []Bound {
	if len(a) == 0 {
		return b
	}
	bounds := slices.Clone(a)
	for _, bound := range b {
		i := slices.IndexFunc(bounds, func(other Bound) bool { return other.Keyword == bound.Keyword })
		if i < 0 {
			bounds = append(bounds, bound)
			continue
		}
		isUpper := strings.Contains(strings.ToLower(bound.Keyword), "max")
		isLess := compareNumbers(bound.JSON, bounds[i].JSON) < 0
		if isUpper == isLess {
			bounds[i] = bound
		}
	}
	return bounds
}

// appendCanonical spells equal values alike.
func appendCanonical(dst []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return jsonval.AppendQuote(dst, value)
	case json.Number:
		return parseDecimal(string(value)).appendCanonical(dst)
	case []any:
		dst = append(dst, '[')
		for _, item := range value {
			dst = appendCanonical(dst, item)
			dst = append(dst, ',')
		}
		return append(dst, ']')
	case map[string]any:
		dst = append(dst, '{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			dst = jsonval.AppendQuote(dst, key)
			dst = appendCanonical(dst, value[key])
			dst = append(dst, ',')
		}
		return append(dst, '}')
	}
	return fmt.Append(dst, value)
}

func (s *Flat) inEnum(value any) bool {
	return s.lookups().enum[string(appendCanonical(nil, value))]
}
