package mcpserver_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"zero-mcp/server/internal/servertest"
)

// deployments returns a JSON list of about a size.
func deployments(size int) string {
	var items []string
	for written := 0; written < size; {
		item := fmt.Sprintf(`{"id":"dep_%06d","name":"checkout","status":"running","replicas":3,`+
			`"message":"Round the total to the nearest cent","created_at":"2027-01-02T10:00:00Z"}`, len(items))
		items = append(items, item)
		written += len(item) + 1
	}
	return `{"items":[` + strings.Join(items, ",") + `]}`
}

const listThings = `"name":"zero_things_list","arguments":{}`

// BenchmarkCall times one call from end to end. The client and the API share the process with the server.
func BenchmarkCall(b *testing.B) {
	for _, reply := range []struct {
		name string
		size int
	}{{"2KB", 2 << 10}, {"1MB", 1 << 20}} {
		handler := servertest.Reply(http.StatusOK, "application/json", deployments(reply.size))
		for revision, call := range map[string]string{
			legacy: legacyRequest(1, "tools/call", listThings),
			modern: modernRequest(1, "tools/call", listThings),
		} {
			b.Run(reply.name+"/stdio/"+revision, func(b *testing.B) {
				api := servertest.NewAPI(b, contract("mutate"))
				api.Handle(handler)
				w := startWire(b, api.URL, servertest.Options{})
				w.giveUp.Stop()
				w.ask(initialize(0, legacy))
				for b.Loop() {
					wantDeployments(b, api, []byte(w.ask(call).Raw))
				}
			})
			b.Run(reply.name+"/HTTP/"+revision, func(b *testing.B) {
				h := servertest.StartHTTP(b, contract("mutate"), servertest.Options{})
				h.API.Handle(handler)
				req := newRequest(b, http.MethodPost, h.URL, call, sessionHeader, openSession(b, h))
				for b.Loop() {
					req.Body, _ = req.GetBody() // it is a string's
					resp, err := http.DefaultClient.Do(req)
					if err != nil {
						b.Fatal(err)
					}
					answer, _ := io.ReadAll(resp.Body) // one that is cut short fails below
					_ = resp.Body.Close()
					wantDeployments(b, h.API, answer)
				}
			})
		}
	}
}

func wantDeployments(b *testing.B, api *servertest.API, answer []byte) {
	if len(api.Take()) != 1 || !bytes.Contains(answer, []byte("dep_000001")) {
		b.Fatalf("want one request and its list, got %.300s", answer)
	}
}
