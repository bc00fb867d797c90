package policy

import (
	"fmt"
	"net/http"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// The checks here are for the calls that reach a field without naming it as a key.

// checkRemoval refuses a null in place of an object or a list that has a protected field.
func (g *guard) checkRemoval(n *schema.Node) {
	if !g.write || !n.Declared || g.mayCreate() {
		return
	}
	held := g.protectedContent(n.Schema)
	if held != "" {
		g.refuse(n, fmt.Sprintf("would take the protected %q away with it", held))
	}
}

// mayCreate reports whether a write is a POST with no sign of a stored resource, so that a null removes nothing.
func (r *Rules) mayCreate() bool {
	read := r.SamePathRead()
	return r.op.Method == http.MethodPost && (read == nil || read.op.Reply.List)
}

func (g *guard) protectedContent(flat *schema.Flat) string {
	held, known := g.contents[flat]
	if !known {
		held = g.protectedWithin(flat)
		g.contents[flat] = held
	}
	return held
}

// A patchOperation is one step of a JSON Patch (RFC 6902).
type patchOperation struct {
	op    string
	value any
	// pointers maps the keys "path" and "from", as the call spells them, to their pointers.
	pointers map[string]string
	hasFrom  bool
}

// readPatchOperation reads the keys in any letter case, as many APIs do.
func readPatchOperation(object map[string]any) (step patchOperation, ok bool) {
	for key, member := range object {
		text, _ := member.(string)
		isFrom := strings.EqualFold(key, "from")
		switch {
		case strings.EqualFold(key, "op"):
			step.op = strings.ToLower(text)
			ok = true
		case strings.EqualFold(key, "value"):
			step.value = member
		case isFrom, strings.EqualFold(key, "path"):
			if step.pointers == nil {
				step.pointers = map[string]string{}
			}
			step.pointers[key] = text
			step.hasFrom = step.hasFrom || isFrom
		}
	}
	return step, ok && step.pointers != nil
}

func isPatchOperation(object map[string]any) bool {
	_, ok := readPatchOperation(object)
	return ok
}

// checkPatch tests the pointers of a JSON Patch operation as it would the fields that they lead to.
func (g *guard) checkPatch(n *schema.Node, object map[string]any) {
	step, ok := readPatchOperation(object)
	if !ok {
		return
	}
	for key, pointer := range step.pointers {
		onlyReads := step.op == "test" || step.op == "copy" && strings.EqualFold(key, "from")
		why := g.pointerProtection(step, pointer)
		if why == "" && !onlyReads {
			why = g.targetProtection(step, pointer)
		}
		member := &schema.Node{Value: pointer, Schema: new(schema.Flat), Parent: n, Key: key}
		if g.onlyPasswords && !holdsNewText(step.value) {
			continue
		}
		if why != "" && g.counts(member, why) {
			g.referToPerson(pointer, why)
		}
	}
}

// pointerProtection returns why the names in a pointer are protected, or the value that it is given, or "".
func (g *guard) pointerProtection(step patchOperation, pointer string) string {
	target := &schema.Node{Schema: new(schema.Flat)}
	for _, name := range jsonval.PointerTokens(pointer) {
		movesPassword := (step.hasFrom || step.value == nil) && secret.Classify(name) == secret.Password
		if movesPassword || isPasswordUnder(name, false, step.value) {
			return isAPassword
		}
		why := g.nameProtection(name)
		if why != "" {
			return why
		}
		target = &schema.Node{Schema: target.Schema, Parent: target, Key: name}
	}
	text, _ := step.value.(string)
	_, isFlag := step.value.(bool)
	isReach := g.opensByValue(target, text) && !g.isData(target)
	if isReach || isFlag && g.flagsTraffic(lexicon.Words(target.Key)) {
		return opensTraffic
	}
	return ""
}

// targetProtection returns why the declared field that a pointer changes is protected, or holds one that is, or "".
func (g *guard) targetProtection(step patchOperation, pointer string) string {
	var names []string
	if pointer != "" {
		names = jsonval.PointerTokens(pointer)
	}
	for _, resource := range g.resourceSchemas() {
		why := g.protectionAt(resource.Flat(), names, step)
		if why != "" {
			return why
		}
	}
	return ""
}

func (g *guard) protectionAt(flat *schema.Flat, names []string, step patchOperation) string {
	isItem := false
	for _, name := range names {
		isItem = flat.Items != nil && jsonval.IsPosition(name)
		if isItem {
			flat = flat.Items.Flat()
			continue
		}
		field, declared := flat.Field(name)
		if !declared && flat.Additional == nil {
			return ""
		}
		flat = field.Flat()
		why := g.ownProtection(name, flat)
		if declared && why != "" {
			return why
		}
	}
	// Adding to a list takes nothing away, while adding a key replaces what was there.
	if isItem && (step.op == "add" || step.op == "copy") {
		return ""
	}
	return because("would take the protected %q away with it", g.protectedContent(flat))
}
