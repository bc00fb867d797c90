package mcpserver

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"zero-mcp/server/mcpserver/intake"
)

// A reply is the response to one HTTP request. It amends what the SDK writes, so that a message is
// answered as it is on stdio. It relies on the SDK to write each event, and each refusal, whole.
type reply struct {
	http.ResponseWriter
	request []byte
	// cancelled is set if the client no longer wants the answer.
	cancelled atomic.Bool
	// rejected is set while the status of the SDK's refusal is held back for its text.
	rejected bool
}

// Unwrap is for [http.ResponseController].
func (r *reply) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func (r *reply) WriteHeader(status int) {
	isText := strings.HasPrefix(r.Header().Get("Content-Type"), "text/plain")
	r.rejected = status == http.StatusBadRequest && isText && len(r.request) > 0
	if !r.rejected {
		r.ResponseWriter.WriteHeader(status)
	}
}

func (r *reply) Write(data []byte) (int, error) {
	if r.rejected {
		return len(data), r.reject(string(bytes.TrimSpace(data)))
	}
	if r.cancelled.Load() && isResponseEvent(data) {
		return len(data), nil
	}
	_, err := r.ResponseWriter.Write(intake.RestoreIDs(data))
	return len(data), err
}

func isResponseEvent(event []byte) bool {
	_, message, isMessage := bytes.Cut(event, []byte("data: "))
	return isMessage && methodOf(message) == ""
}

// reject turns a refusal in plain text into a JSON-RPC error. An unknown method
// is no failure of HTTP: clients probe for methods, and take that for a broken transport.
func (r *reply) reject(why string) error {
	isUnknown := strings.HasPrefix(why, "JSON RPC not handled") && methodOf(r.request) != ""
	switch {
	case isUnknown && isCall(r.request):
		return r.writeError(http.StatusOK, jsonrpc.CodeMethodNotFound, why)
	case isUnknown:
		r.ResponseWriter.WriteHeader(http.StatusAccepted)
		return nil
	case !json.Valid(r.request):
		return r.writeError(http.StatusBadRequest, jsonrpc.CodeParseError, why)
	}
	return r.writeError(http.StatusBadRequest, jsonrpc.CodeInvalidRequest, why)
}

func (r *reply) writeError(status, code int, message string) error {
	id := intake.NoID
	if code != jsonrpc.CodeParseError {
		id = intake.FindID(r.request)
	}
	r.Header().Set("Content-Type", "application/json")
	r.ResponseWriter.WriteHeader(status)
	_, err := r.ResponseWriter.Write(intake.RestoreIDs(intake.ErrorResponse(id, code, message)))
	return err
}
