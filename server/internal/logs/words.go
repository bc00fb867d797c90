package logs

import (
	"slices"
	"strings"
	"sync"

	"zero-mcp/spec/lexicon"
)

// A wordTable finds some of the lexicon's words and phrases in lines without accents, in any case.
type wordTable struct {
	// phrases holds them by their first two letters, with the shortest first.
	phrases [32 * 32][]phrase
	// openings is 1 at the hash of each one's first four bytes. It spares nearly all of
	// a log the look-up, which took longer than the log's redaction.
	openings [1 << 16]uint8
}

// A phrase is written in small letters, without its spaces.
type phrase struct {
	letters string
	level   severity
}

var failureWords = sync.OnceValue(func() *wordTable {
	return newWordTable(map[severity]*lexicon.Sense{
		trouble: lexicon.LogTrouble,
		failure: lexicon.LogError,
		fatal:   lexicon.LogFatal,
	})
})

var routineWords = sync.OnceValue(func() *wordTable {
	return newWordTable(map[severity]*lexicon.Sense{mentioned: lexicon.LogRoutine})
})

func newWordTable(senses map[severity]*lexicon.Sense) *wordTable {
	t := new(wordTable)
	for level, sense := range senses {
		for _, word := range sense.All() {
			t.phrases[pairAt(word, 0)] = append(t.phrases[pairAt(word, 0)], phrase{word, level})
			t.open(word[:2] + " " + word[2:]) // a phrase may have a space here
			t.open(word[:3] + " ")
			for _, next := range " :!]\"=," { // what follows a word of three letters
				t.open(word + string(next))
			}
		}
	}
	for _, phrases := range &t.phrases {
		slices.SortFunc(phrases, func(a, b phrase) int { return len(a.letters) - len(b.letters) })
	}
	return t
}

func (t *wordTable) open(text string) { t.openings[hashOpening(text)] = 1 }

// pairAt numbers the two letters at i, in either case.
func pairAt(text string, i int) int { return int(text[i]%32)*32 + int(text[i+1]%32) }

func hashOpening(text string) uint16 {
	_ = text[3] // one check of the bounds makes the four bytes one load
	opening := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
	return uint16((opening | 0x20202020) * 0x9E3779B1 >> 16) //nolint:gosec // 16 bits are left
}

// next returns the first place from i where one of the words starts, or -1.
func (t *wordTable) next(line string, i int) int {
	for i += t.skip(line[i:]); i+4 <= len(line); i += 1 + t.skip(line[i+1:]) {
		if level, _ := t.read(line, i); level != harmless && startsWord(line, i) {
			return i
		}
	}
	return -1
}

// skip returns how many bytes at the start of a text cannot be the first of a word.
func (t *wordTable) skip(text string) int {
	opens := func(text string) uint8 { return t.openings[hashOpening(text)] }
	rest := text
	// Four places to a step take half the time of one.
	for len(rest) >= 8 && opens(rest)|opens(rest[1:])|opens(rest[2:])|opens(rest[3:]) == 0 {
		rest = rest[4:]
	}
	for len(rest) >= 4 && opens(rest) == 0 {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// read returns the severity and the end of the word or phrase at i. One that the table lacks is harmless.
func (t *wordTable) read(line string, i int) (severity, int) {
	for _, p := range t.phrases[pairAt(line, i)] {
		if end := p.endIn(line, i); end >= 0 {
			return p.level, end
		}
	}
	return harmless, i
}

// endIn returns where the phrase ends if a line has it at i, and otherwise -1.
func (p phrase) endIn(line string, i int) int {
	for _, letter := range []byte(p.letters) {
		if i < len(line) && line[i] == ' ' {
			i++
		}
		if i == len(line) || line[i]|0x20 != letter {
			return -1
		}
		i++
	}
	if i < len(line) && isLetter(line[i]) && !startsWord(line, i) {
		return -1
	}
	return i
}

// isIn reports whether a text has one of the words, other than as the name of a field: trace_id, "trace":.
func (t *wordTable) isIn(text string) bool {
	for i := t.next(text, 0); i >= 0; i = t.next(text, i+1) {
		_, end := t.read(text, i)
		after := text[end:]
		isField := strings.HasPrefix(after, "=") || strings.HasPrefix(after, "_") || strings.HasPrefix(after, `":`)
		if !isField {
			return true
		}
	}
	return false
}

// startsWord reports whether a word starts at i, as two do in TypeError and in IOError.
func startsWord(line string, i int) bool {
	if i == 0 || !isLetter(line[i-1]) {
		return true
	}
	endsCapitals := i+1 < len(line) && isLower(line[i+1])
	return isUpper(line[i]) && (isLower(line[i-1]) || endsCapitals)
}

func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
