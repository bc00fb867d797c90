package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

// Where an unquoted value ends, by the syntax around it.
var (
	jsonEnds      = setOf(" \t\r\n,}]")
	queryEnds     = setOf(" \t\r\n&\"'#")
	clauseEnds    = setOf("\r\n;\"")
	stringEnds    = setOf("\r\n\"")
	characterEnds = setOf("\r\n'")
	assignEnds    = setOf("\r\n=")
)

// unusualInWords holds the characters that tell a secret from a word of a sentence.
const unusualInWords = digits + "!@#$%&*_"

// hide adds the value that a label is given, unless the text is prose or a comparison.
func (s *scanner) hide(l label, kind Secrecy) int {
	i := l.separator
	start, colon := i+1, s.text[i] == ':'
	switch next := s.at(start); {
	case s.text[i] == '\\':
		start = i + len(escapedEquals)
	case colon && next == '=':
		start, colon = start+1, false
	case next == '=' && spaces[s.at(start+1)], colon && (next == ':' || next == '?'):
		return i
	case next == '>' && !colon:
		start++
	}
	// "A= B=1" gives A nothing, while "a = b" and "a: b" have a value.
	for spaced := s.text[i] == ':' || s.at(i-1) == ' ' || l.quoted; spaced && (s.at(start) == ' ' || s.at(start) == '\t'); {
		start++
	}
	switch {
	case colon && (lineEnds[s.at(start)] || l.quoted && s.text[start] == '{'):
		return max(i, s.hideNested(l, start, kind))
	case lineEnds[s.at(start)], isCount(l.name, s.nameFrom(start)), l.name == "PWD" && s.text[start] == '/':
		return i
	case colon && s.text[start] == '[' && (l.quoted || isQuote(s.at(start+1))):
		return s.hideList(start, kind)
	case l.quoted && (colon || isQuote(s.text[start])):
		from, to := s.value(start, jsonEnds)
		return s.add(from, to, kind)
	case colon:
		return s.hideAfterColon(l, start, kind)
	}
	from, to := s.assigned(s.opener(l), start)
	return s.add(from, to, kind)
}

// opener returns the byte that tells which syntax an assignment is in.
func (s *scanner) opener(l label) byte {
	before := s.text[:l.start]
	if _, startsLine := s.indentOf(l.start); startsLine && strings.HasSuffix(before, "- ") {
		return '\n' // an item of a Compose file's environment
	}
	if strings.HasSuffix(before, "; ") && strings.ToUpper(l.name) != l.name {
		return ';' // a connection string, and not a shell's line
	}
	return s.at(l.start - 1)
}

