package result

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"zero-mcp/server/internal/logs"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// The bounds of _grep: its time, and what is shown of a line that matches and of one beside it.
const (
	maxSearch   = 2 * time.Second
	matchLine   = 1000
	contextLine = 300
)

// matches is what _grep found, as grep -n -C1 writes it. It holds little more than the budget, and counts the rest.
type matches struct {
	View
	searcher *logs.Search
	out      []byte
	// shown holds the matches in out.
	shown []match
	// count is how many lines match after those that _skip leaves out, and lines how many were read.
	count, lines int
	// written is the number of the last line in out.
	written int
	// lastLines holds the log's end, to show what it is like if nothing matches.
	lastLines [3]string
}

// A match has its line's number, and the length of the output up to the end of its context.
type match struct{ line, end int }

func (v View) newMatches() *matches { return &matches{View: v, searcher: v.Grep.Search(maxSearch)} }

// search reads one log. If it has a name, that goes before its matches.
func (m *matches) search(name string, lines iter.Seq[string]) {
	first := m.lines + 1
	skip := m.skipCount()
	for line := range lines {
		previous := m.lastLines[len(m.lastLines)-1]
		place := -1
		if m.lines >= skip {
			place = m.searcher.Find(line)
		}
		isMatch := place >= 0
		if m.searcher.Late() {
			return
		}
		m.lines++
		m.lastLines = [...]string{m.lastLines[1], previous, line}
		if isMatch {
			m.count++
		}
		if len(m.out) > m.Budget {
			continue
		}
		followsMatch := len(m.shown) > 0 && m.shown[len(m.shown)-1].line == m.lines-1 && m.lines > first
		switch {
		case isMatch:
			m.writeBefore(name, first, previous)
			m.writeMatch(line, place)
		case followsMatch:
			m.writeLine(m.lines, '-', prose.Clip(line, contextLine))
			m.shown[len(m.shown)-1].end = len(m.out)
		}
	}
}

// writeBefore writes what comes before a match in a log that starts at the line first.
func (m *matches) writeBefore(name string, first int, previous string) {
	if name != "" && m.written < first {
		m.out = append(m.out, name+":\n"...)
	} else if len(m.out) > 0 && m.written < m.lines-2 {
		m.out = append(m.out, "--\n"...)
	}
	if m.lines > first && m.written < m.lines-1 {
		m.writeLine(m.lines-1, '-', prose.Clip(previous, min(contextLine, m.Budget/20)))
	}
}

func (m *matches) writeMatch(line string, place int) {
	m.writeLine(m.lines, ':', around(line, place, min(matchLine, m.Budget/5)))
	m.shown = append(m.shown, match{m.lines, len(m.out)})
}

func (m *matches) writeLine(number int, mark byte, line string) {
	m.out = strconv.AppendInt(m.out, int64(number), 10)
	m.out = append(append(append(m.out, mark), strings.TrimSuffix(line, "\n")...), '\n')
	m.written = number
}

// summary gives the count.
func (m *matches) summary() string {
	skipped := min(m.skipCount(), m.lines)
	summary := fmt.Sprintf("_grep: %d of %s match", m.count, prose.Count(m.lines-skipped, "line"))
	if skipped > 0 {
		summary += fmt.Sprintf(" after line %d", skipped)
	}
	if m.searcher.Late() {
		return fmt.Sprintf("%s, but the search was stopped at its limit of %s. "+
			"Use a simpler pattern, or go on with _skip=%d.", summary, maxSearch, m.lines)
	}
	if m.count > 0 || m.lines == 0 {
		return summary + "."
	}
	var end []string
	for _, line := range m.lastLines[max(len(m.lastLines)-m.lines, 0):] {
		end = append(end, strconv.Quote(prose.Clip(line, 200)))
	}
	return summary + ". The last ones are: " + strings.Join(end, ", ")
}

func (m *matches) whole(room int) (string, bool) {
	if m.count == 0 {
		return "(no match)", true
	}
	return string(m.out), len(m.out) <= room
}

func (m *matches) cut(room int) (string, []cut) {
	// So many matches call for a better pattern, unless the caller is reading through them.
	if m.Skip == nil {
		room = m.digestRoom(room)
	}
	n := 1
	for n < len(m.shown) && m.shown[n].end <= room {
		n++
	}
	last := m.shown[n-1]
	record := cut{unit: inMatches, to: n, total: m.count, resumable: true, resumeAt: last.line}
	return prose.Clip(string(m.out[:last.end]), room), []cut{record}
}

// grep searches a document's logs, or else its list, or else all of it as one line.
// Where there are several, their lines are numbered on from one to the next.
func (d *document) grep() *matches {
	found := d.newMatches()
	targets := d.findLogs(&d.root, "")
	if path := d.findList(&d.root, listDepth); targets == nil && path != nil {
		targets = []namedLog{{value: path[0]}}
	}
	if targets == nil {
		targets = []namedLog{{value: &d.root}}
	}
	if len(targets) == 1 {
		targets[0].path = ""
	}
	for _, target := range targets {
		found.search(target.path, d.linesIn(target.value))
	}
	return found
}

type namedLog struct {
	path string
	*value
}

// findLogs returns the texts and lists below an object that are logs.
func (d *document) findLogs(v *value, path string) []namedLog {
	if !v.isObject() || v.depth >= listDepth {
		return nil
	}
	var found []namedLog
	for m := range d.parts(v) {
		hasLines := m.isArray() || m.isString() && strings.Contains(m.raw, `\n`)
		isNamed := (m.isArray() || m.isString()) && lexicon.NamesLogField(m.key)
		if isNamed || d.Log && hasLines {
			found = append(found, namedLog{join(path, m.key), m})
		}
		found = append(found, d.findLogs(m, join(path, m.key))...)
	}
	return found
}

func (d *document) linesIn(v *value) iter.Seq[string] {
	if v.isArray() {
		return d.itemLines(v)
	}
	text, _ := asLines(d.line(v))
	return linesOf(text)
}
