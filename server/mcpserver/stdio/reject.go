package stdio

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"
)

// reject answers a message that the SDK will not see, under its id if that can be found in what is left of it.
func (c *conn) reject(message []byte, b *batch, code int, why string) {
	if b != nil {
		c.mu.Lock()
		b.due++
		c.mu.Unlock()
	}
	reply := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`, findID(message), code, why)
	_ = c.answer(reply, b) // a failed write shows again at the SDK's next one
}

// rejectInvalid answers a line that does not parse. One that is only too deep has an id that can be trusted.
func (c *conn) rejectInvalid(line []byte) {
	if err := json.Unmarshal(line, new(struct{})); strings.Contains(err.Error(), "exceeded max depth") {
		c.reject(line, nil, jsonrpc.CodeInvalidRequest, "the message is nested too deeply")
		return
	}
	c.reject(nil, nil, jsonrpc.CodeParseError, "the line is not valid JSON")
}

// findID returns a message's id as JSON, or null. The message may have lost its middle.
func findID(message []byte) string {
	id := gjson.GetBytes(message, "id").Raw
	if id == "" && !json.Valid(message) {
		// Some clients write the id last.
		if m := regexp.MustCompile(`"id"\s*:\s*(-?\d+|"[^"\\]*")\s*(,\s*"jsonrpc"\s*:\s*"2.0"\s*)?}$`).FindSubmatch(message); m != nil {
			id = string(m[1])
		}
	}
	if id == "" || !json.Valid([]byte(id)) || id[0] != '"' && id[0] != '-' && (id[0] < '0' || id[0] > '9') {
		return "null"
	}
	return id
}
