package policy

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// longestChoice bounds a value that may choose an action, in bytes. A reason quotes it.
const longestChoice = 64

// LevelOf returns the decision for one call. It is the operation's own, or a stricter one where
// a value chooses what is done, as action: "terminate" does, or an input has a stricter label.
func (r *Rules) LevelOf(sig *args.Signature, values map[string]any) Decision {
	c := chooser{Rules: r, hasValue: newMemo(hasPairValue), isPatch: newMemo(isPatchOperation)}
	decision := r.Decision
	sig.Walk(values, func(n *schema.Node) bool {
		chosen := c.levelOfInput(sig, n)
		// Of two equal reasons, the same one is given whatever the order of the keys.
		isTie := chosen.Level == decision.Level && decision.Level > r.Level
		if chosen.Level > decision.Level || isTie && chosen.Why < decision.Why {
			decision = chosen
		}
		return true
	})
	return decision
}

// A chooser finds what the values of one call choose.
type chooser struct {
	*Rules
	hasValue, isPatch memo[bool]
}

func hasPairValue(object map[string]any) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(object)), secret.IsPairValue)
}

func (c chooser) levelOfInput(sig *args.Signature, n *schema.Node) Decision {
	for _, label := range n.Schema.Permissions {
		// A label that protects the input is the guard's to refuse.
		if c.policy.permissionOf(label).onWrite == Destructive && c.write && n.Value != false {
			return Decision{Level: Destructive, Why: fmt.Sprintf("%q is labelled %s", n.Key, quoteLabel(label))}
		}
	}
	text, _ := n.Value.(string)
	if n.Value == true || strings.EqualFold(text, "true") {
		return c.levelOfFlag(sig, n)
	}
	if text == "" || len(text) > longestChoice || !isOutermost(sig, n) {
		return Decision{}
	}

	var param *spec.Param
	name := shortKey(n)
	arg := argumentOf(sig, n)
	if arg != nil {
		param = arg.Param
		name = arg.Wire
	}
	var chosen Decision
	switch {
	case c.choosesAction(name, param, n):
		chosen = c.levelOfAction(lexicon.JoinVerbs(lexicon.Words(text)))
	case c.changes && c.choosesSetting(name, param, n):
		chosen = levelOfSetting(text)
	case c.changes && lexicon.TargetState.Is(name):
		chosen = levelOfState(lexicon.JoinVerbs(lexicon.Words(text)))
	}
	// The verbs of a JSON Patch act on fields.
	if chosen.Level <= c.Level || c.isPatch.beside(n) {
		return Decision{}
	}
	chosen.Why = fmt.Sprintf("its %q is %q, which %s", n.Key, text, chosen.Why)
	return chosen
}

// isOutermost reports whether a node is an argument, a field of the body, or a field of an item of
// a batch. An action that lies deeper, such as an alert's, is stored and not done.
func isOutermost(sig *args.Signature, n *schema.Node) bool {
	if n.Parent == nil || n.IsItem() {
		return false
	}
	holder := n.Parent
	if holder.IsItem() {
		holder = holder.Parent
		if !isWholeBody(sig, holder) && !lexicon.Batch.Is(shortKey(holder)) {
			return false
		}
		holder = holder.Parent
	}
	for holder.Parent != nil && lexicon.Envelope.Is(shortKey(holder)) {
		holder = holder.Parent
	}
	return holder.Parent == nil || isWholeBody(sig, holder)
}

// choosesAction reports whether an input's value says what the operation does.
func (r *Rules) choosesAction(name string, param *spec.Param, n *schema.Node) bool {
	inPath := param != nil && param.In == spec.InPath
	isListed := n.Schema.Enum != nil && r.changes
	if inPath && r.endsIn(name) && (isListed || lexicon.ActionKey.Is(name)) {
		return true
	}
	if !r.changes {
		// On a read, action=delete is a filter, unless nothing can be read without it.
		return n.Parent.Schema.Requires(n.Key) && !r.op.Reply.List && lexicon.ActionKey.Is(name)
	}
	words := lexicon.Words(name)
	switch {
	case lexicon.Deferred.Among(words):
		return false
	case lexicon.ActionKey.Ends(words), lexicon.ActionKey.Among(words) && lexicon.KindKey.Ends(words):
		return true
	case lexicon.KindKey.Is(name) && lexicon.ActionKey.Ends(r.path):
		return true
	}
	return r.op.Method == http.MethodPost && listsVerbs(n.Schema.Enum)
}

// listsVerbs reports whether most values of an enum are verbs that write. With "read" among them, it lists rights.
func listsVerbs(values []string) bool {
	verbs := 0
	for _, value := range values {
		if lexicon.Writes.Is(value) {
			verbs++
		}
	}
	return verbs > 1 && 2*verbs > len(values) && !slices.ContainsFunc(values, lexicon.Looks.Is)
}

// choosesSetting reports whether an input's value names the setting that is changed: PUT /services/{id}/{setting}.
func (c chooser) choosesSetting(name string, param *spec.Param, n *schema.Node) bool {
	if lexicon.SettingKey.Is(name) {
		return true
	}
	if c.Says(lexicon.FreeForm) {
		return false
	}
	isKey := secret.IsPairName(name)
	if param == nil || param.In != spec.InPath {
		return isKey && lexicon.SettingKey.Ends(c.path) && c.hasValue.beside(n)
	}
	if !c.endsIn(name) || len(c.Template) < 2 {
		return false
	}
	before := c.Template[len(c.Template)-2]
	if before.Variable() != "" {
		return isKey && lexicon.Identifier.Ends(lexicon.Words(before.Variable()))
	}
	return lexicon.SettingsPath.Ends(c.path)
}

// endsIn reports whether a variable is in the path's last segment.
func (r *Rules) endsIn(variable string) bool {
	return len(r.Template) > 0 && slices.Contains(r.Template[len(r.Template)-1:].Variables(), variable)
}

func (r *Rules) levelOfAction(words []string) Decision {
	givesAddress := lexicon.Attaches.Among(words) && r.Says(lexicon.Address)
	switch {
	case !r.changes && leadingVerb(words, lexicon.ActsByName) == "":
		return Decision{}
	case namesTraffic(words), r.isReach(strings.Join(words, "")), givesAddress:
		return Decision{Level: Never, Why: opensTraffic, Network: true}
	case passwordIn(words) != "":
		return Decision{Level: Never, Why: "is about a password"}
	case r.destructionIn(words) != "", r.emptiesState(words) != "":
		return Decision{Level: Destructive, Why: "destroys"}
	}
	return Decision{Level: Mutate, Why: "changes something"}
}

func levelOfSetting(name string) Decision {
	if namesTraffic(lexicon.Words(name)) || lexicon.Public.Is(name) || lexicon.ReachKey.Is(name) {
		return Decision{Level: Never, Why: opensTraffic, Network: true}
	}
	return Decision{}
}

func levelOfState(words []string) Decision {
	if len(words) > 0 && (lexicon.Ends.Has(words[0]) || lexicon.Ends.HasParticiple(words[0])) {
		return Decision{Level: Destructive, Why: "destroys"}
	}
	return Decision{}
}
