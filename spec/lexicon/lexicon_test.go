package lexicon

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A word with a capital, an accent or a separator would never match, and nothing else would say so.
func TestEveryWordIsSpelledAsWordsGivesIt(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	list := regexp.MustCompile("(?:english|portuguese): +`([^`]*)`")
	checked := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, match := range list.FindAllStringSubmatch(string(source), -1) {
			for word := range strings.FieldsSeq(match[1]) {
				checked++
				if Fold(word) != word {
					t.Errorf("%s: write %q as %q", file, word, Fold(word))
				}
			}
		}
	}
	if checked == 0 {
		t.Error("found no words")
	}
}
