package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

// unusualInWords holds the characters that tell a secret from a word of a sentence.
const unusualInWords = digits + "!@#$%&*_"

var signatureEndings = endingOf(lexicon.URLSignature)

// assignment finds NAME=value and NAME: value.
func (s *scanner) assignment(i int) int {
	l := s.labelBefore(i)
	if s.text[i] == ':' && spaces[s.at(i+1)] && !l.quoted && s.at(l.start-1) == ' ' {
		s.caption(l)
	}
	if len(l.name) < 2 {
		return i
	}
	m := s.meaningOf(l.name)
	if m.isPlain {
		return i
	}
	kind := s.secrecyOf(l, m)
	listsNames := listsSecrets(l.name) && s.text[i] == ':'
	switch {
	case l.quoted && secretFlags.is(l.name) && s.wordAfter(i) == "true":
		return s.nameObject(i, Secret)
	case listsNames && l.quoted && kind >= s.least:
		return s.hideMembers(i, kind)
	case kind >= s.least && !listsNames:
		return s.hide(l, kind)
	case m.isPairName:
		return s.pairName(l)
	case m.isPairValue:
		return s.pairValue(l)
	case m.isOtherValue:
		return s.otherValue(l)
	case m.isPointer:
		return s.pointer(l)
	case pairTypes.is(l.name):
		return s.pairType(l)
	case signatureEndings.ends(l.name) && s.isParameter(l):
		return s.hide(l, Secret)
	case valueDecides(l.name):
		s.hideByValue(l, l.name)
	}
	return i
}

// A meaning is what a label's name says, wherever it stands.
type meaning struct {
	name                    string
	asField, asVariable     Secrecy
	isPairName, isPairValue bool
	isPointer, isOtherValue bool
	isPlain                 bool // it says nothing at all
}

func (s *scanner) meaningOf(name string) *meaning {
	m := &s.meanings[slotOf(name, len(s.meanings))]
	if m.name == name {
		return m
	}
	*m = meaning{name: name, isPairName: IsPairName(name), isPairValue: IsPairValue(name)}
	m.isPointer = pairPointers.is(name) || pairLocations.is(name)
	m.isOtherValue = otherValues.is(name)
	if maybeSecret(name) {
		m.asField = Classify(name)
		m.asVariable = ClassifyVariable(name)
		return m
	}
	isOfPair := m.isPairName || m.isPairValue || m.isPointer || m.isOtherValue || pairTypes.is(name)
	m.isPlain = !isOfPair && !textHints.in(name)
	return m
}

// secrecyOf returns what a label's name says where it stands.
func (s *scanner) secrecyOf(l label, m *meaning) Secrecy {
	if m.asField == Public && m.asVariable == Public {
		return Public
	}
	// Of a logger's name, com.acme.user.password.Mailer, only the class counts.
	class := l.name[strings.LastIndexByte(l.name, '.')+1:]
	if s.text[l.separator] == ':' && strings.Count(l.name, ".") > 1 && isMixedCase(class) && isUpper(class[0]) {
		return Classify(class)
	}
	if m.asVariable != m.asField && s.isVariable(l) {
		return m.asVariable
	}
	return m.asField
}

// isVariable reports whether a label is an env file's: it is exported, or the only assignment on its line.
func (s *scanner) isVariable(l label) bool {
	if s.text[l.separator] != '=' || l.quoted || strings.Contains(l.name, ".") {
		return false
	}
	if strings.HasSuffix(s.text[:l.start], "export ") {
		return true
	}
	_, startsLine := s.indentOf(l.start)
	return startsLine && l.name[0] != '-' && lineEnds[s.at(s.until(l.separator, spaces))]
}

// isParameter reports whether a label is in a URL's query.
func (s *scanner) isParameter(l label) bool {
	before := s.at(l.start - 1)
	inQuery := before == '?' || before == '&' || strings.HasSuffix(s.text[:l.start], "&amp;")
	return inQuery && s.text[l.separator] == '='
}

// valueDecides reports whether a name may hold a secret that is too short to look random.
func valueDecides(name string) bool {
	return loginEndings.endsNoun(name) || pinEndings.ends(name) || headerNouns.ends(name)
}

