package result

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The units in which a list or a text is counted.
const (
	inItems   = "items"
	inKeys    = "keys"
	inLines   = "lines"
	inBytes   = "bytes"
	inMatches = "matches"
)

// A position is how much of a list or a text has been left out from its start.
type position struct {
	n    int
	unit string
}

// pastTheEnd returns a notice if _skip has left nothing.
func (v View) pastTheEnd(skipped position, empty bool) []string {
	if v.skipCount() == 0 || !empty {
		return nil
	}
	return []string{fmt.Sprintf("_skip is past the end: this reply has %d %s.", skipped.n, skipped.unit)}
}

// listDepth is how many levels down a reply's list may be.
const listDepth = 4

// skip finds the document's list and takes out of it what _skip says. The choice
// depends only on the reply and on _fields, so it is the same from one call to the next.
func (d *document) skip() []string {
	n := d.skipCount()
	path := d.findList(&d.root, listDepth)
	if path == nil && n > 0 {
		return []string{"_skip was not applied: the reply holds no list."}
	}
	if path == nil {
		return nil
	}
	for _, v := range path {
		v.holdsList = true
	}
	list := path[0]
	d.list = list
	if list.isString() {
		list.text, d.skipped = d.skipText(d.text(list))
		return d.pastTheEnd(d.skipped, list.text == "")
	}
	d.skipped = position{min(n, list.count), inKeys}
	if list.isArray() {
		d.skipped.unit = inItems
	}
	list.drop(d.skipped.n)
	return d.pastTheEnd(d.skipped, list.count == 0)
}

// findList returns the largest list within a few levels of v, followed by the objects around it, or nil.
func (d *document) findList(v *value, levels int) []*value {
	switch {
	case v.isArray(), v.isString() && (d.Log || d.latest || len(v.raw) > d.Budget/2), d.isMap(v):
		return []*value{v}
	case !v.isObject() || levels == 0:
		return nil
	}
	var best []*value
	for m := range d.parts(v) {
		found := d.findList(m, levels-1)
		if found != nil && (best == nil || d.outranks(found[0], best[0])) && !isPagingKey(m) && !isLinks(m.key, m.raw) {
			best = found
		}
	}
	if best == nil {
		return nil
	}
	return append(best, v)
}

// outranks reports whether a is more likely than b to be what a reply lists. A text that is no log is the last resort.
func (d *document) outranks(a, b *value) bool {
	aIsProse := a.isString() && !d.isLog(a)
	bIsProse := b.isString() && !d.isLog(b)
	if aIsProse != bIsProse {
		return bIsProse
	}
	return len(a.raw) > len(b.raw)
}

// isMap reports whether v is an object whose members are its items: they are many, or
// several and all large, and none is most of it.
func (d *document) isMap(v *value) bool {
	const wide, several = 50, 8
	isSmall := v.count < several || v.count <= wide && len(v.raw) <= d.Budget
	if !d.CanSkip || !v.isObject() || v.keep != nil || isSmall {
		return false
	}
	average := len(v.raw) / v.count
	return !slices.ContainsFunc(d.split(v), func(m value) bool {
		return len(m.raw) > len(v.raw)/2 || v.count <= wide && len(m.raw) < average/8
	})
}

// drop takes the first n parts out of an array, or out of an object that has been split.
func (v *value) drop(n int) {
	if n == 0 {
		return
	}
	v.count -= n
	end := scanParts(v.raw, func(string, string, int) bool {
		n--
		return n > 0
	})
	v.raw = v.raw[:1] + strings.TrimLeft(v.raw[end:], ", \t\r\n")
	v.members = nil
}

// skipText returns a text without the lines that _skip leaves out. One long line is counted in bytes.
func (v View) skipText(text string) (string, position) {
	n := v.skipCount()
	if len(text) > v.Budget/2 && !strings.Contains(text[:len(text)-1], "\n") {
		for n = min(n, len(text)); n < len(text) && !utf8.RuneStart(text[n]); {
			n++
		}
		return text[n:], position{n, inBytes}
	}
	skipped := position{unit: inLines}
	for ; skipped.n < n && text != ""; skipped.n++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text, skipped
}
