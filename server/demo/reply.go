package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
)

const requestIDHeader = "X-Request-Id"

// A reply is a finished answer. It shares nothing with the store, so it can be
// sent without the lock, and sent again for a repeated Idempotency-Key.
type reply struct {
	status      int
	contentType string
	location    string
	etag        string
	body        []byte
	detail      string // of a failure, whose body is made when it is sent
}

func failure(status int, format string, args ...any) reply {
	return reply{status: status, detail: fmt.Sprintf(format, args...)}
}

func notFound(key string) reply {
	return failure(http.StatusNotFound, "%q does not exist in this organisation.", key)
}

func jsonReply(status int, value any) reply {
	body, err := json.Marshal(value)
	if err != nil {
		return failure(http.StatusInternalServerError, "Encoding the response: %v.", err)
	}
	return reply{status: status, contentType: "application/json", body: body}
}

func (r reply) failed() bool { return r.detail != "" }

func (r reply) send(w http.ResponseWriter) {
	header := w.Header()
	if r.failed() {
		r = jsonReply(r.status, struct {
			Title     string `json:"title"`
			Status    int    `json:"status"`
			Detail    string `json:"detail"`
			RequestID string `json:"request_id"`
		}{http.StatusText(r.status), r.status, r.detail, header.Get(requestIDHeader)})
		r.contentType = "application/problem+json"
	}
	if r.status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
	if r.location != "" {
		header.Set("Location", r.location)
	}
	if r.etag != "" {
		header.Set("ETag", r.etag)
	}
	if r.contentType != "" {
		header.Set("Content-Type", r.contentType)
		header.Set("Content-Length", strconv.Itoa(len(r.body)))
	}
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body) // the client has gone, and there is nobody else to tell
}
