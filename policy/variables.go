package policy

import (
	"slices"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// HoldsVariables reports whether a name is that of a set of variables: env, envVars, variaveis_de_ambiente.
func HoldsVariables(name string) bool {
	words := lexicon.Words(name)
	return lexicon.VariableSet.Ends(words) || len(words) > 0 && lexicon.VariableSetFirst.Has(words[0])
}

// IsVariableSet reports whether a field is a list of pairs, a map or a text that may hide secrets. Labels do not.
func IsVariableSet(name string, flat *schema.Flat) bool {
	words := lexicon.Words(name)
	switch {
	case lexicon.Labels.Ends(words):
		return false
	case flat.Items != nil:
		item := flat.Item().Flat()
		return isPair(item) || item.Types == schema.String && lexicon.VariableText.Ends(words)
	case flat.IsStringMap():
		return lexicon.VariableSet.Among(words) || lexicon.ValueSet.Among(words)
	}
	isFreeText := flat.Types&schema.String != 0 && flat.Enum == nil && flat.Format == "" && flat.Pattern == ""
	return isFreeText && lexicon.VariableText.Ends(words)
}

// PairFields returns the keys of an object's name and of its value, or nothing if it is no pair.
func PairFields(flat *schema.Flat) (name, value string) {
	for _, p := range slices.Backward(flat.Properties) {
		if secret.IsPairName(p.Name) {
			name = p.Name
		} else if secret.IsPairValue(p.Name) {
			value = p.Name
		}
	}
	if name == "" || value == "" {
		return "", ""
	}
	return name, value
}

func isPair(flat *schema.Flat) bool {
	name, _ := PairFields(flat)
	return name != ""
}

func isNameField(p schema.Property) bool { return lexicon.Name.Is(p.Name) }
