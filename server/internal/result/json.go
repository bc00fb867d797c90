package result

import (
	"errors"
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
	// redacted is set for JSON that was made from a redacted document, and needs no more.
	redacted bool
	// marked holds keys that are hidden wherever they stand, for a record whose place in the schema is not known.
	marked []string
	// plainKeys holds keys known to have no secret in them: a list repeats a few.
	plainKeys [32]string

	// list is what _skip applies to, once skip has found it, and skipped is what that left out.
	list    *value
	skipped position
	// spare holds, for each depth, the members of the last small object that was split there.
	spare [][]value
	// tooDeep is set once a value past the limit of nesting was to be written.
	tooDeep bool
}

// A value is a part of a document, which is split into its own parts only when they are needed.
type value struct {
	key         string // redacted
	rawKey, raw string // the JSON of the key and of the value
	count       int    // of items or members
	depth       int
	scope       secret.Scope
	keep        *selection
	text        string // of a string, once hasText is set
	needs       int    // the least room that has not been found too little
	members     []value

	judged, hasText bool
	// inArray is set below an array, where a field that looks like paging is an item's own.
	inArray bool
	// holdsList is set from the root down to the document's list.
	holdsList bool
}

func (v *value) isObject() bool { return v.raw[0] == '{' }
func (v *value) isArray() bool  { return v.raw[0] == '[' }
func (v *value) isString() bool { return v.raw[0] == '"' }
func (v *value) isNumber() bool { return v.raw[0] <= '9' && !v.isString() }
func (v *value) hasParts() bool { return v.isObject() || v.isArray() }

// parseJSON returns nil if the data is not one JSON value.
func (v View) parseJSON(data, mediaType string) (*document, error) {
	data = strings.TrimSpace(data)
	if data == "" || media.IsStream(mediaType) || data[0] != '{' && data[0] != '[' && !media.IsJSON(mediaType) {
		return nil, nil
	}
	d := &document{View: v}
	err := d.parse(data)
	if err == nil {
		return d, nil
	}
	if errors.Is(err, errTooDeep) && media.IsJSON(mediaType) {
		return nil, err
	}
	return nil, nil //nolint:nilerr // what does not parse is shown as text
}

// parse checks that data, without space around it, is one JSON value, and makes it the root.
func (d *document) parse(data string) error {
	d.root = value{raw: data, scope: d.Scope}
	var visit visitor
	if d.root.isObject() {
		d.root.members = make([]value, 0, min(len(data)/16, 8))
		visit = func(rawKey, raw string, count int) bool {
			d.root.members = d.appendMember(d.root.members, &d.root, rawKey, raw, count)
			return true
		}
	}
	end, count, err := checkParts(data, visit)
	d.root.count = count
	if err != nil && strings.Contains(err.Error(), "exceeded max depth") {
		return errTooDeep
	}
	if err != nil || end != len(data) {
		return errNotJSON
	}
	d.judge(&d.root, d.root.scope)
	return nil
}

// split returns an object's members, of which only the keys may be shown. Those of
// a small object in a list are good only until the next object at the same depth is split.
func (d *document) split(v *value) []value {
	const small = 4096
	if v.members != nil || !v.isObject() {
		return v.members
	}
	if !v.inArray || len(v.raw) >= small {
		v.members = d.readMembers(v, make([]value, 0, min(v.count, maxMembers)))
		return v.members
	}
	for len(d.spare) <= v.depth {
		d.spare = append(d.spare, nil)
	}
	if cap(d.spare[v.depth]) < v.count {
		d.spare[v.depth] = make([]value, 0, v.count)
	}
	return d.readMembers(v, d.spare[v.depth])
}

// readMembers appends an object's members.
func (d *document) readMembers(object *value, members []value) []value {
	scanParts(object.raw, func(rawKey, raw string, count int) bool {
		members = d.appendMember(members, object, rawKey, raw, count)
		return true
	})
	return members
}

