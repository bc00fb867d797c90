package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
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
// same, as one that repeats what is stored does. It may be nil.
type Exemption func(*schema.Node) bool

// Guard refuses a call whose arguments hold a protected input, an organisation,
// a password or the redaction marker. The error is a [*Refusal].
func (r *Rules) Guard(sig *args.Signature, values map[string]any, exempt Exemption) error {
	g := guard{Rules: r, exempt: exempt, sig: sig, declared: map[input]string{}, lookalikes: map[*schema.Flat]map[string]string{}}
	for name, value := range values {
		if arg := sig.Argument(name); arg != nil && arg.Param != nil && arg.Param.In == spec.InPath {
			text, _ := value.(string)
			g.passwordInPath = g.passwordInPath || secret.Classify(text) == secret.Password
		}
	}
	sig.Walk(values, g.visit)
	if g.Reasons == nil {
		return nil
	}
	slices.Sort(g.Reasons)
	slices.Sort(g.Fields)
	return &Refusal{slices.Compact(g.Reasons), slices.Compact(g.Fields)}
}

// Bounds that keep the guard's time in proportion to the arguments.
const (
	maxReasons   = 20
	longestPath  = 200
	maxEncodings = 4 // of JSON in a string in JSON
)

type guard struct {
	*Rules
	Refusal
	sig    *args.Signature
	exempt Exemption
	// passwordInPath is set if the path names a password, as /variables/DB_PASSWORD does.
	passwordInPath bool
	encodings      int // around the value in hand

	// Why inputs are protected, kept because a long list asks the same many times.
	declared   map[input]string
	lookalikes map[*schema.Flat]map[string]string
}

type input struct {
	name   string
	schema *schema.Flat
}

// reject notes a sentence about a node, and returns the node's path, or "" if there are enough.
func (g *guard) reject(n *schema.Node, predicate string) (path string) {
	if g.exempt != nil && g.exempt(n) {
		return ""
	}
	if len(g.Reasons) < maxReasons {
		path = n.Path()
		path = strings.ToValidUTF8(path[max(0, len(path)-longestPath):], "")
		g.Reasons = append(g.Reasons, fmt.Sprintf("%q %s.", path, predicate))
	}
	return path
}

// refuse rejects what a person can set instead.
func (g *guard) refuse(n *schema.Node, why string) {
	if path := g.reject(n, why+", so only a person may set it"); path != "" {
		g.Fields = append(g.Fields, path)
	}
}

func (g *guard) visit(n *schema.Node) bool {
	if len(g.Reasons) >= maxReasons || n.Parent != nil && !n.IsItem() && !g.checkKey(n) {
		return false
	}
	switch value := n.Value.(type) {
	case map[string]any:
		g.checkPair(n, value)
		g.checkPatch(value)
	case []any:
		g.checkOptions(n, value)
	case string:
		if g.checkText(n, value) && g.write {
			g.checkEncoded(n, value)
		}
	}
	return true
}

// checkKey reports whether an object may have the node's key.
func (g *guard) checkKey(n *schema.Node) bool {
	name := n.Key
	if arg := g.argument(n); arg != nil && arg.Kind == args.Local {
		return false
	} else if arg != nil {
		name = arg.Wire
	}
	var why string
	switch data := !n.Declared && g.holdsData(n.Parent); {
	case !data && g.isOrg(n, name):
		g.reject(n, "is the organisation, which the server fills in and no call can choose: leave it out")
		return false
	case n.Schema.Format == "password", secret.Classify(name) == secret.Password && holdsPassword(n.Value) && (!n.Declared || n.Schema.Allows(schema.Object)):
		why = isAPassword
	case n.Declared:
		why = g.declaredProtection(input{name, n.Schema})
	case !g.checkText(n, name):
		return false
	case isLabelledNever(n.Schema):
		why = labelledNever
	case !data:
		why = cmp.Or(g.nameProtection(name), g.lookalike(n.Parent.Schema, name))
	}
	if why != "" {
		g.refuse(n, why)
	}
	return why == ""
}

// holdsData reports whether an object's keys are data. Those of a parameter in the form style become parameters.
func (g *guard) holdsData(object *schema.Node) bool {
	arg := g.argument(object)
	return object.Schema.IsStringMap() && (arg == nil || arg.Param == nil || arg.Param.Style.Name != "form")
}

