package prose

import (
	"strings"
	"testing"
)

func TestRestates(t *testing.T) {
	tool := []string{"zero", "get", "project"}
	for description, want := range map[string]bool{
		"The unique identifier of the project you want to get.": true,
		"Project's owner ID":          true,
		"Identificador do owner":      true,
		"The owner's name":            false,
		"Not the owner":               false,
		"Owner ID, or 0":              false,
		"The project/owner":           false,
		"所有者":                         false,
		"The owner ID, in lower case": false,
	} {
		if got := Restates(description, tool, "ownerId"); got != want {
			t.Errorf("%q: %v", description, got)
		}
	}
}

func TestBriefEndsAtASentence(t *testing.T) {
	for text, want := range map[string]string{
		"The name of the server. More.":       "The name of the server.",
		"Optional. The server's name. More.":  "Optional. The server's name.",
		"Filter by name (e.g. web). More.":    "Filter by name (e.g. web).",
		"Filter by name, for eg. web. More.":  "Filter by name, for eg. web.",
		"Filtra por nome, p.ex. web. E mais.": "Filtra por nome, p.ex. web.",
	} {
		if got := Brief(text, MaxDescription); got != want {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestVisibleFindsAControlAtAnyOffset(t *testing.T) {
	for _, control := range []string{"\x00", "\x1f", "\x7f", "\u200b", "\x1b[0m"} {
		for offset := range 17 {
			before := strings.Repeat("~", offset)
			after := strings.Repeat(" ", 16)
			if got := Visible(before + control + after); got != before+after {
				t.Errorf("%q at %d: %q", control, offset, got)
			}
		}
	}
}

func TestAnIdentifierIsNamedInEitherLanguage(t *testing.T) {
	for description, want := range map[string]bool{
		"The UUID of the application":      true,
		"O identificador único do projeto": true,
		"O ID do projeto de destino":       false,
	} {
		if got := NamesAnIdentifier(description); got != want {
			t.Errorf("NamesAnIdentifier(%q) = %v", description, got)
		}
	}
}
