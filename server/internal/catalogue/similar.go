package catalogue

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// Similar returns up to three offered names that are close to a mistyped one.
func (c *Catalogue) Similar(name string) []string {
	return Closest("zero_"+strings.TrimPrefix(strings.Join(lexicon.Words(name[:min(len(name), 100)]), "_"), "zero_"), c.NamesUpTo(c.Mode))
}

// Closest returns up to three of the names, those that share the most pairs of letters with a mistyped one.
func Closest(typed string, names []string) []string {
	score := func(name string) int {
		shared := 0
		for i := 0; i+1 < len(typed); i++ {
			if strings.Contains(name, typed[i:i+2]) {
				shared++
			}
		}
		return 200 * min(shared, len(name)-1) / max(1, len(typed)+len(name)-2)
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return score(name) < 55 })
	slices.SortStableFunc(names, func(a, b string) int { return score(b) - score(a) })
	return names[:min(len(names), 3)]
}
