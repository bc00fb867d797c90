package secret

import (
	"slices"
	"strings"

	"zero-mcp/spec/lexicon"
)

// A span is a secret's place in a text.
type span struct{ start, end int }

// A scanner finds the secrets in free text, in time that is in proportion to the text.
//
// It makes a few passes, each of which skips quickly to what it starts from: the word for a secret,
// a separator, a long run of letters and digits, or an escape. A method that takes such a position
// returns the last position that it used up. To stay linear, one that has read far must use up what it read.
type scanner struct {
	text string
	// least is the lowest secrecy that is wanted.
	least Secrecy
	// name is what the whole text is called, if it is a value of a reply.
	name string
	// reply is the whole of that reply, or nil.
	reply *survey
	// layer counts the encodings that were taken off to get the text.
	layer int

	found []span
	// fullLine is the latest run that could be a line of a key, and inBlock is set if a PEM header leads to it.
	fullLine span
	inBlock  bool
	*syntax
}

// A syntax is the state of the pass over separators, which few texts need.
type syntax struct {
	nearby  pair    // the latest halves of a name/value pair, in any syntax
	nested  pair    // a "value" that is first under a secret's name
	objects [8]pair // those of the innermost open braces
	depth   uint

	meanings [32]meaning // of the latest labels: a log repeats a few

	wordEnd, lastAt int // of the run of text that holds the latest URL
}

// findSecrets returns, in order, the secrets in free text that are at least as secret as least.
func findSecrets(text string, least Secrecy) []span {
	s := scanner{text: text, least: least}
	return s.find()
}

func (s *scanner) find() []span {
	s.keyLine()
	// One word has no syntax to read.
	if !runBytes.hasAll(s.text) {
		s.findInSyntax()
	}
	if len(s.text) >= shortestRandom {
		s.runs()
	}
	return merged(s.found)
}

