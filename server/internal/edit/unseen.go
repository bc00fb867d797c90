package edit

import (
	"slices"

	"zero-mcp/policy"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// unseen returns the fields that a write replaces and that no read of the resource shows. A field that is
// only absent may be empty, so it counts if it is write-only, or if the read's schema is whole and lacks it.
func (w *walker) unseen(a alignment, declared []string, replaces bool) []schema.Property {
	if !a.stored.isObject() {
		return nil
	}
	isWhole := declared != nil && !slices.ContainsFunc(a.stored.keys(), func(key string) bool {
		return !slices.Contains(declared, key)
	})
	shown := slices.Concat(a.stored.keys(), declared)
	sent, _ := a.sent.(map[string]any)
	var fields []schema.Property
	for _, p := range a.schema.Properties {
		flat := p.Schema.Flat()
		value, given := sent[p.Name]
		isReplaced := replaces || given && mayReplace(p.Name, value, w.Editing)
		if !isReplaced || flat.ReadOnly || a.stored.members[p.Name] != nil {
			continue
		}
		mayBeShown := slices.ContainsFunc(shown, func(name string) bool { return isSameField(name, p.Name) })
		if flat.WriteOnly || isWhole && !mayBeShown {
			fields = append(fields, p)
		}
	}
	return fields
}

func isSameField(a, b string) bool {
	areValues := lexicon.ValueSet.Among(lexicon.Words(a)) || policy.HoldsVariables(a)
	return lexicon.Fold(a) == lexicon.Fold(b) || areValues && policy.HoldsVariables(b)
}

// namesAsMap returns a list of bare names as a map of values that the API does not give, or nil.
func namesAsMap(n *node) *node {
	if !n.isList() || len(n.items) == 0 {
		return nil
	}
	object := &node{members: map[string]*node{}}
	for _, item := range n.items {
		name, isText := item.shown.(string)
		if !isText || item.secret || itemName(name) != "" {
			return nil
		}
		object.members[name] = &node{secret: true, masked: true}
	}
	return object
}
