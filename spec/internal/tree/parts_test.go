package tree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pb33f/go-yaml"
)

// spell writes a tree with the long scalars as their lengths.
func spell(n *yaml.Node) string {
	if len(n.Value) > 100 {
		return fmt.Sprint(len(n.Value))
	}
	text := n.Value
	for _, child := range n.Content {
		text += "(" + spell(child) + ")"
	}
	return text
}

func TestLargeDocumentsReadAsSmallOnesDo(t *testing.T) {
	padding := strings.Repeat("x", 2*largePart)
	for _, text := range []string{
		`{"v": 1, "a": {"p": "PAD", "q": "}\"{"}, "w": [{}], "b": {"p": "PAD"}, "z": {}}`,
		`{"a": {"p": "PAD", "first": 1}, "a": {"p": "PAD", "last": 1}}`,
		`{"a": {"p": "PAD" /* } " */, "q": 1}, /* "c": { */ "b": {"p": "PAD"}}`,
		`{/* "c": 1, */ "a": {"p": "PAD"}, "b": {}}`,
		"{\"a\": {\"p\": \"PAD\" # }\n, \"q\": 1}}",
		`{a: {"p": &p "PAD"}, "b": {"p": "PAD", "q": *p}}`,
		`{"a": {"p": "PAD"} "b": 1}`,
		`{"a": {"p": "PAD"}, "b": {"p": "PAD"`,
	} {
		read := func(pad string) string {
			doc, err := Parse([]byte(strings.ReplaceAll(text, "PAD", pad)))
			if err != nil {
				return "an error"
			}
			return spell(doc.Root)
		}
		if got, want := read(padding), read(fmt.Sprint(len(padding))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if parseInParts([]byte(`{"a": {"p": "`+padding+`"}}`)) == nil {
		t.Error("plain JSON is not parsed in parts")
	}
}
