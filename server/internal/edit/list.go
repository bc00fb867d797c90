package edit

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
)

// The directives by which a strategic merge patch replaces or deletes where it would merge.
const (
	patchDirective  = "$patch"
	retainDirective = "$retainKeys"
)

func isDirective(key string) bool { return key == patchDirective || key == retainDirective }

func (w *walker) list(sent []any, stored *node, at place) version {
	shown := stored.value(shownLeaf).([]any)
	merges := !at.replaces && w.mergesItems(sent, shown)
	counterparts := matchItems(sent, shown)
	matched := make([]bool, len(shown))
	guarded := make([]any, len(sent))
	body := make([]any, len(sent))
	after := make([]any, len(sent))
	for i, item := range sent {
		var counterpart *node
		if j := counterparts[i]; j >= 0 {
			counterpart = stored.items[j]
			matched[j] = true
		}
		v := w.item(item, counterpart, place{
			path:     append(slices.Clip(at.path), strconv.Itoa(i)),
			name:     itemPlace(at.name, i, item),
			schema:   at.schema.Item().Flat(),
			replaces: !merges,
		})
		guarded[i] = v.guarded
		body[i] = v.body
		after[i] = v.stored
	}

	for j, item := range stored.items {
		name := itemPlace(at.name, j, shown[j])
		switch {
		case matched[j]:
		case !merges:
			w.remove(item, name)
		case w.Editing == policy.MergesNamedItems && isSecretPair(item):
			// Not every list of a strategic merge patch merges. Where this one does, sending the pair again changes nothing.
			body = append(body, w.keep(item, name))
			after = append(after, item.value(rawLeaf))
		default:
			after = append(after, item.value(rawLeaf))
		}
	}
	if !merges && len(sent) < len(shown) {
		note := fmt.Sprintf("%s goes from %d items to %d", spell(at.name), len(shown), len(sent))
		w.edit.Shortened = append(w.edit.Shortened, note)
	}
	return version{guarded, body, after}
}

func (w *walker) item(sent any, stored *node, at place) version {
	object, _ := sent.(map[string]any)
	if stored != nil && object[patchDirective] == "delete" {
		w.remove(stored, at.name)
		return version{sent, sent, nil}
	}
	return w.value(sent, stored, at)
}

// mergesItems reports whether the stored items that a list does not mention stay.
func (w *walker) mergesItems(sent, shown []any) bool {
	if w.Editing != policy.MergesNamedItems {
		return w.Editing == policy.MergesAll
	}
	isUnnamed := func(item any) bool { return itemName(item) == "" }
	return len(sent) > 0 && !slices.ContainsFunc(sent, isUnnamed) && !slices.ContainsFunc(shown, isUnnamed)
}

func isSecretPair(item *node) bool {
	return slices.ContainsFunc(item.keys(), func(key string) bool { return item.members[key].secret })
}

// matchItems returns, for each item that is sent, the position of the stored one that it is, or -1.
func matchItems(sent, shown []any) []int {
	m := newMatching(len(sent), len(shown))
	by := func(identity func(list []any, i int) string, resolve func(sent, stored []int)) {
		m.group(func(i int) string { return identity(sent, i) }, func(j int) string { return identity(shown, j) }, resolve)
	}
	byLikeness := func(some, others []int) { m.joinClosest(some, others, sent, shown) }
	by(wholeItem, m.joinInOrder)
	by(itemWithID, byLikeness)
	by(itemWithName, byLikeness)
	by(unnamedObject, byLikeness)
	return m.counterparts
}

// wholeItem identifies an item by all that it shows. An argument of a command is also known by its option.
func wholeItem(list []any, i int) string {
	text, _ := json.Marshal(list[i]) // it came from JSON
	if list[i] == secret.Marker && i > 0 {
		if option, _ := list[i-1].(string); strings.HasPrefix(option, "-") {
			return option + string(text)
		}
	}
	return string(text)
}

// itemWithID includes the name, since a secret that is given another name has been moved.
func itemWithID(list []any, i int) string {
	id := memberText(list[i], lexicon.Identifier.Is)
	if id == "" {
		return ""
	}
	return id + "\x00" + itemName(list[i])
}

func itemWithName(list []any, i int) string { return itemName(list[i]) }

// unnamedObject gives one identity to all the objects that have no other.
func unnamedObject(list []any, i int) string {
	if !isObject(list[i]) || itemWithID(list, i) != "" || itemName(list[i]) != "" {
		return ""
	}
	return "unnamed"
}

// itemName returns the name of a pair or of another item, or "".
func itemName(item any) string {
	if text, ok := item.(string); ok {
		name, _, assigns := strings.Cut(text, "=")
		if !assigns {
			return ""
		}
		return name
	}
	for _, names := range []func(key string) bool{lexicon.Name.Is, secret.IsPairName, lexicon.Title.Is} {
		if name := memberText(item, names); name != "" {
			return name
		}
	}
	return ""
}

// memberText returns the first plain value of an object under a key that passes a test, or "". A secret is none.
func memberText(value any, test func(key string) bool) string {
	object, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !test(key) {
			continue
		}
		if text := scalarText(object[key]); text != "" && !strings.Contains(text, secret.Marker) {
			return text
		}
	}
	return ""
}

func scalarText(value any) string {
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value)
	}
	return ""
}

func itemPlace(list string, i int, item any) string {
	if name := itemName(item); name != "" {
		return list + "[" + name + "]"
	}
	return list + "[" + strconv.Itoa(i) + "]"
}

// Name returns what a person knows a resource by, given what a read shows of it, or "".
func Name(shown any) string {
	const deepest = 3 // data.attributes.name
	for range deepest {
		if name := itemName(shown); name != "" && isObject(shown) {
			return name
		}
		object, _ := shown.(map[string]any)
		shown = nil
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if len(object) == 1 || lexicon.Envelope.Is(key) && shown == nil || lexicon.Metadata.Is(key) {
				shown = object[key]
			}
		}
	}
	return ""
}
