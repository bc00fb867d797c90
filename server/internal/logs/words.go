package logs

import (
	"strings"
	"sync"

	"zero-mcp/spec/lexicon"
)

// A wordTable finds some of the lexicon's words and phrases in lines without accents, in any case.
type wordTable struct {
	severities map[string]severity
	// openings has a bit for the hash of each one's first four bytes. It spares nearly all of
	// a log the look-up, which took longer than the log's redaction.
	openings [1 << 10]uint64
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
	t := &wordTable{severities: map[string]severity{}}
	for level, sense := range senses {
		for _, word := range sense.All() {
			t.severities[word] = level
			t.open(word[:2] + " " + word[2:]) // a phrase may have a space here
			t.open(word[:3] + " ")
			for _, next := range " :!]\"=," { // what follows a word of three letters
				t.open(word + string(next))
			}
		}
	}
	return t
}

func (t *wordTable) open(text string) {
	hash := hashOpening(text)
	t.openings[hash/64] |= 1 << (hash % 64)
}

func hashOpening(text string) uint16 {
	_ = text[3] // one check of the bounds makes the four bytes one load
	opening := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
	return uint16((opening | 0x20202020) * 0x9E3779B1 >> 16) //nolint:gosec // 16 bits are left
}

// next returns the first place from i where one of the words may start, or -1.
func (t *wordTable) next(line string, i int) int {
	for ; i+4 <= len(line); i++ {
		hash := hashOpening(line[i : i+4])
		if t.openings[hash/64]&(1<<(hash%64)) != 0 && startsWord(line, i) {
			return i
		}
	}
	return -1
}

// read returns the severity and the end of the word or phrase at i. One that the table lacks is harmless.
func (t *wordTable) read(line string, i int) (severity, int) {
	const mostWords, longestPhrase = 3, 24
	phrase := make([]byte, 0, longestPhrase)
	end := i
	for range mostWords {
		start := end
		for end < len(line) && isLetter(line[end]) && (end == start || !startsWord(line, end)) {
			if len(phrase) == longestPhrase {
				return harmless, i
			}
			phrase = append(phrase, line[end]|0x20)
			end++
		}
		if level, known := t.severities[string(phrase)]; known {
			return level, end
		}
		if end < len(line) && line[end] == ' ' {
			end++
		}
	}
	return harmless, i
}

// isIn reports whether a text has one of the words, other than as the name of a field: trace_id, "trace":.
func (t *wordTable) isIn(text string) bool {
	for i := t.next(text, 0); i >= 0; i = t.next(text, i+1) {
		level, end := t.read(text, i)
		after := text[end:]
		isField := strings.HasPrefix(after, "=") || strings.HasPrefix(after, "_") || strings.HasPrefix(after, `":`)
		if level != harmless && !isField {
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

// accented is the first of the two bytes of an accented Latin letter.
const accented = 0xC3

// plainLetters holds each such letter without its accent, by the last six bits of its second byte.
var plainLetters = sync.OnceValue(func() (letters [64]byte) {
	for i := range rune(len(letters)) {
		letters[i] = lexicon.WithoutAccents(string('À' + i))[0]
	}
	return letters
})

// withoutAccents is [lexicon.WithoutAccents] for Latin letters alone, which is fast enough for every line of a log.
func withoutAccents(line string) string {
	if strings.IndexByte(line, accented) < 0 {
		return line
	}
	letters := plainLetters()
	plain := make([]byte, 0, len(line))
	for i := 0; i < len(line); i++ {
		if line[i] == accented && i+1 < len(line) {
			i++
			plain = append(plain, letters[line[i]%64])
		} else {
			plain = append(plain, line[i])
		}
	}
	return string(plain)
}
