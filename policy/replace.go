package policy

import (
	"net/http"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

func (r *Rules) resetsNetwork() string {
	name := r.replacedField(func(name string, _ *schema.Flat) bool { return networkName(lexicon.Words(name)) })
	return because(true, "it replaces a whole resource, and so its %q, which concerns traffic between projects", name)
}

func (r *Rules) replacesPairs() string {
	name := r.replacedField(func(name string, s *schema.Flat) bool {
		if s.Items != nil {
			return isPair(s.Item().Flat())
		}
		return s.IsStringMap() && holdsVariables(name)
	})
	return because(true, "it replaces all the name/value pairs in %q, and would drop the secrets among them", name)
}

// replacedField returns the name of a field that matches, at any depth in the body of a PUT, or "".
func (r *Rules) replacedField(match func(name string, flat *schema.Flat) bool) string {
	if r.op.Method != http.MethodPut || r.op.Body == nil {
		return ""
	}
	return r.op.Body.Schema.Find("body", match)
}

func isPair(s *schema.Flat) bool {
	var name, value bool
	for _, p := range s.Properties {
		name, value = name || secret.IsPairName(p.Name), value || secret.IsPairValue(p.Name)
	}
	return name && value
}

// holdsVariables tells a map that may hide secrets from one of labels.
func holdsVariables(name string) bool {
	return hasNoun(lexicon.Words(name), "body", "env", "environment", "var", "variable", "variavei", "secret", "segredo", "value", "data")
}
