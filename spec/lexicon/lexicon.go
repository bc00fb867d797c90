// Package lexicon holds every word that the product knows, and the one parser of names.
//
// [Words] splits a name in any case style. A [Sense] is a meaning with the words that
// have it, in English and Portuguese side by side. The senses are grouped in a file for
// each subject. Other packages hold rules about senses and never a word, so adding a
// word or a language changes this package alone.
package lexicon

import (
	"slices"
	"strings"
	"sync"
)

// A Sense is a meaning and its words. They are in lower case and without accents, and
// a phrase is written as one word: "apikey". A Sense is never modified.
type Sense struct {
	english    string
	portuguese string
	// includes holds the senses whose words have this one too.
	includes []*Sense

	once  sync.Once
	words map[string]bool
}

// AnyOf returns the sense that the words of all the senses have.
func AnyOf(senses ...*Sense) *Sense { return &Sense{includes: senses} }

// All returns the words, for a prefilter to be derived from.
func (s *Sense) All() []string {
	words := strings.Fields(s.english + " " + s.portuguese)
	for _, other := range s.includes {
		words = append(words, other.All()...)
	}
	return words
}

func (s *Sense) set() map[string]bool {
	s.once.Do(func() {
		words := s.All()
		s.words = make(map[string]bool, len(words))
		for _, word := range words {
			s.words[word] = true
		}
	})
	return s.words
}

// Has reports whether a word, exactly as [Words] gives it, has the sense.
func (s *Sense) Has(word string) bool { return s.set()[word] }

// HasNoun is [Sense.Has] for a word that may be in the plural.
func (s *Sense) HasNoun(word string) bool { return s.Has(word) || s.Has(Singular(word)) }

// Among reports whether one of the words, in the singular or the plural, has the sense.
func (s *Sense) Among(words []string) bool { return slices.ContainsFunc(words, s.HasNoun) }

// Ends reports whether the last of the words, in the singular or the plural, has the sense.
func (s *Sense) Ends(words []string) bool { return len(words) > 0 && s.HasNoun(words[len(words)-1]) }

// Is reports whether a whole name, in any case style, is one word or phrase with the sense.
// It is asked of every key of a reply, and allocates nothing for a short name in ASCII.
func (s *Sense) Is(name string) bool {
	if !isASCII(name) {
		return s.Has(Fold(name))
	}
	folded := make([]byte, 0, 64)
	for _, c := range []byte(name) {
		if isUpper(c) {
			folded = append(folded, c-'A'+'a')
		} else if isAlphanumeric(c) {
			folded = append(folded, c)
		}
	}
	return s.set()[string(folded)]
}
