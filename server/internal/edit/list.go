package edit

import (
	"fmt"
	"slices"
	"strconv"

	"zero-mcp/policy"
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
			// Not every list of a strategic merge patch merges.
			// Where this one does, sending the pair again changes nothing.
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
