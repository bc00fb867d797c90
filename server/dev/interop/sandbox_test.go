//go:build interop

package interop

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience bounds any one program. It is long, because a busy machine is no failure.
const patience = 5 * time.Minute

// A sandbox runs programs in a scratch home folder, with none of the caller's variables.
type sandbox struct {
	t    *testing.T
	home string
	env  []string
	user *syscall.Credential // nil for the caller
}

func newSandbox(t *testing.T) *sandbox {
	t.Helper()
	// Unlike that of t.TempDir, this folder's parent is open to other users.
	home, err := os.MkdirTemp("", "zero-mcp-home")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Logf("the proxy refused a request for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	return &sandbox{t: t, home: home, env: []string{
		"HOME=" + home,
		"PATH=" + filepath.Dir(condaProgram(t, "node")) + ":/usr/local/bin:/usr/bin:/bin",
		"HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL, "NO_PROXY=127.0.0.1,localhost", "NODE_USE_ENV_PROXY=1",
		"DO_NOT_TRACK=1", "NO_UPDATE_NOTIFIER=1", "NO_COLOR=1", "NODE_NO_WARNINGS=1",
	}}
}

// useAPI points every later zero-mcp at an API.
func (s *sandbox) useAPI(baseURL, token string) {
	s.env = append(s.env, "ZERO_API_BASE_URL="+baseURL, "ZERO_TOKEN="+token)
}

// write puts a file in the home folder, and returns its path.
func (s *sandbox) write(name string, content []byte) string {
	s.t.Helper()
	path := filepath.Join(s.home, name)
	must(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(s.t, os.WriteFile(path, content, 0o644))
	return path
}

// command returns a program that is killed, with its children, when the test or its patience ends.
func (s *sandbox) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = s.home, s.env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: s.user}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 10 * time.Second
	return cmd
}

// run returns the output of a program that must succeed.
func (s *sandbox) run(program string, args ...string) (stdout, stderr []byte) {
	s.t.Helper()
	var out, errs bytes.Buffer
	cmd := s.command(program, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		s.t.Fatalf("%s: %v\n%.4000s\n%.4000s", cmd, err, &out, &errs)
	}
	return out.Bytes(), errs.Bytes()
}

// start runs a program until the test ends, and shows the end of its log if the test fails.
// The channel is closed when the program stops.
func (s *sandbox) start(cmd *exec.Cmd) <-chan struct{} {
	s.t.Helper()
	var log bytes.Buffer
	if cmd.Stderr = &log; cmd.Stdout == nil {
		cmd.Stdout = &log
	}
	must(s.t, cmd.Start())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = cmd.Wait() // it is killed
	}()
	s.t.Cleanup(func() {
		<-stopped
		if s.t.Failed() {
			s.t.Logf("%s:\n%s", cmd, log.Bytes()[max(0, log.Len()-2000):])
		}
	})
	return stopped
}

// serve starts a server, and waits until it listens on a port of loopback.
func (s *sandbox) serve(port, program string, args ...string) (baseURL string) {
	s.t.Helper()
	stopped := s.start(s.command(program, args...))
	for {
		if conn, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			_ = conn.Close()
			return "http://127.0.0.1:" + port
		}
		select {
		case <-stopped:
			s.t.Fatalf("%s stopped before it listened", program)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	must(t, err)
	return port
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in:\n%.2000s", err, text)
	}
	return value
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	return text
}

func contains(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in:\n%.2000s", text, got)
		}
	}
}
