package policy

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// levelOfFlag returns the decision for a flag that is set, if it tells the call to destroy: purge, delete_volumes.
func (r *Rules) levelOfFlag(sig *args.Signature, n *schema.Node) Decision {
	// On a read, deleted=true is a filter. The keys of variables and labels are the user's own.
	isData := !n.Declared && r.Says(lexicon.FreeForm) && n.Value != true
	if !r.changes || isData || !isOption(sig, n) {
		return Decision{}
	}
	name := shortKey(n)
	arg := argumentOf(sig, n)
	if arg != nil {
		name = arg.Wire
	}
	words := lexicon.JoinVerbs(lexicon.Words(name))
	if !r.flagDestroys(words, n.Schema.Description) {
		return Decision{}
	}
	if passwordIn(words) != "" {
		return Decision{Level: Never, Why: fmt.Sprintf("its %q is set, which is about a password", n.Key)}
	}
	return Decision{Level: Destructive, Why: fmt.Sprintf("its %q is set, which destroys", n.Key)}
}

// isOption reports whether a node is outermost, or is in an outermost object of options.
func isOption(sig *args.Signature, n *schema.Node) bool {
	if isOutermost(sig, n) {
		return true
	}
	return n.Parent != nil && lexicon.Options.Ends(lexicon.Words(shortKey(n.Parent))) && isOutermost(sig, n.Parent)
}

// flagDestroys reports whether a flag destroys now. One that is stored for later does not: delete_on_termination.
func (r *Rules) flagDestroys(name []string, description string) bool {
	if len(name) == 0 || slices.ContainsFunc(name, lexicon.StoredOption.HasNoun) || lexicon.Disposable.Among(name) {
		return false
	}
	if len(name) == 1 && lexicon.Forces.Has(name[0]) {
		return r.warnsOfLoss(description)
	}
	if len(name) == 1 && lexicon.Ends.HasParticiple(name[0]) {
		return true
	}
	return r.emptiesState(name) == name[0] || r.destructionInSentence(strings.Join(name, " ")) != ""
}

// warnsOfLoss reports whether a description says that something is erased or lost, even if only at times.
func (r *Rules) warnsOfLoss(description string) bool {
	words := lexicon.Words(description)
	if lexicon.Disposable.Among(words) {
		return false
	}
	erases := func(word string) bool { return lexicon.Erases.HasVerb(word) || lexicon.Erases.HasParticiple(word) }
	return slices.ContainsFunc(words, erases) || warningIn(words) != "" || r.destructionInSentence(description) != ""
}
