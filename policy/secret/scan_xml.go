package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

const longestCDATA = 4096

var tagEnds = setOf("<>")

// element finds the text of <password>, of <property name="password">, and of the <value> after such a <name>.
// It reads no further than the next tag.
func (s *scanner) element(i int) {
	end := s.until(i+1, tagEnds)
	if s.at(end) != '>' || s.at(i+1) == '/' {
		return
	}
	tag, attributes, _ := strings.Cut(s.text[i+1:end], " ")
	from := end + 1
	to := s.index(from, "<")
	closing := "</" + tag
	if to == from && strings.HasPrefix(s.text[from:], "<![CDATA[") {
		from += len("<![CDATA[")
		closing = "]]>"
		to = from + strings.Index(s.text[from:min(from+longestCDATA, len(s.text))], closing)
	}
	if to < from || !strings.HasPrefix(s.text[to:], closing) {
		return
	}
	name := tag[strings.IndexByte(tag, ':')+1:]
	kind := Classify(name)
	attribute, _, _ := strings.Cut(attributes, "=")
	switch {
	case kind != Public:
	case IsPairName(attribute):
		kind = ClassifyVariable(s.wordAfter(i + len("< ") + len(tag) + len(attribute)))
	case IsPairName(name):
		s.nearby = pair{kind: ClassifyVariable(s.text[from:to]), name: i}
	case (IsPairValue(name) || lexicon.PairValueElement.Has(name)) && s.samePair(s.nearby.name, i):
		kind = s.nearby.kind
	}
	if strings.TrimSpace(s.text[from:to]) != "" {
		s.add(from, to, kind)
	}
}
