package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Words splits a name in any case style into lower-case ASCII words, without
// accents: "listVPCs", "list-vpcs" and "LIST_VPCS" all give list and vpcs.
func Words(name string) []string {
	name = WithoutAccents(name)
	lower := strings.ToLower(name)
	words := make([]string, 0, 4)
	start := -1
	for i := 0; i <= len(name); i++ {
		inWord := i < len(name) && isAlphanumeric(name[i])
		if start >= 0 && (!inWord || startsWord(name, i)) {
			words = append(words, lower[start:i])
			start = -1
		}
		if inWord && start < 0 {
			start = i
		}
	}
	return words
}

// startsWord reports whether a change of case starts a word at i.
func startsWord(name string, i int) bool {
	if !isUpper(name[i]) {
		return false
	}
	if !isUpper(name[i-1]) {
		return true
	}
	// The last capital of a run starts a word, unless an acronym's plural follows.
	plural := i+1 < len(name) && name[i+1] == 's' && (i+2 == len(name) || !isLower(name[i+2]))
	return i+1 < len(name) && isLower(name[i+1]) && !plural
}

// Fold returns a name without its case, accents and separators.
func Fold(name string) string { return strings.Join(Words(name), "") }

// WithoutAccents returns ASCII: letters lose their marks and other characters become spaces.
func WithoutAccents(s string) string {
	if isASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.In(r, unicode.Mn, unicode.Cf, unicode.Cc):
			return -1
		}
		return ' '
	}, norm.NFKD.String(s))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

// Singular returns the singular of an English or Portuguese word, by its ending.
func Singular(word string) string {
	switch {
	case !strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us"):
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "oes"):
		return word[:len(word)-3] + "ao"
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "xes"),
		strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}
