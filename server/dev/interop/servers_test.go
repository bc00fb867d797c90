//go:build interop && servers

package interop

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// storedPassword is in the resources that the tests store directly, and must be in no result.
const storedPassword = "pitanga-Vx73-stored"

func serverProgram(t *testing.T, name string) string {
	t.Helper()
	return under(t, "ZERO_MCP_TOOLS", "servers/bin/"+name)
}

// A direct is the test's own way to a server, around zero-mcp.
type direct struct {
	t      *testing.T
	url    string
	token  string
	client *http.Client
}

func trusting(certificates []byte) *http.Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificates)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}}}
}

func (d direct) try(route, body string) (answer string, ok bool) {
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(d.t.Context(), method, d.url+path, strings.NewReader(body))
	must(d.t, err)
	req.Header.Set("Authorization", "Bearer "+d.token)
	req.Header.Set("Content-Type", "application/json")
	resp, err := d.client.Do(req)
	if err != nil {
		return err.Error(), false
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	return string(text), err == nil && resp.StatusCode < http.StatusMultipleChoices
}

// ask returns the answer to a request that must succeed.
func (d direct) ask(route, body string) string {
	d.t.Helper()
	answer, ok := d.try(route, body)
	if !ok {
		d.t.Fatalf("%s: %.500s", route, answer)
	}
	return answer
}

// askWhenReady is ask for a server that is still starting.
func (d direct) askWhenReady(route, body string) string {
	d.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if answer, ok := d.try(route, body); ok {
			return answer
		}
	}
	return d.ask(route, body)
}

// edits checks that a call succeeds and shows no stored password, and returns its result.
func (s session) edits(tool, arguments string) string {
	s.t.Helper()
	text := s.succeeds(tool, arguments)
	if strings.Contains(text, storedPassword) {
		s.t.Errorf("%s shows the password: %.2000s", tool, text)
	}
	return text
}

// replaced returns a text with one part changed, which must be there.
func replaced(t *testing.T, text, old, next string) string {
	t.Helper()
	contains(t, text, old)
	return strings.ReplaceAll(text, old, next)
}

func sameValue(t *testing.T, stored, want string) {
	t.Helper()
	if diff := cmp.Diff(decode[any](t, []byte(want)), decode[any](t, []byte(stored))); diff != "" {
		t.Fatalf("what is stored differs (-want +stored):\n%s", diff)
	}
}
