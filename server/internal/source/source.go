// Package source finds, compiles and caches a contract, and tells when it has changed.
//
// [Source.Start] offers the cached contract while it makes the first check. Each [Source.Check] reads the
// overlays again, asks for the contract where it was last found, and searches the API's origin if it is not there.
// What has changed is compiled and compared with the edition before it. [Source.Save] then fills the cache.
package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/spec"
)

// fetchTimeout bounds one look for the contract.
const fetchTimeout = 30 * time.Second

var errNoAnswer = errors.New("no answer within " + fetchTimeout.String())

// A Source is where one contract comes from. It is not safe for concurrent use.
type Source struct {
	Client *httpclient.Client
	// Spec is the contract's URL or file. If it is empty, the API's origin is searched.
	Spec string
	// Overlays holds the paths of the overlay files. They apply in order, and are read again at each check.
	Overlays []string
	// CacheDir is where the compiled contract is kept. If it is empty, nothing is.
	CacheDir string
	// Build tells builds apart, since one cannot read another's cache.
	Build string
	// OnConfirmed, if it is set, gets the cached contract's note when [Source.Start]
	// confirms that contract at once. The contract is decoded after it returns.
	OnConfirmed func(note []byte)

	// overlays holds the last good reading of each file of Overlays.
	overlays []overlayFile
	// known describes the contract that last returns. That is nil before there is one, and waits for the cache.
	known stamp
	last  func() *spec.Contract
	// note is what the caller keeps beside that contract.
	note []byte
	// unsaved is set until the contract is in the cache, and restamped while that has an older stamp or note.
	unsaved, restamped bool
	// confirmed is set once a check has succeeded.
	confirmed bool
}

// A stamp says where a contract was found, and what it was compiled from.
type stamp struct {
	// Found is the address that a search gave.
	Found string
	httpclient.Validators
	edition
}

// An edition is all that a compilation depends on.
type edition struct {
	Digest, OverlayDigest string
	// Path is the contract's own on the API's origin, to which its servers may be relative.
	Path string
}

// IsURL reports whether a --spec value is an address and not a file.
func IsURL(location string) bool { return strings.Contains(location, "://") }

// IsFile reports whether the contract is a local file.
func (s *Source) IsFile() bool { return s.Spec != "" && !IsURL(s.Spec) }

// Address returns where the contract was last found, without a query, which may hold a key.
func (s *Source) Address() string { return public(s.firstAddress()) }

// firstAddress returns the address at which a check starts.
func (s *Source) firstAddress() string {
	if address := cmp.Or(s.Spec, s.known.Found); address != "" {
		return address
	}
	return s.Client.BaseURL() + usualPaths[0]
}

func public(address string) string {
	if IsURL(address) {
		address, _, _ = strings.Cut(address, "?")
	}
	return address
}

// Start is the first [Source.Check]. While that is under way it reads the cache, and
// calls cached with the contract that it holds, if that was compiled with the same overlays.
func (s *Source) Start(ctx context.Context, cached func(*spec.Contract)) (*spec.Contract, error) {
	if err := s.ReadOverlays(); err != nil {
		return nil, err
	}
	entry := s.readCache()
	if entry.contract == nil {
		return s.check(ctx)
	}
	decode := sync.OnceValue(func() *spec.Contract {
		contract, _ := spec.Decode(entry.contract) // a damaged cache is rebuilt
		return contract
	})
	s.known = entry.stamp
	s.last = decode
	s.note = entry.note
	isCurrent := entry.OverlayDigest == s.overlayDigest()

	var fresh *spec.Contract
	var err error
	checked := make(chan struct{})
	go func() {
		defer close(checked)
		fresh, err = s.check(ctx)
	}()
	if s.OnConfirmed != nil && endsSoon(checked) && fresh == nil && err == nil {
		s.OnConfirmed(entry.note)
	}
	old := decode()
	if old != nil && isCurrent {
		cached(old)
	}
	<-checked
	if old != nil || fresh != nil {
		return fresh, err
	}
	s.known = stamp{}
	return s.check(ctx)
}

