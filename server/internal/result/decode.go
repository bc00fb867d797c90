package result

import (
	"bytes"
	"encoding/binary"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"zero-mcp/httpclient"
	"zero-mcp/spec/media"
)

// decode returns a response's body, as UTF-8 if it is text, and its media type, which it sniffs if none is useful.
func decode(resp *httpclient.Response) (data []byte, mediaType string) {
	if text, framed := withoutFrames(resp.Body); framed {
		return text, "text/plain"
	}
	contentType := resp.Header.Get("Content-Type")
	data = resp.Body
	mediaType = media.Base(contentType)
	if !IsText(mediaType) {
		// Logs and manifests come under many names, and a model refuses an image that is not of its stated type.
		sniffed := media.Base(http.DetectContentType(data))
		if mediaType == "" || isImage(sniffed) || sniffed == "text/html" || IsText(sniffed) && utf8.Valid(data) {
			mediaType = sniffed
		}
	}
	if strings.Contains(contentType, ";") && IsText(mediaType) {
		_, params, _ := mime.ParseMediaType(contentType) // one that is malformed names no charset
		if charset, err := htmlindex.Get(params["charset"]); err == nil && charset != unicode.UTF8 {
			data, _ = charset.NewDecoder().Bytes(data) // what has no meaning is replaced
		}
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), mediaType
}

// withoutFrames returns the text of Docker's multiplexed stream, in which each write follows a header of
// eight bytes: the stream's number, three zeros and the length. A stream that is still open may end anywhere.
func withoutFrames(data []byte) (text []byte, framed bool) {
	const headerSize, lastStream = 8, 3
	startsFrame := func() bool {
		return len(data) >= headerSize && data[0] <= lastStream && string(data[1:4]) == "\x00\x00\x00"
	}
	if !startsFrame() {
		return nil, false
	}
	text = make([]byte, 0, len(data))
	for startsFrame() {
		size := int64(binary.BigEndian.Uint32(data[4:]))
		data = data[headerSize:]
		size = min(size, int64(len(data)))
		text = append(text, data[:size]...)
		data = data[size:]
	}
	return text, len(data) < headerSize && len(text) > 0 && bytes.IndexByte(text[:min(len(text), 512)], 0) < 0
}

// IsText reports whether a media type, without parameters, is shown as text.
func IsText(mediaType string) bool {
	return strings.HasPrefix(mediaType, "text/") || media.IsJSON(mediaType) || media.IsStream(mediaType) ||
		strings.HasSuffix(mediaType, "xml") || strings.HasSuffix(mediaType, "yaml") ||
		strings.HasPrefix(mediaType, "application/vnd.docker.") && strings.HasSuffix(mediaType, "-stream")
}

// isImage reports whether models can look at a media type.
func isImage(mediaType string) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType)
}
