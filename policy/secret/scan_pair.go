package secret

import "strings"

// A pair is the halves of a name/value pair that the scanner has met, in either order.
type pair struct {
	kind  Secrecy // what the name says
	name  int     // where it is
	value label   // a value that waits for its name
}

// pairReach is how far apart, in bytes, the halves of a pair may be if no braces hold them together.
const pairReach = 300

// object returns the pair of the innermost open braces.
func (s *scanner) object() *pair { return &s.objects[s.depth%uint(len(s.objects))] }

// wordAfter returns the name, or the path, that follows a separator.
func (s *scanner) wordAfter(i int) string {
	start := min(i+1, len(s.text))
	for start < len(s.text) && padding[s.text[start]] {
		start++
	}
	end := start + len(s.nameFrom(start))
	for s.at(end) == '/' {
		end += 1 + len(s.nameFrom(end+1))
	}
	return s.text[start:end]
}

func (s *scanner) pairName(l label) int {
	i, waiting := l.separator, s.nearby.value
	kind := Classify(s.wordAfter(i))
	s.nearby = pair{kind: kind, name: i}
	switch {
	case kind < s.least:
		return i
	case l.quoted && s.object().value.name != "":
	case waiting.name != "" && s.samePair(waiting.separator, i):
		s.object().kind = kind
		return max(i, s.hide(waiting, kind))
	case !l.quoted:
		return i
	}
	return s.nameObject(i, kind)
}

// nameObject notes that the value within the innermost braces is secret.
func (s *scanner) nameObject(i int, kind Secrecy) int {
	object := s.object()
	waiting := object.value
	*object = pair{kind: max(kind, object.kind)}
	if waiting.name == "" || kind < s.least {
		return i
	}
	return max(i, s.hide(waiting, kind))
}

func (s *scanner) pairValue(l label) int {
	switch object := s.object(); {
	case s.nested.kind >= s.least && s.nested.name == l.start:
		return s.hide(l, s.nested.kind)
	case l.quoted && object.kind >= s.least:
		return s.hide(l, object.kind)
	case s.nearby.kind >= s.least && s.samePair(s.nearby.name, l.separator):
		return s.hide(l, s.nearby.kind)
	case l.quoted:
		object.value = l
	}
	s.nearby.value = l
	return l.separator
}

// samePair reports whether two positions are near each other, with no object or list item starting or ending between them.
func (s *scanner) samePair(from, to int) bool {
	if to-from > pairReach {
		return false
	}
	between := s.text[from:to]
	for _, boundary := range [...]string{"\n- ", "  - ", "},", "}\n", "}\r"} {
		if strings.Contains(between, boundary) {
			return false
		}
	}
	return true
}
