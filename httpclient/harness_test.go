package httpclient

import (
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

const testToken = "zt_0123456789"

// connect returns a client that is closed when the test ends. The token is testToken unless the options give one.
func connect(t *testing.T, options Options) *Client {
	t.Helper()
	if options.Token == "" && options.TokenFile == "" {
		options.Token = testToken
	}
	c, err := NewClient(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// serveTLS starts a server on loopback, after configure, which may be nil, has changed it.
func serveTLS(t *testing.T, handler http.HandlerFunc, configure func(*httptest.Server)) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if configure != nil {
		configure(server)
	}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

func withHTTP2(server *httptest.Server) { server.EnableHTTP2 = true }

// trusting returns the options of a client for a server that serveTLS started.
func trusting(server *httptest.Server) Options {
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return Options{BaseURL: server.URL, Roots: roots}
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
