package source

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"

	"zero-mcp/httpclient"
	"zero-mcp/spec"
)

// An Error says why there is no contract, and what to try.
type Error struct {
	Cause error
	// Fix is a sentence without its full stop. It is empty for a faulty contract, where the cause says what is needed.
	Fix string
}

func (e *Error) Error() string {
	if e.Fix == "" {
		return e.Cause.Error()
	}
	return e.Cause.Error() + ". " + e.Fix
}

func (e *Error) Unwrap() error { return e.Cause }

var errFolder = errors.New("it is a folder")

// explain picks the miss that says the most, and adds the fix.
func (s *Source) explain(misses []error) *Error {
	check, orSpec := "Check the address", ""
	switch {
	case s.IsFile():
		check = "Check the path, or start an address with https://"
	case s.Spec == "":
		check, orSpec = "Check ZERO_API_BASE_URL", ", or give the contract's address with --spec"
	}

	last := misses[len(misses)-1]
	if _, unreachable := errors.AsType[*httpclient.Failure](last); unreachable {
		return &Error{fmt.Errorf("cannot fetch the contract at %w", last), check + " and the network"}
	}
	if errors.Is(last, fs.ErrNotExist) || errors.Is(last, errFolder) {
		return &Error{fmt.Errorf("no contract at %w", last), check}
	}
	if !mayBeElsewhere(last) {
		return &Error{Cause: fmt.Errorf("cannot use the contract at %w", last)}
	}
	for _, kind := range []struct {
		is  func(error) bool
		fix string
	}{
		{isDenied, "Check ZERO_TOKEN, which is sent only to the host of ZERO_API_BASE_URL" + orSpec},
		{isOutage, "Try again when the API is up"},
		{func(err error) bool { return !isAbsent(err) }, check + orSpec},
	} {
		if i := slices.IndexFunc(misses, kind.is); i >= 0 {
			return &Error{fmt.Errorf("no contract at %w", misses[i]), kind.fix}
		}
	}
	cause := fmt.Errorf("no contract at %w", misses[0])
	if len(misses) > 1 {
		cause = fmt.Errorf("%w, nor at %d other usual addresses", cause, len(misses)-1)
	}
	return &Error{cause, check + orSpec}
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

func isDenied(miss error) bool {
	return status(miss) == http.StatusUnauthorized || status(miss) == http.StatusForbidden
}

func isOutage(miss error) bool {
	return status(miss) == http.StatusTooManyRequests || status(miss) >= http.StatusInternalServerError
}

func mayBeElsewhere(miss error) bool {
	return status(miss) != 0 || errors.Is(miss, spec.ErrNotContract)
}
