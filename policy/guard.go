package policy

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// A Refusal lists what a call may not carry. It quotes no value.
type Refusal struct {
	// Reasons holds a sentence for each input.
	Reasons []string
	// Fields holds the paths of those that a person can set instead.
	Fields []string
}

func (r *Refusal) Error() string { return strings.Join(r.Reasons, " ") }

// An Exemption is asked about each input that would be refused, and reports whether it may pass all the
// same, as one that repeats what is stored does. The node's keys lead to it from the arguments' root:
// for a field of JSON within a string, it is the string. An Exemption may be nil.
type Exemption func(*schema.Node) bool

// Guard refuses a call whose arguments hold a protected input, an organisation,
// a password or the redaction marker. The error is a [*Refusal].
func (r *Rules) Guard(sig *args.Signature, values map[string]any, exempt Exemption) error {
	return newGuard(r, sig, exempt).check(values)
}

// GuardPasswords is the part of [Rules.Guard] that no stored resource could change: it refuses
// only a new password. A value that a read may have shown, such as the marker, is left for later.
func (r *Rules) GuardPasswords(sig *args.Signature, values map[string]any) error {
	g := newGuard(r, sig, func(n *schema.Node) bool { return !holdsNewText(n.Value) })
	g.onlyPasswords = true
	return g.check(values)
}

// holdsNewText reports whether a value has a text or a number in it, and nothing that stands for a stored secret.
func holdsNewText(value any) bool {
	var given, standsIn bool
	root := schema.Node{Value: value, Schema: new(schema.Flat)}
	root.Walk(func(n *schema.Node) bool {
		switch value := n.Value.(type) {
		case string:
			standsIn = standsIn || strings.Contains(value, secret.Marker)
			given = given || secret.IsValue(value) && strings.Trim(value, "*•") != ""
		case fmt.Stringer: // a number
			given = true
		}
		return true
	})
	return given && !standsIn
}

func (g *guard) check(values map[string]any) error {
	for name, value := range values {
		arg := g.sig.Argument(name)
		if arg != nil && arg.Param != nil && arg.Param.In == spec.InPath {
			text, _ := value.(string)
			if secret.ListsVariables(g.op.Path) || secret.Classify(text) == secret.Password {
				g.namesInPath = append(g.namesInPath, text)
			}
		}
	}
	g.sig.Walk(values, g.visit)
	return g.refusal()
}

// Bounds that keep the guard's time in proportion to the arguments.
const (
	maxReasons   = 20
	longestPath  = 200
	maxEncodings = 4 // of JSON in a string in JSON
	// maxPairings is about a tenth of a second's work. See [guard.affordsPairing].
	maxPairings = 2_000_000
)

// A guard is the check of one call.
type guard struct {
	*Rules
	Refusal
	sig    *args.Signature
	exempt Exemption
	// namesInPath holds the path values that may name the body's value, as in /variables/DB_PASSWORD.
	namesInPath []string
	// onlyPasswords is set if nothing else is to be reported.
	onlyPasswords bool
	// encoded holds the strings of JSON around the value in hand, outermost first.
	encoded []*schema.Node

	// What is known of schemas, kept because a long list asks the same many times.
	declared   map[input]string
	lookalikes map[*schema.Flat]map[string]string
	contents   map[*schema.Flat]string

	pairName memo[string]
	// pairings counts the work of trying values under names, in objects that have many names.
	pairings int
}

type input struct {
	name   string
	schema *schema.Flat
}

func newGuard(r *Rules, sig *args.Signature, exempt Exemption) *guard {
	return &guard{
		Rules:      r,
		sig:        sig,
		exempt:     exempt,
		declared:   map[input]string{},
		lookalikes: map[*schema.Flat]map[string]string{},
		contents:   map[*schema.Flat]string{},
		pairName:   newMemo(pairName),
	}
}

// refusal returns what was rejected as a [*Refusal], or nil.
func (g *guard) refusal() error {
	if g.Reasons == nil {
		return nil
	}
	slices.Sort(g.Reasons)
	slices.Sort(g.Fields)
	return &Refusal{slices.Compact(g.Reasons), slices.Compact(g.Fields)}
}

// reject notes a sentence about a node, unless it is exempt.
func (g *guard) reject(n *schema.Node, predicate string) {
	if g.counts(n, predicate) {
		g.Reasons = append(g.Reasons, fmt.Sprintf("%q %s.", prose.End(n.Path(), longestPath), predicate))
	}
}

// refuse rejects what a person can set instead.
func (g *guard) refuse(n *schema.Node, why string) {
	if g.counts(n, why) {
		g.referToPerson(n.Path(), why)
	}
}

func (g *guard) referToPerson(path, why string) {
	path = prose.End(path, longestPath)
	g.Reasons = append(g.Reasons, fmt.Sprintf("%q %s, so only a person may set it.", path, why))
	g.Fields = append(g.Fields, path)
}

// counts reports whether a node that breaks a rule is to be reported: it is not exempt, and there is room.
func (g *guard) counts(n *schema.Node, why string) bool {
	if g.onlyPasswords && why != isAPassword && why != holdsAPassword {
		return false
	}
	if len(g.encoded) > 0 {
		n = g.encoded[0]
	}
	isExempt := g.exempt != nil && g.exempt(n)
	return !isExempt && len(g.Reasons) < maxReasons
}

// shortKey returns a node's key, or "" if it is too long to be a word. The key
// of an object or a list is read once for each of its values.
func shortKey(n *schema.Node) string {
	if len(n.Key) > longestPath {
		return ""
	}
	return n.Key
}

func (g *guard) visit(n *schema.Node) bool {
	if len(g.Reasons) >= maxReasons {
		return false
	}
	hasKey := n.Parent != nil && !n.IsItem()
	if hasKey && !g.checkKey(n) {
		return false
	}
	switch value := n.Value.(type) {
	case nil:
		g.checkRemoval(n)
	case map[string]any:
		g.checkPair(n, value)
		g.checkPatch(n, value)
	case []any:
		g.checkOptions(n, value)
	case string:
		if g.checkText(n, value) && g.write {
			g.checkMeaning(n, value)
		}
	}
	return true
}
