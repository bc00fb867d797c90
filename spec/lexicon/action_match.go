package lexicon

import (
	"slices"
	"strings"
)

// phraseJoint stands inside a Portuguese phrase, and is left out where that is written as one word.
var phraseJoint = &Sense{portuguese: `de da do`}

// Find returns the first word or phrase of two, singular or plural, that has the sense, or "".
// It passes over one that is part of a phrase with the other sense, which may be nil.
func (s *Sense) Find(words []string, except *Sense) string {
	for i := range words {
		length := s.matchAt(words, i)
		if length > 0 && (except == nil || !except.overlaps(words, i, i+length)) {
			return strings.Join(words[i:i+length], " ")
		}
	}
	return ""
}

// matchAt returns how many of the words from i on make a word or a phrase with the sense.
func (s *Sense) matchAt(words []string, i int) int {
	set := s.set()
	first := stem(words[i])
	if first == "" { // a number, or the end of "user's"
		return 0
	}
	if set[words[i]] || first != words[i] && set[first] {
		return 1
	}
	next := i + 1
	if next+1 < len(words) && len(words[next]) == 2 && phraseJoint.Has(words[next]) {
		next++
	}
	if next == len(words) {
		return 0
	}
	// As written too, since "dns" and "alias" only look plural.
	second := stem(words[next])
	inflected := first != words[i] || second != words[next]
	if set[words[i]+words[next]] || inflected && set[first+second] {
		return next - i + 1
	}
	return 0
}

// overlaps reports whether a phrase with the sense has one of words[start:end] in it.
func (s *Sense) overlaps(words []string, start, end int) bool {
	for i := max(0, start-2); i < end; i++ {
		if i+s.matchAt(words, i) > max(i, start) {
			return true
		}
	}
	return false
}

// stem returns a noun without its plural or its number: "vpcs" and "vpc2" give "vpc".
func stem(word string) string {
	for word != "" && isDigit(word[len(word)-1]) {
		word = word[:len(word)-1]
	}
	return Singular(word)
}

// An ending is a way to inflect a verb.
type ending struct{ inflected, plain string }

var (
	activeEndings = []ending{
		{"", ""}, {"s", ""}, {"es", ""}, {"ing", ""}, {"ing", "e"}, {"lling", "l"}, {"tting", "t"}, {"pping", "p"},
		{"", "r"}, {"ndo", "r"},
	}
	participleEndings = []ending{
		{"d", ""}, {"ed", ""}, {"lled", "l"}, {"pped", "p"},
		{"do", "r"}, {"da", "r"}, {"ido", "er"}, {"ida", "er"},
	}
)

// HasVerb is [Sense.Has] for a verb of a sentence: deletes, deleting, apaga, apagando.
func (s *Sense) HasVerb(word string) bool { return s.hasInflected(word, activeEndings) }

// HasParticiple is [Sense.Has] for the state that a verb leads to: cancelled, removida.
func (s *Sense) HasParticiple(word string) bool { return s.hasInflected(word, participleEndings) }

func (s *Sense) hasInflected(word string, endings []ending) bool {
	return slices.ContainsFunc(endings, func(e ending) bool {
		root, found := strings.CutSuffix(word, e.inflected)
		return found && s.set()[root+e.plain]
	})
}

// particle is the second half of a verb that is written as two words.
var particle = &Sense{english: `back up down on off`}

// JoinVerbs makes one word of each verb that is written as two, as "rolls back" is. It changes the slice.
func JoinVerbs(words []string) []string {
	for i := 0; i+1 < len(words); i++ {
		if len(words[i+1]) > len("back") || !particle.Has(words[i+1]) {
			continue
		}
		verb := Singular(words[i]) + words[i+1]
		if Writes.Has(verb) {
			words = slices.Replace(words, i, i+2, verb)
		}
	}
	return words
}
