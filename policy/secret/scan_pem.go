package secret

import (
	"strings"
)

const (
	pemBegin   = "-----BEGIN "
	pemEnd     = "-----END "
	pemPrivate = "PRIVATE KEY"
	// pemWidth and openSSHWidth are the lengths of a key's full lines.
	pemWidth     = 64
	openSSHWidth = 70
)

// hasKeyBoundary reports whether a text has the first or the last line of a private key.
func hasKeyBoundary(text string) bool {
	// A search skips to the first byte of what it looks for, and few texts have many a V.
	const rare = "VATE KEY"
	if !strings.Contains(text, rare) {
		return false
	}
	return strings.Contains(text, pemPrivate+"-----") || strings.Contains(text, pemPrivate+" BLOCK-----")
}

func pemTitle(text string) string {
	const longest = 60
	title, _, _ := strings.Cut(text[:min(len(text), longest)], "-----")
	return title
}

// longestKey bounds how far a key's end is looked for, with room for a log's prefix on each line.
const longestKey = 64 << 10

// privateKeys finds PEM private keys. It is a pass of its own, since a key runs on past the value that it starts in.
func (s *scanner) privateKeys() {
	if s.least > Secret || !strings.Contains(s.text, pemPrivate) {
		return
	}
	for done := 0; done < len(s.text); {
		start := s.nextBlock(done)
		// An end with no start before it: the log was cut there, or is newest first.
		if hasKeyBoundary(s.text[done:start]) {
			s.keyLines(done, start)
		}
		done = min(start+len(pemBegin), len(s.text))
		if title := pemTitle(s.text[done:]); strings.Contains(title, pemPrivate) {
			done = s.privateKey(start, pemEnd+title+"-----")
		}
	}
}

// nextBlock returns the start of the first PEM block from i, or the end of the text.
func (s *scanner) nextBlock(i int) int {
	if start := s.index(i, pemBegin); start >= 0 {
		return start
	}
	return len(s.text)
}

// privateKey adds the key that starts at a position, and returns its end.
func (s *scanner) privateKey(start int, lastLine string) int {
	limit := min(s.nextBlock(start+1), start+longestKey)
	block := s.text[start:limit]
	if n := strings.Index(block, lastLine); n >= 0 {
		return s.add(start, start+n+len(lastLine), Secret) + 1
	}
	// It was cut short, or the text only mentions such a header. What is no line of a key stays.
	firstLine, rest, _ := strings.Cut(block, "\n")
	if !strings.Contains(strings.TrimSpace(rest), "\n") {
		return s.add(start, start+len(strings.TrimRight(block, "\r\n")), Secret) + 1
	}
	s.add(start, start+len(strings.TrimRight(firstLine, "\r")), Secret)
	s.keyLines(limit-len(rest), limit)
	return limit
}

// keyLines adds whatever could be a line of a key between two positions.
func (s *scanner) keyLines(from, to int) {
	for line := range strings.Lines(s.text[from:to]) {
		s.hideKeyLine(from, from+len(strings.TrimRight(line, "\r\n")))
		s.hideFullKeyLines(from, from+len(line))
		from += len(line)
	}
}

// hideFullKeyLines adds each word of a line that is as long as a key's lines are, as in a field of a record.
func (s *scanner) hideFullKeyLines(from, to int) {
	for from < to {
		end := from + base64Bytes.prefixLength(s.text[from:to])
		if end-from >= pemWidth && isMixedCase(s.text[from:end]) {
			s.add(from, end, Secret)
		}
		from = end + 1
	}
}

// keyLine finds a line of a private key in a string of a reply, which is one record of a log.
func (s *scanner) keyLine() {
	if s.reply == nil {
		return
	}
	line := strings.TrimSuffix(s.text, "\n")
	// A page of a log may hold neither end of the key. A full line still has nothing else to be.
	isFullLine := len(line) == pemWidth && recordTexts.is(s.name) && isMixedCase(line)
	if s.reply.hasPrivateKey && !isHandle(s.name) || isFullLine && !s.reply.hasPEM() {
		s.hideKeyLine(0, len(strings.TrimSuffix(line, "\r")))
	}
}

// middleOfKey adds a run and the one before it if each ends its line and is as wide as a key's lines,
// in a part of a log that shows neither end of a PEM block.
func (s *scanner) middleOfKey(start, end int) {
	word := s.text[start:end]
	if len(word) != pemWidth || !lineEnds[s.at(end)] || !spaces[s.at(start-1)] || !isMixedCase(word) {
		return
	}
	previous := s.fullLine
	s.fullLine = span{start, end}
	isNextLine := previous.end > 0 && strings.Count(s.text[previous.end:start], "\n") == 1
	if !isNextLine {
		s.inBlock = strings.Contains(s.text[max(0, start-longestName):start], "-----")
	} else if !s.inBlock {
		s.add(previous.start, previous.end, Secret)
		s.add(start, end, Secret)
	}
}

// hideKeyLine adds the last word of a line, if it could be a full line of a key or its last one.
func (s *scanner) hideKeyLine(lineStart, end int) {
	const shortestUnpadded = 8
	start := end
	for start > lineStart && base64Bytes[s.text[start-1]] {
		start--
	}
	word := s.text[start:end]
	if start > lineStart && !blanks[s.text[start-1]] || strings.Contains(strings.TrimRight(word, "="), "=") {
		return
	}
	rate, _ := changeRate(word)
	isFull := len(word) >= pemWidth && len(word) <= openSSHWidth && !hexBytes.hasAll(word)
	isPadded := strings.HasSuffix(word, "=") && len(word) > 2 && len(word)%2 == 0
	isRandom := isMixedCase(word) && rate >= randomRate && !isCamelCase(word)
	isLast := len(word) >= shortestUnpadded && len(word)%2 == 0 && isRandom
	if isFull || isPadded || isLast {
		s.add(start, end, Secret)
	}
}
