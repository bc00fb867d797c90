package policy

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// Why an input is protected, as a predicate of its name.
const (
	opensTraffic  = "concerns traffic between projects"
	isAPassword   = "is a password"
	namesOtherOrg = "names another organisation"
	labelledNever = "is labelled never"
)

// Hidden reports whether an input is left out of the tool's schema: it is protected, or it is the organisation.
func (r *Rules) Hidden(name string, flat *schema.Flat) bool {
	return isOrgField(name, flat) || r.protection(name, flat) != ""
}

// protection returns why an input is a person's to set, or "". An object or a
// list is protected if it cannot be given without a protected field.
func (r *Rules) protection(name string, flat *schema.Flat) string {
	return r.protectionWithin(name, flat, nil)
}

func (r *Rules) protectionWithin(name string, flat *schema.Flat, seen map[*schema.Flat]bool) string {
	if why := r.ownProtection(name, flat); why != "" || flat.Required == nil && flat.Choices() == nil && flat.Items == nil {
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
	if why := r.neededProtection(flat, flat.Required, seen); why != "" {
		return why
	}
	// One alternative without a protected field is enough.
	var why string
	for _, keys := range flat.Choices() {
		if why = r.neededProtection(flat, keys, seen); why == "" {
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
		if why := r.protectionWithin(key, field.Flat(), seen); why != "" {
			return fmt.Sprintf("needs %q, which %s", key, why)
		}
	}
	return ""
}

func (r *Rules) ownProtection(name string, flat *schema.Flat) string {
	switch {
	case isLabelledNever(flat):
		return labelledNever
	case IsPassword(name, flat):
		return isAPassword
	case name == "" || isOrgField(name, flat):
		return ""
	}
	return r.nameProtection(name)
}

// isLabelledNever fails closed: a label that cannot be read counts.
func isLabelledNever(flat *schema.Flat) bool {
	return slices.ContainsFunc(flat.Labels, func(label string) bool { return ParseLabel(label) >= Never })
}

// nameProtection is the test of a name alone, whatever it holds.
func (r *Rules) nameProtection(name string) string {
	if !r.write && !mentionsOrg(name) {
		return ""
	}
	switch words := lexicon.Words(name); {
	case r.write && networkName(words):
		return opensTraffic
	case secondOrg(words):
		return namesOtherOrg
	}
	return ""
}

func networkName(words []string) bool {
	if len(words) == 2 && words[0] == "is" {
		words = words[1:]
	}
	// Many APIs ignore a key's case, and so read networkid and ExPoSuRe.
	whole := strings.TrimSuffix(lexicon.Singular(strings.Join(words, "")), "id")
	return say(words, network) != "" || vocabulary()[whole]&(network|exposes) != 0
}
