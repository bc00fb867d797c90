package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

const (
	token = "zt_4f9c2e7a1b8d6e3f5a0c"
	// quickExit spares each process the second that the race detector waits at its end.
	quickExit = "atexit_sleep_ms=0"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"zero-mcp": main}) }

// TestScripts runs testdata/scripts. A script has a home folder and an API of its
// own (see [folderAPI]), both variables set, and these commands:
//
//	zero CODE ARGS...   run zero-mcp, which must exit with CODE and not print the token
//	setenv NAME VALUE   set a variable, with the escapes of a Go string
//	save NAME FILE      write a variable's value to a file
//	behind-proxy        move the API to https://staging.invalid (see [behindProxy])
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   filepath.Join("testdata", "scripts"),
		Setup: setUp,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"zero":         zero,
			"behind-proxy": behindProxy,
			"save": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.Getenv(args[0])), 0o600))
			},
			"setenv": func(ts *testscript.TestScript, _ bool, args []string) {
				value, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Setenv(args[0], value)
			},
		},
	})
}

// homeVariables returns the variables that keep a process's files under home, on every system.
func homeVariables(home string) []string {
	return []string{
		"HOME=" + home,
		"USERPROFILE=" + home,
		"LOCALAPPDATA=" + filepath.Join(home, "local"),
		"GORACE=" + quickExit,
	}
}

func setUp(env *testscript.Env) error {
	api := httptest.NewServer(folderAPI(env.WorkDir))
	env.Defer(api.Close)
	env.Vars = append(env.Vars, homeVariables(filepath.Join(env.WorkDir, "home"))...)
	env.Vars = append(env.Vars, "API="+api.URL, "ZERO_API_BASE_URL="+api.URL, "TOKEN="+token, "ZERO_TOKEN="+token)
	return errors.Join(
		os.CopyFS(filepath.Join(env.WorkDir, "api"), os.DirFS(filepath.Join("testdata", "scripts", "api"))),
		os.Mkdir(filepath.Join(env.WorkDir, "home"), 0o700),
		os.WriteFile(filepath.Join(env.WorkDir, "requests"), nil, 0o600),
	)
}

func zero(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("zero-mcp", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
		err = nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	if strings.Contains(ts.ReadFile("stdout")+ts.ReadFile("stderr"), token) {
		ts.Fatalf("the token was printed")
	}
}

// folderAPI answers a request for /a/b from the file api/a_b under dir, and adds a line to the file
// requests. A file that starts with a number is that status and its body, and 0 drops the connection.
func folderAPI(dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		if log, err := os.OpenFile(filepath.Join(dir, "requests"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
			_, _ = fmt.Fprintln(log, strings.TrimSpace(r.Method+" "+r.RequestURI+" "+string(sent)))
			_ = log.Close()
		}
		body, errFile := os.ReadFile(filepath.Join(dir, "api", strings.ReplaceAll(r.URL.Path[1:], "/", "_")))
		first, page, _ := strings.Cut(strings.TrimSpace(string(body)), " ")
		status, errStatus := strconv.Atoi(first)
		switch {
		case errFile != nil:
			w.WriteHeader(http.StatusNotFound)
		case errStatus == nil && status == 0:
			panic(http.ErrAbortHandler)
		case errStatus == nil:
			w.WriteHeader(status)
			_, _ = io.WriteString(w, page)
		case !strings.Contains(r.URL.Path, "openapi") && r.Header.Get("Authorization") != "Bearer "+token:
			w.WriteHeader(http.StatusUnauthorized)
		default:
			if strings.HasPrefix(string(body), "{") {
				w.Header().Set("Content-Type", "application/json")
			}
			_, _ = w.Write(body)
		}
	}
}

// behindProxy serves a script's API over TLS, with the certificate in ca.pem, under
// a name that only the proxy in HTTPS_PROXY knows. Go sends no loopback address to a proxy.
func behindProxy(ts *testscript.TestScript, _ bool, _ []string) {
	const host = "staging.invalid"
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	ts.Check(err)
	template := &x509.Certificate{
		DNSNames:              []string{host},
		NotAfter:              time.Now().Add(time.Hour),
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	ts.Check(err)
	encoded := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	ts.Check(os.WriteFile(ts.MkAbs("ca.pem"), encoded, 0o600))

	api := httptest.NewUnstartedServer(folderAPI(ts.Getenv("WORK")))
	api.TLS = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}}}
	api.Config.ErrorLog = log.New(io.Discard, "", 0)
	api.StartTLS()
	ts.Defer(api.Close)

	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != host+":443" || r.Header.Get("Authorization") != "" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		tunnel(w, api.Listener.Addr().String())
	}))
	ts.Defer(proxy.Close)
	ts.Setenv("HTTPS_PROXY", proxy.URL)
	ts.Setenv("ZERO_API_BASE_URL", "https://"+host)
}

// tunnel leaves its errors for the client to notice.
func tunnel(w http.ResponseWriter, address string) {
	far, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer far.Close()
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(near, far) }()
	_, _ = io.Copy(far, near)
}
