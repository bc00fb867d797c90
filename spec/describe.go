package spec

import (
	"cmp"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/prose"
)

// The lengths of the parts of a description, in bytes.
const (
	maxSummary  = 120
	maxSentence = 160
)

// describe takes the operation's texts from its node or, if that has none, from its path item.
func (op *Operation) describe(node, item *yaml.Node) {
	for _, n := range []*yaml.Node{node, item} {
		op.Summary = prose.Brief(tree.Text(tree.Field(n, "summary")), maxSummary)
		op.Lead = prose.Brief(tree.Text(tree.Field(n, "description")), maxSentence)
		op.Description = headline(op.Summary, op.Lead)
		if tree.Truth(tree.Field(n, "deprecated")) {
			op.Description = strings.TrimSpace("Deprecated. " + op.Description)
		}
		if op.Description != "" {
			return
		}
	}
	op.Description = op.String()
}

// headline joins a summary and a description's first sentence, without one that adds nothing to the other.
func headline(summary, lead string) string {
	switch {
	case summary == "" || lead == "" || !prose.AddsTo(lead, summary):
		return cmp.Or(summary, lead)
	case !prose.AddsTo(summary, lead):
		return lead
	}
	return prose.Join(summary, lead)
}
