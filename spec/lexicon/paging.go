package lexicon

import (
	"strings"
	"sync"
)

// pagingSynonyms holds the words that mean the same in a name about pages. The first of each stands for the rest.
var pagingSynonyms = []*Sense{
	{english: `items results elements records entries`, portuguese: `itens resultados elementos registros`},
	{english: `page`, portuguese: `pagina`},
	{english: `pages`, portuguese: `paginas`},
	{english: `pagination`, portuguese: `paginacao`},
	{english: `next`, portuguese: `proximo proxima`},
	{english: `previous prev`, portuguese: `anterior`},
	{english: `has`, portuguese: `tem possui`},
	{english: `more`, portuguese: `mais`},
	{english: `last`, portuguese: `ultima`},
	{english: `current`, portuguese: `atual`},
	{english: `number`, portuguese: `numero`},
	{english: `count`, portuguese: `quantidade`},
	{english: `size`, portuguese: `tamanho`},
	{english: `limit`, portuguese: `limite`},
	{english: `offset`, portuguese: `deslocamento`},
	{english: `per`, portuguese: `por`},
	{english: `parameters`, portuguese: `parametros`},
	{english: `metadata`, portuguese: `metadados`},
}

var (
	pagingFiller = &Sense{english: `x odata`, portuguese: `de da`}

	standardPagingWord = sync.OnceValue(func() map[string]string {
		standard := map[string]string{}
		for _, sense := range pagingSynonyms {
			words := sense.All()
			for _, word := range words {
				standard[word] = words[0]
			}
		}
		for _, word := range pagingFiller.All() {
			standard[word] = ""
		}
		return standard
	})
)

// PagingPhrase joins a name's words as the senses below spell them, whatever their language:
// "X-Total-Count" gives totalcount, and "paginacao.itensPorPagina" gives itemsperpage.
func PagingPhrase(words []string) string {
	var phrase string
	for _, word := range words {
		if standard, known := standardPagingWord()[word]; known {
			word = standard
		}
		phrase += word
	}
	if rest, _ := strings.CutPrefix(phrase, "pagination"); rest != "" {
		return rest
	}
	return phrase
}

// IsNextPage reports whether a phrase names the next page, as nextpagetoken does and nextrun does not.
func IsNextPage(phrase string) bool {
	rest, isNext := strings.CutPrefix(phrase, "next")
	if !isNext {
		return continuation.Has(phrase)
	}
	for _, word := range pagePlace.All() {
		if after, found := strings.CutPrefix(rest, word); found {
			return pagePlaceKind.Has(after) || IsNextPage("next"+after)
		}
	}
	return rest == ""
}

var (
	pagePlace     = &Sense{english: `page cursor token marker offset url uri link continuation range`}
	pagePlaceKind = &Sense{english: `id key number`}
	continuation  = &Sense{english: `continuation continuationtoken continue cursornext pagenext`}
)

// What a field, a header or an argument says about pages, each as a [PagingPhrase].
var (
	// HasMore is true unless a page is the last, and IsLast is true if it is.
	HasMore = &Sense{english: `hasmore hasmorepages hasmoreitems hasnext hasnextpage more moreitems istruncated`}
	IsLast  = &Sense{english: `last islast islastpage`}

	TotalItems = &Sense{english: `total totalcount totalitems counttotalitems`}
	TotalPages = &Sense{english: `totalpages pagecount countpages lastpage`}
	PageNumber = &Sense{english: `page currentpage pagecurrent pagenumber numberpage pagenum pageno pageindex`}
	PageSize   = &Sense{english: `limit perpage itemsperpage pagesize sizepage maxitems pagelimit`}
	ItemOffset = &Sense{english: `offset pageoffset skip startat startindex`}
	// PageCursor is where a page ends, or began.
	PageCursor = &Sense{english: `cursor endcursor pagecursor pagetoken skiptoken after aftercursor bookmark`}
	// PageDetail is anything else that helps to page.
	PageDetail = &Sense{english: `count previous previouscursor previouspage truncated`}
	// PageGroup is an object of such fields, and MixedGroup one that may have them among others.
	PageGroup  = &Sense{english: `pagination resultinfo paging pageinfo pages cursors`}
	MixedGroup = &Sense{english: `meta metadata links parameters responsemetadata`}

	// AfterItem is an argument that takes the identifier of the last item read.
	AfterItem = &Sense{english: `startingafter marker afterid`}
	// After is an argument that takes a cursor, unless it takes a date.
	After = &Sense{english: `after pageafter`}
)

var (
	// Narrowing is an argument that makes an API return less.
	Narrowing = &Sense{
		english:    `since until search filter`,
		portuguese: `desde ate busca filtro`,
		includes:   []*Sense{LogTail},
	}
	// LogTail is one that asks for a log's last lines.
	LogTail = &Sense{
		english:    `tail taillines lines`,
		portuguese: `linhas`,
	}
	// Quota starts the name of a header that counts requests, and not items.
	Quota = &Sense{
		english:    `rate ratelimit quota`,
		portuguese: `cota`,
	}
	// LinkTarget is the field of a link that holds its address.
	LinkTarget = &Sense{english: `href url uri`}
)
