package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"zero-mcp/httpclient"
)

const (
	// catalogPath is where an origin lists its APIs (RFC 9727).
	catalogPath = "/.well-known/api-catalog"
	// serviceDesc is the relation of a link to an API's description (RFC 8631).
	serviceDesc = "service-desc"
	// maxPage is how much of a web page is searched, in bytes.
	maxPage = 1 << 20
)

// linksOf returns the addresses on the API's origin that a page names as its description.
func (s *search) linksOf(page *answer) []string {
	doc := page.doc
	// The root of an API is often a 404 or a 401, and has the header all the same.
	if refusal, ok := errors.AsType[*httpclient.StatusError](page.err); ok {
		address, _ := url.Parse(page.address) // it has been fetched
		doc = &httpclient.Document{URL: address, Links: refusal.Links}
	}
	if doc == nil || !s.Client.IsOnOrigin(doc.URL) {
		return nil
	}
	targets := slices.Concat(
		catalogLinks(doc, s.Client.BaseURL()),
		httpclient.LinkTargets(doc.Links, serviceDesc),
		htmlLinks(doc.Body),
	)
	var addresses []string
	for _, target := range targets {
		address, err := doc.URL.Parse(target)
		if err == nil && address.User == nil && s.Client.IsOnOrigin(address) {
			address.Fragment = ""
			addresses = append(addresses, address.String())
		}
	}
	return addresses
}

// A catalogEntry is one API of a linkset (RFC 9264).
type catalogEntry struct {
	Anchor       string `json:"anchor"`
	Descriptions []struct {
		Href string `json:"href"`
	} `json:"service-desc"`
}

// catalogLinks returns the descriptions of the catalogue's API that is nearest to the base URL.
// Where it lists several and none fits, it returns none rather than another API's.
func catalogLinks(doc *httpclient.Document, baseURL string) []string {
	var catalog struct {
		Entries []catalogEntry `json:"linkset"`
	}
	_ = json.Unmarshal(doc.Body, &catalog) // a misshapen entry costs only itself
	entries := slices.DeleteFunc(catalog.Entries, func(e catalogEntry) bool { return len(e.Descriptions) == 0 })
	if len(entries) == 0 {
		return nil
	}
	fit := func(e catalogEntry) int {
		anchor, err := doc.URL.Parse(e.Anchor)
		if err != nil {
			return 0
		}
		api := strings.TrimSuffix(anchor.String(), "/") + "/"
		switch {
		case strings.HasPrefix(baseURL+"/", api):
			return len(api)
		case strings.HasPrefix(api, baseURL+"/"):
			return 1
		}
		return 0
	}
	best := slices.MaxFunc(entries, func(a, b catalogEntry) int { return cmp.Compare(fit(a), fit(b)) })
	if fit(best) == 0 && len(entries) > 1 {
		return nil
	}
	var targets []string
	for _, description := range best.Descriptions {
		targets = append(targets, description.Href)
	}
	return targets
}

// htmlLinks returns the targets of a web page's links that have the relation.
func htmlLinks(page []byte) []string {
	var targets []string
	tokens := html.NewTokenizer(bytes.NewReader(page[:min(len(page), maxPage)]))
	for tokens.Next() != html.ErrorToken {
		attributes := map[string]string{}
		for _, attribute := range tokens.Token().Attr {
			attributes[attribute.Key] = attribute.Val
		}
		if httpclient.HasRelation(attributes["rel"], serviceDesc) {
			targets = append(targets, strings.TrimSpace(attributes["href"]))
		}
	}
	return targets
}
