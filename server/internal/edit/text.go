package edit

import (
	"strings"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/prose"
)

// A line is one line of a text as the agent sees it.
type line struct {
	text string // without its ending
	end  string
	// within holds the lines that it is indented under, and its section.
	within string
	// raw is the stored text behind a line of a read, which may be several lines.
	raw string
}

func (l line) hidesSecret() bool { return strings.Contains(l.text, secret.Marker) }

// name returns what a line assigns to, or "".
func (l line) name() string {
	end := strings.IndexAny(l.text, "=:")
	if end < 0 || strings.HasPrefix(l.text[end:], "://") || strings.Contains(l.text[:end], secret.Marker) {
		return ""
	}
	return strings.Trim(strings.TrimPrefix(strings.TrimSpace(l.text[:end]), "export "), `"'- `)
}

// text walks a string that differs from the stored one.
func (w *walker) text(sent string, stored *node, at place) version {
	if !stored.secret {
		return version{sent, sent, sent}
	}
	lines := splitLines(sent)
	secrets := secretLines(stored.raw.(string), scalarText(stored.shown))
	m := newMatching(len(lines), len(secrets))
	m.pair(
		func(i int) string { return lines[i].within + lines[i].text },
		func(j int) string { return secrets[j].within + secrets[j].text },
	)

	var guarded, body strings.Builder
	assigned := map[string]line{}
	for i, l := range lines {
		j := m.counterparts[i]
		if j < 0 {
			assigned[l.within+l.name()] = l
			guarded.WriteString(l.text + l.end)
			body.WriteString(l.text + l.end)
			continue
		}
		w.keepLine(secrets[j], at.name)
		guarded.WriteString(strings.ReplaceAll(l.text, secret.Marker, keptSecret) + l.end)
		body.WriteString(secrets[j].raw + l.end)
	}

	for j, l := range secrets {
		name := linePlace(at.name, l)
		successor, overwritten := assigned[l.within+l.name()]
		switch {
		case m.taken[j]:
		case w.Editing == policy.MergesAll && l.name() != "" && !overwritten && sent != "":
		case overwritten && (l.name() != "" || len(secrets) == 1):
			w.overwritten = append(w.overwritten, overwrite{name: name, old: l.raw, next: successor.text})
		default:
			w.lost(name, isMaskedLine(l))
		}
	}
	return version{guarded.String(), body.String(), body.String()}
}

func (w *walker) keepLine(l line, text string) {
	if isMaskedLine(l) {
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

// splitLines returns the lines of a text, each with the lines that it stands under.
func splitLines(text string) []line {
	type parent struct {
		indent int
		within string
	}
	const longestContext = 1000
	var lines []line
	var parents []parent
	section := ""
	for whole := range strings.Lines(text) {
		l := line{text: strings.TrimRight(whole, "\r\n")}
		l.end = whole[len(l.text):]
		content := strings.TrimSpace(l.text)
		if content == "" || content[0] == '#' {
			lines = append(lines, l)
			continue
		}
		indent := len(l.text) - len(strings.TrimLeft(l.text, " \t"))
		if indent == 0 && content[0] == '[' && !l.hidesSecret() {
			section = content
		}
		for len(parents) > 0 && parents[len(parents)-1].indent >= indent {
			parents = parents[:len(parents)-1]
		}
		l.within = section[:min(len(section), longestContext)]
		if len(parents) > 0 {
			l.within = parents[len(parents)-1].within
		}
		within := l.within + content + "\n"
		parents = append(parents, parent{indent, within[max(0, len(within)-longestContext):]})
		lines = append(lines, l)
	}
	return lines
}

// secretLines returns the lines of a read that hide something, each with the stored text behind it.
// If the two texts cannot be laid side by side, the whole is one such line.
func secretLines(raw, shown string) []line {
	whole := []line{{text: shown, raw: raw}}
	rest := splitLines(raw)
	lines := splitLines(shown)
	var secrets []line
	for i, l := range lines {
		count := 1
		if l.hidesSecret() {
			count = linesBehind(rest, lines[i:])
		}
		if count > len(rest) || !l.hidesSecret() && prose.Visible(rest[0].text) != l.text {
			return whole
		}
		if l.hidesSecret() {
			l.raw = joinLines(rest[:count])
			secrets = append(secrets, l)
		}
		rest = rest[count:]
	}
	if len(rest) > 0 || secrets == nil {
		return whole
	}
	return secrets
}

// linesBehind returns how many stored lines the first of the shown ones stands for.
func linesBehind(raw, shown []line) int {
	most := 1 + max(0, len(raw)-len(shown))
	if len(shown) == 1 {
		return most
	}
	ending := shown[0].text[strings.LastIndex(shown[0].text, secret.Marker)+len(secret.Marker):]
	next, _, hides := strings.Cut(shown[1].text, secret.Marker)
	for count := 1; count < most; count++ {
		follows := raw[count].text == next || hides && strings.HasPrefix(raw[count].text, next)
		if follows && strings.HasSuffix(raw[count-1].text, ending) {
			return count
		}
	}
	return most
}

// joinLines leaves out the last line's ending.
func joinLines(lines []line) string {
	var b strings.Builder
	for _, l := range lines[:len(lines)-1] {
		b.WriteString(l.text + l.end)
	}
	return b.String() + lines[len(lines)-1].text
}

// hiddenParts returns what each marker in a shown text stands for.
func hiddenParts(raw, shown string) []string {
	visible := strings.Split(shown, secret.Marker)
	rest, ok := strings.CutPrefix(raw, visible[0])
	if !ok {
		return []string{raw}
	}
	var parts []string
	for i, next := range visible[1:] {
		isLast := i == len(visible)-2
		if isLast {
			return append(parts, strings.TrimSuffix(rest, next))
		}
		var part string
		part, rest, _ = strings.Cut(rest, next)
		parts = append(parts, part)
	}
	return parts
}
