package secret

import (
	"unicode/utf8"

	"zero-mcp/spec/lexicon"
)

// The prefilters. Most names and texts have none of their words, and are read no further.
var (
	// nameHints holds the nouns of [Classify].
	nameHints = hintsOf(nounSense())
	// textHints holds every word that the scanner's search for names can start from.
	textHints   = hintsOf(lexicon.AnyOf(strongWords, weakWords))
	strongHints = hintsOf(strongWords)

	strongWords = lexicon.AnyOf(nounSense(), lexicon.SecretFlag, lexicon.SQLPassword, lexicon.SQLPasswordClause)
	// weakWords are common in logs, and matter only as a label or before an option.
	weakWords = lexicon.AnyOf(lexicon.SecretLogin, lexicon.SecretPIN, lexicon.URLSignature, passwordCommands)

	passwordCommands = lexicon.AnyOf(
		lexicon.CommandWithP, lexicon.CommandWithJoinedP, lexicon.CommandWithCapitalP, lexicon.CommandWithW,
		lexicon.CommandWithA, lexicon.CommandWithU, lexicon.CommandWithLogin)
)

// A hints finds the words of a sense in a text, in any case style, by their first three letters.
type hints struct {
	// third holds, for the codes of two letters, a bit for the code of each that may follow them.
	third [1 << 10]uint32
	// words holds the words by the code of their first letter.
	words [32][]string
}

// letterCodes numbers the letters from 1, in either case. Any other byte is 0.
var letterCodes = func() (codes [256]uint8) {
	for _, c := range []byte(capitals) {
		codes[c] = c % 32
		codes[c|0x20] = c % 32
	}
	return codes
}()

func hintsOf(sense *lexicon.Sense) *hints { return hintsOfWords(sense.All()) }

func hintsOfWords(words []string) *hints {
	h := new(hints)
	for _, word := range words {
		first := letterCodes[word[0]]
		two := uint(first)<<5 | uint(letterCodes[word[1]])
		if len(word) == 2 {
			h.third[two] = ^uint32(0)
		} else {
			h.third[two] |= 1 << letterCodes[word[2]]
		}
		h.words[first] = append(h.words[first], word)
	}
	return h
}

func (h *hints) in(text string) bool {
	_, word := h.next(text, 0)
	return word != ""
}

// next returns the first of the words that the text has from a position on, and where it starts.
// The word is "" if there is none.
func (h *hints) next(text string, from int) (start int, word string) {
	for start = from; start < len(text); start++ {
		start += h.skip(text[start:])
		if start >= len(text) {
			break
		}
		for _, word := range h.words[letterCodes[text[start]]] {
			if startsWithWord(text[start:], word) {
				return start, word
			}
		}
	}
	return len(text), ""
}

// skip returns how many bytes at the start of a text cannot be the first of a word.
func (h *hints) skip(text string) int {
	code := func(c byte) uint { return uint(letterCodes[c]) }
	follows := func(first, second, third uint) uint32 { return h.third[(first<<5|second)%(1<<10)] >> (third % 32) }
	rest := text
	// Four places to a step take a tenth off the time of a large log.
	for ; len(rest) >= 6; rest = rest[4:] {
		b := code(rest[1])
		c := code(rest[2])
		d := code(rest[3])
		e := code(rest[4])
		if (follows(code(rest[0]), b, c)|follows(b, c, d)|follows(c, d, e)|follows(d, e, code(rest[5])))&1 != 0 {
			break
		}
	}
	return len(text) - len(rest) + h.skipBytes(rest)
}

// skipBytes is [hints.skip], one byte at a time.
func (h *hints) skipBytes(text string) int {
	var two uint
	for i, c := range []byte(text) {
		code := uint(letterCodes[c])
		if h.third[two%(1<<10)]&(1<<(code%32)) != 0 {
			return i - 2
		}
		two = two<<5 | code
	}
	// A word of two letters may end the text.
	if h.third[two%(1<<10)]&1 != 0 {
		return len(text) - 2
	}
	return len(text)
}

// startsWithWord ignores case, and single separators within the word. A short word must also end there,
// or its plural must: "pin" is not in "ping".
func startsWithWord(text, word string) bool {
	const longestShortWord = 4
	i := 0
	for _, letter := range []byte(word) {
		if i < len(text) && separators[text[i]] {
			i++
		}
		if i == len(text) || text[i]|0x20 != letter {
			return false
		}
		i++
	}
	if i < len(text) && text[i] == 's' {
		i++
	}
	return len(word) > longestShortWord || i == len(text) || !isLower(text[i])
}

// maybeSecret spares most names the cost of being split into words.
func maybeSecret(name string) bool {
	if !isASCII(name) {
		name = lexicon.WithoutLatinAccents(name)
		// Any other character could hide or imitate a letter.
		if !isASCII(name) {
			return true
		}
	}
	return nameHints.in(name)
}

func isASCII(text string) bool {
	var all byte
	for _, c := range []byte(text) {
		all |= c
	}
	return all < utf8.RuneSelf
}
