// Package server offers a contract's operations as tools. It knows no MCP.
//
// A [Server] holds one immutable catalogue at a time and swaps it whole when the
// contract changes. Every call, from MCP or from the command line, goes through [Server.Call].
package server

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
)

// Defaults for the fields of [Config] that a person can set.
const (
	DefaultRefresh   = 5 * time.Minute
	DefaultMaxResult = 40_000
	DefaultTimeout   = 50 * time.Second
)

// MaxInFlight is how many calls may be under way at once.
const MaxInFlight = 256

// Config sets up a [Server]. Every field is required unless it says otherwise.
type Config struct {
	Org    string
	Client *httpclient.Client
	Source *source.Source
	catalogue.Options

	// Refresh is how often the contract is checked again, or 0 for never.
	Refresh time.Duration
	Confirm ConfirmMode
	// MaxResult bounds one result, in bytes.
	MaxResult int
	// Timeout bounds one call, retries included.
	Timeout time.Duration

	Version string
	Log     *log.Logger
	// Verbose logs each call, without its values.
	Verbose bool
}

// A Server is the tools of one API, for one organisation, in one mode.
type Server struct {
	config   Config
	redactor secret.Redactor
	inFlight atomic.Int32

	current atomic.Pointer[state]
	// checked is closed once the first check of the contract has ended.
	checked chan struct{}
	// ready is closed by markReady: then, or earlier if the check takes too long.
	ready     chan struct{}
	markReady func()
	saved     savedOffer
}

// A state is the catalogue in force, or else why there is none.
type state struct {
	catalogue *catalogue.Catalogue
	err       error
}

// New returns a server with no contract yet: [Server.Watch] or [Server.Load] gets it one.
func New(config Config) *Server {
	s := &Server{
		config:   config,
		redactor: secret.Redactor{Scrub: config.Client.Scrub},
		ready:    make(chan struct{}),
		checked:  make(chan struct{}),
		saved:    savedOffer{valid: make(chan struct{})},
	}
	s.markReady = sync.OnceFunc(func() { close(s.ready) })
	s.current.Store(&state{err: errNotLoaded})
	return s
}

var errNotLoaded = errors.New("the contract has not been loaded yet. " +
	"The server keeps waiting for it, and will say when the tools arrive")

// Catalogue waits for the start to settle, and returns the catalogue in force.
// Once it has settled, ctx does not matter.
func (s *Server) Catalogue(ctx context.Context) (*catalogue.Catalogue, error) {
	select {
	case <-s.ready:
	case <-ctx.Done():
	}
	if !isClosed(s.ready) {
		return nil, context.Cause(ctx)
	}
	current := s.current.Load()
	return current.catalogue, current.err
}

// lastCheck is how long a server whose client has left waits for its first check, so that it can report and cache it.
const lastCheck = time.Second

// WatchDuring runs serve with [Server.Watch] beside it, and stops each when the other ends.
// The end of ctx is no error.
func (s *Server) WatchDuring(ctx context.Context, changed func(), serve func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watched := make(chan error, 1)
	go func() {
		watched <- s.Watch(ctx, changed)
		cancel()
	}()
	serveErr := serve(ctx)
	select {
	case <-s.checked:
	case <-time.After(lastCheck):
	}
	stopped := ctx.Err() != nil
	cancel()
	watchErr := <-watched
	if watchErr != nil || stopped {
		return watchErr
	}
	return serveErr
}

// Version returns the program's version.
func (s *Server) Version() string { return s.config.Version }

// Instructions returns what the agent is told at the start. The catalogue is nil if there is no contract yet.
func (s *Server) Instructions(c *catalogue.Catalogue) string {
	return catalogue.Instructions(c, s.config.Mode, s.config.Org, s.config.Client.Host())
}

// Logf writes one redacted line.
func (s *Server) Logf(format string, values ...any) {
	text := s.redactor.Text(fmt.Sprintf(format, values...))
	s.config.Log.Print(strings.ReplaceAll(text, "\n", " "))
}

// redacted returns an error with the same causes, whose text is safe to show.
func (s *Server) redacted(err error) error { return redactedError{err, s.redactor.Text(err.Error())} }

type redactedError struct {
	cause error
	text  string
}

func (e redactedError) Error() string { return e.text }
func (e redactedError) Unwrap() error { return e.cause }
