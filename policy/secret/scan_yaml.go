package secret

import (
	"strings"

	"zero-mcp/spec/lexicon"
)

// hideScalar adds a YAML value: the rest of the line or, after | or >, the lines that are indented further.
func (s *scanner) hideScalar(start, indent int, kind Secrecy) int {
	end := s.until(start, lineEnds)
	line := s.text[start:end]
	value, _, _ := strings.Cut(line, " #")
	if !IsValue(strings.TrimSpace(value)) {
		return start - 1
	}
	if strings.Trim(line, "|>+- ") == "" {
		end = s.blockEnd(end, indent)
	}
	return s.add(start, end, kind)
}

// blockEnd returns the end of the lines after a line's end that are indented further than a column.
func (s *scanner) blockEnd(lineEnd, column int) int {
	end := lineEnd
	for line := range strings.Lines(s.text[lineEnd:]) {
		indent := blanks.prefixLength(line)
		if indent <= column && strings.TrimSpace(line) != "" {
			break
		}
		end += len(line)
	}
	return lineEnd + len(strings.TrimRight(s.text[lineEnd:end], "\r\n"))
}

// hideNextLine adds a value that stands by itself on the line after its label, which ends at start.
func (s *scanner) hideNextLine(l label, start int, kind Secrecy) int {
	isContinued := s.at(start) == '\\'
	if isContinued {
		start++
	}
	start = s.skip(start, spaces)
	if quote := s.quoteAt(start); quote != "" {
		from, to := s.value(start, spaces)
		if s.at(s.skip(to+len(quote), blanks)) == ':' { // a key
			return l.separator
		}
		return s.add(from, to, kind)
	}
	if isContinued {
		from, to := s.value(start, spaces)
		return s.add(from, to, kind)
	}

	end := s.until(start, lineEnds)
	line := strings.TrimSpace(s.text[start:end])
	isStructure := line == "" || strings.IndexByte("-#{}[]<", line[0]) >= 0 || strings.Contains(line+" ", ": ")
	if isStructure || isProse(s.nameFrom(start)) {
		return l.separator
	}
	column, startsLine := s.indentOf(l.start)
	valueColumn, _ := s.indentOf(start)
	switch {
	case s.text[l.separator] == ':' && startsLine && valueColumn > column && !listsSecrets(l.name):
		return s.add(start, start+len(line), kind)
	case looksChosen(line) || looksRandom(line) && !strings.Contains(strings.TrimRight(line, "="), "="):
		// With no indentation to tie it to the label, it is hidden and never refused.
		return s.add(start, start+len(line), Secret)
	}
	return l.separator
}

// hideNested adds what a name holds one level down: the value of {"value": x}, or the items of a plural's YAML list.
func (s *scanner) hideNested(l label, start int, kind Secrecy) int {
	used := l.separator
	isPlural := strings.HasSuffix(l.name, "s") || strings.HasSuffix(l.name, "S")
	for i := min(start+1, len(s.text)); ; {
		for i < len(s.text) && (spaces[s.text[i]] || padding[s.text[i]]) {
			i++
		}
		if IsPairValue(s.nameFrom(i)) {
			s.nested = pair{kind: kind, name: i}
		}
		if !isPlural || !strings.HasPrefix(s.text[i:], "- ") {
			return used
		}
		end := s.until(i, lineEnds)
		if strings.Contains(s.text[i:end]+" ", ": ") { // an object
			return used
		}
		from, to := s.value(i+len("- "), lineEnds)
		used = s.add(from, to, kind)
		i = end
	}
}

// manifests finds the data of Kubernetes Secrets: in a YAML document, or in a line of JSON, that has a word
// for their kind or their type.
func (s *scanner) manifests(word string) {
	if s.least > Secret {
		return
	}
	done := 0
	for i := s.index(0, word); i >= 0; i = s.index(max(done, i+1), word) {
		l, ok := s.labelOfValue(i)
		if !ok || !pairTypes.is(l.name) || !lexicon.ManifestSecret.Is(s.nameFrom(i)) {
			continue
		}
		boundary := "\n---"
		if _, startsLine := s.indentOf(l.start - 1); l.quoted && !startsLine {
			boundary = "\n"
		}
		from := done + max(0, strings.LastIndex(s.text[done:i], boundary))
		done = s.index(i, boundary)
		if done < 0 {
			done = len(s.text)
		}
		done = s.manifestData(from, done)
	}
}

// manifestData adds every value under the keys that hold a Secret's data, between two positions.
// It returns where it stopped, which is later if the data runs on.
func (s *scanner) manifestData(from, to int) int {
	for i := s.index(from, ":"); 0 <= i && i < to; i = s.index(i+1, ":") {
		l := s.labelBefore(i)
		if !lexicon.ManifestData.Is(l.name) {
			continue
		}
		start := s.skip(i+1, blanks)
		column, _ := s.indentOf(l.start)
		first := s.at(start)
		switch {
		case first == '{':
			i = s.hideFlowValues(start)
		case lineEnds[first]:
			i = s.blockEnd(start, column)
			s.hideBlockValues(start, i)
		}
		if i >= to {
			return i
		}
	}
	return to
}

var flowMarks = setOf(":}")

// hideFlowValues adds the values of the object that opens at i.
func (s *scanner) hideFlowValues(i int) int {
	for i = s.until(i, flowMarks); s.at(i) == ':'; i = s.until(i, flowMarks) {
		from, to := s.value(s.skip(i+1, spaces), jsonEnds)
		s.add(from, to, Secret)
		i = to
	}
	return i
}

// hideBlockValues adds the values of the YAML mapping between two positions.
func (s *scanner) hideBlockValues(from, to int) {
	for i := s.skip(from, spaces); i < to; i = s.skip(i, spaces) {
		column, _ := s.indentOf(i)
		lineEnd := s.until(i, lineEnds)
		end := s.blockEnd(lineEnd, column)
		if key, _, ok := strings.Cut(s.text[i:lineEnd], ":"); ok {
			start := min(s.skip(i+len(key)+1, spaces), end)
			s.add(start, end, Secret)
		}
		i = end
	}
}
