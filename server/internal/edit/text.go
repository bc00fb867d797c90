package edit

import (
	"fmt"
	"slices"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
)

// lineChanged is why a marker is refused in a line that matches no stored one.
const lineChanged = "has " + secret.Marker + " in a line that is not as the read shows it, or that has moved. " +
	"A line with a secret is kept whole and in its place: " +
	"leave it as it was, and ask a person to change the rest of it"

// text walks a string that differs from the stored one.
func (w *walker) text(sent string, stored *node, at place) version {
	if !stored.secret {
		return version{sent, sent, sent}
	}
	lines := splitLines(sent)
	secrets := secretLines(stored.raw.(string), scalarText(stored.shown))
	m := matchLines(lines, secrets)

	var guarded, body strings.Builder
	assigned := map[string]line{}
	kept := make([]line, len(secrets))
	for i, l := range lines {
		j := m.counterparts[i]
		if j < 0 && l.hidesSecret() {
			w.refuse(linePlace(at.name, l), lineChanged)
		}
		if j < 0 {
			assigned[l.assignment()] = l
			guarded.WriteString(l.text + l.end)
			body.WriteString(l.text + l.end)
			continue
		}
		kept[j] = l
		w.keepLine(secrets[j], at.name, stored.masked)
		guarded.WriteString(strings.ReplaceAll(l.text, secret.Marker, keptSecret) + l.end)
		body.WriteString(secrets[j].restored(l) + l.end)
	}

	for j, l := range secrets {
		name := linePlace(at.name, l)
		successor, overwritten := assigned[l.assignment()]
		staysByMerge := w.Editing == policy.MergesAll && l.name() != "" && !overwritten && sent != ""
		switch {
		case m.taken[j] && overwritten && overrides(successor, kept[j], stored):
			w.lost(name, false)
		case m.taken[j], staysByMerge:
		case overwritten && (l.name() != "" || len(secrets) == 1) && hasPlacesFor(successor, l):
			w.overwritten = append(w.overwritten, overwrite{name: name, old: l.raw, next: successor.text})
		default:
			w.lost(name, stored.masked || isMaskedLine(l))
		}
	}
	return version{guarded.String(), body.String(), body.String()}
}

// overrides reports whether a new line sets a kept secret's name once more. Most readers take the last.
func overrides(added, kept line, stored *node) bool {
	isBeside := kept.name() != "" && added.block == kept.block
	return isBeside && !slices.Contains(strings.Split(scalarText(stored.shown), "\n"), added.text)
}

// matchLines pairs the lines that are sent with the stored ones that hide secrets.
func matchLines(lines, secrets []line) *matching {
	m := newMatching(len(lines), len(secrets))
	by := func(identity func(line) string, resolve func(sent, stored []int)) {
		ofSent := func(i int) string { return identity(lines[i]) }
		ofStored := func(j int) string { return identity(secrets[j]) }
		m.group(ofSent, ofStored, resolve)
	}
	by(func(l line) string { return fmt.Sprint(l.block, l.identity()) }, m.joinInOrder)
	// Like lines whose blocks have changed can be told apart no more, which matters unless they hide the same.
	by(line.identity, func(sent, stored []int) {
		if !slices.ContainsFunc(stored, func(j int) bool { return secrets[j].raw != secrets[stored[0]].raw }) {
			m.joinInOrder(sent, stored)
		}
	})
	return m
}

// hasPlacesFor reports whether a new line still has the label before each secret of the one that it replaces.
func hasPlacesFor(next, old line) bool {
	const labelLength = 16
	before := strings.Split(old.text, secret.Marker)
	for _, text := range before[:len(before)-1] {
		label := strings.TrimRight(text[max(0, len(text)-labelLength):], `"' `)
		if !strings.Contains(next.text, label) {
			return false
		}
	}
	return true
}

func (w *walker) keepLine(l line, text string, masked bool) {
	if masked || isMaskedLine(l) {
		w.refuseMasked(linePlace(text, l))
	}
	w.edit.Secrets = append(w.edit.Secrets, hiddenParts(l.raw, l.text)...)
}

func isMaskedLine(l line) bool {
	for _, part := range hiddenParts(l.raw, l.text) {
		if isMask(part, true) {
			return true
		}
	}
	return strings.Contains(l.raw, secret.Marker)
}

func linePlace(text string, l line) string {
	if l.name() == "" || strings.HasSuffix(text, "["+l.name()+"]") {
		return text
	}
	return text + "[" + l.name() + "]"
}
