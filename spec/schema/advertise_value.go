package schema

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/spec/media"
	"zero-mcp/spec/prose"
)

// The sizes in bytes up to which an enum is short or medium. See [detail].
const (
	shortEnum  = 300
	mediumEnum = 1500
)

// values writes a description, and the keywords of s that bear on the type t.
func (a *advertiser) values(s *Flat, t Types, description string, at place) {
	if a.detail < constraints {
		a.text("description", description)
		return
	}
	enum, note := a.enumOf(s, t, at)
	a.text("description", prose.Join(description, note))
	if enum != nil {
		a.raw(`,"enum":[`)
		for _, value := range enum {
			a.comma()
			a.raw(value)
		}
		a.raw("]")
	}
	for _, b := range s.Bounds {
		if boundType(b.Keyword)&t != 0 && (a.Full || !b.isIdle()) {
			a.keyword(b.Keyword)
			a.raw(b.JSON)
		}
	}
	if t == String && s.Portable {
		a.text("pattern", s.Pattern)
	}
	if t == String && s.HasStandardFormat() {
		a.text("format", s.Format)
	}
	if s.hasUsefulDefault(t) {
		a.keyword("default")
		a.raw(s.Default)
	}
}

// enumOf returns the values of one type to show as an enum, or else a sentence that stands for them.
// Gemini's API refuses a whole request over an enum that has anything but strings, or an empty one.
func (a *advertiser) enumOf(s *Flat, t Types, at place) (enum []string, note string) {
	size := 0
	for _, value := range s.Enum {
		if typeOf(value)&t != 0 {
			enum = append(enum, value)
			size += len(value) + len(",")
		}
	}
	fitsAsMedium := size <= mediumEnum && a.detail >= at.words
	hasRoom := size <= shortEnum || fitsAsMedium || a.detail >= longEnums
	switch {
	case a.Full && hasRoom:
		return enum, ""
	case enum == nil, t == Null, t == Boolean && len(enum) == 2:
		return nil, ""
	case !hasRoom:
		examples := prose.Clip(strings.Join(enum[:min(len(enum), 3)], ", "), 100)
		return nil, fmt.Sprintf("One of %s, such as %s.", prose.Count(len(enum), "value"), examples)
	case t == String && !slices.Contains(enum, `""`):
		return enum, ""
	case len(enum) == 1:
		return nil, "Must be " + enum[0] + "."
	}
	return nil, "One of " + strings.Join(enum, ", ") + "."
}

// isIdle reports whether a bound tells a caller nothing: a count of at least 0, or the range of a machine's integer.
func (b Bound) isIdle() bool {
	switch b.Keyword {
	case "minLength", "minItems", "minProperties":
		return b.JSON == "0"
	case "minimum", "maximum", "maxLength", "maxItems":
		switch strings.TrimPrefix(b.JSON, "-") {
		case "2147483647", "2147483648", "4294967295", "9007199254740991",
			"9223372036854775807", "9223372036854775808", "9223372036854776000",
			"18446744073709551615", "18446744073709552000":
			return true
		}
	}
	return false
}

// hasUsefulDefault reports whether the default is short, not empty, and a value that s allows as the type t.
func (s *Flat) hasUsefulDefault(t Types) bool {
	const longest = 40
	if s.Default == "" || s.Default == `""` || len(s.Default) > longest {
		return false
	}
	return typeOf(s.Default)&^t == 0 && (s.Enum == nil || slices.Contains(s.Enum, s.Default))
}

// HasStandardFormat reports whether the format is one of JSON Schema's that clients know.
func (s *Flat) HasStandardFormat() bool {
	switch s.Format {
	case "date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid":
		return true
	}
	return false
}

// fileNote says how to give a file's content, as [media.File] reads it. It is empty for any other string.
func (s *Flat) fileNote() string {
	switch {
	case !s.IsFile():
		return ""
	case media.AllBinary(s.MediaType):
		return "The " + prose.ClipPart(s.MediaType) + " content, in base64."
	}
	return "The file's content, as text, or if binary as data:TYPE;base64,DATA."
}
