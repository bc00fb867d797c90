package policy

import (
	"cmp"
	"maps"
	"slices"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// checkKey reports whether an object may have the node's key.
func (g *guard) checkKey(n *schema.Node) bool {
	name := n.Key
	arg := argumentOf(g.sig, n)
	if arg != nil && arg.Kind == args.Local {
		return false
	}
	if arg != nil {
		name = arg.Wire
	}
	isData := !n.Declared && g.holdsData(n.Parent)
	var why string
	switch {
	case !isData && g.isOrg(n, name):
		g.reject(n, "is the organisation, which the server fills in and no call can choose: leave it out")
		return false
	case givesPassword(n, name):
		why = isAPassword
	case n.Declared:
		why = g.declaredProtection(input{name, n.Schema})
	case !g.checkText(n, name):
		return false
	case g.isLabelledNever(n.Schema):
		why = labelledNever
	case !isData:
		why = g.undeclaredProtection(n, name)
	}
	if why != "" {
		g.refuse(n, why)
	}
	return why == ""
}

// holdsData reports whether an object's keys are the user's own, as those of variables and labels are.
// Those of a parameter in the form style become parameters, and those of a map of settings are settings.
func (g *guard) holdsData(object *schema.Node) bool {
	if !object.Schema.IsStringMap() {
		return false
	}
	arg := argumentOf(g.sig, object)
	switch {
	case arg != nil && arg.Param != nil:
		return arg.Param.Style.Name != "form"
	case isWholeBody(g.sig, object):
		return g.Says(lexicon.FreeForm)
	}
	return !lexicon.SettingKey.HasNoun(lexicon.Fold(shortKey(object)))
}

func (g *guard) declaredProtection(in input) string {
	why, known := g.declared[in]
	if !known {
		why = g.protection(in.name, in.schema)
		g.declared[in] = why
	}
	return why
}

func (g *guard) undeclaredProtection(n *schema.Node, name string) string {
	_, isFlag := n.Value.(bool)
	switch {
	case isFlag && g.write && g.flagsTraffic(lexicon.Words(name)):
		return opensTraffic
	case inCloudCredential(n):
		return ""
	}
	return cmp.Or(g.nameProtection(name), g.lookalike(n.Parent.Schema, name))
}

// argumentOf returns the argument that a node is, if it is one.
func argumentOf(sig *args.Signature, n *schema.Node) *args.Argument {
	if n.Parent == nil || n.Parent.Schema != sig.Root {
		return nil
	}
	return sig.Argument(n.Key)
}

// argumentAbove returns the argument that a node is or is part of, if there is one.
func (g *guard) argumentAbove(n *schema.Node) *args.Argument {
	for n.Parent != nil && n.Parent.Parent != nil {
		n = n.Parent
	}
	return argumentOf(g.sig, n)
}

func isWholeBody(sig *args.Signature, n *schema.Node) bool {
	arg := argumentOf(sig, n)
	return arg != nil && arg.Kind == args.WholeBody
}

func (g *guard) isOrg(n *schema.Node, name string) bool {
	if g.isOrgField(name, n.Schema) {
		return n.Declared || !inCloudCredential(n)
	}
	// The name of a parameter that is filled in, unless the body has a use for it.
	if n.Declared || n.Parent.Schema != g.sig.Root || g.sig.Root.Open() {
		return false
	}
	return slices.ContainsFunc(g.Org, func(p *spec.Param) bool { return lexicon.Fold(p.Name) == lexicon.Fold(name) })
}

// inCloudCredential reports whether an undeclared key is the tenant in a credential for another cloud.
func inCloudCredential(n *schema.Node) bool {
	noun, _ := keyOf(n.Key, lexicon.Tenancy.All())
	object, _ := n.Parent.Value.(map[string]any)
	const mostParts = 20
	if noun == "" || len(object) > mostParts {
		return false
	}
	return isCloudCredential(shortKey(n.Parent), slices.Collect(maps.Keys(object)))
}

// lookalike returns why an undeclared key is protected if, but for case and
// separators, it is a protected field of its object: many APIs would read it as one.
func (g *guard) lookalike(object *schema.Flat, key string) string {
	if len(object.Properties) == 0 {
		return ""
	}
	reasons, known := g.lookalikes[object]
	if !known {
		reasons = map[string]string{}
		for _, p := range object.Properties {
			folded := lexicon.Fold(p.Name)
			reasons[folded] = cmp.Or(reasons[folded], g.respelling(p))
		}
		g.lookalikes[object] = reasons
	}
	return reasons[lexicon.Fold(key)]
}

// respelling returns why a field may not be given under another spelling, or "".
func (g *guard) respelling(p schema.Property) string {
	flat := p.Schema.Flat()
	if g.isOrgField(p.Name, flat) {
		return namesOtherOrg
	}
	// What the field holds would pass unchecked.
	held := p.Schema.Find(p.Name, g.Hidden)
	return cmp.Or(g.protection(p.Name, flat), because("could carry the protected %q", held))
}
