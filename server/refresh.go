package server

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

const (
	// How long the first tool list and the first calls wait for the API: some clients never list again.
	// Claude Code gives a list 30 s. The handshake has a shorter wait of its own.
	waitWithCache    = 700 * time.Millisecond
	waitWithoutCache = 25 * time.Second

	// Until a check succeeds, the pause between tries doubles from the first to the longest.
	firstPause   = time.Second
	longestPause = time.Minute

	// saveAfter lets the first tool list go out before the cache is written, which would compete with it for a core.
	saveAfter = 10 * time.Millisecond
)

// Load gets the contract once, for a command that does not serve. A cached one
// stands in for an API that does not answer, but not for a file that cannot be read.
func (s *Server) Load(ctx context.Context) (*catalogue.Catalogue, error) {
	defer close(s.checked)
	defer s.markReady()
	limited, cancel := context.WithTimeoutCause(ctx, s.config.Timeout, timeout(s.config.Timeout))
	defer cancel()
	var cached *spec.Contract
	fresh, err := s.config.Source.Start(limited, func(c *spec.Contract) { cached = c })
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil && (cached == nil || s.config.Source.IsFile()):
		return nil, s.redacted(err)
	case err != nil:
		s.Logf("%v. The cached contract is used", err)
	}
	c := s.install(cmp.Or(fresh, cached))
	s.save()
	return c, c.CheckChoices()
}

// Watch keeps the catalogue current until ctx ends, and calls changed when clients
// should list again. It returns early only if the command line does not fit the contract.
func (s *Server) Watch(ctx context.Context, changed func()) error {
	w := &watcher{Server: s, changed: changed, backoff: firstPause}
	misfit := w.apply(ctx, w.firstCheck)
	s.markReady()
	close(s.checked)
	sleep(ctx, saveAfter)
	w.saveWithOffer()
	for misfit == nil && sleep(ctx, w.pause()) {
		misfit = w.apply(ctx, s.config.Source.Check)
		w.saveWithOffer()
	}
	return misfit
}

// A watcher is what [Server.Watch] remembers from one check to the next.
type watcher struct {
	*Server
	changed func()

	announced bool
	// confirmed is set once a check has succeeded.
	confirmed bool
	// failure is the last check's error, which is not logged twice in a row.
	failure string
	backoff time.Duration
	// noted is the catalogue whose offer the source has been given.
	noted *catalogue.Catalogue
}

// firstCheck puts the cached contract in force while the API is asked, and lets waiting clients go on at the deadline.
func (w *watcher) firstCheck(ctx context.Context) (*spec.Contract, error) {
	started := time.Now()
	deadline := time.AfterFunc(waitWithoutCache, w.markReady)
	defer deadline.Stop()
	w.config.Source.OnConfirmed = func(note []byte) { w.useSavedOffer(ctx, note) }
	return w.config.Source.Start(ctx, func(cached *spec.Contract) {
		w.install(cached)
		deadline.Reset(waitWithCache - time.Since(started))
	})
}

// apply runs one check and acts on it. The error is for a first catalogue that --toolsets does not fit.
func (w *watcher) apply(ctx context.Context, check func(context.Context) (*spec.Contract, error)) error {
	contract, err := check(ctx)
	if contract != nil {
		w.replace(contract)
	}
	switch {
	case err == nil:
		w.succeeded(contract != nil)
	case ctx.Err() == nil:
		w.failed(err)
	}
	if c := w.current.Load().catalogue; c != nil && !w.announced {
		w.announced = true
		return w.announce(c)
	}
	return nil
}

func (w *watcher) failed(err error) {
	outcome := "The last good contract stays in force"
	if w.current.Load().catalogue == nil {
		outcome = "The server keeps trying"
		w.current.Store(&state{err: w.redacted(err)})
	}
	if err.Error() != w.failure {
		w.failure = err.Error()
		w.Logf("%v. %s", err, outcome)
	}
}

func (w *watcher) succeeded(changed bool) {
	if w.failure != "" && !changed {
		w.Logf("the contract can be read again, and has not changed")
	}
	w.confirmed = true
	w.failure = ""
}

// replace puts a contract in force, and says what has changed.
func (w *watcher) replace(contract *spec.Contract) {
	old := w.current.Load().catalogue
	c := w.install(contract)
	if old != nil {
		w.Logf("the contract changed: %s", catalogue.Summary(old, c))
	}
	if w.announced {
		w.warnOfNews(old, c)
	}
	// A client that is still waiting for its first list gets this one, and needs no notice.
	hasListed := isClosed(w.ready) || isClosed(w.saved.valid)
	if hasListed && (old == nil || !bytes.Equal(old.Listing, c.Listing)) {
		w.changed()
	}
}

// warnOfNews logs the warnings that the old catalogue did not have. A toolset that goes does not stop a running server.
func (w *watcher) warnOfNews(old, c *catalogue.Catalogue) {
	known := warnings(old)
	for _, warning := range warnings(c) {
		if !slices.Contains(known, warning) {
			w.Logf("%s", warning)
		}
	}
	if err := c.CheckChoices(); err != nil && old.CheckChoices() == nil {
		w.Logf("%v", err)
	}
}

// pause returns the time until the next check, or 0 for never. It is short until one has
// succeeded, even with a cache: a laptop often starts its programs before its network.
func (w *watcher) pause() time.Duration {
	if w.confirmed {
		return w.config.Refresh
	}
	pause := w.backoff
	w.backoff = min(2*pause, longestPause)
	if w.current.Load().catalogue != nil {
		return min(pause, w.config.Refresh)
	}
	return pause
}

func (s *Server) install(contract *spec.Contract) *catalogue.Catalogue {
	c := catalogue.New(contract, s.config.Options)
	s.current.Store(&state{catalogue: c})
	return c
}

// announce says what the first catalogue holds, unless --toolsets does not fit it.
func (s *Server) announce(c *catalogue.Catalogue) error {
	if err := c.CheckChoices(); err != nil {
		s.current.Store(&state{err: err})
		return err
	}
	tools := prose.Count(len(c.Offered()), "tool")
	s.Logf("%s for %s at %s (%s)", tools, s.config.Org, s.config.Client.Host(), s.config.Mode.Allows())
	s.Warn(c)
	return nil
}

// Warn logs what a person should know about a catalogue.
func (s *Server) Warn(c *catalogue.Catalogue) {
	for _, warning := range warnings(c) {
		s.Logf("%s", warning)
	}
}

func warnings(c *catalogue.Catalogue) []string {
	if losses := c.Contract.Losses; losses != "" {
		return append([]string{losses}, c.Warnings()...)
	}
	return c.Warnings()
}

// saveWithOffer caches the contract with what clients are shown of it, unless the cache has both.
func (w *watcher) saveWithOffer() {
	if c := w.current.Load().catalogue; c != w.noted && w.config.Source.CacheDir != "" {
		w.noted = c
		w.config.Source.SetNote(w.encodeOffer(c))
	}
	w.save()
}

func (s *Server) save() {
	if err := s.config.Source.Save(); err != nil {
		s.Logf("%v", err)
	}
}

// sleep waits for d, or for ever if d is 0, and reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	var due <-chan time.Time
	if d > 0 {
		due = time.After(d)
	}
	select {
	case <-due:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
