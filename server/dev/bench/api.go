package main

import (
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"time"
)

// callsContract describes the operations that the API answers.
//
//go:embed calls.json
var callsContract []byte

const slowDelay = 50 * time.Millisecond

// An api is the loopback server that every contestant talks to.
type api struct {
	*httptest.Server
	contract atomic.Pointer[contract]
	calls    atomic.Int64
}

func startAPI() *api {
	a := new(api)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{file}", a.serveContract)
	mux.HandleFunc("GET /v1/projects/{id}/small", a.operation(deployments(2_000), 0))
	mux.HandleFunc("GET /v1/projects/{id}/large", a.operation(deployments(1_000_000), 0))
	mux.HandleFunc("GET /v1/projects/{id}/slow", a.operation(deployments(2_000), slowDelay))
	a.Server = httptest.NewServer(mux)
	return a
}

func (a *api) serveContract(w http.ResponseWriter, r *http.Request) {
	c := a.contract.Load()
	if c == nil || r.URL.Path != c.path() {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("ETag", c.etag)
	if r.Header.Get("If-None-Match") == c.etag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	respond(w, "application/"+c.format, c.body)
}

func (a *api) operation(body []byte, delay time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		a.calls.Add(1)
		time.Sleep(delay)
		respond(w, "application/json", body)
	}
}

func respond(w http.ResponseWriter, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // a contestant that hangs up fails its own check
}

// deployments returns a JSON list of at least size bytes, always the same.
func deployments(size int) []byte {
	var (
		services = []string{"checkout", "catalog", "billing", "search", "notifications"}
		statuses = []string{"running", "running", "building", "failed"}
		authors  = []string{"Ana Conceição", "João Pereira", "Marta Lima"}
		epoch    = time.Date(2026, time.March, 1, 9, 0, 0, 0, time.UTC)
	)
	body := []byte(`{"items":[`)
	for i := 0; len(body) < size; i++ {
		if i > 0 {
			body = append(body, ',')
		}
		name := fmt.Sprintf("%s-%d", services[i%len(services)], i)
		body = fmt.Appendf(body,
			`{"id":%q,"name":%q,"status":%q,"replicas":%d,"url":%q,"message":%q,"created_at":%q,`+
				`"author":{"name":%q,"email":%q}}`,
			deploymentID(i), name, statuses[i%len(statuses)], 1+i%8,
			"https://"+name+".apps.example.com/health?region=sa-east-1",
			fmt.Sprintf("Merge pull request #%d: retry the \"%s\" queue", 100+i, name),
			epoch.Add(time.Duration(i)*97*time.Second).Format(time.RFC3339),
			authors[i%len(authors)], fmt.Sprintf("dev%d@example.com", i%len(authors)))
	}
	return append(body, "]}"...)
}

func deploymentID(i int) string {
	return fmt.Sprintf("dep_%016x", uint64(i+1)*0x9e3779b97f4a7c15)
}
