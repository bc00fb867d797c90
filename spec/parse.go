package spec

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi"
	"github.com/pb33f/libopenapi/datamodel"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"zero-mcp/spec/internal/tree"
)

var (
	errTooManyValues = fmt.Errorf("it has more than the limit of %d million values", tree.MaxValues/1_000_000)
	errAliases       = fmt.Errorf("its YAML aliases expand past the limit of %d million values", tree.MaxValues/1_000_000)
	errNoVersion     = fmt.Errorf("%w: it has no \"openapi\" version field", ErrNotContract)
)

// toUTF8 honours a byte order mark, and leaves a file without one as it is.
func toUTF8(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] < 0xEF {
		return data, nil
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// checkValues refuses, before it is parsed, a document whose punctuation shows too many values.
func checkValues(data []byte) error {
	if len(data) <= tree.MaxValues {
		return nil
	}
	marks, count := ",:[-?", 0
	if data[0] == '{' {
		marks = ",:[" // the others make values in YAML's block style only
	}
	for _, mark := range []byte(marks) {
		count += bytes.Count(data, []byte{mark})
	}
	if count > tree.MaxValues {
		return errTooManyValues
	}
	return nil
}

// parse returns the document's tree. libopenapi's model is not built on it: one
// dangling reference fails the whole model, and its numbers are float64.
func parse(data []byte) (*yaml.Node, error) {
	switch trimmed := bytes.TrimSpace(data); {
	case len(trimmed) == 0:
		return nil, fmt.Errorf("%w: it is empty", ErrNotContract)
	case trimmed[0] == '<':
		return nil, fmt.Errorf("%w: it is a web page, such as a login or maintenance page", ErrNotContract)
	case trimmed[0] == '{':
		data = trimmed // JSON may have tabs around it, where YAML may not
	}
	info, err := readInfo(data)
	if err != nil {
		if tamed := tame(data); !bytes.Equal(tamed, data) {
			info, err = readInfo(tamed)
		}
	}
	switch {
	case err == nil:
	case !bytes.Contains(data, []byte("openapi")) || strings.Contains(err.Error(), "not supported"):
		return nil, errNoVersion
	case !utf8.Valid(data):
		return nil, errors.New("the contract is not in UTF-8. Save it in that encoding")
	default:
		return nil, fmt.Errorf("the contract is not valid JSON or YAML, or was cut short: %w", err)
	}
	root := info.RootNode.Content[0]
	switch {
	case mayHaveAnchors(data) && expandedSize(root, map[*yaml.Node]int{}) > tree.MaxValues:
		return nil, fmt.Errorf("the contract cannot be read: %w", errAliases)
	case info.SpecFormat == datamodel.OAS2:
		return nil, errors.New("the contract is Swagger 2.0, and OpenAPI 3 is needed. " +
			"Convert it (npx swagger2openapi FILE -o openapi.json) and pass the result to --spec")
	case tree.Field(root, "openapi") == nil:
		return nil, errNoVersion
	case !strings.HasPrefix(info.Version+".", "3."):
		return nil, fmt.Errorf("the contract is OpenAPI %q, and 3.0, 3.1 or 3.2 is needed", info.Version)
	}
	return root, nil
}

func readInfo(data []byte) (*datamodel.SpecInfo, error) {
	doc, err := libopenapi.NewDocumentWithConfiguration(data, &datamodel.DocumentConfiguration{
		SkipJSONConversion: true,
		Logger:             slog.New(slog.DiscardHandler), // the default writes to stdout
	})
	if err != nil {
		return nil, err
	}
	return doc.GetSpecInfo(), nil
}

// tame rewrites what a YAML parser refuses or misreads. JSON keeps its meaning, whatever its
// layout and escapes. In YAML, where stray control characters cannot be escaped, they are dropped.
func tame(data []byte) []byte {
	if !utf8.Valid(data) {
		return data
	}
	data = bytes.TrimPrefix(data, []byte("%YAML 1.2")) // the parser reads 1.2, and yet refuses to be told so
	compact, err := jsontext.AppendFormat(nil, data, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	isJSON := err == nil
	if isJSON {
		data = compact
	} else {
		data = untab(data)
	}
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		switch control := r < ' ' && r != '\t' && r != '\n' && r != '\r' || 0x7F <= r && r <= 0x9F || r == 0xFFFE || r == 0xFFFF; {
		case isJSON && (control || r == 0x2028 || r == 0x2029 || r == 0xFEFF):
			out = fmt.Appendf(out, `\u%04x`, r)
		case !control:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// untab rewrites YAML that is indented with tabs. Where spaces indent it too, a tab's width would
// be a guess, so only the lines that have nothing else are changed.
func untab(data []byte) []byte {
	onlyTabs := !bytes.Contains(data, []byte("\n "))
	out := make([]byte, 0, len(data))
	for line := range bytes.Lines(data) {
		if onlyTabs || len(bytes.TrimSpace(line)) == 0 {
			indent := len(line) - len(bytes.TrimLeft(line, " \t"))
			out, line = append(out, bytes.ReplaceAll(line[:indent], []byte("\t"), []byte("  "))...), line[indent:]
		}
		out = append(out, line...)
	}
	return out
}

// mayHaveAnchors looks for an & where a value may start, to spare most documents a walk of their tree.
func mayHaveAnchors(data []byte) bool {
	for {
		before, after, found := bytes.Cut(data, []byte("&"))
		if !found || len(after) == 0 {
			return false
		}
		if after[0] != ' ' && (len(before) == 0 || strings.IndexByte(" \t\r\n[,:", before[len(before)-1]) >= 0) {
			return true
		}
		data = after
	}
}

// expandedSize returns the size of a tree without its aliases, in values, or a number past maxValues.
func expandedSize(n *yaml.Node, anchors map[*yaml.Node]int) int {
	if n = tree.Unalias(n); n.Anchor != "" {
		if size, seen := anchors[n]; seen {
			return size
		}
		anchors[n] = tree.MaxValues + 1 // for an alias inside its own anchor
	}
	size := 1 + len(n.Value)/64
	for _, child := range n.Content {
		size = min(size+expandedSize(child, anchors), tree.MaxValues+1)
	}
	if n.Anchor != "" {
		anchors[n] = size
	}
	return size
}
