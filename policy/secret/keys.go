package secret

import (
	"unicode/utf8"

	"zero-mcp/spec/lexicon"
)

// An ending tests the end of a name for the words of a sense, in any case style. It is asked about every
// key of a reply, so it first rules out nearly all of them by their last two letters.
type ending struct {
	sense *lexicon.Sense
	words []string
	// before holds, for each last letter, a bit for each letter that may come before it.
	before [32]uint32
	// first has a bit for the first letter of each word, and one for what is no letter.
	first uint32
}

func endingOf(sense *lexicon.Sense) *ending {
	e := &ending{sense: sense, words: sense.All(), first: 1}
	for _, word := range e.words {
		e.first |= 1 << letterCodes[word[0]]
		last := word[len(word)-1] % 32
		if len(word) == 1 {
			e.before[last] = ^uint32(0)
		} else {
			e.before[last] |= 1 << (word[len(word)-2] % 32)
		}
	}
	return e
}

func (e *ending) isPossible(name string) bool {
	if len(name) < 2 || name[len(name)-1] >= utf8.RuneSelf {
		return name != ""
	}
	previous := name[len(name)-2]
	before := e.before[name[len(name)-1]%32]
	return before&(1<<(previous%32)) != 0 || !alphanumericBytes[previous] && before != 0
}

// is reports whether the whole name is one of the words.
func (e *ending) is(name string) bool {
	if name == "" || e.first&(1<<letterCodes[name[0]]) == 0 {
		return false
	}
	return e.isPossible(name) && len(name) <= longestName && e.sense.Is(name)
}

// ends reports whether the name ends with one of the words, be it only as part of a longer one.
func (e *ending) ends(name string) bool { return e.isPossible(name) && e.suffix(name) != "" }

// endsNoun is [ending.ends] for a name that may be in the plural.
func (e *ending) endsNoun(name string) bool { return e.ends(name) || e.endsPlural(name) }

func (e *ending) endsPlural(name string) bool {
	return name != "" && name[len(name)-1]|0x20 == 's' && e.ends(name[:len(name)-1])
}

// suffix returns the longest of the words that the name ends with, or "".
func (e *ending) suffix(name string) string {
	longest := ""
	for _, word := range e.words {
		if len(word) > len(longest) && endsWithWord(name, word) {
			longest = word
		}
	}
	return longest
}

// endsWithWord ignores case, and the separators within the word.
func endsWithWord(name, word string) bool {
	for name != "" && word != "" {
		last := name[len(name)-1]
		if last|0x20 == word[len(word)-1] {
			word = word[:len(word)-1]
		} else if !separators[last] {
			return false
		}
		name = name[:len(name)-1]
	}
	return word == ""
}

var (
	pairNameEndings  = endingOf(lexicon.PairNameEnding)
	pairNames        = endingOf(lexicon.PairName)
	pairLabels       = endingOf(lexicon.PairLabel)
	pairPointers     = endingOf(lexicon.PairPointer)
	pairTypes        = endingOf(lexicon.PairType)
	pairValueEndings = endingOf(lexicon.PairValueEnding)
	pairValues       = endingOf(lexicon.PairValue)
	secretFlags      = endingOf(lexicon.SecretFlag)
	secretNouns      = endingOf(lexicon.SecretNoun)
	keyNouns         = endingOf(lexicon.KeyNoun)
)

// IsPairName reports whether a key holds a pair's name: name, variableName, or the field of a change in an audit trail.
func IsPairName(key string) bool { return pairNameEndings.ends(key) || pairNames.is(key) }

// MayNamePair also takes the keys that are a pair's name only if what they hold is a secret's.
func MayNamePair(key string) bool { return IsPairName(key) || pairLabels.is(key) }

// IsPairValue reports whether a key holds a pair's value, now or before: value, real_value, old.
func IsPairValue(key string) bool { return pairValueEndings.ends(key) || pairValues.is(key) }

// IsPayload reports whether a key is another word for a variable's value.
func IsPayload(key string) bool { return lexicon.PairPayload.Is(key) }

// isOtherValue reports whether a key, beside a pair's name, holds a value that the pair had or would have.
func isOtherValue(key string) bool {
	words := lexicon.Words(key)
	isQualifiedValue := len(words) > 1 && lexicon.PairValueEnding.Has(words[0]) && lexicon.SecretQualifier.Ends(words)
	return isQualifiedValue || lexicon.PairOtherValue.Is(key)
}

// TypeSays returns what a member such as type: password says of the value beside it.
func TypeSays(key, text string) Secrecy {
	switch {
	case !pairTypes.is(key):
		return Public
	case lexicon.Password.Is(text), lexicon.PasswordPart.Is(text) && !lexicon.PasswordOrTally.Is(text):
		return Password
	}
	return kindIf(lexicon.SecretType.Is(text), Secret)
}

// Reveals reports whether a path's segment asks for the value of the one before it.
func Reveals(segment string) bool { return IsPairValue(segment) || lexicon.SecretReveal.Is(segment) }

// ListsVariables reports whether a name or a path is that of a collection of variables or settings.
func ListsVariables(name string) bool { return lexicon.Variables.Among(lexicon.Words(name)) }

// ListsEnv reports whether a key is that of a map or a list of environment variables.
func ListsEnv(key string) bool {
	return envEndings.endsNoun(key) && lexicon.EnvVariables.Ends(nameWords(key))
}

// listsSecrets reports whether a name is that of a collection of secrets, whose strings are only their names.
func listsSecrets(name string) bool { return secretNouns.endsPlural(name) }

// IsMetadata reports whether a key describes a secret, and is not a secret's own name.
func IsMetadata(key string) bool {
	if inCapitals(key) {
		return false
	}
	words := lexicon.Words(key)
	return len(words) > 0 && lexicon.SecretMetadata.Has(words[len(words)-1]) || lexicon.SecretLocator.Is(key)
}

// isHandle reports whether a name is that of an identifier or a cursor. An agent has to send such a value
// back as it is, whatever it decodes to.
func isHandle(name string) bool { return lexicon.Identifier.Ends(nameWords(name)) || isCursor(name) }

func isCursor(name string) bool {
	words := nameWords(name)
	if lexicon.TokenNoun.Ends(words) || lexicon.KeyNoun.Ends(words) {
		return Classify(name) == Public && lexicon.TokenOfPage.Among(words)
	}
	return lexicon.PlaceInList.Ends(words)
}

// inCapitals reports whether a name is written as environment variables are.
func inCapitals(name string) bool { return !hasLower(name) && hasUpper(name) }