func (d *document) appendMember(members []value, object *value, rawKey, raw string, count int) []value {
	key := d.observe(object, rawKey, raw)
	if len(members) >= maxMembers && !object.keep.names(key) {
		return members
	}
	return append(members, value{
		key: key, rawKey: rawKey, raw: raw, count: count, depth: object.depth + 1, inArray: object.inArray,
	})
}

// parts yields an array's items, each good until the next, or the members of an object that are kept.
func (d *document) parts(v *value) iter.Seq[*value] {
	return func(yield func(*value) bool) {
		if v.isArray() {
			d.eachItem(v, yield)
		} else {
			d.eachMember(v, yield)
		}
	}
}

func (d *document) eachItem(array *value, yield func(*value) bool) {
	if array.count == 0 {
		return
	}
	var scope secret.Scope
	if !d.redacted {
		scope = array.scope.Items(array.raw)
	}
	keep := array.keep.ofItems()
	item := new(value)
	scanParts(array.raw, func(_, raw string, count int) bool {
		*item = value{raw: raw, count: count, depth: array.depth + 1, keep: keep, inArray: true}
		d.judge(item, scope)
		return yield(item)
	})
}

func (d *document) eachMember(object *value, yield func(*value) bool) {
	members := d.split(object)
	keepsPaging := object.keep != nil && !object.inArray && !isResource(members)
	for i := range members {
		member := &members[i]
		keep, kept := object.keep.below(member.key)
		if !kept && !keepsPaging {
			continue
		}
		d.judgeMember(object, member)
		kept = kept && (keep == nil || member.hasParts() || member.raw == "null")
		if keepsPaging {
			keep, kept = d.withPaging(member, keep, kept)
		}
		member.keep = keep
		if kept && !yield(member) {
			return
		}
	}
}

// member returns the member of an object that has a key and is kept, or nil. V may be nil.
func (d *document) member(v *value, key string) *value {
	if v == nil || !v.isObject() {
		return nil
	}
	for m := range d.parts(v) {
		if m.key == key {
			return m
		}
	}
	return nil
}

func (d *document) whole(room int) (string, bool) {
	out, fits := d.write(make([]byte, 0, min(room, len(d.root.raw))+256), &d.root, room)
	if !fits {
		return "", false
	}
	return asString(out), true
}

// write appends a whole value in compact form, and gives up once out is longer than limit.
func (d *document) write(out []byte, v *value, limit int) (_ []byte, fits bool) {
	switch {
	case v.depth > jsonval.MaxNesting:
		d.tooDeep = true
		out = append(out, "null"...)
	case v.isString():
		text := d.text(v)
		if len(out)+len(text) > limit {
			return out, false
		}
		out = appendText(out, text, v.raw)
	case v.hasParts():
		return d.writeParts(out, v, limit)
	default:
		out = append(out, v.raw...)
	}
	return out, len(out) <= limit
}

func (d *document) writeParts(out []byte, v *value, limit int) (_ []byte, fits bool) {
	room := limit - len(out)
	// A value far past the limit is not tried. If it does shrink that much, cutting it leaves nothing out.
	farPast := v.keep == nil && len(v.raw)/8-8000 > room
	tooWide := v.isObject() && v.count > maxMembers && (v.keep == nil || v.keep.hasStar())
	if room < v.needs || farPast || tooWide {
		return out, false
	}
	out = append(out, v.raw[0])
	for part := range d.parts(v) {
		out = appendKey(separate(out), v, part)
		out, fits = d.write(out, part, limit)
		if !fits {
			v.needs = room + 1
			return out, false
		}
	}
	return append(out, v.raw[len(v.raw)-1]), len(out) < limit
}

// appendKey appends the key of a part of v, if it has one.
func appendKey(out []byte, v, part *value) []byte {
	if v.isArray() {
		return out
	}
	return append(appendText(out, part.key, part.rawKey), ':')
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
	switch {
	case v == nil, v.hasParts(), v.raw == "null", len(v.raw) > longest:
		return ""
	case v.isString():
		return d.text(v)
	}
	return v.raw
}
