package patch

import (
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
	key   string // the last name, b, or itemKey
	depth int    // how far below the filtered node the member is: 2
	// text is the member's or, with a pattern, its start.
	text    string
	pattern *regexp.Regexp
}

// ParseTarget reads a JSONPath of RFC 9535, with the library's extensions.
func ParseTarget(text string) (*Target, error) {
	options := []config.Option{config.WithPropertyNameExtension(), config.WithLazyContextTracking()}
	plain := withPlainStrings(text)
	path, err := jsonpath.NewPath(withParentheses(plain), options...)
	if err != nil {
		// The library's message points at a column of the respelled text.
		return nil, fmt.Errorf("%q is not a valid JSONPath", text)
	}
	tokens := token.NewTokenizer(plain, options...).Tokenize()
	return &Target{
		text:         text,
		path:         path,
		selectsKeys:  slices.ContainsFunc(tokens, is(token.PROPERTY_NAME, token.TILDE)),
		alternatives: readClues(tokens),
	}, nil
}

// String returns the target as it was written.
func (t *Target) String() string { return t.text }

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
	if !ok || len(operands[1]) != 1 {
		return clue{}, false
	}
	literal := operands[1][0]
	switch {
	case function == "" && literal.Token == token.STRING_LITERAL:
		c.text = literal.Literal
	case function == "" && is(token.INTEGER, token.FLOAT)(literal):
		c.text = spellNumber(literal.Literal)
	case function == "match" && literal.Token == token.STRING_LITERAL:
		return c.withPattern("^(" + literal.Literal + ")$")
	case function == "search" && literal.Token == token.STRING_LITERAL:
		return c.withPattern(literal.Literal)
	default:
		return clue{}, false
	}
	return c, true
}

func (c clue) withPattern(expression string) (clue, bool) {
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return clue{}, false
	}
	c.pattern = pattern
	// In ^a|b, the anchor does not hold for b.
	rest, isAnchored := strings.CutPrefix(expression, "^")
	if unanchored, err := regexp.Compile(rest); isAnchored && err == nil && !strings.Contains(rest, "|") {
		c.text, _ = unanchored.LiteralPrefix()
	}
	return c, true
}

// readMember reads @ and the names and positions after it.
func readMember(tokens token.Tokens) (clue, bool) {
	var c clue
	if len(tokens) < 2 || tokens[0].Token != token.CURRENT {
		return c, false
	}
	for _, t := range tokens[1:] {
		switch t.Token {
		case token.STRING, token.STRING_LITERAL:
			c.key = t.Literal
		case token.INTEGER:
			c.key = itemKey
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
