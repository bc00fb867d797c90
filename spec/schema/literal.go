package schema

import (
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/jsonval"
)

// literals returns values of the schema n as JSON. YAML's 1.10 or True is text where the schema wants a string.
func (c *Converter) literals(n *yaml.Node, values ...*yaml.Node) []string {
	var all []string
	textual := tree.Text(tree.Field(n, "type")) == "string"
	for _, value := range values {
		literal := c.json(value)
		if textual && typeOf(literal)&(Number|Boolean) != 0 {
			literal = jsonval.Quote(tree.Text(value))
		}
		all = append(all, literal)
	}
	return all
}

// jsonSpelling rewrites the decimals that YAML allows and JSON does not: +1, .5 and 1.
func jsonSpelling(number string) string {
	number = strings.TrimSuffix(strings.TrimPrefix(number, "+"), ".")
	if whole, fraction, found := strings.Cut(number, "."); found && (whole == "" || whole == "-") {
		return whole + "0." + fraction
	}
	return number
}

// json returns a node's value as JSON, with every digit of its numbers.
func (c *Converter) json(n *yaml.Node) string {
	if !c.Spend() {
		return "null"
	}
	c.depth++
	defer func() { c.depth-- }()
	var parts []string
	switch n.Kind {
	case yaml.MappingNode:
		for key, value := range tree.Entries(n) {
			parts = append(parts, jsonval.Quote(key)+":"+c.json(value))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case yaml.SequenceNode:
		for _, e := range n.Content {
			parts = append(parts, c.json(e))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	switch n.ShortTag() {
	case "!!null":
		return "null"
	case "!!bool":
		return strconv.FormatBool(tree.Truth(n))
	case "!!int", "!!float":
		if number, ok := plainNumber(jsonSpelling(n.Value)); ok {
			return number
		}
	}
	return jsonval.Quote(n.Value)
}

// retype adds or removes the quotes of a scalar that was written as the wrong type.
func retype(value string, types Types) string {
	t := typeOf(value)
	switch {
	case types == 0 || types&t != 0:
	case types&String != 0 && t&(Number|Boolean) != 0:
		return `"` + value + `"`
	case t == String:
		inner := value[1 : len(value)-1]
		if number, ok := plainNumber(inner); ok && types&Number != 0 {
			return number
		}
		if types&Boolean != 0 && (inner == "true" || inner == "false") {
			return inner
		}
	}
	return value
}
