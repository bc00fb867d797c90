package main

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

func scripted(sent io.Writer, lines ...string) *client {
	return &client{in: sent, out: bufio.NewReader(strings.NewReader(strings.Join(lines, "\n") + "\n"))}
}

func TestConnectFollowsPages(t *testing.T) {
	var sent strings.Builder
	l, err := scripted(&sent,
		`{"id":1,"result":{}}`,
		`{"method":"notifications/tools/list_changed"}`,
		`{"id":2,"result":{"tools":[{"name":"a"}],"nextCursor":"more"}}`,
		`{"id":3,"result":{"tools":[{"name":"b"}],"nextCursor":null}}`,
	).connect()
	if err != nil || !slices.Equal(l.names, []string{"a", "b"}) {
		t.Fatalf("listed %q, %v", l.names, err)
	}
	if !strings.Contains(sent.String(), `{"cursor":"more"}`) {
		t.Errorf("the cursor was not sent back:\n%s", &sent)
	}
	if l.covers(2) != nil || l.covers(10) == nil {
		t.Error("two tools should cover two operations and not ten")
	}
}

func TestCallAcceptsOnlyRealSuccesses(t *testing.T) {
	content := `"content":[{"type":"text","text":"` + deploymentID(5) + `"}]`
	good := `{"result":{` + content + `}}`
	for last, ok := range map[string]bool{
		good: true,
		`{"result":{"isError":true,` + content + `}}`: false,
		`{"result":{"content":[{"text":"{}"}]}}`:      false,
		`{"result":{}}`:                               false,
		`{"error":{"code":-32602}}`:                   false,
		`Server started`:                              false,
		`{"method":"notifications/progress"}`:         false,
	} {
		calls, _, err := scripted(io.Discard, good, good, last).call("tool", load{2, 3, time.Hour})
		if ok != (err == nil) || ok && calls != 3 {
			t.Errorf("%s: %d calls, error %v", last, calls, err)
		}
	}
}
