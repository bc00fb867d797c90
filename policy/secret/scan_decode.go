package secret

import (
	"encoding/base64"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"

	"zero-mcp/spec/prose"
)

// mostLayers is how many encodings are taken off a text. Two reach base64 in a URL, and keep the time linear.
const mostLayers = 2

// inside returns the secrets of a text that was decoded from a part of the scanner's.
func (s *scanner) inside(decoded string) []span {
	inner := scanner{text: decoded, least: s.least, layer: s.layer + 1}
	return inner.find()
}

// base64 adds a run as a whole if it is a private key, or a text with a secret in it, in base64.
func (s *scanner) base64(start, end int) int {
	if s.layer == mostLayers || isHandle(s.nameOfValue(start)) {
		return end - 1
	}
	end = s.wrappedEnd(start, end)
	decoded := decodeBase64(s.text[start:end])
	if isPrivateKeyDER(decoded) {
		return s.add(start, end, Secret)
	}
	if s.inside(prose.Visible(string(decoded))) != nil {
		s.add(start, end, s.least)
	}
	return end - 1
}

// wrappedEnd returns the end of base64 whose first line is between two positions, and which may have more.
func (s *scanner) wrappedEnd(start, end int) int {
	const narrowest = 60
	width := end - start
	if width < narrowest || width%4 != 0 {
		return end
	}
	for length := width; length == width && lineEnds[s.at(end)] && s.text[end-1] != '='; {
		next := s.skip(end, spaces)
		nextEnd := s.skip(next, base64Bytes)
		length = nextEnd - next
		isLine := lineEnds[s.at(nextEnd)] || isQuote(s.at(nextEnd))
		if length == 0 || length > width || length%4 != 0 || !isLine || strings.Contains(s.text[next:nextEnd-2], "=") {
			break
		}
		end = nextEnd
	}
	return end
}

// decodeBase64 decodes either alphabet, over any white space, up to the first byte that is neither.
func decodeBase64(text string) []byte {
	encoded := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if !spaces[c] && c != '=' {
			encoded = append(encoded, standardBase64(c))
		}
	}
	decoded, _ := base64.RawStdEncoding.AppendDecode(nil, encoded) // what came before a fault still counts
	return decoded
}

func standardBase64(c byte) byte {
	switch c {
	case '-':
		return '+'
	case '_':
		return '/'
	}
	return c
}

// base64TextStarts holds the first characters of UTF-8 text, terminal escapes and DER in base64.
var base64TextStarts = setOf("CDGIJKLMNOPQRSTUVWXYZabcdefw478")

// startsEncodedText reports whether the start of a word is text or a private key in base64.
// Nearly every long word is ruled out here, at no allocation.
func startsEncodedText(word string) bool {
	var encoded [shortestRandom]byte
	var decoded [shortestRandom / 4 * 3]byte
	if len(word) < len(encoded) || !base64TextStarts[word[0]] || !hasUpper(word[:len(encoded)]) {
		return false
	}
	for i := range encoded {
		encoded[i] = standardBase64(word[i])
	}
	n, err := base64.StdEncoding.Decode(decoded[:], encoded[:])
	if err != nil {
		return false
	}
	return isText(decoded[:n]) || isPrivateKeyDER(decoded[:n])
}

// isText reports whether bytes are printable UTF-8, whose last character may be cut.
func isText(data []byte) bool {
	for len(data) > 0 && utf8.FullRune(data) {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError || r < ' ' && !spaces[r] && r != '\x1b' {
			return false
		}
		data = data[size:]
	}
	return true
}

var anyBase64Bytes = setOf(alphanumeric + "+/=-_")

// decodeText returns the text that a short value is in base64, if it is one.
func decodeText(value string) (text string, ok bool) {
	if len(value) < 4 || len(value) > longestRandom || !anyBase64Bytes.hasAll(value) {
		return "", false
	}
	decoded := decodeBase64(value)
	return string(decoded), isText(decoded)
}

var (
	// telling holds the characters whose escape may hide the syntax around a secret, or split one.
	telling = setOf(alphanumeric + `:=@+'<$_-`)
	// Where the text around an escape ends.
	percentEnds = setOf(" \t\r\n\"'")
)

