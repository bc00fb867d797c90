package httpclient

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"zero-mcp/spec/media"
)

// MaxResponse is the size of the largest response, in bytes, after decompression.
const MaxResponse = 64 << 20

// StreamWindow is how long an answer that may never end is read.
const StreamWindow = 3 * time.Second

// ErrTooLarge is the cause of a [Failure] whose response is past [MaxResponse].
var ErrTooLarge = fmt.Errorf("the response is larger than the limit of %d MiB", MaxResponse>>20)

// A Response is an answer with its whole body.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// Open is set if the body is the start of a stream that was still going.
	Open bool
	// MaybeApplied is set if a write got an answer, on this try or an earlier one, that leaves its outcome unknown.
	MaybeApplied bool
	// Lost says why a successful write's body could not be read, if it could not.
	Lost error
}

// StatusText spells a status code: "HTTP 404 Not Found".
func StatusText(code int) string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", code, http.StatusText(code)))
}

// RequestID returns the identifier under which the API logged the request, if it gives one.
func (r *Response) RequestID() string {
	for _, name := range [...]string{"X-Request-Id", "Request-Id", "X-Correlation-Id", "X-Trace-Id"} {
		if id := r.Header.Get(name); id != "" {
			return id
		}
	}
	for name, values := range r.Header {
		if strings.HasSuffix(name, "-Request-Id") {
			return values[0]
		}
	}
	return ""
}

// readResponse reads and closes a body. One of no stated length is read for a
// while only, if endless is set and says that its media type may have no end.
func readResponse(resp *http.Response, endless func(mediaType string) bool) (*Response, error) {
	defer func() { _ = resp.Body.Close() }() // nothing is left to lose
	r := &Response{Status: resp.StatusCode, Header: resp.Header}
	if resp.Request.Method == http.MethodHead {
		return r, nil
	}
	if resp.ContentLength > MaxResponse {
		return nil, ErrTooLarge
	}
	if resp.ContentLength >= 0 {
		r.Body = make([]byte, resp.ContentLength)
		if _, err := io.ReadFull(resp.Body, r.Body); err != nil {
			return nil, err
		}
		return r, nil
	}

	var expired atomic.Bool
	mediaType := resp.Header.Get("Content-Type")
	if endless != nil && endless(mediaType) {
		timer := time.AfterFunc(StreamWindow, func() {
			expired.Store(true)
			_ = resp.Body.Close() // ends the read below
		})
		defer timer.Stop()
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, MaxResponse+1))
	switch tooLarge := len(body) > MaxResponse; {
	case tooLarge && !media.IsStream(mediaType):
		return nil, ErrTooLarge
	case tooLarge, err != nil && expired.Load():
		// Half a line could be half a secret, which nothing would recognise.
		if end := bytes.LastIndexByte(body, '\n'); end >= 0 {
			body = body[:end+1]
		}
		r.Open = true
	case err != nil:
		return nil, err
	}
	r.Body = body
	return r, nil
}
