package logs

import (
	"strings"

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

// firstFailure returns where a line without accents first speaks of a failure, and the gravest thing that it says.
func firstFailure(line string) (start int, worst severity) {
	for i := failureWords().next(line, 0); i >= 0; i = failureWords().next(line, i+1) {
		level, end := failureWords().read(line, i)
		before := line[:i]
		after := line[end:]
		if level <= worst || followsNone(before, line[i:end]) || holdsNothing(after) || isInName(before, after) {
			continue
		}
		if worst == harmless {
			start = i
		}
		worst = level
	}
	if worst != harmless && worst != fatal && routineWords().isIn(line[:start]) {
		return start, mentioned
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
	isName := isDigit(count[0]) && start > 1 && isLetter(before[start-2])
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
