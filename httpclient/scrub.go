package httpclient

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"zero-mcp/spec/lexicon"
)

const (
	// shortToken is the length under which a credential could be a piece of an ordinary word.
	shortToken = 8
	// longValue is the length from which a value is no ordinary word, such as "production".
	longValue = 16
)

// Scrub returns the text with a marker in place of each credential, earlier tokens included.
func (c *Client) Scrub(text, marker string) string { return c.keys.secrets.Load().scrub(text, marker) }

// Hide adds a value to those that [Client.Scrub] takes out of a text. It is never sent.
func (c *Client) Hide(value string) {
	c.keys.mu.Lock()
	defer c.keys.mu.Unlock()
	c.keys.remember(value)
}

// ScrubDocument is [Client.Scrub] for a contract, which goes on to clients and to
// the cache. A credential that could be one of the contract's own words is left.
func (c *Client) ScrubDocument(data []byte, marker string) []byte {
	// Without its brackets the marker is a string to YAML too.
	marker = strings.Trim(marker, "[]")
	for _, secret := range *c.keys.secrets.Load() {
		mayBeOwnWord := len(secret) < longValue || slices.Contains(c.keys.words, secret)
		if !mayBeOwnWord && bytes.Contains(data, []byte(secret)) {
			data = bytes.ReplaceAll(data, []byte(secret), []byte(marker))
		}
	}
	return data
}

// secrets holds each spelling of the credentials. The longest come first, since one may contain another.
type secrets []string

// with returns a copy that also holds a value: as it is, as a URL spells it, and as some JSON encoders do.
func (s secrets) with(value string) secrets {
	s = slices.Clone(s)
	for _, spelling := range []string{value, url.QueryEscape(value), strings.ReplaceAll(value, "/", `\/`)} {
		if spelling != "" && !slices.Contains(s, spelling) {
			s = append(s, spelling)
		}
	}
	slices.SortStableFunc(s, func(a, b string) int { return len(b) - len(a) })
	return s
}

// withHeader adds a header's value if it is long, and the long parts of "Basic x" or "a=x; b=y".
func (s secrets) withHeader(name, value string) secrets {
	if lexicon.OpenHeader.Is(name) {
		return s
	}
	shortest := longValue
	if lexicon.IsCredentialHeader(name) {
		shortest = shortToken
	}
	if len(value) >= shortest {
		s = s.with(value)
	}
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(` ;,="`, r) }) {
		if len(part) >= longValue {
			s = s.with(part)
		}
	}
	return s
}

// readsAsWords reports whether a value is like "southamerica-east1", and not like a generated key.
func readsAsWords(value string) bool {
	const mostDigits = 2
	digits := 0
	for _, r := range value {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits <= mostDigits && value == strings.ToLower(value)
}

func (s secrets) scrub(text, marker string) string {
	for _, secret := range s {
		switch {
		case !strings.Contains(text, secret):
		case len(secret) >= shortToken:
			text = strings.ReplaceAll(text, secret, marker)
		default:
			text = replaceWord(text, secret, marker)
		}
	}
	return text
}

// replaceWord replaces a word wherever it is not part of a longer one.
func replaceWord(text, word, marker string) string {
	var b strings.Builder
	for {
		start := strings.Index(text, word)
		if start < 0 {
			return b.String() + text
		}
		end := start + len(word)
		joinedBefore := start > 0 && isWordByte(text[start-1])
		joinedAfter := end < len(text) && isWordByte(text[end])
		if joinedBefore || joinedAfter {
			b.WriteString(text[:end])
		} else {
			b.WriteString(text[:start] + marker)
		}
		text = text[end:]
	}
}

func isWordByte(c byte) bool {
	return c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}
