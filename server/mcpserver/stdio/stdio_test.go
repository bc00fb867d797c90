package stdio_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/server/mcpserver/intake"
	"zero-mcp/server/mcpserver/stdio"
)

const handshake = `{"jsonrpc":"2.0","id":"init","method":"initialize","params":{"protocolVersion":"2025-03-26",` +
	`"capabilities":{"elicitation":{}},"clientInfo":{"name":"test","version":"1"}}}` + "\n" +
	`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"

func ping(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`, id) }

func call(id int, tool string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q}}`, id, tool)
}

func cancel(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id)
}

func batch(messages ...string) string { return "[" + strings.Join(messages, ",") + "]" }

// serve runs a server on the input to its end, and returns the lines that it wrote.
func serve(t *testing.T, input string) []string {
	t.Helper()
	s := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	addTool := func(name string, handler mcp.ToolHandler) {
		s.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}, handler)
	}
	addTool("slow", func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
		}
		return &mcp.CallToolResult{}, ctx.Err()
	})
	addTool("ask", func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		_, err := req.Session.Elicit(ctx, &mcp.ElicitParams{Message: "Sure?"})
		return &mcp.CallToolResult{}, err
	})
	var out bytes.Buffer
	conn := stdio.New(strings.NewReader(input), &out)
	s.AddReceivingMiddleware(endSubscriptions(conn))
	if err := s.Run(t.Context(), conn); err != nil {
		t.Fatalf("the session ended with: %v", err)
	}
	return slices.Collect(strings.Lines(out.String()))
}

// endSubscriptions does what [stdio.Conn.Input] asks of a server.
func endSubscriptions(conn *stdio.Conn) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			if method == "subscriptions/listen" {
				context.AfterFunc(conn.Input(), cancel)
			}
			return next(ctx, method, req)
		}
	}
}

// outcome describes an answer as "id ok" or "id code", and a batch as a list of those.
func outcome(answer gjson.Result) string {
	if answer.IsArray() {
		var all []string
		for _, a := range answer.Array() {
			all = append(all, outcome(a))
		}
		slices.Sort(all)
		return fmt.Sprint(all)
	}
	if code := answer.Get("error.code"); code.Exists() {
		return answer.Get("id").Raw + " " + code.Raw
	}
	return answer.Get("id").Raw + " ok"
}

func TestInput(t *testing.T) {
	huge := strings.Repeat("x", intake.MaxMessage)
	withParams := func(params string) string {
		return `{"jsonrpc":"2.0","id":7,"method":"ping","params":` + params + "}\n"
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	idLast := `{"method":"ping","params":{"id":3,"a":"` + huge + `"},"jsonrpc":"2.0","id":7}` + "\n"
	const notification = `{"jsonrpc":"2.0","method":"notifications/x"}`
	for _, test := range []struct {
		name, input string
		want        []string
	}{
		{"not JSON", "hello\n" + ping(1), []string{"1 ok", "null -32700"}},
		{"cut short", `{"jsonrpc":"2.0","id":7,` + "\n" + ping(1), []string{"1 ok", "null -32700"}},
		{"two on a line", ping(7) + ping(8) + "\n" + ping(1), []string{"1 ok", "null -32700"}},
		{"not JSON-RPC", `{"id":7,"method":"ping"}` + "\n42\n" + ping(1), []string{"1 ok", "7 -32600", "null -32600"}},
		{"members in another case", `{"JSONRPC":"2.0","ID":7,"METHOD":"ping"}`, []string{"null -32600"}},
		{"bad UTF-8 and a repeated name", withParams(`{"a":"` + "\xff" + `","a":1}`), []string{"7 ok"}},
		{"a stray error", `{"jsonrpc":"2.0","id":7,"error":{"code":1,"message":"x","data":{"a":1}}}`, nil},
		{"no method", `{"jsonrpc":"2.0","id":7}` + "\n" + ping(1), []string{"1 ok", "7 -32600"}},
		{"an object as id", `{"jsonrpc":"2.0","id":{},"method":"ping"}`, []string{"null -32600"}},
		{"white space and a BOM", "\uFEFF" + ping(1) + " \r\n\n \t\n" + ping(2) + "\n", []string{"1 ok", "2 ok"}},
		{"too long, id first", withParams(`{"a":"`+huge+`"}`) + ping(1), []string{"1 ok", "7 -32600"}},
		{"too long, id last", idLast + ping(1), []string{"1 ok", "7 -32600"}},
		{"too deep", withParams(nested(2000)) + ping(1), []string{"1 ok", "7 -32600"}},
		{"far too deep", withParams(nested(20000)), []string{"7 -32600"}},
		{"closed with calls in flight", call(1, "slow") + "\n" + call(2, "slow"), []string{"1 ok", "2 ok"}},
		{"closed with a question open", call(1, "ask"), []string{"1 0"}},
		{"cancelled", call(1, "slow") + "\n" + call(2, "slow") + "\n" + cancel(1), []string{"2 ok"}},
		{"cancelled in a batch", "[" + call(1, "slow") + "," + ping(2) + "]\n" + cancel(1), []string{"[2 ok]"}},
		{"a cancellation of no call", cancel(7) + "\n" + call(2, "slow"), []string{"2 ok"}},
		{"an id in use", call(1, "slow") + "\n" + ping(1), []string{"1 ok", "null -32600"}},
		{"a batch", batch(call(1, "slow"), notification, "7", ping(2)), []string{"[1 ok 2 ok null -32600]"}},
		{"a batch of notifications", batch(notification), nil},
		{"an empty batch", "[]", []string{"null -32600"}},
		{"too long a batch", batch(slices.Repeat([]string{ping(1)}, intake.MaxBatch+1)...), []string{"null -32600"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var got []string
				for _, line := range serve(t, handshake+test.input) {
					if answer := gjson.Parse(line); answer.Get("id").Str != "init" && !answer.Get("method").Exists() {
						got = append(got, outcome(answer))
					}
				}
				slices.Sort(got)
				if diff := cmp.Diff(test.want, got); diff != "" {
					t.Errorf("answers (-want +got):\n%s", diff)
				}
			})
		})
	}
}

func TestIdleNotificationsAreDropped(t *testing.T) {
	const initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
	const progress = `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":1,"progress":1}}`
	lines := []string{initialized, initialized, ping(1), cancel(7), progress, cancel(1), cancel(1), ping(2)}
	conn, err := stdio.New(strings.NewReader(strings.Join(lines, "\n")), io.Discard).Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	for _, want := range []string{"notifications/initialized", "ping", "notifications/cancelled", "ping"} {
		msg, err := conn.Read(t.Context())
		if err != nil || msg.(*jsonrpc.Request).Method != want {
			t.Fatalf("read %+v, %v; want %s", msg, err, want)
		}
	}
}

// FuzzInput checks that no line ends or hangs the session, and that only JSON comes out.
func FuzzInput(f *testing.F) {
	for _, seed := range []string{
		ping(1), call(1, "slow"), call(1, "ask"), batch(ping(1), ping(1)),
		`{"jsonrpc":"2.0","id":1,"result":{}}`, "{", "\x00\xff",
		call(1, "slow") + "\n" + cancel(1),
		`{"jsonrpc":"2.0","id":1,"method":"subscriptions/listen",` +
			`"params":{"notifications":{"toolsListChanged":true}}}` + "\n" + ping(1),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		synctest.Test(t, func(t *testing.T) {
			const last = `"the last ping"`
			lines := serve(t, handshake+input+"\n"+`{"jsonrpc":"2.0","id":`+last+`,"method":"ping"}`)
			for _, line := range lines {
				if !json.Valid([]byte(line)) {
					t.Errorf("not JSON: %q", line)
				}
			}
			if !slices.ContainsFunc(lines, func(line string) bool { return gjson.Get(line, "id").Raw == last }) {
				t.Errorf("the last ping has no answer in:\n%s", lines)
			}
		})
	})
}
