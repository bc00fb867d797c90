package result

import (
	"cmp"
	"strings"
	"sync"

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
	pageGroup  // an object of such fields
	mixedGroup // an object that may have them among others
	roleCount
)

var rolesByPhrase = sync.OnceValue(func() map[string]pagingRole {
	roles := map[string]pagingRole{}
	for role, sense := range map[pagingRole]*lexicon.Sense{
		hasMore:    lexicon.HasMore,
		isLast:     lexicon.IsLast,
		totalItems: lexicon.TotalItems,
		totalPages: lexicon.TotalPages,
		pageNumber: lexicon.PageNumber,
		pageSize:   lexicon.PageSize,
		itemOffset: lexicon.ItemOffset,
		lastCursor: lexicon.PageCursor,
		pageDetail: lexicon.PageDetail,
		pageGroup:  lexicon.PageGroup,
		mixedGroup: lexicon.MixedGroup,
	} {
		for _, phrase := range sense.All() {
			roles[phrase] = role
		}
	}
	return roles
})

func roleOf(name string) pagingRole {
	const longestName = 32
	if len(name) > longestName {
		return notPaging
	}
	return roleOfWords(lexicon.Words(name))
}

func roleOfWords(words []string) pagingRole {
	phrase := lexicon.PagingPhrase(words)
	if lexicon.IsNextPage(phrase) {
		return nextPage
	}
	return rolesByPhrase()[phrase]
}

func (r pagingRole) isGroup() bool { return r == pageGroup || r == mixedGroup }

// continues reports whether a field in the role says how to go on from a page, and not what the page is.
func (r pagingRole) continues() bool {
	return r == nextPage || r == hasMore || r == isLast || r == lastCursor
}

// headerRole is roleOf for a header, whose name may start with a vendor's: X-Nomad-NextToken, X-WP-Total.
func headerRole(name string) pagingRole {
	if strings.HasPrefix(name, "Content-") || name == "Date" { // which every response has
		return notPaging
	}
	words := lexicon.Words(strings.TrimPrefix(name, "X-"))
	if role := roleOfWords(words); role != notPaging && !role.isGroup() {
		return role
	}
	if lexicon.Quota.Among(words) {
		return notPaging
	}
	const longestVendor = 2
	for vendor := 1; vendor <= longestVendor && vendor < len(words); vendor++ {
		role := roleOfWords(words[vendor:])
		// A bare "next" or "total" after two words is more likely theirs: X-Job-Run-Next.
		isPhrase := len(strings.Join(words[vendor:], "")) > len("total")
		tellsOfMore := role == nextPage || role == hasMore || role == totalItems || role == totalPages
		if tellsOfMore && (vendor == 1 || isPhrase) {
			return role
		}
	}
	return notPaging
}

// PagingArguments finds, among a read's arguments, the one that asks for another page
// and those that make the API return less.
func PagingArguments(names []string) (page string, narrowing []string) {
	var cursor, counter, after string
	for _, name := range names {
		words := lexicon.Words(name)
		role := roleOfWords(words)
		switch {
		case lexicon.After.Is(name):
			after = name
		case role == nextPage, role == lastCursor, lexicon.AfterItem.Is(name):
			cursor = name
		case role == pageNumber, role == itemOffset:
			counter = name
		case role == pageSize, lexicon.Narrowing.Is(name):
			narrowing = append(narrowing, name)
		}
	}
	return cmp.Or(cursor, counter, after), narrowing
}

// IsPageNumber reports whether an argument counts pages.
func IsPageNumber(name string) bool { return roleOf(name) == pageNumber }

// IsPagingArgument reports whether a parameter of a link to the next page is about pages.
func IsPagingArgument(name string) bool {
	return roleOf(name) != notPaging || lexicon.AfterItem.Is(name) || lexicon.After.Is(name)
}

// isPagingKey reports whether a member is about pages, and so is kept whatever else is dropped.
func isPagingKey(m *value) bool {
	const largest = 2000
	return len(m.raw) <= largest && !m.isArray() && roleOf(m.key) != notPaging
}

// isResource reports whether members are those of one thing, whose "total" or "next" is its own and not a page's.
func isResource(members []value) bool {
	for i := range members {
		if lexicon.Identifier.Is(members[i].key) {
			return true
		}
	}
	return false
}
