package intake

import (
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/tidwall/gjson"
)

// NoID is the id of an error that belongs to no request that we know.
const NoID = "null"

// ErrorResponse returns the answer to a message that is not served. The id is JSON.
func ErrorResponse(id string, code int, message string) []byte {
	text, _ := json.Marshal(message) // a string always has an encoding
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`, id, code, text)
}

// FindID returns a message's id as JSON, or [NoID]. The message may have lost its middle.
func FindID(message []byte) string {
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
		return NoID
	}
	return id.Raw
}
