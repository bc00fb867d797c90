package desktop

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonFormat is JSON that may have comments and trailing commas.
type jsonFormat struct{}

func (jsonFormat) decode(text string) (map[string]any, error) {
	if holdsNoJSON(text) {
		return map[string]any{}, nil
	}
	root, err := hujson.Parse([]byte(text))
	if err != nil {
		cause := strings.TrimPrefix(err.Error(), "hujson: ")
		if where, _, quotes := strings.Cut(cause, "invalid literal"); quotes {
			cause = where + `invalid value (text needs double quotes, one line, and \\ for a backslash)`
		}
		return nil, fmt.Errorf("not valid JSON at %s", cause)
	}
	tree, ok := jsonTree(root).(map[string]any)
	if !ok {
		return nil, fmt.Errorf("line %d: the file must hold one JSON object", lineNumber(text, root.StartOffset))
	}
	return tree, nil
}

// holdsNoJSON reports whether text is only space and comments.
func holdsNoJSON(text string) bool {
	_, err := hujson.Parse([]byte("0 " + text))
	return err == nil
}

func isStandardJSON(text string) bool {
	return json.Valid([]byte(text))
}

func jsonTree(v hujson.Value) any {
	switch v := v.Value.(type) {
	case *hujson.Object:
		table := map[string]any{}
		for _, m := range v.Members {
			if _, seen := table[jsonName(m)]; seen {
				table[jsonName(m)] = repeated{}
			} else {
				table[jsonName(m)] = jsonTree(m.Value)
			}
		}
		return table
	case *hujson.Array:
		items := make([]any, len(v.Elements))
		for i, item := range v.Elements {
			items[i] = jsonTree(item)
		}
		return items
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			return v.String()
		case 't', 'f':
			return v.Bool()
		}
		return jsonScalar(v)
	}
	return nil
}

// jsonScalar is a number or null, as it is written.
type jsonScalar []byte

func jsonName(m hujson.ObjectMember) string {
	return m.Name.Value.(hujson.Literal).String()
}

// A jsonPlace is where a path leads, or stops, in a file.
type jsonPlace struct {
	root    hujson.Value
	object  hujson.Value          // the last one on the path
	members []hujson.ObjectMember // of object
	index   int                   // of the member at the end of the path, or -1
	missing []string              // the rest of the path, if index is -1
}

func jsonFind(text string, path []string) jsonPlace {
	root, _ := hujson.Parse([]byte(text)) // it decodes
	p := jsonPlace{root: root, object: root, missing: path}
	for {
		p.members = nil
		if object, ok := p.object.Value.(*hujson.Object); ok {
			p.members = object.Members
		}
		p.index = -1
		for i, m := range p.members {
			if jsonName(m) == p.missing[0] {
				p.index = i // of a repeated key, the last
			}
		}
		if p.index < 0 || len(p.missing) == 1 {
			return p
		}
		p.object = p.members[p.index].Value
		p.missing = p.missing[1:]
	}
}

func (jsonFormat) offset(text string, path []string) int {
	p := jsonFind(text, path)
	if p.index < 0 {
		return p.object.StartOffset
	}
	return p.members[p.index].Name.StartOffset
}

func (jsonFormat) set(text string, path []string, value any) string {
	if holdsNoJSON(text) {
		text += "{}" + newline(text)
	}
	p := jsonFind(text, path)
	if p.index >= 0 {
		old := p.members[p.index].Value
		return splice(text, old.StartOffset, old.EndOffset, literal(value))
	}

	// The new member goes last, and is laid out like its neighbours.
	open := p.object.StartOffset
	closing := p.object.EndOffset - 1
	step, lines := jsonIndentStep(text, p.root)
	indent := indentation(text, open) + step
	if len(p.members) > 0 {
		first := p.members[0].Name.StartOffset
		indent = indentation(text, first)
		lines = lineStart(text, first) > open
	}
	if !lines {
		member := jsonMember(p.missing, value, "", "")
		if len(p.members) == 0 {
			return splice(text, open+1, open+1, member)
		}
		end := p.members[len(p.members)-1].Value.EndOffset
		return splice(text, end, end, ", "+member)
	}

	nl := newline(text)
	member := nl + indent + jsonMember(p.missing, value, nl+indent, step)
	last := len(p.members) - 1
	trailingComma := last >= 0 && jsonComma(text, p.members[last]) >= 0
	if trailingComma {
		member += ","
	}
	at := skip(text, skipBack(text, closing, blanks+"\r\n"), blanks) // after any comments
	if last < 0 && at == closing {
		member += nl + indentation(text, open)
	}
	text = splice(text, at, at, member)
	if last >= 0 && !trailingComma {
		end := p.members[last].Value.EndOffset
		text = splice(text, end, end, ",")
	}
	return text
}

// jsonIndentStep returns one level of the file's indentation, and whether it is laid out in lines.
func jsonIndentStep(text string, root hujson.Value) (step string, lines bool) {
	members := root.Value.(*hujson.Object).Members
	if len(members) == 0 {
		return "  ", true
	}
	step = strings.TrimPrefix(indentation(text, members[0].Name.StartOffset), indentation(text, root.StartOffset))
	return cmp.Or(step, "  "), strings.Contains(text[root.StartOffset:root.EndOffset], "\n")
}

// jsonMember spells value inside the objects of path. A new line at the member's level starts with margin.
func jsonMember(path []string, value any, margin, step string) string {
	if len(path) == 1 {
		return literal(path[0]) + ": " + literal(value)
	}
	return literal(path[0]) + ": {" + margin + step + jsonMember(path[1:], value, margin+step, step) + margin + "}"
}

// jsonComma returns the offset of the comma after a member, or -1.
func jsonComma(text string, m hujson.ObjectMember) int {
	if at := m.Value.EndOffset + len(m.Value.AfterExtra); text[at] == ',' {
		return at
	}
	return -1
}

func (jsonFormat) remove(text string, path []string) string {
	p := jsonFind(text, path)
	member := p.members[p.index]
	start := member.Name.StartOffset
	end := member.Value.EndOffset
	comma := jsonComma(text, member)

	// Cuts go from right to left, so that the offsets hold.
	if comma >= 0 {
		text = splice(text, comma, comma+1, "")
	}
	startsLine := isBlank(text[lineStart(text, start):start])
	endsLine := isBlank(text[end:lineEnd(text, end)])
	switch {
	case startsLine && endsLine:
		start = len(withoutEnding(text[:lineStart(text, start)]))
		end = skip(text, end, blanks)
	case startsLine && text[end] == '}':
		start = skipBack(text, start, blanks)
		before := skipBack(text, start, "\r\n")
		followsComment := strings.Contains(text[lineStart(text, before):before], "//")
		if !followsComment {
			start = before
		}
	case startsLine || p.index == 0:
		end = skip(text, end, blanks)
	default:
		start = skipBack(text, start, blanks)
	}
	text = splice(text, start, end, "")
	if comma < 0 && p.index > 0 {
		comma = jsonComma(text, p.members[p.index-1])
		text = splice(text, comma, comma+1, "")
	}
	inside := p.object.StartOffset + 1
	if closing := skip(text, inside, blanks+"\r\n"); text[closing] == '}' {
		text = splice(text, inside, closing, "")
	}
	return text
}
