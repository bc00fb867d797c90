package edit

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

func TestAnExemptionCoversOnlyItsOwnPlace(t *testing.T) {
	for _, c := range []struct {
		exempt, asked Path
		want          bool
	}{
		{Path{"a"}, Path{"a", "b"}, true},
		{Path{"a", "b"}, Path{"a"}, false},
		{Path{""}, Path{"exposure"}, false},
		{Path{"a\x00b"}, Path{"a", "b"}, false},
		{Path{`a" "b`}, Path{"a", "b"}, false},
	} {
		e := &Edit{exempt: map[string]bool{c.exempt.key(): true}}
		if got := e.Exempts(c.asked); got != c.want {
			t.Errorf("with %q exempt, Exempts(%q) = %v", c.exempt, c.asked, got)
		}
	}
}

func planPatch(t *testing.T, stored string, count int, operation string) error {
	t.Helper()
	operations := make([]string, count)
	for i := range operations {
		operations[i] = fmt.Sprintf(operation, i)
	}
	body, errBody := jsonval.Parse([]byte("[" + strings.Join(operations, ",") + "]"))
	raw, errRaw := jsonval.Parse([]byte(stored))
	if err := errors.Join(errBody, errRaw); err != nil {
		t.Fatal(err)
	}
	write := Write{Body: body, Schema: new(schema.Flat), Protected: func(any) []Path { return nil }}
	_, err := Plan(write, Resource{Raw: raw, Redact: func(value any) (any, error) { return value, nil }})
	return err
}

func TestAPatchIsBounded(t *testing.T) {
	const (
		small   = `{"a":{"b":1}}`
		doubles = `{"op":"copy","from":"/a","path":"/a/k%d"}`
		adds    = `{"op":"add","path":"/a/k%d","value":"x"}`
		repeats = `{"op":"copy","from":"/text","path":"/k%d"}`
	)
	long := `{"text":"` + strings.Repeat("x", 1<<20) + `"}`
	for _, c := range []struct {
		stored    string
		count     int
		operation string
		refused   bool
	}{
		{small, 10, doubles, false},
		{small, 21, doubles, true},
		{small, 3000, adds, false},
		{small, 10_000, adds, true},
		{long, 10, repeats, false},
		{long, 1000, repeats, true},
	} {
		err := planPatch(t, c.stored, c.count, c.operation)
		refused := err != nil && strings.Contains(err.Error(), "too much")
		if refused != c.refused || err != nil && !refused {
			t.Errorf("%d of %s: %v", c.count, c.operation, err)
		}
	}
}
