package edit

import (
	"cmp"
	"slices"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// conform returns a stored value in the terms of the body's schema: with the body's spelling
// of each key, pairs in the body's shape, and no envelope around an item. It modifies n.
func conform(n *node, flat *schema.Flat) *node {
	if list := pairsAsList(n, flat); list != nil {
		return list
	}
	if flat.IsStringMap() {
		if object := pairsAsMap(n); object != nil {
			return object
		}
	}
	for i, item := range n.items {
		itemSchema := flat.Item().Flat()
		n.items[i] = conform(unwrapItem(item, itemSchema), itemSchema)
	}
	if n.isObject() {
		respell(n, flat)
		noteMissingValue(n, flat)
	}
	for key, member := range n.members {
		if namesAsMap(member) != nil && lexicon.Labels.Ends(lexicon.Words(key)) {
			continue // bare labels hide no values
		}
		field, _ := flat.Field(key)
		n.members[key] = conform(member, field.Flat())
	}
	return n
}

// unwrapItem returns the pair in {"envVar": {"key": …}, "cursor": …}, and any other item as it is.
func unwrapItem(item *node, flat *schema.Flat) *node {
	if declaresAny(flat, item) {
		return item
	}
	for _, key := range item.keys() {
		if declaresAny(flat, item.members[key]) {
			return item.members[key]
		}
	}
	return item
}

func declaresAny(flat *schema.Flat, n *node) bool {
	for key := range n.members {
		if flat.Property(key) != nil {
			return true
		}
	}
	return false
}

// respell gives each undeclared member the name of the declared field that it is, if there is one.
func respell(n *node, flat *schema.Flat) {
	if len(flat.Properties) == 0 {
		return
	}
	undeclared := slices.DeleteFunc(n.keys(), func(key string) bool { return flat.Property(key) != nil })
	for _, isSame := range []func(key string, field schema.Property) bool{differsInCase, n.isSameSet, n.isSameValue} {
		for _, key := range undeclared {
			i := slices.IndexFunc(flat.Properties, func(p schema.Property) bool {
				return n.members[key] != nil && n.members[p.Name] == nil && isSame(key, p)
			})
			if i >= 0 {
				n.members[flat.Properties[i].Name] = n.members[key]
				delete(n.members, key)
			}
		}
	}
}

func differsInCase(key string, field schema.Property) bool {
	return lexicon.Fold(key) == lexicon.Fold(field.Name)
}

// isSameSet reports whether a member with secrets is the variables that the body takes under another name.
func (n *node) isSameSet(key string, field schema.Property) bool {
	member := n.members[key]
	holdsSecrets := !member.isLeaf() && member.has(isSecret)
	return holdsSecrets && envelopeEvidence(key) > 0 && policy.IsVariableSet(field.Name, field.Schema.Flat())
}

// isSameValue reports whether a member is a pair's value, which the body takes under another name.
func (n *node) isSameValue(key string, field schema.Property) bool {
	if !n.members[key].isLeaf() {
		return false
	}
	namesValue := secret.IsPayload(key) || secret.IsPairValue(key)
	return namesValue && secret.IsPairValue(field.Name)
}

// noteMissingValue adds a masked value to a secret pair that the API lists without one.
func noteMissingValue(pair *node, flat *schema.Flat) {
	nameKey, valueKey := policy.PairFields(flat)
	if nameKey == "" || pair.members[nameKey] == nil {
		return
	}
	scope := secret.NewScope(nil, nil)
	for key, member := range pair.members {
		if !member.isLeaf() {
			return // the value comes from elsewhere, as with valueFrom
		}
		scope.Observe(key, scalarText(member.raw))
	}
	value := pair.members[valueKey]
	isMissing := value == nil || value.raw == nil
	if isMissing && scope.Field(valueKey).HidesString("some value") {
		pair.members[valueKey] = &node{secret: true, masked: true}
	}
}

// pairsAsList returns a map of plain values as the list of pairs that a schema asks for, or nil.
func pairsAsList(n *node, flat *schema.Flat) *node {
	if flat.Items == nil {
		return nil
	}
	n = cmp.Or(namesAsMap(n), n)
	if !n.isObject() {
		return nil
	}
	nameKey, valueKey := policy.PairFields(flat.Item().Flat())
	if nameKey == "" {
		return nil
	}
	list := &node{items: []*node{}}
	for _, name := range n.keys() {
		value := n.members[name]
		if !value.isLeaf() || value.secretKey {
			return nil
		}
		pair := map[string]*node{nameKey: {raw: name, shown: name}, valueKey: value}
		list.items = append(list.items, &node{members: pair})
	}
	return list
}

// pairsAsMap returns a list of pairs with distinct names as a map, or nil.
func pairsAsMap(n *node) *node {
	if !n.isList() {
		return nil
	}
	if names := namesAsMap(n); names != nil {
		return names
	}
	object := &node{members: map[string]*node{}}
	for _, item := range n.items {
		keys := item.keys()
		name := itemName(item.value(shownLeaf))
		i := slices.IndexFunc(keys, secret.IsPairValue)
		if name == "" || !item.isObject() || object.members[name] != nil {
			return nil
		}
		object.members[name] = &node{secret: true, masked: true}
		if i >= 0 {
			object.members[name] = item.members[keys[i]]
		}
	}
	return object
}
