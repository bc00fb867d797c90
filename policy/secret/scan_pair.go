package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

// A pair is the halves of a name/value pair that the scanner has met, in either order.
type pair struct {
	kind  Secrecy // what the name says
	name  int     // where it is
	text  string  // the name itself
	value label   // a value that waits for its name
}

// pairReach is how far apart, in bytes, the halves of a pair may be if no braces hold them together.
const pairReach = 300

// object returns the pair of the innermost open braces.
func (s *scanner) object() *pair { return &s.objects[s.depth%uint(len(s.objects))] }

// wordAfter returns the name, or the path, that follows a separator.
func (s *scanner) wordAfter(i int) string {
	start := s.skip(i+1, padding)
	end := start + len(s.nameFrom(start))
	for s.at(end) == '/' {
		end += 1 + len(s.nameFrom(end+1))
	}
	return s.text[start:end]
}

func (s *scanner) pairName(l label) int {
	name := s.wordAfter(l.separator)
	kind := ClassifyVariable(name)
	if kind >= s.least {
		s.formPart(l, name, kind)
	}
	return s.namePair(l, pair{kind: kind, name: l.separator, text: name})
}

// pointer reads a path that names the value beside it: a JSON Patch operation's, or a bad input's list of keys.
func (s *scanner) pointer(l label) int {
	if !l.quoted {
		return l.separator
	}
	name := s.wordAfter(l.separator)
	if start := s.skip(l.separator+1, blanks); s.at(start) == '[' || s.at(start) == '(' {
		keys := s.text[start:min(start+longestName, len(s.text))]
		name = s.labelBefore(start + max(strings.IndexAny(keys, "])"), 0)).name
	}
	kind := Classify(name)
	if kind == Public {
		return l.separator
	}
	return s.nameObject(l.separator, kind)
}

var otherValues = endingOf(lexicon.AnyOf(lexicon.PairPayload, lexicon.PairOtherValue))

// otherValue adds a string such as the "data" or the "after" of an object that has been given a secret's name.
func (s *scanner) otherValue(l label) int {
	kind := min(s.object().kind, Secret) // "to" may as well be whom a message about a password is for
	if !l.quoted || kind < s.least || s.quoteAt(s.skip(l.separator+1, blanks)) == "" {
		return l.separator
	}
	return s.hide(l, kind)
}

// pairType reads type: password, which does what a password's name would.
func (s *scanner) pairType(l label) int {
	kind := TypeSays(l.name, s.wordAfter(l.separator))
	if kind == Public {
		return l.separator
	}
	return s.namePair(l, pair{kind: kind, name: l.separator})
}

// namePair notes a pair's name, and adds the value that was waiting for it.
func (s *scanner) namePair(l label, named pair) int {
	i := l.separator
	kind := named.kind
	waiting := s.nearby.value
	s.nearby = named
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
	object := s.object()
	switch {
	case s.nested.kind >= s.least && s.nested.name == l.start:
		return s.hide(l, s.nested.kind)
	case l.quoted && object.kind >= s.least:
		return s.hide(l, object.kind)
	case s.nearby.kind >= s.least && s.samePair(s.nearby.name, l.separator):
		return s.hide(l, s.nearby.kind)
	case l.quoted:
		object.value = l
	}
	if valueDecides(s.nearby.text) && s.samePair(s.nearby.name, l.separator) {
		s.hideByValue(l, s.nearby.text)
	}
	s.nearby.value = l
	return l.separator
}

// nameOfPair returns the name that is given just before a pair's value, or "".
func (s *scanner) nameOfPair(value label) string {
	from := max(0, value.start-pairReach)
	separator := strings.LastIndexAny(s.text[from:value.start], ":=")
	if separator < 0 {
		return ""
	}
	separator += from
	if !IsPairName(s.labelBefore(separator).name) || !s.samePair(separator, value.start) {
		return ""
	}
	return s.wordAfter(separator)
}

// samePair reports whether two positions are near each other, and in the same object or item of a list.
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
