package swagger

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
)

// A member is a key with its value. One without a value is left out.
type member struct {
	key   string
	value *yaml.Node
}

func object(members ...member) *yaml.Node { return with(nil, members...) }

// with returns a copy of a mapping, in which the members replace its own of the same keys.
func with(n *yaml.Node, members ...member) *yaml.Node {
	pairs := slices.Clone(tree.Pairs(n))
	for _, m := range members {
		if m.value != nil {
			pairs = append(pairs, tree.String(m.key), m.value)
		}
	}
	return tree.Mapping(pairs...)
}

// mapValues returns a copy of a mapping, with each value converted.
func mapValues(n *yaml.Node, convert func(*yaml.Node) *yaml.Node) *yaml.Node {
	var members []member
	for key, value := range tree.Entries(n) {
		members = append(members, member{key, convert(value)})
	}
	return object(members...)
}
