package edit

import (
	"cmp"
	"fmt"

	"zero-mcp/spec/prose"
)

// The methods here record what becomes of a stored value: it is kept, carried over or lost, or the call is refused.

// leftOut handles what a replacement does not mention. It returns the protected part, to be carried over, or nil.
func (w *walker) leftOut(stored *node, name string) any {
	if !stored.has(isProtected) || stored.masked {
		w.lose(stored, name)
		return nil
	}
	if stored.protected || stored.isList() {
		w.edit.Carried = append(w.edit.Carried, name)
		return w.keep(stored, name)
	}
	part := map[string]any{}
	for _, key := range stored.keys() {
		member := stored.members[key]
		if carried := w.leftOut(member, memberName(name, key, member)); carried != nil {
			part[key] = carried
		}
	}
	return part
}

// keep returns a stored value to be sent again.
func (w *walker) keep(stored *node, name string) any {
	if stored.has(isMasked) {
		w.refuseMasked(name)
	}
	return stored.value(func(leaf *node) any {
		if leaf.secret {
			w.edit.Secrets = append(w.edit.Secrets, hiddenParts(scalarText(leaf.raw), scalarText(leaf.shown))...)
		}
		return leaf.raw
	})
}

// remove handles what the body takes away.
func (w *walker) remove(stored *node, name string) {
	// A protected flag that is off opens nothing, and a password is lost like any secret.
	isSetting := func(n *node) bool { return isProtected(n) && n.raw != false && !n.secret }
	if stored.has(isSetting) {
		w.refuseProtected(name, "holds a field that is a person's to set, and the call would remove it")
	}
	w.lose(stored, name)
}

// lose names the secrets in a stored value that will be gone.
func (w *walker) lose(stored *node, name string) {
	for _, key := range stored.keys() {
		member := stored.members[key]
		w.lose(member, memberName(name, key, member))
	}
	for i, item := range stored.items {
		if item.has(isSecret) {
			w.lose(item, itemPlace(name, i, item.value(shownLeaf)))
		}
	}
	if !stored.secret {
		return
	}
	if _, isText := stored.raw.(string); isText && !stored.masked {
		w.text("", stored, place{name: name})
		return
	}
	w.lost(name, stored.masked)
}

func (w *walker) lost(name string, masked bool) {
	w.edit.Lost = append(w.edit.Lost, spell(name))
	if masked {
		w.edit.Masked = append(w.edit.Masked, spell(name))
	}
}

// spell returns the name of a place for a message.
func spell(name string) string {
	return prose.ClipPart(cmp.Or(name, "body"))
}

func (w *walker) refuse(name, predicate string) {
	const mostReasons = 20
	if len(w.refusal.Reasons) < mostReasons {
		w.refusal.Reasons = append(w.refusal.Reasons, fmt.Sprintf("%q %s.", spell(name), predicate))
	}
}

func (w *walker) refuseProtected(name, predicate string) {
	w.refuse(name, predicate)
	if len(w.refusal.Fields) < len(w.refusal.Reasons) {
		w.refusal.Fields = append(w.refusal.Fields, spell(name))
	}
}

func (w *walker) refuseMasked(name string) {
	w.refuse(name, "stands for a secret that the API does not give back as this call takes it, "+
		"so the real value would be destroyed. "+
		"Use a tool that changes one entry, or ask a person to make the change")
}
