package policy

import (
	"fmt"
	"net/http"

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
	// Unrecognised holds the label's text, if it cannot be read.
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
	// Label is the operation's own label or that of its path item, or nil if neither holds.
	Label *spec.Label
	// PermissionName reports that the label names a permission, and not a level.
	PermissionName bool
	// Org lists the parameters that are filled with the organisation.
	Org []*spec.Param
	// Template is the operation's parsed path.
	Template spec.Template

	policy *Policy
	op     *spec.Operation
	name   []string // the words of the operation's name
	path   []string // the words of its path's literal text
	tagged tagEvidence
	// write reports that the operation may change something: its method is not safe, or it is no read.
	write bool
	// changes reports that it is known to: it is above read, and is not named as a search.
	changes bool
	// subject holds the words of a write's summary that say what it changes.
	subject []string
	// inPlace is [Rules.EditsInPlace], which is asked of every input.
	inPlace bool
	// traffic holds the words by which the operation is about traffic, if it is.
	traffic string
}

func (p *Policy) newRules(op *spec.Operation) *Rules {
	return &Rules{
		Template: spec.ParseTemplate(op.Path),
		policy:   p,
		op:       op,
		name:     lexicon.JoinVerbs(op.Words()),
		path:     lexicon.JoinVerbs(lexicon.Words(spec.SplitVariables(op.Path).Literal())),
		tagged:   p.readTags(op.Tags),
	}
}

// decide reads the operation's label and raises it to the floors.
func (r *Rules) decide() {
	r.Label = r.chooseLabel()
	r.Decision = r.fromLabel()
	r.raise()
	r.changes = r.Level != Read && !r.isSearch()
	if r.op.Unusable != "" {
		r.Decision = Decision{Level: Unknown, Why: "unusable: " + r.op.Unusable}
	}
}

// Draft proposes a label for an operation, from its method and the floors alone.
func (p *Policy) Draft(op *spec.Operation) Decision {
	r := p.newRules(op)
	r.Org = p.rules[op].Org
	r.Decision = r.fromMethod()
	search := firstWith(r.name, lexicon.Looks)
	switch {
	case op.Method == http.MethodOptions:
		r.Level = Read
	case op.Method == http.MethodPost && op.ID != "" && search != "":
		// Whether a POST only looks is for a person to say.
		r.Why += fmt.Sprintf("; its name says %q, so make it read if it changes nothing", search)
	}
	r.raise()
	return r.Decision
}

// fromMethod returns the level of an operation that is published with no word on its level.
func (r *Rules) fromMethod() Decision {
	why := "it is a " + r.op.Method
	if !r.op.SafeMethod() {
		return Decision{Level: Mutate, Why: why}
	}
	action := r.action()
	if action != "" {
		return Decision{Level: Mutate, Why: why + ", but " + action}
	}
	return Decision{Level: Read, Why: why}
}

// Says reports whether the operation's name or path has a word with the sense, in the singular or the plural.
func (r *Rules) Says(sense *lexicon.Sense) bool { return sense.Among(r.name) || sense.Among(r.path) }