// hideNested adds what a name holds one level down: the value of {"value": x}, or the items of a plural's YAML list.
func (s *scanner) hideNested(l label, start int, kind Secrecy) int {
	used := l.separator
	for i := min(start+1, len(s.text)); ; {
		for i < len(s.text) && (spaces[s.text[i]] || padding[s.text[i]]) {
			i++
		}
		if name := s.nameFrom(i); IsPairValue(name) {
			s.nested = pair{kind: kind, name: i}
		}
		if !strings.HasPrefix(s.text[i:], "- ") || !hasSuffixFold(l.name, "s") {
			return used
		}
		end := s.until(i, lineEnds)
		if strings.Contains(s.text[i:end]+" ", ": ") { // an object
			return used
		}
		from, to := s.value(i+len("- "), lineEnds)
		used, i = s.add(from, to, kind), end
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// isCount reports whether an assignment is a test run's tally: pass=12.
func isCount(name, value string) bool {
	return strings.EqualFold(name, "pass") && isSmallNumber(value)
}

func isSmallNumber(word string) bool {
	return word != "" && len(word) < ShortestPIN && strings.Trim(word, digits) == ""
}

// assigned returns the value after an equals sign. Opener is the byte before the name.
func (s *scanner) assigned(opener byte, start int) (from, to int) {
	switch opener {
	case '?', '&':
		return s.value(start, queryEnds)
	case ';':
		return s.value(start, clauseEnds)
	case '"':
		return s.value(start, stringEnds)
	case '\'':
		return s.value(start, characterEnds)
	}
	from, to = s.value(start, spaces)
	if opener == '\n' && from == start && s.at(to) == ' ' && IsValue(s.text[from:to]) {
		// Alone on its line, as in an env file, a value may have spaces.
		if end := s.until(to, assignEnds); s.at(end) != '=' {
			to = end
		}
	}
	return from, to
}

// hideList adds the strings of the list that opens at i.
func (s *scanner) hideList(i int, kind Secrecy) int {
	for {
		start := i + 1
		for start < len(s.text) && spaces[s.text[start]] {
			start++
		}
		quote := s.quoteAt(start)
		if quote == "" {
			return i
		}
		from, to := s.value(start, jsonEnds)
		s.add(from, to, kind)
		if i = to + len(quote); s.at(i) != ',' {
			return to - 1
		}
	}
}

// hideAfterColon tells "DB_PASSWORD: x" and "password: x" from "bad password: try again" and "PASS: TestLogin".
func (s *scanner) hideAfterColon(l label, start int, kind Secrecy) int {
	i, word := l.separator, s.nameFrom(start)
	spaced, quoted := start > i+1, s.quoteAt(start) != ""
	plain := !strings.ContainsAny(l.name, "_-.") && strings.ToLower(l.name[1:]) == l.name[1:]
	indent, startsLine := s.indentOf(l.start)
	wholeWord := strings.IndexByte(" \r\n,;:)\"", s.at(start+len(word))) >= 0
	switch {
	case quoted:
	case s.at(l.start-1) == '/', l.name == "PASS", strings.EqualFold(l.name, "pass") && !startsLine,
		wholeWord && (isProse(word) || plain && !startsLine && isSmallNumber(word)),
		// ARNs, image tags and permissions are written secret:name and password:reset.
		!spaced && (kind != Password && s.at(l.start-1) != ' ' && s.at(l.start-1) != '{' && s.at(l.start-1) != '[' && plain ||
			wholeWord && isPermission(word)):
		return i
	case hasSuffixFold(l.name, "authorization"), hasSuffixFold(l.name, "cookie"):
		from, to := s.assigned(s.quoteBefore(l.start), start)
		return s.add(from, to, kind)
	case startsLine && spaced:
		return s.hideScalar(start, indent, kind)
	}
	from, to := s.value(start, spaces)
	if quoted || !plain || strings.ContainsAny(s.text[from:to], unusualInWords) {
		return s.add(from, to, kind)
	}
	// A mere word after a mere word may be prose. It is hidden where it ends something, and never refused.
	if !spaced || s.at(to) != ' ' || !nameBytes[s.at(to-1)] || s.at(to+1+len(s.nameFrom(to+1))) == ':' {
		return s.add(from, to, Secret)
	}
	return to - 1
}

// quoteBefore returns the quote that ends a header which starts at i.
func (s *scanner) quoteBefore(i int) byte {
	if s.at(i-1) == '\'' {
		return '\''
	}
	return '"'
}

// indentOf returns the column of i, and whether only YAML's indentation comes before it.
func (s *scanner) indentOf(i int) (column int, startsLine bool) {
	start := i
	for c := s.at(start - 1); c == ' ' || c == '\t' || c == '-'; c = s.at(start - 1) {
		start--
	}
	return i - start, s.at(start-1) == '\n'
}

// hideScalar adds a YAML value: the rest of the line or, after | or >, the lines that are indented further.
func (s *scanner) hideScalar(start, indent int, kind Secrecy) int {
	end := s.until(start, lineEnds)
	line := s.text[start:end]
	if !IsValue(strings.TrimSpace(strings.SplitN(line, " #", 2)[0])) {
		return start - 1
	}
	if strings.Trim(line, "|>+- ") == "" {
		for next := range strings.Lines(s.text[end:]) {
			if text := strings.TrimLeft(next, " "); len(next)-len(text) <= indent && strings.TrimSpace(text) != "" {
				break
			}
			end += len(next)
		}
		end = start + len(strings.TrimRight(s.text[start:end], "\r\n"))
	}
	return s.add(start, end, kind)
}

// isProse reports whether a word after a secret's name says something about it, and is not its value.
func isProse(word string) bool {
	if word = strings.TrimSuffix(word, "."); len(word) > longestName || strings.ContainsAny(word, "_-.") {
		return false
	}
	switch lexicon.Fold(word) {
	case "required", "missing", "invalid", "expired", "expected", "incorrect", "wrong", "empty", "unset", "ok", "failed",
		"denied", "forbidden", "unauthorized", "not", "no", "is", "was", "must", "should", "cannot", "too", "to", "or", "and",
		"yes", "please", "variable", "flag", "option", "nao",
		"obrigatorio", "obrigatoria", "invalido", "invalida", "incorreta", "expirado", "expirada", "deve":
		return true
	}
	return false
}

func isPermission(word string) bool {
	return lexicon.PermissionAction.Has(word)
}

func (s *scanner) quoteAt(i int) string {
	switch c := s.at(i); {
	case isQuote(c):
		return s.text[i : i+1]
	case c == '\\':
		// Each time that JSON is put in a string, its quotes gain backslashes.
		rest := s.text[i:min(i+8, len(s.text))]
		if after := strings.TrimLeft(rest, `\`); strings.HasPrefix(after, `"`) {
			return rest[:len(rest)-len(after)+1]
		}
	}
	return ""
}

// value returns what is inside the quotes at start, or else runs to one of the ends.
func (s *scanner) value(start int, ends *byteSet) (from, to int) {
	if quote := s.quoteAt(start); quote != "" {
		from = start + len(quote)
		return from, s.closing(from, quote)
	}
	to = start + schemeLength(s.text[start:])
	for to += referenceLength(s.text[to:]); to < len(s.text) && !ends[s.text[to]]; to++ {
		switch c := s.text[to]; {
		case c == '\\' && s.at(to+1) == '"':
			to++
		case c == '"' && s.closesString(to):
			return start, to
		}
	}
	return start, to
}

// closing returns where a quoted value ends. One that its line leaves open ends there,
// unless the next quote closes a later line, as in an env file.
func (s *scanner) closing(i int, quote string) int {
	for ; i < len(s.text) && s.text[i] != '\n'; i++ {
		if strings.HasPrefix(s.text[i:], quote) {
			if quote != "'" || s.at(i+1) != '\'' { // YAML and SQL double a quote to escape it
				break
			}
			i++
		} else if s.text[i] == '\\' && s.at(i+1) != '\n' {
			i++
		}
	}
	if s.at(i) == '\n' && i < len(s.text) {
		if n := strings.Index(s.text[i:], quote); n >= 0 && lineEnds[s.at(i+n+len(quote))] {
			return i + n
		}
	}
	return i
}

// closesString reports whether the quote at i ends a string that the value is in.
func (s *scanner) closesString(i int) bool {
	next := s.at(i + 1)
	return spaces[next] || next == '}' || next == ']' || next == ',' && (s.at(i+2) == '"' || s.at(i+2) == ' ')
}

// referenceLength returns the length of the ${reference}, {{ template }} or marker that starts a text, or 0.
func referenceLength(text string) int {
	if strings.HasPrefix(text, Marker) {
		return len(Marker)
	}
	if !strings.HasPrefix(text, "${") && !strings.HasPrefix(text, "{{") {
		return 0
	}
	text = text[:min(len(text), 100)]
	end := strings.IndexByte(text, '}')
	if end < 0 || strings.Contains(text[:end], "\n") {
		return 0
	}
	return len(text) - len(strings.TrimLeft(text[end:], "}"))
}
