package policy

import (
	"slices"
	"strings"
	"unicode"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
)

// A labelForm is how a label is written. The first form that fits is the label's.
type labelForm int

const (
	// spelledLevel is a level's own spelling, alone or after a resource: "projects:read".
	spelledLevel labelForm = iota
	// denial has a word or a flag that keeps the operation from agents.
	denial
	// permissionName has a known action, or another word for a level.
	permissionName
	// compound has several words and no known action: "monitors_downtime".
	compound
	unreadable
)

// A permission is what a label says.
type permission struct {
	form labelForm
	// onRead and onWrite are the least level of an operation with a safe method, and of any other.
	onRead, onWrite Level
}

// ParseLabel returns the level that an x-zero-permission spells, alone or after a resource, or Unknown.
func ParseLabel(label string) Level {
	word := label[strings.LastIndexAny(label, ":.")+1:]
	resource := strings.TrimSuffix(label, word)
	notLetter := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Mn) }
	// None of "delete, projects:read", "!projects:read" and "deny:read" spells read.
	if strings.ContainsAny(label, " ,;|(!") || strings.ContainsFunc(word, notLetter) || lexicon.Denial.Is(resource) {
		return Unknown
	}
	switch {
	case lexicon.SpellsRead.Is(word):
		return Read
	case lexicon.SpellsMutate.Is(word):
		return Mutate
	case lexicon.SpellsDestructive.Is(word):
		return Destructive
	case lexicon.SpellsNever.Is(word):
		return Never
	}
	return Unknown
}

// readPermission reads a label on its own. Whether a lone role or a compound is a
// permission name depends on the contract: see [Policy.permissionOf].
func readPermission(label *spec.Label) permission {
	if label.Plain {
		level := ParseLabel(label.Text)
		if level != Unknown {
			return permission{spelledLevel, level, level}
		}
	}
	if label.Conflict {
		return permission{form: unreadable}
	}
	if slices.ContainsFunc(label.Values, denies) {
		return permission{denial, Never, Never}
	}

	return readPermissionNames(label)
}

// readPermissionNames reads a label that is no level's spelling and has no denial.
func readPermissionNames(label *spec.Label) permission {
	var found permission
	var words []string
	var known, needsAll bool
	lowestListed := Unknown
	for _, value := range label.Values {
		text := valueText(value)
		needsAll = needsAll || lexicon.AllOf.Is(text) || slices.ContainsFunc(value.Keys, lexicon.AllOf.Is)
		if lexicon.AllOf.Is(text) || lexicon.AnyOne.Is(text) {
			continue
		}
		words = append(words, lexicon.Words(text)...)
		if len(value.Keys) > 0 && lexicon.LabelSubject.Is(value.Keys[len(value.Keys)-1]) {
			continue
		}
		for name := range strings.FieldsFuncSeq(text, isListSeparator) {
			level := levelOfName(name)
			if level == Unknown {
				continue
			}
			known = true
			found.onWrite = max(found.onWrite, level)
			if value.Listed || strings.Contains(text, "|") {
				lowestListed = min(lowestListed, level)
			} else {
				found.onRead = max(found.onRead, level)
			}
		}
	}
	if needsAll {
		found.onRead = found.onWrite
	} else if lowestListed != Unknown {
		found.onRead = max(found.onRead, lowestListed)
	}

	isSentence := label.Plain && strings.Contains(label.Text, " ")
	switch {
	case limitsCallers(words):
		return permission{denial, Never, Never}
	case known:
		found.form = permissionName
	case len(words) > 1 && !isSentence:
		found.form = compound
	default:
		found.form = unreadable
	}
	return found
}

func isListSeparator(r rune) bool { return r == ',' || r == ';' || r == '|' }

// valueText returns what a leaf of a label says. A true flag says its key: {write: true}.
func valueText(value spec.LabelValue) string {
	if !value.Flag {
		return value.Text
	}
	return strings.Join(value.Keys, ":")
}

// denies reports whether a leaf of a label, or a key above it, is a denial. A false flag is one by its text.
func denies(value spec.LabelValue) bool {
	text := strings.Join(value.Keys, " ") + " " + value.Text
	return strings.Contains(text, "!") || lexicon.Denial.Among(lexicon.Words(text))
}

// limitsCallers reports whether a label is only for someone that we do not know: "staff-only".
func limitsCallers(words []string) bool {
	i := slices.IndexFunc(words, lexicon.Only.Has)
	if i < 0 {
		return false
	}
	limited := min(i+1, len(words)-1)
	if i > 0 && lexicon.OnlyAfter.Has(words[i]) {
		limited = i - 1
	}
	return !lexicon.PermissionWord.HasNoun(words[limited])
}

// levelOfName returns the level of the action in a permission's name, or Unknown if it has none.
// Where colons or dots mark the parts, the last part with an action decides: "restore:list" lists.
func levelOfName(name string) Level {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == ':' || r == '.' || r == '/' })
	for i, part := range slices.Backward(parts) {
		if part == "*" && i > 0 { // every action, like a role
			return Read
		}
		words := lexicon.JoinVerbs(lexicon.Words(part))
		// Before the last part, "deploy:logs" names a resource.
		if i < len(parts)-1 {
			words = slices.DeleteFunc(words, isAlsoResource)
		}
		level := levelOfWords(words)
		if level != Unknown {
			return level
		}
	}
	return Unknown
}

// levelOfWords returns the highest level among the actions of a name, or Unknown if it has none.
// A word that may name a resource counts only where a verb would stand: not in "deploy_keys_list".
func levelOfWords(words []string) Level {
	var levels []Level
	for _, word := range words {
		if lexicon.PermissionWord.Has(word) && !isAlsoResource(word) {
			levels = append(levels, levelOfWord(word))
		}
	}
	if len(words) > 0 && !slices.ContainsFunc(words, lexicon.LabelReads.Has) {
		first := words[0]
		last := words[len(words)-1]
		if isAlsoResource(last) {
			levels = append(levels, levelOfWord(last))
		}
		if isAlsoResource(first) && levels == nil {
			isThing := lexicon.AboutAction.HasNoun(last) || lexicon.ServesAction.HasNoun(last)
			if isThing || !lexicon.Acts.Has(first) {
				return Read
			}
			return levelOfWord(first)
		}
	}
	if levels == nil {
		return Unknown
	}
	return slices.Max(levels)
}

func isAlsoResource(word string) bool {
	return lexicon.AlsoNoun.Has(word) || lexicon.Destruction.Has(word)
}

func levelOfWord(word string) Level {
	switch {
	case lexicon.LabelDestroys.Has(word):
		return Destructive
	case lexicon.LabelMutates.Has(word):
		return Mutate
	}
	return Read
}
