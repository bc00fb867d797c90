package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// runBytes holds what a key, a token or base64 is written with, but for the padding.
var runBytes = setOf(alphanumeric + "+/_-.")

// runs finds the secrets that are known by their own look. It visits each run of such bytes that is long
// enough to be one, and steps over the rest of the text that many bytes at a time.
func (s *scanner) runs() {
	text := s.text
	done := 0
	for last := shortestRandom - 1; last < len(text); {
		start := last + 1 - runBytes.suffixLength(text[done:last+1])
		if last+1-start < shortestRandom {
			last = start + shortestRandom - 1
			continue
		}
		done = s.run(start, s.skip(last, runBytes)) + 1
		last = done + shortestRandom - 1
	}
}

var paddingBytes = setOf("=")

// run judges one run.
func (s *scanner) run(start, end int) int {
	used := end - 1
	start += s.escapeLength(start, end)
	for end > start && s.text[end-1] == '.' { // which ends a sentence
		end--
	}
	if padded := s.skip(end, paddingBytes); padded-end <= 2 && !runBytes[s.at(padded)] {
		end = padded
	}
	word := s.text[start:end]
	if isUUID(word) {
		return used
	}
	// A digest or a trace's id is in no format or encoding. Not to look saves a tenth on a log that is full of them.
	if smallHexBytes.hasAll(word) && !s.followsMark(start, end) {
		s.generated(start, end)
		return used
	}

	if s.least <= Secret {
		if from, to := s.knownFormat(start, end); from < to {
			// Base64 can spell a format's prefix by chance, and hold a secret before it.
			if startsEncodedText(word) {
				used = max(used, s.base64(start, end))
			}
			return max(used, s.add(from, to, Secret))
		}
	}
	if from := s.encodedStart(start, end); from < end {
		used = max(used, s.base64(from, end))
	} else {
		s.middleOfKey(start, end)
	}
	s.generated(start, end)
	return used
}

// encodedStart returns where text in base64 starts in a run, which may be a path, or else the run's end.
func (s *scanner) encodedStart(start, end int) int {
	for end-start >= shortestRandom {
		if startsEncodedText(s.text[start:end]) {
			return start
		}
		slash := strings.IndexByte(s.text[start:end], '/')
		// In base64 itself, what follows a slash is no new start.
		if slash < 0 || slash > 0 && hasUpper(s.text[start:start+slash]) {
			break
		}
		start += slash + 1
	}
	return end
}

// knownFormat returns the credential that a run is, or ends with.
func (s *scanner) knownFormat(start, end int) (from, to int) {
	word := s.text[start:end]
	address := strings.TrimPrefix(word, "//")
	if n := hookPrefixLength(address); n > 0 {
		return end - len(address) + n, s.until(end, hookEnds)
	}
	if isJWT(word) {
		if isCursor(s.nameOfValue(start)) {
			return 0, 0
		}
		return start, end
	}
	if isChatBotToken(word) || s.followsMark(start, end) {
		return start, end
	}
	if n := credentialStart(word); n >= 0 {
		return start + n, end
	}
	return 0, 0
}

var hookEnds = setOf(" \t\r\n\"'<>\\),;")

// followsMark reports whether a run is the rest of a credential that has another character in it:
// Telegram's 123456789:AA…, Azure's abc8Q~… or a hash's {SHA}….
func (s *scanner) followsMark(start, end int) bool {
	const (
		shortestBotID = 6
		shortestKey   = 30
	)
	switch s.at(start - 1) {
	case ':':
		idLength := start - 1 - s.skipBack(start-1, digitBytes)
		return idLength >= shortestBotID && end-start >= shortestKey && strings.HasPrefix(s.text[start:], "AA")
	case '~':
		return s.at(start-2) == 'Q' && digitBytes[s.at(start-3)]
	case '}':
		return prose.HasAnySuffix(s.text[:start], hashLabels...)
	}
	return false
}

// hashes finds passwords' hashes.
func (s *scanner) hashes() {
	if s.least > Secret || len(s.text) < shortestRandom {
		return
	}
	for i := s.index(0, "$"); i >= 0; i = s.index(i+1, "$") {
		length := hashLength(s.text[i:])
		if length == 0 && prose.HasAnySuffix(s.text[:i], hashNames...) {
			length = hashBodyLength(s.text[i:])
		}
		if length > 0 {
			i = s.add(i, i+length, Secret)
		}
	}
}

