package result

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"zero-mcp/spec/jsonval"
)

// A cutter writes the most of a document that fits, as valid JSON.
type cutter struct {
	*document
	cuts []cut
}

func (d *document) cut(room int) (string, []cut) {
	c := cutter{document: d}
	return string(c.shorten(&d.root, "", room)), c.cuts
}

// leastRoom is what any value can be cut to.
const leastRoom = len(`"…"`)

// fit returns a value in at most room bytes, which is at least leastRoom.
func (c *cutter) fit(v *value, path string, room int) []byte {
	if out, fits := c.write(nil, v, room); fits {
		return out
	}
	return c.shorten(v, path, room)
}

// shorten is fit for a value that is known to be too long.
func (c *cutter) shorten(v *value, path string, room int) []byte {
	const deepest = 16 // each level tries again all that is below it
	switch {
	case v.scope.Withholds(), v.isNumber() && v.scope.HidesNumber(v.raw):
	case v.isString():
		return c.string(v, path, room)
	case v.depth > deepest, !v.isArray() && !v.isObject():
		c.cuts = append(c.cuts, cut{path: path, unit: inBytes, total: len(v.raw)})
	case v.isArray(), v == c.list, v.count > maxMembers && v.keep == nil:
		return c.items(v, path, room)
	default:
		return c.object(v, path, room)
	}
	return []byte(`"…"`)
}

func (c *cutter) string(v *value, path string, room int) []byte {
	text := c.clean(v)
	for keep := room - leastRoom; ; keep -= keep/8 + 1 { // escapes make the quoted text longer
		from, to := window(text, max(keep, 0), c.keepsEnd())
		shown := text[from:to]
		switch {
		case v == c.list && c.CanSkip: // its parts are to be joined
		case from > 0:
			shown = "…" + shown
		case to < len(text):
			shown += "…"
		}
		out := jsonval.AppendQuote(nil, shown)
		switch {
		case len(out) > room && keep > 0:
			continue
		case v == c.list:
			c.cuts = append(c.cuts, textCuts(text, from, to, path, c.skipped)...)
		default:
			c.cuts = append(c.cuts, cut{path: path, unit: inBytes, from: from, to: to, total: len(text)})
		}
		return out
	}
}

// items keeps whole items of an array or a map, from the start or for a log from
// the end. Only an item too long to show by itself is cut.
func (c *cutter) items(v *value, path string, room int) []byte {
	record := cut{path: path, unit: inKeys, total: v.count}
	candidates, fromEnd := c.parts(v), v.isArray() && c.keepsEnd()
	if v.isArray() {
		record.unit = inItems
	}
	if fromEnd {
		candidates = c.lastItems(v, room/2+1) // an item and its comma take two bytes
	}

	var parts [][]byte
	buf := make([]byte, 0, min(room, len(v.raw)))
	for part := range candidates {
		limit, keyed := room-len("[]")-len(parts), c.appendKey(buf, v, part)
		next, fits := c.write(keyed, part, limit)
		if fits {
			parts, buf = append(parts, next[len(buf):]), next
			continue
		}
		if parts == nil && limit-len(keyed) >= leastRoom {
			parts = append(parts, append(keyed, c.shorten(part, join(path, part.key), limit-len(keyed))...))
		}
		break
	}

	if record.to = len(parts); fromEnd {
		slices.Reverse(parts)
		record.from, record.to = v.count-len(parts), v.count
	}
	if v == c.list {
		record = record.after(c.skipped)
	}
	if len(parts) < v.count {
		c.cuts = append(c.cuts, record)
	}
	return enclose(v, parts)
}

// lastItems yields up to n items of an array, from the last one backwards.
func (c *cutter) lastItems(v *value, n int) iter.Seq[*value] {
	type item struct {
		raw   string
		count int
	}
	var shared value
	items, left := make([]item, 0, min(n, v.count)), v.count
	for part := range c.parts(v) {
		if left--; left < n {
			shared, items = *part, append(items, item{part.raw, part.count})
		}
	}
	return func(yield func(*value) bool) {
		for _, item := range slices.Backward(items) {
			part := shared
			if part.raw, part.count = item.raw, item.count; !yield(&part) {
				return
			}
		}
	}
}

// object keeps its small members whole and shares what is left among the large
// ones, of which the list, if it is here, gets half or more. If they are too many to
// share, the first ones are kept.
func (c *cutter) object(v *value, path string, room int) []byte {
	const leastShare = 200
	members := slices.Collect(c.parts(v))
	parts := make([][]byte, len(members))
	room -= len("{}")
	// place writes a member in at most share bytes, cut if need be and allowed.
	place := func(i, share int, mayCut bool) bool {
		m := members[i]
		key := c.appendKey(nil, v, m)
		if share -= len(key) + len(","); mayCut && share >= leastRoom {
			parts[i] = append(key, c.fit(m, join(path, m.key), share)...)
		} else if out, fits := c.write(key, m, share+len(key)); fits {
			parts[i] = out
		} else {
			return false
		}
		room -= len(parts[i]) + len(",")
		return true
	}

	var others []int
	list, reserved := -1, 0
	for i, m := range members {
		switch {
		case m.holdsList:
			list, reserved = i, min(room/2, len(m.key)+len(m.raw)+len(`"":,`))
			room -= reserved
		case !v.inArray && isPagingKey(m) && place(i, room/2, false):
		default:
			others = append(others, i)
		}
	}
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(len(members[a].raw), len(members[b].raw)) })
	for len(others) > 1 && place(others[0], room/len(others), false) {
		others = others[1:]
	}
	if len(others) > 1 && len(others)*leastShare > room {
		for slices.Sort(others); len(others) > 0 && place(others[0], room, false); {
			others = others[1:]
		}
		others = others[:min(len(others), room/leastShare)]
	}
	for n, i := range others {
		place(i, room/(len(others)-n), true)
	}
	if room += reserved; list >= 0 {
		place(list, room, true)
	}

	parts = slices.DeleteFunc(parts, func(part []byte) bool { return part == nil })
	if len(parts) < len(members) {
		c.cuts = append(c.cuts, cut{path: path, unit: inKeys, to: len(parts), total: len(members), scattered: true})
	}
	return enclose(v, parts)
}

func join(path, key string) string { return strings.Trim(path+"."+key, ".") }

// enclose puts parts between the brackets of v.
func enclose(v *value, parts [][]byte) []byte {
	size := 2
	for _, part := range parts {
		size += len(part) + 1
	}
	out := append(make([]byte, 0, size), v.raw[0])
	for i, part := range parts {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, part...)
	}
	return append(out, v.raw[len(v.raw)-1])
}
