//go:build interop

package interop

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"zero-mcp/server/internal/servertest"
)

const httpSecret = "interop-secret-0123456789abcdef"

// serveHTTP starts zero-mcp with --http, and returns its endpoint.
func (s *sandbox) serveHTTP(flags ...string) string {
	s.t.Helper()
	s.env = append(s.env, "ZERO_MCP_SECRET="+httpSecret)
	port := freePort(s.t)
	return s.serve(port, binary, append(flags, "--http", "127.0.0.1:"+port)...) + "/mcp"
}

// notApplicable names, by reason, what this server does not pass in the conformance suite:
// a whole scenario, or one check as scenario:check. Everything else must pass, and each of these must not.
var notApplicable = map[string][]string{
	"it offers only tools": {
		"completion-complete",
		"prompts-list",
		"prompts-get-simple",
		"prompts-get-with-args",
		"prompts-get-embedded-resource",
		"prompts-get-with-image",
		"resources-list",
		"resources-read-text",
		"resources-read-binary",
		"resources-templates-read",
		"resources-subscribe",
		"resources-unsubscribe",
		"sep-2164-resource-not-found",
		"caching:sep-2549-prompts-list-caching-hints",
		"caching:sep-2549-resources-list-caching-hints",
		"caching:sep-2549-resources-templates-list-caching-hints",
		"input-required-result-non-tool-request",
	},
	"a result is text or one image": {
		"tools-call-audio",
		"tools-call-embedded-resource",
		"tools-call-mixed-content",
	},
	"it logs to stderr": {"tools-call-with-logging"},
	"it asks a client for one thing only, a yes or a no, under its own key": {
		"tools-call-sampling",
		"elicitation-sep1034-defaults",
		"elicitation-sep1330-enums",
		"input-required-result-basic-elicitation",
		"input-required-result-basic-sampling",
		"input-required-result-basic-list-roots",
		"input-required-result-capability-check",
		"input-required-result-ignore-extra-params",
		"input-required-result-multi-round",
		"input-required-result-multiple-input-requests",
	},
	"no tool needs a capability of the client": {
		"server-stateless:sep-2575-server-rejects-undeclared-capability",
		"server-stateless:sep-2575-missing-capability-http-400",
	},
	"schemas are advertised in a subset that every client takes, and no argument is a header": {
		"json-schema-2020-12",
		"http-custom-header-server-validation",
	},
	"streams are not resumed, which is optional": {"server-sse-polling"},
	"a wrong requestState is refused with an error result, which the agent sees, and not a protocol error": {
		"input-required-result-tampered-state",
	},
}

// conformancePaths has an operation for each of the suite's tools that an API can play.
const conformancePaths = `
  /text: {get: {operationId: test_simple_text}}
  /log: {get: {operationId: test_logging_tool}}
  /image: {get: {operationId: test_image_content}}
  /missing: {get: {operationId: test_error_handling}}
  /change: {get: {operationId: test_trigger_tool_change, summary: Edition %d}}
  /job:
    get:
      operationId: test_tool_with_progress
      responses:
        '200':
          content:
            application/json:
              schema: {type: object, properties: {status: {type: string, enum: [running, done]}}}
  /things/a:
    delete:
      operationId: test_elicitation
      x-zero-permission: destructive
      parameters: [{name: message, in: query, schema: {type: string}}]
  /things/b: {delete: {operationId: test_streaming_elicitation, x-zero-permission: destructive}}
  /things/c: {delete: {operationId: test_input_required_result_elicitation, x-zero-permission: destructive}}
  /things/d: {delete: {operationId: test_input_required_result_request_state, x-zero-permission: destructive}}
  /things/e: {delete: {operationId: test_input_required_result_tampered_state, x-zero-permission: destructive}}
`

