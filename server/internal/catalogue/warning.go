package catalogue

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/spec"
)

// Unlabelled returns how many operations are withheld for want of a label, and the labels that were not recognised.
func (c *Catalogue) Unlabelled() (count int, unrecognised []string) {
	for _, t := range c.Tools {
		if t.Unlabelled {
			count++
		}
		if t.Unrecognised != "" {
			unrecognised = append(unrecognised, strconv.Quote(t.Unrecognised))
		}
	}
	slices.Sort(unrecognised)
	unrecognised = slices.Compact(unrecognised)
	return count, unrecognised[:min(len(unrecognised), 20)]
}

// LabelWarning says in a line what missing labels have withheld, or returns "".
func (c *Catalogue) LabelWarning() string {
	count, unrecognised := c.Unlabelled()
	if count == 0 {
		return ""
	}
	values := ""
	if unrecognised != nil {
		values = " (not recognised: " + strings.Join(unrecognised, ", ") + ")"
	}
	return fmt.Sprintf("%d of %d operations are withheld for want of a usable %s label%s. "+
		"Run `zero-mcp overlay` to draft labels", count, len(c.Tools), spec.LabelKey, values)
}

// Err returns why the catalogue cannot be listed: missing labels have left it with no tool at all.
func (c *Catalogue) Err() error {
	mayBeOffered := func(t *Tool) bool { return t.Level < policy.Never }
	if len(c.Listing) > len("[]") || slices.ContainsFunc(c.Tools, mayBeOffered) {
		return nil
	}
	if warning := c.LabelWarning(); warning != "" {
		return errors.New("there are no tools: " + warning)
	}
	return nil
}

// TakesOrg reports whether any operation takes the organisation.
func (c *Catalogue) TakesOrg() bool {
	return slices.ContainsFunc(c.Tools, func(t *Tool) bool { return t.Org != nil }) ||
		slices.ContainsFunc(c.Tools, func(t *Tool) bool { return t.OrgCarriers() != nil })
}

// What to say of a contract in which nothing takes the organisation.
const (
	NoOrgWarning = "nothing in the contract takes the organisation, " +
		"so --org has no effect and only the token limits what the agent reaches"
	NoOrgFix = "if an input does take it, mark it x-zero-scope: org in an overlay"
)

// Warnings returns what a person who runs the server should know, a line each.
func (c *Catalogue) Warnings() []string {
	warnings := c.OverlayWarnings()
	if w := c.LabelWarning(); w != "" {
		warnings = append(warnings, w)
	}
	unusable := len(c.Unusable())
	if unusable > 0 {
		const format = "%d of %d operations cannot be tools. Run `zero-mcp tools --all` for the reasons"
		warnings = append(warnings, fmt.Sprintf(format, unusable, len(c.Tools)))
	}
	if !c.TakesOrg() {
		warnings = append(warnings, NoOrgWarning+"; "+NoOrgFix)
	}
	return warnings
}

// OverlayWarnings returns the first few of the warnings that applying the overlay gave.
func (c *Catalogue) OverlayWarnings() []string {
	return slices.Clone(c.Contract.Warnings[:min(len(c.Contract.Warnings), 10)])
}

// Unusable returns the operations that no label could make tools of.
func (c *Catalogue) Unusable() []*Tool {
	return slices.DeleteFunc(slices.Clone(c.Tools), func(t *Tool) bool {
		return t.Level != policy.Unknown || t.Unlabelled
	})
}
