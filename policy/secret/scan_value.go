package secret

import "strings"

// Where an unquoted value ends, by the syntax around it.
var (
	jsonEnds      = setOf(" \t\r\n,}]")
	queryEnds     = setOf(" \t\r\n&\"'#")
	clauseEnds    = setOf("\r\n;\"")
	stringEnds    = setOf("\r\n\"")
	characterEnds = setOf("\r\n'")
	assignEnds    = setOf("\r\n=")
)

// assigned returns the value after an equals sign. Opener is the byte before the name.
func (s *scanner) assigned(opener byte, start int) (from, to int) {
	switch opener {
	case '&':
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
		start := s.skip(i+1, spaces)
		quote := s.quoteAt(start)
		if quote == "" {
			return i
		}
		from, to := s.value(start, jsonEnds)
		s.add(from, to, kind)
		i = to + len(quote)
		if s.at(i) != ',' {
			return to - 1
		}
	}
}

// hideMembers adds the strings that an object of secrets starts with, if one follows the separator at i.
func (s *scanner) hideMembers(i int, kind Secrecy) int {
	used := i
	i = s.skip(i+1, spaces)
	for lead := byte('{'); s.at(i) == lead; lead = ',' {
		start := s.skip(i+1, spaces)
		quote := s.quoteAt(start)
		key := s.nameFrom(start + len(quote))
		colon := start + len(key) + 2*len(quote)
		start = s.skip(colon+1, spaces)
		if quote == "" || s.at(colon) != ':' || s.quoteAt(start) == "" || IsMetadata(key) {
			break
		}
		from, to := s.value(start, jsonEnds)
		used = s.add(from, to, kind)
		i = s.skip(to+len(quote), spaces)
	}
	return used
}

// quoteAt returns the quote at i with its escapes, or "".
func (s *scanner) quoteAt(i int) string {
	const mostBackslashes = 7
	if isQuote(s.at(i)) {
		return s.text[i : i+1]
	}
	if s.at(i) != '\\' {
		return ""
	}
	// Each time that JSON is put in a string, its quotes gain backslashes.
	rest := s.text[i:min(i+mostBackslashes+1, len(s.text))]
	after := strings.TrimLeft(rest, `\`)
	if !strings.HasPrefix(after, `"`) {
		return ""
	}
	return rest[:len(rest)-len(after)+1]
}

// value returns what is inside the quotes at start, or else runs to one of the ends.
func (s *scanner) value(start int, ends *byteSet) (from, to int) {
	start = min(start, len(s.text))
	if quote := s.quoteAt(start); quote != "" {
		from = start + len(quote)
		return from, s.closing(from, quote)
	}
	to = start + schemeLength(s.text[start:])
	to += referenceLength(s.text[to:])
	for ; to < len(s.text) && !ends[s.text[to]]; to++ {
		if s.text[to] == '\\' && s.at(to+1) == '"' {
			to++
		} else if s.text[to] == '"' && s.closesString(to) {
			break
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
				return i
			}
			i++
		} else if s.text[i] == '\\' && s.at(i+1) != '\n' {
			i++
		}
	}
	if next := s.index(i, quote); next >= 0 && lineEnds[s.at(next+len(quote))] {
		return next
	}
	return i
}

// closesString reports whether the quote at i ends a string that the value is in.
func (s *scanner) closesString(i int) bool {
	next := s.at(i + 1)
	startsMember := next == ',' && (s.at(i+2) == '"' || s.at(i+2) == ' ')
	return spaces[next] || next == '}' || next == ']' || startsMember
}

// referenceLength returns the length of the ${reference}, {{ template }} or marker that starts a text, or 0.
func referenceLength(text string) int {
	const longest = 100
	if strings.HasPrefix(text, Marker) {
		return len(Marker)
	}
	if !strings.HasPrefix(text, "${") && !strings.HasPrefix(text, "{{") {
		return 0
	}
	text = text[:min(len(text), longest)]
	end := strings.IndexByte(text, '}')
	if end < 0 || strings.Contains(text[:end], "\n") {
		return 0
	}
	return len(text) - len(strings.TrimLeft(text[end:], "}"))
}
