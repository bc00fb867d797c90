package policy

import (
	"encoding/json"
	"slices"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

func scopedToOrg(s *schema.Flat) bool {
	return s.Scope != "" && lexicon.Organisation.HasNoun(lexicon.Fold(s.Scope))
}

// followsOrgs reports whether a variable is the segment after /orgs/, or after the tenant's collection.
func (p *Policy) followsOrgs(t spec.Template, variable string) bool {
	return collectionBefore(t, variable, p.orgNouns) != ""
}

// orgParams returns the parameters that take the organisation. Only the first
// /orgs/ of a path gives one: another would be a second organisation.
func (r *Rules) orgParams() []*spec.Param {
	var first string
	for _, variable := range r.Template.Variables() {
		if first == "" && r.policy.followsOrgs(r.Template, variable) {
			first = variable
		}
	}
	var params []*spec.Param
	for _, param := range r.op.Params {
		flat := param.Schema.Flat()
		noun, _ := keyOf(param.Name, r.policy.orgNouns)
		if noun == "" && param.In == spec.InPath && param.Name == first {
			noun = collectionBefore(r.Template, first, r.policy.orgNouns)
		}
		if scopedToOrg(flat) || r.policy.standsForOrg(noun, flat) {
			params = append(params, param)
		}
	}
	return params
}

// standsForOrg reports whether an input that is a noun's key takes the organisation.
// The tenant is only inferred, so any other x-zero-scope says that the input is not it.
func (p *Policy) standsForOrg(noun string, flat *schema.Flat) bool {
	return noun != "" && (noun != p.Tenant || flat.Scope == "")
}

// isOrgField reports whether a field takes the organisation. A bare "organization" is ordinary
// data, unless other operations have a parameter of that name: then it is the organisation
// at the top of a body, or where it is described as an identifier.
func (r *Rules) isOrgField(name string, flat *schema.Flat) bool {
	if scopedToOrg(flat) {
		return true
	}
	noun, identifier := keyOf(name, r.policy.orgNouns)
	switch {
	case !r.policy.standsForOrg(noun, flat):
		return false
	case identifier:
		return !r.isProviderTenant(name, flat)
	}
	if r.Org != nil || r.op.Body == nil || !r.policy.orgSpellings[lexicon.Fold(name)] {
		return false
	}
	description := lexicon.Words(flat.Description)
	if flat.Types&^schema.Null != schema.String || namesProvider(description) {
		return false
	}
	return declares(r.op.Body.Schema.Flat(), name, flat) || lexicon.Identifier.Among(description)
}

func declares(object *schema.Flat, name string, flat *schema.Flat) bool {
	field := object.Property(name)
	return field != nil && field.Flat() == flat
}

// isProviderTenant reports whether a tenant_id is part of a credential for another cloud.
func (r *Rules) isProviderTenant(name string, flat *schema.Flat) bool {
	if r.op.Body == nil || !mentionsAny(name, lexicon.Tenancy.All()) {
		return false
	}
	if namesProvider(lexicon.Words(flat.Description)) {
		return true
	}
	holder := r.op.Body.Schema.Find("body", func(key string, object *schema.Flat) bool {
		if !declares(object, name, flat) {
			return false
		}
		var keys []string
		for _, field := range object.Properties {
			keys = append(keys, field.Name)
		}
		return isCloudCredential(key, keys)
	})
	return holder != ""
}

// isCloudCredential reports whether an object, given its name and its keys, is a credential for another cloud.
func isCloudCredential(name string, keys []string) bool {
	parts := 0
	for _, key := range keys {
		if lexicon.CloudCredential.Is(key) {
			parts++
		}
	}
	return parts > 1 || namesProvider(lexicon.Words(name))
}

// namesSecondOrg reports whether a name points at an organisation other than the caller's:
// target_org_id, org_ids, to_org. That of another service, as in azure_tenant_id, is ordinary data.
func (p *Policy) namesSecondOrg(name string) bool {
	if !mentionsAny(name, p.orgNouns) {
		return false
	}
	words := lexicon.Words(name)
	i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(p.orgNouns, lexicon.Singular(word)) })
	if i < 0 || namesProvider(words) {
		return false
	}
	qualified := i > 0 && lexicon.Second.Has(words[i-1])
	if i+1 == len(words) {
		return qualified
	}
	next := words[i+1]
	if lexicon.Second.Has(next) {
		return i+2 == len(words) || lexicon.KeyKind.Ends(words)
	}
	// A service_account_id is no account of the kind that the tenant is.
	if lexicon.Singular(words[i]) == p.Tenant && !qualified {
		return i == 0 && lexicon.KeyKind.HasNoun(next) && !lexicon.KeyKind.Has(next)
	}
	return lexicon.KeyKind.HasNoun(next)
}

// OrgCarriers names the places where the operation takes the organisation: "path org_id".
func (r *Rules) OrgCarriers() []string {
	var places []string
	for _, p := range r.Org {
		places = append(places, string(p.In)+" "+p.Name)
	}
	if r.op.Body != nil {
		name := r.op.Body.Schema.Find("body", r.isOrgField)
		if name != "" {
			places = append(places, "body "+name)
		}
	}
	return places
}

// FillOrg puts the organisation in the fields that take it. A required field
// always gets it. An optional one does if nothing else carries it and the value fits.
func (r *Rules) FillOrg(sig *args.Signature, values map[string]any, org string) {
	type field struct {
		object map[string]any
		schema.Property
	}
	var optional []field
	carried := len(r.Org) > 0
	fields := map[*schema.Flat][]schema.Property{} // a long list has few schemas
	sig.Walk(values, func(n *schema.Node) bool {
		object, ok := n.Value.(map[string]any)
		if !ok {
			return true
		}
		takers, known := fields[n.Schema]
		if !known {
			takers = r.orgFields(n.Schema)
			fields[n.Schema] = takers
		}
		for _, p := range takers {
			if slices.Contains(n.Schema.Required, p.Name) || n.Schema.NeededByAlternative(p.Name) {
				object[p.Name] = orgValue(org, p.Schema.Flat())
				carried = true
			} else {
				optional = append(optional, field{object, p})
			}
		}
		return true
	})
	if carried {
		return
	}
	for _, f := range optional {
		value := orgValue(org, f.Schema.Flat())
		if f.Schema.Fits(value) {
			f.object[f.Name] = value
		}
	}
}

func (r *Rules) orgFields(object *schema.Flat) []schema.Property {
	return slices.DeleteFunc(slices.Clone(object.Properties), func(p schema.Property) bool {
		return p.Schema.Flat().ReadOnly || !r.isOrgField(p.Name, p.Schema.Flat())
	})
}

// orgValue returns the organisation as the type that a flat schema asks for.
func orgValue(org string, s *schema.Flat) any {
	switch {
	case s.Allows(schema.String):
	case s.Allows(schema.Array):
		return []any{org}
	case prose.IsDigits(org) && json.Valid([]byte(org)):
		return json.Number(org)
	}
	return org
}

// namesProvider reports whether words name a service elsewhere, which may take two of them: GitHub.
func namesProvider(words []string) bool { return lexicon.Provider.Find(words, nil) != "" }
