package catalogue

import (
	"zero-mcp/policy"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

// networkNote goes on the reads about traffic between projects, because clients may drop the instructions.
const networkNote = "Only a person can open or close this traffic; say what to ask for."

// Description returns what the agent is told of the tool.
func (t *Tool) Description() string {
	description := t.Op.Description
	if choices := t.Signature().Choices(t.Hidden); choices != "" {
		description = prose.Sentence(description) + " " + choices
	}
	if t.Network && t.Level == policy.Read {
		description = prose.Sentence(description) + " " + networkNote
	}
	return description
}

// appendTool writes the tool as MCP lists it. There is no outputSchema: with one,
// a client turns a finished write into an error when the API drifts from its contract.
func (c *Catalogue) appendTool(out []byte, t *Tool) ([]byte, error) {
	out = jsonval.AppendQuote(append(out, `{"name":`...), t.Op.Name)
	out = jsonval.AppendQuote(append(out, `,"description":`...), t.Description())
	out, err := t.Signature().Advertise(append(out, `,"inputSchema":`...), t.Hidden, func(arg args.Argument) string {
		if source := c.supplier(t, arg); source != nil {
			return "From " + source.Op.Name
		}
		return ""
	})
	// A missing readOnlyHint means false, and a missing destructiveHint true unless the tool is read-only.
	return append(out, [...]string{
		policy.Read:        `,"annotations":{"readOnlyHint":true}}`,
		policy.Mutate:      `,"annotations":{"destructiveHint":false}}`,
		policy.Destructive: `,"annotations":{"destructiveHint":true}}`,
	}[t.Level]...), err
}
