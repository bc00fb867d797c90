package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/prose"
)

// The extensions that carry a permission, and that mark the input which takes the organisation.
const (
	LabelKey = "x-zero-permission"
	ScopeKey = "x-zero-scope"
)

// A Label is what an x-zero-permission holds. It says nothing of what that means.
type Label struct {
	// Key is the extension's name, as the contract spells it.
	Key string
	// Text is for messages: a plain label as it is, and any other in short, between parentheses.
	Text string
	// Plain reports that the label is one string, and no list, object, flag or null.
	Plain bool
	// Conflict reports that the label is given twice with two values. Values then holds both.
	Conflict bool
	// Values holds the label's leaves, at any depth, in the document's order.
	Values []LabelValue
}

// A LabelValue is a leaf of a label: a string, a number, a flag, or something empty.
type LabelValue struct {
	// Keys holds the keys of the objects around the value, outermost first.
	Keys []string
	// Path is the JSONPath from the label to the value, such as ['permissions'][0].
	Path string
	// Text is "true" or "false" for a flag, and "" for null or an empty list or object.
	Text string
	Flag bool
	// Listed reports that the value is in a list, at any depth.
	Listed bool
}

// String returns the label's text.
func (l *Label) String() string { return l.Text }

func isLabelKey(key string) bool {
	return len(key) == len(LabelKey) && strings.EqualFold(key, LabelKey)
}

// conflictTag marks the list that holds the values of a repeated label.
const conflictTag = "!conflict"

// maxLabelDepth bounds the keys and path that each value carries. What lies deeper reads as a conflict does.
const maxLabelDepth = 16

// ReadLabel returns the label of a mapping, in any letter case, or nil if it has none.
func ReadLabel(holder *yaml.Node) *Label {
	var label *Label
	for key, value := range Entries(holder) {
		if isLabelKey(key) {
			label = label.join(NewLabel(key, value))
		}
	}
	return label
}

// NewLabel returns the label that is the value of a key.
func NewLabel(key string, value *yaml.Node) *Label {
	if value.Tag == conflictTag {
		var label *Label
		for _, repeat := range value.Content {
			label = label.join(NewLabel(key, repeat))
		}
		return label
	}
	label := &Label{Key: key}
	label.add(value, LabelValue{}, 0)
	first := label.Values[0]
	label.Plain = Is(value, yaml.ScalarNode) && !first.Flag && first.Text != ""
	if label.Plain {
		label.Text = first.Text
	} else {
		label.Text = "(" + prose.ClipPart(label.summary()) + ")"
	}
	return label
}

// add appends the leaves of n, which stands at a place in the label.
func (l *Label) add(n *yaml.Node, place LabelValue, depth int) {
	switch {
	case len(n.Content) == 0:
		place.Text = strings.TrimSpace(Text(n))
		place.Flag = n.ShortTag() == "!!bool"
		if place.Flag {
			place.Text = strings.ToLower(place.Text)
		}
		l.Values = append(l.Values, place)
	case depth == maxLabelDepth:
		l.Conflict = true
		l.Values = append(l.Values, place)
	case n.Kind == yaml.SequenceNode:
		for i, item := range n.Content {
			inner := LabelValue{Keys: place.Keys, Path: place.Path + "[" + strconv.Itoa(i) + "]", Listed: true}
			l.add(item, inner, depth+1)
		}
	default:
		// Not Entries: of a key that is given twice, both values count.
		for i := 0; i+1 < len(n.Content); i += 2 {
			key := prose.ClipPart(n.Content[i].Value)
			inner := place
			inner.Keys = append(slices.Clip(place.Keys), key)
			inner.Path += Selector(key)
			l.add(n.Content[i+1], inner, depth+1)
		}
	}
}

// summary lists the values, each key said once: "operator: OR, permissions: a, b".
func (l *Label) summary() string {
	var parts []string
	previous := ""
	for _, value := range l.Values {
		part := value.Text
		keys := strings.Join(value.Keys, ".")
		if keys != previous && keys != "" {
			part = strings.TrimSpace(keys + ": " + part)
		}
		previous = keys
		if part != "" {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return "empty"
	}
	return strings.Join(parts, ", ")
}

// join returns the label of a mapping that has both l, which may be nil, and next.
func (l *Label) join(next *Label) *Label {
	if l == nil {
		return next
	}
	same := slices.EqualFunc(l.Values, next.Values, func(a, b LabelValue) bool {
		return a.Path == b.Path && a.Text == b.Text
	})
	if same {
		return next
	}
	return &Label{
		Key:      next.Key,
		Text:     "(" + prose.ClipPart(l.Text) + " and " + prose.ClipPart(next.Text) + ")",
		Conflict: true,
		Values:   append(l.Values, next.Values...),
	}
}

var selectorEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// Selector returns the JSONPath segment that selects a key: ['key'].
func Selector(key string) string { return "['" + selectorEscapes.Replace(key) + "']" }
