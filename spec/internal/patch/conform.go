package patch

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

// The library departs from RFC 9535 in three ways, and a target is respelled to avoid each:
//
//   - match and search take a query that finds nothing for a match, but not the value() of one.
//   - ! applies to all that follows it, unless it is in parentheses with its own operand.
//   - A string cannot have the escapes \u and \r, but can have those characters themselves.

var (
	lexeme = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|&&|\|\||!=|\w+\(?|\s+|.`)
	})
	escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\u[[:xdigit:]]{4})+|\\.`) })
)

// withPlainStrings replaces the escapes that the library lacks.
func withPlainStrings(target string) string {
	return lexeme().ReplaceAllStringFunc(target, func(literal string) string {
		quote := literal[:1]
		return escape().ReplaceAllStringFunc(literal, func(escaped string) string {
			var text string
			if escaped[1] != 'u' && escaped[1] != 'r' || json.Unmarshal([]byte(`"`+escaped+`"`), &text) != nil {
				return escaped
			}
			return strings.NewReplacer(`\`, `\\`, quote, `\`+quote).Replace(text)
		})
	})
}

// A group is what stands between two brackets of a target.
type group struct {
	isMatch bool // the arguments of match or search
	// unclosed counts the parentheses that were added to the operand in hand.
	unclosed int
}

// withParentheses puts each negation in parentheses, and each query given to match or search in value().
func withParentheses(target string) string {
	var out strings.Builder
	groups := []group{{}}
	for _, word := range lexeme().FindAllString(target, -1) {
		inner := &groups[len(groups)-1]
		switch word {
		case "!":
			out.WriteString("(")
			inner.unclosed++
		case "@", "$":
			if inner.isMatch {
				out.WriteString("value(")
				inner.unclosed++
			}
		case "&&", "||", ",", ")", "]":
			out.WriteString(strings.Repeat(")", inner.unclosed))
			inner.unclosed = 0
		}
		out.WriteString(word)

		switch {
		case word == "[" || strings.HasSuffix(word, "("):
			groups = append(groups, group{isMatch: word == "match(" || word == "search("})
		case (word == "]" || word == ")") && len(groups) > 1:
			groups = groups[:len(groups)-1]
		}
	}
	return out.String()
}
