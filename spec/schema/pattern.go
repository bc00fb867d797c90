package schema

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"zero-mcp/spec/prose"
)

func (c *Converter) readPattern(s *Flat, pattern string) {
	pattern = repairPattern(pattern)
	if s.Pattern = pattern; !c.describe {
		return
	}
	portable, known := c.portable[pattern]
	if !known {
		portable = portablePattern(pattern)
		c.portable[pattern] = portable
	}
	s.Portable = portable
}

// repairPattern undoes the slips by which a pattern would match none of the values that it is meant for.
func repairPattern(pattern string) string {
	// It is escaped twice, unless it is about backslashes. The API can tell which.
	if prose.ContainsAny(pattern, `\\d`, `\\w`, `\\s`, `\\.`) && !strings.Contains(strings.ReplaceAll(pattern, `\\`, ""), `\`) {
		return ""
	}
	// It is a JavaScript literal, with its flags.
	if end := strings.LastIndexByte(pattern, '/'); strings.HasPrefix(pattern, "/^") && end > 0 && strings.Trim(pattern[end+1:], "gimsu") == "" {
		if strings.Contains(pattern[end:], "i") {
			return "(?i)" + pattern[1:end]
		}
		return pattern[1:end]
	}
	return pattern
}

// portablePattern reports whether a pattern is short, and means the same to RE2
// as to JavaScript in its strict Unicode mode.
func portablePattern(pattern string) bool {
	if len(pattern) > 120 || strings.Contains(pattern, "[:") || strings.Count(pattern, "(?") != strings.Count(pattern, "(?:") {
		return false
	}
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch rest := pattern[i+1:]; pattern[i] {
		case '\\':
			known := rest != "" && (strings.IndexByte(`^$\.*+?()[]{}|/dDsSwWbBtnr`, rest[0]) >= 0 || inClass && rest[0] == '-')
			openRange := known && inClass && len(rest) > 2 && strings.IndexByte("dDsSwW", rest[0]) >= 0 && rest[1] == '-' && rest[2] != ']'
			if !known || openRange {
				return false
			}
			i++
		case '[':
			inClass = true
		case ']', '}':
			if !inClass {
				return false
			}
			inClass = pattern[i] == '}'
		case '{':
			if end := strings.IndexByte(rest, '}'); !inClass {
				if end <= 0 || rest[0] == ',' || strings.Trim(rest[:end], "0123456789,") != "" {
					return false
				}
				i += end + 1
			}
		}
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	return err == nil
}

func lazyPattern(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() func(string) bool { return compilePattern(pattern) })
	return func(s string) bool { return compiled()(s) }
}

// compilePattern uses Go's linear-time engine where it can, and a backtracking
// one for lookaround. A pattern that neither reads is left for the API to check.
func compilePattern(pattern string) func(string) bool {
	if re, err := regexp.Compile(pattern); err == nil {
		return re.MatchString
	}
	dialect := regexp2.ECMAScript
	if prose.ContainsAny(pattern, `\A`, `\Z`, `\z`, `\p{`, `\P{`) {
		dialect = regexp2.None // ECMAScript would read these as letters
	}
	re, err := regexp2.Compile(pattern, dialect)
	if err != nil {
		return func(string) bool { return true }
	}
	re.MatchTimeout = 250 * time.Millisecond
	return func(s string) bool {
		matched, err := re.MatchString(s)
		return matched && err == nil
	}
}
