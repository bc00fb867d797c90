package source

import (
	"context"
	"slices"
	"time"

	"zero-mcp/httpclient"
	"zero-mcp/spec"
)

// The paths at which a contract is looked for, in order of preference.
var (
	usualPaths     = []string{"/openapi.json", "/openapi.yaml", "/v1/openapi.json", "/v1/openapi.yaml"}
	frameworkPaths = []string{
		"/openapi.yml",
		"/api/openapi.json", "/api/v1/openapi.json", // FastAPI
		"/v3/api-docs",                                 // Spring
		"/openapi/v1.json", "/swagger/v1/swagger.json", // ASP.NET
		"/api-json", "/docs-json", "/api-docs-json", "/api/docs-json", // NestJS
		"/doc", "/openapi", // Hono
		"/swagger/doc.json", // swaggo
		"/swagger.json", "/swagger.yaml",
		"/swagger.v1.json", // Gitea and Forgejo
		"/v2/api-docs",     // Springfox
	}
)

const (
	// pageTimeout bounds the wait for a page that may link to the contract, since the root may be a stream.
	pageTimeout = 5 * time.Second
	// maxLinks is how many of the API's links to a contract are followed.
	maxLinks = 4
)

// A search is one look for the contract. Requests go out together, but their answers are
// judged in order of preference, so the choice does not depend on which comes first.
type search struct {
	*Source
	asked  map[string]bool
	misses []miss

	found    bool
	contract *spec.Contract // nil if it is the known one
}

// An answer arrives while others are judged.
type answer struct {
	address string
	done    chan struct{}
	doc     *httpclient.Document
	err     error
}

// run takes at most two round trips: the usual addresses and the pages that
// may link to the contract, then those links and the frameworks' addresses.
func (s *search) run(ctx context.Context) {
	bases := slices.Compact([]string{s.Client.BaseURL(), s.Client.Origin()})
	usual := s.ask(ctx, below(bases, usualPaths...))
	pageCtx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	pages := s.ask(pageCtx, append(below(bases, catalogPath), below(bases, "/")...))
	for _, a := range usual {
		if s.judge(a) || !mayBeElsewhere(s.lastMiss()) {
			return
		}
	}

	guesses := s.ask(ctx, below(bases, frameworkPaths...))
	var links []string
	for _, page := range pages {
		<-page.done
		links = append(links, s.linksOf(page)...)
	}
	linked := s.ask(ctx, links[:min(len(links), maxLinks)])
	// A link to a framework's address has been asked for already, and moves ahead.
	candidates := slices.Concat(linked, guesses)
	slices.SortStableFunc(candidates, func(a, b *answer) int { return rank(links, a) - rank(links, b) })
	for _, a := range candidates {
		if s.judge(a) {
			return
		}
		guessed := !slices.Contains(links, a.address)
		s.misses[len(s.misses)-1].guessed = guessed
		if guessed && isUnreachable(s.lastMiss()) {
			s.misses = s.misses[:len(s.misses)-1] // some gateways drop what they have no route for
		} else if !mayBeElsewhere(s.lastMiss()) {
			return // the contract is there but faulty, and the next address may hold another API's
		}
	}
}

// rank puts the addresses that the API links to first, in its own order.
func rank(links []string, a *answer) int {
	if i := slices.Index(links, a.address); i >= 0 {
		return i
	}
	return len(links)
}

func below(bases []string, paths ...string) []string {
	var addresses []string
	for _, base := range bases {
		for _, path := range paths {
			addresses = append(addresses, base+path)
		}
	}
	return addresses
}

// ask sends a request to each address that has not had one.
func (s *search) ask(ctx context.Context, addresses []string) []*answer {
	var answers []*answer
	for _, address := range addresses {
		if s.asked[address] {
			continue
		}
		s.asked[address] = true
		a := &answer{address: address, done: make(chan struct{})}
		answers = append(answers, a)
		go func() {
			defer close(a.done)
			a.doc, a.err = s.Client.Fetch(ctx, address, httpclient.Validators{}, false)
		}()
	}
	return answers
}

func (s *search) judge(a *answer) bool {
	<-a.done
	return s.try(a.address, a.doc, a.err)
}

// try reports whether the result of reading an address is the contract, and otherwise notes the miss.
func (s *search) try(address string, doc *httpclient.Document, err error) bool {
	m := miss{address: public(address), err: err}
	if err == nil {
		s.contract, m.err = s.accept(address, doc)
		if doc.URL != nil && s.Spec == "" && !s.Client.IsOnOrigin(doc.URL) {
			m.detour = doc.URL.Host
		}
	}
	s.found = m.err == nil
	if !s.found {
		s.misses = append(s.misses, m)
	}
	return s.found
}

func (s *search) lastMiss() error { return s.misses[len(s.misses)-1].err }
