package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zero-mcp/spec/lexicon"
)

// AddsTo reports whether a text says more than one that the reader already has.
func AddsTo(text, known string) bool {
	if len(text) != utf8.RuneCountInString(text) {
		return true // other scripts have no words here
	}
	have := lexicon.Words(known)
	return slices.ContainsFunc(lexicon.Words(text), func(word string) bool {
		return !lexicon.SmallWord.Has(word) && !among(word, have)
	})
}

// Restates reports whether a description holds only boilerplate, the known words and those of the
// names. "The unique ID of the project you want to get" restates the name project_id.
func Restates(description string, known []string, names ...string) bool {
	const longest = 80 // past which it says something, and is not worth reading to find out
	if len(description) > longest {
		return false
	}
	var named []string
	isStated := func(word string) bool {
		if among(word, known) || lexicon.Boilerplate.HasNoun(word) || slices.Contains(names, word) {
			return true
		}
		if named == nil {
			named = lexicon.Words(strings.Join(names, " "))
		}
		return among(word, named) || lexicon.Identifier.HasNoun(word) && lexicon.Identifier.Among(named)
	}
	for piece := range strings.FieldsSeq(description) {
		piece = strings.TrimRight(piece, ".,")
		// Most pieces are one word as they stand, and splitting them all took a seventh of a catalogue's time.
		if !strings.ContainsFunc(piece, isNotLower) {
			if !isStated(piece) {
				return false
			}
			continue
		}
		if lexicon.Boilerplate.Is(piece) {
			continue
		}
		words := lexicon.Words(piece)
		if len(words) == 0 || strings.ContainsFunc(piece, isBeyondWords) {
			return false
		}
		if slices.ContainsFunc(words, func(word string) bool { return !isStated(word) }) {
			return false
		}
	}
	return true
}

func isNotLower(r rune) bool { return r < 'a' || r > 'z' }

// isBeyondWords reports whether a character may say what [lexicon.Words] drops: another script, or a form like a/b.
func isBeyondWords(r rune) bool {
	return r > unicode.MaxLatin1 || strings.ContainsRune("/:<>=@%*{}", r)
}

// among reports whether a word is in a list, in the singular or the plural.
func among(word string, words []string) bool {
	return word != "" && slices.ContainsFunc(words, func(other string) bool {
		return other != "" && other[0] == word[0] && lexicon.Singular(other) == lexicon.Singular(word)
	})
}

// NamesAnIdentifier reports whether a description says no more than "The UUID of the application".
func NamesAnIdentifier(description string) bool {
	const longest = 60
	if len(description) > longest {
		return false
	}
	words := slices.DeleteFunc(lexicon.Words(description), func(word string) bool {
		return lexicon.SmallWord.Has(word) || lexicon.Unique.Has(word)
	})
	return len(words) <= 2 && slices.ContainsFunc(words, lexicon.Identifier.Has)
}

// Similarity returns how alike a mistyped name is to another, in percent: the Dice coefficient of their pairs of bytes.
func Similarity(typed, name string) int {
	shared := 0
	for i := 0; i+1 < len(typed); i++ {
		if strings.Contains(name, typed[i:i+2]) {
			shared++
		}
	}
	return 200 * min(shared, len(name)-1) / max(1, len(typed)+len(name)-2)
}

// Nearest returns the n names that are most like a mistyped one, whatever their case, with the best first.
func Nearest(typed string, names []string, n int) []string {
	typed = strings.ToLower(typed[:min(len(typed), 100)])
	scores := make(map[string]int, len(names))
	for _, name := range names {
		scores[name] = Similarity(typed, strings.ToLower(name))
	}
	names = slices.Clone(names)
	slices.SortStableFunc(names, func(a, b string) int { return scores[b] - scores[a] })
	return names[:min(len(names), n)]
}
