package media

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/http"
	"strings"

	"zero-mcp/spec/prose"
)

// OctetStream is the media type of bytes of no known kind.
const OctetStream = "application/octet-stream"

// IsBinary reports whether content of a media type is never text.
func IsBinary(mediaType string) bool {
	base := Base(mediaType)
	family, _, _ := strings.Cut(base, "/")
	switch family {
	case "image", "audio", "video", "font":
		return !strings.HasSuffix(base, "xml")
	}
	return prose.HasAnySuffix(base, "zip", "tar", "pdf", "protobuf", "wasm", "compressed", "msword") ||
		strings.Contains(base, "officedocument")
}

// ErrNotBase64 is for a file that has to be in base64 and is not.
var ErrNotBase64 = errors.New("is not valid base64")

// File returns the bytes that a file argument stands for, and their media type. Declared holds
// the types that the contract gives the file, separated by commas, and may be empty.
//
// The argument is base64 if every declared type is binary, if it is a data URL, or if it decodes
// to a binary format that has a signature. Otherwise it is the file's text: a key or a digest
// looks like base64 too, and must arrive as it was given.
func File(argument, declared string) (content []byte, mediaType string, err error) {
	encoded, stated, isDataURL := cutDataURL(argument)
	content, err = decodeBase64(encoded)
	sniffed := Base(http.DetectContentType(content))
	switch {
	case err == nil && IsBinary(sniffed) && hasLongSignature(sniffed) && !isText(declared):
		return content, chooseType(declared, cmp.Or(stated, sniffed)), nil
	case !isDataURL && !AllBinary(declared):
		return []byte(argument), chooseType(declared, ""), nil
	case err != nil:
		return nil, "", ErrNotBase64
	}
	return content, chooseType(declared, stated), nil
}

// isText reports whether a file is declared to be text and nothing else.
func isText(declared string) bool {
	return strings.HasPrefix(Base(declared), "text/") && !strings.Contains(declared, ",")
}

// hasLongSignature leaves out the formats whose first bytes a random key has once in thousands of times.
func hasLongSignature(mediaType string) bool {
	return mediaType != "image/bmp" && mediaType != "audio/mpeg"
}

// AllBinary reports whether a list of media types, separated by commas, has binary ones alone.
func AllBinary(declared string) bool {
	for mediaType := range strings.SplitSeq(declared, ",") {
		if !IsBinary(mediaType) {
			return false
		}
	}
	return true
}

// cutDataURL returns the payload and the media type of a data URL in base64 (RFC 2397), or else s itself.
func cutDataURL(s string) (payload, mediaType string, found bool) {
	header, payload, found := strings.Cut(s, ";base64,")
	if !found || !strings.HasPrefix(header, "data:") || strings.ContainsAny(header, " \r\n") {
		return s, "", false
	}
	return payload, Base(strings.TrimPrefix(header, "data:")), true
}

func decodeBase64(s string) ([]byte, error) {
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(s, "=\r\n"))
}

// chooseType returns the declared type that covers the content's own, which may be unknown, or else the first one.
func chooseType(declared, own string) string {
	if !isConcrete(own) {
		own = ""
	}
	first := ""
	for candidate := range strings.SplitSeq(cmp.Or(declared, "*/*"), ",") {
		candidate = strings.TrimSpace(candidate)
		family, isRange := strings.CutSuffix(Base(candidate), "*")
		switch {
		case own != "" && isRange && (family == "*/" || strings.HasPrefix(own, family)):
			return own
		case !isConcrete(candidate):
		case Base(candidate) == own:
			return candidate
		default:
			first = cmp.Or(first, candidate)
		}
	}
	return cmp.Or(first, OctetStream)
}

// isConcrete reports whether a media type is one that a Content-Type header can hold.
func isConcrete(mediaType string) bool {
	unfit := func(r rune) bool { return r == '*' || r < ' ' || r > '~' }
	return strings.Contains(mediaType, "/") && !strings.ContainsFunc(mediaType, unfit)
}
