package result

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

var (
	errNotJSON = errors.New("the response is not one JSON value")
	errTooWide = fmt.Errorf("the response has an object past the limit of %d members", maxMembers)
)

// Redacted returns a whole JSON body as a read shows it, but uncut: compact,
// with the same shape, order and digits, and the marker in place of each secret.
func (v View) Redacted(body []byte) ([]byte, error) {
	v.Fields = nil
	doc, err := v.parseJSON(bytes.TrimPrefix(body, []byte("\uFEFF")), "application/json")
	if err != nil {
		return nil, err
	}
	if doc == nil {
		return nil, errNotJSON
	}
	out, fits := doc.write(make([]byte, 0, len(body)), &doc.root, math.MaxInt32)
	if doc.tooDeep {
		return nil, errTooDeep
	}
	if !fits {
		return nil, errTooWide
	}
	return out, nil
}
