// Package result turns an API's response into what an agent reads: redacted,
// narrowed to the fields that it asked for, and cut to a budget in a way that
// stays valid and says what is missing.
//
// JSON is walked lazily. Every value that comes out has been redacted whole, with
// its siblings in view, and the rest of a large reply is only skipped over.
package result

import (
	"bytes"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/media"
)

// MinBudget is the smallest budget that leaves room for a body and a notice.
const MinBudget = 500

// maxImage is the size of the largest image that is passed on: 1 MB once in base64.
const maxImage = 750_000

// A Result is the answer to one call.
type Result struct {
	// Text is the body, or the message of a failure.
	Text string
	// Image, if set, is the body, of type MediaType.
	Image     []byte
	MediaType string
	// Notices are the server's own words about the body.
	Notices []string
	IsError bool
	// Unsettled is set for a write that may have reached the API, and got no answer.
	Unsettled bool
	// Status is that of the API's answer, or 0 if there was none.
	Status int
}

// A View says how to show a response.
type View struct {
	Redactor secret.Redactor
	Scope    secret.Scope
	// Budget bounds the text and the notices together, in bytes.
	Budget int

	// Fields holds the dotted paths to keep, or nothing for all.
	Fields []string
	// Skip is how many items or lines to leave out, or nil if the caller did not say.
	Skip *int
	// Log is set for a reply whose end matters most.
	Log bool

	// CanSelect and CanSkip report whether the tool takes _fields and _skip.
	CanSelect, CanSkip bool
	// Narrowing names the tool's arguments that make the API return less.
	Narrowing []string
	// Paging names the tool's argument that asks for another page, if it has one.
	Paging string
	// Query is that of the request, which may say what page this is.
	Query url.Values
	// Otherwise says how to get the rest when no argument does.
	Otherwise string
}

// keepsEnd reports whether a cut drops the start: that of a log, unless the caller has said where to read from.
func (v View) keepsEnd() bool { return v.Log && v.Skip == nil }

// Success shapes a 2xx response, with the caller's notices among its own.
func (v View) Success(resp *httpclient.Response, notices []string) (Result, error) {
	if resp.Open {
		notices = append(notices, fmt.Sprintf("The stream is still open: this is what came in %s. Call again for more.", httpclient.StreamWindow))
	}
	data, mediaType := decode(resp)
	// What came last is the news in an open stream, in events, and in a stream that cannot be continued.
	v.Log = v.Log || resp.Open || mediaType == "text/event-stream" || media.IsStream(mediaType) && !v.CanSkip
	doc, err := v.parseJSON(data, mediaType)
	if err != nil {
		return Result{}, err
	}

	var r Result
	var content body
	switch {
	case doc != nil:
		misses := doc.checkFields() // before _skip, which may leave nothing to match
		content, notices = doc, slices.Concat(notices, doc.skip(), v.morePages(resp, doc), misses)
	case len(bytes.TrimSpace(data)) == 0:
		r.Text = fmt.Sprintf("Success: %s, with no content.", httpclient.StatusText(resp.Status))
	case isImage(mediaType) && len(data) <= max(maxImage, v.Budget):
		r.Image, r.MediaType = data, mediaType
	case IsText(mediaType):
		text := v.lines(string(data), mediaType)
		content, notices = text, slices.Concat(notices, v.pastTheEnd(text.skipped, text.text == ""), v.morePages(resp, nil))
		if media.IsJSON(mediaType) && !media.IsStream(mediaType) && !resp.Open {
			notices = append(notices, "The reply should be one JSON value and is not, so it is shown as text. It may be incomplete.")
		}
		if v.Fields != nil {
			notices = append(notices, "_fields was not applied: the reply is not JSON.")
		}
	default:
		r.Text = fmt.Sprintf("Success: %s, with %d bytes of %s, which cannot be shown.", httpclient.StatusText(resp.Status), len(resp.Body), v.brief(mediaType, 100))
	}
	notices = append(notices, v.headerNotices(resp)...)
	if content != nil {
		r.Text, notices = v.within(content, doc != nil, notices)
	}
	if doc != nil && doc.tooDeep {
		return Result{}, errTooDeep
	}
	if len(notices) > 0 {
		r.Notices = strings.Split(v.brief(strings.Join(notices, "\n"), v.Budget-len(r.Text)-1), "\n")
	}
	return r, nil
}

// A body can be written whole, or cut.
type body interface {
	// whole returns the body if it takes at most room bytes.
	whole(room int) (text string, fits bool)
	// cut returns the most that fits in room bytes, and what it left out.
	cut(room int) (string, []cut)
}

// within writes a body in the room that the notices leave, and puts the notice of any cut first.
func (v View) within(b body, isJSON bool, notices []string) (string, []string) {
	room := v.Budget
	for _, n := range notices {
		room -= len(n) + 1
	}
	if text, fits := b.whole(max(room, v.Budget/3)); fits {
		return text, notices
	}
	text, cuts := b.cut(max(room-cutNotice, v.Budget/3))
	if len(cuts) == 0 {
		return text, notices
	}
	return text, slices.Insert(notices, 0, v.describe(cuts, isJSON))
}

// decode returns a response's body, as UTF-8 if it is text, and its media type, which it sniffs if none is useful.
func decode(resp *httpclient.Response) (data []byte, mediaType string) {
	contentType := resp.Header.Get("Content-Type")
	data, mediaType = resp.Body, media.Base(contentType)
	if !IsText(mediaType) {
		// Logs and manifests come under many names, and a model refuses an image that is not of its stated type.
		sniffed := media.Base(http.DetectContentType(data))
		if mediaType == "" || isImage(sniffed) || sniffed == "text/html" || IsText(sniffed) && utf8.Valid(data) {
			mediaType = sniffed
		}
	}
	_, params, _ := mime.ParseMediaType(contentType)
	if charset, err := htmlindex.Get(params["charset"]); err == nil && charset != unicode.UTF8 && IsText(mediaType) {
		data, _ = charset.NewDecoder().Bytes(data) // what has no meaning is replaced
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), mediaType
}

// IsText reports whether a media type, without parameters, is shown as text.
func IsText(mediaType string) bool {
	return strings.HasPrefix(mediaType, "text/") || media.IsJSON(mediaType) || media.IsStream(mediaType) ||
		strings.HasSuffix(mediaType, "xml") || strings.HasSuffix(mediaType, "yaml")
}

// isImage reports whether models can look at a media type.
func isImage(mediaType string) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType)
}
