//go:build unix

package cli_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"

	"zero-mcp/server/cli"
	"zero-mcp/server/internal/servertest"
)

const (
	handshake = `{"jsonrpc":"2.0","id":1,"method":"initialize",` +
		`"params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	createProject = `{"jsonrpc":"2.0","id":2,"method":"tools/call",` +
		`"params":{"name":"zero_projects_create","arguments":{"name":"loja"}}}
`
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"zero-mcp": func() { os.Exit(cli.Main()) }})
}

// A process is zero-mcp with an API that never answers one path.
type process struct {
	*exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr strings.Builder
	// stalled hears of a request for that path.
	stalled chan struct{}
}

func newProcess(t *testing.T, stallAt string, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	args = append(args, "--org", "org_1", "--permitir-mutacao")
	p := &process{Cmd: exec.CommandContext(ctx, "zero-mcp", args...), stalled: make(chan struct{}, 9)}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != stallAt {
			http.ServeFile(w, r, "../../testdata/scripts/api/openapi.json")
			return
		}
		_, _ = io.Copy(io.Discard, r.Body) // only then is a client that leaves noticed
		p.stalled <- struct{}{}
		<-r.Context().Done()
	}))
	t.Cleanup(api.Close)
	p.Env = []string{
		"HOME=" + t.TempDir(),
		"GORACE=atexit_sleep_ms=0",
		"ZERO_API_BASE_URL=" + api.URL,
		"ZERO_TOKEN=" + servertest.Token,
	}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	var err error
	if p.stdin, err = p.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *process) start(t *testing.T, input string) {
	t.Helper()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(p.stdin, input) // it may have ended already
}

func (p *process) wantExit(t *testing.T, want string) {
	t.Helper()
	_ = p.Wait() // the state says more
	if got := p.ProcessState.String(); got != want {
		t.Errorf("%s, want %s\n%s", got, want, &p.stderr)
	}
}

func (p *process) interrupt(t *testing.T) {
	t.Helper()
	select {
	case <-p.stalled:
	case <-time.After(20 * time.Second):
		t.Fatal("no request came")
	}
	if err := p.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
}

func closedPipe(t *testing.T) *os.File {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	_ = r.Close()
	return w
}

func TestInterruptedWriteSaysThatItsOutcomeIsUnknown(t *testing.T) {
	p := newProcess(t, "/orgs/org_1/projects", "call", "zero_projects_create", `{"name": "loja"}`)
	p.start(t, "")
	p.interrupt(t)
	p.wantExit(t, "exit status 1")
	servertest.Contains(t, p.stdout.String(), "unknown", "zero_projects_list")
}

func TestInterruptedServerStopsInMidCall(t *testing.T) {
	p := newProcess(t, "/orgs/org_1/projects")
	p.start(t, handshake+createProject)
	p.interrupt(t)
	p.wantExit(t, "exit status 0")
}

func TestInterruptedCommandBlamesNothing(t *testing.T) {
	for _, args := range [][]string{{"tools"}, {"doctor"}, {"install", "cursor"}} {
		p := newProcess(t, "/openapi.json", args...)
		p.start(t, "")
		p.interrupt(t)
		p.wantExit(t, "exit status 1")
		if got := p.stdout.String() + p.stderr.String(); got != "zero-mcp: interrupted\n" {
			t.Errorf("%s said %q", args[0], got)
		}
	}
}

func TestInterruptEndsAWaitForArguments(t *testing.T) {
	p := newProcess(t, "", "call", "zero_projects_list", "-")
	// More than a pipe holds, so that the write ends only once the process is reading.
	p.start(t, strings.Repeat(" ", 1<<20))
	p.stalled <- struct{}{}
	p.interrupt(t)
	p.wantExit(t, "exit status 1")
}

func TestTimeoutBoundsTheWaitForTheContract(t *testing.T) {
	p := newProcess(t, "/openapi.json", "tools", "--timeout", "50ms")
	p.start(t, "")
	p.wantExit(t, "exit status 1")
	servertest.Contains(t, p.stderr.String(), "cannot fetch the contract", "--timeout")
}

func TestClosedStdout(t *testing.T) {
	p := newProcess(t, "")
	p.Stdout = closedPipe(t)
	p.start(t, handshake)
	p.wantExit(t, "exit status 0")

	// As in `zero-mcp tools | head`.
	p = newProcess(t, "", "tools")
	p.Stdout = closedPipe(t)
	p.start(t, "")
	p.wantExit(t, "signal: broken pipe")
}

func TestServerOutlivesItsStderr(t *testing.T) {
	p := newProcess(t, "")
	p.Stdout, p.Stderr = nil, closedPipe(t)
	stdout, err := p.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.start(t, handshake)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	servertest.Contains(t, line, "serverInfo")
	_ = p.stdin.Close()
	p.wantExit(t, "exit status 0")
}

func TestOneSignalEndsAServerWhoseStdoutIsUnread(t *testing.T) {
	p := newProcess(t, "/orgs/org_1/projects")
	p.Stdout = nil
	if _, err := p.StdoutPipe(); err != nil {
		t.Fatal(err)
	}
	// Their answers are more than a pipe holds.
	var lists strings.Builder
	for id := range 400 {
		fmt.Fprintf(&lists, `{"jsonrpc":"2.0","id":%d,"method":"tools/list"}`+"\n", 100+id)
	}
	p.start(t, handshake+lists.String()+createProject)
	p.interrupt(t)
	p.wantExit(t, "exit status 0")
}

func TestHTTPServerHidesItsSecretAndStopsAtASignal(t *testing.T) {
	const secret = "plain words that only it knows"
	echo := servertest.NewAPI(t, servertest.Contract("  /notes: {get: {operationId: notes}}"))
	echo.Handle(servertest.Reply(http.StatusOK, "text/plain", "a note with "+secret))
	p := newProcess(t, "", "--http", "127.0.0.1:0", "--verbose")
	p.Env = append(p.Env, "ZERO_MCP_SECRET="+secret, "ZERO_API_BASE_URL="+echo.URL)
	p.Stderr = nil
	stderr, err := p.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	p.start(t, "")
	_ = p.stdin.Close() // as under a service manager
	announcement, _ := bufio.NewReader(stderr).ReadString('\n')
	endpoint := strings.TrimSpace(strings.TrimPrefix(announcement, "zero-mcp: serving MCP at "))

	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), servertest.HTTPTransport(endpoint, secret), nil)
	if err != nil {
		t.Fatalf("%v, after %q", err, announcement)
	}
	defer session.Close()
	res, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "zero_notes"})
	if err != nil {
		t.Fatal(err)
	}
	servertest.Contains(t, res.Content[0].(*mcp.TextContent).Text, "a note with [redacted]")
	p.stalled <- struct{}{}
	p.interrupt(t)
	p.wantExit(t, "exit status 0")
}
