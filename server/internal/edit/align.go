package edit

import (
	"maps"
	"slices"

	"zero-mcp/policy"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// An alignment pairs the body, or what its envelope holds, with the part of the reply that is the same thing.
type alignment struct {
	envelope Path // within the body
	sent     any
	schema   *schema.Flat
	stored   *node
	// likeness is the evidence for the pairing, or 0 if there is none.
	likeness int
}

// align returns the most alike pairing. Of two that are as alike, it takes the one that unwraps less.
func align(write Write, reply *node) alignment {
	whole := alignment{sent: write.Body, schema: write.Schema, stored: reply}
	whole.likeness = whole.compare()
	best := whole
	storedParts := whole.storedParts()
	for _, sent := range whole.sentParts(write.Editing == policy.ReplacesAll) {
		for _, stored := range storedParts {
			candidate := sent
			candidate.stored = stored.stored
			candidate.likeness = candidate.compare()
			if candidate.isSameKind() {
				candidate.likeness += sent.likeness + stored.likeness
			}
			if candidate.likeness > best.likeness {
				best = candidate
			}
		}
	}
	if best.likeness > 0 {
		return best
	}
	for _, part := range storedParts {
		if item := whole.itemOf(part.stored); item != nil {
			return alignment{sent: write.Body, schema: write.Schema, stored: item, likeness: 1}
		}
	}
	return best
}

// itemOf returns the item of a list that a body is, if the body is one pair. A new one is empty.
func (a alignment) itemOf(list *node) *node {
	nameKey, _ := policy.PairFields(a.schema)
	if !list.isList() || nameKey == "" || !isObject(a.sent) {
		return nil
	}
	shown := make([]any, len(list.items))
	for i, item := range list.items {
		shown[i] = unwrapItem(item, a.schema).value(shownLeaf)
	}
	if i := matchItems([]any{a.sent}, shown)[0]; i >= 0 {
		return unwrapItem(list.items[i], a.schema)
	}
	return &node{members: map[string]*node{}}
}

// sentParts returns the body, and each member that may be the resource in an envelope.
// Their likeness is that which their keys give. In a replacement, an envelope that is left out is an empty one.
func (a alignment) sentParts(replaces bool) []alignment {
	parts := []alignment{{sent: a.sent, schema: a.schema}}
	object, _ := a.sent.(map[string]any)
	object = maps.Clone(object)
	for _, p := range a.schema.Properties {
		flat := p.Schema.Flat()
		isLeftOut := object != nil && object[p.Name] == nil
		mayBeEnvelope := len(flat.Properties) > 0 && !flat.ReadOnly
		if replaces && isLeftOut && mayBeEnvelope {
			object[p.Name] = map[string]any{}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if a.stored.child(key) != nil {
			continue // it has a counterpart of its own
		}
		_, isList := object[key].([]any)
		mayStandAlone := a.likeness == 0 && (isList || envelopeEvidence(key) > 0)
		if !isObject(object[key]) && !mayStandAlone {
			continue
		}
		field, _ := a.schema.Field(key)
		parts = append(parts, alignment{
			envelope: Path{key},
			sent:     object[key],
			schema:   field.Flat(),
			likeness: envelopeEvidence(key),
		})
	}
	return parts[:min(len(parts), mostParts)]
}

// mostParts bounds the members that are tried as an envelope's content. An envelope has few.
const mostParts = 20

// storedParts is sentParts for the reply, whose envelopes may be two deep: data.attributes.
func (a alignment) storedParts() []alignment {
	parts := []alignment{{stored: a.stored}}
	isResource := slices.ContainsFunc(a.stored.keys(), lexicon.Identifier.Is)
	names := a.names()
	for _, key := range a.stored.keys() {
		member := a.stored.members[key]
		_, isText := member.raw.(string)
		switch {
		case names[lexicon.Fold(key)], member.isLeaf() && !isText:
		case lexicon.Envelope.Is(key):
			parts = append(parts, alignment{stored: member, likeness: 1})
			for _, inner := range member.keys() {
				if !member.members[inner].isLeaf() && !names[lexicon.Fold(inner)] {
					parts = append(parts, alignment{stored: member.members[inner], likeness: envelopeEvidence(inner)})
				}
			}
		case member.isLeaf() && envelopeEvidence(key) == 0:
		case a.likeness == 0 || !isResource && member.isObject():
			parts = append(parts, alignment{stored: member, likeness: envelopeEvidence(key)})
		}
	}
	return parts[:min(len(parts), mostParts)]
}

// envelopeEvidence returns the evidence that a key gives of being an envelope.
func envelopeEvidence(key string) int {
	if lexicon.Envelope.Is(key) || policy.HoldsVariables(key) {
		return 1
	}
	return 0
}

// names returns the folded keys that the body has or may have.
func (a alignment) names() map[string]bool {
	names := map[string]bool{}
	object, _ := a.sent.(map[string]any)
	for key := range object {
		names[lexicon.Fold(key)] = true
	}
	for _, p := range a.schema.Properties {
		names[lexicon.Fold(p.Name)] = true
	}
	return names
}

// compare counts the keys that two objects share. Each weighs more than the names of both envelopes.
func (a alignment) compare() int {
	const keyWeight = 3
	switch {
	case !a.isSameKind():
		return 0
	case !isObject(a.sent) || !a.stored.isObject():
		return 1
	}
	names := a.names()
	shared := 0
	for key := range a.stored.members {
		if names[lexicon.Fold(key)] {
			shared += keyWeight
		}
	}
	return shared
}

// isSameKind reports whether the two could be one thing. Pairs may be a list on one side and a map on the other.
func (a alignment) isSameKind() bool {
	switch a.sent.(type) {
	case map[string]any:
		return a.stored.isObject() || a.schema.IsStringMap() && pairsAsMap(a.stored) != nil
	case []any:
		return a.stored.isList() || pairsAsList(a.stored, a.schema) != nil
	case string:
		_, isText := a.stored.raw.(string)
		return isText
	}
	return false
}

// wrap returns the body with another value in the place of the aligned part.
func (a alignment) wrap(body, part any) any {
	if a.envelope == nil {
		return part
	}
	wrapped := map[string]any{}
	if object, ok := body.(map[string]any); ok {
		maps.Copy(wrapped, object)
	}
	wrapped[a.envelope[0]] = part
	return wrapped
}
