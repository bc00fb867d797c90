// Package logs finds the lines of a log that matter: [Errors] those that tell of
// a failure, and a [Pattern] those that an agent asks for. Both take redacted text.
package logs

import (
	"cmp"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// An Error is the first of the lines that tell of one error, and differ only in their numbers.
type Error struct {
	// Line is its number, from 1.
	Line int
	Text string
	// Start is where in the text it first speaks of a failure, or a little before.
	Start int
	// Count is how many such lines there are.
	Count int

	severity severity
}

// Errors collects the distinct errors of a log. The zero value is ready to use.
type Errors struct {
	found      []*Error
	byTemplate map[string]*Error
	// held counts those found at each severity, so that noise of one leaves room for the others.
	held     [fatal + 1]int
	template []byte
}

// Add takes the log's next line.
func (e *Errors) Add(number int, line string) {
	const mostHeld = 10_000
	plain := lexicon.WithoutLatinAccents(line)
	if failureWords().next(plain, 0) < 0 || e.countRepeat(line) {
		return
	}
	start, level := firstFailure(plain)
	if level == harmless {
		return
	}
	e.template, _ = appendTemplate(e.template[:0], line[max(start-longestTemplate/2, 0):])
	if known := e.byTemplate[string(e.template)]; known != nil {
		known.Count++
		return
	}
	if e.held[level] == mostHeld {
		return
	}
	if e.byTemplate == nil {
		e.byTemplate = map[string]*Error{}
	}
	found := &Error{Line: number, Text: line, Start: start, Count: 1, severity: level}
	e.held[level]++
	e.found = append(e.found, found)
	e.byTemplate[string(e.template)] = found
}

// countRepeat counts a line that repeats a known error, without reading its words again.
// That halves the time of a log in which every line fails.
func (e *Errors) countRepeat(line string) bool {
	if e.byTemplate == nil || len(line) > longestTemplate/2 {
		return false
	}
	var hasZero bool
	e.template, hasZero = appendTemplate(e.template[:0], line)
	known := e.byTemplate[string(e.template)]
	// "0 errors" does not repeat "3 errors".
	if known == nil || hasZero {
		return false
	}
	known.Count++
	return true
}

// Before returns how many distinct errors first appear before a line.
func (e *Errors) Before(line int) int {
	n, _ := slices.BinarySearchFunc(e.found, line, func(found *Error, line int) int { return found.Line - line })
	return n
}

// Pick returns, in the log's order, as many of the errors before a line as have room.
// The gravest are chosen first, and among those the ones that start in the rarest way.
func (e *Errors) Pick(before, room int, size func(*Error) int) []*Error {
	candidates := slices.Clone(e.found[:e.Before(before)])
	openings := make(map[*Error]string, len(candidates))
	alike := map[string]int{}
	for _, found := range candidates {
		openings[found] = found.opening()
		alike[openings[found]] += found.Count
	}
	slices.SortStableFunc(candidates, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(b.severity, a.severity), cmp.Compare(alike[openings[a]], alike[openings[b]]))
	})

	// One of each opening goes before a second of any, so that a flood of one kind hides no other.
	var firsts, others []*Error
	seen := map[string]bool{}
	for _, found := range candidates {
		if seen[openings[found]] {
			others = append(others, found)
		} else {
			firsts = append(firsts, found)
		}
		seen[openings[found]] = true
	}
	var picked []*Error
	for _, found := range slices.Concat(firsts, others) {
		if size(found) <= room {
			room -= size(found)
			picked = append(picked, found)
		}
	}
	slices.SortFunc(picked, func(a, b *Error) int { return a.Line - b.Line })
	return picked
}

// opening returns the start of a line's template from its first word about a failure.
func (e *Error) opening() string {
	const length = 24
	template, _ := appendTemplate(nil, e.Text[e.Start:])
	return string(template[:min(len(template), length)])
}

// longestTemplate is how much of a line tells it from others.
const longestTemplate = 1000

// appendTemplate appends a line without its words that have a digit: times, addresses and identifiers.
// It reports whether one of those may be a count of zero.
func appendTemplate(template []byte, line string) (_ []byte, hasZero bool) {
	line = line[:min(len(line), longestTemplate)]
	copied := 0
	for i := 0; i < len(line); i++ {
		if !isDigit(line[i]) {
			continue
		}
		start := i
		for start > copied && isLetter(line[start-1]) {
			start--
		}
		template = append(template, line[copied:start]...)
		for i < len(line) && (isDigit(line[i]) || isLetter(line[i])) {
			i++
		}
		if line[start:i] == "0" && !strings.HasSuffix(line[:start], ".") {
			hasZero = true
		}
		copied = i
	}
	return append(template, line[copied:]...), hasZero
}
