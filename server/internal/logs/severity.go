package logs

import (
	"strings"
	"sync"
	"unicode/utf8"

	"zero-mcp/spec/lexicon"
)

// A severity is how surely a line tells of a failure.
type severity int

const (
	harmless  severity = iota
	mentioned          // at a routine level, such as INFO
	trouble
	failure
	fatal
)

// firstFailure returns where a line first speaks of a failure, and the gravest thing that it says.
func firstFailure(line string) (start int, worst severity) {
	words := vocabulary()
	routine := false
	for i := 0; i+1 < len(line); i++ {
		if !words.openings[pairOf(line[i], line[i+1])] || !startsWord(line, i) {
			continue
		}
		level, end := words.read(line, i)
		switch {
		case end == i:
		case level == harmless:
			routine = routine || worst == harmless
		case followsNone(line[:i], line[i:end]), holdsNothing(line[end:]), isInName(line[:i], line[end:]):
		default:
			if worst == harmless {
				start = i
			}
			worst = max(worst, level)
		}
	}
	if routine && worst < fatal {
		return start, min(worst, mentioned)
	}
	return start, worst
}

// followsNone reports whether a failure's word is counted as none, as in "no errors" and "3 passed, 0 failed".
func followsNone(before, word string) bool {
	before, spaced := strings.CutSuffix(before, " ")
	start := len(before)
	for start > 0 && len(before)-start < 10 && strings.IndexByte(` ,;("[`, before[start-1]) < 0 {
		start--
	}
	count := strings.ToLower(before[start:])
	if !spaced || !lexicon.Absence.Has(count) {
		return false
	}
	// In "replica 0 failed", the number is a name.
	isName := isDigit(count[0]) && start > 1 && endsLetter(before[:start-1])
	return !isName || strings.HasSuffix(word, "s")
}

// holdsNothing reports whether a failure's word is a field with an empty value, as in error=nil and "errors":[].
func holdsNothing(after string) bool {
	const longest = 20
	after = after[:min(len(after), longest)]
	value := strings.TrimLeft(after, `\": =`)
	separator := after[:len(after)-len(value)]
	if strings.Contains(separator, `""`) || strings.HasPrefix(value, "[]") || strings.HasPrefix(value, "{}") {
		return true
	}
	// A space ends the value of a field, but not a message: "Error: 0 of 3 replicas are ready".
	ends := ",;>})\"\\\r"
	if strings.Contains(separator, "=") {
		ends += " "
	}
	if end := strings.IndexAny(value, ends); end >= 0 {
		value = value[:end]
	}
	return lexicon.LogNothing.Has(strings.TrimPrefix(value, "<"))
}

// isInName reports whether a word is part of the name of a file or a package: src/errors.go, http-errors@2.0.
func isInName(before, after string) bool {
	if len(after) > 1 && strings.IndexByte("/.-@", after[0]) >= 0 && (isLetter(after[1]) || isDigit(after[1])) {
		return true
	}
	return strings.HasSuffix(before, "/") || strings.HasSuffix(before, "-") && !strings.HasSuffix(before, " -")
}

// A wordTable holds the lexicon's words about failures, and those for routine levels as harmless.
type wordTable struct {
	severities map[string]severity
	// openings marks the first two letters of each, which spares most of a log's words the look-up.
	openings [1 << 10]bool
}

var vocabulary = sync.OnceValue(func() *wordTable {
	table := &wordTable{severities: map[string]severity{}}
	for level, sense := range map[severity]*lexicon.Sense{
		harmless: lexicon.LogRoutine,
		trouble:  lexicon.LogTrouble,
		failure:  lexicon.LogError,
		fatal:    lexicon.LogFatal,
	} {
		for _, word := range sense.All() {
			table.severities[word] = level
			table.openings[pairOf(word[0], word[1])] = true
			table.openings[pairOf(word[0], accented)] = true
		}
	}
	return table
})

// accented is the first byte of an accented Latin letter.
const accented = 0xC3

// pairOf numbers two letters, in either case. Other bytes share the letters' numbers.
func pairOf(a, b byte) int { return int(a%32)<<5 | int(b%32) }

// read returns the severity and the end of the word or phrase at i, or i if the table lacks it.
func (t *wordTable) read(line string, i int) (severity, int) {
	const mostWords, longestPhrase = 3, 24
	phrase := make([]byte, 0, longestPhrase)
	end := i
	for range mostWords {
		start := end
		for end < len(line) && isLetter(line[end]) && (end == start || !startsWord(line, end)) {
			end++
		}
		if end == start || end-i > longestPhrase {
			break
		}
		for _, c := range []byte(lexicon.WithoutAccents(line[start:end])) {
			phrase = append(phrase, c|0x20)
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

// startsWord reports whether a word starts at i, as two do in TypeError and in IOError.
func startsWord(line string, i int) bool {
	if i == 0 || !endsLetter(line[:i]) {
		return true
	}
	endsCapitals := i+1 < len(line) && isLower(line[i+1])
	return isUpper(line[i]) && (isLower(line[i-1]) || endsCapitals)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isLetter takes both bytes of an accented letter.
func isLetter(c byte) bool { return isLower(c|0x20) || c == accented || !utf8.RuneStart(c) }

// endsLetter reports whether a text ends in a letter, and not in a symbol such as ✗.
func endsLetter(text string) bool {
	last := len(text) - 1
	if utf8.RuneStart(text[last]) {
		return isLetter(text[last])
	}
	return last > 0 && text[last-1] == accented
}
