package prose

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// Visible drops terminal escapes and invisible control characters from a text,
// and replaces invalid UTF-8. Tabs and line ends stay.
func Visible(s string) string {
	var out []byte
	kept := 0 // s[kept:i] is not yet in out
	for i := 0; i < len(s); {
		if i+8 <= len(s) && arePrintable(s[i:i+8]) {
			i += 8
			continue
		}
		c := s[i]
		isPrintable := ' ' <= c && c < 0x7F
		if isPrintable || c == '\n' || c == '\t' || strings.HasPrefix(s[i:], "\r\n") {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		replacement := ""
		switch {
		case r == 0x1B:
			size = escapeLength(s[i:])
		case r == '\r': // a progress bar starting its line again
			replacement = "\n"
		case r == utf8.RuneError && size == 1:
			replacement = "\uFFFD"
		case !invisible(r):
			i += size
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(s))
		}
		out = append(out, s[kept:i]...)
		out = append(out, replacement...)
		i += size
		kept = i
	}
	if kept == 0 {
		return s
	}
	return string(append(out, s[kept:]...))
}

// arePrintable reports whether eight bytes are all printable ASCII. Testing them
// together matters because [Visible] is otherwise 45% of the time to redact a log.
func arePrintable(s string) bool {
	const (
		ones     = 0x0101010101010101
		highBits = 0x8080808080808080
	)
	word := binary.LittleEndian.Uint64([]byte(s))
	// A byte's high bit is set by itself past ASCII, by adding 1 to DEL, or by taking a space from a control.
	return (word|(word+ones)|(word-' '*ones))&highBits == 0
}

// invisible reports whether r is a control, a zero-width or direction mark, or a
// tag character. The joiners that emoji and some scripts need are not.
func invisible(r rune) bool {
	switch {
	case r < ' ', 0x7F <= r && r <= 0x9F: // controls
	case r == 0xAD, r == 0x180E, r == 0x200B, r == 0xFEFF: // the soft hyphen, and spaces of no width
	case r == 0x61C, r == 0x200E, r == 0x200F, 0x202A <= r && r <= 0x202E: // direction marks
	case 0x2060 <= r && r <= 0x206F: // invisible operators and isolates
	case 0xE0000 <= r && r <= 0xE01EF: // tags and variation selectors
	default:
		return false
	}
	return true
}

// escapeLength returns the length of the ECMA-48 sequence that starts s.
func escapeLength(s string) int {
	if len(s) < 2 {
		return 1
	}
	i := 1
	last := byte(0x2F) // of the bytes that may come before the final one
	switch s[1] {
	case ']', 'P', 'X', '^', '_': // a string, up to its terminator
		end := strings.IndexAny(s[2:], "\a\x1b\n")
		if end < 0 {
			return len(s)
		}
		return 2 + end
	case '[':
		i = 2
		last = 0x3F
	}
	for i < len(s) && ' ' <= s[i] && s[i] <= last {
		i++
	}
	if i < len(s) && last < s[i] && s[i] <= '~' {
		i++
	}
	return i
}
