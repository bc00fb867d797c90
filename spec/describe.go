package spec

import (
	"cmp"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// The lengths of the parts of a description, in bytes.
const (
	maxSummary  = 120
	maxSentence = 160
	maxWarnings = 240
	// maxScanned is how much of a description is searched for warnings.
	maxScanned = 4000
)

// describe takes the operation's texts from its node or, if that has none, from its path item.
func (op *Operation) describe(node, item *yaml.Node) {
	for _, n := range []*yaml.Node{node, item} {
		op.Summary = prose.Brief(tree.Text(tree.Field(n, "summary")), maxSummary)
		op.Lead = prose.Brief(tree.Text(tree.Field(n, "description")), maxSentence)
		op.Description = headline(op.Summary, op.Lead)
		if !op.SafeMethod() {
			op.Description = withWarnings(op.Description, tree.Text(tree.Field(n, "description")))
		}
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

// withWarnings adds the sentences of a write's description that say what it loses,
// such as "Any host left out is removed".
func withWarnings(headline, description string) string {
	text := headline
	for _, sentence := range sentences(description[:min(len(description), maxScanned)]) {
		if !warns(sentence) {
			continue
		}
		sentence = prose.Brief(strings.TrimPrefix(sentence, "[!WARNING]"), maxWarnings)
		fits := len(text)+len(sentence) <= len(headline)+maxWarnings
		if fits && prose.AddsTo(sentence, text) {
			text = prose.Join(text, sentence)
		}
	}
	return text
}

func warns(sentence string) bool {
	words := lexicon.Words(sentence)
	// A heading such as "Warning" says nothing by itself.
	const fewest = 3
	return len(words) >= fewest && (lexicon.Caution.Has(words[0]) || lexicon.LossOutcome.Among(words))
}

// sentences splits Markdown at full stops, paragraphs and list items. Code, tables and headings are left out.
func sentences(markdown string) []string {
	var all []string
	var paragraph []string
	endParagraph := func() {
		all = append(all, strings.SplitAfter(strings.Join(paragraph, " "), ". ")...)
		paragraph = paragraph[:0]
	}
	inCode := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
		}
		switch {
		case inCode, line == "", line[0] == '#', line[0] == '|', strings.HasPrefix(line, "```"):
			endParagraph()
		case prose.HasAnyPrefix(line, "- ", "* "):
			endParagraph()
			paragraph = append(paragraph, line[2:])
		default:
			paragraph = append(paragraph, line)
		}
	}
	endParagraph()
	return all
}
