package edit

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/lexicon"
)

// The functions here tell the items of a list apart, by what each shows, its identifier and its name.

// matchItems returns, for each item that is sent, the position of the stored one that it is, or -1.
func matchItems(sent, shown []any) []int {
	m := newMatching(len(sent), len(shown))
	by := func(identity func(list []any, i int) string, resolve func(sent, stored []int)) {
		ofSent := func(i int) string { return identity(sent, i) }
		ofStored := func(j int) string { return identity(shown, j) }
		m.group(ofSent, ofStored, resolve)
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
			isFirstEnvelope := shown == nil && lexicon.Envelope.Is(key)
			if len(object) == 1 || isFirstEnvelope || lexicon.Metadata.Is(key) {
				shown = object[key]
			}
		}
	}
	return ""
}
