// Package source finds, compiles and caches a contract, and tells when it has changed.
package source

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/spec"
)

const (
	// fetchTimeout bounds one look for the contract.
	fetchTimeout = 30 * time.Second
	// largeContract is the size, in bytes, from which a collection after compiling lowers the peak memory.
	largeContract = 512 << 10
)

var errNoAnswer = errors.New("no answer within " + fetchTimeout.String())

// A Source is where one contract comes from. It is not safe for concurrent use.
type Source struct {
	Client *httpclient.Client
	// Spec is the contract's URL or file. If it is empty, the API's usual addresses are tried.
	Spec    string
	Overlay *spec.Overlay // may be nil
	// Overlays holds the paths of the overlay files. They apply in order, and are read again at each check.
	Overlays []string
	// CacheDir is where the compiled contract is kept. If it is empty, nothing is.
	CacheDir string
	// Build tells builds apart, since one cannot read another's cache.
	Build string

	known stamp
	// unsaved is the contract that known describes, until it is in the cache.
	unsaved *spec.Contract
	// restamped is set while the cache may hold that contract under an older stamp.
	restamped bool
	// confirmed is set once a check has succeeded.
	confirmed bool
}

// A stamp identifies the edition of the contract that the caller has.
type stamp struct {
	// Place is the index of the address at which it was found.
	Place int
	httpclient.Validators
	Digest string
}

// IsURL reports whether a --spec value is an address and not a file.
func IsURL(location string) bool { return strings.Contains(location, "://") }

// IsFile reports whether the contract is a local file.
func (s *Source) IsFile() bool { return s.Spec != "" && !IsURL(s.Spec) }

func (s *Source) addresses() []string {
	if s.Spec != "" {
		return []string{s.Spec}
	}
	return s.Client.ContractAddresses()
}

// Address returns where the contract was last found, without a query, which may hold a key.
func (s *Source) Address() string { return public(s.addresses()[s.known.Place]) }

func public(address string) string {
	if IsURL(address) {
		address, _, _ = strings.Cut(address, "?")
	}
	return address
}

// Start is the first [Source.Check]. While that is under way it reads the cache,
// and calls cached with the contract that it holds, if it holds one.
func (s *Source) Start(ctx context.Context, cached func(*spec.Contract)) (*spec.Contract, error) {
	known, encoded := s.readCache()
	if encoded == nil {
		return s.Check(ctx)
	}
	s.known = known
	var fresh *spec.Contract
	checked := make(chan error)
	go func() {
		var err error
		fresh, err = s.Check(ctx)
		checked <- err
	}()
	old, damage := spec.Decode(encoded)
	if damage == nil {
		cached(old)
	}
	if err := <-checked; damage == nil || fresh != nil {
		return fresh, err
	}
	s.known = stamp{}
	return s.Check(ctx)
}

// Check asks for the contract. It returns nil if that is still the one last returned or cached.
// The error is an [*Error], unless ctx was cancelled.
func (s *Source) Check(ctx context.Context) (*spec.Contract, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, fetchTimeout, errNoAnswer)
	defer cancel()

	addresses := s.addresses()
	order := []int{s.known.Place}
	for place := range addresses {
		if place != s.known.Place {
			order = append(order, place)
		}
	}
	var misses []error
	for _, place := range order {
		contract, err := s.load(ctx, place)
		if err == nil {
			s.confirmed = true
			return contract, nil
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			return nil, context.Cause(ctx)
		}
		misses = append(misses, fmt.Errorf("%s: %w", public(addresses[place]), err))
		if !s.searchOn(place, err) {
			break
		}
	}
	return nil, s.explain(misses)
}

// searchOn reports whether a miss at one address is a reason to try the next.
func (s *Source) searchOn(place int, miss error) bool {
	if s.known.Digest == "" || place != s.known.Place {
		return mayBeElsewhere(miss)
	}
	// An outage must not swap the contract for another address's. But a cached
	// address that now holds a web page must not hide the contract at every start.
	return isAbsent(miss) || !s.confirmed && errors.Is(miss, spec.ErrNotContract)
}

// load reads one address, and compiles what is there unless it is the known edition.
func (s *Source) load(ctx context.Context, place int) (*spec.Contract, error) {
	var doc *httpclient.Document
	var err error
	switch address := s.addresses()[place]; {
	case s.IsFile():
		doc, err = readFile(address, s.known.Digest)
	case place == s.known.Place:
		// With a contract in hand, a failure costs less than a wait.
		doc, err = s.Client.Fetch(ctx, address, s.known.Validators, s.known.Digest == "")
	default:
		doc, err = s.Client.Fetch(ctx, address, httpclient.Validators{}, false)
	}
	if err != nil || doc.Unchanged {
		return nil, err
	}

	sum := make(chan string, 1)
	go func() { sum <- digest(bytes.NewReader(doc.Body)) }()
	next := stamp{Place: place, Validators: doc.Validators}
	if s.known.Digest != "" {
		if next.Digest = <-sum; next.Digest == s.known.Digest {
			s.known, s.restamped = next, s.restamped || next != s.known
			return nil, nil
		}
	}
	contract, err := spec.Compile(s.Client.ScrubDocument(doc.Body, secret.Marker), s.Overlay)
	if err != nil {
		return nil, err
	}
	if next.Digest == "" {
		next.Digest = <-sum
	}
	if len(doc.Body) >= largeContract {
		// The document and its tree are most of the heap. Freed now, their pages serve what comes next.
		runtime.GC()
	}
	s.known, s.unsaved = next, contract
	return contract, nil
}

func digest(r io.Reader) string {
	h := sha256.New()
	if _, err := io.Copy(h, r); err != nil {
		return ""
	}
	return hex.EncodeToString(h.Sum(nil))
}

// readFile reads a contract, unless it has the known digest, which it finds out without holding the file in memory.
func readFile(path, known string) (*httpclient.Document, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer func() { _ = f.Close() }() // it was only read
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case info.Size() > spec.MaxContract:
		return nil, spec.ErrTooLarge
	case known != "" && info.Mode().IsRegular() && digest(io.NewSectionReader(f, 0, info.Size())) == known:
		return &httpclient.Document{Unchanged: true}, nil
	}
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buf.ReadFrom(io.LimitReader(f, spec.MaxContract+1))
	return &httpclient.Document{Body: buf.Bytes()}, err
}
