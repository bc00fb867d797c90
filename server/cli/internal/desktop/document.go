package desktop

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A format edits the text of one config language. A path is a list of keys from the root.
// But for decode, its methods are given only text that decodes and that ends its last line.
type format interface {
	// decode gives tables as map[string]any and lists as []any. Its errors quote no value.
	decode(text string) (map[string]any, error)
	// offset finds the key at path.
	offset(text string, path []string) int
	// set writes a string or a list, and creates the tables that lead to it.
	set(text string, path []string, value any) string
	// remove deletes the existing key at path, with everything under it.
	remove(text string, path []string) string
}

// A document is a config being edited. Each edit is made twice, to the text and to the decoded
// tree, and the two must agree. After the first error, edits do nothing and finish reports it.
type document struct {
	format   format
	original string
	text     string // without a byte-order mark, and with its last line ended
	marked   bool   // the file is to start with a byte-order mark
	tree     map[string]any
	edited   bool
	err      error
}

// repeated stands in the tree for the values of a key that its table has more than once.
type repeated struct{}

const byteOrderMark = "\uFEFF"

func parse(f format, original string) *document {
	d := &document{format: f, original: original}
	d.text, d.marked = strings.CutPrefix(original, byteOrderMark)
	if unended(d.text) {
		d.text += newline(d.text)
	}
	number := 0
	for line := range strings.Lines(d.text) {
		number++
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			d.err = fmt.Errorf("line %d: the text is not UTF-8; save the file in that encoding", number)
			return d
		}
	}
	d.tree, d.err = f.decode(d.text)
	return d
}

// finish returns the whole file.
func (d *document) finish() (string, error) {
	if d.err != nil || !d.edited {
		return d.original, d.err
	}
	text := d.text
	if unended(strings.TrimPrefix(d.original, byteOrderMark)) {
		text = withoutEnding(text)
	}
	if d.marked {
		text = byteOrderMark + text
	}
	return text, nil
}

// dropMark removes the byte-order mark, and reports whether there was one.
func (d *document) dropMark() bool {
	if !d.marked {
		return false
	}
	d.marked = false
	d.edited = true
	return true
}

func (d *document) fail(path []string, format string, args ...any) {
	if d.err == nil {
		d.err = d.errorAt(path, fmt.Sprintf(format, args...))
	}
}

func (d *document) errorAt(path []string, cause string) error {
	return fmt.Errorf("line %d: %s", lineNumber(d.text, d.format.offset(d.text, path)), cause)
}

// lookup returns the value at path, or nil if there is none.
func (d *document) lookup(path []string) (any, error) {
	var value any = d.tree
	for i, key := range path {
		table, ok := value.(map[string]any)
		if !ok {
			return nil, d.errorAt(path[:i], dotted(path[:i])+" must be a table of names and values")
		}
		value = table[key]
		if value == nil {
			return nil, nil
		}
		if _, twice := value.(repeated); twice {
			return nil, d.errorAt(path[:i+1], dotted(path[:i+1])+" appears more than once")
		}
	}
	return value, nil
}

// dotted quotes a path for a message.
func dotted(path []string) string { return strconv.Quote(strings.Join(path, ".")) }

func (d *document) get(path []string) (value any) {
	if d.err == nil {
		value, d.err = d.lookup(path)
	}
	return value
}

func (d *document) set(path []string, value any) {
	if old := d.get(path); d.err == nil && !same(old, value) {
		d.parent(path)[path[len(path)-1]] = value
		d.commit(path, d.format.set(d.text, path, value))
	}
}

// include makes item a member of the list at path. Only a TOML config has such a list.
func (d *document) include(path []string, item string) {
	value := d.get(path)
	items, ok := value.([]any)
	switch {
	case value != nil && !ok:
		d.fail(path, "%s must be a list", dotted(path))
	case len(items) == 0:
		d.set(path, list(item))
	case !slices.Contains(items, any(item)):
		d.parent(path)[path[len(path)-1]] = append(list(item), items...)
		d.commit(path, tomlPrepend(d.text, path, item))
	}
}

// exclude takes item out of the list at path, and the list with it if nothing else is there.
func (d *document) exclude(path []string, item string) {
	items, _ := d.get(path).([]any)
	at := slices.Index(items, any(item))
	switch {
	case at < 0:
	case len(items) == 1:
		d.remove(path)
	default:
		d.parent(path)[path[len(path)-1]] = slices.Delete(items, at, at+1)
		d.commit(path, tomlWithout(d.text, path, at))
	}
}

// remove reports whether there was anything at path.
func (d *document) remove(path []string) bool {
	if d.get(path) == nil {
		return false
	}
	delete(d.parent(path), path[len(path)-1])
	d.commit(path, d.format.remove(d.text, path))
	return true
}

// prune removes the table at path if it is written as "{}", with not even a comment inside.
func (d *document) prune(path []string) {
	if table, ok := d.get(path).(map[string]any); ok && len(table) == 0 {
		_, value, _ := strings.Cut(d.text[d.format.offset(d.text, path):], path[len(path)-1])
		if strings.HasPrefix(strings.TrimLeft(value, `":= `), "{}") {
			d.remove(path)
		}
	}
}

// parent returns the table that holds the last key of path, and creates it if need be.
func (d *document) parent(path []string) map[string]any {
	table := d.tree
	for _, key := range path[:len(path)-1] {
		next, ok := table[key].(map[string]any)
		if !ok {
			next = map[string]any{}
			table[key] = next
		}
		table = next
	}
	return table
}

// commit accepts the text of an edit at path only if it means what the tree now holds.
func (d *document) commit(path []string, text string) {
	tree, err := d.format.decode(text)
	if err != nil || !same(withoutEmpty(tree, path), withoutEmpty(d.tree, path)) {
		d.err = d.errorAt(path, dotted(path[:len(path)-1])+" is laid out in a way that cannot be edited safely")
		return
	}
	d.text = text
	d.tree = tree
	d.edited = true
}

// withoutEmpty leaves out the empty tables on the way to path: in TOML, a table with no header
// of its own ends with its last key.
func withoutEmpty(table map[string]any, path []string) map[string]any {
	child, ok := table[path[0]].(map[string]any)
	if !ok || len(path) == 1 {
		return table
	}
	child = withoutEmpty(child, path[1:])
	table = maps.Clone(table)
	table[path[0]] = child
	if len(child) == 0 {
		delete(table, path[0])
	}
	return table
}

// same is a deep comparison under which TOML's nan equals itself. Printing is slow, and
// Claude Code's config can run to megabytes, so it is the second resort.
func same(a, b any) bool {
	return reflect.DeepEqual(a, b) || fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
}

func list(items ...string) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}
