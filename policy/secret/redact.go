package secret

import (
	"strings"

	"zero-mcp/spec/prose"
)

// A Redactor takes the secrets out of what the API returns.
type Redactor struct {
	// Scrub replaces the server's own token, which only the HTTP client knows, with the marker.
	Scrub func(text, marker string) string
}

// Text returns free text without its secrets and without invisible characters, which go first so that
// they cannot split a secret's name. The lines stay as they are, unless one secret runs over several.
func (r Redactor) Text(text string) string { return r.text(Scope{}, text) }

// Value returns the string at a scope without its secrets.
func (r Redactor) Value(s Scope, text string) string {
	if s.HidesString(text) {
		return Marker
	}
	return r.text(s, text)
}

func (r Redactor) text(s Scope, text string) string {
	hasKey := s.reply != nil && s.reply.hasPrivateKey
	// Most keys and values are one short word, which has no room for a name and its secret.
	if len(text) < shortestRandom && !hasKey && runBytes.hasAll(text) {
		return r.Scrub(text, Marker)
	}
	text = r.Scrub(prose.Visible(text), Marker)
	finder := scanner{text: text, least: Secret, name: s.name, reply: s.reply}
	return hide(text, finder.find())
}

// ContainsPassword reports whether free text has a password in it.
func ContainsPassword(text string) bool { return findSecrets(prose.Visible(text), Password) != nil }

// hide replaces the spans, which are in order and apart.
func hide(text string, secrets []span) string {
	if len(secrets) == 0 {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	done := 0
	for _, s := range secrets {
		b.WriteString(text[done:s.start])
		b.WriteString(Marker)
		done = s.end
	}
	b.WriteString(text[done:])
	return b.String()
}
