package secret

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
)

// table finds the secrets of a text that is CSV with a header: a secret's column, or a value beside a secret's name.
func (s *scanner) table() {
	header, _, _ := strings.Cut(s.text[:min(len(s.text), 4096)], "\n")
	comma := strings.IndexAny(header, ",;\t")
	// A sentence has a space after its comma.
	if comma < 0 || len(header) == len(s.text) || s.at(comma+1) == ' ' || strings.ContainsAny(header, ":={[<") {
		return
	}
	r := csv.NewReader(strings.NewReader(s.text))
	r.Comma = rune(header[comma])
	r.LazyQuotes = true
	columns, _ := r.Read()
	kinds := make([]Secrecy, len(columns))
	for i, column := range columns {
		kinds[i] = Classify(column)
	}
	if slices.ContainsFunc(columns, IsPairValue) || len(kinds) > 0 && slices.Max(kinds) >= s.least {
		s.rows(r, columns, kinds)
	}
}

// rows reads the rest of a table, given what the name of each column says.
func (s *scanner) rows(r *csv.Reader, columns []string, kinds []Secrecy) {
	line := 1
	lineStart := 0
	offset := func(field int) int {
		wanted, column := r.FieldPos(field)
		for ; line < wanted; line++ {
			lineStart += strings.IndexByte(s.text[lineStart:], '\n') + 1
		}
		return lineStart + column - 1
	}
	for {
		row, err := r.Read()
		if errors.Is(err, csv.ErrFieldCount) {
			continue // not a row of this table
		} else if err != nil {
			return
		}
		named := Public
		for i, cell := range row {
			if IsPairName(columns[i]) {
				named = max(named, ClassifyVariable(cell))
			}
		}
		for i, cell := range row {
			kind := max(kinds[i], kindIf(IsPairValue(columns[i]) || isOtherValue(columns[i]), named))
			if kind < s.least || !IsValue(cell) || isSetting(columns[i], kinds[i], cell) {
				continue
			}
			from := offset(i)
			to := len(strings.TrimRight(s.text[:r.InputOffset()], "\r\n"))
			if i+1 < len(row) {
				to = offset(i+1) - 1
			}
			s.add(from, to, kind)
		}
	}
}