func conformanceAPI(t *testing.T) string {
	var edition, polls atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/openapi.json":
			fmt.Fprintf(w, servertest.Contract(conformancePaths), edition.Load())
		case "/text", "/log":
			fmt.Fprint(w, "Some text.")
		case "/image":
			fmt.Fprint(w, "\x89PNG\r\n\x1a\n")
		case "/change":
			edition.Add(1)
		case "/job":
			status := "running"
			if polls.Add(1) > 3 {
				status = "done"
			}
			servertest.Reply(http.StatusOK, "application/json", `{"status":"`+status+`"}`)(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(api.Close)
	return api.URL
}

// conformanceProxy does what the suite has no option for: it sends the secret, puts zero_ before the names
// of the suite's tools, and has the tool that should report progress wait. Answers pass untouched.
func conformanceProxy(t *testing.T, endpoint string) string {
	target, err := url.Parse(endpoint)
	must(t, err)
	toolName := regexp.MustCompile(`("name":\s*")test_`)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL.Scheme = target.Scheme
			p.Out.URL.Host = target.Host
			p.Out.Header.Set("Authorization", "Bearer "+httpSecret)
			if name := p.In.Header.Get("Mcp-Name"); strings.HasPrefix(name, "test_") {
				p.Out.Header.Set("Mcp-Name", "zero_"+name)
			}
			body, _ := io.ReadAll(p.In.Body) // one that is cut short goes on as it is
			body = toolName.ReplaceAll(body, []byte("${1}zero_test_"))
			if bytes.Contains(body, []byte("test_tool_with_progress")) {
				body = bytes.Replace(body, []byte(`"arguments":{}`), []byte(`"arguments":{"_wait_for":["done"]}`), 1)
			}
			p.Out.Body = io.NopCloser(bytes.NewReader(body))
			p.Out.ContentLength = int64(len(body))
		},
		ErrorLog: log.New(io.Discard, "", 0), // the suite drops streams on purpose
	})
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	return proxy.URL + target.Path
}

// A check is one verdict of the suite.
type check struct {
	scenario                 string
	ID, Status, ErrorMessage string
}

// runConformance runs every scenario of a revision against a new server.
func runConformance(t *testing.T, revision string) []check {
	box := newSandbox(t)
	box.useAPI(conformanceAPI(t), anyToken)
	endpoint := conformanceProxy(t, box.serveHTTP("--org", anyOrg, mutate, destroy, "--refresh", "100ms"))
	results := filepath.Join(box.home, "results")
	suite := box.command(npmFile(t, ".bin/conformance"), "server", "--url", endpoint,
		"--suite", "all", "--spec-version", revision, "--output-dir", results)
	out, _ := suite.CombinedOutput() // it fails for the scenarios that do not apply
	files, _ := filepath.Glob(filepath.Join(results, "*", "checks.json"))
	if len(files) == 0 {
		t.Fatalf("the suite ran no scenario:\n%s", out)
	}
	folderName := regexp.MustCompile(`^server-(.+)-\d{4}-\d\d-\d\dT`)
	var checks []check
	for _, file := range files {
		scenario := folderName.FindStringSubmatch(filepath.Base(filepath.Dir(file)))[1]
		for _, c := range decode[[]check](t, read(t, file)) {
			c.scenario = scenario
			checks = append(checks, c)
		}
	}
	return checks
}

func TestConformance(t *testing.T) {
	t.Parallel()
	excused := slices.Concat(slices.Collect(maps.Values(notApplicable))...)
	needed := map[string]bool{}
	for _, revision := range []string{"2025-11-25", "2026-07-28"} {
		passed := 0
		for _, c := range runConformance(t, revision) {
			name := c.scenario + ":" + c.ID
			switch {
			case c.Status == "SUCCESS":
				passed++
			case c.Status != "FAILURE" && c.Status != "WARNING":
			case slices.Contains(excused, name):
				needed[name] = true
			case slices.Contains(excused, c.scenario):
				needed[c.scenario] = true
			default:
				t.Errorf("%s: %s: %s", revision, name, c.ErrorMessage)
			}
		}
		t.Logf("%s: %d checks passed", revision, passed)
	}
	for _, name := range excused {
		if !needed[name] {
			t.Errorf("%s is listed as not applicable, and did not fail", name)
		}
	}
}
