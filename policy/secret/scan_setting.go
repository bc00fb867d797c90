package secret

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

var (
	directiveEndings = endingOf(lexicon.SettingDirective)
	upstreams        = endingOf(lexicon.SettingUpstream)
	settingValueEnds = setOf(" \t\r\n;")
)

// A setting is a name that only blanks separate from its value.
type setting struct {
	name, value string
	from, to    int // of the value
	quoted      bool
	// terminated is set if a semicolon follows the value, and last if nothing else on the line does.
	terminated, last bool
}

// setting finds the value after the name between two positions: in a proxy's or a server's configuration,
// "requirepass x" and "proxy_set_header X-Api-Key x;", and in a sentence, "using token x".
func (s *scanner) setting(start, end int) {
	before := s.at(start - 1)
	if s.text[start] == '-' || !spaces[before] && before != '$' && before != '"' {
		return
	}
	isDirected := s.followsDirective(start)
	if !isDirected && s.startsWords(end) {
		return
	}
	found := s.settingAt(start, end)
	value := found.value
	if value == "" || strings.IndexByte("=:-{<|", value[0]) >= 0 || upstreams.is(found.name) {
		return
	}

	switch {
	case copulas.is(value) && !found.quoted:
	case s.followsUser(start) && isOnlyAValue(value):
		s.add(found.from, found.to, Classify(found.name))
	case !found.last && !found.quoted && (!isDirected || isPlainWord(found.name)):
		s.add(found.from, found.to, secrecyInSentence(found))
	case isLogin(found.name, value):
		s.add(found.from, found.to, Password)
	default:
		s.add(found.from, found.to, s.secrecyOfSetting(found, start, isDirected))
	}
}

// startsWords reports whether a sentence goes on from the space at i, with a plain word and more after it.
func (s *scanner) startsWords(i int) bool {
	end := s.skip(i+1, smallBytes)
	word := s.text[min(i+1, end):end]
	goesOn := s.at(i) == ' ' && word != "" && s.at(end) == ' ' && alphanumericBytes[s.at(end+1)]
	return goesOn && !copulas.is(word) && !schemes.is(word)
}

// settingAt reads the value that follows a name. It reads no more than a setting could take.
func (s *scanner) settingAt(start, end int) setting {
	valueStart := s.skip(end, blanks)
	line := s.text[:min(valueStart+longestRandom, len(s.text))]
	if n := strings.IndexByte(line[valueStart:], '\n'); n >= 0 {
		line = line[:valueStart+n]
	}
	window := scanner{text: line}
	quote := window.quoteAt(valueStart)
	found := setting{name: s.text[start:end], quoted: quote != ""}
	found.from, found.to = window.value(valueStart, settingValueEnds)
	found.value = s.text[found.from:found.to]

	next := found.to + len(quote)
	found.terminated = s.at(next) == ';'
	after := s.at(s.skip(next, blanks))
	found.last = found.terminated || lineEnds[after] || after == '#' || after == '"' && s.at(start-1) == '"'
	return found
}

// secrecyInSentence judges a name and a word in the middle of a line: "using token x for".
// As it may yet be prose, it is never refused.
func secrecyInSentence(found setting) Secrecy {
	if !isChosenValue(found.value) || lexicon.PasswordOrTally.Is(found.name) {
		return Public
	}
	kind := Classify(found.name)
	return kindIf(kind == Password || kind == Secret && looksRandom(found.value), Secret)
}

// heading finds the value under a secret's name that has a line to itself.
func (s *scanner) heading(start, end int) {
	if _, startsLine := s.indentOf(start); !startsLine || s.text[start] == '-' || s.at(start-2) == '-' {
		return
	}
	from := s.skip(end, spaces)
	to := from + chosenBytes.prefixLength(s.text[from:min(from+longestRandom, len(s.text))])
	found := setting{name: s.text[start:end], value: s.text[from:to]}
	// The next line may as well be the next name of a list.
	if lineEnds[s.at(to)] && !maybeSecret(found.value) && !strings.ContainsAny(found.value, "-=.") {
		s.add(from, to, secrecyInSentence(found))
	}
}

// secrecyOfSetting judges a name, which starts at a position, and the value that ends its line or is in quotes.
func (s *scanner) secrecyOfSetting(found setting, start int, isDirected bool) Secrecy {
	value := found.value
	_, startsLine := s.indentOf(start)
	if !startsLine && !isDirected {
		return secrecyInSentence(found)
	}
	kind := classify(found.name, isDirected)
	isReference := strings.HasPrefix(value, "$") && hashLength(value) == 0 || strings.HasPrefix(value, "%[")
	if kind == Public || lexicon.PasswordOrTally.Is(found.name) || listsSecrets(found.name) {
		return Public
	}
	if isReference || isSetting(found.name, kind, value) || strings.Contains(value, "://") {
		return Public
	}

	isSyntax := found.terminated || found.quoted && found.last
	isWord := isPlainWord(found.name) && isSecretNoun(found.name)
	switch {
	case isDirected && (isSyntax || isChosenValue(value) || schemeLength(value) > 0 || !isWord && !isRemark(value)):
		return kind
	case !startsLine:
		return Public
	case isSyntax && !isProse(value), isChosenValue(value) && found.last:
		return kind
	case schemeLength(value) > 0:
		return Secret
	case isWord, !found.last, isRemark(value):
		return Public
	}
	return Secret // "DB_PASSWORD cleanup" may be a sentence, so it is never refused
}

// followsDirective reports whether the name at i comes after a word such as proxy_set_header.
func (s *scanner) followsDirective(i int) bool {
	if s.at(i-1) == '$' || s.at(i-1) == '"' {
		i--
	}
	end := s.skipBack(i, blanks)
	word := s.text[s.nameStart(end):end]
	if end == i || !directiveEndings.ends(word) {
		return false
	}
	words := lexicon.Words(word)
	return lexicon.SettingDirective.Is(word) || lexicon.SettingDirective.Ends(words)
}

// isSecretNoun reports whether a word is a noun by itself, as a sentence would have it, and not a setting's name.
func isSecretNoun(word string) bool {
	return slices.ContainsFunc(nouns, func(n noun) bool { return n.is(word) }) && !loginEndings.ends(word)
}

func isChosenValue(word string) bool {
	return (looksChosen(word) || looksRandom(word)) && !isIdentifier(word) && !isRemark(word)
}

// isRemark reports whether a word after a secret's name is about it: a state, a format, a quantity or another name.
func isRemark(word string) bool {
	if len(word) > longestName {
		return false
	}
	words := nameWords(word)
	switch {
	case len(words) == 0:
		return !isNumber(word) || isSmallNumber(word)
	case looksRandom(word):
		return false
	case inCapitals(word) && (len(words) > 1 || !strings.ContainsAny(word, digits)), isProse(word):
		return true
	case digitBytes[word[0]] && !looksChosen(word):
		return true
	}
	if len(words) == 1 {
		return lexicon.SecretState.Has(words[0]) || lexicon.SecretFact.HasNoun(word)
	}
	// A format may go on: argon2id, base64-encoded.
	last := words[len(words)-1]
	isForm := lexicon.SecretFact.Has(last) || lexicon.SecretQualifier.Has(last)
	return len(words) == 2 && lexicon.SecretState.Has(words[0]) && isForm
}
