package result

import (
	"errors"
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"zero-mcp/httpclient"
	"zero-mcp/spec/prose"
)

// lines is a text reply, redacted, with what _skip leaves out already gone.
type lines struct {
	View
	text    string
	skipped position
}

func (l lines) whole(room int) (string, bool) {
	if l.text == "" {
		return "(no text)", true // some clients refuse an empty block
	}
	return l.text, len(l.text) <= room
}

func (l lines) cut(room int) (string, []cut) {
	if l.Log && l.Skip == nil {
		return newDigest(l.text).within(l.digestRoom(room), "")
	}
	from, to := window(l.text, room, l.keepsEnd())
	return l.text[from:to], textCuts(l.text, from, to, "", l.skipped)
}

// textCuts records that text[from:to] is shown of a text that _skip applies to.
func textCuts(text string, from, to int, path string, skipped position) []cut {
	if skipped.unit == inBytes {
		return []cut{cut{path: path, unit: inBytes, from: from, to: to, total: len(text)}.after(skipped)}
	}
	first := strings.Count(text[:from], "\n")
	whole := cut{path: path, unit: inLines, from: first, to: first + countLines(text[from:to]), total: countLines(text)}
	whole = whole.after(skipped)
	start := strings.LastIndexByte(text[:from], '\n') + 1
	if start == from && (to == len(text) || strings.HasSuffix(text[:to], "\n")) {
		return []cut{whole}
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	part := cut{unit: inBytes, from: from - start, to: min(to-start, len(line)), total: len(line)}
	part.path = fmt.Sprint("line ", whole.to)
	return []cut{whole, part}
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
	to = strings.LastIndexByte(text[:size], '\n') + 1
	if to == 0 {
		to = size
	}
	for to > 0 && !utf8.RuneStart(text[to]) {
		to--
	}
	return 0, to
}

// Message returns what the API said in a failure's body, redacted and within limit bytes.
func (v View) Message(resp *httpclient.Response, limit int) string {
	v.Skip = nil
	v.Log = false
	data, mediaType := decode(resp)
	doc, text, err := v.redact(asString(data), mediaType, resp.Status)
	text = strings.TrimSpace(text)
	switch {
	case errors.Is(err, errBinary), len(data) == 0:
		return ""
	case errors.Is(err, errTooDeep):
		return prose.Clip(err.Error(), limit)
	case err != nil:
		return prose.Clip("a message, which "+err.Error(), limit)
	case doc != nil:
		return doc.clipped(limit)
	case strings.Contains(mediaType, "html") && strings.HasPrefix(text, "<"):
		// A proxy's page: its title says all that there is to know.
		_, title, _ := strings.Cut(strings.Replace(text, "<TITLE>", "<title>", 1), "<title>")
		title, _, _ = strings.Cut(title, "<")
		return strings.TrimSpace("a web page. " + v.brief(html.UnescapeString(strings.TrimSpace(title)), 100))
	}
	return prose.Clip(text, limit)
}

// clipped returns the document within limit bytes, with a mark if that is not all of it.
func (d *document) clipped(limit int) string {
	if text, fits := d.whole(limit); fits {
		return text
	}
	const mark = " (cut)"
	text, _ := d.cut(limit - len(mark))
	return text + mark
}