// escapes decodes the text around each escape that starts with %, & or a backslash, and scans it.
func (s *scanner) escapes(lead byte, mentionsSecret bool) {
	if s.layer == mostLayers {
		return
	}
	done := 0
	for i := 0; i < len(s.text); {
		n := strings.IndexByte(s.text[i:], lead)
		if n < 0 {
			return
		}
		i += n
		c, size := unescape(s.text[i:])
		if size == 1 || !s.mayHide(c, i+size, mentionsSecret) {
			i += size
			continue
		}
		from, to := s.aroundEscape(i, done, c)
		if from > 0 || to < len(s.text) || !isHandle(s.name) {
			s.unescaped(from, to, lead)
		}
		done = to
		i = max(to, i+size)
	}
}

// mayHide reports whether the escape of a character, which ends at a position, could keep a secret from being seen.
func (s *scanner) mayHide(c byte, end int, mentionsSecret bool) bool {
	const sample = 8
	isAsWritten := s.text[end-1] == c
	switch c {
	case '"': // the scanner reads \" as it is
		return !isAsWritten
	case '\n':
		return mentionsSecret && s.at(end) != '"'
	case '/': // in a URL's scheme or in base64, and not in a mere path
		next := s.text[end:min(end+sample, len(s.text))]
		next = next[:alphanumericBytes.prefixLength(next)]
		return isAsWritten || next == "" || hasUpper(next)
	}
	return telling[c]
}

// aroundEscape returns the word that has a percent sign at i, or the string that has another escape there.
// An escaped letter may be in a key, so its whole line is taken. Nothing before done is.
func (s *scanner) aroundEscape(i, done int, escaped byte) (from, to int) {
	isEnd := func(at int) bool {
		if s.text[i] == '%' {
			return percentEnds[s.text[at]]
		}
		endsString := s.text[at] == '"' && s.at(at-1) != '\\' && !alphanumericBytes[escaped]
		return endsString || lineEnds[s.text[at]]
	}
	from = i
	for from > done && !isEnd(from-1) {
		from--
	}
	to = i
	for to < len(s.text) && !isEnd(to) {
		to++
	}
	return from, to
}

// unescaped adds the secrets that show between two positions once their escapes are decoded.
func (s *scanner) unescaped(from, to int, lead byte) {
	var decoded strings.Builder
	decoded.Grow(to - from)
	for rest := s.text[from:to]; rest != ""; {
		plain := strings.IndexByte(rest, lead)
		if plain < 0 {
			decoded.WriteString(rest)
			break
		}
		c, size := unescape(rest[plain:])
		decoded.WriteString(rest[:plain])
		decoded.WriteByte(c)
		rest = rest[plain+size:]
	}

	// The secrets are in order and apart, so one walk over the text finds where each of their bytes came from.
	position := from
	offset := 0
	advance := func(target int) int {
		for ; offset < target; offset++ {
			size := 1
			if s.text[position] == lead {
				_, size = unescape(s.text[position:to])
			}
			position += size
		}
		return position
	}
	for _, secret := range s.inside(decoded.String()) {
		start := advance(secret.start)
		s.found = append(s.found, span{start, advance(secret.end)})
	}
}

// unescape returns the ASCII character that an escape at the start of a text stands for, and the escape's length.
// If there is no such escape, it returns the first byte. Text that was escaped again has more backslashes,
// and they all go at once.
func unescape(text string) (c byte, size int) {
	if text[0] == '%' {
		if c, ok := hexByte(text[1:]); ok {
			return c, len("%2F")
		}
		return text[0], 1
	}
	if text[0] == '&' {
		return unescapeEntity(text)
	}
	const mostBackslashes = 8
	rest := strings.TrimLeft(text[:min(len(text), mostBackslashes)], `\`)
	size = min(len(text), mostBackslashes) - len(rest)
	rest = text[size:]
	if code, ok := strings.CutPrefix(rest, "u00"); ok {
		if c, ok := hexByte(code); ok {
			return c, size + len("u002F")
		}
	}
	if rest != "" {
		if n := strings.IndexByte(`/"nrt`, rest[0]); n >= 0 {
			return "/\"\n\r\t"[n], size + 1
		}
	}
	return text[0], 1
}

// unescapeEntity is [unescape] for HTML.
func unescapeEntity(text string) (c byte, size int) {
	size = strings.IndexByte(text[:min(len(text), len("&#x0022;"))], ';') + 1
	if decoded := html.UnescapeString(text[:size]); len(decoded) == 1 {
		return decoded[0], size
	}
	return text[0], 1
}

func hexByte(text string) (c byte, ok bool) {
	if len(text) < 2 || !hexBytes[text[0]] || !hexBytes[text[1]] {
		return 0, false
	}
	n, _ := strconv.ParseUint(text[:2], 16, 8)
	return byte(n), n < utf8.RuneSelf
}
