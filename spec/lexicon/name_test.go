package lexicon

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"listVPCs":          "list vpcs",
		"HTTPServerURL":     "http server url",
		"db-pw":             "db pw",
		"Organização_Nova":  "organizacao nova",
		"pass\u200Bword":    "password",
		"ｐａｓｓｗｏｒｄ":          "password",
		"x-zero.permission": "x zero permission",
	} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("Words(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestCaseStyleDoesNotChangeTheWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-z]{3,8}`), 1, 5).Draw(t, "words")
		pascal := ""
		for _, word := range words {
			pascal += strings.ToUpper(word[:1]) + word[1:]
		}
		snake := strings.Join(words, "_")
		sense := &Sense{english: strings.Join(words, "")}
		for _, name := range []string{snake, strings.ToUpper(snake), strings.Join(words, "-"), pascal, words[0][:1] + pascal[1:]} {
			if !slices.Equal(Words(name), words) || !sense.Is(name) || sense.Is(name+"x") {
				t.Fatalf("%q has the words %q, want %q", name, Words(name), words)
			}
		}
	})
}
