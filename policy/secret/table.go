package secret

import (
	"maps"
	"strings"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
)

// A reply may give names in one array and their values in others:
// {"columns": ["user", "password"], "rows": [["ana", "x"]]}, or {"loc": ["body", "password"], "input": "x"}.

var (
	tableHeadings = endingOf(lexicon.TableHeading)
	pairLocations = endingOf(lexicon.PairLocation)
)

// A columns has a bit for each of a table's columns that is secret. The last bit stands for all from there on.
type columns uint64

func columnAt(i int) columns { return 1 << min(i, 63) }

// observeList notes a member of the object at s that is an array.
func (s *Scope) observeList(key, list string) {
	isHeading := tableHeadings.is(key)
	if !isHeading && !pairLocations.is(key) || !maybeSecret(list) {
		return
	}
	names := namesIn(list)
	for i, name := range names {
		if isHeading && Classify(name) != Public {
			s.columns |= columnAt(i)
		} else if !isHeading && i == len(names)-1 {
			s.observeName(name, false)
		}
	}
}

// namesIn returns, for each item of a JSON array, the string that it is or the name that it has, or "".
func namesIn(list string) []string {
	items := itemsOf(list)
	names := make([]string, len(items))
	for i, item := range items {
		names[i], _ = item.(string)
		object, _ := item.(map[string]any)
		for key, member := range object {
			if name, isText := member.(string); isText && lexicon.Name.Is(key) {
				names[i] = name
			}
		}
	}
	return names
}

// secretCells returns the strings in the secret columns of a row, with those that are known already.
func (c columns) secretCells(row string, known map[string]bool) map[string]bool {
	if strings.HasPrefix(strings.TrimSpace(row[1:]), "[") { // it is all the rows
		return nil
	}
	secrets := map[string]bool{}
	maps.Copy(secrets, known)
	for i, item := range itemsOf(row) {
		if cell, isText := item.(string); isText && c&columnAt(i) != 0 {
			secrets[cell] = true
		}
	}
	return secrets
}

func itemsOf(list string) []any {
	parsed, _ := jsonval.Parse([]byte(list)) // what is not a list has no items
	items, _ := parsed.([]any)
	return items
}
