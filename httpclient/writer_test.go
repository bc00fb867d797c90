package httpclient

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"

	"zero-mcp/spec"
)

// A frameHandler answers a whole HTTP/2 request with frames of its choice.
type frameHandler func(f *http2.Framer, stream uint32) error

// serveFrames starts an HTTP/2 server, and returns a client for it.
func serveFrames(t *testing.T, handle frameHandler) *Client {
	serve := func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		_, err := io.ReadFull(conn, make([]byte, len(http2.ClientPreface)))
		framer := http2.NewFramer(conn, conn)
		err = errors.Join(err, framer.WriteSettings())
		for err == nil {
			var frame http2.Frame
			frame, err = framer.ReadFrame()
			if part, ok := frame.(interface{ StreamEnded() bool }); ok && part.StreamEnded() {
				err = handle(framer, frame.Header().StreamID)
			}
		}
	}
	return connect(t, trusting(serveTLS(t, nil, func(s *httptest.Server) {
		s.EnableHTTP2 = true
		s.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": serve}
	})))
}

// writeStatus answers with no body. Headers holds names and values in turn.
func writeStatus(f *http2.Framer, stream uint32, status string, headers ...string) error {
	var block bytes.Buffer
	encoder := hpack.NewEncoder(&block)
	headers = append([]string{":status", status}, headers...)
	for i := 0; i < len(headers); i += 2 {
		_ = encoder.WriteField(hpack.HeaderField{Name: headers[i], Value: headers[i+1], Sensitive: true}) // to memory
	}
	return f.WriteHeaders(http2.HeadersFrameParam{StreamID: stream, BlockFragment: block.Bytes(), EndStream: true, EndHeaders: true})
}

func reset(code http2.ErrCode) frameHandler {
	return func(f *http2.Framer, stream uint32) error { return f.WriteRSTStream(stream, code) }
}

func TestWriteIsSentAgainOnlyIfHTTP2TurnedItAway(t *testing.T) {
	for name, c := range map[string]struct {
		first   frameHandler
		applied bool
	}{
		"a protocol error":  {reset(http2.ErrCodeProtocol), true},
		"an internal error": {reset(http2.ErrCodeInternal), true},
		"a refused stream":  {reset(http2.ErrCodeRefusedStream), false},
		"a shutdown before it": {func(f *http2.Framer, _ uint32) error {
			return f.WriteGoAway(0, http2.ErrCodeNo, nil)
		}, false},
		"a shutdown after it": {func(f *http2.Framer, stream uint32) error {
			return errors.Join(f.WriteGoAway(stream, http2.ErrCodeNo, nil), io.EOF)
		}, true},
	} {
		for _, shape := range []struct{ method, body string }{{"POST", "{}"}, {"POST", ""}, {"DELETE", ""}, {"GET", ""}} {
			t.Run(fmt.Sprint(name, shape), func(t *testing.T) {
				t.Parallel()
				var tries atomic.Int32
				client := serveFrames(t, func(f *http2.Framer, stream uint32) error {
					if tries.Add(1) == 1 {
						return c.first(f, stream)
					}
					return writeStatus(f, stream, "200")
				})
				resp, err := client.Send(t.Context(), &Request{
					Op: &spec.Operation{Method: shape.method}, Header: http.Header{}, Body: []byte(shape.body),
					Write: true, prefix: client.BaseURL(),
				})
				failure, failed := errors.AsType[*Failure](err)
				sentOnce := tries.Load() == 1 && failed && failure.MaybeApplied
				sentAgain := tries.Load() == 2 && !failed && !resp.MaybeApplied
				if c.applied && !sentOnce || !c.applied && !sentAgain {
					t.Errorf("after %d tries: %+v, %#v", tries.Load(), resp, err)
				}
			})
		}
	}
}

func TestReadThatIsAlwaysResetIsGivenUp(t *testing.T) {
	var tries atomic.Int32
	_, err := sendRead.through(t.Context(), serveFrames(t, func(f *http2.Framer, stream uint32) error {
		tries.Add(1)
		return f.WriteRSTStream(stream, http2.ErrCodeProtocol)
	}))
	if !errors.Is(err, errKeepsResetting) || tries.Load() > maxConnectionsPerTry*(maxRetries+1) {
		t.Errorf("after %d tries: %v", tries.Load(), err)
	}
}

func TestNotModifiedMayStateALength(t *testing.T) {
	c := serveFrames(t, func(f *http2.Framer, stream uint32) error {
		return writeStatus(f, stream, "304", "content-length", "1234")
	})
	if doc, err := c.Fetch(t.Context(), c.BaseURL(), Validators{ETag: `"1"`}, false); err != nil || !doc.Unchanged {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestKeyedWriteOnAReusedConnectionIsNotResentUnseen(t *testing.T) {
	var tries atomic.Int32
	c := sendClient(t, func(w http.ResponseWriter, _ *http.Request) {
		switch tries.Add(1) {
		case 2:
			panic(http.ErrAbortHandler)
		case 3:
			w.WriteHeader(http.StatusConflict)
		}
	})
	_, errFirst := sendKeyed.through(t.Context(), c)
	resp, err := sendKeyed.through(t.Context(), c)
	if errFirst != nil || err != nil || resp.Status != http.StatusConflict || !resp.MaybeApplied {
		t.Errorf("got %+v, %v, %v", resp, errFirst, err)
	}
}

func TestWriteAfterSleepTakesANewConnection(t *testing.T) {
	var first atomic.Value
	c := sendClient(t, func(_ http.ResponseWriter, r *http.Request) {
		if !first.CompareAndSwap(nil, r.RemoteAddr) && first.Load() == r.RemoteAddr {
			panic(http.ErrAbortHandler) // as a connection that the API had forgotten
		}
	})
	_, errFirst := sendWrite.through(t.Context(), c)
	// In sleep, timers stand still and the wall clock goes on.
	c.writer.mu.Lock()
	for _, conn := range c.writer.idle {
		conn.expiry.Stop()
		conn.since = conn.since.Add(-time.Hour)
	}
	c.writer.mu.Unlock()
	if _, err := sendWrite.through(t.Context(), c); errFirst != nil || err != nil {
		t.Errorf("got %v and %v", errFirst, err)
	}
}