// withPlainSeparators returns a text of the same length, with ASCII for the spaces and
// signs that word processors and input methods put between a name and its value.
func withPlainSeparators(text string) string {
	const noBreak = "\u00A0"
	if strings.IndexByte(text, noBreak[0]) < 0 && strings.IndexByte(text, "\uFF1A"[0]) < 0 {
		return text
	}
	for _, pair := range [...][2]string{
		{noBreak + ":", "  :"}, {":" + noBreak, ":  "}, {noBreak + "=", "  ="}, {"=" + noBreak, "=  "},
		{"\uFF1A", ":  "}, {"\uFF1D", "=  "},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func (s *scanner) findInSyntax() {
	mentionsSecret := s.mentions()
	if mentionsSecret {
		s.text = withPlainSeparators(s.text)
		s.privateKeys()
		s.manifests("Secret")
		s.dockerfile()
		s.pipes()
		s.table()
	}
	s.manifests("Opaque") // an item of a list has no kind
	mayHaveLogin := strings.IndexByte(s.text, '@') >= 0 && strings.IndexByte(s.text, ':') >= 0
	if mentionsSecret || mayHaveLogin {
		s.separators()
	}
	s.hashes()
	s.escapes('%', mentionsSecret)
	s.escapes('\\', mentionsSecret)
	if mentionsSecret {
		s.escapes('&', mentionsSecret)
	}
}

// merged sorts spans, and joins those that overlap.
func merged(spans []span) []span {
	if len(spans) < 2 {
		return spans
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	apart := spans[:1]
	for _, next := range spans[1:] {
		last := &apart[len(apart)-1]
		if next.start < last.end {
			last.end = max(last.end, next.end)
		} else {
			apart = append(apart, next)
		}
	}
	return apart
}

// mentions reports whether the text has a word for a secret. On its way it finds the secrets
// that no separator joins to their name.
func (s *scanner) mentions() bool {
	mentioned := false
	for i := 0; ; {
		start, word := textHints.next(s.text, i)
		if word == "" {
			return mentioned
		}
		end := start + len(s.nameFrom(start))
		i = end
		if s.at(end) == ' ' {
			s.statement(s.nameStart(start), end)
		}
		if s.isInSentence(start, end) {
			continue
		}
		isPhrase := len(word) > end-start
		mentioned = mentioned || isPhrase || strongHints.in(s.text[start:end]) || s.isLabelOrCommand(end)
		s.besideName(s.nameStart(start), end)
	}
}

// besideName finds the value of the name between two positions, where no separator joins them.
func (s *scanner) besideName(start, end int) {
	switch {
	case blanks[s.at(end)]:
		s.setting(start, end)
		s.cell(start, end)
		s.prompt(start, end)
		s.lastArgument(start, end)
	case lineEnds[s.at(end)]:
		s.heading(start, end)
	case s.at(end) == '(':
		s.call(start, end)
	case s.quoteAt(end) != "":
		s.argument(start, end)
		s.block(start, end)
	}
}

// isInSentence reports whether a word in small letters is followed by two more, which are no label.
// That is how a log nearly always mentions a secret, and no syntax gives one a value so.
func (s *scanner) isInSentence(start, end int) bool {
	if s.at(start-1) != ' ' || !smallBytes.hasAll(s.text[start:end]) || !s.startsWords(end) {
		return false
	}
	second := s.skip(end+1, smallBytes) + 1
	return s.at(s.skip(second, smallBytes)) == ' ' && !commandHints.in(s.text[start:end])
}

var labelEnds = setOf("=:\\\"'<>\r\n")

// isLabelOrCommand reports whether the name that ends at i may be given a value, or options.
func (s *scanner) isLabelOrCommand(i int) bool {
	if labelEnds[s.at(s.skip(i, blanks))] {
		return true
	}
	if s.at(i) != ' ' {
		return false
	}
	line, _, _ := strings.Cut(s.text[i:min(i+longestName, len(s.text))], "\n")
	return strings.IndexByte(line, '-') >= 0 && strings.Contains(line, " -")
}

var triggers = setOf(`:=-<@{}'`)

// separators finds assignments in the syntax of shells, JSON, YAML and XML, name/value pairs,
// commands' options and URLs' passwords.
func (s *scanner) separators() {
	s.syntax = new(syntax)
	for i := s.until(0, triggers); i < len(s.text); i = s.until(i+1, triggers) {
		rest := s.text[i:]
		switch rest[0] {
		case ':', '=':
			switch {
			case s.isTime(i):
				i += len(":00:00") - 1
			case strings.HasPrefix(rest, "://"):
				i = s.url(i)
			case strings.HasPrefix(rest, oraclePrefix):
				s.oracle(i + len(oraclePrefix))
			default:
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
}

// isTime reports whether the colon at i is the first of 12:00:00, by itself or after a date.
// Nearly every line of a log has one, and not to read it as two labels saves a fifth of the time.
func (s *scanner) isTime(i int) bool {
	if s.at(i+3) != ':' || s.text[i] != ':' || i < 2 || i+6 > len(s.text) {
		return false
	}
	before := s.at(i - 3)
	startsTime := !nameBytes[before] || before == 'T' && digitBytes[s.at(i-4)]
	return startsTime && isNumber(s.text[i-2:i]) && isNumber(s.text[i+1:i+3]) && isNumber(s.text[i+4:i+6])
}

// add notes a secret, unless it is only a flag or a reference, and returns its last position.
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

// skip returns the position of the first byte from i that is not in the set, or the end of the text.
func (s *scanner) skip(i int, set *byteSet) int {
	i = min(i, len(s.text))
	return i + set.prefixLength(s.text[i:])
}

// skipBack returns the start of the bytes of the set that end at i.
func (s *scanner) skipBack(i int, set *byteSet) int { return i - set.suffixLength(s.text[:max(i, 0)]) }

// index returns the position of the first occurrence of a word from i, or -1.
func (s *scanner) index(i int, word string) int {
	n := strings.Index(s.text[i:], word)
	if n < 0 {
		return -1
	}
	return i + n
}

// nameFrom returns the name that starts at i.
func (s *scanner) nameFrom(i int) string {
	i = min(i, len(s.text))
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

var indentation = setOf(" \t-")

// indentOf returns the column of i, and whether only YAML's indentation comes before it.
func (s *scanner) indentOf(i int) (column int, startsLine bool) {
	start := s.skipBack(i, indentation)
	return i - start, s.at(start-1) == '\n'
}

// isProse reports whether a word after a secret's name says something about it, and is not its value.
func isProse(word string) bool {
	word = strings.TrimSuffix(word, ".")
	return len(word) <= longestName && !strings.ContainsAny(word, "_-.") && lexicon.SecretRemark.Is(word)
}

func isPermission(word string) bool { return lexicon.PermissionAction.Has(word) }
