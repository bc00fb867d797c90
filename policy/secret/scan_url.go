package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

var (
	urlEnds     = setOf(" \t\r\n\"<>")
	loginEnds   = setOf(":@ \t\r\n")
	schemeBytes = setOf(alphanumeric + "+")
	userEnds    = setOf(":/?# \t\r\n\"<>")
)

// shortestURLToken is the length from which a user with no password is taken for an access token.
const shortestURLToken = 32

// url finds the password in scheme://user:password@host. It runs to the last @ before a query's value or another URL.
func (s *scanner) url(i int) int {
	start := i + len("://")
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
	if s.at(colon) != ':' || s.lastAt < colon || s.isPort(i, colon) {
		return start - 1
	}
	at := s.index(colon, "@")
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

// isPort tells a port and what follows it from a password that starts with digits, as in app:2024#Verao@host.
// The URL's scheme ends at a position, and the digits follow a colon.
func (s *scanner) isPort(schemeEnd, colon int) bool {
	end := s.skip(colon+1, digitBytes)
	length := end - colon - 1
	if length == 0 || length > len("65535") || strings.IndexByte(`/?#,;\`, s.at(end)) < 0 {
		return false
	}
	rest, _, reachesHost := strings.Cut(s.text[end:min(end+longestName, s.wordEnd)], "@")
	if !reachesHost || strings.ContainsAny(rest, "=:") { // a query, or more hosts
		return true
	}
	// A fragment does not follow a port, and a database's name has no @ in it.
	isFragment := s.at(end) == '#' && s.at(end+1) != '/'
	scheme := lexicon.Words(s.text[s.skipBack(schemeEnd, schemeBytes):schemeEnd])
	isHost := strings.Contains(s.text[schemeEnd:colon], ".")
	return !isFragment && (isHost || !hasWord(lexicon.SecretStore, scheme))
}

const oraclePrefix = ":thin:"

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
