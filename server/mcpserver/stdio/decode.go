package stdio

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// maxDepth is the deepest nesting that the SDK reads.
const maxDepth = 1000

var (
	errSyntax  = errors.New("the line is not valid JSON")
	errTooDeep = errors.New("the message is nested too deeply")
)

// lenient takes what the SDK takes. A call's arguments get a closer look later, and a better answer.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// checkSyntax returns errSyntax or errTooDeep, unless a trimmed line is one JSON value that the SDK can read.
func checkSyntax(line []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(line), lenient)
	for {
		_, err := decoder.ReadToken()
		depth := decoder.StackDepth()
		switch {
		case err != nil:
			return errSyntax
		case depth > maxDepth:
			return errTooDeep
		case depth > 0:
		case decoder.InputOffset() < int64(len(line)):
			return errSyntax
		default:
			return nil
		}
	}
}

// decode returns the message in a JSON value, or nil if it is none. It stands in for
// [jsonrpc.DecodeMessage], whose 64 KB of buffers were a tenth of a small call's time.
func decode(data []byte) jsonrpc.Message {
	var wire struct {
		Version string         `json:"jsonrpc"`
		ID      any            `json:"id"`
		Method  *string        `json:"method"`
		Params  jsontext.Value `json:"params"`
		Result  jsontext.Value `json:"result"`
		Error   *jsonrpc.Error `json:"error"`
	}
	if json.Unmarshal(data, &wire, lenient) != nil || wire.Version != "2.0" {
		return nil
	}
	id, err := jsonrpc.MakeID(wire.ID)
	switch {
	case err != nil:
		return nil
	case wire.Method != nil:
		return &jsonrpc.Request{ID: id, Method: *wire.Method, Params: []byte(wire.Params)}
	case !id.IsValid():
		return nil
	case wire.Error != nil:
		return &jsonrpc.Response{ID: id, Error: wire.Error}
	case wire.Result != nil:
		return &jsonrpc.Response{ID: id, Result: []byte(wire.Result)}
	}
	return nil
}
