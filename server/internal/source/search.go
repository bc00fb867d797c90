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
	// spacing keeps requests from overflowing a small server's queue of connections, which costs a second.
	spacing = 3 * time.Millisecond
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

// run goes on after a miss at the first address. It takes one round trip for the usual addresses,
// one for the frameworks' and for the pages that may link to the contract, and one for such a link.
func (s *search) run(ctx context.Context) {
	bases := slices.Compact([]string{s.Client.BaseURL(), s.Client.Origin()})
	usual := s.ask(ctx, below(bases, usualPaths...))
	defer drain(usual)
	for _, a := range usual {
		if s.judge(a) || !mayBeElsewhere(s.lastMiss().err) {
			return
		}
	}

	guesses := s.ask(ctx, below(bases, frameworkPaths...))
	links := s.findLinks(ctx, bases)
	// A link may name a framework's address, which has been asked for and only moves ahead.
	candidates := slices.Concat(s.ask(ctx, links), guesses)
	slices.SortStableFunc(candidates, func(a, b *answer) int { return rank(links, a) - rank(links, b) })
	for _, a := range candidates {
		if s.judge(a) {
			return
		}
		m := s.lastMiss()
		m.guessed = !slices.Contains(links, a.address)
		if m.guessed && isUnreachable(m.err) {
			s.misses = s.misses[:len(s.misses)-1] // some gateways drop what they have no route for
		} else if !mayBeElsewhere(m.err) {
			return // the contract is there but faulty, and the next address may hold another API's
		}
	}
}

// drain gives answers that are no longer needed a moment to arrive. Cancelling one closes its connection.
func drain(answers []*answer) {
	late := time.After(250 * time.Millisecond)
	for _, a := range answers {
		select {
		case <-a.done:
		case <-late:
			return
		}
	}
}

// findLinks returns the addresses that the API's catalogue and front page give for its contract.
func (s *search) findLinks(ctx context.Context, bases []string) []string {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	var links []string
	for _, page := range s.ask(ctx, append(below(bases, catalogPath), below(bases, "/")...)) {
		<-page.done
		links = append(links, s.linksOf(page)...)
	}
	return links[:min(len(links), maxLinks)]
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
		turn := time.After(time.Duration(len(answers)) * spacing)
		answers = append(answers, a)
		go func() {
			defer close(a.done)
			select {
			case <-turn:
			case <-ctx.Done():
			}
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
	}
	s.found = m.err == nil
	if !s.found {
		s.misses = append(s.misses, m)
	}
	return s.found
}

func (s *search) lastMiss() *miss { return &s.misses[len(s.misses)-1] }
