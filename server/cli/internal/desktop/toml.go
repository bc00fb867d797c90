package desktop

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlFormat is TOML, where a table may be a section, an inline table or a set of dotted keys.
// It writes only keys that need no quotes.
type tomlFormat struct{}

func (tomlFormat) decode(text string) (map[string]any, error) {
	tree := map[string]any{}
	err := toml.Unmarshal([]byte(text), &tree)
	if err == nil {
		return tree, nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if before, _, quotes := strings.Cut(cause, ": strconv."); quotes {
		cause = before
	}
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := at.Position()
		return nil, fmt.Errorf("not valid TOML at line %d, column %d: %s", line, column, cause)
	}
	return nil, fmt.Errorf("not valid TOML: %s", cause)
}

// A tomlItem is a section's header, or a key with its value.
type tomlItem struct {
	path     []string // from the root
	depth    int      // how much of path names the section or inline table that it is written in
	header   bool
	inline   bool // it is inside an inline table
	start    int
	end      int        // past the value, or past a header's key
	value    int        // where the value starts
	elements []tomlItem // the extents of a list's strings, by index
}

// tomlItems lists the file in order, with the members of an inline table after their table.
func tomlItems(text string) (items []tomlItem) {
	var add func(node *unstable.Node, table []string, inline bool)
	add = func(node *unstable.Node, table []string, inline bool) {
		item := tomlItem{path: slices.Clone(table), depth: len(table), inline: inline}
		for keys := node.Key(); keys.Next(); {
			key := keys.Node()
			if len(item.path) == len(table) {
				item.start = int(key.Raw.Offset)
			}
			item.path = append(item.path, string(key.Data))
			item.end = int(key.Raw.Offset + key.Raw.Length)
		}
		if node.Kind != unstable.KeyValue {
			item.header = true
			item.depth = len(item.path)
			items = append(items, item)
			return
		}
		item.value = skip(text, item.end, blanks+"=")
		item.end = int(node.Raw.Offset + node.Raw.Length)
		if node.Value().Kind == unstable.Array {
			for elements := node.Value().Children(); elements.Next(); {
				raw := elements.Node().Raw
				element := tomlItem{start: int(raw.Offset), end: int(raw.Offset + raw.Length)}
				item.elements = append(item.elements, element)
			}
		}
		items = append(items, item)
		if node.Value().Kind == unstable.InlineTable {
			for members := node.Value().Children(); members.Next(); {
				add(members.Node(), item.path, true)
			}
		}
	}

	var parser unstable.Parser
	var section []string
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			add(node, section, false)
		} else {
			add(node, nil, false)
			section = items[len(items)-1].path
		}
	}
	return items
}

// shared counts the keys that the item's path has in common with path.
func (it tomlItem) shared(path []string) (n int) {
	for n < len(path) && n < len(it.path) && path[n] == it.path[n] {
		n++
	}
	return n
}

func (it tomlItem) under(path []string) bool {
	return it.shared(path) == len(path)
}

// tomlFind returns the first item at or under path.
func tomlFind(items []tomlItem, path []string) (tomlItem, int) {
	i := slices.IndexFunc(items, func(it tomlItem) bool { return it.under(path) })
	if i < 0 {
		return tomlItem{}, i
	}
	return items[i], i
}

func (tomlFormat) offset(text string, path []string) int {
	for items := tomlItems(text); len(path) > 0; path = path[:len(path)-1] {
		if it, i := tomlFind(items, path); i >= 0 {
			return it.start
		}
	}
	return 0
}

func (tomlFormat) set(text string, path []string, value any) string {
	items := tomlItems(text)
	if it, i := tomlFind(items, path); i >= 0 && !it.header && len(it.path) == len(path) {
		return splice(text, it.value, it.end, literal(value))
	}

	// The key goes after the last item that is written in the table nearest to it.
	var near tomlItem
	nearest := 0
	for _, it := range items {
		if n := it.shared(path); n >= it.depth && n >= nearest {
			near = it
			nearest = n
		}
	}
	pair := func(depth int) string { return strings.Join(path[depth:], ".") + " = " + literal(value) }
	nl := newline(text)
	parent := path[:len(path)-1]
	switch {
	case !near.header && nearest > 0 && nearest == len(near.path): // an empty inline table
		return splice(text, near.value+1, near.value+1, " "+pair(nearest)+" ")
	case near.inline:
		return splice(text, near.end, near.end, ", "+pair(near.depth))
	case nearest == len(parent) || nearest > near.depth: // its own section, or dotted keys
		at := lineEnd(text, near.end)
		return splice(text, at, at, indentation(text, near.start)+pair(near.depth)+nl)
	}
	section := "[" + strings.Join(parent, ".") + "]" + nl + pair(len(parent)) + nl
	switch {
	case text == "":
		return section
	case nearest > 1: // next to the entry's own section
		at := lineEnd(text, near.end)
		return splice(text, at, at, nl+section)
	}
	return text + nl + section
}

// tomlPrepend puts an item first in the list at path, and keeps the comments among the others.
func tomlPrepend(text string, path []string, item string) string {
	it, _ := tomlFind(tomlItems(text), path)
	if it.header { // a list of sections: left as it is, for the document to refuse
		return text
	}
	return splice(text, it.value+1, it.value+1, literal(item)+", ")
}

// tomlWithout takes a string out of the list at path, and keeps the comments among the others.
func tomlWithout(text string, path []string, index int) string {
	it, _ := tomlFind(tomlItems(text), path)
	start, end := tomlWithComma(text, it.elements[index])
	return splice(text, start, end, "")
}

func (tomlFormat) remove(text string, path []string) string {
	for {
		items := tomlItems(text)
		it, i := tomlFind(items, path)
		if i < 0 {
			return text
		}
		start := lineStart(text, it.start)
		end := lineEnd(text, it.end)
		switch {
		case it.inline:
			start, end = tomlWithComma(text, it)
		case it.header:
			for _, next := range items[i+1:] {
				if next.header {
					break
				}
				end = max(end, lineEnd(text, next.end))
			}
			// One of the blank lines around the section goes with it.
			if start > 0 && isBlank(text[lineStart(text, start-1):start]) {
				start = lineStart(text, start-1)
			} else if start == 0 && isBlank(text[end:lineEnd(text, end)]) {
				end = lineEnd(text, end)
			}
		}
		text = splice(text, start, end, "")
	}
}

// tomlWithComma returns the extent of a member of an inline table or a list, and of one comma beside it.
func tomlWithComma(text string, it tomlItem) (start, end int) {
	before := skipBack(text, it.start, blanks)
	after := skip(text, it.end, blanks)
	switch {
	case text[after] == ',':
		return it.start, skip(text, after+1, blanks)
	case text[before-1] == ',':
		return before - 1, it.end
	}
	return before, after
}
