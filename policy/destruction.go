package policy

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// destroys returns why a write takes something away, or "".
func (r *Rules) destroys() string {
	if r.op.Method == http.MethodDelete {
		return "it is a " + r.op.Method
	}
	if r.rehearses() {
		return ""
	}
	word := cmp.Or(
		r.destructionIn(r.name),
		r.destructionIn(r.path),
		r.destructionIn(r.tagged.topic),
		r.emptiesState(r.name),
		r.emptiesState(lastWords(r.Template)),
	)
	if word != "" {
		return because("it says %q", word)
	}
	word = r.destructionInSentence(r.op.Summary)
	// Of a PUT that is read first, "removes the old ones and sets these" only says that it replaces.
	isReplacement := r.inPlace && r.op.Method == http.MethodPut
	if word == "" && !isReplacement {
		word = r.destructionInSentence(r.op.Lead)
	}
	return because("its description says %q", word)
}

// destructionIn returns the word by which a name destroys, or "".
func (r *Rules) destructionIn(words []string) string {
	for i, word := range words {
		if isDestruction(word) && !r.describesSetting(words, i) {
			return word
		}
	}
	if !lexicon.MayStartPhrase(words) {
		return ""
	}
	return lexicon.DestroyingPhrase.Find(words, nil)
}

// warningIn returns the words by which a text warns of a loss, or "".
func warningIn(words []string) string {
	if !lexicon.MayStartPhrase(words) {
		return ""
	}
	return lexicon.Irreversible.Find(words, lexicon.Reversible)
}

// describesSetting reports whether a word of destruction only describes a setting. That takes a noun,
// as in "deletion protection", or another verb in the operation's name: setCleanupPolicy, enableAutoDelete.
func (r *Rules) describesSetting(words []string, i int) bool {
	word := words[i]
	var next string
	if i+1 < len(words) {
		next = words[i+1]
	}
	if lexicon.Destruction.Has(word) && lexicon.AboutAction.HasNoun(next) {
		return true
	}
	verb := firstWith(r.name, lexicon.Writes)
	if lexicon.Configures.Has(verb) {
		isAutomatic := i > 0 && lexicon.Automatic.Has(words[i-1]) || lexicon.Automatic.Has(next)
		isHousekeeping := lexicon.Housekeeping.Has(word) && lexicon.Housekeeping.Ends(r.path)
		if isAutomatic || isHousekeeping {
			return true
		}
	}
	isSetting := lexicon.AboutAction.HasNoun(next) || lexicon.AlsoNoun.Has(word) && lexicon.ServesAction.HasNoun(next)
	return isSetting && verb != "" && !lexicon.Destroys.Has(verb)
}

// emptiesState returns the verb by which a name starts a server or a database afresh, or "".
func (r *Rules) emptiesState(words []string) string {
	verb := firstWith(words, lexicon.Empties)
	if verb == "" {
		return ""
	}
	// The object is the noun after the verb, or else the last resource before it.
	after := upTo(words[slices.Index(words, verb)+1:], lexicon.Filler)
	before := upTo(r.path, lexicon.Empties)
	if len(after) > 0 && !lexicon.Collective.HasNoun(after[0]) {
		return wordIf(endsInState(after), verb)
	}
	return wordIf(endsInState(before), verb)
}

// endsInState reports whether the last resource of a name holds data: servers/actions, node_pools.
func endsInState(words []string) bool {
	for _, word := range slices.Backward(words) {
		if !lexicon.ActionKey.HasNoun(word) && !lexicon.Collective.HasNoun(word) {
			return lexicon.Stateful.HasNoun(word)
		}
	}
	return false
}

// rehearses reports whether a POST only tries the action that its path names: rollback/validate, validate-rollback.
func (r *Rules) rehearses() bool {
	last := lastWords(r.Template)
	if r.op.Method != http.MethodPost || len(last) == 0 {
		return false
	}
	// deletePreview deletes, whatever its path.
	if len(r.name) > 1 && lexicon.Destroys.Has(r.name[0]) && !lexicon.AlsoNoun.Has(r.name[0]) {
		return false
	}
	if len(last) == 2 && lexicon.Rehearses.Has(last[0]) {
		return isDestruction(last[1])
	}
	before := len(r.path) - len(last) - 1
	return lexicon.Rehearses.Has(strings.Join(last, "")) && before >= 0 && isDestruction(r.path[before])
}

func isDestruction(word string) bool {
	return lexicon.SaysDestruction.HasNoun(word)
}

// destructionInSentence returns the words by which a sentence says that the operation destroys, or "".
// Only a verb that starts a clause counts, up to a proviso: "Stops a server without deleting it" has none.
func (r *Rules) destructionInSentence(sentence string) string {
	first := true
	for clause := range strings.FieldsFuncSeq(sentence, func(c rune) bool { return c == ',' || c == ';' || c == ':' }) {
		words := lexicon.JoinVerbs(lexicon.Words(clause))
		stated := upTo(words, lexicon.Proviso)
		starts := true
		for i, word := range stated {
			if starts && r.startsDestroying(stated[i:], first) {
				return word
			}
			emphasis := lexicon.Emphasis.Has(word)
			starts = starts && emphasis || lexicon.Sequel.Has(word)
			first = first && emphasis
		}
		warning := warningIn(stated)
		if warning != "" || len(stated) < len(words) {
			return warning
		}
	}
	return ""
}

// startsDestroying reports whether a clause starts with a verb that destroys. After the
// sentence's first verb, only a strong one does: "Restarts a service and clears its alerts".
func (r *Rules) startsDestroying(clause []string, first bool) bool {
	verb := clause[0]
	object := clause[1:min(len(clause), 4)]
	switch {
	case lexicon.Overwrites.HasVerb(verb):
		// Replacing what can be read first is an edit.
		isEdit := r.op.Method != http.MethodPost || r.SamePathRead() != nil
		return !isEdit && lexicon.Everything.Among(object)
	case len(object) > 0 && namesThing(clause[:2]):
		return false
	case first:
		return lexicon.Destroys.HasVerb(verb)
	}
	return len(object) > 0 && lexicon.Erases.HasVerb(verb)
}
