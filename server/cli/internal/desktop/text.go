package desktop

import "strings"

const blanks = " \t"

// newline returns the line ending that text uses first.
func newline(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func unended(text string) bool {
	return text != "" && !strings.HasSuffix(text, "\n")
}

func withoutEnding(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
}

func lineNumber(text string, at int) int {
	return 1 + strings.Count(text[:at], "\n")
}

func lineStart(text string, at int) int {
	return strings.LastIndexByte(text[:at], '\n') + 1
}

// lineEnd returns the offset just past the line's ending.
func lineEnd(text string, at int) int {
	return at + strings.IndexByte(text[at:], '\n') + 1
}

func indentation(text string, at int) string {
	start := lineStart(text, at)
	return text[start:skip(text, start, blanks)]
}

// skip moves forward over any of chars.
func skip(text string, at int, chars string) int {
	return len(text) - len(strings.TrimLeft(text[at:], chars))
}

// skipBack moves backward over any of chars.
func skipBack(text string, at int, chars string) int {
	return len(strings.TrimRight(text[:at], chars))
}

func isBlank(text string) bool {
	return strings.TrimSpace(text) == ""
}

func splice(text string, start, end int, with string) string {
	return text[:start] + with + text[end:]
}

// literal spells a string, or a list of strings on one line, in the way that JSON and TOML share.
// The strings are UTF-8, and their only control characters are line breaks and tabs: see [Client.check].
func literal(value any) string {
	switch value := value.(type) {
	case string:
		escapes := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
		return `"` + escapes.Replace(value) + `"`
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return ""
}
