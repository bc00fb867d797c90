package policy

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// A floor is a level that an operation cannot go below, whatever its label.
type floor struct {
	name  string
	level Level
	// onReads is set if the floor holds for a read too.
	onReads bool
	// reason returns why the floor holds for an operation, or "".
	reason func(*Rules) string
}

// floors is in order, the strictest first.
var floors = [...]floor{
	{"traffic", Never, false, (*Rules).changesTraffic},
	{"password", Never, false, (*Rules).changesPassword},
	{"password", Never, true, (*Rules).readsPassword},
	{"protected input", Never, true, (*Rules).requiresProtected},
	{"traffic", Never, false, (*Rules).resetsNetwork},
	{"destruction", Destructive, false, (*Rules).destroys},
	{"destruction", Destructive, false, (*Rules).replacesPairs},
	{"write", Mutate, false, (*Rules).changesSomething},
}

// raise lifts the decision to the strictest floor that holds. An operation that is withheld
// for want of a label stays so, and its reason says if no label would make a tool of it.
func (r *Rules) raise() {
	r.write = !r.op.SafeMethod() || r.Level != Read
	r.inPlace = r.canReadFirst()
	if r.write {
		r.subject = r.readSubject()
	}
	r.traffic = r.findTraffic()
	r.Network = r.traffic != ""

	level := r.Level
	if r.Unlabelled {
		level = Destructive
	}
	for _, floor := range floors {
		if level >= floor.level {
			return
		}
		if !r.write && !floor.onReads {
			continue
		}
		why := floor.reason(r)
		if why != "" {
			r.liftTo(floor, why)
			return
		}
	}
}

func (r *Rules) liftTo(floor floor, why string) {
	switch {
	case r.Unlabelled:
		r.Why += fmt.Sprintf("; the %s floor would withhold it under any label, since %s", floor.name, why)
		return
	case r.Label != nil:
		r.Why = fmt.Sprintf("%s, so the %s floor holds over its label, %s", why, floor.name, quoteLabel(r.Label))
	default:
		r.Why = why
	}
	r.Level = floor.level
}

// because formats a reason around a word, or returns "" if there is no word.
func because(format, word string) string {
	if word == "" {
		return ""
	}
	return fmt.Sprintf(format, word)
}

// wordIf returns a word if it is evidence, and otherwise "".
func wordIf(isEvidence bool, word string) string {
	if !isEvidence {
		return ""
	}
	return word
}

func (r *Rules) changesTraffic() string {
	return because("it changes traffic between projects (%q)", r.traffic)
}

func (r *Rules) changesPassword() string {
	word := cmp.Or(
		passwordIn(r.name),
		passwordIn(r.path),
		r.tagged.password,
		passwordIn(upTo(r.subject, lexicon.Circumstance)),
	)
	return because("it is about a password (%q)", word)
}

// readsPassword is returnsPassword, but for the path of a rule about passwords.
func (r *Rules) readsPassword() string {
	why := r.returnsPassword()
	isRule := why != "" && lexicon.PasswordRule.Find(r.path, nil) != "" && passwordIn(r.path) == ""
	if isRule {
		return ""
	}
	return why
}

func passwordIn(words []string) string { return lexicon.SaysPassword.Find(words, lexicon.PasswordRule) }

func (r *Rules) requiresProtected() string {
	for _, p := range r.op.Params {
		if !p.Required || slices.Contains(r.Org, p) {
			continue
		}
		why := r.protection(p.Name, p.Schema.Flat())
		if why == "" && p.In == spec.InPath && r.policy.followsOrgs(r.Template, p.Name) {
			why = namesOtherOrg
		}
		if why != "" {
			return fmt.Sprintf("it needs %q, which %s", p.Name, why)
		}
	}
	if r.op.Body == nil {
		return ""
	}
	body := r.op.Body.Schema.Flat()
	why := r.protection("", body)
	if why == "" && r.inPlace && !r.hasOpenField(body) {
		why = r.protectionWithin("", body, nil)
	}
	return because("its body %s", why)
}

// hasOpenField reports whether an object, or an item of a list, has a field that an agent may set.
func (r *Rules) hasOpenField(flat *schema.Flat) bool {
	if flat.Items != nil {
		flat = flat.Items.Flat()
	}
	return slices.ContainsFunc(flat.Properties, func(p schema.Property) bool {
		return !p.Schema.Flat().ReadOnly && !r.Hidden(p.Name, p.Schema.Flat())
	})
}

// changesSomething returns why an operation that is labelled read is no search.
func (r *Rules) changesSomething() string {
	if r.op.Method != http.MethodPost && r.op.Method != http.MethodOptions {
		return "it is a " + r.op.Method
	}
	if r.rehearses() {
		return ""
	}
	last := strings.Join(lastWords(r.Template), "")
	return cmp.Or(
		because("its name says %q", writingVerb(r.name)),
		because("its path ends in %q", wordIf(lexicon.Writes.Has(last), last)),
	)
}
