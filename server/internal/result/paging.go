package result

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec/prose"
)

// A NextPage says that the API has more than was read, and how to ask for it.
type NextPage struct {
	// Link is the query of the next page's address, if the API gave one.
	Link url.Values
	// Value is what the tool's paging argument must be, if that is known. It is not redacted.
	Value string
	// Guessed is set if the API did not say which page this is, so that Value may ask for it again.
	Guessed bool

	evidence evidence
	// source is the field or header that names the next page.
	source pagingField
	// total and pages are the numbers of the API's items and pages, or -1.
	total, pages int
}

// Evidence is why there is thought to be a next page.
type evidence int

const (
	byName     evidence = iota // a field or a header names it
	byFlag                     // the reply says that there is more, or counts more pages
	byTotal                    // the reply counts more items than it holds
	byFullPage                 // the page has as many items as were asked for
	bySilence                  // nothing says that this page is the last
)

// nextPage returns the page after p, or nil if p is the last.
func (v View) nextPage(p *page) *NextPage {
	if p.says(hasMore, "false") || p.says(isLast, "true") {
		return nil
	}
	if named := p.fields[nextPage]; !slices.Contains([]string{"", "0", "-1", "false", "null"}, named.value) {
		return v.pageNamed(named, p)
	}

	saysMore := p.says(hasMore, "true") || p.says(isLast, "false")
	total := p.number(totalItems)
	cursor := p.fields[lastCursor]
	// A reply may only echo the cursor that it was asked for.
	cursorMoved := cursor.value != "" && cursor.value != v.Query.Get(v.Paging) && !v.countsPages()
	mayHaveMore := !p.has(nextPage) && v.Paging != "" && p.count > 0 && p.count != total
	if cursorMoved && (saysMore || mayHaveMore) {
		return v.pageNamed(cursor, p)
	}

	number := p.number(pageNumber)
	pages := p.number(totalPages)
	switch {
	case saysMore, max(number, 1) < pages && !p.reaches(total):
		return v.pageCounted(p, byFlag)
	case p.has(nextPage), pages >= 0, p.count == 0, p.reaches(total):
		return nil
	case total > 0:
		return v.pageCounted(p, byTotal)
	case p.count < p.number(pageSize):
		return nil
	case p.count == p.number(pageSize):
		return v.pageAfterFull(p)
	case v.Paging == "":
		return nil
	}
	return v.pageCounted(p, bySilence)
}

// pageAfterFull returns the page that may follow one with all the items that it has room for, or nil.
func (v View) pageAfterFull(p *page) *NextPage {
	next := v.pageCounted(p, byFullPage)
	// An API that gave the cursor of this page, and gives none for another, has ended. A log's limit is its tail.
	if next.Value == "" && (v.Query.Has(v.Paging) || v.Log) {
		return nil
	}
	return next
}

// reaches reports whether the page is known to be the last of a total.
func (p *page) reaches(total int) bool {
	size := max(p.number(pageSize), p.count)
	before := max(p.number(itemOffset), (p.number(pageNumber)-1)*size, 0)
	isShort := before > 0 && p.count < size
	return total >= 0 && p.count > 0 && (before+p.count >= total || isShort)
}

// countsPages reports whether the tool's paging argument is a number, and not a cursor.
func (v View) countsPages() bool {
	role := roleOf(v.Paging)
	return role == pageNumber || role == itemOffset
}

// pageNamed returns the page that a field gives as a cursor, a number or an address.
func (v View) pageNamed(field pagingField, p *page) *NextPage {
	next := &NextPage{evidence: byName, source: field, Link: linkQuery(field.value)}
	isPath := next.Link == nil && strings.Contains(field.value, "/")
	if field.value == "true" || isPath && roleOf(v.Paging) == pageNumber {
		return v.pageCounted(p, byFlag)
	}
	if next.Link != nil {
		next.Value = next.Link.Get(v.Paging)
	} else if !strings.Contains(field.value, "://") {
		next.Value = field.value
	}
	return next
}

// pageCounted returns the page that follows by its number, its offset or its last item.
func (v View) pageCounted(p *page, why evidence) *NextPage {
	next := &NextPage{
		Value:    p.end.value,
		evidence: why,
		source:   p.end,
		total:    p.number(totalItems),
		pages:    p.number(totalPages),
	}
	asked, err := strconv.Atoi(v.Query.Get(v.Paging))
	switch roleOf(v.Paging) {
	case pageNumber:
		if err != nil {
			asked = p.number(pageNumber)
		}
		// Pages are counted from 0 or from 1, and to take the wrong one would lose a page.
		next.Guessed = asked < 0
		next.Value = strconv.Itoa(max(asked, 0) + 1)
	case itemOffset:
		if err != nil {
			asked = p.number(itemOffset)
		}
		next.Value = strconv.Itoa(max(asked, 0) + p.count)
	default:
	}
	return next
}

// linkQuery returns the query of an address, or nil for anything else.
func linkQuery(address string) url.Values {
	u, err := url.Parse(address)
	if err != nil || !strings.Contains(u.RawQuery, "=") {
		return nil
	}
	return u.Query()
}

// morePages returns a notice if the API has more than this reply holds. Doc is nil for text.
func (v View) morePages(resp *httpclient.Response, doc *document) []string {
	if v.Joined {
		return nil
	}
	p := v.readPage(resp, doc)
	next := v.nextPage(p)
	if next == nil || next.evidence == bySilence {
		return v.earlierLines(resp, doc)
	}
	notice := v.describeNext(next, p.count)
	if v.CanPage && (next.Value != "" || next.Link != nil) {
		notice += " Or add _pages=100 to read them in one call."
	}
	return []string{notice}
}

// describeNext says that count items are not all, and how to go on.
func (v View) describeNext(next *NextPage, count int) string {
	const partial = "The API has more pages, so this is a partial answer. "
	callAgain := "Call again with the next " + cmp.Or(v.Paging, "page") + "."
	if next.source.name != "" {
		callAgain = v.howToContinue(next.source)
	} else if next.evidence == byFullPage && v.Paging == "" {
		callAgain = "Call again with a larger limit."
	}
	switch next.evidence {
	case byName, byFlag:
		return partial + callAgain
	case byTotal:
		return fmt.Sprintf("This is one page: it has %d of the API's %d items. "+
			"Read the other pages (%s) before you conclude.",
			count, next.total, cmp.Or(v.Paging, "see the tool's arguments"))
	case bySilence:
		return "The API may have more. " + callAgain
	default:
		return "This page is full, so the API may have more. " + callAgain
	}
}

func (v View) howToContinue(field pagingField) string {
	const longest = 300
	value := field.shown
	if query := linkQuery(value); query != nil {
		if !query.Has(v.Paging) {
			_, rawQuery, _ := strings.Cut(value, "?")
			return "The next one is at ?" + prose.Clip(rawQuery, longest) + "."
		}
		value = query.Get(v.Paging)
	}
	if v.Paging == "" || value == "" || len(value) > longest || strings.Contains(value, "://") {
		return fmt.Sprintf("Continue from %q.", field.name)
	}
	advice := fmt.Sprintf("When you have read all of this page, call again with %s=%q", v.Paging, value)
	if v.Skip != nil {
		advice += " and no _skip"
	}
	return advice + "."
}
