package result

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// isPagingKey reports whether a member is about pages, and so is kept whatever else is dropped.
func isPagingKey(m *value) bool {
	const largest = 2000
	return len(m.raw) <= largest && !m.isArray() && roleOf(m.key) != notPaging
}

// isResource reports whether members are those of one thing, whose "total" or "next" is its own and not a page's.
func isResource(members []value) bool {
	for i := range members {
		if key := members[i].key; key == "id" || key == "uuid" {
			return true
		}
	}
	return false
}

// pages is what a response says of its pages: for each role, the first field found.
type pages [pageGroup + 1]struct{ name, value string }

func (p *pages) add(role pagingRole, name, value string) {
	if p[role].name == "" {
		p[role].name, p[role].value = name, value
	}
}

// number returns the value in a role, or -1.
func (p *pages) number(role pagingRole) int {
	if n, err := strconv.ParseUint(p[role].value, 10, 31); err == nil {
		return int(n)
	}
	return -1
}

// read notes the paging fields of an object, of the groups in it, and of the objects on the way to the list.
func (p *pages) read(d *document, v *value) {
	const deepest = 4
	if !v.isObject() || v == d.list || v.depth > deepest {
		return
	}
	resource := isResource(d.split(v))
	if resource && !v.holdsList {
		return
	}
	for m := range d.parts(v) {
		switch role := roleOf(m.key); {
		case m.holdsList, role == pageGroup:
			p.read(d, m)
		case m.isArray(), resource && (role != nextPage && role != hasMore || len(lexicon.Words(m.key)) < 2):
		case m.isObject() && role == nextPage && m.count > 0:
			p.add(role, m.key, cmp.Or(d.scalar(d.member(m, "href")), d.scalar(d.member(m, "url")), d.scalar(d.member(m, d.Paging)), "true"))
		case role != notPaging:
			p.add(role, m.key, d.scalar(m))
		}
	}
}

// morePages returns a notice if the API has more than this reply holds. Doc is nil for text.
func (v View) morePages(resp *httpclient.Response, doc *document) []string {
	var p pages
	count := 0
	if doc != nil && (doc.list != nil || v.Fields != nil) {
		p.read(doc, &doc.root)
	}
	if doc != nil && doc.list != nil && !doc.list.isString() {
		count = doc.skipped.n + doc.list.count
	}
	for _, name := range slices.Sorted(maps.Keys(resp.Header)) {
		if isPagingHeader(name) {
			p.add(roleOf(name), name, v.Redactor.Text(resp.Header.Get(name)))
		}
	}
	if links := resp.Header.Values("Link"); nextLink(links) != "" {
		p.add(nextPage, "Link", v.Redactor.Text(nextLink(links)))
	}
	for name := range v.Query {
		if role := roleOf(name); role == pageNumber || role == pageSize || role == itemOffset {
			p.add(role, name, v.Query.Get(name))
		}
	}

	next, cursor := p[nextPage], p[lastCursor]
	// A reply may only echo the cursor that it was asked for.
	advances := cursor.value != "" && cursor.value != v.Query.Get(v.Paging) && roleOf(v.Paging) != pageNumber && roleOf(v.Paging) != itemOffset
	page, pageCount, total := p.number(pageNumber), p.number(totalPages), p.number(totalItems)
	more := p[hasMore].value == "true" || p[isLast].value == "false"
	switch {
	case p[hasMore].value == "false", p[isLast].value == "true":
	case !slices.Contains([]string{"", "0", "false", "-1"}, next.value):
		return []string{morePagesNotice + v.howToContinue(next.name, next.value)}
	case advances && (more || next.name == "" && v.Paging != "" && count > 0 && count != total):
		return []string{morePagesNotice + v.howToContinue(cursor.name, cursor.value)}
	case more, page >= 0 && max(page, 1) < pageCount && !p.reaches(total, count):
		return []string{morePagesNotice + "Call again with the next " + cmp.Or(v.Paging, "page") + "."}
	case next.name != "", page >= 0 && pageCount >= 0:
	case count > 0 && total > 0 && !p.reaches(total, count):
		return []string{fmt.Sprintf("This is one page: it has %d of the API's %d items. Read the other pages (%s) before you conclude.",
			count, total, cmp.Or(v.Paging, "see the tool's arguments"))}
	}
	return nil
}

// reaches reports whether this page of count items is known to be the last of a total.
func (p *pages) reaches(total, count int) bool {
	size := max(p.number(pageSize), count)
	before := max(p.number(itemOffset), (p.number(pageNumber)-1)*size, 0)
	return total >= 0 && count > 0 && (before+count >= total || before > 0 && count < size)
}

const morePagesNotice = "The API has more pages, so this is a partial answer. "

func (v View) howToContinue(name, value string) string {
	if u, err := url.Parse(value); err == nil && u.RawQuery != "" {
		if value = u.Query().Get(v.Paging); value == "" {
			return "The next one is at ?" + prose.Clip(u.RawQuery, 300) + "."
		}
	}
	if v.Paging == "" || len(value) > 300 || strings.Contains(value, "://") || value == "true" {
		return fmt.Sprintf("Continue from %q.", name)
	}
	advice := fmt.Sprintf("When you have read all of this page, call again with %s=%q", v.Paging, value)
	if v.Skip != nil {
		advice += " and no _skip"
	}
	return advice + "."
}

// nextLink returns the target of rel="next" in Link headers.
func nextLink(headers []string) string {
	for link := range strings.SplitSeq(strings.Join(headers, ","), "<") {
		target, params, _ := strings.Cut(link, ">")
		if _, rel, _ := strings.Cut(params, "rel="); slices.Contains(lexicon.Words(rel), "next") {
			return target
		}
	}
	return ""
}
