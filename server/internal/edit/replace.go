package edit

import (
	"cmp"
	"slices"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// The functions here judge a write by itself, before anything is read.

// MayReplace reports whether a write could take something stored away, or needs something
// stored to be put back. Only then is the resource worth a read.
func MayReplace(body any, flat *schema.Flat, editing policy.Editing) bool {
	return replacesWhole(flat, editing) || mayReplace("", body, editing)
}

// replacesWhole reports whether what a body leaves out at its top is gone.
func replacesWhole(flat *schema.Flat, editing policy.Editing) bool {
	return editing == policy.ReplacesAll || editing == policy.ReplacesParts && isMap(flat)
}

func isMap(flat *schema.Flat) bool {
	return len(flat.Properties) == 0 && flat.Additional != nil && flat.Open()
}

func mayReplace(key string, value any, editing policy.Editing) bool {
	replaces := editing != policy.MergesAll
	switch value := value.(type) {
	case nil:
		return true
	case string:
		needsStored := value == "" || strings.Contains(value, secret.Marker)
		return needsStored || replaces && mayHideSecrets(key, value)
	case []any:
		return replaces || slices.ContainsFunc(value, func(item any) bool { return mayReplace(key, item, editing) })
	case map[string]any:
		if editing == policy.ReplacesParts && key != "" {
			return true
		}
		for name, member := range value {
			if isDirective(name) || mayReplace(cmp.Or(name, " "), member, editing) {
				return true
			}
		}
	}
	return false
}

// mayHideSecrets reports whether a string is of a kind whose stored counterpart may have secrets
// within it: a file, a URL, a command line or JSON, as opposed to a name or a sentence.
func mayHideSecrets(key, text string) bool {
	const longestSentence = 300
	isStructured := len(text) > longestSentence || prose.ContainsAny(text, "\n", "=", "://", " --", `":`)
	return isStructured || key == "" || policy.HoldsVariables(key) || lexicon.Carrier.Among(lexicon.Words(key))
}
