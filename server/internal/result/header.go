package result

import (
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/prose"
)

// headerNotices passes on the headers that say where something is, which version it is or how it is paged.
func (v View) headerNotices(resp *httpclient.Response) []string {
	var headers []string
	for name, values := range resp.Header {
		if v.showsHeader(name) {
			value := v.headerValue(name, unsigned(strings.Join(values, ", ")))
			headers = append(headers, strings.Replace(name, "Etag", "ETag", 1)+": "+prose.Clip(value, 600))
		}
	}
	slices.Sort(headers)
	return headers
}

func (v View) showsHeader(name string) bool {
	switch name {
	case "Location", "Content-Location", "Operation-Location", "Link", "Content-Range":
		return true
	case "Etag":
		return v.ETag
	}
	return headerRole(name) != notPaging
}

// headerValue redacts a header, in which a cursor may look like a secret, and stays.
func (v View) headerValue(name, value string) string {
	if headerRole(name).continues() {
		return v.Redactor.Value(secret.Scope{}.Field("cursor"), value)
	}
	return v.Redactor.Text(value)
}

// unsigned drops the query of a signed address, which is a credential.
func unsigned(address string) string {
	before, query, _ := strings.Cut(address, "?")
	query = strings.ToLower(query)
	if strings.Contains(query, "signature=") || strings.Contains("&"+query, "&sig=") {
		return before + " (its signed query is left out)"
	}
	return address
}

// Location returns a response's Location header, fit to show.
func (v View) Location(resp *httpclient.Response) string {
	return v.brief(unsigned(resp.Header.Get("Location")), 300)
}
