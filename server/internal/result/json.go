package result

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/media"
)

var errTooDeep = fmt.Errorf("the response is nested deeper than the limit of %d levels", jsonval.MaxNesting)

// maxMembers bounds the members of one object that are held in memory. No budget shows as many.
const maxMembers = 100_000

// A document is a JSON reply on its way out.
type document struct {
	View
	root value
	// list is what _skip applies to, once narrow has found it, and skipped is what that left out.
	list    *value
	skipped position
	// spare holds, for each depth, the members of the last small object that was split there.
	spare [][]value
	// tooDeep is set once a value past the limit of nesting was to be written.
	tooDeep bool
}

// A value is a part of a document, which is split into its own parts only when they are needed.
type value struct {
	key         string
	rawKey, raw string // the JSON of the key and of the value
	count       int    // of items or members
	depth       int
	scope       secret.Scope
	keep        selection
	// inArray is set below an array, where a field that looks like paging is an item's own.
	inArray bool
	// holdsList is set from the root down to the document's list.
	holdsList bool

	cleaned bool
	text    string // of a string, once it is cleaned
	needs   int    // the least room that has not been found too little
	members []value
}

func (v *value) isObject() bool { return v.raw[0] == '{' }
func (v *value) isArray() bool  { return v.raw[0] == '[' }
func (v *value) isString() bool { return v.raw[0] == '"' }
func (v *value) isNumber() bool { return v.raw[0] <= '9' && !v.isString() }

// parseJSON returns nil if the data is not one JSON value.
func (v View) parseJSON(data []byte, mediaType string) (*document, error) {
	data = bytes.TrimSpace(data)
	if len(data) == 0 || media.IsStream(mediaType) || data[0] != '{' && data[0] != '[' && !media.IsJSON(mediaType) {
		return nil, nil
	}
	d := &document{View: v, root: value{raw: string(data), scope: v.Scope, keep: newSelection(v.Fields)}}
	var end int
	var err error
	if d.root.isObject() {
		d.root.members, end, err = d.readMembers(&d.root, make([]value, 0, min(len(data)/16, 8)))
	} else {
		end, d.root.count, err = scanParts(d.root.raw, nil)
	}
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded max depth") && media.IsJSON(mediaType):
		return nil, errTooDeep
	case err != nil, end != len(data):
		return nil, nil //nolint:nilerr // what does not parse is shown as text
	}
	return d, nil
}

// split returns an object's members, each with its scope. Those of a small object
// in a list are good only until the next object at the same depth is split.
func (d *document) split(v *value) []value {
	const small = 4096
	switch {
	case v.members != nil || !v.isObject():
	case v.inArray && len(v.raw) < small:
		for len(d.spare) <= v.depth {
			d.spare = append(d.spare, nil)
		}
		if cap(d.spare[v.depth]) < v.count {
			d.spare[v.depth] = make([]value, 0, v.count)
		}
		members, _, _ := d.readMembers(v, d.spare[v.depth])
		return members
	default:
		v.members, _, _ = d.readMembers(v, make([]value, 0, min(v.count, maxMembers)))
	}
	return v.members
}

// readMembers appends an object's members, and returns the end of the scan.
func (d *document) readMembers(v *value, members []value) (_ []value, end int, err error) {
	const longestName = 1000
	end, v.count, err = scanParts(v.raw, func(rawKey, raw string, count int) bool {
		key := unquote(rawKey)
		if raw[0] == '"' && len(raw) <= longestName {
			v.scope.Observe(key, unquote(raw))
		} else {
			v.scope.Observe(key, raw)
		}
		if len(members) < maxMembers || v.keep.names(key) {
			members = append(members, value{key: key, rawKey: rawKey, raw: raw, count: count, depth: v.depth + 1, inArray: v.inArray})
		}
		return true
	})
	keepsPaging := v.keep != nil && !v.inArray && !isResource(members)
	for i := range members {
		m := &members[i]
		if m.keep = v.keep.below(m); keepsPaging && isPagingKey(m) {
			m.keep = nil
		}
		if !m.keep.dropped() {
			m.scope = v.scope.Field(m.key)
		}
	}
	return members, end, err
}

