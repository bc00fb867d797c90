package catalogue

import (
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// Similar returns up to three offered names that are close to a mistyped one.
func (c *Catalogue) Similar(name string) []string {
	return Closest(asToolName(name), c.NamesUpTo(c.Mode))
}

// SimilarAmongAll is [Catalogue.Similar] for a person, who may also ask about a withheld tool.
func (c *Catalogue) SimilarAmongAll(name string) []string {
	names := make([]string, len(c.Tools))
	for i, t := range c.Tools {
		names[i] = t.Op.Name
	}
	return Closest(asToolName(name), names)
}

// asToolName respells a name as tools' names are spelt.
func asToolName(name string) string {
	words := lexicon.Words(name[:min(len(name), 100)])
	return spec.ToolPrefix + strings.TrimPrefix(strings.Join(words, "_"), spec.ToolPrefix)
}

// Closest returns up to three of the names, those that share the most pairs of letters with a mistyped one.
func Closest(typed string, names []string) []string {
	const leastSimilarity = 55
	return slices.DeleteFunc(prose.Nearest(typed, names, 3), func(name string) bool {
		return prose.Similarity(typed, name) < leastSimilarity
	})
}
