package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/utils"

	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
)

// A settler rewrites a tree once, so that its readers meet no alias, merge key or repeated key.
// An alias gives way to its anchor's node, which then appears more than once.
type settler struct {
	// anchors holds the size of each anchored node. It is nil if there is none.
	anchors map[*yaml.Node]int
	// unquoted is set by a string that JSON would have quoted.
	unquoted bool
	// misread describes the first place where YAML does not say what its author meant, and a label or mark is lost.
	misread error
	inLabel bool
}

// settle returns the size of the tree below n, in values, or a number past MaxValues.
func (s *settler) settle(n *yaml.Node) int {
	if n.Anchor == "" {
		return s.settleContent(n)
	}
	if s.anchors == nil {
		s.anchors = map[*yaml.Node]int{}
	}
	if _, seen := s.anchors[n]; !seen {
		s.anchors[n] = MaxValues + 1 // for an alias inside its own anchor
		s.anchors[n] = s.settleContent(n)
	}
	return s.anchors[n]
}

func (s *settler) settleContent(n *yaml.Node) int {
	size := 1 + len(n.Value)/64
	isMapping := n.Kind == yaml.MappingNode
	inLabel := s.inLabel
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			child = child.Alias
			n.Content[i] = child
		}
		isKey := isMapping && i%2 == 0
		if child.Style == 0 && child.Tag == "!!str" {
			s.noteUnquoted(child, isKey)
		}
		if isKey && len(child.Value) > len(LabelKey) && isLabelKey(strings.TrimSpace(child.Value)) {
			child.Value = strings.TrimSpace(child.Value)
		}
		size = min(size+s.settle(child), MaxValues+1)
		s.inLabel = inLabel || isKey && isLabelKey(child.Value)
	}
	if !isMapping || size > MaxValues && s.anchors != nil {
		return size
	}
	if s.unquoted || s.anchors != nil {
		n.Content = utils.ResolveMergeNodes(n).Content
	}
	if !inLabel { // where both values of a repeated key count
		n.Content = withoutRepeats(n.Content)
	}
	return size
}

func (s *settler) noteUnquoted(n *yaml.Node, isKey bool) {
	s.unquoted = true
	fault := ""
	switch {
	case s.misread != nil:
	case isKey && hasComment(n.Value), !isKey && isCommentedFlag(n.Value):
		fault = "a comment that does not start with #"
	case isKey && strings.HasPrefix(n.Value, LabelKey+":"):
		fault = "no plain space after the colon of " + LabelKey
	}
	if fault != "" {
		s.misread = fmt.Errorf("line %d has %s, so %w", n.Line, fault, ErrMisread)
	}
}

// hasComment tells a key that has swallowed a comment from a path such as /*/files/*/x or //a.
func hasComment(key string) bool {
	if strings.HasPrefix(key, "/*") && strings.Contains(key, "*/x-") {
		return true
	}
	startsOne := strings.HasPrefix(key, "//") || prose.ContainsAny(key, " //", "/*")
	return startsOne && strings.ContainsAny(key, ` "'`)
}

func isCommentedFlag(value string) bool {
	flag, _, _ := strings.Cut(value, "/")
	rest := value[len(flag):]
	flag = strings.TrimSpace(flag)
	return (flag == "true" || flag == "false") && prose.HasAnyPrefix(rest, "//", "/*")
}

// withoutRepeats keeps the last value of a repeated key, as JSON parsers do. A path keeps
// the methods of all its entries, and a label keeps both values, as a conflict. It works in place.
func withoutRepeats(content []*yaml.Node) []*yaml.Node {
	if len(content) <= 2 {
		return content
	}
	var positions map[string]int
	if len(content) > 2*lists.Short {
		positions = make(map[string]int, len(content)/2)
	}
	kept := content[:0]
	for i := 0; i+1 < len(content); i += 2 {
		key := content[i].Value
		value := content[i+1]
		at, repeated := positions[key]
		if positions == nil {
			at, repeated = position(kept, key)
		}
		switch {
		case !repeated:
			if positions != nil {
				positions[key] = len(kept)
			}
			kept = append(kept, content[i], value)
		case strings.HasPrefix(key, "/"):
			kept[at+1] = Mapping(slices.Concat(Pairs(kept[at+1]), Pairs(value))...)
		case isLabelKey(key):
			kept[at+1] = &yaml.Node{Kind: yaml.SequenceNode, Tag: conflictTag, Content: []*yaml.Node{kept[at+1], value}}
		default:
			kept[at+1] = value
		}
	}
	return kept
}
