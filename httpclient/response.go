package httpclient

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"zero-mcp/spec/lexicon"
)

// A Response is an answer with its whole body.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// Open is set if the body is from a stream that was still going.
	Open bool
	// Dropped counts the bytes of an open stream that came before the body, and were not kept.
	Dropped int
	// Intercepted is set if this is not the API's reply, but a web page, a sign-in or a gateway's refusal in its place.
	Intercepted bool
	// MaybeApplied is set if a write got an answer, on this try or an earlier one, that leaves its outcome unknown.
	MaybeApplied bool
	// Lost says why a successful write's body could not be read, if it could not.
	Lost error

	from  *url.URL // after redirects
	lease *lease
	held  int // the bytes that count against the lease
}

// Release stops counting the body against its call's memory, for a caller that is done with it. See [Client.Lease].
func (r *Response) Release() {
	r.lease.shrink(r.held)
	r.held = 0
}

// StatusText spells a status code: "HTTP 404 Not Found".
func StatusText(code int) string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", code, http.StatusText(code)))
}

// RequestID returns the identifier under which the API logged the request, if it gives one.
func (r *Response) RequestID() string {
	// A longer name has a vendor in it, who may be a proxy's.
	names := slices.Sorted(maps.Keys(r.Header))
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	for _, isID := range []func(string) bool{lexicon.IsRequestID, lexicon.TraceID.Is} {
		if i := slices.IndexFunc(names, isID); i >= 0 {
			return r.Header.Get(names[i])
		}
	}
	return ""
}

// RetryAfter returns how long the API asks to be left alone, or 0.
func (r *Response) RetryAfter() time.Duration {
	value := strings.TrimSpace(r.Header.Get("Retry-After"))
	if value == "" {
		return 0
	}
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second))
	}
	if when, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(when))
	}
	return 0
}

// location returns the whole address that a redirect leads to, or nil.
func (r *Response) location() *url.URL {
	location := r.Header.Get("Location")
	if r.Status/100 != 3 || r.Status == http.StatusNotModified || location == "" {
		return nil
	}
	to, _ := r.from.Parse(location) // nil if it is no address
	return to
}
