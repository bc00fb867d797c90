package secret

import (
	"slices"
	"strings"

	"zero-mcp/spec/prose"
)

// A span is a secret's place in a text.
type span struct{ start, end int }

func ContainsPassword(text string) bool { return findSecrets(prose.Visible(text), Password) != nil }

// findSecrets returns, in order, the secrets in free text that are at least as secret as
// least: assignments in the syntax of shells, JSON, YAML and XML, name/value pairs,
// commands' options, CSV columns, URLs' passwords and private keys. It takes time in proportion to the text.
func findSecrets(text string, least Secrecy) []span {
	if strings.Contains(text, "@") && strings.Contains(text, ":") || hints.in(text) {
		return scan(text, least)
	}
	return nil
}

func scan(text string, least Secrecy) []span {
	s := scanner{text: text, least: least}
	s.privateKeys()
	s.dockerfile()
	s.table()
	for i := s.until(0, triggers); i < len(text); i = s.until(i+1, triggers) {
		switch rest := text[i:]; rest[0] {
		case ':', '=':
			switch {
			case strings.HasPrefix(rest, "://"), strings.HasPrefix(rest, `:\/\/`):
				i = s.url(i)
			case strings.HasPrefix(rest, ":thin:"):
				s.oracle(i + len(":thin:"))
			default:
				i = s.assignment(i)
			}
		case '\\':
			if strings.HasPrefix(rest, escapedEquals) {
				i = s.assignment(i)
			}
		case '-':
			if s.at(i-1) == ' ' || strings.HasPrefix(rest, "--") {
				i = s.option(i)
			}
		case '\'':
			i = s.literal(i)
		case '<':
			s.element(i)
		case '@':
			s.dataSource(i)
		case '{':
			s.depth++
			*s.object() = pair{}
		case '}':
			*s.object() = pair{}
			s.depth--
		}
	}
	slices.SortFunc(s.found, func(a, b span) int { return a.start - b.start })
	return s.found
}

// escapedEquals is how some JSON encoders write "=".
const escapedEquals = `\u003d`

// A byteSet is a set of bytes that is quick to test.
type byteSet [256]bool

func setOf(bytes string) *byteSet {
	var set byteSet
	for _, c := range []byte(bytes) {
		set[c] = true
	}
	return &set
}

const digits = "0123456789"

// latinLead is the first of the two bytes of an accented Latin letter.
const latinLead = 0xC3

var (
	triggers  = setOf(`:=\-<@{}'`)
	nameBytes = setOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-." + digits)
	padding   = setOf(" \t\"'\\]") // between a name and its separator
	spaces    = setOf(" \t\r\n")
	lineEnds  = setOf("\r\n")
)

// The scanner's methods take the position of a trigger, and return the last position that they used up.
// To stay linear, one that has read far must use up what it read.
type scanner struct {
	text  string
	least Secrecy
	found []span

	nearby  pair    // the latest halves of a name/value pair, in any syntax
	nested  pair    // a "value" that is first under a secret's name
	objects [8]pair // those of the innermost open braces
	depth   uint

	plain [32]string // names known to mean nothing: a log repeats a few

	wordEnd, lastAt int // of the run of text that holds the latest URL
}

func (s *scanner) add(start, end int, kind Secrecy) int {
	if kind >= s.least && IsValue(s.text[start:end]) {
		s.found = append(s.found, span{start, end})
	}
	return end - 1
}

// at returns the byte at i. Beyond either end of the text, lines end.
func (s *scanner) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return '\n'
	}
	return s.text[i]
}

// until returns the position of the first byte from i that is in the set, or the end of the text.
func (s *scanner) until(i int, set *byteSet) int {
	for n, c := range []byte(s.text[i:]) {
		if set[c] {
			return i + n
		}
	}
	return len(s.text)
}

// nameFrom returns the name that starts at i.
func (s *scanner) nameFrom(i int) string {
	end := i
	for end < len(s.text) && (nameBytes[s.text[end]] || s.isAccented(end)) {
		end++
	}
	return s.text[i:end]
}

