package result

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec/media"
	"zero-mcp/spec/prose"
)

// maxJoined is how many bytes of pages are enough for one call.
const maxJoined = 16 << 20

// Pages gathers the pages of one read, and joins them. The zero value is ready to use.
type Pages struct {
	view  View // of the last page
	last  *httpclient.Response
	next  *NextPage
	items int
	size  int
	// longest is the most items that a page has had.
	longest int

	// A page is in docs if the first was JSON, and otherwise in text.
	docs []*document
	text []byte
	// lists holds each page's list as it came.
	lists []string
}

// The reasons why a page is not added.
var (
	// ErrRepeated is for a page with the same list as an earlier one.
	ErrRepeated   = errors.New("the API repeated a page")
	errOtherShape = errors.New("the next page is not of the same kind")
)

// Add takes a successful response, with the view of its own request.
func (p *Pages) Add(v View, resp *httpclient.Response) error {
	if v.Reply.MarksUnknown(resp.Status) {
		return errMarksUnknown
	}
	data, mediaType := decode(resp)
	doc, err := v.parseJSON(asString(data), mediaType)
	if err != nil {
		return err
	}
	page := v.readPage(resp, doc)
	isNothing := len(data) == 0 || doc != nil && doc.root.raw == "null"
	if p.Count() > 0 && isNothing {
		p.next = nil
		return nil
	}
	if p.Count() > 0 && !p.fits(doc, mediaType) {
		return errOtherShape
	}

	list := asString(data)
	if page.list != nil {
		list = page.list.raw
	}
	isEmpty := doc != nil && page.count == 0 || list == ""
	if !isEmpty && slices.Contains(p.lists, list) {
		return ErrRepeated
	}
	p.lists = append(p.lists, list)
	if doc != nil {
		p.docs = append(p.docs, doc)
	} else {
		p.addText(data)
	}
	p.view = v
	p.last = resp
	p.items += page.count
	p.size += len(resp.Body)
	wasNamed := p.next != nil && p.next.evidence == byName
	p.next = v.nextPage(page)
	if p.next != nil && p.isComplete(page, wasNamed) {
		p.next = nil
	}
	p.longest = max(p.longest, page.count)
	return nil
}

func (p *Pages) fits(doc *document, mediaType string) bool {
	if p.docs == nil {
		return doc == nil && IsText(mediaType)
	}
	return doc != nil && doc.root.raw[0] == p.docs[0].root.raw[0]
}

// isComplete reports whether the pages together show that there is no next one, which none did by itself.
// An API that named this page would have named another.
func (p *Pages) isComplete(last *page, wasNamed bool) bool {
	switch p.next.evidence {
	case byFullPage:
		return wasNamed
	case byFlag: // the last of the pages that are counted from 0 looks like the last but one
		return p.Count() == p.next.pages
	case byTotal:
		return p.items >= p.next.total
	case bySilence:
		return wasNamed || last.count < p.longest || p.next.Value == ""
	default:
		return false
	}
}

func (p *Pages) addText(text []byte) {
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n")) {
		p.text = append(p.text, '\n')
	}
	p.text = append(p.text, text...)
}

// Count returns how many pages there are.
func (p *Pages) Count() int { return len(p.lists) }

// Next returns the page after the last, or nil if the API has no more.
func (p *Pages) Next() *NextPage { return p.next }

// Full reports whether the pages take all the room that one call has.
func (p *Pages) Full() bool { return p.size >= maxJoined }

// Notice says that the API has more, and why it was not read. It is empty if there is no more.
func (p *Pages) Notice(reason error) []string {
	// An API that never spoke of pages, and ignores the request for another, has sent all that it has.
	if p.next == nil || p.next.evidence == bySilence && errors.Is(reason, ErrRepeated) {
		return nil
	}
	notice := "Read " + prose.Count(p.Count(), "page")
	if reason != nil {
		notice += fmt.Sprintf(", and stopped: %v", reason)
	}
	notice += ". " + p.view.describeNext(p.next, p.items)
	if reason == nil {
		notice += " Or raise _pages (up to 100) or the size of a page."
	}
	return []string{notice}
}

// Joined returns one response in the first page's shape, with all the lists' items.
// What says how to go on, in its body and its headers, is the last page's.
func (p *Pages) Joined() *httpclient.Response {
	if p.Count() == 1 {
		return p.last
	}
	joined := &httpclient.Response{Status: p.last.Status, Header: p.last.Header.Clone(), Body: p.text}
	// The pages have been decoded.
	joined.Header.Set("Content-Type", media.Base(joined.Header.Get("Content-Type")))
	joined.Header.Del("Etag")
	if p.docs != nil {
		var roots []string
		for _, doc := range p.docs {
			roots = append(roots, doc.root.raw)
		}
		joined.Body = appendJoined(make([]byte, 0, p.size), roots, 0)
	}
	return joined
}

// appendJoined appends the one value that stands for those at the same place of each page.
func appendJoined(out []byte, values []string, depth int) []byte {
	first := values[0]
	if i := slices.IndexFunc(values, func(raw string) bool { return raw != "null" }); i > 0 {
		first = values[i]
	}
	values = slices.DeleteFunc(values, func(raw string) bool { return raw[0] != first[0] })
	allSame := !slices.ContainsFunc(values, func(raw string) bool { return raw != first })
	switch {
	case allSame, depth > listDepth:
		return append(out, first...)
	case first[0] == '[':
		return appendItems(out, values)
	case first[0] == '{':
		return appendMembers(out, values, depth)
	}
	return append(out, first...)
}

func appendItems(out []byte, arrays []string) []byte {
	out = append(out, '[')
	for _, array := range arrays {
		if items := strings.TrimSpace(array[1 : len(array)-1]); items != "" {
			out = append(separate(out), items...)
		}
	}
	return append(out, ']')
}

func appendMembers(out []byte, objects []string, depth int) []byte {
	var keys []string
	values := map[string][]string{}
	inLast := map[string]string{}
	for i, object := range objects {
		scanParts(object, func(rawKey, raw string, _ int) bool {
			if values[rawKey] == nil {
				keys = append(keys, rawKey)
			}
			values[rawKey] = append(values[rawKey], raw)
			if i == len(objects)-1 {
				inLast[rawKey] = raw
			}
			return true
		})
	}

	out = append(out, '{')
	for _, key := range keys {
		name := unquote(key)
		// An object that the last page lacks must not keep an earlier page's cursor.
		if values[key][0][0] == '{' && !strings.HasPrefix(inLast[key], "{") {
			values[key] = append(values[key], "{}")
		}
		if !roleOf(name).continues() && !isLinks(name, values[key][0]) {
			out = appendJoined(append(append(separate(out), key...), ':'), values[key], depth+1)
		} else if inLast[key] != "" {
			out = append(append(append(separate(out), key...), ':'), inLast[key]...)
		}
	}
	return append(out, '}')
}