// hideByValue adds the word that a label is given if, under a name, its shape is a secret's.
func (s *scanner) hideByValue(l label, name string) {
	start := s.skip(l.separator+1, blanks)
	ends := jsonEnds
	if s.isParameter(l) {
		ends = queryEnds
	}
	// The word is not used up, so only as much of it is read as a login could take.
	window := scanner{text: s.text[:min(start+longestName, len(s.text))]}
	from, to := window.value(start, ends)
	s.add(from, to, byValue(name, s.text[from:to], false))
}

// caption finds the value after a name of a few words, "API key: x" or "Senha do banco: x",
// unless it is a mere word or number. As it may yet be prose, it is never refused.
func (s *scanner) caption(l label) {
	if s.least > Secret {
		return
	}
	start := l.start
	for words := 1; words < 3 && s.at(start-1) == ' '; words++ {
		start = s.nameStart(start - 1)
		phrase := s.text[start:l.separator]
		if !nameHints.in(phrase) || Classify(l.name) != Public {
			continue
		}
		// In "the password is:" the verb is no part of the name.
		if copulas.is(l.name) {
			phrase = s.text[start:l.start]
		}
		if Classify(strings.ToLower(phrase)) == Public {
			continue
		}
		valueStart := s.skip(l.separator+1, blanks)
		if lineEnds[s.at(valueStart)] {
			s.hideNextLine(l, valueStart, Secret)
			return
		}
		from, to := s.value(valueStart, spaces)
		if value := s.text[from:to]; strings.ContainsAny(value, unusualInWords) && !isSmallNumber(value) {
			s.add(from, to, Secret)
		}
		return
	}
}

// hide adds the value that a label is given, unless the text is prose or a comparison.
func (s *scanner) hide(l label, kind Secrecy) int {
	start, colon := s.valueStart(l)
	if start < 0 {
		return l.separator
	}
	first := s.at(start)
	switch {
	case lineEnds[first], first == '\\' && lineEnds[s.at(start+1)]:
		used := s.hideNextLine(l, start, kind)
		if colon {
			return max(used, s.hideNested(l, start, kind))
		}
		return used
	case colon && l.quoted && first == '{':
		return s.hideNested(l, start, kind)
	case s.holdsSetting(l.name, kind, start):
		return l.separator
	case colon && first == '[' && (l.quoted || isQuote(s.at(start+1))):
		return s.hideList(start, kind)
	case l.quoted && (colon || isQuote(first)):
		from, to := s.value(start, jsonEnds)
		return s.addChange(from, to, kind)
	case colon:
		return s.hideAfterColon(l, start, kind)
	}
	from, to := s.assigned(s.opener(l), start)
	return s.addChange(from, to, kind)
}

// addChange adds a value, and the one in quotes that a plan or a diff shows it to become: "old" -> "new".
func (s *scanner) addChange(from, to int, kind Secrecy) int {
	used := s.add(from, to, kind)
	arrow := to + len(s.quoteAt(to))
	next := arrow + len(" -> ")
	isChange := strings.HasPrefix(s.text[arrow:], " -> ") || strings.HasPrefix(s.text[arrow:], " => ")
	if !isChange || s.quoteAt(next) == "" {
		return used
	}
	from, to = s.value(next, spaces)
	return s.add(from, to, kind)
}

// valueStart returns where a label's value starts, or -1 if the separator is part of another operator.
// It also reports whether the separator is a colon by itself.
func (s *scanner) valueStart(l label) (start int, colon bool) {
	start = l.separator + 1
	colon = s.text[l.separator] == ':'
	// "A= B=1" gives A nothing, while "a = b" and "a: b" have a value.
	spaced := colon || l.quoted || s.at(l.separator-1) == ' ' || s.at(l.separator-1) == '?'
	next := s.at(start)
	switch {
	case colon && next == '=':
		start++
		colon = false
	case next == '=' && spaces[s.at(start+1)], colon && (next == ':' || next == '?'):
		return -1, false
	case next == '>' && !colon:
		start++
	case colon && strings.HasSuffix(s.text[:l.start], "**") && strings.HasPrefix(s.text[start:], "** "):
		start += len("**")
	}
	if spaced {
		start = s.skip(start, blanks)
	}
	return start, colon
}

var settingEnds = setOf(" \t\r\n,;}\"'")

