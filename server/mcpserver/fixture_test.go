package mcpserver_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver"
)

const (
	legacy = "2025-11-25"
	modern = "2026-07-28"
)

// contract returns one with a list, a job to wait for, and a write at a level.
func contract(level string) string {
	return servertest.Contract(`
  /things:
    get: {operationId: things.list}
  /bin:
    delete: {operationId: things.delete, x-zero-permission: destructive}
  /things/{id}/tidy:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post: {operationId: tidy, x-zero-permission: ` + level + `}
  /job:
    get:
      operationId: job
      responses:
        '200':
          content:
            application/json:
              schema: {type: object, properties: {status: {type: string, enum: [running, done]}}}`)
}

var running = servertest.Reply(http.StatusOK, "application/json", `{"status":"running"}`)

func refreshOften(c *server.Config) { c.Refresh = 5 * time.Millisecond }

func yes() *mcp.ElicitResult {
	return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"confirm": true}}
}

// person returns the options of a client whose person gives an answer.
func person(answer func(question string) *mcp.ElicitResult) *mcp.ClientOptions {
	return &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return answer(req.Params.Message), nil
		},
	}
}

func onEachRevision(t *testing.T, test func(t *testing.T, revision string)) {
	for _, revision := range mcp.SupportedProtocolVersions() {
		t.Run(revision, func(t *testing.T) { test(t, revision) })
	}
}

// patience bounds a wait for what must happen. It is long, because a busy machine is no failure.
const patience = 20 * time.Second

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !done() {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
		time.Sleep(time.Millisecond)
	}
}

func receive[T any](t *testing.T, what string, c <-chan T) T {
	t.Helper()
	select {
	case value := <-c:
		return value
	case <-time.After(patience):
		t.Fatalf("still waiting for %s", what)
		panic("unreachable")
	}
}

func initialize(id int, revision string) string {
	return legacyRequest(id, "initialize",
		`"protocolVersion":"`+revision+`","capabilities":{"elicitation":{}},"clientInfo":{"name":"t","version":"1"}`)
}

// legacyRequest takes the members of the parameters, without their braces.
func legacyRequest(id int, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":{%s}}`, id, method, params)
}

func modernRequest(id int, method, params string) string {
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"` + modern + `",` +
		`"io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}`
	return legacyRequest(id, method, strings.TrimSuffix(meta+","+params, ","))
}

const toolChanges = `"notifications":{"toolsListChanged":true}`

// A wire is a server on stdio, whose client is the test itself. Neither pipe has a buffer.
type wire struct {
	t     testing.TB
	log   *servertest.Buffer
	in    *io.PipeWriter
	out   *bufio.Reader
	stop  context.CancelFunc
	ended chan error
	// giveUp fails a test that waits too long for a line.
	giveUp *time.Timer
}

func startWire(t testing.TB, apiURL string, options servertest.Options) *wire {
	t.Helper()
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	w := &wire{
		t:      t,
		log:    new(servertest.Buffer),
		in:     in,
		out:    bufio.NewReader(out),
		stop:   stop,
		ended:  make(chan error, 1),
		giveUp: time.AfterFunc(patience, func() { _ = out.Close() }),
	}
	s := server.New(servertest.Config(t, apiURL, options, w.log))
	go func() {
		w.ended <- mcpserver.ServeStdio(ctx, s, serverIn, serverOut)
		close(w.ended)
		_ = serverOut.Close()
	}()
	t.Cleanup(func() {
		w.giveUp.Stop()
		_ = in.Close()
		_ = out.Close()
		<-w.ended
	})
	return w
}

func (w *wire) say(line string) {
	w.t.Helper()
	if _, err := io.WriteString(w.in, line+"\n"); err != nil {
		w.t.Fatal(err)
	}
}

func (w *wire) hear() gjson.Result {
	w.t.Helper()
	line, err := w.out.ReadString('\n')
	if err != nil {
		w.t.Fatalf("the server said no more: %v\n%s", err, w.log)
	}
	return gjson.Parse(line)
}

func (w *wire) ask(line string) gjson.Result {
	w.t.Helper()
	w.say(line)
	return w.hear()
}

// has checks a message's values, given after their paths.
func has(t *testing.T, message gjson.Result, pathsAndValues ...string) {
	t.Helper()
	for i := 0; i < len(pathsAndValues); i += 2 {
		path := pathsAndValues[i]
		want := pathsAndValues[i+1]
		if got := message.Get(path).String(); got != want {
			t.Errorf("%s is %q, want %q, in %.600s", path, got, want, message.Raw)
		}
	}
}
