package edit

import (
	"strings"

	"zero-mcp/spec/prose"
)

// An overwrite is a new text in the place of one with a secret.
type overwrite struct{ name, old, next string }

// checkExposure redacts the resource as it will be. It refuses a write after which a read would show
// a stored secret, as when its pair is renamed or loses its flag. A secret that is overwritten
// with another has been rotated, and one that is overwritten with anything else is lost.
func (w *walker) checkExposure(c change, redact func(any) (any, error)) error {
	if !c.before.has(isSecret) && w.overwritten == nil {
		return nil
	}
	// The part of the resource is redacted by itself on both sides, since its envelope may be what hides it.
	before, err := redact(c.before.value(rawLeaf))
	if err != nil {
		return err
	}
	after, err := redact(c.after)
	if err != nil {
		return err
	}
	seenBefore := linesOf(before)
	seenAfter := linesOf(after)
	for text := range linesOf(c.before.value(secretLeaf)) {
		if seenAfter[text] > seenBefore[text] {
			w.refuse("", "changes what marks a stored value as a secret, such as its name, "+
				"so that a read would show it")
			break
		}
	}
	for _, o := range w.overwritten {
		isPlain := o.next == "" || seenAfter[strings.TrimSpace(o.next)] > 0
		if isPlaceholder(o.next) || isPlain && seenBefore[strings.TrimSpace(o.old)] == 0 {
			w.lost(o.name, false)
		}
	}
	return nil
}

// isPlaceholder reports whether a value, alone or after its name, is a word for "as it was" and no new secret.
func isPlaceholder(text string) bool {
	value := text[strings.IndexAny(text, "=:")+1:]
	return isMask(text, true) || isMask(strings.Trim(value, `"', `), true)
}

// secretLeaf returns the stored lines that the agent has not seen.
func secretLeaf(n *node) any {
	if !n.secret || n.masked {
		return nil
	}
	raw, isText := n.raw.(string)
	if !isText {
		return n.raw
	}
	var hidden []any
	for _, l := range secretLines(raw, scalarText(n.shown)) {
		hidden = append(hidden, prose.Visible(l.raw))
	}
	return hidden
}

// linesOf counts the lines of every plain value within a value.
func linesOf(value any) map[string]int {
	counts := map[string]int{}
	var add func(any)
	add = func(value any) {
		switch value := value.(type) {
		case map[string]any:
			for _, member := range value {
				add(member)
			}
		case []any:
			for _, item := range value {
				add(item)
			}
		default:
			for text := range strings.Lines(scalarText(value)) {
				counts[strings.TrimSpace(text)]++
			}
		}
	}
	add(value)
	delete(counts, "")
	return counts
}
