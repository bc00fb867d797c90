package policy

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lists"
	"zero-mcp/spec/schema"
)

// The functions here keep passwords out of a call, with the detector that keeps them out of a reply.

// IsPassword reports whether an input, given its name and flat schema, takes a password.
func IsPassword(name string, flat *schema.Flat) bool {
	if flat.IsPassword() {
		return true
	}
	if secret.Classify(name) != secret.Password {
		return false
	}
	return flat.Allows(schema.String) || flat.Allows(schema.Array) && flat.Item().Flat().Allows(schema.String)
}

// givesPassword reports whether a member of an object, under the name that it is sent with, is a password.
func givesPassword(n *schema.Node, name string) bool {
	if n.Schema.IsPassword() {
		return true
	}
	// The contract's word that it is a number, a flag or a list of those clears a password's name.
	if n.Declared && !n.Schema.Allows(schema.Object) && !n.Schema.Allows(schema.String) {
		return false
	}
	isVariable := !n.Declared && secret.ListsEnv(n.Parent.Key)
	return isPasswordUnder(name, isVariable, n.Value)
}

// isPasswordUnder reports whether a value has a password in it, given its name and whether that is a variable's.
func isPasswordUnder(name string, isVariable bool, value any) bool {
	classify := secret.Classify
	of := secret.Of
	if isVariable {
		classify = secret.ClassifyVariable
		of = secret.OfVariable
	}
	isPassword := func(value any) bool {
		text, ok := value.(string)
		return ok && of(name, text) == secret.Password
	}

	switch value := value.(type) {
	case fmt.Stringer: // a number
		return len(value.String()) >= secret.ShortestPIN && classify(name) == secret.Password
	case []any:
		return slices.ContainsFunc(value, isPassword) || secret.ListedPassword(name, value) != ""
	case map[string]any:
		isNamed := classify(name) == secret.Password
		for key, member := range value {
			text, _ := member.(string)
			isPart := isNamed && isPassword(member) && !secret.IsMetadata(key)
			if isPart || secret.IsUsersPassword(name, key, text) {
				return true
			}
		}
	}
	return isPassword(value)
}

// checkPair refuses the value of a name/value pair that is a password: by the pair's name,
// by a name in the request's path, or by its type, as in {"type": "password", "value": "x"}.
func (g *guard) checkPair(n *schema.Node, object map[string]any) {
	names, typed := pairNames(object)
	names = append(names, g.namesInPath...)
	if len(names) == 0 {
		return
	}
	for key, value := range object {
		_, isText := value.(string)
		isValue := secret.IsPairValue(key)
		if n.Parent == nil && key == "body" {
			isValue = true
			if body, isObject := value.(map[string]any); isObject {
				value = body["value"]
			}
		}
		isPayload := isText && secret.IsPayload(key) && (typed || secret.ListsVariables(g.op.Path))
		if !isValue && !isPayload {
			continue
		}
		if !g.affordsPairing(names, value) {
			g.reject(n, "has too many names and values side by side to be checked for passwords. Send fewer at once")
			return
		}
		if slices.ContainsFunc(names, func(name string) bool { return isPasswordUnder(name, true, value) }) {
			g.refuse(&schema.Node{Value: object[key], Schema: new(schema.Flat), Parent: n, Key: key}, isAPassword)
		}
	}
}

// affordsPairing counts the work of trying a value under each of many names, and reports whether it is within bounds.
func (g *guard) affordsPairing(names []string, value any) bool {
	if len(names) <= lists.Short {
		return true
	}
	const bytesPerTry = 64
	g.pairings += len(names) * (1 + len(jsonval.Encode(value))/bytesPerTry)
	return g.pairings <= maxPairings
}

// pairNames returns the members of an object that may name its value, and whether one is a password's type.
func pairNames(object map[string]any) (names []string, typed bool) {
	for key, value := range object {
		text, _ := value.(string)
		isType := secret.TypeSays(key, text) == secret.Password
		if text != "" && (isType || secret.MayNamePair(key)) {
			names = append(names, text)
		}
		typed = typed || isType
	}
	return names, typed
}

// checkOptions refuses a list of arguments that gives a command a password.
func (g *guard) checkOptions(n *schema.Node, items []any) {
	if secret.Arguments(items, secret.Password) != nil {
		g.refuse(n, holdsAPassword)
	}
}

// returnsPassword returns why an operation's path is that of a password, or "".
func (r *Rules) returnsPassword() string {
	for _, segment := range slices.Backward(r.Template) {
		literal := segment.Literal()
		if literal == "" || secret.Reveals(literal) {
			continue
		}
		// In "password:reveal" and "password.txt" the password comes first.
		noun := strings.FieldsFunc(literal+" ", func(c rune) bool { return c == ':' || c == '.' })[0]
		isPassword := secret.Classify(literal) == secret.Password || secret.Classify(noun) == secret.Password
		return because("it is about a password (%q)", wordIf(isPassword, literal))
	}
	return ""
}
