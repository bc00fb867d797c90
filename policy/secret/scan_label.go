package secret

import "strings"

// A label is the name before a separator.
type label struct {
	name      string
	start     int
	separator int
	quoted    bool
}

// padding may stand between a name, its separator and its value.
var padding = setOf(" \t\"'`\\]")

const longestPadding = 40

func (s *scanner) labelBefore(separator int) label {
	end := separator
	quoted := false
	// Make has "NAME ?= x", and Markdown "**Name**: x".
	if strings.HasSuffix(s.text[:end], " ?") || strings.HasSuffix(s.text[:end], "**") {
		end -= 2
	}
	for end > 0 && separator-end < longestPadding && padding[s.text[end-1]] {
		end--
		quoted = quoted || isQuote(s.text[end])
	}
	start := s.nameStart(end)
	start += s.escapeLength(start, end)
	return label{s.text[start:end], start, separator, quoted}
}

// escapeLength returns how much of the word between two positions belongs to an escape that starts before it.
func (s *scanner) escapeLength(start, end int) int {
	word := s.text[start:end]
	before := s.at(start - 1)
	switch {
	case before == '%' && len(word) > 2 && hexBytes.hasAll(word[:2]):
		return 2
	case before != '\\' || word == "":
		return 0
	case strings.HasPrefix(word, "u00") && len(word) >= len("u0026"):
		return len("u0026")
	case strings.IndexByte("nrt", word[0]) >= 0:
		return 1
	}
	return 0
}
