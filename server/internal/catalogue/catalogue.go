// Package catalogue decides what an agent is given of a contract: which operations
// are tools, how each is described, and the instructions that go with them.
package catalogue

import (
	"slices"
	"strings"
	"sync"

	"zero-mcp/policy"
	"zero-mcp/spec"
)

// maxListing bounds the whole tool list, in bytes.
const maxListing = 64 << 20

// Options narrows a contract to a catalogue.
type Options struct {
	Mode policy.Level
	// Toolsets holds the tags to keep, or nothing for all.
	Toolsets []string
	// Tools holds globs of the names to keep, or nothing for all.
	Tools []string
	// ExcludeTools holds globs of the names to leave out.
	ExcludeTools []string
}

// A Catalogue is every operation of one contract, offered or withheld. It is never modified.
type Catalogue struct {
	Options
	Contract *spec.Contract
	Policy   *policy.Policy
	// Tools is sorted by name, and includes the withheld ones.
	Tools []*Tool
	// Listing is the JSON array of the offered tools, as tools/list gives it.
	Listing []byte

	// Routes returns the routes of all the operations.
	Routes func() spec.Routes
	// reads holds the offered GETs by the shape of their paths, and lists by the name of the collection that they list.
	reads, lists map[string]*Tool
}

// New builds the catalogue of a contract.
func New(contract *spec.Contract, options Options) *Catalogue {
	c := &Catalogue{
		Options:  options,
		Contract: contract,
		Policy:   policy.New(contract),
		Routes:   sync.OnceValue(contract.Routes),
	}
	c.Tools = make([]*Tool, len(contract.Operations))
	for i, op := range contract.Operations {
		c.Tools[i] = c.admit(op)
	}
	c.indexReads()

	c.list(maxListing)
	return c
}

// admit is the one place that decides what is offered: the level must be within
// the mode, and then the operation must be among those chosen.
func (c *Catalogue) admit(op *spec.Operation) *Tool {
	t := newTool(c.Policy.Decide(op))
	t.Withheld = t.Decision.Withheld(c.Mode)
	if t.Withheld == "" {
		t.Withheld = c.leavesOut(t)
	}
	return t
}

// Find returns the tool with a name, offered or withheld, or nil.
func (c *Catalogue) Find(name string) *Tool {
	i, found := slices.BinarySearchFunc(c.Tools, name, func(t *Tool, name string) int {
		return strings.Compare(t.Op.Name, name)
	})
	if !found {
		return nil
	}
	return c.Tools[i]
}

// Offered returns the tools that an agent gets.
func (c *Catalogue) Offered() []*Tool {
	return slices.DeleteFunc(slices.Clone(c.Tools), func(t *Tool) bool { return !t.Offered() })
}

// NamesUpTo returns the sorted names of the offered tools that a mode, at most the catalogue's own, offers too.
func (c *Catalogue) NamesUpTo(mode policy.Level) []string {
	var names []string
	for _, t := range c.Offered() {
		if t.Level <= mode {
			names = append(names, t.Op.Name)
		}
	}
	return names
}

// Entry returns an offered tool's part of the listing.
func (c *Catalogue) Entry(t *Tool) []byte { return c.Listing[t.start:t.end] }
