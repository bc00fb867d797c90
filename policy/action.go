package policy

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
)

// action returns why an operation with a safe method may change something all the same, or "".
func (r *Rules) action() string {
	last := lastWords(r.Template)
	inName := r.actionInName()
	inPath := cmp.Or(leadingVerb(last, lexicon.Acts), leadingVerb(last, lexicon.Validates))
	if inPath != "" && (inName != "" || !r.onlyLooks(inPath)) {
		return fmt.Sprintf("its path ends in the action %q", inPath)
	}
	if inName != "" {
		return fmt.Sprintf("its name says %q", inName)
	}
	return because("its summary says %q", r.actionInSummary())
}

// actionInName returns the verb by which an operationId acts, or "": deleteFolder, folders.delete.
func (r *Rules) actionInName() string {
	if r.op.ID == "" {
		return ""
	}
	// A generated name may end in its method, whatever it does: delete_folder_folders_get.
	said := r.name
	if len(said) > 2 && lexicon.Erases.Has(said[0]) && strings.EqualFold(said[len(said)-1], r.op.Method) {
		said = said[:len(said)-1]
	}
	if slices.ContainsFunc(said, lexicon.Looks.Has) {
		return ""
	}
	if !slices.ContainsFunc(r.name, lexicon.ActsByName.Has) || r.listsWork(r.name) {
		return ""
	}
	last := r.name[len(r.name)-1]
	if lexicon.Acts.Has(last) && !lexicon.AlsoNoun.Has(last) || lexicon.Creates.Has(last) {
		return last
	}
	method := r.op.ID[strings.LastIndexAny(r.op.ID, ".:/")+1:]
	words := lexicon.JoinVerbs(lexicon.Words(strings.TrimSuffix(method, "_"+strings.ToLower(r.op.Method))))
	// A name such as "deploy" or "services.restore" may well be that of a thing.
	if len(words) < 2 || lexicon.Rehearses.Ends(words) {
		return ""
	}
	// So may "deployManifest", while "restartService" has something to act on.
	if lexicon.AlsoNoun.Has(words[0]) && !lexicon.Reachable.Has(words[1]) {
		return ""
	}
	return leadingVerb(words, lexicon.ActsByName)
}

// actionInSummary returns the verb with which a summary gives an order, or "": "Delete a folder", not "Deploy keys".
func (r *Rules) actionInSummary() string {
	first, rest, _ := strings.Cut(r.op.Summary, " ")
	second, _, _ := strings.Cut(rest, " ")
	if lexicon.Determiner.Is(second) {
		verb := lexicon.Fold(first)
		return wordIf(lexicon.ActsByName.HasVerb(verb), verb)
	}
	if !lexicon.Erases.Is(first) {
		return ""
	}
	title := r.readTitle()
	if slices.ContainsFunc(title, lexicon.Looks.Has) || r.listsWork(title) {
		return ""
	}
	return leadingVerb(title, lexicon.Erases)
}

// onlyLooks reports whether there is evidence that the operation reads, though its path ends in a verb.
func (r *Rules) onlyLooks(verb string) bool {
	named := r.op.ID != "" && slices.ContainsFunc(r.name, lexicon.Enumerates.Has)
	title := r.readTitle()
	summarised := len(title) > 0 && lexicon.Enumerates.HasVerb(title[0])
	// "Show the month's transfer" makes a noun of it.
	if lexicon.AlsoNoun.Has(verb) && len(title) > 1 && !lexicon.Acts.HasVerb(title[0]) {
		summarised = lexicon.Looks.HasVerb(title[0]) || lexicon.Looks.Has(title[len(title)-1])
	}
	return named || summarised || r.listsWork(lastWords(r.Template))
}

// listsWork reports whether a name is that of the records of an action, and the reply a list: delete-jobs.
func (r *Rules) listsWork(words []string) bool {
	return r.op.Reply.List && lexicon.WorkItem.Ends(words) && !lexicon.WorkItem.Has(words[len(words)-1])
}

