package doctor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

func operations(n int) string { return prose.Count(n, "operation") }

// A tally counts the operations that have each of some properties.
type tally map[string]int

func (t tally) String() string {
	var parts []string
	for _, property := range slices.Sorted(maps.Keys(t)) {
		parts = append(parts, fmt.Sprintf("%s (%s)", property, operations(t[property])))
	}
	return strings.Join(parts, ", ")
}

func (r *Report) contract(c *catalogue.Catalogue, src *source.Source) {
	title := cmp.Or(c.Contract.Title, "untitled")
	version := cmp.Or(c.Contract.Version, "unknown")
	r.ok("contract", fmt.Sprintf("%s, version %s (%s), %s, at %s",
		title, version, c.Contract.Format, operations(len(c.Tools)), src.Address()))
	if unusable := c.Unusable(); len(unusable) > 0 {
		first := unusable[0]
		detail := fmt.Sprintf("%s cannot be offered, such as %s, %s", operations(len(unusable)), first.Op, first.Why)
		r.warn("contract", detail,
			"`zero-mcp tools --all` gives each reason; the contract, or an overlay, has to correct them.")
	}
	for _, warning := range c.OverlayWarnings() {
		r.warn("overlay", warning, "correct the action's target, or remove the action.")
	}
}

func (r *Report) labels(c *catalogue.Catalogue) {
	labelled := 0
	var named []*catalogue.Tool
	for _, t := range c.Tools {
		if t.Label == nil || t.Unlabelled {
			continue
		}
		labelled++
		if t.PermissionName {
			named = append(named, t)
		}
	}
	detail := fmt.Sprintf("%d of %d operations have a recognised %s", labelled, len(c.Tools), spec.LabelKey)
	if len(named) > 0 {
		detail += fmt.Sprintf("; on %d it names a permission, such as %q, so the method and the floors give the level",
			len(named), prose.Clip(named[0].Label.Text, 80))
	}
	withheld, unrecognised := c.Unlabelled()
	if withheld == 0 {
		r.ok("labels", detail)
		return
	}
	detail += fmt.Sprintf("; %d withheld for want of one", withheld)
	if unrecognised != nil {
		detail += "; not recognised: " + strings.Join(unrecognised, ", ")
	}
	const fix = "run `zero-mcp overlay` with these flags, save its draft in a new file, review it, " +
		"and pass it to --overlay."
	if c.Err() != nil {
		r.fail("labels", detail, fix)
	} else {
		r.warn("labels", detail, fix)
	}
}

func (r *Report) organisation(c *catalogue.Catalogue) {
	inputs := tally{}
	without := 0
	for _, t := range c.Tools {
		carriers := t.OrgCarriers()
		if carriers == nil {
			without++
		}
		for _, carrier := range carriers {
			inputs[carrier]++
		}
	}
	if len(inputs) == 0 {
		r.warn("organisation", catalogue.NoOrgWarning, catalogue.NoOrgFix+".")
		return
	}
	detail := fmt.Sprintf("filled in as %s; %s without it", inputs, operations(without))
	if c.Policy.Tenant != "" {
		detail = fmt.Sprintf("taken to be the contract's %q, %s\n"+
			"If that is wrong, mark the right input x-zero-scope: org in an overlay, or this one x-zero-scope: none",
			c.Policy.Tenant, detail)
	}
	r.ok("organisation", detail)
}

// security says where the token goes, and what else the contract asks for.
func (r *Report) security(c *catalogue.Catalogue, client *httpclient.Client) {
	sent := tally{}
	lacking := tally{}
	for _, t := range c.Tools {
		authentication := client.Authentication(t.Op)
		sent[authentication.Sent()]++
		if authentication.Lacking != "" {
			lacking[authentication.Lacking]++
		}
	}
	detail := fmt.Sprintf("the token goes in %s; the contract declares %s", sent, schemes(c.Contract))
	if forgetsItsScheme(c) {
		r.warn("security", detail+", but no operation asks for it",
			"none is needed if the read below works. If it gets 401, give the contract a `security` in an overlay.")
	} else {
		r.ok("security", detail)
	}
	for _, scheme := range slices.Sorted(maps.Keys(lacking)) {
		r.warn("security", fmt.Sprintf("for %s, the contract asks for %s", operations(lacking[scheme]), scheme),
			"none is needed if those calls work. If they get 401, that is the cause.")
	}
}

// forgetsItsScheme reports whether the token goes as a bearer only because no operation asks for the declared scheme.
func forgetsItsScheme(c *catalogue.Catalogue) bool {
	declared := c.Contract.Security
	isBearer := func(scheme spec.SecurityScheme) bool { return scheme.Bearer }
	asks := func(t *catalogue.Tool) bool { return t.Op.Security != nil }
	return len(declared) > 0 && !slices.ContainsFunc(declared, isBearer) && !slices.ContainsFunc(c.Tools, asks)
}

func schemes(contract *spec.Contract) string {
	var names []string
	for _, scheme := range contract.Security {
		names = append(names, fmt.Sprintf("%q (%s)", scheme.Name, scheme.Kind))
	}
	return prose.Clip(cmp.Or(strings.Join(names, ", "), "no scheme"), 400)
}

func (r *Report) tools(c *catalogue.Catalogue) {
	options := c.Options
	options.Mode = policy.Destructive
	all := catalogue.New(c.Contract, options)
	count := func(mode policy.Level) int { return len(all.NamesUpTo(mode)) }
	r.ok("tools", fmt.Sprintf("%d by default, %d with --permitir-mutacao, %d with --permitir-destrutiva too",
		count(policy.Read), count(policy.Mutate), count(policy.Destructive)))
}
