package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

const (
	pemBegin   = "-----BEGIN "
	pemEnd     = "-----END "
	pemPrivate = "PRIVATE KEY"
	// pemWidth and openSSHWidth are the lengths of a key's full lines.
	pemWidth     = 64
	openSSHWidth = 70
)

// A pemContent says what the PEM blocks of a reply are, if it shows the start or the end of any.
type pemContent uint8

const (
	noPEM pemContent = iota
	publicPEM
	privatePEM
)

func pemContentOf(reply string) pemContent {
	content := noPEM
	for {
		var found bool
		_, reply, found = strings.Cut(reply, "-----")
		if !found {
			return content
		}
		if !strings.HasPrefix(reply, "BEGIN ") && !strings.HasPrefix(reply, "END ") {
			continue
		}
		if strings.Contains(pemTitle(reply), pemPrivate) {
			return privatePEM
		}
		content = publicPEM
	}
}

func pemTitle(text string) string {
	const longest = 60
	title, _, _ := strings.Cut(text[:min(len(text), longest)], "-----")
	return title
}

// privateKeys finds PEM private keys. It is a pass of its own, since a key runs on past the value that it starts in.
func (s *scanner) privateKeys() {
	if s.least > Secret {
		return
	}
	done := 0
	for {
		start := s.index(done, pemBegin)
		if start < 0 {
			s.keyTails(done, len(s.text))
			return
		}
		s.keyTails(done, start)
		done = start + len(pemBegin)
		title := pemTitle(s.text[done:])
		if strings.Contains(title, pemPrivate) {
			_, rest, _ := strings.Cut(s.text[done:], pemEnd+title+"-----")
			done = s.add(start, len(s.text)-len(rest), Secret) + 1
		}
	}
}

// keyTails finds the lines of a key whose start is not before its end: a log was cut there, or is newest first.
func (s *scanner) keyTails(from, to int) {
	part := s.text[from:to]
	if !strings.Contains(part, pemEnd) || pemContentOf(part) != privatePEM {
		return
	}
	for line := range strings.Lines(part) {
		s.hideKeyLine(from, from+len(strings.TrimRight(line, "\r\n")))
		from += len(line)
	}
}

// keyLine finds a line of a private key in a string of a reply, which is one record of a log.
func (s *scanner) keyLine() {
	if s.pem == publicPEM || s.name == "" && s.pem == noPEM {
		return
	}
	line := strings.TrimRight(s.text, "\r\n")
	if s.pem == privatePEM {
		if !isHandle(s.name) {
			s.hideKeyLine(0, len(line))
		}
		return
	}
	// A page of a log may hold neither end of the key. A full line still has nothing else to be.
	if len(line) == pemWidth && isMixedCase(line) && lexicon.RecordText.Is(s.name) {
		s.hideKeyLine(0, len(line))
	}
}

// hideKeyLine adds the last word of a line, if it could be a full line of a key or its last one.
func (s *scanner) hideKeyLine(lineStart, end int) {
	const shortestUnpadded = 8
	start := max(lineStart, s.skipBack(end, base64Bytes))
	word := s.text[start:end]
	if start > lineStart && !blanks[s.text[start-1]] || strings.Contains(strings.TrimRight(word, "="), "=") {
		return
	}
	rate, _ := changeRate(word)
	isFull := len(word) >= pemWidth && len(word) <= openSSHWidth && !hexBytes.hasAll(word)
	isPadded := strings.HasSuffix(word, "=") && len(word) > 2 && len(word)%2 == 0
	isLast := len(word) >= shortestUnpadded && len(word)%2 == 0 && isMixedCase(word) && rate >= 0.2 && !isCamelCase(word)
	if isFull || isPadded || isLast {
		s.add(start, end, Secret)
	}
}
