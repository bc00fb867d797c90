package policy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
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
		g.Reasons = append(g.Reasons, fmt.Sprintf("%q %s.", pathEnd(n.Path()), predicate))
	}
}

// refuse rejects what a person can set instead.
func (g *guard) refuse(n *schema.Node, why string) {
	if g.counts(n, why) {
		g.referToPerson(n.Path(), why)
	}
}

func (g *guard) referToPerson(path, why string) {
	path = pathEnd(path)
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

func pathEnd(path string) string {
	return strings.ToValidUTF8(path[max(0, len(path)-longestPath):], "")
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

// checkKey reports whether an object may have the node's key.
func (g *guard) checkKey(n *schema.Node) bool {
	name := n.Key
	arg := argumentOf(g.sig, n)
	if arg != nil && arg.Kind == args.Local {
		return false
	}
	if arg != nil {
		name = arg.Wire
	}
	isData := !n.Declared && g.holdsData(n.Parent)
	var why string
	switch {
	case !isData && g.isOrg(n, name):
		g.reject(n, "is the organisation, which the server fills in and no call can choose: leave it out")
		return false
	case givesPassword(n, name):
		why = isAPassword
	case n.Declared:
		why = g.declaredProtection(input{name, n.Schema})
	case !g.checkText(n, name):
		return false
	case g.isLabelledNever(n.Schema):
		why = labelledNever
	case !isData:
		why = g.undeclaredProtection(n, name)
	}
	if why != "" {
		g.refuse(n, why)
	}
	return why == ""
}

// holdsData reports whether an object's keys are the user's own, as those of variables and labels are.
// Those of a parameter in the form style become parameters, and those of a map of settings are settings.
func (g *guard) holdsData(object *schema.Node) bool {
	if !object.Schema.IsStringMap() {
		return false
	}
	arg := argumentOf(g.sig, object)
	switch {
	case arg != nil && arg.Param != nil:
		return arg.Param.Style.Name != "form"
	case isWholeBody(g.sig, object):
		return g.Says(lexicon.FreeForm)
	}
	return !lexicon.SettingKey.HasNoun(lexicon.Fold(shortKey(object)))
}

func (g *guard) declaredProtection(in input) string {
	why, known := g.declared[in]
	if !known {
		why = g.protection(in.name, in.schema)
		g.declared[in] = why
	}
	return why
}

func (g *guard) undeclaredProtection(n *schema.Node, name string) string {
	_, isFlag := n.Value.(bool)
	switch {
	case isFlag && g.write && g.flagsTraffic(lexicon.Words(name)):
		return opensTraffic
	case inCloudCredential(n):
		return ""
	}
	return cmp.Or(g.nameProtection(name), g.lookalike(n.Parent.Schema, name))
}

// argumentOf returns the argument that a node is, if it is one.
func argumentOf(sig *args.Signature, n *schema.Node) *args.Argument {
	if n.Parent == nil || n.Parent.Schema != sig.Root {
		return nil
	}
	return sig.Argument(n.Key)
}

// argumentAbove returns the argument that a node is or is part of, if there is one.
func (g *guard) argumentAbove(n *schema.Node) *args.Argument {
	for n.Parent != nil && n.Parent.Parent != nil {
		n = n.Parent
	}
	return argumentOf(g.sig, n)
}

func isWholeBody(sig *args.Signature, n *schema.Node) bool {
	arg := argumentOf(sig, n)
	return arg != nil && arg.Kind == args.WholeBody
}

func (g *guard) isOrg(n *schema.Node, name string) bool {
	if g.isOrgField(name, n.Schema) {
		return n.Declared || !inCloudCredential(n)
	}
	// The name of a parameter that is filled in, unless the body has a use for it.
	if n.Declared || n.Parent.Schema != g.sig.Root || g.sig.Root.Open() {
		return false
	}
	return slices.ContainsFunc(g.Org, func(p *spec.Param) bool { return lexicon.Fold(p.Name) == lexicon.Fold(name) })
}

// inCloudCredential reports whether an undeclared key is the tenant in a credential for another cloud.
func inCloudCredential(n *schema.Node) bool {
	noun, _ := keyOf(n.Key, lexicon.Tenancy.All())
	object, _ := n.Parent.Value.(map[string]any)
	const mostParts = 20
	return noun != "" && len(object) <= mostParts && isCloudCredential(shortKey(n.Parent), slices.Collect(maps.Keys(object)))
}

// lookalike returns why an undeclared key is protected if, but for case and
// separators, it is a protected field of its object: many APIs would read it as one.
func (g *guard) lookalike(object *schema.Flat, key string) string {
	if len(object.Properties) == 0 {
		return ""
	}
	reasons, known := g.lookalikes[object]
	if !known {
		reasons = map[string]string{}
		for _, p := range object.Properties {
			folded := lexicon.Fold(p.Name)
			reasons[folded] = cmp.Or(reasons[folded], g.respelling(p))
		}
		g.lookalikes[object] = reasons
	}
	return reasons[lexicon.Fold(key)]
}

// respelling returns why a field may not be given under another spelling, or "".
func (g *guard) respelling(p schema.Property) string {
	flat := p.Schema.Flat()
	if g.isOrgField(p.Name, flat) {
		return namesOtherOrg
	}
	// What the field holds would pass unchecked.
	held := p.Schema.Find(p.Name, g.Hidden)
	return cmp.Or(g.protection(p.Name, flat), because(true, "could carry the protected %q", held))
}
