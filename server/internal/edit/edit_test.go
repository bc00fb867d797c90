package edit

import "testing"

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
