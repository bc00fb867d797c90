package secret

import "strings"

var (
	urlEnds   = setOf(" \t\r\n\"<>")
	loginEnds = setOf(":@ \t\r\n")
	userEnds  = setOf(":/?# \t\r\n\"<>")
)

// shortestURLToken is the length from which a user with no password is taken for an access token.
const shortestURLToken = 32

// url finds the password in scheme://user:password@host. It runs to the last @ before a query's value or another URL.
func (s *scanner) url(i int) int {
	start := i + len("://")
	if s.text[i+1] == '\\' {
		start += 2
	}
	if start > s.wordEnd {
		s.wordEnd = s.until(start, urlEnds)
		s.lastAt = start + strings.LastIndexByte(s.text[start:s.wordEnd], '@')
	}
	if s.lastAt < start || s.text[start] == '[' {
		return start - 1
	}
	colon := s.until(start, userEnds)
	if user, _, ok := strings.Cut(s.text[start:colon], "@"); ok && (s.at(colon) != ':' || s.lastAt < colon) {
		if len(user) >= shortestURLToken {
			s.add(start, start+len(user), Secret)
		}
		return start - 1
	}
	if s.at(colon) != ':' || s.lastAt < colon || startsWithPort(s.text[colon+1:]) {
		return start - 1
	}
	at := colon + strings.IndexByte(s.text[colon:], '@')
	for end := at; end < s.wordEnd && s.text[end] != '=' && !strings.HasPrefix(s.text[end:], "://"); end++ {
		if s.text[end] == '@' {
			at = end
		}
	}
	if strings.HasPrefix(s.text[at:], "@sha256:") { // an image's tag and digest
		return at
	}
	return s.add(colon+1, at, Password)
}

// startsWithPort tells a port and its path from a password, which may have a slash in it.
func startsWithPort(text string) bool {
	rest := strings.TrimLeft(text, digits)
	return len(rest) < len(text) && len(text)-len(rest) <= len("65535") && (rest == "" || strings.IndexByte(`/?#,;\`, rest[0]) >= 0)
}

// dataSource finds the password in user:password@tcp(host), MySQL's address without a scheme.
func (s *scanner) dataSource(at int) {
	if !strings.HasPrefix(s.text[at:], "@tcp(") {
		return
	}
	start := at
	for start > 0 && !urlEnds[s.text[start-1]] && s.text[start-1] != '(' {
		start--
	}
	if _, password, ok := strings.Cut(s.text[start:at], ":"); ok && !strings.HasPrefix(password, "//") {
		s.add(at-len(password), at, Password)
	}
}

// oracle finds the password in jdbc:oracle:thin:user/password@host.
func (s *scanner) oracle(start int) {
	end := s.until(start, loginEnds)
	if _, password, ok := strings.Cut(s.text[start:end], "/"); ok && s.at(end) == '@' {
		s.add(end-len(password), end, Password)
	}
}