// labelOfValue returns the label whose value starts at i.
func (s *scanner) labelOfValue(i int) (l label, ok bool) {
	separator := i - 1
	for i-separator < longestPadding && padding[s.at(separator)] {
		separator--
	}
	if c := s.at(separator); c != ':' && c != '=' {
		return label{}, false
	}
	l = s.labelBefore(separator)
	return l, l.name != ""
}

// nameOfValue returns what the value that starts at i is called, or "".
func (s *scanner) nameOfValue(i int) string {
	if i == 0 {
		return s.name
	}
	l, _ := s.labelOfValue(i)
	return l.name
}

// generated adds a run that looks random, if what comes before it says that it is a secret.
func (s *scanner) generated(start, end int) {
	l, labelled := s.labelOfValue(start)
	if !labelled {
		s.afterWords(start, end)
		return
	}
	name := l.name
	if s.at(l.start-1) == '/' && isDigestName(s.text[s.nameStart(l.start-1):l.start]) {
		return
	}
	variable := inCapitals(name)
	switch {
	case s.text[l.separator] == ':' && l.separator == start-1 && !l.quoted:
		s.login(l.start, start, end)
	case IsPairValue(name) && !variable:
		name = s.nameOfPair(l)
		variable = inCapitals(name)
	case s.isParameter(l) && lexicon.URLCode.Is(name):
		s.add(start, end, kindIf(isGenerated(name, s.text[start:end], true), Secret))
	case len(name) <= 2:
		s.add(start, end, s.secrecyOfLetter(l))
	}
	if !variable && !likeHints.in(name) && !s.isVariable(l) {
		return
	}
	// The value may go on in characters that no run has.
	to := end + chosenBytes.prefixLength(s.text[end:min(end+longestRandom, len(s.text))])
	if s.isParameter(l) || !spaces[s.at(to)] && !isQuote(s.at(to)) || !looksRandom(s.text[start:to]) {
		to = end
	}
	s.add(start, to, byValue(name, s.text[start:to], variable || s.isVariable(l)))
}

// login adds the password of NAME=user:password, and the address of NAME=https://host/path if it is a webhook's.
func (s *scanner) login(userStart, start, end int) {
	userStart = s.skipBack(userStart, userBytes)
	if l, ok := s.labelOfValue(userStart); ok {
		s.add(start, end, byValue(l.name, s.text[userStart:end], false))
	}
}

// secrecyOfLetter returns what a label of a letter or two says by what is around it:
// the p of ?u=app&p=x, or the d of a JSON Web Key.
func (s *scanner) secrecyOfLetter(l label) Secrecy {
	const reach = 4096 // an RSA key's parts are long
	if l.name == "p" && s.isParameter(l) {
		before := s.text[max(0, l.start-longestName):l.start]
		return kindIf(strings.Contains(before, "?u=") || strings.Contains(before, "&u="), Password)
	}
	if !l.quoted || !lexicon.WebKeyPrivate.Has(l.name) {
		return Public
	}
	around := s.text[max(0, l.start-reach):min(l.start+reach, len(s.text))]
	return kindIf(strings.Contains(around, `"kty`), Secret)
}

// afterWords adds a run that follows the scheme of an Authorization header, or that
// stands alone under a sentence which announces a secret.
func (s *scanner) afterWords(start, end int) {
	word := s.text[start:end]
	if s.at(start-1) == ' ' {
		schemeStart := s.skipBack(start-1, alphanumericBytes)
		if schemeLength(s.text[schemeStart:]) == start-schemeStart {
			kind := max(kindIf(looksRandom(word), Secret), kindIf(isLogin("", s.text[schemeStart:end]), Password))
			s.add(start, end, kind)
			return
		}
	}
	if !lineEnds[s.at(end)] {
		return
	}
	colon := s.skipBack(start, spaces) - 1
	if s.at(colon) != ':' || !looksRandom(word) || isIdentifier(word) || isCommitHash(word) {
		return
	}
	sentence := s.text[max(0, colon-longestName):colon]
	sentence = sentence[strings.LastIndexByte(sentence, '\n')+1:]
	if lexicon.Password.Among(lexicon.Words(sentence)) {
		s.add(start, end, Secret)
	}
}