// parts yields an array's items, each good until the next, or the members of an object that are kept.
func (d *document) parts(v *value) iter.Seq[*value] {
	return func(yield func(*value) bool) {
		if v.isArray() && v.count > 0 {
			item, scope := new(value), v.scope.Item()
			_, _, _ = scanParts(v.raw, func(_, raw string, count int) bool {
				*item = value{raw: raw, count: count, depth: v.depth + 1, scope: scope, keep: v.keep, inArray: true}
				return yield(item)
			})
		}
		members := d.split(v)
		for i := range members {
			if !members[i].keep.dropped() && !yield(&members[i]) {
				return
			}
		}
	}
}

// member returns the member of an object that has a key and is kept, or nil.
func (d *document) member(v *value, key string) *value {
	if v.isObject() {
		for m := range d.parts(v) {
			if m.key == key {
				return m
			}
		}
	}
	return nil
}

func (d *document) whole(room int) (string, bool) {
	out, fits := d.write(make([]byte, 0, min(room, len(d.root.raw))+256), &d.root, room)
	if !fits {
		return "", false
	}
	return string(out), true
}

// write appends a whole value in compact form, and gives up once out is longer than limit.
func (d *document) write(out []byte, v *value, limit int) (_ []byte, fits bool) {
	switch {
	case v.depth > jsonval.MaxNesting:
		d.tooDeep, out = true, append(out, "null"...)
	case v.scope.Withholds() && v.raw != "null", v.isNumber() && v.scope.HidesNumber(v.raw):
		out = jsonval.AppendQuote(out, secret.Marker)
	case v.isString():
		if len(out)+len(d.clean(v)) > limit {
			return out, false
		}
		out = appendText(out, v.text, v.raw)
	case v.isArray(), v.isObject():
		return d.writeParts(out, v, limit)
	default:
		out = append(out, v.raw...)
	}
	return out, len(out) <= limit
}

func (d *document) writeParts(out []byte, v *value, limit int) (_ []byte, fits bool) {
	// A value far past the limit is not tried. If it does shrink that much, cutting it leaves nothing out.
	room := limit - len(out)
	if room < v.needs || v.keep == nil && (v.count > maxMembers && v.isObject() || len(v.raw)/8-8000 > room) {
		return out, false
	}
	out = append(out, v.raw[0])
	for part := range d.parts(v) {
		if out, fits = d.write(d.appendKey(separate(out), v, part), part, limit); !fits {
			v.needs = room + 1
			return out, false
		}
	}
	return append(out, v.raw[len(v.raw)-1]), len(out) < limit
}

// clean redacts a string, once, and returns it.
func (d *document) clean(v *value) string {
	if !v.cleaned {
		if v.cleaned, v.text = true, unquote(v.raw); v.scope.HidesString(v.text) {
			v.text = secret.Marker
		} else {
			v.text = d.Redactor.Text(v.text)
		}
	}
	return v.text
}

// appendKey appends the key of a part of v, if it has one.
func (d *document) appendKey(out []byte, v, part *value) []byte {
	if v.isArray() {
		return out
	}
	return append(appendText(out, d.Redactor.Text(part.key), part.rawKey), ':')
}

// separate adds a comma unless an object or an array has just opened.
func separate(out []byte) []byte {
	if last := out[len(out)-1]; last != '{' && last != '[' {
		return append(out, ',')
	}
	return out
}

// scalar returns the redacted text of a short string, a number or a boolean, and "" for anything else.
func (d *document) scalar(v *value) string {
	const longest = 2000
	if v == nil || v.isObject() || v.isArray() || v.raw == "null" {
		return ""
	}
	switch out, fits := d.write(nil, v, longest); {
	case !fits:
		return ""
	case out[0] == '"':
		return unquote(string(out))
	default:
		return v.raw
	}
}

// Lookup returns the text at a path of keys in a JSON body, redacted, or "".
func (v View) Lookup(body []byte, path ...string) string {
	v.Fields = nil
	doc, _ := v.parseJSON(body, "application/json")
	if doc == nil {
		return ""
	}
	found := &doc.root
	for _, key := range path {
		if found = doc.member(found, key); found == nil {
			return ""
		}
	}
	return doc.scalar(found)
}
