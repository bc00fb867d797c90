// Package result turns an API's response into what an agent reads, in three stages:
//
//   - Redact (redact.go) gives a JSON document or a text from which no secret can be read.
//   - Narrow keeps what the agent asked for: _fields, then _jq, then _grep or _skip.
//   - Cut fits the rest to a budget, in a way that stays valid and says what is missing.
//
// A document is redacted lazily. Each value is judged as it is reached, with its siblings
// in view, and the rest of a large reply is only skipped over. Paging is read before any
// narrowing, so that no query can make a partial answer look whole.
package result

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/logs"
	"zero-mcp/spec"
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
	// Reply is what the contract says of the response, if it is known.
	Reply spec.Reply
	// Budget bounds the text and the notices together, in bytes.
	Budget int

	// Fields holds the dotted paths to keep, or nothing for all.
	Fields []string
	// JQ, if set, runs the caller's program on redacted JSON.
	JQ func(input []byte) ([]byte, error)
	// Grep, if set, chooses the lines to show.
	Grep *logs.Pattern
	// Skip is how many items or lines to leave out, or nil if the caller did not say.
	Skip *int
	// Log is set for a reply whose errors and end matter most.
	Log bool
	// ETag is set if the agent has a use for that header.
	ETag bool

	// These report whether the tool takes _fields and _jq, _skip, _grep, and _pages.
	CanSelect, CanSkip, CanGrep, CanPage bool
	// Narrowing names the tool's arguments that make the API return less.
	Narrowing []string
	// Paging names the tool's argument that asks for another page, if it has one.
	Paging string
	// Query is that of the request, which may say what page this is.
	Query url.Values
	// Joined is set for a response made by [Pages], whose notice the caller has.
	Joined bool
	// Otherwise says how to get the rest when no argument does.
	Otherwise string

	// latest is set for a stream, of which the news is what came last.
	latest bool
	// startLost is set for a stream that sent more than is kept.
	startLost bool
}

// keepsEnd reports whether a cut drops the start, which it does not once the caller has said where to read from.
func (v View) keepsEnd() bool { return (v.Log || v.latest) && v.Skip == nil }

func (v View) skipCount() int {
	if v.Skip == nil {
		return 0
	}
	return *v.Skip
}

// Success shapes a 2xx response, with the caller's notices among its own.
func (v View) Success(resp *httpclient.Response, notices []string) (Result, error) {
	if resp.Open {
		notices = append(notices, stillOpen(resp))
	}
	v.startLost = resp.Dropped > 0
	data, mediaType := decode(resp)
	v.latest = resp.Open || mediaType == "text/event-stream" || media.IsStream(mediaType) && !v.CanSkip
	if len(bytes.TrimSpace(data)) == 0 {
		return v.finish(resp, succeeded(resp, "no content."), nil, notices), nil
	}
	if isImage(mediaType) && len(data) <= max(maxImage, v.Budget) {
		return v.finish(resp, Result{Image: data, MediaType: mediaType}, nil, notices), nil
	}

	doc, text, err := v.redact(asString(data), mediaType, resp.Status)
	if reason, ok := errors.AsType[notShown](err); ok {
		what := fmt.Sprintf("%d bytes of %s, which %s.", len(resp.Body), v.brief(mediaType, 100), reason)
		return v.finish(resp, succeeded(resp, what), nil, notices), nil
	}
	if err != nil {
		return Result{}, err
	}
	if doc != nil {
		return v.showJSON(resp, doc, notices)
	}
	if media.IsJSON(mediaType) && !media.IsStream(mediaType) && !resp.Open {
		notices = append(notices, notOneValue)
	}
	return v.showText(resp, text, notices), nil
}

const notOneValue = "The reply should be one JSON value and is not, so it is shown as text. It may be incomplete."

func succeeded(resp *httpclient.Response, with string) Result {
	return Result{Text: "Success: " + httpclient.StatusText(resp.Status) + ", with " + with}
}

func stillOpen(resp *httpclient.Response) string {
	if resp.Dropped > 0 {
		return fmt.Sprintf("The stream is still open, and sent more than is kept: this is the end of what came, "+
			"without its first %d bytes, which no search or skip reaches. Call again for more.", resp.Dropped)
	}
	return fmt.Sprintf("The stream is still open: this is what came in %s. Call again for more.",
		httpclient.StreamWindow)
}

func (v View) showJSON(resp *httpclient.Response, doc *document, notices []string) (Result, error) {
	notices = append(notices, v.morePages(resp, doc)...)
	notices = append(notices, doc.selectFields()...)
	if v.JQ != nil {
		output, hints, err := doc.query()
		if failure, ok := errors.AsType[queryFailure](err); ok {
			return v.finish(resp, Result{Text: string(failure), IsError: true}, nil, notices), nil
		}
		if err != nil {
			return Result{}, err
		}
		doc = output
		notices = append(notices, hints...)
	}

	var content body = doc
	if v.Grep != nil {
		found := doc.grep()
		content = found
		notices = slices.Insert(notices, 0, found.summary())
	} else {
		notices = slices.Insert(notices, 0, doc.skip()...)
	}
	r := doc.finish(resp, Result{}, content, notices)
	if doc.tooDeep {
		return Result{}, errTooDeep
	}
	return r, nil
}

func (v View) showText(resp *httpclient.Response, text string, notices []string) Result {
	notices = append(notices, v.morePages(resp, nil)...)
	if v.Fields != nil {
		notices = append(notices, "_fields was not applied: the reply is not JSON.")
	}
	if v.JQ != nil {
		notices = append(notices, "_jq was not applied: the reply is not JSON.")
	}
	v.CanSelect = false
	if v.Grep != nil {
		found := v.newMatches()
		found.search("", linesOf(text))
		return v.finish(resp, Result{}, found, slices.Insert(notices, 0, found.summary()))
	}
	rest, skipped := v.skipText(text)
	notices = slices.Insert(notices, 0, v.pastTheEnd(skipped, rest == "")...)
	return v.finish(resp, Result{}, lines{v, rest, skipped}, notices)
}

// A body can be written whole, or cut.
type body interface {
	// whole returns the body if it takes at most room bytes.
	whole(room int) (text string, fits bool)
	// cut returns the most that fits in room bytes, and what it left out.
	cut(room int) (string, []cut)
}

// finish adds a body, if there is one, and the notices to a result, all within the budget.
func (v View) finish(resp *httpclient.Response, r Result, content body, notices []string) Result {
	notices = append(notices, v.headerNotices(resp)...)
	if content != nil {
		r.Text, notices = v.within(content, notices)
	}
	if len(notices) > 0 {
		r.Notices = strings.Split(v.brief(strings.Join(notices, "\n"), v.Budget-len(r.Text)-1), "\n")
	}
	return r
}

// within writes a body in the room that the notices leave, and puts the notice of any cut first.
func (v View) within(b body, notices []string) (string, []string) {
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
	return text, slices.Insert(notices, 0, v.describe(cuts))
}