func (g *guard) declaredProtection(in input) string {
	why, known := g.declared[in]
	if !known {
		why = g.protection(in.name, in.schema)
		g.declared[in] = why
	}
	return why
}

// argument returns the argument that a node is, if it is one.
func (g *guard) argument(n *schema.Node) *args.Argument {
	if n.Parent == nil || n.Parent.Schema != g.sig.Root {
		return nil
	}
	return g.sig.Argument(n.Key)
}

func (g *guard) isOrg(n *schema.Node, name string) bool {
	if isOrgField(name, n.Schema) {
		return true
	}
	// The name of a parameter that is filled in, unless the body has a use for it.
	return !n.Declared && n.Parent.Schema == g.sig.Root && !g.sig.Root.Open() &&
		slices.ContainsFunc(g.Org, func(p *spec.Param) bool { return lexicon.Fold(p.Name) == lexicon.Fold(name) })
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
	if isOrgField(p.Name, flat) {
		return namesOtherOrg
	}
	// What the field holds would pass unchecked.
	return cmp.Or(g.protection(p.Name, flat), because(true, "could carry the protected %q", p.Schema.Find(p.Name, g.Hidden)))
}

// checkPatch tests the pointers of a JSON Patch operation as it would the names that they spell.
func (g *guard) checkPatch(object map[string]any) {
	var op, value any
	var pointers []string
	var moves bool
	for key, member := range object {
		switch pointer, _ := member.(string); {
		case strings.EqualFold(key, "op"):
			op = member
		case strings.EqualFold(key, "value"):
			value = member
		case strings.EqualFold(key, "path"), strings.EqualFold(key, "from"):
			pointers, moves = append(pointers, pointer), moves || strings.EqualFold(key, "from")
		}
	}
	if op == nil {
		return
	}
	for _, pointer := range pointers {
		for name := range strings.SplitSeq(pointer, "/") {
			why := g.nameProtection(name)
			if secret.Classify(name) == secret.Password && (moves || value == nil || holdsPassword(value)) {
				why = isAPassword
			}
			if why != "" {
				g.refuse(&schema.Node{Key: pointer}, why)
				break
			}
		}
	}
}

// checkText reports whether a text is free of the marker and of passwords.
func (g *guard) checkText(n *schema.Node, text string) bool {
	switch {
	case strings.Contains(text, secret.Marker):
		g.reject(n, "holds "+secret.Marker+", which stands for a secret that you cannot see: "+
			"writing it back would destroy the real value. Do not drop the entry from a list that replaces "+
			"the stored one either, since that deletes the secret; change only the other entries")
	case secret.ContainsPassword(text):
		g.refuse(n, "holds a password")
	default:
		return true
	}
	return false
}

// checkEncoded tests the fields that a string names, as an update mask or as JSON.
func (g *guard) checkEncoded(n *schema.Node, text string) {
	if isMask(n) {
		// A field that the mask names and the body leaves out is reset.
		if why := g.nameProtection(text); why != "" {
			g.refuse(n, "names a field that "+why)
		}
		return
	}
	if text = strings.TrimSpace(text); len(text) < len(`{"a":0}`) || strings.IndexByte(`{["`, text[0]) < 0 || isData(n) {
		return
	}
	value, err := jsonval.Parse([]byte(text))
	if err != nil {
		return
	}
	if g.encodings == maxEncodings {
		g.reject(n, fmt.Sprintf("holds JSON within strings, past the limit of %d levels", maxEncodings))
		return
	}
	decoded := *n
	decoded.Value, decoded.Schema = value, new(schema.Flat)
	g.encodings++
	decoded.Walk(g.visit)
	g.encodings--
}

// isMask reports whether a string is an update mask, or an entry of one: update_mask.paths[0].
func isMask(n *schema.Node) bool {
	if n.IsItem() {
		n = n.Parent
	}
	if n.Key == "paths" {
		n = n.Parent
	}
	return strings.HasSuffix(strings.ToLower(n.Key), "mask")
}

// isData reports whether a string is stored as it is, like a variable's value or a file.
func isData(n *schema.Node) bool {
	return secret.IsPairValue(n.Key) || n.Key == "content" || n.Schema.IsFile() || n.Parent != nil && n.Parent.Schema.IsStringMap()
}
