package httpclient

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestFastEndlessStreamKeepsItsLastLines(t *testing.T) {
	const line = `{"level":"info","message":"tick"}` + "\n"
	resp, err := sendRead.through(t.Context(), sendClient(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		lines := strings.Repeat(line, 10_000)
		for err := error(nil); err == nil; {
			_, err = io.WriteString(w, lines)
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
	wholeLines := bytes.HasPrefix(resp.Body, []byte(line)) && len(resp.Body)%len(line) == 0 && resp.Dropped%len(line) == 0
	if !resp.Open || resp.Dropped == 0 || !wholeLines || len(resp.Body) > streamTail+largestChunk {
		t.Errorf("kept %d bytes and dropped %d: %.80s", len(resp.Body), resp.Dropped, resp.Body)
	}
}

func TestLongStreamThatEndsIsKeptWhole(t *testing.T) {
	text := strings.Repeat("{}\n", streamTail)
	overFakeNetwork(t, false, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		_, _ = io.WriteString(w, text)
	}, func(t *testing.T, c *Client, _ *fakeNetwork) {
		if resp, err := sendRead.through(t.Context(), c); err != nil || resp.Open || string(resp.Body) != text {
			t.Errorf("got %v", err)
		}
	})
}

func TestQuietStreamIsReadForAWhile(t *testing.T) {
	overFakeNetwork(t, true, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "whole\nhal")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}, func(t *testing.T, c *Client, _ *fakeNetwork) {
		started := time.Now()
		resp, err := sendRead.through(t.Context(), c)
		if err != nil || !resp.Open || string(resp.Body) != "whole\n" || time.Since(started) != StreamWindow {
			t.Errorf("after %s: %+v, %v", time.Since(started), resp, err)
		}
	})
}

func TestTailDoesNotStartInsideAKey(t *testing.T) {
	rest := strings.Repeat("line\n", streamTail/4)
	var r Response
	r.keepTail([][]byte{[]byte("-----BEGIN KEY-----\nAA"), []byte("AA\nBBBB\n-----END KEY-----\n" + rest)})
	if string(r.Body) != rest {
		t.Errorf("got %.60q", r.Body)
	}
}

func TestAnyFlagAsksForAStream(t *testing.T) {
	const paths = `{/logs: {get: {parameters: [{name: follow, in: query}, {name: Stream, in: query}, {name: seguir, in: query}]}}}`
	for arguments, want := range map[string]bool{
		`{"follow":true,"Stream":false}`: true, `{"follow":false,"Stream":1}`: true, `{"seguir":"true"}`: true,
		`{"follow":"False","Stream":0}`: false, `{}`: false,
	} {
		if r, err := buildFor(t, buildBase, paths, arguments); err != nil || r.follow != want {
			t.Errorf("%s: want %t, got %+v, %v", arguments, want, r, err)
		}
	}
}