// endsSoon waits for a file or a nearby API. A longer wait is better spent on the cached contract.
func endsSoon(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(20 * time.Millisecond):
		return false
	}
}

// Check asks for the contract. It returns nil if that is still the one last returned or cached.
// The error is an [*Error], unless ctx was cancelled. If an overlay file has broken, its last good
// reading is used, so a contract may come together with that error.
func (s *Source) Check(ctx context.Context) (*spec.Contract, error) {
	broken := s.ReadOverlays()
	if broken != nil && len(s.overlays) < len(s.Overlays) {
		return nil, broken
	}
	contract, err := s.check(ctx)
	return contract, cmp.Or(err, broken)
}

func (s *Source) check(ctx context.Context) (*spec.Contract, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, fetchTimeout, errNoAnswer)
	defer cancel()

	first := s.firstAddress()
	search := &search{Source: s, asked: map[string]bool{first: true}}
	doc, err := s.read(ctx, first)
	if !search.try(first, doc, err) && s.maySearch(search.misses[0].err) {
		search.run(ctx)
	}
	switch {
	case search.found:
		s.confirmed = true
		return search.contract, nil
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, context.Cause(ctx)
	}
	return nil, s.explain(search.misses)
}

// maySearch reports whether a miss at the first address is a reason to try others.
func (s *Source) maySearch(miss error) bool {
	switch {
	case s.Spec != "":
		return false
	case s.known.Digest == "":
		return mayBeElsewhere(miss)
	}
	// An outage must not swap the contract for another address's. But a cached
	// address that now holds a web page must not hide the contract at every start.
	isPage := errors.Is(miss, spec.ErrNotContract) || status(miss) == http.StatusOK
	return isAbsent(miss) || isPage && !s.confirmed
}

// read gets the document at the first address, unless it would compile to the known contract.
func (s *Source) read(ctx context.Context, address string) (*httpclient.Document, error) {
	known := s.known
	if known.OverlayDigest != s.overlayDigest() {
		known = stamp{}
	}
	if s.IsFile() {
		return readContractFile(address, known.Digest)
	}
	// With a contract in hand, a failure costs less than a wait.
	return s.Client.Fetch(ctx, address, known.Validators, known.Digest == "")
}

// accept compiles a document and makes it the known one. It returns nil if it already was.
func (s *Source) accept(address string, doc *httpclient.Document) (*spec.Contract, error) {
	if doc.Unchanged {
		return nil, nil
	}
	next := stamp{Validators: doc.Validators}
	next.OverlayDigest = s.overlayDigest()
	if s.Spec == "" {
		next.Found = address
	}
	if doc.URL != nil && s.Client.IsOnOrigin(doc.URL) {
		next.Path = doc.URL.Path
	}

	// At a first start nothing depends on the digest, so it is taken beside the compilation.
	sum := sync.OnceValue(func() string { return digest(bytes.NewReader(doc.Body)) })
	go sum()
	if s.known.Digest != "" {
		next.Digest = sum()
		if next.edition == s.known.edition {
			s.restamped = s.restamped || next != s.known
			s.known = next
			return nil, nil
		}
	}
	contract, err := s.compile(doc.Body, next.edition)
	if err != nil {
		return nil, err
	}
	next.Digest = sum()
	s.known = next
	s.last = func() *spec.Contract { return contract }
	s.note = nil
	s.unsaved = true
	return contract, nil
}

func (s *Source) compile(data []byte, next edition) (*spec.Contract, error) {
	var overlays []*spec.Overlay
	for _, file := range s.overlays {
		overlays = append(overlays, file.overlay)
	}
	contract, err := spec.Compile(s.Client.ScrubDocument(data, secret.Marker), overlays...)
	if err != nil {
		return nil, err
	}
	contract.Locate(next.Path)
	secret.CleanContract(contract)
	if s.last == nil || s.last() == nil {
		return contract, nil
	}
	return contract, contract.Succeed(s.last(), next.Digest == s.known.Digest)
}
