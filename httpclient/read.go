package httpclient

import (
	"bytes"
	"context"
	"errors"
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

const (
	// streamTail is how many of an open stream's last bytes are kept.
	streamTail = 4 << 20
	// A body of no stated length is read in chunks that double from the first size to the largest.
	firstChunk   = 4 << 10
	largestChunk = 256 << 10
)

// ErrTooLarge is the cause of a [Failure] whose response is past [MaxResponse].
var ErrTooLarge = fmt.Errorf("the response is larger than the limit of %d MiB", MaxResponse>>20)

// A patience says how an answer of no stated length is read.
type patience int

const (
	untilItEnds  patience = iota
	documentsEnd          // JSON and images are read to their end, and anything else for a while
	forAWhile             // the request asked for a stream
)

func (p patience) mayNotEnd(mediaType string) bool {
	isDocument := media.IsJSON(mediaType) || strings.HasPrefix(mediaType, "image/")
	return p == forAWhile || p == documentsEnd && !isDocument
}

// readResponse reads and closes a body, within the memory of the context's lease.
func readResponse(ctx context.Context, resp *http.Response, p patience) (*Response, error) {
	defer func() { _ = resp.Body.Close() }() // nothing is left to lose
	r := &Response{Status: resp.StatusCode, Header: resp.Header, from: resp.Request.URL, lease: leaseOf(ctx)}
	// These may state the length of a body that they do not have.
	isEmpty := r.Status == http.StatusNotModified || r.Status == http.StatusNoContent
	if isEmpty || resp.Request.Method == http.MethodHead {
		return r, nil
	}
	var err error
	if resp.ContentLength >= 0 {
		err = r.readSized(ctx, resp)
	} else {
		err = r.readUnsized(ctx, resp, p)
	}
	if err != nil {
		r.Release()
		return nil, err
	}
	r.lease.shrink(r.held - len(r.Body))
	r.held = len(r.Body)
	return r, nil
}

// allocate returns a buffer, once the call may hold it.
func (r *Response) allocate(ctx context.Context, size int) ([]byte, error) {
	if err := r.lease.grow(ctx, size); err != nil {
		return nil, err
	}
	r.held += size
	return make([]byte, size), nil
}

func (r *Response) readSized(ctx context.Context, resp *http.Response) (err error) {
	if resp.ContentLength > MaxResponse {
		return ErrTooLarge
	}
	r.Body, err = r.allocate(ctx, int(resp.ContentLength))
	if err != nil {
		return err
	}
	_, err = io.ReadFull(resp.Body, r.Body)
	return err
}

func (r *Response) readUnsized(ctx context.Context, resp *http.Response, p patience) error {
	mediaType := resp.Header.Get("Content-Type")
	var body io.Reader = resp.Body
	if p.mayNotEnd(mediaType) {
		body = &window{body: resp.Body, left: StreamWindow}
	}
	chunks, err := r.readChunks(ctx, body)
	isStream := p == forAWhile || p == documentsEnd && media.IsStream(mediaType)
	switch {
	case errors.Is(err, errWindowClosed), errors.Is(err, ErrTooLarge) && isStream:
		r.keepTail(chunks)
	case err != nil:
		return err
	case len(chunks) == 1:
		r.Body = chunks[0]
	default:
		r.Body = bytes.Join(chunks, nil)
	}
	return nil
}

// readChunks reads to the end of a body. With an error, it returns what came before.
func (r *Response) readChunks(ctx context.Context, body io.Reader) ([][]byte, error) {
	var chunks [][]byte
	total := 0
	for size := firstChunk; ; size = min(2*size, largestChunk) {
		chunk, err := r.allocate(ctx, size)
		if err != nil {
			return chunks, err
		}
		n, err := fill(body, chunk)
		chunks = append(chunks, chunk[:n])
		total += n
		switch {
		case total > MaxResponse:
			return chunks, ErrTooLarge
		case errors.Is(err, io.EOF):
			return chunks, nil
		case err != nil:
			return chunks, err
		}
	}
}

// fill is [io.ReadFull], but for keeping the end of a body apart from a connection that was cut.
func fill(body io.Reader, chunk []byte) (filled int, err error) {
	for filled < len(chunk) && err == nil {
		var n int
		n, err = body.Read(chunk[filled:])
		filled += n
	}
	return filled, err
}

// keepTail makes the body the last whole lines of an open stream.
// Half a line or half a key could be half a secret, which nothing would recognise.
func (r *Response) keepTail(chunks [][]byte) {
	r.Open = true
	first := len(chunks)
	kept := 0
	for first > 0 && kept < streamTail {
		first--
		kept += len(chunks[first])
	}
	for _, chunk := range chunks[:first] {
		r.Dropped += len(chunk)
	}
	r.Body = bytes.Join(chunks[first:], nil)
	if end := bytes.LastIndexByte(r.Body, '\n'); end >= 0 {
		r.Body = r.Body[:end+1]
	}
	if r.Dropped == 0 {
		return
	}
	whole := r.Body
	beforeKey, afterKey, endsKey := bytes.Cut(whole, []byte("-----END "))
	if endsKey && !bytes.Contains(beforeKey, []byte("-----BEGIN ")) {
		whole = afterKey
	}
	_, whole, _ = bytes.Cut(whole, []byte("\n"))
	r.Dropped += len(r.Body) - len(whole)
	r.Body = whole
}

var errWindowClosed = errors.New("the stream is still open")

// A window reads a body for a while. Only time spent reading counts, and not time spent waiting for memory.
type window struct {
	body   io.ReadCloser
	left   time.Duration
	closed atomic.Bool
}

func (w *window) Read(p []byte) (int, error) {
	started := time.Now()
	timer := time.AfterFunc(w.left, func() {
		w.closed.Store(true)
		_ = w.body.Close() // ends the read below
	})
	n, err := w.body.Read(p)
	timer.Stop()
	w.left -= time.Since(started)
	if w.closed.Load() || err == nil && w.left <= 0 {
		return n, errWindowClosed
	}
	return n, err
}
