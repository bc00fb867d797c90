package edit

import (
	"slices"
	"strconv"
	"strings"

	"zero-mcp/spec/jsonval"
)

// A location is where a pointer leads.
type location struct {
	parent *node // nil if there is none
	key    string
	// sealed is set if the way there goes through a protected node.
	sealed bool
	// searched counts the keys that were compared on the way.
	searched int
}

func locate(root *node, pointer string) location {
	at := location{parent: root}
	if pointer == "" {
		return at
	}
	for _, token := range jsonval.PointerTokens(pointer) {
		parent := at.node()
		if parent == nil || parent.isLeaf() {
			return location{searched: at.searched}
		}
		if parent.isObject() && parent.members[token] == nil {
			token = parent.keyInAnyCase(token)
			at.searched += len(parent.members)
		}
		at.parent = parent
		at.key = token
		at.sealed = at.sealed || parent.protected
	}
	return at
}

// keyInAnyCase returns the first key that is a pointer's token to an API that ignores case, or else the token.
func (n *node) keyInAnyCase(token string) string {
	var keys []string
	for key := range n.members {
		if strings.EqualFold(key, token) {
			keys = append(keys, key)
		}
	}
	if keys == nil {
		return token
	}
	return slices.Min(keys)
}

func (l location) node() *node { return l.parent.child(l.key) }

func (l location) delete() {
	if l.parent.isObject() {
		delete(l.parent.members, l.key)
		return
	}
	i, _ := strconv.Atoi(l.key) // it leads to a node
	l.parent.items = slices.Delete(l.parent.items, i, i+1)
}

func (l location) set(n *node, inserts bool) {
	if l.parent.isObject() {
		l.parent.members[l.key] = n
		return
	}
	i, _ := strconv.Atoi(l.key)
	switch {
	case l.node() == nil:
		l.parent.items = append(l.parent.items, n)
	case inserts:
		l.parent.items = slices.Insert(l.parent.items, i, n)
	default:
		l.parent.items[i] = n
	}
}
