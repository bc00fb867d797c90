package tree

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/datamodel"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxValues bounds the keys and values of a document, with its YAML aliases
// expanded. Each takes far more memory than the bytes that spell it.
const MaxValues = 4_000_000

// The errors of [Parse]. Any other one is the parser's own, about the syntax.
var (
	ErrEmpty   = errors.New("it is empty")
	ErrMarkup  = errors.New("it is a web page, such as a login or maintenance page")
	ErrNotUTF8 = errors.New("it is not in UTF-8. Save it in that encoding")
	// ErrLimit and ErrMisread are wrapped, with the details.
	ErrLimit   = fmt.Errorf("the limit of %d million values", MaxValues/1_000_000)
	ErrMisread = errors.New("YAML would misread it")
)

// Parse reads JSON, JSON with comments or YAML.
//
// Only libopenapi's parser is used. Its model silently drops a parameter or a body whose reference dangles,
// which would leave a tool that lacks an input, and takes 3 to 7 times as long as a whole compilation.
func Parse(data []byte) (*Document, error) {
	data, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	trimmed := bytes.TrimSpace(data)
	switch {
	case len(trimmed) == 0:
		return nil, ErrEmpty
	case trimmed[0] == '<':
		return nil, ErrMarkup
	case trimmed[0] == '{':
		data = trimmed // JSON may have tabs around it, where YAML may not
	}
	if countValues(data) > MaxValues {
		return nil, fmt.Errorf("it has more than %w", ErrLimit)
	}

	doc, err := parse(data)
	if errors.Is(err, ErrLimit) {
		return nil, err
	}
	if err == nil && !mayHaveComments(trimmed, doc) {
		return doc, nil
	}
	if !utf8.Valid(data) {
		return nil, ErrNotUTF8
	}
	if plain := simplify(data); !bytes.Equal(plain, data) {
		return parse(plain)
	}
	return doc, err
}

// mayHaveComments reports whether a text looks like JSON and has been read as YAML,
// which takes a comment for a part of the next key, or the whole text for one string.
func mayHaveComments(text []byte, doc *Document) bool {
	startsWithOne := bytes.HasPrefix(text, []byte("//")) || bytes.HasPrefix(text, []byte("/*"))
	return startsWithOne || text[0] == '{' && doc.unquoted
}

// toUTF8 honours a byte order mark, and leaves a file without one as it is.
func toUTF8(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] < 0xEF {
		return data, nil
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// countValues bounds the values of a document by its punctuation, before they are allocated.
func countValues(data []byte) int {
	if len(data) <= MaxValues {
		return len(data)
	}
	marks := ",:[-?"
	if data[0] == '{' {
		marks = ",:[" // the others make values in YAML's block style only
	}
	count := 0
	for _, mark := range []byte(marks) {
		count += bytes.Count(data, []byte{mark})
	}
	return count
}

func parse(data []byte) (*Document, error) {
	root, err := parseSyntax(data)
	if err != nil {
		return nil, err
	}
	var s settler
	size := s.settle(root)
	if size > MaxValues && s.anchors != nil {
		return nil, fmt.Errorf("its YAML aliases expand past %w", ErrLimit)
	}
	if s.misread != nil {
		return nil, s.misread
	}
	doc := NewDocument(root)
	doc.aliased = s.anchors != nil
	doc.unquoted = s.unquoted
	return doc, nil
}

// parseSyntax returns the root, or an empty one for a document that is no mapping.
func parseSyntax(data []byte) (*yaml.Node, error) {
	root := parseInParts(data)
	if root == nil {
		root = parseMapping(data)
	}
	if root == nil {
		return Mapping(), yaml.Unmarshal(data, new(yaml.Node))
	}
	return root, nil
}

// parseMapping returns nil for text that is faulty or no mapping.
func parseMapping(data []byte) *yaml.Node {
	// Without the bypass it would refuse an overlay. With it, a syntax error gives a document of one string.
	config := &datamodel.DocumentConfiguration{SkipJSONConversion: true, BypassDocumentCheck: true}
	info, err := datamodel.ExtractSpecInfoWithConfig(data, config)
	if err != nil || len(info.RootNode.Content) != 1 || info.RootNode.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return info.RootNode.Content[0]
}

// simplify rewrites what a YAML parser refuses or misreads. JSON keeps its meaning, whatever its layout,
// escapes and comments. In YAML, where stray control characters cannot be escaped, they are dropped.
func simplify(data []byte) []byte {
	data = bytes.TrimPrefix(data, []byte("%YAML 1.2")) // the parser reads 1.2, and yet refuses to be told so
	compact, err := compactJSON(data)
	isJSON := err == nil
	if isJSON {
		data = compact
	} else {
		data = untab(data)
	}
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		switch {
		case isJSON && (isControl(r) || r == 0x2028 || r == 0x2029 || r == 0xFEFF):
			out = fmt.Appendf(out, `\u%04x`, r)
		case !isControl(r):
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// maxJSONDepth is the YAML parser's own limit. hujson has none, and would exhaust the stack.
const maxJSONDepth = 10_000

func compactJSON(data []byte) ([]byte, error) {
	options := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	compact, err := jsontext.AppendFormat(nil, data, options...)
	if err == nil || nesting(data) > maxJSONDepth {
		return compact, err
	}
	// It works in place, and a comment on the last line needs its end.
	data, err = hujson.Standardize(append(bytes.Clone(data), '\n'))
	if err != nil {
		return nil, err
	}
	return jsontext.AppendFormat(nil, data, options...)
}

// nesting returns the depth of the brackets outside JSON's strings and comments.
func nesting(data []byte) int {
	deepest := 0
	depth := 0
	end := "" // of the string or comment in hand
	for i := 0; i < len(data); i++ {
		switch {
		case end == `"` && data[i] == '\\':
			i++
		case end != "":
			if bytes.HasPrefix(data[i:], []byte(end)) {
				i += len(end) - 1
				end = ""
			}
		case data[i] == '"':
			end = `"`
		case bytes.HasPrefix(data[i:], []byte("//")):
			end = "\n"
		case bytes.HasPrefix(data[i:], []byte("/*")):
			end = "*/"
			i++
		case data[i] == '[' || data[i] == '{':
			depth++
			deepest = max(deepest, depth)
		case data[i] == ']' || data[i] == '}':
			depth--
		}
	}
	return deepest
}

// isControl reports whether YAML forbids a character.
func isControl(r rune) bool {
	if r < ' ' {
		return r != '\t' && r != '\n' && r != '\r'
	}
	return 0x7F <= r && r <= 0x9F || r == 0xFFFE || r == 0xFFFF
}

// untab rewrites YAML that is indented with tabs. Where spaces indent it too, a tab's width would
// be a guess, so only the lines that have nothing else are changed.
func untab(data []byte) []byte {
	onlyTabs := !bytes.Contains(data, []byte("\n "))
	out := make([]byte, 0, len(data))
	for line := range bytes.Lines(data) {
		if onlyTabs || len(bytes.TrimSpace(line)) == 0 {
			indent := len(line) - len(bytes.TrimLeft(line, " \t"))
			out = append(out, bytes.ReplaceAll(line[:indent], []byte("\t"), []byte("  "))...)
			line = line[indent:]
		}
		out = append(out, line...)
	}
	return out
}
