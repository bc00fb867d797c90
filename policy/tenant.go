package policy

import (
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// A tenant-like input is the organisation if at least one operation in tenantShare
// takes it, and tenantLead times as many as take the organisation by its own name.
const (
	tenantShare = 10
	tenantLead  = 4
)

// isNextToNothing reports whether a count of operations is at most two, or one in fifty.
func (p *Policy) isNextToNothing(count int) bool { return count <= max(2, len(p.rules)/50) }

// findOrg chooses the contract's words for the organisation, and finds the parameters that take it.
func (p *Policy) findOrg() {
	p.orgNouns = lexicon.Organisation.All()
	takers := p.bindOrg()
	if p.isNextToNothing(takers) {
		p.Tenant = p.chooseTenant()
	}
	if p.Tenant != "" {
		p.orgNouns = append(p.orgNouns, p.Tenant)
		p.bindOrg()
	}
}

// bindOrg finds each operation's parameters that take the organisation.
// It returns how many operations have one that is known by its name or its place.
func (p *Policy) bindOrg() (takers int) {
	p.orgSpellings = map[string]bool{}
	for _, r := range p.rules {
		r.Org = r.orgParams()
		for _, param := range r.Org {
			p.orgSpellings[lexicon.Fold(param.Name)] = true
		}
		if slices.ContainsFunc(r.Org, func(param *spec.Param) bool { return !scopedToOrg(param.Schema.Flat()) }) {
			takers++
		}
	}
	return takers
}

// chooseTenant returns the tenant-like word that stands for the organisation, or "".
func (p *Policy) chooseTenant() string {
	candidates := lexicon.Tenant.All()
	nouns := slices.Concat(p.orgNouns, candidates)
	uses := map[string]int{}
	byOwnName := 0
	var marked []string
	for _, r := range p.rules {
		taken := map[string]bool{}
		r.eachOuterInput(func(name string, flat *schema.Flat, param *spec.Param) {
			noun := r.nounOfInput(name, param, nouns)
			if scopedToOrg(flat) {
				marked = append(marked, noun)
			}
			taken[noun] = taken[noun] || flat.Scope == "" || scopedToOrg(flat)
		})
		for noun, takes := range taken {
			if takes && lexicon.Organisation.Has(noun) {
				byOwnName++
			} else if takes {
				uses[noun]++
			}
		}
	}

	tenant := slices.MaxFunc(candidates, func(a, b string) int { return uses[a] - uses[b] })
	overridden := slices.ContainsFunc(marked, func(noun string) bool { return noun != tenant })
	common := uses[tenant] > 0 && uses[tenant]*tenantShare >= len(p.rules)
	if overridden || !common || !p.isNextToNothing(byOwnName) || uses[tenant] < byOwnName*tenantLead {
		return ""
	}
	return tenant
}

// eachOuterInput visits the operation's parameters, and then the fields of its body with a nil param.
func (r *Rules) eachOuterInput(visit func(name string, flat *schema.Flat, param *spec.Param)) {
	for _, param := range r.op.Params {
		visit(param.Name, param.Schema.Flat(), param)
	}
	if r.op.Body == nil {
		return
	}
	for _, field := range r.op.Body.Schema.Flat().Properties {
		if !field.Schema.Flat().ReadOnly {
			visit(field.Name, field.Schema.Flat(), nil)
		}
	}
}

// nounOfInput returns the noun, if any, whose key an input is. A field must say that it is an identifier.
func (r *Rules) nounOfInput(name string, param *spec.Param, nouns []string) string {
	noun, identifier := keyOf(name, nouns)
	if noun != "" && (identifier || param != nil) {
		return noun
	}
	if param != nil && param.In == spec.InPath {
		return collectionBefore(r.Template, name, nouns)
	}
	return ""
}

// keyOf is [lexicon.KeyOf] behind a quick test, since it is asked of every input at start.
func keyOf(name string, nouns []string) (noun string, identifier bool) {
	if !mentionsAny(name, nouns) {
		return "", false
	}
	return lexicon.KeyOf(name, nouns)
}

func mentionsAny(name string, nouns []string) bool {
	return prose.ContainsAny(strings.ToLower(name), nouns...)
}

// collectionBefore returns the noun, if any, whose plural is the segment before a variable: /orgs/{id}.
func collectionBefore(t spec.Template, variable string, nouns []string) string {
	for i := 1; i < len(t); i++ {
		startsSegment := len(t[i]) > 1 && t[i][0] == "" && t[i][1] == variable
		if !startsSegment || len(t[i-1]) > 1 {
			continue
		}
		collection := strings.ToLower(lexicon.WithoutAccents(t[i-1][0]))
		noun := lexicon.Singular(collection)
		if noun != collection && slices.Contains(nouns, noun) && !lexicon.Tenancy.Has(noun) {
			return noun
		}
	}
	return ""
}
