package policy

import (
	"reflect"

	"zero-mcp/spec/lists"
	"zero-mcp/spec/schema"
)

// A memo remembers one fact about the large objects of a call. Each member of an
// object may ask about its siblings, which would otherwise take quadratic time.
type memo[T any] struct {
	find  func(object map[string]any) T
	known map[uintptr]T // by the object's address
}

func newMemo[T any](find func(object map[string]any) T) memo[T] {
	return memo[T]{find: find, known: map[uintptr]T{}}
}

// beside returns the fact about the object that holds a node.
func (m memo[T]) beside(n *schema.Node) T {
	object, _ := n.Parent.Value.(map[string]any)
	if len(object) <= lists.Short {
		return m.find(object)
	}
	address := reflect.ValueOf(object).Pointer()
	fact, known := m.known[address]
	if !known {
		fact = m.find(object)
		m.known[address] = fact
	}
	return fact
}
