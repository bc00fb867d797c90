package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

func (d *document) describeShape() string {
	root := new(shape)
	root.add(d, &d.root)
	limit := min(1500, d.Budget/4)
	text := root.text(shapeDepth)
	for depth := shapeDepth - 1; depth > 0 && len(text) > limit; depth-- {
		text = root.text(depth)
	}
	return "The reply's shape, with examples: " + prose.Clip(text, limit)
}

// shapeDepth is how many levels of objects a shape shows at most.
const shapeDepth = 5

// A shape sums up the values found at one place of a document.
type shape struct {
	// examples holds a few distinct values that have no parts, as JSON.
	examples []string
	// keys and members are those of the objects, and items those of the arrays, of which longest is the longest.
	keys    []string
	members map[string]*shape
	items   *shape
	longest int
}

func (s *shape) add(d *document, v *value) {
	const mostExamples, mostItems, mostKeys, longestExample = 2, 50, 80, 24
	switch {
	case v.depth > 2*shapeDepth:
	case v.isArray():
		s.longest = max(s.longest, v.count)
		s.items = cmp.Or(s.items, new(shape))
		read := 0
		for item := range d.parts(v) {
			s.items.add(d, item)
			read++
			if read == mostItems {
				break
			}
		}
	case v.isObject():
		if s.members == nil {
			s.members = map[string]*shape{}
		}
		for m := range d.parts(v) {
			if s.members[m.key] == nil && len(s.keys) < mostKeys {
				s.keys = append(s.keys, m.key)
				s.members[m.key] = new(shape)
			}
			if member := s.members[m.key]; member != nil {
				member.add(d, m)
			}
		}
	case len(s.examples) < mostExamples:
		example := prose.Clip(d.line(v), longestExample)
		if v.isString() {
			example = jsonval.Quote(example)
		}
		// A second example is for values such as states, which a program compares with.
		isShort := len(example) < longestExample/2
		isWanted := len(s.examples) == 0 || isShort || s.examples[0] == "null"
		if isWanted && !slices.Contains(s.examples, example) {
			s.examples = append(s.examples, example)
		}
	}
}

// text writes a shape down to some levels of objects: {items:[100×{id:"a1",state:"live"|"failed"}]}.
func (s *shape) text(levels int) string {
	kinds := slices.Clone(s.examples)
	if s.items != nil && s.longest == 0 {
		kinds = append(kinds, "[]")
	} else if s.items != nil {
		kinds = append(kinds, fmt.Sprintf("[%d×%s]", s.longest, s.items.text(levels)))
	}
	if s.members != nil {
		kinds = append(kinds, "{"+s.membersText(levels)+"}")
	}
	return strings.Join(kinds, "|")
}

func (s *shape) membersText(levels int) string {
	if levels == 0 {
		return "…"
	}
	var members []string
	for _, key := range s.keys {
		members = append(members, prose.Clip(key, 60)+":"+s.members[key].text(levels-1))
	}
	return strings.Join(members, ",")
}
