package secret

import "strings"

// The methods here find a value that stands beside its name, with no sign of an assignment between them.

// argument finds the value after a name in quotes, between two positions: define('DB_PASSWORD', 'x').
func (s *scanner) argument(start, end int) {
	quote := s.quoteAt(end)
	opener := s.at(s.skipBack(max(start-len(quote), 0), blanks) - 1)
	comma := end + len(quote)
	if opener != '(' && opener != '[' || s.at(comma) != ',' {
		return
	}
	found := s.settingAt(start, comma+1)
	name := s.text[start:end]
	closer := s.at(s.skip(found.to+len(quote), blanks))
	if !found.quoted || closer != ')' && closer != ']' {
		return
	}
	// A call gives a constant any value, while two words in a list may as well be two names.
	isConstant := opener == '(' && inCapitals(name) && !isRemark(found.value) && !strings.Contains(found.value, " ")
	if isConstant || isSecretTuple(name, found.value, s.least) {
		s.add(found.from, found.to, Of(name, found.value))
	}
}

// call finds the one argument of a function that is named, between two positions, for a secret: setPassword("x").
func (s *scanner) call(start, end int) {
	found := s.settingAt(start, end+len("("))
	name := s.text[start:end]
	isClosed := s.at(found.to+len(s.quoteAt(found.to))) == ')'
	if found.quoted && isClosed && isOnlyAValue(found.value) && Classify(name) == Password {
		s.add(found.from, found.to, Password)
	}
}

// cellBorders are drawn between a name and its value, by Markdown, psql and many commands.
var cellBorders = []string{"|", "│", "->", "→"}

// cell finds the value in the cell after a name, which is between two positions: | DB_PASSWORD | x |.
func (s *scanner) cell(start, end int) {
	next := s.skip(end, blanks)
	for _, border := range cellBorders {
		if !strings.HasPrefix(s.text[next:], border) {
			continue
		}
		found := s.settingAt(start, next+len(border))
		name := s.text[start:end]
		isWholeCell := found.last || strings.HasPrefix(s.text[s.skip(found.to, blanks):], border)
		if isWholeCell && isSecretTuple(name, found.value, s.least) {
			s.add(found.from, found.to, Of(name, found.value))
		}
	}
}

// formPart adds the content of a multipart form's field, whose name is given by a label.
func (s *scanner) formPart(l label, name string, kind Secrecy) {
	if !strings.HasSuffix(s.text[:l.start], "form-data; ") {
		return
	}
	headerEnd := s.skip(s.skip(l.separator+1, padding)+len(name), padding)
	start := s.skip(headerEnd, lineEnds)
	if strings.Count(s.text[headerEnd:start], "\n") == 2 {
		s.add(start, s.until(start, lineEnds), kind)
	}
}

// block notes the name in quotes, between two positions, that opens a block of HCL: variable "db_password" {.
func (s *scanner) block(start, end int) {
	if !strings.HasPrefix(s.text[end:], `" {`) {
		return
	}
	body := scanner{text: s.text[:min(end+pairReach, len(s.text))]}
	body.text = body.text[:body.until(end, blockEnds)]
	for i := body.index(end, "="); i >= 0; i = body.index(i+1, "=") {
		key := body.labelBefore(i).name
		valueStart := body.skip(i+1, blanks)
		if (IsPairValue(key) || isOtherValue(key)) && body.at(valueStart) == '"' {
			from, to := body.value(valueStart, spaces)
			s.add(from, to, OfVariable(s.text[start:end], s.text[from:to]))
		}
	}
}

var blockEnds = setOf("}")
