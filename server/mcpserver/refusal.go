package mcpserver

import (
	"io"
	"net/http"
	"strconv"
)

// A refusal is the answer to a request that does not reach the SDK.
type refusal struct {
	status  int
	message string
}

func (r refusal) write(w http.ResponseWriter) {
	text := "zero-mcp: " + r.message + ".\n"
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(text)))
	if r.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, text) // the client has left
}

// writeEarly refuses a request that is still arriving, and discards the rest of it, for up to [readTimeout].
// Many clients read nothing until they have sent everything, and would see only a broken connection.
func (r refusal) writeEarly(w http.ResponseWriter, req *http.Request) {
	// Each step fails only if the client has left.
	control := http.NewResponseController(w)
	_ = control.EnableFullDuplex()
	w.Header().Set("Connection", "close")
	r.write(w)
	_ = control.Flush()
	_, _ = io.Copy(io.Discard, req.Body)
}
