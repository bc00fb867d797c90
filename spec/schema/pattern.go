package schema

import (
	"regexp/syntax"
	"strings"

	"zero-mcp/spec/prose"
)

func (c *Converter) readPattern(s *Flat, source string) {
	s.Pattern = repairPattern(source)
	if !c.describe {
		return
	}
	portable, known := c.portable[s.Pattern]
	if !known {
		portable = portablePattern(s.Pattern)
		c.portable[s.Pattern] = portable
	}
	s.Portable = portable
}

// repairPattern undoes the slips by which a pattern would match none of the values that it is meant for.
func repairPattern(pattern string) string {
	// It is escaped twice, unless it is about backslashes. The API can tell which.
	hasSingleBackslash := strings.Contains(strings.ReplaceAll(pattern, `\\`, ""), `\`)
	if !hasSingleBackslash && prose.ContainsAny(pattern, `\\d`, `\\w`, `\\s`, `\\.`) {
		return ""
	}
	// It is a JavaScript literal, with its flags.
	end := strings.LastIndexByte(pattern, '/')
	flags := pattern[end+1:]
	if !strings.HasPrefix(pattern, "/^") || end == 0 || strings.Trim(flags, "gimsu") != "" {
		return pattern
	}
	if strings.Contains(flags, "i") {
		return "(?i)" + pattern[1:end]
	}
	return pattern[1:end]
}

// portablePattern reports whether a pattern is short, and means the same to RE2
// as to JavaScript in its strict Unicode mode.
func portablePattern(pattern string) bool {
	const longest = 120
	hasSpecialGroup := strings.Count(pattern, "(?") != strings.Count(pattern, "(?:")
	if len(pattern) > longest || hasSpecialGroup || strings.Contains(pattern, "[:") {
		return false
	}
	inClass := false
	for i := 0; i < len(pattern); i++ {
		rest := pattern[i+1:]
		switch c := pattern[i]; {
		case c == '\\':
			if !portableEscape(rest, inClass) {
				return false
			}
			i++
		case inClass:
			inClass = c != ']'
		case c == '[':
			inClass = true
		case c == ']', c == '}':
			return false
		case c == '{':
			counts, _, closed := strings.Cut(rest, "}")
			if !closed || counts == "" || counts[0] == ',' || strings.Trim(counts, "0123456789,") != "" {
				return false
			}
			i += len(counts) + len("}")
		}
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	return err == nil
}

// portableEscape reports whether both dialects read alike what follows a backslash.
func portableEscape(rest string, inClass bool) bool {
	if rest == "" {
		return false
	}
	if strings.ContainsAny(rest[:1], "dDsSwW") {
		startsRange := inClass && len(rest) > 2 && rest[1] == '-' && rest[2] != ']'
		return !startsRange
	}
	return strings.ContainsAny(rest[:1], `^$\.*+?()[]{}|/bBtnr`) || inClass && rest[0] == '-'
}
