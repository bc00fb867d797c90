package edit

import (
	"strings"
	"testing"
)

// Every line carries its surroundings, so long ones would multiply a text's size by its number of lines.
func TestSurroundingsDoNotGrowWithTheText(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	for name, text := range map[string]string{
		"a section":     "[" + long + "]\nvalue: 1\n",
		"a parent":      long + ":\n  value: 1\n",
		"a pair's name": "name: " + long + "\nvalue: 1\n",
	} {
		line := splitLines(text)[1]
		if size := len(line.identity()); size > 100 {
			t.Errorf("beside %s, a line's identity takes %d bytes", name, size)
		}
		other := splitLines(strings.Replace(text, "x", "y", 1))[1]
		if line.identity() == other.identity() {
			t.Errorf("a line is the same beside %s that starts differently", name)
		}
	}
}
