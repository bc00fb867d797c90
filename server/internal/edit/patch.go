package edit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// jsonPatch returns the operations of a body that is a JSON Patch (RFC 6902), and otherwise nil.
func jsonPatch(write Write) []map[string]any {
	list, _ := write.Body.([]any)
	var operations []map[string]any
	for _, item := range list {
		operation, _ := item.(map[string]any)
		_, hasOp := operation["op"].(string)
		_, hasPath := operation["path"].(string)
		if !hasOp || !hasPath {
			return nil
		}
		operations = append(operations, operation)
	}
	return operations
}

// patchBudget bounds the values that a patch may go through, beyond a few passes over
// the resource. Each copy can double the resource, so a few dozen would fill any memory.
const patchBudget = 1_000_000

// patch applies each operation to a copy of the resource, since one may shift what the next points to.
func (w *walker) patch(operations []map[string]any, reply *node) change {
	w.Editing = policy.ReplacesAll // of each value
	stored := patchTarget(operations, reply)
	w.markProtected(stored, alignment{})
	root := &node{members: map[string]*node{"": stored.clone()}}
	guarded := make([]any, len(operations))
	body := make([]any, len(operations))
	budget := patchBudget + 4*stored.size()
	for i, operation := range operations {
		budget -= cost(operation, root)
		if budget < 0 {
			w.refuse("", "copies or searches too much of the resource to be checked. Send fewer operations at once")
			break
		}
		v := w.operation(operation, root, Path{strconv.Itoa(i), "value"})
		guarded[i] = withValue(operation, v.guarded)
		body[i] = withValue(operation, v.body)
	}
	w.edit.Matched = true
	w.edit.Guarded = guarded
	w.edit.Body = jsonval.Clone(body)
	return change{stored, root.value(rawLeaf).(map[string]any)[""]}
}

// cost returns about how many values an operation goes through.
func cost(operation map[string]any, root *node) int {
	const keysPerValue = 16 // to compare a key is that much quicker
	total := 0
	for _, key := range [...]string{"from", "path"} {
		if pointer, given := operation[key].(string); given {
			at := locate(root, pointer)
			total += at.searched/keysPerValue + at.node().size()
		}
	}
	return total
}

// patchTarget returns the resource within a reply's envelope, unless the pointers start at the reply.
func patchTarget(operations []map[string]any, reply *node) *node {
	isPointedInto := func(n *node) bool {
		return slices.ContainsFunc(operations, func(operation map[string]any) bool {
			from, _ := operation["from"].(string)
			return n.startsPointer(operation["path"].(string)) || n.startsPointer(from)
		})
	}
	if isPointedInto(reply) {
		return reply
	}
	for _, key := range reply.keys() {
		isEnvelope := len(reply.members) == 1 || lexicon.Envelope.Is(key)
		if isEnvelope && isPointedInto(reply.members[key]) {
			return reply.members[key]
		}
	}
	return reply
}

// startsPointer reports whether n has the first key of a pointer.
func (n *node) startsPointer(pointer string) bool {
	return n.child(jsonval.PointerTokens(pointer)[0]) != nil
}

// pointsNowhere is why a pointer is refused: the API might find something there that the read did not show.
const pointsNowhere = "points to nothing in the stored resource"

func withValue(operation map[string]any, value any) map[string]any {
	operation = maps.Clone(operation)
	if _, has := operation["value"]; has {
		operation["value"] = value
	}
	return operation
}

// operation applies one operation, and returns its value.
func (w *walker) operation(operation map[string]any, root *node, path Path) version {
	sent := operation["value"]
	asSent := version{sent, sent, sent}
	op := strings.ToLower(operation["op"].(string))
	var moved *node
	if op == "move" || op == "copy" {
		from, _ := operation["from"].(string)
		moved = w.take(root, from, op == "move")
		if moved == nil {
			return asSent
		}
	}

	pointer := operation["path"].(string)
	target := locate(root, pointer)
	stored := target.node()
	inserts := target.parent.isList() && op != "replace" && op != "remove" && op != "test"
	if inserts {
		stored = nil
	}
	if stored != nil && !stored.isLeaf() && !stored.protected && !target.sealed {
		// The guard refuses a pointer to whatever may hold a protected field. What it does hold is known here.
		w.edit.exempt[Path{path[0], "path"}.key()] = true
	}
	switch {
	case op == "test" && stored != nil && stored.has(isSecret):
		w.refuse(pointer, "holds a secret, which cannot be tested")
	case op == "test":
	case target.parent == nil:
		w.refuse(pointer, pointsNowhere)
	case target.sealed:
		w.refuseProtected(pointer,
			"is within a field that is a person's to set, or that this patch has already written")
	case op == "remove" && stored != nil:
		w.remove(stored, pointer)
		target.delete()
	case moved != nil:
		if stored != nil {
			w.remove(stored, pointer)
		}
		target.set(moved.clone(), inserts)
	case op != "remove":
		v := w.value(sent, stored, place{path: path, name: pointer, schema: new(schema.Flat), replaces: true})
		written := newNode(v.stored, v.stored)
		// The new node knows nothing of what was put back into it.
		written.protected = stored != nil && (stored.has(isSecret) || stored.has(isProtected))
		target.set(written, inserts)
		return v
	}
	return asSent
}

// take returns the source of a move or a copy, or nil if it is refused.
func (w *walker) take(root *node, from string, removes bool) *node {
	source := locate(root, from)
	taken := source.node()
	switch {
	case taken == nil:
		w.refuse(from, pointsNowhere)
		return nil
	case source.sealed, taken.has(isSecret), taken.has(isProtected):
		w.refuse(from, "holds a secret or a protected field, which cannot be moved or copied")
		return nil
	case removes:
		source.delete()
	}
	return taken
}
