package patch

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pb33f/jsonpath/pkg/jsonpath"
	"github.com/pb33f/jsonpath/pkg/jsonpath/config"
	"github.com/pb33f/jsonpath/pkg/jsonpath/token"
)

// A Target is a JSONPath.
type Target struct {
	text string
	path *jsonpath.JSONPath
	// selectsKeys is set for the ~ extension, through which an update renames a key.
	selectsKeys bool
	// alternatives is what the first filter requires of a node: all the clues of one alternative.
	// It is nil where that is not known, and then every node is tried.
	alternatives [][]clue
}

// A clue is a condition on one member: @.a.b == 'text', or match or search with a literal pattern.
type clue struct {
	key     string // the last name: b
	depth   int    // how far below the filtered node the member is: 2
	text    string
	pattern *regexp.Regexp // in place of text
}

// ParseTarget reads a JSONPath of RFC 9535, with the library's extensions.
func ParseTarget(text string) (*Target, error) {
	options := []config.Option{config.WithPropertyNameExtension(), config.WithLazyContextTracking()}
	path, err := jsonpath.NewPath(withValueArguments(text), options...)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		_, reason, _ = strings.Cut(reason, ": ") // its column is one of the rewritten text
		return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("%q is not a valid JSONPath: %s", text, reason), ": "))
	}
	tokens := token.NewTokenizer(text, options...).Tokenize()
	return &Target{
		text:         text,
		path:         path,
		selectsKeys:  slices.ContainsFunc(tokens, is(token.PROPERTY_NAME, token.TILDE)),
		alternatives: readClues(tokens),
	}, nil
}

// String returns the target as it was written.
func (t *Target) String() string { return t.text }

// withValueArguments wraps each query that is an argument of match or search in value().
// The library takes a query that finds nothing for a match, and the value of one for none, as the RFC does.
func withValueArguments(text string) string {
	type bracket struct{ call, wrapped bool }
	var out strings.Builder
	var open []bracket
	var quote byte
	escaped := false
	startArgument := func(rest string) {
		rest = strings.TrimSpace(rest)
		wrapped := strings.HasPrefix(rest, "@") || strings.HasPrefix(rest, "$")
		open[len(open)-1].wrapped = wrapped
		if wrapped {
			out.WriteString("value(")
		}
	}
	for i := range len(text) {
		c := text[i]
		if quote != 0 {
			out.WriteByte(c)
			if c == quote && !escaped {
				quote = 0
			}
			escaped = c == '\\' && !escaped
			continue
		}
		var inner bracket
		if len(open) > 0 {
			inner = open[len(open)-1]
		}
		if inner.wrapped && (c == ',' || c == ')') {
			out.WriteByte(')')
		}
		out.WriteByte(c)
		switch {
		case c == '\'' || c == '"':
			quote = c
		case c == '(' && (strings.HasSuffix(text[:i], "match") || strings.HasSuffix(text[:i], "search")):
			open = append(open, bracket{call: true})
			startArgument(text[i+1:])
		case c == ',' && inner.call:
			startArgument(text[i+1:])
		case c == '(' || c == '[':
			open = append(open, bracket{})
		case (c == ')' || c == ']') && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	return out.String()
}

func is(kinds ...token.Token) func(token.TokenInfo) bool {
	return func(t token.TokenInfo) bool { return slices.Contains(kinds, t.Token) }
}

// readClues returns what the first filter requires, if the rest of the tree cannot matter to the
// target: only names and wildcards lead to the filter, and nothing looks at the root, a parent or a position.
func readClues(tokens token.Tokens) [][]clue {
	start := slices.IndexFunc(tokens, is(token.FILTER))
	if start < 1 {
		return nil
	}
	leadsToFilter := is(token.ROOT, token.CHILD, token.RECURSIVE, token.WILDCARD, token.STRING, token.STRING_LITERAL,
		token.BRACKET_LEFT, token.BRACKET_RIGHT, token.COMMA)
	for i, t := range tokens {
		isLocal := t.Token <= token.FUNCTION && !is(token.ROOT, token.PROPERTY_NAME, token.TILDE)(t)
		if i < start && !leadsToFilter(t) || i > start && !isLocal {
			return nil
		}
	}
	filter := split(tokens[start+1:], token.BRACKET_RIGHT)[0]
	isOnlySelector := tokens[start-1].Token == token.BRACKET_LEFT && len(split(filter, token.COMMA)) == 1
	if !isOnlySelector {
		return nil
	}
	var alternatives [][]clue
	for _, alternative := range split(unwrap(filter), token.OR) {
		clues := readConjunction(unwrap(alternative))
		if clues == nil {
			return nil
		}
		alternatives = append(alternatives, clues)
	}
	return alternatives
}

func readConjunction(tokens token.Tokens) []clue {
	if len(split(tokens, token.OR)) > 1 {
		return nil
	}
	var clues []clue
	for _, condition := range split(tokens, token.AND) {
		if c, ok := readClue(unwrap(condition)); ok {
			clues = append(clues, c)
		}
	}
	return clues
}

func readClue(tokens token.Tokens) (clue, bool) {
	function := ""
	operands := split(tokens, token.EQ)
	if len(operands) == 1 && len(tokens) > 0 && tokens[0].Token == token.FUNCTION {
		function = tokens[0].Literal
		operands = split(unwrap(tokens[1:]), token.COMMA)
	}
	if len(operands) != 2 {
		return clue{}, false
	}
	if function == "" && len(operands[0]) == 1 {
		slices.Reverse(operands)
	}
	c, ok := readMember(operands[0])
	if !ok || len(operands[1]) != 1 || operands[1][0].Token != token.STRING_LITERAL {
		return clue{}, false
	}
	c.text = operands[1][0].Literal
	var err error
	switch function {
	case "":
	case "match":
		c.pattern, err = regexp.Compile("^(" + c.text + ")$")
	case "search":
		c.pattern, err = regexp.Compile(c.text)
	default:
		return clue{}, false
	}
	return c, err == nil
}

// readMember reads @ and the names after it.
func readMember(tokens token.Tokens) (clue, bool) {
	var c clue
	if len(tokens) < 2 || tokens[0].Token != token.CURRENT {
		return c, false
	}
	for _, t := range tokens[1:] {
		switch t.Token {
		case token.STRING, token.STRING_LITERAL:
			c.key = t.Literal
		case token.CHILD, token.BRACKET_LEFT:
			c.depth++
		case token.BRACKET_RIGHT:
		default:
			return c, false
		}
	}
	return c, true
}

// split cuts tokens at each separator that is outside any brackets.
func split(tokens token.Tokens, separator token.Token) []token.Tokens {
	var parts []token.Tokens
	start := 0
	depth := 0
	for i, t := range tokens {
		switch {
		case t.Token == separator && depth == 0:
			parts = append(parts, tokens[start:i])
			start = i + 1
		case t.Token == token.PAREN_LEFT || t.Token == token.BRACKET_LEFT:
			depth++
		case t.Token == token.PAREN_RIGHT || t.Token == token.BRACKET_RIGHT:
			depth--
		}
	}
	return append(parts, tokens[start:])
}

// unwrap drops the parentheses that are around all of the tokens.
func unwrap(tokens token.Tokens) token.Tokens {
	for len(tokens) > 1 && tokens[0].Token == token.PAREN_LEFT {
		inner := split(tokens[1:], token.PAREN_RIGHT)[0]
		if len(inner) != len(tokens)-2 {
			break
		}
		tokens = inner
	}
	return tokens
}
