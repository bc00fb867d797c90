package catalogue

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
)

// Summary says in one line how the offered tools of two catalogues differ.
func Summary(old, next *Catalogue) string {
	was := old.NamesUpTo(policy.Destructive)
	is := next.NamesUpTo(policy.Destructive)
	changed := slices.DeleteFunc(lists.Shared(is, was), func(name string) bool {
		return bytes.Equal(old.Entry(old.Find(name)), next.Entry(next.Find(name)))
	})
	var parts []string
	note := func(names []string, verb string) {
		if len(names) > 0 {
			parts = append(parts, fmt.Sprintf("%d %s (%s)", len(names), verb, prose.FirstFew(names, 5)))
		}
	}
	note(lists.Without(is, was), "added")
	note(lists.Without(was, is), "removed")
	note(changed, "changed")
	return prose.Count(len(is), "tool") + ", " + cmp.Or(strings.Join(parts, ", "), "listed as before")
}
