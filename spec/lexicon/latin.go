package lexicon

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// latinLead is the first of the two bytes of an accented Latin letter.
const latinLead = 0xC3

// plainLetters holds each such letter without its accent, by the last six bits of its second byte.
var plainLetters = sync.OnceValue(func() (letters [64]byte) {
	for i := range rune(len(letters)) {
		letters[i] = WithoutAccents(string('À' + i))[0]
	}
	return letters
})

// WithoutLatinAccents is [WithoutAccents] for Latin letters alone, and leaves other characters as they are.
// It is fast enough for every line of a log and every name of a reply.
func WithoutLatinAccents(text string) string {
	if strings.IndexByte(text, latinLead) < 0 {
		return text
	}
	letters := plainLetters()
	var plain strings.Builder
	plain.Grow(len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == latinLead && i+1 < len(text) && !utf8.RuneStart(text[i+1]) {
			i++
			plain.WriteByte(letters[text[i]%64])
		} else {
			plain.WriteByte(text[i])
		}
	}
	return plain.String()
}
