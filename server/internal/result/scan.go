package result

import (
	"bytes"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"

	"zero-mcp/spec/jsonval"
)

// A scanner finds where the parts of a JSON value begin and end, and checks them on the way.
type scanner struct {
	jsontext.Decoder
	input bytes.Buffer
}

var scanners = sync.Pool{New: func() any { return new(scanner) }}

// A visitor gets the JSON of a part and of its key, and how many parts it has in turn. False ends the scan there.
type visitor func(key, raw string, count int) bool

// checkParts is [scanParts] for text that may not be JSON. Visit may be nil.
func checkParts(raw string, visit visitor) (end, count int, err error) {
	s := scanners.Get().(*scanner)
	defer scanners.Put(s)
	// From a bytes.Buffer, the decoder reads in place and changes nothing.
	s.input = *bytes.NewBuffer(unsafe.Slice(unsafe.StringData(raw), len(raw))) //nolint:gosec // only read
	s.Reset(&s.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	count, err = s.parts(raw, visit)
	end = int(s.InputOffset())
	// A scanner in the pool must not keep the reply alive.
	s.input = bytes.Buffer{}
	s.Reset(&s.input)
	return end, count, err
}

// asString returns bytes that will not change as a string. A copy would double what a 50 MB reply takes.
func asString(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data)) //nolint:gosec // no caller changes them
}

func (s *scanner) parts(raw string, visit visitor) (count int, err error) {
	kind := s.PeekKind()
	if kind != '{' && kind != '[' {
		_, err = s.ReadValue()
		return 0, err
	}
	_, err = s.ReadToken()
	for next := s.PeekKind(); err == nil && next != '}' && next != ']'; next = s.PeekKind() {
		var key string
		if kind == '{' {
			name, err := s.ReadValue()
			if err != nil {
				return 0, err
			}
			end := int(s.InputOffset())
			key = raw[end-len(name) : end]
		}
		count++
		if visit == nil {
			_, err = s.ReadValue()
			continue
		}
		start := s.InputOffset()
		parts, err := s.parts(raw, nil)
		if err != nil || !visit(key, strings.TrimLeft(raw[start:s.InputOffset()], ",: \t\r\n"), parts) {
			return count, err
		}
	}
	if err == nil {
		_, err = s.ReadToken()
	}
	return count, err
}

// scanParts visits the parts of an array or an object that has been checked, and returns the position
// after the last one visited. As it checks nothing, a reply is walked in half the time.
func scanParts(raw string, visit visitor) (end int) {
	end = 1
	for {
		start := skipSeparators(raw, end)
		if raw[start] == ']' || raw[start] == '}' {
			return end
		}
		var key string
		if raw[0] == '{' {
			key = raw[start:endOfString(raw, start)]
			start = skipSeparators(raw, start+len(key))
		}
		var count int
		end, count = endOfValue(raw, start)
		if !visit(key, raw[start:end], count) {
			return end
		}
	}
}

func isSeparator(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

func skipSeparators(raw string, i int) int {
	for isSeparator(raw[i]) {
		i++
	}
	return i
}

func endOfString(raw string, start int) int {
	i := start + 1
	for raw[i] != '"' {
		if raw[i] == '\\' {
			i++
		}
		i++
	}
	return i + 1
}

// endOfValue returns the end of a part, and how many parts it has in turn.
func endOfValue(raw string, start int) (end, count int) {
	switch raw[start] {
	case '"':
		return endOfString(raw, start), 0
	case '[', '{':
		return endOfParts(raw, start)
	}
	end = start
	for !isSeparator(raw[end]) && raw[end] != ']' && raw[end] != '}' {
		end++
	}
	return end, 0
}

func endOfParts(raw string, start int) (end, count int) {
	end = skipSeparators(raw, start+1)
	if raw[end] != ']' && raw[end] != '}' {
		count = 1
	}
	for depth := 1; depth > 0; end++ {
		switch raw[end] {
		case '"':
			end = endOfString(raw, end) - 1
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case ',':
			if depth == 1 {
				count++
			}
		}
	}
	return end, count
}

// startOfParts returns the start of the array or object that ends a text.
func startOfParts(raw string) int {
	depth := 0
	for i := len(raw) - 1; ; i-- {
		switch raw[i] {
		case '"':
			i = startOfString(raw, i)
		case ']', '}':
			depth++
		case '[', '{':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
}

// startOfString returns the start of the string whose closing quote is at end.
// Any other quote in it follows a backslash, and its opening one cannot.
func startOfString(raw string, end int) int {
	i := end - 1
	for raw[i] != '"' || raw[i-1] == '\\' {
		i--
	}
	return i
}

// unquote returns the text of a string that has been scanned.
func unquote(raw string) string {
	if strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	// Invalid UTF-8 is replaced, which is all that the error says.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(raw)), raw)
	return asString(text)
}

// appendText appends the redacted text of a string, as it came if it needs no more.
func appendText(out []byte, text, raw string) []byte {
	if text == raw[1:len(raw)-1] {
		return append(out, raw...)
	}
	return jsonval.AppendQuote(out, text)
}
