package policy

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"zero-mcp/policy/secret"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// The functions here know another organisation by its value, in a call, a redirect or a reply.

// CheckOrg refuses a call with a value that names another organisation, where
// the input's declared name does not say so. The error is a [*Refusal].
func (r *Rules) CheckOrg(sig *args.Signature, values map[string]any, org string, exempt Exemption) error {
	g := newGuard(r, sig, exempt)
	own := r.policy.newOrgID(org)
	sig.Walk(values, func(n *schema.Node) bool {
		if g.namesOtherOrg(n, own) {
			g.reject(n, namesOtherOrg+", and this server works in one only")
		}
		return len(g.Reasons) < maxReasons
	})
	return g.refusal()
}

func (g *guard) namesOtherOrg(n *schema.Node, own orgID) bool {
	var text string
	switch value := n.Value.(type) {
	case string:
		text = value
	case fmt.Stringer: // a number
		text = value.String()
	}
	if text == "" || n.Schema.Enum != nil {
		return false
	}
	holder := n
	for holder.IsItem() {
		holder = holder.Parent
	}
	arg := g.argumentAbove(n)
	if arg != nil && arg.Kind == args.Local {
		return false
	}
	if arg != nil && arg.Param != nil {
		// A declared name has been judged, and a free one in a query is a filter.
		return own.isOtherInAddress(shortKey(holder), text, !holder.Declared)
	}

	likeness := own.likeness(text)
	if likeness == unlike {
		return false
	}
	key := g.nameOf(holder)
	if namesProvider(lexicon.Words(key)) {
		return false
	}
	return likeness == distinctive || !holder.Declared && likeness == prefixed || own.isKey(key)
}

// nameOf returns the name that a value goes by: that of its name/value pair, or else its key.
func (g *guard) nameOf(n *schema.Node) string {
	if n.Parent == nil || !secret.IsPairValue(shortKey(n)) {
		return shortKey(n)
	}
	return cmp.Or(g.pairName.beside(n), n.Key)
}

// pairName returns the name of an object that is a pair, or "". Of two, the same one is always chosen.
func pairName(object map[string]any) string {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name, _ := object[key].(string)
		if name != "" && len(name) <= longestPath && secret.IsPairName(key) {
			return name
		}
	}
	return ""
}

// LeavesOrg reports whether an address, given its decoded path and its query, names another organisation.
func (p *Policy) LeavesOrg(segments []string, query url.Values, org string) bool {
	own := p.newOrgID(org)
	for i, segment := range segments {
		collection := ""
		if i > 0 {
			collection = lexicon.Singular(strings.ToLower(segments[i-1]))
		}
		likeness := own.likeness(segment)
		if likeness >= prefixed || likeness != unlike && slices.Contains(p.orgNouns, collection) {
			return true
		}
	}
	for key, values := range query {
		isOther := func(value string) bool { return own.isOtherInAddress(key, value, true) }
		if slices.ContainsFunc(values, isOther) {
			return true
		}
	}
	return false
}

// OfAnotherOrg reports whether the JSON reply to a read by identifier says that its resource is
// another organisation's. A list is if its first item is, and nothing in it names the caller's.
func (r *Rules) OfAnotherOrg(body []byte, org string) bool {
	if !slices.ContainsFunc(r.op.Params, r.identifiesResource) {
		return false
	}
	own := r.policy.newOrgID(org)
	resource := gjson.ParseBytes(judgedPart(body))
	isList := false
	const mostEnvelopes = 3
	for range mostEnvelopes {
		if resource.IsArray() {
			isList = true
			resource = resource.Get("0")
		}
		owner := own.ownerOf(resource)
		if owner.named || !owner.inner.Exists() {
			isOther := owner.other && !owner.own
			return isOther && (!isList || !bytes.Contains(body, []byte(org)))
		}
		resource = owner.inner
	}
	return false
}

// judgedPart returns the start of a long list, which goes by its first item, and any other
// reply whole. Reading all of a list would add a fifth to a call with a 1 MB reply.
func judgedPart(body []byte) []byte {
	const startSize = 32 << 10
	if len(body) <= startSize {
		return body
	}
	start := gjson.ParseBytes(body[:startSize])
	isList := start.IsArray()
	if !isList {
		start.ForEach(func(key, value gjson.Result) bool {
			isList = value.IsArray() && lexicon.Envelope.Is(key.Str)
			return false
		})
	}
	if isList {
		return body[:startSize]
	}
	return body
}

func (r *Rules) identifiesResource(param *spec.Param) bool {
	if !param.Required || slices.Contains(r.Org, param) {
		return false
	}
	return param.In == spec.InPath || lexicon.Identifier.Ends(lexicon.Words(param.Name))
}

// An ownership is what the members of an object say of its organisation.
type ownership struct {
	named bool
	// own is set if the object is the caller's, or everyone's.
	own, other bool
	// inner is what the object wraps, if it is an envelope.
	inner gjson.Result
}

func (id orgID) ownerOf(object gjson.Result) ownership {
	var owner ownership
	members := 0
	var last gjson.Result
	object.ForEach(func(key, value gjson.Result) bool {
		members++
		last = value
		noun, _ := keyOf(key.Str, id.policy.orgNouns)
		switch {
		case noun != "":
			id.noteOwner(&owner, key.Str, value)
		case value.Type == gjson.True && lexicon.Public.Ends(lexicon.Words(key.Str)):
			owner.own = true
		case value.Type == gjson.JSON && lexicon.Envelope.Is(key.Str):
			owner.inner = value
		}
		return true
	})
	if members == 1 && last.Type == gjson.JSON {
		owner.inner = last
	}
	return owner
}

// noteOwner weighs a member that is named for the organisation. It may be an object with an id.
func (id orgID) noteOwner(owner *ownership, key string, value gjson.Result) {
	if value.IsObject() {
		value.ForEach(func(inner, value gjson.Result) bool {
			if value.Type != gjson.JSON && (lexicon.KeyKind.Is(inner.Str) || lexicon.Name.Is(inner.Str)) {
				id.noteOwner(owner, key+"_"+inner.Str, value)
			}
			return true
		})
		return
	}
	text := value.String()
	owner.named = true
	owner.own = owner.own || strings.EqualFold(text, id.text)
	if value.Type != gjson.String && value.Type != gjson.Number || text == "" {
		return
	}
	likeness := id.likeness(text)
	// A slug looks like any word, so it counts only under the name by which the contract takes it.
	isSlug := id.shape == wordShape && shapeOf(text) == wordShape && id.policy.orgSpellings[lexicon.Fold(key)] &&
		lexicon.Slug.Ends(lexicon.Words(key))
	owner.other = owner.other || isSlug || likeness != unlike && id.isKey(key)
}
