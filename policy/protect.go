package policy

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// Why an input is protected, as a predicate of its name.
const (
	opensTraffic   = "concerns traffic between projects"
	isAPassword    = "is a password"
	holdsAPassword = "holds a password"
	namesOtherOrg  = "names another organisation"
	labelledNever  = "is labelled never"
)

// Hidden reports whether an input is left out of the tool's schema: it is protected, or it is the organisation.
func (r *Rules) Hidden(name string, flat *schema.Flat) bool {
	return r.isOrgField(name, flat) || r.protection(name, flat) != ""
}

// protection returns why an input is a person's to set, or "". An object or a
// list is protected if it cannot be given without a protected field, unless the
// server can carry that field over from the stored resource.
func (r *Rules) protection(name string, flat *schema.Flat) string {
	if !r.inPlace {
		return r.protectionWithin(name, flat, nil)
	}
	why := r.ownProtection(name, flat)
	// A read seldom shows a password, and a PATCH can leave the whole object out.
	if why == "" && name != "" && r.op.Method == http.MethodPatch {
		needed := r.protectionWithin(name, flat, nil)
		if strings.HasSuffix(needed, isAPassword) {
			return needed
		}
	}
	return why
}

func (r *Rules) protectionWithin(name string, flat *schema.Flat, seen map[*schema.Flat]bool) string {
	why := r.ownProtection(name, flat)
	needsNothing := flat.Required == nil && flat.Choices() == nil && flat.Items == nil
	if why != "" || needsNothing {
		return why
	}
	const mostSchemas = 10_000 // past this, the call's own check is left to find the field
	if seen == nil {
		seen = map[*schema.Flat]bool{}
	}
	if seen[flat] || len(seen) > mostSchemas {
		return ""
	}
	seen[flat] = true
	why = r.neededProtection(flat, flat.Required, seen)
	if why != "" {
		return why
	}
	// One alternative without a protected field is enough.
	for _, keys := range flat.Choices() {
		why = r.neededProtection(flat, keys, seen)
		if why == "" {
			break
		}
	}
	if why == "" && flat.Items != nil {
		return r.protectionWithin("", flat.Items.Flat(), seen)
	}
	return why
}

// neededProtection returns why an object that needs the keys is protected, or "".
func (r *Rules) neededProtection(object *schema.Flat, keys []string, seen map[*schema.Flat]bool) string {
	for _, key := range keys {
		field, _ := object.Field(key)
		if field.Flat().ReadOnly {
			continue
		}
		why := r.protectionWithin(key, field.Flat(), seen)
		if why != "" {
			return fmt.Sprintf("needs %q, which %s", key, why)
		}
	}
	return ""
}

// ownProtection returns why an input is protected for what it is, and not for what it needs, or "".
func (r *Rules) ownProtection(name string, flat *schema.Flat) string {
	switch {
	case r.isLabelledNever(flat):
		return labelledNever
	case IsPassword(name, flat):
		return isAPassword
	case name == "" || r.isOrgField(name, flat):
		return ""
	case r.write && r.carriesTraffic(name, flat):
		return opensTraffic
	case r.policy.namesSecondOrg(name) && !r.isProviderTenant(name, flat):
		return namesOtherOrg
	}
	return ""
}

// isLabelledNever fails closed: a label that cannot be read counts.
func (r *Rules) isLabelledNever(flat *schema.Flat) bool {
	return slices.ContainsFunc(flat.Permissions, func(label *spec.Label) bool {
		said := r.policy.permissionOf(label)
		return said.form == unreadable || said.onWrite == Never
	})
}

// nameProtection is the test of a name alone, whatever it holds.
func (r *Rules) nameProtection(name string) string {
	switch {
	case r.write && namesTraffic(lexicon.Words(name)):
		return opensTraffic
	case r.policy.namesSecondOrg(name):
		return namesOtherOrg
	}
	return ""
}

// protectedWithin returns the name of a protected field at any depth of an object or a list, or "".
func (r *Rules) protectedWithin(flat *schema.Flat) string {
	isProtected := func(name string, flat *schema.Flat) bool { return r.ownProtection(name, flat) != "" }
	for _, field := range flat.Properties {
		found := field.Schema.Find(field.Name, isProtected)
		if found != "" {
			return found
		}
	}
	return cmp.Or(flat.Items.Find("", isProtected), flat.Additional.Find("", isProtected))
}
