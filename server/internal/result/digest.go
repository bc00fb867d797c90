package result

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zero-mcp/server/internal/logs"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// A log that does not fit is shown as a digest: its distinct errors, and then its end.

const (
	// errorLine is the most that a digest shows of one error.
	errorLine = 400
	// leastDigest is the room that a digest takes however small the budget is.
	leastDigest = 300
)

// digestRoom returns how much of room a digest takes. With its notices, it stays within a fifth of the budget.
func (v View) digestRoom(room int) int {
	return min(room, max(v.Budget/6-cutNotice, v.Budget/10, leastDigest))
}

// isLog reports whether a text or a list of a document is a log, by the tool's name or by its own.
func (d *document) isLog(v *value) bool {
	if d.Log {
		return true
	}
	// A page of records under the key "logs" may well have its newest first.
	hasRecords := v.isArray() && v.raw[skipSeparators(v.raw, 1)] != '"'
	isPage := hasRecords && v.depth == 1 && !isResource(d.split(&d.root))
	return lexicon.NamesLogField(v.key) && !isPage
}

// digests reports whether a text or a list that does not fit is shown as a digest.
func (c *cutter) digests(v *value) bool {
	// A digest tries its items twice, which must not multiply down a nest of lists.
	isNested := v.isArray() && v.inArray
	isResumed := c.Skip != nil && (v == c.list || c.Log)
	return !isNested && !isResumed && c.isLog(v)
}

// logRoom returns how much of room one of a document's logs takes, such as stdout beside stderr.
func (c *cutter) logRoom(room int) int {
	all := c.digestRoom(c.Budget)
	long := slices.DeleteFunc(c.findLogs(&c.root, ""), func(log namedLog) bool { return len(log.raw) <= all })
	return min(room, max(all/max(len(long), 1), leastDigest))
}

// A digest is a log's text and its errors.
type digest struct {
	text   string
	errors logs.Errors
}

func newDigest(text string) *digest {
	d := &digest{text: text}
	number := 0
	for line := range linesOf(text) {
		number++
		d.errors.Add(number, line)
	}
	return d
}

// within returns the digest in at most room bytes. Errors have their line's number, and may take half.
func (d *digest) within(room int, path string) (string, []cut) {
	const separator = "--\n"
	from, _ := window(d.text, room/2, true)
	firstOfEnd := strings.Count(d.text[:from], "\n") + 1
	picked := d.errors.Pick(firstOfEnd, room/2-len(separator), func(e *logs.Error) int { return len(numbered(e)) })
	var head string
	for _, e := range picked {
		head += numbered(e)
	}
	if head != "" {
		head += separator
	}

	from, to := window(d.text, room-len(head), true)
	cuts := textCuts(d.text, from, to, path, position{unit: inLines})
	if countLines(d.text) == 1 {
		cuts = textCuts(d.text, from, to, path, position{unit: inBytes})
	}
	for i := range cuts {
		cuts[i].ofLog = true
	}
	if head != "" {
		cuts[0].errors = countErrors(len(picked), d.errors.Before(firstOfEnd))
	}
	return head + d.text[from:to], cuts
}

func countErrors(shown, distinct int) string {
	all := "its " + prose.Count(distinct, "distinct error")
	if shown < distinct {
		return fmt.Sprint(shown, " of ", all)
	}
	return all
}

func numbered(e *logs.Error) string {
	line := strconv.Itoa(e.Line) + ":" + around(e.Text, e.Start, errorLine)
	if e.Count > 1 {
		line += fmt.Sprintf(" (×%d)", e.Count)
	}
	return line + "\n"
}

// logText returns the digest of a log in a string.
func (c *cutter) logText(v *value, path string, room int) []byte {
	text, isRecords := asLines(c.text(v))
	d := newDigest(text)
	room = c.logRoom(room)
	for size := room - leastRoom; ; size -= size/8 + 1 { // escapes make the quoted text longer
		shown, cuts := d.within(max(size, 0), path)
		out := jsonval.AppendQuote(nil, shown)
		if len(out) <= room || size <= 0 {
			cuts[0].resumable = v == c.list && !isRecords
			c.cuts = append(c.cuts, cuts...)
			return out
		}
	}
}

// asLines returns a log with a record on each line, if it is a JSON array that was stored as one line of text.
func asLines(text string) (_ string, isRecords bool) {
	if !strings.HasPrefix(text, "[{") || !strings.HasSuffix(text, "}]") || strings.Contains(text, "\n") {
		return text, false
	}
	// Redaction may have left it invalid as JSON, so it is not parsed.
	return strings.ReplaceAll(text, "},{", "},\n{"), true
}

// logItems returns the digest of a log in an array, as an array.
func (c *cutter) logItems(v *value, path string, room int) []byte {
	room = c.logRoom(room)
	var errors logs.Errors
	number := 0
	for line := range c.itemLines(v) {
		number++
		errors.Add(number, line)
	}
	trial := cutter{document: c.document}
	_, end := trial.takeItems(v, path, room/2, true)
	picked := errors.Pick(end.from+1, room/2-len("[]"), func(e *logs.Error) int {
		return min(len(jsonval.Quote(e.Text)), errorLine) + len(",")
	})

	var parts [][]byte
	var numbers []string
	number = 0
	for item := range c.parts(v) {
		if len(parts) == len(picked) {
			break
		}
		number++
		if e := picked[len(parts)]; e.Line == number {
			part := c.fitError(item, e)
			room -= len(part) + len(",")
			parts = append(parts, part)
			numbers = append(numbers, strconv.Itoa(number))
		}
	}

	last, record := c.takeItems(v, path, room, true)
	// The end may now reach back to some of the errors.
	for len(parts) > 0 && picked[len(parts)-1].Line > record.from {
		parts = parts[:len(parts)-1]
	}
	record.ofLog = true
	if len(parts) > 0 {
		record.errors = countErrors(len(parts), errors.Before(record.from+1))
		record.errors += " (at " + prose.Clip(strings.Join(numbers[:len(parts)], ", "), 60) + ")"
	}
	if len(last) < v.count {
		c.cuts = append(c.cuts, record)
	}
	return enclose(v, append(parts, last...))
}

// fitError returns an item that tells of an error, in no more than it was counted as.
func (c *cutter) fitError(item *value, e *logs.Error) []byte {
	plain := *c.document
	plain.Log = false // its start says most
	start := cutter{document: &plain}
	return start.fit(item, "", max(min(len(jsonval.Quote(e.Text)), errorLine), leastRoom))
}

// itemLines yields each item of an array as a line: a string's text, or any other value's JSON.
func (d *document) itemLines(array *value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for item := range d.parts(array) {
			if !yield(d.line(item)) {
				return
			}
		}
	}
}

func (d *document) line(v *value) string {
	if v.isString() {
		return d.text(v)
	}
	out, _ := d.write(make([]byte, 0, len(v.raw)), v, math.MaxInt32) // of an object too wide to hold, what there is
	return asString(out)
}

// linesOf yields a text's lines, without their ends.
func linesOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if !yield(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")) {
				return
			}
		}
	}
}

// around returns about size bytes of a line, with a place in it among them.
func around(line string, place, size int) string {
	if len(line) <= size || place < size/2 {
		return prose.Clip(line, size)
	}
	from := min(place-size/4, len(line)-size+len("…"))
	for from < len(line) && !utf8.RuneStart(line[from]) {
		from++
	}
	return prose.Clip("…"+line[from:], size)
}
