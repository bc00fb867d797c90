package policy

import (
	"encoding/json"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

func isOrgWord(word string) bool {
	switch lexicon.Singular(word) {
	case "org", "organization", "organisation", "organizacao", "tenant":
		return true
	}
	return false
}

// orgName reports whether a name is the organisation's, and whether it says that it is an identifier.
func orgName(name string) (org, id bool) {
	if !mentionsOrg(name) {
		return false, false
	}
	folded := strings.TrimPrefix(strings.TrimPrefix(lexicon.Fold(name), "x"), "zero")
	for _, prefix := range [...]string{"idda", "iddo", "id"} { // as Portuguese orders it
		if noun, ok := strings.CutPrefix(folded, prefix); ok {
			folded = noun + "id"
			break
		}
	}
	for _, suffix := range [...]string{"", "id", "slug", "uuid", "idorslug", "slugorid", "idslug", "slugid"} {
		if noun, ok := strings.CutSuffix(folded, suffix); ok && isOrgWord(noun) && noun == lexicon.Singular(noun) {
			return true, suffix != ""
		}
	}
	return false, false
}

// mentionsOrg is a quick test that every name about an organisation passes.
func mentionsOrg(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "org") || strings.Contains(name, "tenant")
}

func scopedToOrg(s *schema.Flat) bool {
	return s.Scope != "" && isOrgWord(lexicon.Fold(s.Scope))
}

// isOrgField reports whether a field takes the organisation. A bare "organization" is ordinary data.
func isOrgField(name string, s *schema.Flat) bool {
	if scopedToOrg(s) {
		return true
	}
	_, id := orgName(name)
	return id
}

// secondOrg reports whether a name points at an organisation other than the caller's: target_org_id, org_ids, to_org.
func secondOrg(words []string) bool {
	i := slices.IndexFunc(words, isOrgWord)
	switch {
	case i < 0:
		return false
	case i+1 < len(words):
		next := lexicon.Singular(words[i+1])
		return slices.Contains([]string{"id", "slug", "uuid", "destino", "origem"}, next)
	case i > 0:
		return slices.Contains([]string{"target", "new", "to", "from", "source", "destination", "dest", "other", "parent", "nova", "outra"}, words[i-1])
	}
	return false
}

// afterOrgs reports whether a variable is the segment after /orgs/ or /organizations/.
func afterOrgs(t spec.Template, variable string) bool {
	for i := 1; i < len(t); i++ {
		if len(t[i]) > 1 && t[i][0] == "" && t[i][1] == variable && len(t[i-1]) == 1 {
			collection := strings.ToLower(t[i-1][0])
			return isOrgWord(collection) && collection != lexicon.Singular(collection) && collection != "tenants"
		}
	}
	return false
}

// orgParams returns the parameters that take the organisation. Only the first
// /orgs/ of a path gives one: another would be a second organisation.
func orgParams(op *spec.Operation, t spec.Template) []*spec.Param {
	var params []*spec.Param
	variables := t.Variables()
	first := slices.IndexFunc(variables, func(v string) bool { return afterOrgs(t, v) })
	for _, p := range op.Params {
		named, _ := orgName(p.Name)
		if named || scopedToOrg(p.Schema.Flat()) || p.In == spec.InPath && first >= 0 && p.Name == variables[first] {
			params = append(params, p)
		}
	}
	return params
}

// OrgCarriers names the places where the operation takes the organisation: "path org_id".
func (r *Rules) OrgCarriers() []string {
	var places []string
	for _, p := range r.Org {
		places = append(places, string(p.In)+" "+p.Name)
	}
	if r.op.Body != nil {
		if name := r.op.Body.Schema.Find("body", isOrgField); name != "" {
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
		if _, known := fields[n.Schema]; !known {
			fields[n.Schema] = orgFields(n.Schema)
		}
		for _, p := range fields[n.Schema] {
			if slices.Contains(n.Schema.Required, p.Name) || n.Schema.NeededByAlternative(p.Name) {
				object[p.Name], carried = orgValue(org, p.Schema.Flat()), true
			} else {
				optional = append(optional, field{object, p})
			}
		}
		return true
	})
	for _, f := range optional {
		if value := orgValue(org, f.Schema.Flat()); !carried && f.Schema.Fits(value) {
			f.object[f.Name] = value
		}
	}
}

func orgFields(object *schema.Flat) []schema.Property {
	return slices.DeleteFunc(slices.Clone(object.Properties), func(p schema.Property) bool {
		return p.Schema.Flat().ReadOnly || !isOrgField(p.Name, p.Schema.Flat())
	})
}

// orgValue returns the organisation as the type that a flat schema asks for.
func orgValue(org string, s *schema.Flat) any {
	switch {
	case s.Allows(schema.String):
	case s.Allows(schema.Array):
		return []any{org}
	case strings.Trim(org, "0123456789") == "" && json.Valid([]byte(org)):
		return json.Number(org)
	}
	return org
}