// holdsSetting reports whether the value at start is a flag, a count or a path: FIRST_PASS=1.
func (s *scanner) holdsSetting(name string, kind Secrecy, start int) bool {
	if IsPairValue(name) && !maybeSecret(name) {
		name = s.nearby.text
	}
	start += len(s.quoteAt(start))
	word := s.text[start:min(start+longestName, len(s.text))]
	if end := strings.IndexFunc(word, func(r rune) bool { return r < 0x80 && settingEnds[r] }); end >= 0 {
		word = word[:end]
	}
	return isSetting(name, kind, word)
}

// opener returns the byte that tells which syntax an assignment is in.
func (s *scanner) opener(l label) byte {
	before := s.text[:l.start]
	if _, startsLine := s.indentOf(l.start); startsLine && strings.HasSuffix(before, "- ") {
		return '\n' // an item of a Compose file's environment
	}
	if strings.HasSuffix(before, "; ") && hasLower(l.name) {
		return ';' // a connection string, and not a shell's line
	}
	if s.isParameter(l) || strings.HasSuffix(before, `\u0026`) {
		return '&'
	}
	return s.at(l.start - 1)
}

var headerEndings = endingOf(lexicon.AnyOf(lexicon.AuthorizationNoun, lexicon.CookieNoun))

// hideAfterColon tells "DB_PASSWORD: x" and "password: x" from "bad password: try again" and "PASS: TestLogin".
func (s *scanner) hideAfterColon(l label, start int, kind Secrecy) int {
	if s.quoteAt(start) != "" || s.isOptionValue(l, start) {
		from, to := s.value(start, spaces)
		return s.addChange(from, to, kind)
	}
	if s.isNoAssignment(l, start, kind) {
		return l.separator
	}
	if headerEndings.ends(l.name) {
		from, to := s.assigned(s.quoteBefore(l.start), start)
		return s.add(from, to, kind)
	}
	spaced := start > l.separator+1
	indent, startsLine := s.indentOf(l.start)
	if startsLine && spaced {
		return s.hideScalar(start, indent, kind)
	}

	from, to := s.value(start, spaces)
	if !isPlainWord(l.name) || strings.ContainsAny(s.text[from:to], unusualInWords) {
		return s.add(from, to, kind)
	}
	// A mere word after a mere word may be prose. It is hidden where it ends something, and never refused.
	if spaced && s.sentenceGoesOn(to) {
		return to - 1
	}
	return s.add(from, to, Secret)
}

// isNoAssignment reports whether a secret's name and a colon are part of a path, a test's
// result, a remark, or a name that has colons in it.
func (s *scanner) isNoAssignment(l label, start int, kind Secrecy) bool {
	before := s.at(l.start - 1)
	_, startsLine := s.indentOf(l.start)
	isTestResult := lexicon.PasswordOrTally.Is(l.name) && (inCapitals(l.name) || !startsLine)
	if before == '/' || isTestResult {
		return true
	}

	word := s.nameFrom(start)
	isWholeWord := strings.IndexByte(" \r\n,;:)\"", s.at(start+len(word))) >= 0
	isStatusCode := isPlainWord(l.name) && !startsLine && isSmallNumber(word)
	if isWholeWord && (isProse(word) || isStatusCode) {
		return true
	}
	if start > l.separator+1 {
		return false
	}

	// ARNs, image tags and permissions are written secret:name and password:reset.
	startsField := before == ' ' || before == '{' || before == '['
	return kind != Password && !startsField && isPlainWord(l.name) || isWholeWord && isPermission(word)
}

// isPlainWord reports whether a name could be a word of a sentence.
func isPlainWord(name string) bool {
	return name != "" && !strings.ContainsAny(name, "_-.") && !hasUpper(name[1:])
}

// sentenceGoesOn reports whether the word that ends at i is followed by another, which is no label.
func (s *scanner) sentenceGoesOn(i int) bool {
	if s.at(i) != ' ' || !nameBytes[s.at(i-1)] {
		return false
	}
	next := s.nameFrom(i + 1)
	return s.at(i+1+len(next)) != ':'
}

// quoteBefore returns the quote that ends a header which starts at i.
func (s *scanner) quoteBefore(i int) byte {
	if s.at(i-1) == '\'' {
		return '\''
	}
	return '"'
}
