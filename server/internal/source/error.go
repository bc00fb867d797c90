package source

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec"
)

// An Error says why there is no contract, and what to try.
type Error struct {
	Cause error
	// Fix is a sentence without its full stop. It is empty where the cause says what is needed.
	Fix string
}

func (e *Error) Error() string {
	if e.Fix == "" {
		return e.Cause.Error()
	}
	return e.Cause.Error() + ". " + e.Fix
}

func (e *Error) Unwrap() error { return e.Cause }

// explain picks the miss that says the most, and adds the fix.
func (s *Source) explain(misses []miss) *Error {
	check := "Check the address"
	orSpec := ""
	switch {
	case s.IsFile():
		check = "Check the path, or start an address with https://"
	case s.Spec == "":
		check = "Check ZERO_API_BASE_URL"
		orSpec = ", or give the contract's address with --spec"
	}

	last := misses[len(misses)-1]
	switch {
	case needsSetup(last.err):
		return &Error{Cause: last.cause("cannot fetch the contract")}
	case isUnreachable(last.err):
		return &Error{last.cause("cannot fetch the contract"), check + " and the network"}
	case errors.Is(last.err, fs.ErrNotExist), errors.Is(last.err, errFolder):
		return &Error{last.cause("no contract"), check}
	case errors.Is(last.err, spec.ErrCutShort):
		return &Error{last.cause("cannot use the contract"), "If that is meant, " + s.howToForget()}
	case !mayBeElsewhere(last.err):
		return &Error{Cause: last.cause("cannot use the contract")}
	}

	// Of the many addresses that are only guesses, some belong to a console or an administrator.
	telling := slices.DeleteFunc(slices.Clone(misses), func(m miss) bool { return m.guessed })
	if i := slices.IndexFunc(telling, miss.isFromGateway); i >= 0 {
		fix := s.Client.GatewayFix(status(telling[i].err))
		return &Error{telling[i].cause("no contract"), strings.TrimSuffix(fix, ".")}
	}
	for _, kind := range []struct {
		is  func(miss) bool
		fix string
	}{
		{miss.isDenied, "Check ZERO_TOKEN, which is sent only to the host of ZERO_API_BASE_URL" + orSpec},
		{miss.isOutage, "Try again when the API is up"},
		{func(m miss) bool { return !isAbsent(m.err) }, check + orSpec},
	} {
		if i := slices.IndexFunc(telling, kind.is); i >= 0 {
			return &Error{telling[i].cause("no contract"), kind.fix}
		}
	}
	cause := misses[0].cause("no contract")
	if len(misses) > 1 {
		cause = fmt.Errorf("%w, nor at %d other usual addresses", cause, len(misses)-1)
	}
	return &Error{cause, check + orSpec}
}

func (s *Source) howToForget() string {
	if s.CacheDir == "" {
		return "restart the server"
	}
	return "delete " + s.cachePath() + " and restart"
}

// A miss is why an address gave no contract.
type miss struct {
	address string
	err     error
	// guessed is set for the default address of a framework.
	guessed bool
}

func (m miss) cause(summary string) error {
	return fmt.Errorf("%s at %s: %w", summary, m.address, m.err)
}

func (m miss) isFromGateway() bool {
	answer, ok := errors.AsType[*httpclient.StatusError](m.err)
	return ok && answer.Intercepted
}

func (m miss) isDenied() bool {
	return status(m.err) == http.StatusUnauthorized || status(m.err) == http.StatusForbidden
}

func (m miss) isOutage() bool {
	return status(m.err) == http.StatusTooManyRequests || status(m.err) >= http.StatusInternalServerError
}

// status returns the HTTP status of a miss, or 0 if it has none.
func status(miss error) int {
	if answer, ok := errors.AsType[*httpclient.StatusError](miss); ok {
		return answer.Status
	}
	return 0
}

func isAbsent(miss error) bool {
	return status(miss) == http.StatusNotFound || status(miss) == http.StatusGone
}

func needsSetup(miss error) bool {
	failure, ok := errors.AsType[*httpclient.Failure](miss)
	return ok && failure.NeedsSetup
}

func isUnreachable(miss error) bool {
	_, is := errors.AsType[*httpclient.Failure](miss)
	return is
}

func mayBeElsewhere(miss error) bool {
	return status(miss) != 0 || errors.Is(miss, spec.ErrNotContract)
}
