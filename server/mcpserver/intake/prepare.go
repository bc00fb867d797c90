package intake

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// ConfirmKey names the only input that the server ever asks of a client.
const ConfirmKey = "confirm"

// Cancelled is the method by which a client cancels a request.
const Cancelled = "notifications/cancelled"

// Prepare returns a message as the SDK should see it. What the SDK writes in return needs [RestoreIDs].
func Prepare(message []byte) []byte {
	switch gjson.GetBytes(message, "method").Str {
	case "":
		return message // a response, whose id is the server's own
	case Cancelled:
		return quoteID(message, "params.requestId")
	}
	return dropUnknownResponses(quoteID(message, "id"))
}

// dropUnknownResponses returns a message whose inputResponses hold no entry but that of [ConfirmKey].
// The specification has a server ignore the others, and the SDK fails the call if it cannot tell their type.
func dropUnknownResponses(message []byte) []byte {
	responses := gjson.GetBytes(message, "params.inputResponses")
	if !responses.IsObject() {
		return message
	}
	answer := responses.Get(ConfirmKey)
	if !answer.Exists() {
		return replace(message, responses, "{}")
	}
	return replace(message, responses, `{"`+ConfirmKey+`":`+answer.Raw+"}")
}

// numberMark starts an id that came as a number.
const numberMark = "zero-mcp-number:"

// quoteID makes a string of a numeric id that the SDK might round: it reads one as a float64, and drops any fraction.
func quoteID(message []byte, path string) []byte {
	const exactDigits = 15
	id := gjson.GetBytes(message, path)
	isExact := len(id.Raw) <= exactDigits && !strings.ContainsAny(id.Raw, ".eE")
	if id.Type != gjson.Number || isExact || !gjson.Valid(id.Raw) {
		return message
	}
	return replace(message, id, `"`+numberMark+id.Raw+`"`)
}

// quotedID matches the id of a response, and the subscriptionId of a notification.
var quotedID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([iI]d":)"` + numberMark + `(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)"`)
})

// RestoreIDs returns a message with each id as the client wrote it.
func RestoreIDs(message []byte) []byte {
	if !bytes.Contains(message, []byte(numberMark)) {
		return message
	}
	return quotedID().ReplaceAll(message, []byte("$1$2"))
}

// replace returns a copy of a message with other JSON in the place of one of its values.
func replace(message []byte, value gjson.Result, with string) []byte {
	before := message[:value.Index]
	after := message[value.Index+len(value.Raw):]
	return slices.Concat(before, []byte(with), after)
}
