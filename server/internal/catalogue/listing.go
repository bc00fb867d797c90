package catalogue

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"zero-mcp/policy"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

// networkNote goes on the reads about traffic between projects, because clients may drop the instructions.
const networkNote = "Only a person can open or close this traffic; say what to ask for."

// annotations ends a tool of each level. A missing readOnlyHint means false,
// and a missing destructiveHint true unless the tool is read-only.
func annotations(level policy.Level) string {
	switch level {
	case policy.Read:
		return `,"annotations":{"readOnlyHint":true}}`
	case policy.Mutate:
		return `,"annotations":{"destructiveHint":false}}`
	}
	return `,"annotations":{"destructiveHint":true}}`
}

// Description returns what the agent is told of the tool.
func (t *Tool) Description() string {
	description := withoutRestatement(t.Op.Description)
	description = prose.Join(description, t.Signature().Choices(t.Hidden))
	description = prose.Join(description, t.EditNote())
	if t.Network && t.Level == policy.Read {
		description = prose.Join(description, networkNote)
	}
	return description
}

// withoutRestatement drops a second sentence that repeats the first: "Get a snapshot. Returns a specific snapshot."
func withoutRestatement(description string) string {
	first, rest, found := strings.Cut(description, ". ")
	if found && prose.Restates(rest, nil, first) {
		return first
	}
	return description
}

// Definition returns a tool with every description and level, as a person reads it.
// The limit, in bytes, is for schemas whose references expand without end.
func (c *Catalogue) Definition(t *Tool, limit int) []byte {
	return c.appendDefinition(nil, t, args.View{Limit: limit, Full: true})
}

// list writes the listing. The tools that do not fit in a number of bytes are withheld.
func (c *Catalogue) list(limit int) {
	// A batch bounds what is written before the limit is noticed.
	const batchSize = 2048
	listing := []byte{'['}
	for batch := range slices.Chunk(c.Offered(), batchSize) {
		var entries [][]byte
		if len(listing) <= limit-args.MaxDefinition {
			entries = c.entries(batch)
		}
		size := 0
		for _, entry := range entries {
			size += len(entry) + len(",")
		}
		listing = slices.Grow(listing, size)
		for i, t := range batch {
			if len(listing) > limit-args.MaxDefinition {
				t.Withheld = fmt.Sprintf("unusable: the tool list is past the limit of %d MiB", limit>>20)
				t.Decision = policy.Decision{Level: policy.Unknown, Why: t.Withheld}
				continue
			}
			t.start = len(listing)
			t.end = t.start + len(entries[i])
			listing = append(listing, entries[i]...)
			listing = append(listing, ',')
		}
	}
	c.Listing = append(bytes.TrimSuffix(listing, []byte(",")), ']')
}

// entries writes the tools' definitions on every core, since the first list waits for all of them.
func (c *Catalogue) entries(tools []*Tool) [][]byte {
	entries := make([][]byte, len(tools))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(tools)) {
		workers.Go(func() {
			var scratch []byte
			for {
				i := int(taken.Add(1)) - 1
				if i >= len(tools) {
					return
				}
				scratch = c.appendTool(scratch[:0], tools[i])
				entries[i] = bytes.Clone(scratch)
			}
		})
	}
	workers.Wait()
	return entries
}

// appendTool writes a tool as MCP lists it, within [args.MaxDefinition]. If
// escapes would take it past that, it is written again, smaller in proportion.
func (c *Catalogue) appendTool(out []byte, t *Tool) []byte {
	start := len(out)
	for limit := args.MaxDefinition; ; {
		out = c.appendDefinition(out[:start], t, args.View{Limit: limit})
		excess := sizeOnWire(out[start:]) - args.MaxDefinition
		if excess <= 0 || limit < args.MaxDefinition/10 {
			return out
		}
		limit = min(limit, len(out)-start) * args.MaxDefinition / (args.MaxDefinition + excess)
	}
}

// sizeOnWire returns the size of JSON once an encoder has escaped it for HTML, as many do.
func sizeOnWire(data []byte) int {
	size := len(data)
	for _, c := range []byte("<>&") {
		size += bytes.Count(data, []byte{c}) * (len(`\u003c`) - 1)
	}
	return size
}

// appendDefinition writes a tool within the view's limit. There is no outputSchema: with
// one, a client turns a finished write into an error when the API drifts from its contract.
func (c *Catalogue) appendDefinition(out []byte, t *Tool, view args.View) []byte {
	const longestDescription = 1500
	start := len(out)
	out = append(out, `{"name":`...)
	out = jsonval.AppendQuote(out, t.Op.Name)
	out = append(out, `,"description":`...)
	out = jsonval.AppendQuote(out, prose.Clip(t.Description(), min(longestDescription, view.Limit/3)))
	out = append(out, `,"inputSchema":`...)

	view.Limit -= len(out) - start + len(annotations(t.Level))
	view.Hidden = t.Hidden
	view.Hint = func(arg args.Argument) string {
		if source := c.supplier(t, arg); source != nil {
			return "From " + source.Op.Name
		}
		return ""
	}
	out, _ = t.Signature().Advertise(out, view)
	return append(out, annotations(t.Level)...)
}
