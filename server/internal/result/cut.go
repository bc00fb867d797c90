package result

import (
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
	case v.isString() && c.digests(v):
		return c.logText(v, path, room)
	case v.isString():
		return c.string(v, path, room)
	case v.depth > deepest, !v.hasParts():
		c.cuts = append(c.cuts, cut{path: path, unit: inBytes, total: len(v.raw)})
	case v.isArray() && c.digests(v):
		return c.logItems(v, path, room)
	case v.isArray(), v == c.list, v.count > maxMembers && (v.keep == nil || v.keep.hasStar()):
		return c.items(v, path, room)
	default:
		return c.object(v, path, room)
	}
	return []byte(`"…"`)
}

func (c *cutter) string(v *value, path string, room int) []byte {
	text := c.text(v)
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

// items keeps whole items of an array or a map, from the start or for a stream from the end.
func (c *cutter) items(v *value, path string, room int) []byte {
	parts, record := c.takeItems(v, path, room, v.isArray() && c.keepsEnd())
	if len(parts) < v.count {
		c.cuts = append(c.cuts, record)
	}
	return enclose(v, parts)
}

// takeItems returns the items that fit, in order, and which they are. Only one too long to show by itself is cut.
func (c *cutter) takeItems(v *value, path string, room int, fromEnd bool) ([][]byte, cut) {
	candidates := c.parts(v)
	if fromEnd {
		candidates = c.lastItems(v, room)
	}
	var parts [][]byte
	buf := make([]byte, 0, min(room, len(v.raw)))
	for part := range candidates {
		limit := room - len("[]") - len(parts)
		keyed := appendKey(buf, v, part)
		next, fits := c.write(keyed, part, limit)
		if fits {
			parts = append(parts, next[len(buf):])
			buf = next
			continue
		}
		if parts == nil && limit-len(keyed) >= leastRoom {
			parts = append(parts, append(keyed, c.shorten(part, join(path, part.key), limit-len(keyed))...))
		}
		break
	}

	record := cut{path: path, unit: inKeys, to: len(parts), total: v.count}
	if v.isArray() {
		record.unit = inItems
	}
	if fromEnd {
		slices.Reverse(parts)
		record.from = v.count - len(parts)
		record.to = v.count
	}
	if v == c.list {
		record = record.after(c.skipped)
	}
	return parts, record
}

// lastItems yields an array's items from the last one backwards: as many as may fit in room bytes, and one at least.
func (d *document) lastItems(v *value, room int) iter.Seq[*value] {
	const mostHeld = 5000 // a value takes more memory than most items
	var items []value
	left := v.count
	for item := range d.parts(v) {
		left--
		if left <= min(room/len("0,"), mostHeld) {
			items = append(items, *item)
		}
	}
	return func(yield func(*value) bool) {
		for i := range slices.Backward(items) {
			if !yield(&items[i]) {
				return
			}
		}
	}
}

// object keeps its small members whole and shares what is left among the large
// ones, of which the list, if it is here, gets half or more.
func (c *cutter) object(v *value, path string, room int) []byte {
	o := objectCutter{cutter: c, object: v, path: path, room: room - len("{}")}
	o.members = slices.Collect(c.parts(v))
	o.written = make([][]byte, len(o.members))

	list := slices.IndexFunc(o.members, func(m *value) bool { return m.holdsList })
	reserved := 0
	if list >= 0 {
		reserved = min(o.room/2, len(o.members[list].rawKey)+len(o.members[list].raw)+len(":,"))
	}
	o.room -= reserved
	large := o.placeSmall(o.placePaging())
	o.share(o.fewEnough(large))
	o.room += reserved
	if list >= 0 {
		o.placeCut(list, o.room)
	}

	parts := slices.DeleteFunc(o.written, func(part []byte) bool { return part == nil })
	if len(parts) < len(o.members) {
		c.cuts = append(c.cuts, cut{path: path, unit: inKeys, to: len(parts), total: len(o.members), scattered: true})
	}
	return enclose(v, parts)
}

// An objectCutter shares room among an object's members. Its methods take and return their indexes.
type objectCutter struct {
	*cutter
	object  *value
	path    string
	members []*value
	// written holds the JSON of each member that has been placed, and room is what they have left.
	written [][]byte
	room    int
}

// placePaging places the members about pages, and returns the others but for the list.
func (o *objectCutter) placePaging() (others []int) {
	for i, m := range o.members {
		if m.holdsList {
			continue
		}
		if o.object.inArray || !isPagingKey(m) || !o.placeWhole(i, o.room/2) {
			others = append(others, i)
		}
	}
	return others
}

// placeSmall places, from the smallest up, the members that fit in an equal share, and returns the rest.
func (o *objectCutter) placeSmall(members []int) (large []int) {
	slices.SortStableFunc(members, func(a, b int) int { return len(o.members[a].raw) - len(o.members[b].raw) })
	for len(members) > 1 && o.placeWhole(members[0], o.room/len(members)) {
		members = members[1:]
	}
	return members
}

// fewEnough returns the members that can each have a share worth reading.
// If they are too many, it places the first ones whole and drops the last.
func (o *objectCutter) fewEnough(members []int) []int {
	const leastShare = 200
	if len(members) <= 1 || len(members)*leastShare <= o.room {
		return members
	}
	slices.Sort(members)
	for len(members) > 0 && o.placeWhole(members[0], o.room) {
		members = members[1:]
	}
	return members[:min(len(members), o.room/leastShare)]
}

// share gives each member an equal part of the room, and what one leaves goes to those after it.
func (o *objectCutter) share(members []int) {
	for placed, i := range members {
		o.placeCut(i, o.room/(len(members)-placed))
	}
}

// placeWhole places a member if it takes at most share bytes, with its key and its comma.
func (o *objectCutter) placeWhole(i, share int) bool {
	key := appendKey(nil, o.object, o.members[i])
	member, fits := o.write(key, o.members[i], share-len(","))
	if fits {
		o.place(i, member)
	}
	return fits
}

// placeCut places as much of a member as fits in share bytes.
func (o *objectCutter) placeCut(i, share int) {
	m := o.members[i]
	key := appendKey(nil, o.object, m)
	room := share - len(key) - len(",")
	if room < leastRoom {
		o.placeWhole(i, share)
		return
	}
	o.place(i, append(key, o.fit(m, join(o.path, m.key), room)...))
}

func (o *objectCutter) place(i int, member []byte) {
	o.written[i] = member
	o.room -= len(member) + len(",")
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
