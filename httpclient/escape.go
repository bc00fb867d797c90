package httpclient

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"zero-mcp/spec"
)

// An escaper makes text safe for one place in a request.
type escaper func(string) string

func verbatim(s string) string { return s }

// escape percent-encodes all but the unreserved characters of RFC 3986.
func escape(s string) string { return escapeExcept(s, "") }

// escapeReserved leaves escapes, and those reserved characters that cannot end or split a query value.
func escapeReserved(s string) string { return escapeOnce(s, ":/?@!$'()*,") }

// escapePath escapes the contract's own path text, which may be escaped already.
func escapePath(s string) string { return escapeOnce(s, "/:@!$&'()*+,;=") }

// cookieEscaper returns percent-encoding for the form style. The cookie style has
// none, so only what would end the cookie or the header is escaped.
func cookieEscaper(style spec.Style) escaper {
	if style.Name == "cookie" {
		return escapeCookie
	}
	return escape
}

func escapeCookie(s string) string { return escapeExcept(s, "!#$%&'()*+/:<=>?@[]^`{|}") }

// escapeOnce is escapeExcept for text that may be escaped already.
func escapeOnce(s, keep string) string {
	if _, err := url.PathUnescape(s); err == nil {
		keep += "%"
	}
	return escapeExcept(s, keep)
}

func escapeExcept(s, keep string) string {
	var b strings.Builder
	b.Grow(len(s))
	for i := range len(s) {
		c := s[i]
		unreserved := c < utf8.RuneSelf && isWordByte(c) || c == '-' || c == '.' || c == '~'
		if unreserved || strings.IndexByte(keep, c) >= 0 {
			b.WriteByte(c)
		} else {
			const hex = "0123456789ABCDEF"
			b.Write([]byte{'%', hex[c>>4], hex[c&0xF]})
		}
	}
	return b.String()
}
