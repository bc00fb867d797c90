package stdio

import (
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"
)

// noID is the id of an error that belongs to no request that we know.
const noID = "null"

// reject answers an invalid request, which the SDK will not see. The id is JSON.
func (c *Conn) reject(r *reply, id, why string) {
	c.addError(r, id, jsonrpc.CodeInvalidRequest, why)
}

func (c *Conn) addError(r *reply, id string, code int, message string) {
	answer := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`, id, code, message)
	c.mu.Lock()
	defer c.mu.Unlock()
	r.answers = append(r.answers, encoded{answer})
}

// findID returns a message's id as JSON, or [noID]. The message may have lost its middle.
func findID(message []byte) string {
	id := gjson.GetBytes(message, "id")
	if !id.Exists() && !json.Valid(message) {
		// Some clients write the id last.
		idAtEnd := regexp.MustCompile(`"id"\s*:\s*(-?\d+|"[^"\\]*")\s*(,\s*"jsonrpc"\s*:\s*"2.0"\s*)?}$`)
		if match := idAtEnd.FindSubmatch(message); match != nil {
			id = gjson.ParseBytes(match[1])
		}
	}
	isID := id.Type == gjson.String || id.Type == gjson.Number
	if !isID || !json.Valid([]byte(id.Raw)) {
		return noID
	}
	return id.Raw
}
