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
	was, is := old.NamesUpTo(policy.Destructive), next.NamesUpTo(policy.Destructive)
	added := lists.Without(is, was)
	changed := slices.DeleteFunc(lists.Without(is, added), func(name string) bool {
		return bytes.Equal(old.Entry(old.Find(name)), next.Entry(next.Find(name)))
	})
	var parts []string
	for i, names := range [...][]string{added, lists.Without(was, is), changed} {
		if len(names) == 0 {
			continue
		}
		shown := strings.Join(names[:min(len(names), 5)], ", ")
		if len(names) > 5 {
			shown += ", …"
		}
		parts = append(parts, fmt.Sprintf("%d %s (%s)", len(names), [...]string{"added", "removed", "changed"}[i], shown))
	}
	return fmt.Sprintf("%s, %s", prose.Count(len(is), "tool"), cmp.Or(strings.Join(parts, ", "), "listed as before"))
}