// leadingVerb returns the verb with a sense that a short name starts with, unless the name is that of a thing.
// "stop-all" and "revoke-token" act, while "delete-protection" and "deploy-keys" are things.
func leadingVerb(words []string, sense *lexicon.Sense) string {
	if len(words) > 1 && lexicon.Emphasis.Has(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || !sense.Has(words[0]) || namesThing(words) {
		return ""
	}
	return words[0]
}

// namesThing reports whether the verb that starts a name only describes the noun that ends it.
func namesThing(words []string) bool {
	if len(words) < 2 {
		return false
	}
	last := words[len(words)-1]
	plural := lexicon.Singular(last) != last
	if lexicon.AboutAction.HasNoun(last) {
		return true
	}
	return lexicon.AlsoNoun.Has(words[0]) && (plural || lexicon.ServesAction.Has(last))
}

// isSearch reports whether an operation's path ends in a verb that only looks, and its name has no other.
func (r *Rules) isSearch() bool {
	last := len(r.Template) - 1
	if r.op.Method != http.MethodPost || last < 0 || r.Template[last].Variable() != "" {
		return false
	}
	return len(r.path) > 0 && lexicon.Looks.Has(r.path[len(r.path)-1]) && writingVerb(r.name) == ""
}

// writingVerb returns the word by which a name says that it writes, or "".
// In "searchDeployHistory" there is none: what follows the search is its object.
func writingVerb(name []string) string {
	if len(name) > 2 && lexicon.Looks.Has(name[0]) && lexicon.AlsoNoun.Has(name[1]) {
		name = name[2:]
	}
	return firstWith(name, lexicon.Writes)
}

// firstWith returns the first word that has a sense as it stands, or "": "deploys" is no verb.
func firstWith(words []string, sense *lexicon.Sense) string {
	i := slices.IndexFunc(words, sense.Has)
	if i < 0 {
		return ""
	}
	return words[i]
}

// upTo returns the words before the first that has a sense.
func upTo(words []string, sense *lexicon.Sense) []string {
	i := slices.IndexFunc(words, sense.Has)
	if i < 0 {
		return words
	}
	return words[:i]
}

// lastWords returns the words of a path's last segment, after any colon or dot.
func lastWords(t spec.Template) []string {
	if len(t) == 0 {
		return nil
	}
	literal := strings.TrimSuffix(t[len(t)-1].Literal(), ".json")
	return lexicon.JoinVerbs(lexicon.Words(literal[strings.LastIndexAny(literal, ":.")+1:]))
}

// readSubject returns the words of a write's summary that say what it changes. "Create a server in a
// network" makes a server, and "Change the name or the exposure" has a use without the exposure.
func (r *Rules) readSubject() []string {
	title := r.readTitle()
	if len(title) == 0 {
		return nil
	}
	isList := slices.ContainsFunc(title[min(2, len(title)):], lexicon.Conjunction.Has)
	resets := lexicon.Destroys.HasVerb(title[0])
	if isList && !resets && r.op.Body != nil && r.hasOpenField(r.op.Body.Schema.Flat()) {
		return nil
	}
	subject := upTo(title, lexicon.Circumstance)
	if lexicon.Places.HasVerb(title[0]) || lexicon.MayControlTraffic.Ends(subject) {
		return title
	}
	return subject
}

// readTitle returns the words of the main clause of the operation's summary. Where that is
// one word or missing, the first sentence of the description stands for it.
func (r *Rules) readTitle() []string {
	text := r.op.Summary
	if !strings.Contains(text, " ") && r.op.Lead != "" {
		text = r.op.Lead
	}
	end := strings.IndexAny(text, ";:(")
	if end > 0 {
		text = text[:end]
	}
	return upTo(lexicon.JoinVerbs(lexicon.Words(text)), lexicon.Proviso)
}
