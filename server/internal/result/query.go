package result

import (
	"zero-mcp/policy/secret"
	"zero-mcp/spec/prose"
)

// A queryFailure is the message for a jq program that gave no output because of a fault.
type queryFailure string

func (f queryFailure) Error() string { return string(f) }

// query runs _jq, and returns its output as a document. A notice gives the reply's shape if the output is empty.
func (d *document) query() (*document, []string, error) {
	input, err := d.uncut()
	if err != nil {
		return nil, nil, err
	}
	output, err := d.JQ(input)
	if err != nil {
		const large = 8 << 20
		message := "_jq failed: " + d.brief(err.Error(), min(d.Budget/5, 400)) + ". Nothing was changed. "
		if len(input) > large {
			message += "The reply is large: add _fields, which applies first. "
		}
		message += d.describeShape()
		return nil, nil, queryFailure(prose.Clip(message, d.Budget*2/3))
	}
	if len(output) == 0 {
		output = []byte("[]")
	}

	result := &document{View: d.View, redacted: true}
	result.Scope = secret.Scope{}
	if err := result.parse(asString(output)); err != nil {
		return nil, nil, err
	}
	// A log stays one as a text. What a program makes of its records is in the order that the program chose.
	result.Log = result.root.isString() && (d.Log || d.Reply.HasLog)
	result.latest = false
	if result.isEmpty(&result.root) {
		const notice = "_jq ran, and its result is empty or zero. That is the answer if the program's names are right. "
		return result, []string{notice + d.describeShape()}, nil
	}
	return result, nil, nil
}

// isEmpty reports whether a value holds only what a wrong name gives: null, nothing, or a count of 0.
func (d *document) isEmpty(v *value) bool {
	const deepest = 3
	if !v.hasParts() || v.depth > deepest {
		return v.raw == "null" || v.raw == `""` || v.raw == "0"
	}
	for part := range d.parts(v) {
		if !d.isEmpty(part) {
			return false
		}
	}
	return true
}
