package spec

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
)

const (
	// ToolPrefix starts the name of every tool.
	ToolPrefix = "zero_"
	// maxToolName leaves room for the "mcp__zero__" that a client puts before a name of at most 64.
	maxToolName = 53
)

// nameOperations gives each operation a name that depends on itself and on those
// that it collides with, and not on the document's order.
func nameOperations(ops []*Operation) {
	// Each round tells apart the operations that still share a name.
	suffixes := []func(*Operation) string{
		func(*Operation) string { return "" },
		func(op *Operation) string { return "_" + lexicon.Fold(op.Method) },
		func(op *Operation) string { return "_" + prose.Digest(op.String(), 6) },
		func(op *Operation) string { return "_" + prose.Digest(op.String(), 20) },
	}
	taken := make(map[string]bool, len(ops))
	for _, suffix := range suffixes {
		uses := make(map[string]int, len(ops))
		for _, op := range ops {
			op.Name = toolName(op.Words(), suffix(op))
			uses[op.Name]++
		}
		var colliding []*Operation
		for _, op := range ops {
			if uses[op.Name] == 1 && !taken[op.Name] {
				taken[op.Name] = true
			} else {
				colliding = append(colliding, op)
			}
		}
		ops = colliding
	}
}

// Words returns the words of the operation's name, before any shortening.
func (op *Operation) Words() []string {
	if words := lexicon.Words(op.ID); len(words) > 0 {
		return words
	}
	return lexicon.Words(op.String())
}

// toolName joins the words. A long name loses its filler, its repeats and then its middle,
// since the ends tell operations apart, and gains a digest of the whole.
func toolName(words []string, suffix string) string {
	name := strings.Join(words, "_")
	room := maxToolName - len(ToolPrefix) - len(suffix)
	if len(name) <= room {
		return ToolPrefix + name + suffix
	}
	mark := "_" + prose.Digest(name, 4)
	room -= len(mark)
	words = lists.Distinct(slices.DeleteFunc(words, lexicon.Filler.Has))
	for len(words) > 2 && len(strings.Join(words, "_")) > room {
		middle := len(words) / 2
		words = slices.Delete(words, middle, middle+1)
	}
	name = strings.Join(words, "_")
	return ToolPrefix + strings.TrimRight(name[:min(len(name), room)], "_") + mark + suffix
}
