package result

import (
	"slices"
	"strings"

	"zero-mcp/httpclient"
)

// headerNotices passes on the headers that say where something is or how it is paged.
func (v View) headerNotices(resp *httpclient.Response) []string {
	var headers []string
	for name, values := range resp.Header {
		switch name {
		case "Location", "Content-Location", "Operation-Location", "Link", "Content-Range":
		default:
			if !isPagingHeader(name) {
				continue
			}
		}
		headers = append(headers, name+": "+v.brief(unsigned(strings.Join(values, ", ")), 600))
	}
	slices.Sort(headers)
	return headers
}

func isPagingHeader(name string) bool {
	mayBe := strings.HasPrefix(name, "X-") || strings.HasPrefix(name, "Pag") || strings.HasPrefix(name, "Next") || strings.HasPrefix(name, "Total")
	return mayBe && roleOf(name) != notPaging && roleOf(name) != pageGroup
}

// unsigned drops the query of a signed address, which is a credential.
func unsigned(address string) string {
	before, query, _ := strings.Cut(address, "?")
	if query = strings.ToLower(query); strings.Contains(query, "signature=") || strings.Contains("&"+query, "&sig=") {
		return before + " (its signed query is left out)"
	}
	return address
}

// Location returns a response's Location header, fit to show.
func (v View) Location(resp *httpclient.Response) string {
	return v.brief(unsigned(resp.Header.Get("Location")), 300)
}
