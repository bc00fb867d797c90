package result

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// A pagingRole is what a field, a header or an argument says about pages.
type pagingRole int

const (
	notPaging pagingRole = iota
	nextPage             // where the next page is; empty on the last
	hasMore              // true unless this page is the last
	isLast               // true if it is
	totalItems
	totalPages
	pageNumber
	pageSize
	itemOffset
	lastCursor // where this page ends, or began
	pageDetail // anything else that helps to page
	pageGroup  // an object that holds such fields
)

// nextPlace matches what may follow "next" in the name of a page, but not of a date or a step.
var nextPlace = regexp.MustCompile(`^((page|cursor|token|marker|offset|url|uri|link|continuation|range)+(id|key|number)?)?$`)

func roleOf(name string) pagingRole {
	const longestName = 32
	if len(name) > longestName {
		return notPaging
	}
	name = inEnglish(strings.TrimPrefix(name, "X-"))
	name = cmp.Or(strings.TrimPrefix(name, "pagination"), name)
	switch name {
	case "continuationtoken", "continue", "cursornext", "pagenext":
		return nextPage
	case "hasmore", "hasmorepages", "hasmoreitems", "hasnext", "hasnextpage", "more", "moreitems", "istruncated":
		return hasMore
	case "last", "islast", "islastpage":
		return isLast
	case "total", "totalcount", "totalitems", "totalresults", "totalelements", "totalrecords", "counttotalitems":
		return totalItems
	case "totalpages", "pagecount", "countpages", "lastpage":
		return totalPages
	case "page", "currentpage", "pagecurrent", "pagenumber", "numberpage":
		return pageNumber
	case "limit", "perpage", "itemsperpage", "pagesize", "sizepage", "maxitems":
		return pageSize
	case "offset", "pageoffset":
		return itemOffset
	case "cursor", "endcursor", "pagecursor", "pagetoken":
		return lastCursor
	case "after", "count", "prev", "previous", "prevcursor", "prevpage", "truncated":
		return pageDetail
	case "pagination", "metadata", "parametros", "resultinfo", "paging", "pageinfo", "meta", "links", "pages", "cursors", "responsemetadata":
		return pageGroup
	}
	if place, ok := strings.CutPrefix(name, "next"); ok && nextPlace.MatchString(place) {
		return nextPage
	}
	return notPaging
}

// PagingArguments finds, among a read's arguments, the one that asks for another page and those that make the API return less.
func PagingArguments(names []string) (page string, narrowing []string) {
	var counted string
	for _, name := range names {
		switch role, folded := roleOf(name), lexicon.Fold(name); {
		case role == nextPage, role == lastCursor, folded == "startingafter", folded == "marker":
			page = name
		case role == pageNumber, role == itemOffset:
			counted = name
		case folded == "after", folded == "pageafter":
			counted = cmp.Or(counted, name)
		case role == pageSize, slices.Contains([]string{"tail", "lines", "since", "until", "search", "filter"}, folded):
			narrowing = append(narrowing, name)
		}
	}
	return cmp.Or(page, counted), narrowing
}

// inEnglish folds a name, with one English word for each that means the same about pages.
func inEnglish(name string) string {
	words := lexicon.Words(name)
	for i, word := range words {
		if english, known := pagingWords[word]; known {
			words[i] = english
		}
	}
	return strings.Join(words, "")
}

var pagingWords = map[string]string{
	"results": "items", "elements": "items", "records": "items", "entries": "items",
	"itens": "items", "resultados": "items", "elementos": "items", "registros": "items",
	"pagina": "page", "paginas": "pages", "paginacao": "pagination", "proximo": "next", "proxima": "next",
	"tem": "has", "possui": "has", "mais": "more", "ultima": "last", "atual": "current", "numero": "number",
	"quantidade": "count", "tamanho": "size", "limite": "limit", "por": "per", "de": "", "da": "", "odata": "",
}
