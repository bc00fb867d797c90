package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed features.yaml
var featuresContract []byte

// startFeatureAPI serves features.yaml. It makes each body once, so that its own work stays out of the figures.
func startFeatureAPI() *httptest.Server {
	var bodies sync.Map
	sized := func(contentType string, generate func(size int) []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			kilobytes, _ := strconv.Atoi(r.PathValue("size"))
			once := sync.OnceValue(func() []byte { return generate(kilobytes * 1000) })
			body, _ := bodies.LoadOrStore(r.URL.Path, once)
			respond(w, contentType, body.(func() []byte)())
		}
	}
	accept := func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(http.StatusNoContent)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		respond(w, "application/yaml", featuresContract)
	})
	mux.HandleFunc("GET /orgs/{org}/lists/{size}", sized("application/json", deployments))
	mux.HandleFunc("GET /orgs/{org}/builds/{size}/logs", sized("text/plain", buildLog))
	mux.HandleFunc("GET /orgs/{org}/services/{size}", sized("application/json", func(size int) []byte {
		return fmt.Appendf(nil, `{"env":%s}`, variables(size, "stored-value"))
	}))
	mux.HandleFunc("GET /orgs/{org}/pages/{size}", servePage)
	mux.HandleFunc("GET /orgs/{org}/events", serveEvents)
	mux.HandleFunc("PUT /orgs/{org}/services/{size}", accept)
	mux.HandleFunc("POST /orgs/{org}/checks", accept)
	return httptest.NewServer(mux)
}

// buildLog returns a log with a password now and then, and an error in the middle.
func buildLog(size int) []byte {
	var log []byte
	failed := false
	for i := 0; len(log) < size; i++ {
		log = fmt.Appendf(log, "2026-03-01T09:%02d:%02dZ INFO step=%d layer=%s took=%dms\n",
			i/60%60, i%60, i, deploymentID(i), i%97)
		if i%50 == 0 {
			log = append(log, "2026-03-01T09:00:00Z DEBUG connecting to postgres://app:hunter2@db/app\n"...)
		}
		if !failed && len(log) > size/2 {
			log = append(log, "2026-03-01T09:30:00Z ERROR no space left on device\n"...)
			failed = true
		}
	}
	return log
}

// variables returns a JSON list of pairs, of which one in ten is a password with the given value.
func variables(size int, password string) string {
	const pairSize = 50
	pairs := make([]string, size/pairSize)
	for i := range pairs {
		pairs[i] = fmt.Sprintf(`{"name":"SETTING_%d","value":"plain-value-%d"}`, i, i)
		if i%10 == 0 {
			pairs[i] = fmt.Sprintf(`{"name":"DB%d_PASSWORD","value":%q}`, i, password)
		}
	}
	return "[" + strings.Join(pairs, ",") + "]"
}

// pageKilobytes is the size of each page of a list.
const pageKilobytes = 10

func servePage(w http.ResponseWriter, r *http.Request) {
	kilobytes, _ := strconv.Atoi(r.PathValue("size"))
	page, _ := strconv.Atoi(r.URL.Query().Get("cursor"))
	next := "null"
	if (page+1)*pageKilobytes < kilobytes {
		next = fmt.Sprintf(`"%d"`, page+1)
	}
	items := bytes.ReplaceAll(deployments(pageKilobytes*1000), []byte("dep_"), fmt.Appendf(nil, "dep%d_", page))
	respond(w, "application/json", fmt.Appendf(items[:len(items)-1], `,"next_cursor":%s}`, next))
}

// serveEvents writes records as fast as they are read, for a bounded time.
func serveEvents(w http.ResponseWriter, _ *http.Request) {
	const longest = 20 * time.Second
	records := bytes.Repeat([]byte(`{"event":"scaled","service":"checkout","replicas":3}`+"\n"), 1000)
	w.Header().Set("Content-Type", "application/x-ndjson")
	for began := time.Now(); time.Since(began) < longest; {
		if _, err := w.Write(records); err != nil {
			return
		}
	}
}
