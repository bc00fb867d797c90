package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pb33f/go-yaml"

	"zero-mcp/server/cli"
)

// BenchmarkCommands times the commands at the usual size and at ten times that: 150
// operations, a 1 MB reply or log, and a 350 KB write. Only call uses a cache.
func BenchmarkCommands(b *testing.B) {
	for _, scale := range []int{1, 10} {
		dir := b.TempDir()
		for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
			b.Setenv(variable, dir)
		}
		file := func(name string, data []byte) string {
			path := filepath.Join(dir, name)
			if err := os.WriteFile(path, data, 0o600); err != nil {
				b.Fatal(err)
			}
			return path
		}
		contract := resources(30 * scale)
		asJSON, asYAML := file("api.json", contract), file("api.yaml", toYAML(b, contract))
		changed := file("changed.json", bytes.ReplaceAll(contract, []byte(`"maximum":100`), []byte(`"maximum":200`)))
		overlay := file("overlay.yaml", []byte("overlay: 1.0.0\ninfo: {title: t, version: '1'}\n"+
			"actions: [{target: '$.paths.*.post', update: {x-zero-permission: destructive}}]"))
		api := serveResources(b, contract, scale)
		variable := `{"name":"FEATURE_FLAG","value":"https://flags.example.com/v1/checkout?on=1"}`
		write := `{"name":"n","variables":[` + strings.Repeat(variable+",", 4500*scale) + variable + `]}`

		for _, command := range []struct{ name, args, stdin string }{
			{"tools", "tools --permitir-mutacao --spec " + asJSON, ""},
			{"tools-yaml", "tools --permitir-mutacao --spec " + asYAML, ""},
			{"tools-overlay", "tools --permitir-mutacao --spec " + asJSON + " --overlay " + overlay, ""},
			{"overlay", "overlay --spec " + asJSON, ""},
			{"diff", "diff " + asJSON + " " + changed, ""},
			{"doctor", "doctor --org o", ""},
			{"call-list", "call zero_things0_list --org o", ""},
			{"call-fields", `call zero_things0_list {"_fields":["items.id"]} --org o`, ""},
			{"call-log", `call zero_things0_logs {"id":"a"} --org o`, ""},
			{"call-write", "call zero_things0_create - --org o --permitir-mutacao", write},
		} {
			b.Run(fmt.Sprintf("%s/x%d", command.name, scale), func(b *testing.B) {
				env := map[string]string{"ZERO_API_BASE_URL": api, "ZERO_TOKEN": "benchmark-token"}
				b.ReportAllocs()
				for b.Loop() {
					var stderr bytes.Buffer
					system := cli.System{Stdin: strings.NewReader(command.stdin), Stdout: io.Discard, Stderr: &stderr, Getenv: func(name string) string { return env[name] }}
					if code := cli.Run(b.Context(), strings.Fields(command.args), system); code != 0 {
						b.Fatalf("exit %d: %s", code, &stderr)
					}
				}
			})
		}
	}
}

// resources returns a contract with five operations for each of n resources.
func resources(n int) []byte {
	const paths = `"/orgs/{org}/things#":{
"get":{"operationId":"things#.list","summary":"List the things","parameters":[{"name":"limit","in":"query","schema":{"type":"integer","maximum":100}}],
 "responses":{"200":{"description":"A page","content":{"application/json":{"schema":{"properties":{"items":{"type":"array","items":THING}}}}}}}},
"post":{"operationId":"things#.create","x-zero-permission":"mutate","requestBody":{"content":{"application/json":{"schema":THING}}}}},
"/orgs/{org}/things#/{id}":{
"get":{"operationId":"things#.get","responses":{"200":{"description":"One","content":{"application/json":{"schema":THING}}}}},
"patch":{"operationId":"things#.update","requestBody":{"content":{"application/json":{"schema":THING}}}}},
"/orgs/{org}/things#/{id}/logs":{"get":{"operationId":"things#.logs","responses":{"200":{"description":"Lines","content":{"text/plain":{}}}}}}`
	const schema = `"Thing#":{"type":"object","required":["name"],"properties":{"id":{"type":"string","readOnly":true},
"name":{"type":"string","maxLength":63,"description":"What people call the thing. It need not be unique."},
"status":{"type":"string","enum":["queued","live","failed"]},"replicas":{"type":"integer","minimum":0},"exposure":{"type":"string"},
"variables":{"type":"array","items":{"type":"object","properties":{"name":{"type":"string","pattern":"^[A-Z_]+$"},"value":{"type":"string"}}}}}}`
	var allPaths, allSchemas []string
	for i := range n {
		fill := strings.NewReplacer("#", fmt.Sprint(i), "THING", fmt.Sprintf(`{"$ref":"#/components/schemas/Thing%d"}`, i))
		allPaths, allSchemas = append(allPaths, fill.Replace(paths)), append(allSchemas, fill.Replace(schema))
	}
	return fmt.Appendf(nil, `{"openapi":"3.1.0","info":{"title":"Things","version":"1"},"paths":{%s},"components":{"schemas":{%s}}}`,
		strings.Join(allPaths, ","), strings.Join(allSchemas, ","))
}

func toYAML(b *testing.B, contract []byte) []byte {
	var document any
	err := yaml.Unmarshal(contract, &document)
	if err == nil {
		contract, err = yaml.Marshal(document)
	}
	if err != nil {
		b.Fatal(err)
	}
	return contract
}

// serveResources starts an API for the contract, and returns its address.
func serveResources(b *testing.B, contract []byte, scale int) string {
	const line = "2026-03-01T09:00:00Z INFO GET /health status=200 took=3ms db=postgres://app:hunter2@db/app\n"
	list, log := deployments(1_000_000*scale), bytes.Repeat([]byte(line), 1_000_000*scale/len(line))
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		switch {
		case r.URL.Path == "/openapi.json":
			respond(w, "application/json", contract)
		case r.Method == http.MethodPost:
			w.WriteHeader(http.StatusNoContent)
		case strings.HasSuffix(r.URL.Path, "/logs"):
			respond(w, "text/plain", log)
		default:
			respond(w, "application/json", list)
		}
	}))
	b.Cleanup(api.Close)
	return api.URL
}
