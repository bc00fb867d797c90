package catalogue

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// namePrefix starts the name of every tool.
const namePrefix = "zero_"

// Similar returns up to three offered names that are close to a mistyped one.
func (c *Catalogue) Similar(name string) []string {
	return Closest(asToolName(name), c.NamesUpTo(c.Mode))
}

// asToolName respells a name as tools' names are spelt.
func asToolName(name string) string {
	words := lexicon.Words(name[:min(len(name), 100)])
	return namePrefix + strings.TrimPrefix(strings.Join(words, "_"), namePrefix)
}

// Closest returns up to three of the names, those that share the most pairs of letters with a mistyped one.
func Closest(typed string, names []string) []string {
	const leastSimilarity = 55
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return similarity(typed, name) < leastSimilarity
	})
	slices.SortStableFunc(names, func(a, b string) int { return similarity(typed, b) - similarity(typed, a) })
	return names[:min(len(names), 3)]
}

// similarity returns the Dice coefficient of two names' pairs of letters, in percent.
func similarity(typed, name string) int {
	shared := 0
	for i := 0; i+1 < len(typed); i++ {
		if strings.Contains(name, typed[i:i+2]) {
			shared++
		}
	}
	return 200 * min(shared, len(name)-1) / max(1, len(typed)+len(name)-2)
}