// nameStart returns the start of the name that ends at i.
func (s *scanner) nameStart(i int) int {
	for text := s.text; i > 0 && (nameBytes[text[i-1]] || s.isAccented(i-1)); {
		i--
	}
	return i
}

// isAccented reports whether the byte at i is part of an accented Latin letter.
func (s *scanner) isAccented(i int) bool {
	return s.text[i] > 0x7F && (s.text[i] == latinLead || i > 0 && s.text[i-1] == latinLead)
}

// A label is the name before a separator.
type label struct {
	name      string
	start     int
	separator int
	quoted    bool
}

func (s *scanner) labelBefore(i int) label {
	text, quoted := s.text[:i], false
	for ; text != "" && i-len(text) < 40 && padding[text[len(text)-1]]; text = text[:len(text)-1] {
		quoted = quoted || isQuote(text[len(text)-1])
	}
	start := s.nameStart(len(text))
	if s.at(start-1) == '\\' {
		start += escapeLength(text[start:])
	}
	return label{text[start:], start, i, quoted}
}

// escapeLength returns how much of a name after a backslash belongs to a JSON escape.
func escapeLength(name string) int {
	switch {
	case strings.HasPrefix(name, "u00") && len(name) >= len("u0026"):
		return len("u0026")
	case name != "" && strings.IndexByte("nrt", name[0]) >= 0:
		return 1
	}
	return 0
}

// assignment finds NAME=value and NAME: value.
func (s *scanner) assignment(i int) int {
	l := s.labelBefore(i)
	if s.text[i] == ':' && s.at(i+1) == ' ' && !l.quoted && s.at(l.start-1) == ' ' {
		s.caption(l)
	}
	if len(l.name) < 3 || s.isPlain(l.name) {
		return i
	}
	switch kind := Classify(l.name); {
	case l.quoted && isSecretFlag(l.name) && s.wordAfter(i) == "true":
		return s.nameObject(i, Secret)
	case kind >= s.least && (!isPlural(l.name) || s.text[i] != ':'): // "secrets:" lists names
		return s.hide(l, kind)
	case IsPairName(l.name):
		return s.pairName(l)
	case IsPairValue(l.name):
		return s.pairValue(l)
	case kind == Public && !isSecretFlag(l.name):
		*s.plainSlot(l.name) = l.name
	}
	return i
}

func (s *scanner) isPlain(name string) bool { return *s.plainSlot(name) == name }

func (s *scanner) plainSlot(name string) *string {
	return &s.plain[(len(name)*7+int(name[0])*3+int(name[len(name)-1]))%len(s.plain)]
}

// caption finds the value after a name of two or three words, "API key: x" or "Senha do banco: x",
// unless it is a mere word or number. As it may yet be prose, it is never refused.
func (s *scanner) caption(l label) {
	start, from := l.start, l.separator+len(": ")
	for words := 1; words < 3 && s.at(start-1) == ' ' && s.least <= Secret; words++ {
		start = s.nameStart(start - 1)
		phrase := s.text[start:l.separator]
		if hints.in(phrase) && Classify(l.name) == Public && Classify(strings.ToLower(phrase)) != Public {
			from, to := s.value(from, spaces)
			if value := s.text[from:to]; strings.ContainsAny(value, unusualInWords) && !isSmallNumber(value) {
				s.add(from, to, Secret)
			}
			return
		}
	}
}

// privateKeys finds PEM private keys. It is a pass of its own, since a key runs on past the value that it starts in.
func (s *scanner) privateKeys() {
	for i := 0; s.least <= Secret; {
		_, rest, found := strings.Cut(s.text[i:], "-----BEGIN ")
		if !found {
			return
		}
		i = len(s.text) - len(rest)
		if title, _, _ := strings.Cut(rest[:min(len(rest), 60)], "-----"); strings.Contains(title, "PRIVATE KEY") {
			_, rest, _ = strings.Cut(rest, "-----END "+title+"-----")
			i = s.add(i-len("-----BEGIN "), len(s.text)-len(rest), Secret) + 1
		}
	}
}
