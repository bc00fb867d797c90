package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	initializeParams = `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`
	maxPages         = 1000
)

// A client speaks just enough MCP to time a server. It notes when a line has arrived before
// it decodes it, so that its own cost stays out of the figures.
type client struct {
	in     io.Writer
	out    *bufio.Reader // its buffer holds the longest line
	lastID int
}

type reply struct {
	Method  string         `json:"method"`
	Result  jsontext.Value `json:"result"`
	Error   jsontext.Value `json:"error"`
	arrived time.Time
}

func (c *client) send(method, params string) error {
	c.lastID++
	_, err := fmt.Fprintf(c.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.lastID, method, params)
	return err
}

// receive returns the next reply, passing over notifications.
func (c *client) receive() (reply, error) {
	for {
		line, err := c.out.ReadSlice('\n')
		r := reply{arrived: time.Now()}
		if err != nil {
			return r, fmt.Errorf("waiting for a reply: %w", err)
		}
		if err := json.Unmarshal(line, &r); err != nil {
			return r, fmt.Errorf("not JSON-RPC: %.200q: %w", line, err)
		}
		if r.Error.Kind() == '{' {
			return r, fmt.Errorf("the server answered %.500s", r.Error)
		}
		if r.Method == "" {
			return r, nil
		}
	}
}

func (c *client) request(method, params string) (reply, error) {
	if err := c.send(method, params); err != nil {
		return reply{}, err
	}
	return c.receive()
}

// A listing is a server's whole tool list.
type listing struct {
	names   []string
	bytes   int
	arrived time.Time
}

// connect shakes hands and lists the tools.
func (c *client) connect() (listing, error) {
	var l listing
	if _, err := c.request("initialize", initializeParams); err != nil {
		return l, err
	}
	if _, err := io.WriteString(c.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"); err != nil {
		return l, err
	}
	params := "{}"
	for range maxPages {
		r, err := c.request("tools/list", params)
		if err != nil {
			return l, err
		}
		var page struct {
			Tools []struct {
				Name string `json:"name"`
			} `json:"tools"`
			NextCursor jsontext.Value `json:"nextCursor"`
		}
		if err := json.Unmarshal(r.Result, &page); err != nil {
			return l, fmt.Errorf("reading the tool list: %w", err)
		}
		for _, tool := range page.Tools {
			l.names = append(l.names, tool.Name)
		}
		l.bytes += len(r.Result)
		l.arrived = r.arrived
		if page.NextCursor.Kind() != '"' || string(page.NextCursor) == `""` {
			return l, nil
		}
		params = fmt.Sprintf(`{"cursor":%s}`, page.NextCursor)
	}
	return l, errors.New("the tool list does not end")
}

// covers checks that there is about one tool for each operation. The margin is for those that
// zero-mcp withholds in every mode.
func (l listing) covers(operations int) error {
	if n := len(l.names); n < operations/2 || n > operations+5 {
		return fmt.Errorf("listed %d tools for %d operations", n, operations)
	}
	return nil
}

// tool finds an operation's tool, however the server decorates its name.
func (l listing) tool(operation string) (string, error) {
	for _, name := range l.names {
		if strings.Contains(strings.ToLower(name), operation) {
			return name, nil
		}
	}
	return "", fmt.Errorf("no tool for the operation %q among %q", operation, l.names)
}

// A load is a run of calls, which stops sending at the first limit that it meets.
type load struct {
	inFlight int
	calls    int
	duration time.Duration
}

// call puts a tool under a load. It returns how many calls were made and the time from the
// first request to the last reply.
func (c *client) call(tool string, l load) (calls int, elapsed time.Duration, err error) {
	params := fmt.Sprintf(`{"name":%q,"arguments":{"project_id":"prj_42","sort":"newest"}}`, tool)
	began := time.Now()
	for sent := 0; ; calls++ {
		for ; sent < l.calls && sent-calls < l.inFlight && elapsed <= l.duration; sent++ {
			if err := c.send("tools/call", params); err != nil {
				return 0, 0, err
			}
		}
		if sent == calls {
			return calls, elapsed, nil
		}
		r, err := c.receive()
		if err != nil {
			return 0, 0, err
		}
		elapsed = r.arrived.Sub(began)
		if err := checkResult(r.Result); err != nil {
			return 0, 0, fmt.Errorf("%s: %w", tool, err)
		}
	}
}

// checkResult accepts a success that holds the API's data. It looks for an item near the
// start, since a server may cut a long list.
func checkResult(result jsontext.Value) error {
	var r struct {
		IsError bool `json:"isError"`
		Content []struct {
			Text string `json:"text"`
		} `json:"content"`
	}
	if err := json.Unmarshal(result, &r); err != nil {
		return fmt.Errorf("reading the result: %w", err)
	}
	if r.IsError || len(r.Content) == 0 || !strings.Contains(r.Content[0].Text, deploymentID(5)) {
		return fmt.Errorf("the result is not the API's reply: %.500s", result)
	}
	return nil
}
