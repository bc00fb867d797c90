package catalogue

import (
	"maps"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// Toolsets returns the names under which --toolsets knows the tool.
func (t *Tool) Toolsets() []string {
	names := make([]string, 0, len(t.Op.Tags))
	for _, tag := range t.Op.Tags {
		names = append(names, strings.ReplaceAll(prose.Visible(tag), ",", ""))
	}
	if len(names) == 0 {
		return []string{"untagged"}
	}
	return names
}

func (t *Tool) inToolset(name string) bool {
	return slices.ContainsFunc(t.Toolsets(), func(tag string) bool {
		return strings.EqualFold(tag, name) || lexicon.Fold(name) != "" && lexicon.Fold(tag) == lexicon.Fold(name)
	})
}

// A Toolset is the offered tools under one tag.
type Toolset struct {
	Name         string
	Tools, Bytes int
}

// OfferedToolsets returns the toolsets that have an offered tool, by name.
func (c *Catalogue) OfferedToolsets() []Toolset {
	sets := map[string]Toolset{}
	for _, t := range c.Offered() {
		for _, name := range t.Toolsets() {
			sets[name] = Toolset{name, sets[name].Tools + 1, sets[name].Bytes + len(c.Entry(t))}
		}
	}
	return slices.SortedFunc(maps.Values(sets), func(a, b Toolset) int { return strings.Compare(a.Name, b.Name) })
}

// ToolsetsWithin returns toolsets that together fit a limit that the offered tools pass, spelt for
// a command line. It prefers those that the most tools are in or take their identifiers from.
func (c *Catalogue) ToolsetsWithin(limit int) []string {
	needed := map[string]int{}
	for _, t := range c.Offered() {
		for _, name := range append(c.Suppliers(t), t.Op.Name) {
			for _, set := range c.Find(name).Toolsets() {
				needed[set]++
			}
		}
	}
	sets := c.OfferedToolsets()
	slices.SortStableFunc(sets, func(a, b Toolset) int { return needed[b.Name] - needed[a.Name] })
	// If none fits, the smallest comes closest.
	limit = max(limit, slices.MinFunc(sets, func(a, b Toolset) int { return a.Tools - b.Tools }).Tools)
	var names []string
	for _, set := range sets {
		if set.Tools <= limit {
			names = append(names, strings.ReplaceAll(set.Name, " ", "-"))
			limit -= set.Tools
		}
	}
	return names
}
