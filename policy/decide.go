package policy

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
)

// A Decision is an operation's level, which is the same in every mode.
type Decision struct {
	Level Level
	// Why says where the level comes from, as a clause: "it is labelled mutate".
	Why string
	// Unlabelled is set if the operation is withheld for want of a label that can be read.
	Unlabelled bool
	// Unrecognised holds the label, if it is no known spelling.
	Unrecognised string
	// Network is set if the operation is about traffic between projects.
	Network bool
}

// Withheld returns why a mode does not offer the operation, or "" if it does.
func (d Decision) Withheld(mode Level) string {
	switch {
	case d.Level <= mode:
		return ""
	case d.Level == Never:
		return "only a person may do this: " + d.Why
	case d.Level == Unknown:
		return d.Why
	}
	return fmt.Sprintf("needs %s: %s", d.Level.Flags(), d.Why)
}

// Rules is what policy knows about one operation.
type Rules struct {
	Decision
	// Org lists the parameters that are filled with the organisation.
	Org []*spec.Param
	// Template is the operation's parsed path.
	Template spec.Template

	policy  *Policy
	op      *spec.Operation
	name    []string   // the words of the operation's name
	phrases [][]string // those, then the words of its path and of each tag
	write   bool
}

// Decide is [Policy.Decide] for an operation on its own.
func Decide(op *spec.Operation) *Rules {
	return New(&spec.Contract{Operations: []*spec.Operation{op}}).Decide(op)
}

// decide reads the operation's label and raises it to the floors.
func (r *Rules) decide() {
	op := r.op
	r.Decision = r.label()
	r.write = !op.SafeMethod() || r.Level != Read
	r.Network = r.says(network|exposes) != ""
	if op.Unusable != "" {
		r.Decision = Decision{Level: Unknown, Why: "unusable: " + op.Unusable}
	}
	r.raise()
}

// Draft proposes a label for an operation, from its method and the floors' words alone.
func (p *Policy) Draft(op *spec.Operation) Decision {
	r := p.newRules(op)
	r.Decision = Decision{Level: Mutate, Why: "it is a " + op.Method}
	switch word := action(r.Template); {
	case op.SafeMethod() && word != "":
		r.Why = fmt.Sprintf("it is a %s, but its path ends in the action %q", op.Method, word)
	case op.SafeMethod(), op.Method == http.MethodOptions:
		r.Level = Read
	case op.Method == http.MethodPost && op.ID != "" && verb(r.name, searches) != "":
		// Whether a POST only looks is for a person to say.
		r.Why = fmt.Sprintf("it is a POST; its name says %q, so make it read if it changes nothing", verb(r.name, searches))
	}
	r.write = !op.SafeMethod() || r.Level != Read
	r.raise()
	return r.Decision
}

func (p *Policy) newRules(op *spec.Operation) *Rules {
	r := &Rules{policy: p, op: op, Template: spec.ParseTemplate(op.Path), name: op.Words()}
	path := lexicon.Words(spec.SplitVariables(op.Path).Literal())
	r.phrases = append(make([][]string, 0, 2+len(op.Tags)), r.name, path)
	for _, tag := range op.Tags {
		r.phrases = append(r.phrases, lexicon.Words(tag))
	}
	r.Org = orgParams(op, r.Template)
	return r
}

// label reads the level that the contract gives. It fails closed.
func (r *Rules) label() Decision {
	label := r.op.Label
	if label == nil && r.op.PathLabel != nil && (r.op.SafeMethod() || ParseLabel(r.op.PathLabel.Text) != Read) {
		label = r.op.PathLabel
	}
	if label != nil {
		level := ParseLabel(label.Text)
		if level == Unknown {
			why := fmt.Sprintf("its %s, %q, is not recognised", spec.LabelKey, label.Text)
			return Decision{Level: Unknown, Why: why, Unlabelled: true, Unrecognised: label.Text}
		}
		return Decision{Level: level, Why: "it is labelled " + level.String()}
	}
	why := "it has no " + spec.LabelKey + " label"
	if !r.op.SafeMethod() {
		return Decision{Level: Unknown, Why: why, Unlabelled: true}
	}
	if word := action(r.Template); word != "" {
		return Decision{Level: Unknown, Why: why + ", and its path ends in the action " + strconv.Quote(word), Unlabelled: true}
	}
	return Decision{Level: Read, Why: "it is an unlabelled " + r.op.Method}
}

// floors lists the rules that raise a level, strictest first. Each returns its reason, or "".
var floors = [...]struct {
	level  Level
	reason func(*Rules) string
}{
	{Never, func(r *Rules) string {
		return because(r.write, "it changes traffic between projects (%q)", r.says(network|exposes))
	}},
	{Never, func(r *Rules) string { return because(r.write, "it is about a password (%q)", r.says(password)) }},
	{Never, (*Rules).returnsPassword},
	{Never, (*Rules).requiresProtected},
	{Never, (*Rules).resetsNetwork},
	{Destructive, func(r *Rules) string { return because(r.op.Method == http.MethodDelete, "it is a %s", r.op.Method) }},
	{Destructive, func(r *Rules) string { return because(r.write, "it says %q", r.says(destroys)) }},
	{Destructive, (*Rules).replacesPairs},
	{Mutate, func(r *Rules) string {
		return because(r.write && r.op.Method != http.MethodPost && r.op.Method != http.MethodOptions, "it is a %s", r.op.Method)
	}},
	{Mutate, func(r *Rules) string { return because(r.write, "its name says %q", writingVerb(r.name)) }},
	{Mutate, func(r *Rules) string {
		return because(r.write, "its path ends in %q", verb([]string{strings.Join(lastWords(r.Template), "")}, writes))
	}},
}

func because(applies bool, format, word string) string {
	if !applies || word == "" {
		return ""
	}
	return fmt.Sprintf(format, word)
}

func (r *Rules) raise() {
	for _, floor := range floors {
		if r.Level >= floor.level {
			return
		}
		if why := floor.reason(r); why != "" {
			r.Level, r.Why = floor.level, why
		}
	}
}

// says returns a word of the operation's name, path or tags that has one of the senses, or "".
func (r *Rules) says(senses sense) string {
	for _, words := range r.phrases {
		if word := say(words, senses); word != "" {
			return word
		}
	}
	return ""
}

// Mentions reports whether the operation's name or path has one of the words, in the singular or the plural.
func (r *Rules) Mentions(words ...string) bool {
	return hasNoun(r.phrases[0], words...) || hasNoun(r.phrases[1], words...)
}

func (r *Rules) requiresProtected() string {
	for _, p := range r.op.Params {
		if p.Required && !slices.Contains(r.Org, p) {
			if why := r.protection(p.Name, p.Schema.Flat()); why != "" {
				return fmt.Sprintf("it needs %q, which %s", p.Name, why)
			}
			if p.In == spec.InPath && afterOrgs(r.Template, p.Name) {
				return fmt.Sprintf("it needs %q, which %s", p.Name, namesOtherOrg)
			}
		}
	}
	if r.op.Body == nil {
		return ""
	}
	return because(true, "its body %s", r.protection("", r.op.Body.Schema.Flat()))
}
