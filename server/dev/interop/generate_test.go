//go:build interop

package interop

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A fill makes arguments from what a tool advertises and nothing else, as an agent must.
type fill string

const (
	// required gives only what is required, and takes the first of any alternatives.
	required fill = "required"
	// everything gives every field, and takes the last.
	everything fill = "everything"
)

// sampleText needs escaping in a path, a query and a form.
const sampleText = "a b&c=d+1"

var sampleFormats = map[string]string{
	"date-time": "2026-01-02T03:04:05Z", "date": "2026-01-02", "time": "03:04:05Z", "duration": "P1D",
	"email": "ana@example.com", "hostname": "localhost", "ipv4": "127.0.0.1", "ipv6": "::1",
	"uri": "https://localhost/hook", "uuid": "3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b",
}

// arguments leaves out the server's own, which never reach the API.
func (f fill) arguments(tool *mcp.Tool) object {
	arguments := f.object(tool.InputSchema.(object), tool.Description)
	for _, name := range []string{"_fields", "_skip", "_wait_for", "_jq", "_pages", "_grep"} {
		delete(arguments, name)
	}
	return arguments
}

func pick[T any](f fill, alternatives []T) T {
	if f == required {
		return alternatives[0]
	}
	return alternatives[len(alternatives)-1]
}

func (f fill) value(schema any) any {
	node, _ := schema.(object)
	if members, ok := node["anyOf"].([]any); ok {
		// A value tests more of a request than null does.
		members = slices.DeleteFunc(slices.Clone(members), func(m any) bool { return m.(object)["type"] == "null" })
		member := maps.Clone(pick(f, members).(object))
		member["description"] = fmt.Sprint(node["description"], " ", member["description"])
		return f.value(member)
	}
	if values, ok := node["enum"].([]any); ok {
		return pick(f, values)
	}
	if values := describedValues(fmt.Sprint(node["description"])); values != nil {
		return pick(f, values)
	}
	switch node["type"] {
	case "object":
		return f.object(node, fmt.Sprint(node["description"]))
	case "array":
		return f.array(node)
	case "integer", "number":
		return number(node)
	case "boolean":
		return f == everything
	case "null":
		return nil
	}
	return text(node)
}

// oneOf finds the sentence that stands for an enum: "One of 1, 2." or "Must be true."
var oneOf = regexp.MustCompile(`^.*(?:One of (?:\d+ values, such as )?|Must be )(.*)\.$`)

func describedValues(description string) []any {
	var values []any
	if m := oneOf.FindStringSubmatch(description); m != nil && json.Unmarshal([]byte("["+m[1]+"]"), &values) == nil {
		return values
	}
	return nil
}

// needs finds the sentence that gives an object's alternatives: "Needs a + b, or c."
var needs = regexp.MustCompile(`\bNeeds (\w+(?:(?: \+ |, or )\w+)*)\.`)

func (f fill) object(node object, description string) object {
	var chosen, others []string
	if m := needs.FindStringSubmatch(description); m != nil {
		chosen = strings.Fields(pick(f, strings.Split(m[1], ", or ")))
		others = strings.Fields(strings.ReplaceAll(m[1], ",", ""))
	}
	value := object{}
	properties, _ := node["properties"].(object)
	names, _ := node["required"].([]any)
	for name, property := range properties {
		if slices.Contains(names, any(name)) || slices.Contains(chosen, name) || f == everything && !slices.Contains(others, name) {
			value[name] = f.value(property)
		}
	}
	if more := node["additionalProperties"]; more != nil && more != false && (f == everything || len(value) < int(bound(node, "minProperties", 0))) {
		value["extra"] = f.value(more)
	}
	return value
}

func (f fill) array(node object) []any {
	count := 1.0
	if f == everything && node["uniqueItems"] != true {
		count = 2 // so that a separator is sent
	}
	count = min(max(count, bound(node, "minItems", 0)), bound(node, "maxItems", math.MaxInt))
	return slices.Repeat([]any{f.value(node["items"])}, int(count))
}

func bound(node object, keyword string, otherwise float64) float64 {
	if value, ok := node[keyword].(float64); ok {
		return value
	}
	return otherwise
}

func number(node object) float64 {
	n := max(1, bound(node, "minimum", 1), bound(node, "exclusiveMinimum", 0)+1)
	step := bound(node, "multipleOf", 1)
	return min(math.Ceil(n/step)*step, bound(node, "maximum", math.MaxInt), bound(node, "exclusiveMaximum", math.MaxInt)-1)
}

func text(node object) string {
	shortest, longest := int(bound(node, "minLength", 0)), int(bound(node, "maxLength", math.MaxInt32))
	format, _ := node["format"].(string)
	pattern, _ := node["pattern"].(string)
	if re, err := syntax.Parse(pattern, syntax.Perl); err == nil && pattern != "" && format == "" {
		for repeats := 1; repeats <= max(shortest, 1); repeats++ {
			if s := matching(re, repeats); len(s) >= shortest {
				return s
			}
		}
	}
	if description, _ := node["description"].(string); strings.Contains(description, "base64") && longest >= 4 && shortest <= 4 {
		return "+/8="
	}
	padded := sampleText + strings.Repeat("a", max(0, shortest-len(sampleText)))
	return cmp.Or(sampleFormats[format], padded[:min(len(padded), longest)])
}

// matching returns a text that a pattern matches, repeating what may be repeated.
func matching(re *syntax.Regexp, repeats int) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, r := range "a1A" {
			for bounds := range slices.Chunk(re.Rune, 2) {
				if bounds[0] <= r && r <= bounds[1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[0])
	case syntax.OpCapture, syntax.OpAlternate:
		return matching(re.Sub[0], repeats)
	case syntax.OpStar, syntax.OpPlus:
		return strings.Repeat(matching(re.Sub[0], 1), repeats)
	case syntax.OpRepeat:
		if re.Max >= 0 {
			repeats = min(repeats, re.Max)
		}
		return strings.Repeat(matching(re.Sub[0], 1), max(repeats, re.Min))
	case syntax.OpConcat:
		var all strings.Builder
		for _, sub := range re.Sub {
			all.WriteString(matching(sub, repeats))
		}
		return all.String()
	}
	return "" // an anchor, or something optional
}
