package policy

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/schema"
)

// The functions here keep passwords out of a call, with the detector that keeps them out of a reply.

// IsPassword reports whether an input, given its name and flat schema, takes a password.
func IsPassword(name string, flat *schema.Flat) bool {
	return flat.Format == "password" || secret.Classify(name) == secret.Password &&
		(flat.Allows(schema.String) || flat.Allows(schema.Array) && flat.Item().Flat().Allows(schema.String))
}

// holdsPassword reports whether a value under a password's name has one in it.
func holdsPassword(value any) bool {
	switch value := value.(type) {
	case string:
		return secret.IsValue(value)
	case fmt.Stringer: // a number
		return len(value.String()) >= secret.ShortestPIN
	case []any:
		return slices.ContainsFunc(value, isPasswordText)
	case map[string]any:
		for key, member := range value {
			if isPasswordText(member) && !secret.IsMetadata(key) {
				return true
			}
		}
	}
	return false
}

func isPasswordText(value any) bool {
	text, _ := value.(string)
	return secret.IsValue(text)
}

// checkPair refuses the value of a name/value pair that names a password.
func (g *guard) checkPair(n *schema.Node, object map[string]any) {
	named := g.passwordInPath
	for key, value := range object {
		if name, ok := value.(string); ok && secret.MayNamePair(key) && secret.Classify(name) == secret.Password {
			named = true
		}
	}
	if !named {
		return
	}
	for key, value := range object {
		inner, isObject := value.(map[string]any)
		whole := n.Parent == nil && key == "body"
		if whole && isObject {
			value = inner["value"]
		}
		if (secret.IsPairValue(key) || whole || secret.IsPayload(key) && isPasswordText(value) && secret.ListsVariables(g.op.Path)) && holdsPassword(value) {
			g.refuse(&schema.Node{Parent: n, Key: key}, isAPassword)
		}
	}
}

// checkOptions refuses a list of arguments that gives a command a password.
func (g *guard) checkOptions(n *schema.Node, items []any) {
	if secret.Arguments(items, secret.Password) != nil {
		g.refuse(n, "holds a password")
	}
}

func (r *Rules) returnsPassword() string {
	for _, segment := range slices.Backward(r.Template) {
		if literal := segment.Literal(); literal != "" && !secret.Reveals(literal) {
			// In "password:reveal" and "password.txt" the password comes first.
			noun := strings.FieldsFunc(literal+" ", func(c rune) bool { return c == ':' || c == '.' })[0]
			return because(secret.Classify(literal) == secret.Password || secret.Classify(noun) == secret.Password, "it is about a password (%q)", literal)
		}
	}
	return ""
}
