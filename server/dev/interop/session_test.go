//go:build interop

package interop

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	mutate  = "--permitir-mutacao"
	destroy = "--permitir-destrutiva"
	// The organisation and token for an API that takes any.
	anyOrg   = "acme"
	anyToken = "interop-token-5d41402a"
)

// label returns the file of an overlay that zero-mcp drafts for a contract.
func (s *sandbox) label(contract string) string {
	s.t.Helper()
	overlay, _ := s.run(binary, "overlay", "--spec", contract)
	return s.write("overlay.yaml", overlay)
}

// An operation is one row of `tools --all --json`.
type operation struct {
	Name, Method, Path, Permission, Reason string
	Offered                                bool
}

func (s *sandbox) operations(flags ...string) []operation {
	s.t.Helper()
	out, _ := s.run(binary, append([]string{"tools", "--all", "--json"}, flags...)...)
	return decode[[]operation](s.t, out)
}

// A session is an MCP client of the binary, over stdio.
type session struct {
	t      *testing.T
	client *mcp.ClientSession
}

func (s *sandbox) connect(flags ...string) session {
	s.t.Helper()
	in, out := s.pipe(binary, flags...)
	client, err := mcp.NewClient(&mcp.Implementation{Name: "interop", Version: "1"}, nil).
		Connect(s.t.Context(), &mcp.IOTransport{Reader: out, Writer: in}, nil)
	must(s.t, err)
	s.t.Cleanup(func() { _ = client.Close() })
	return session{s.t, client}
}

func (s session) tools() []*mcp.Tool {
	s.t.Helper()
	list, err := s.client.ListTools(s.t.Context(), nil)
	// On a busy machine, a large contract can outlast the time that a list waits for it.
	for err != nil && strings.Contains(err.Error(), "keeps waiting") {
		time.Sleep(time.Second)
		list, err = s.client.ListTools(s.t.Context(), nil)
	}
	must(s.t, err)
	if len(list.Tools) == 0 || list.NextCursor != "" {
		s.t.Fatalf("want every tool in one page, got %d and the cursor %q", len(list.Tools), list.NextCursor)
	}
	return list.Tools
}

// call returns the first block of a result.
func (s session) call(tool, arguments string) (text string, isError bool) {
	s.t.Helper()
	res, err := s.client.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil || len(res.Content) == 0 {
		s.t.Fatalf("%s %s: no result: %v", tool, arguments, err)
	}
	if block, ok := res.Content[0].(*mcp.TextContent); ok {
		text = block.Text
	}
	return text, res.IsError
}

// succeeds checks that a call gives a result that holds each of the texts, and returns it.
func (s session) succeeds(tool, arguments string, texts ...string) string {
	s.t.Helper()
	text, isError := s.call(tool, arguments)
	if isError {
		s.t.Fatalf("%s %s: %s", tool, arguments, text)
	}
	contains(s.t, text, texts...)
	return text
}

// fails checks that a call gives an error result that holds each of the texts.
func (s session) fails(tool, arguments string, texts ...string) {
	s.t.Helper()
	text, isError := s.call(tool, arguments)
	if !isError {
		s.t.Fatalf("%s %s: want an error, got: %s", tool, arguments, text)
	}
	contains(s.t, text, texts...)
}
