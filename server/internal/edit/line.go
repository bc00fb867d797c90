package edit

import (
	"hash/fnv"
	"io"
	"strings"

	"zero-mcp/policy/secret"
	"zero-mcp/spec/prose"
)

// A line is one line of a text as the agent sees it.
type line struct {
	text string // without its ending
	end  string
	// within is a digest of the lines that it is indented under, and of its section.
	within string
	// block stands for the lines beside it, which tell two like lines apart.
	block uint64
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
	return strings.Trim(strings.TrimPrefix(strings.TrimSpace(l.text[:end]), "export "), `{["'- `)
}

// assignment is the same for two lines that set one name in one place.
func (l line) assignment() string { return l.within + l.name() }

// identity is the same for a line that is sent and the stored one that it may be. A comma after
// a string is no part of it, since that comes and goes with the next member of a JSON object.
func (l line) identity() string { return l.within + "\n" + withoutComma(l.text) }

func withoutComma(text string) string {
	if strings.HasSuffix(text, `",`) {
		return text[:len(text)-1]
	}
	return text
}

// restored returns the stored text for a line that is sent in the place of l.
func (l line) restored(sent line) string {
	raw := l.raw
	if withoutComma(l.text) != l.text {
		raw = strings.TrimSuffix(raw, ",")
	}
	return raw + sent.text[len(withoutComma(sent.text)):]
}

// A block is the lines that stand directly under one line or in one section.
type block struct {
	indent int // of the line that opens it
	within string
	lines  []int
}

// splitLines returns the lines of a text, each with its surroundings.
func splitLines(text string) []line {
	var lines []line
	blocks := []*block{{indent: -1}}
	open := blocks[:1:1]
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
			indent = -1 // a section holds the lines after it, indented or not
		}
		for len(open) > 1 && open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		parent.lines = append(parent.lines, len(lines))
		l.within = parent.within
		lines = append(lines, l)

		own := &block{indent: indent, within: digest(l.within + content)}
		blocks = append(blocks, own)
		open = append(open, own)
	}
	for _, b := range blocks {
		b.mark(lines)
	}
	return lines
}

// digest stands for a text that many lines refer to, and that may be long.
func digest(text string) string { return prose.Digest(text, 32) }

// mark tells the lines what is beside them. A pair's value is also known by the pair's name.
func (b *block) mark(lines []line) {
	sum := fnv.New64a()
	pairName := ""
	for _, i := range b.lines {
		_, _ = io.WriteString(sum, withoutComma(lines[i].text)) // a hash never fails
		if pairName == "" && secret.IsPairName(lines[i].name()) {
			pairName = digest(withoutComma(lines[i].text))
		}
	}
	for _, i := range b.lines {
		lines[i].block = sum.Sum64()
		if secret.IsPairValue(lines[i].name()) {
			lines[i].within += pairName
		}
	}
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
