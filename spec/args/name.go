package args

import (
	"strings"
	"unicode"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

const maxArgument = 64

func unsafeInArgument(r rune) bool {
	return r > 'z' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' && r != '-'
}

func safeArgument(name string) bool {
	return name != "" && len(name) <= maxArgument && !strings.ContainsFunc(name, unsafeInArgument)
}

// argumentName returns a spelling of a name that every client accepts: ids[] is ids, created< is created_lt.
func argumentName(name string) string {
	if safeArgument(name) {
		return name
	}
	spelled := strings.NewReplacer("<=", " lte ", ">=", " gte ", "<", " lt ", ">", " gt ", "!=", " ne ").Replace(lexicon.WithoutAccents(name))
	safe := strings.Join(strings.FieldsFunc(spelled, unsafeInArgument), "_")
	if safe == "" {
		return "arg_" + prose.Digest(name, 4)
	}
	if len(safe) > maxArgument {
		return safe[:maxArgument-5] + "_" + prose.Digest(name, 4)
	}
	return safe
}
