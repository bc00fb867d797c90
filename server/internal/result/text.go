package result

import (
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/media"
)

// lines is a text reply, redacted, with what _skip leaves out already gone.
type lines struct {
	text     string
	skipped  position
	keepsEnd bool
}

func (v View) lines(text, mediaType string) lines {
	if v.Scope.HidesString(strings.TrimSpace(text)) {
		text = secret.Marker
	} else if v.Scope.HasMarks() || media.IsStream(mediaType) {
		text = v.redactRecords(text)
	}
	l := lines{keepsEnd: v.keepsEnd()}
	l.text, l.skipped = v.skipText(v.Redactor.Text(text))
	return l
}

// redactRecords redacts the lines of a stream that are JSON as it would a whole reply.
func (v View) redactRecords(text string) string {
	v.Fields = nil
	var b strings.Builder
	b.Grow(len(text))
	for line := range strings.Lines(text) {
		record := strings.TrimSpace(strings.TrimLeft(strings.TrimPrefix(line, "data:"), "\x1e"))
		if doc, _ := v.parseJSON([]byte(record), ""); doc != nil {
			redacted, _ := doc.whole(httpclient.MaxResponse)
			line = strings.Replace(line, record, cmp.Or(redacted, secret.Marker), 1)
		}
		b.WriteString(line)
	}
	return b.String()
}

func (l lines) whole(room int) (string, bool) {
	if l.text == "" {
		return "(no text)", true // some clients refuse an empty block
	}
	return l.text, len(l.text) <= room
}

func (l lines) cut(room int) (string, []cut) {
	from, to := window(l.text, room, l.keepsEnd)
	return l.text[from:to], textCuts(l.text, from, to, "", l.skipped)
}

// textCuts records that text[from:to] is shown of a text that _skip applies to.
func textCuts(text string, from, to int, path string, skipped position) []cut {
	if skipped.unit == inBytes {
		return []cut{cut{path: path, unit: inBytes, from: from, to: to, total: len(text)}.after(skipped)}
	}
	first := strings.Count(text[:from], "\n")
	whole := cut{path: path, unit: inLines, from: first, to: first + countLines(text[from:to]), total: countLines(text)}.after(skipped)
	start := strings.LastIndexByte(text[:from], '\n') + 1
	if start == from && (to == len(text) || strings.HasSuffix(text[:to], "\n")) {
		return []cut{whole}
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	return []cut{whole, {path: fmt.Sprint("line ", whole.to), unit: inBytes, from: from - start, to: min(to-start, len(line)), total: len(line)}}
}

func countLines(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }

// window returns the bounds of the first or the last bytes of a text, at most
// size of them, in whole lines if that leaves any and otherwise in whole characters.
func window(text string, size int, end bool) (from, to int) {
	if size >= len(text) {
		return 0, len(text)
	}
	if end {
		from = len(text) - size
		if i := strings.IndexByte(text[from-1:], '\n'); i >= 0 && from+i < len(text) {
			from += i
		}
		for from < len(text) && !utf8.RuneStart(text[from]) {
			from++
		}
		return from, len(text)
	}
	if to = strings.LastIndexByte(text[:size], '\n') + 1; to == 0 {
		to = size
	}
	for to > 0 && !utf8.RuneStart(text[to]) {
		to--
	}
	return 0, to
}

// Message returns what the API said in a failure's body, redacted and within limit bytes.
func (v View) Message(resp *httpclient.Response, limit int) string {
	v.Fields, v.Skip, v.Log = nil, nil, false
	data, mediaType := decode(resp)
	if doc, _ := v.parseJSON(data, mediaType); doc != nil {
		if text, fits := doc.whole(limit); fits {
			return text
		}
		const mark = " (cut)"
		text, _ := doc.cut(limit - len(mark))
		return text + mark
	}
	text := strings.TrimSpace(string(data))
	switch {
	case !IsText(mediaType):
		return ""
	case strings.Contains(mediaType, "html") && strings.HasPrefix(text, "<"):
		// A proxy's page: its title says all that there is to know.
		_, title, _ := strings.Cut(strings.Replace(text, "<TITLE>", "<title>", 1), "<title>")
		title, _, _ = strings.Cut(title, "<")
		return strings.TrimSpace("a web page. " + v.brief(html.UnescapeString(strings.TrimSpace(title)), 100))
	}
	return v.brief(text, limit)
}
