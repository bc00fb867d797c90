package spec

import (
	"slices"
	"strings"
)

// A Template is a path split at its slashes. Empty segments are dropped, as routers drop them.
type Template []Segment

// A Segment is literal text and variables, alternating: it starts and ends with
// a literal, which may be empty. "{id}:cancel" is "", "id", ":cancel".
type Segment []string

// ParseTemplate splits an operation's path. A query or fragment in it is no part of the path.
func ParseTemplate(path string) Template {
	if i := strings.IndexAny(path, "?#"); i >= 0 {
		path = path[:i]
	}
	t := make(Template, 0, strings.Count(path, "/"))
	for segment := range strings.SplitSeq(path, "/") {
		if segment != "" {
			t = append(t, SplitVariables(segment))
		}
	}
	return t
}

// SplitVariables splits any text at its {variables}.
func SplitVariables(s string) Segment {
	parts := make(Segment, 0, 1+2*strings.Count(s, "{"))
	for {
		before, rest, _ := strings.Cut(s, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return append(parts, s)
		}
		parts = append(parts, before, name)
		s = after
	}
}

// Variables returns the names of the template's variables.
func (t Template) Variables() []string {
	var names []string
	for _, segment := range t {
		for i := 1; i < len(segment); i += 2 {
			names = append(names, segment[i])
		}
	}
	return names
}

// Literal returns the segment's literal text, with a space for each variable between two literals.
func (s Segment) Literal() string {
	literal := s[0]
	for i := 2; i < len(s); i += 2 {
		literal += " " + s[i]
	}
	return strings.TrimSpace(literal)
}

// Variable returns the name of the variable that is the whole segment, or "".
func (s Segment) Variable() string {
	if len(s) == 3 && s[0] == "" && s[2] == "" {
		return s[1]
	}
	return ""
}

// Shape returns the template with its variables unnamed, which is the same for two spellings of one path.
func (t Template) Shape() string {
	var b strings.Builder
	for _, segment := range t {
		b.WriteByte('/')
		for i := 0; i < len(segment); i += 2 {
			if i > 0 {
				b.WriteString("{}")
			}
			b.WriteString(segment[i])
		}
	}
	return b.String()
}

// Match reports whether decoded path segments fit the template, in any letter case.
func (t Template) Match(segments []string) bool {
	return slices.EqualFunc(t, segments, Segment.match)
}

func (s Segment) match(value string) bool {
	if len(s) == 1 {
		return strings.EqualFold(s[0], value)
	}
	if s.Variable() != "" {
		return true
	}
	value, ok := strings.CutPrefix(strings.ToLower(value), strings.ToLower(s[0]))
	if !ok {
		return false
	}
	value, ok = strings.CutSuffix(value, strings.ToLower(s[len(s)-1]))
	if !ok {
		return false
	}
	for i := 2; ok && value != "" && i < len(s)-1; i += 2 {
		_, value, ok = strings.Cut(value[1:], strings.ToLower(s[i]))
	}
	return ok && value != ""
}

// A Route is an operation with its parsed path.
type Route struct {
	*Operation
	Template Template
}

// Routes holds a contract's routes, by their number of segments.
type Routes map[int][]Route

// Routes parses the path of every operation.
func (c *Contract) Routes() Routes {
	routes := Routes{}
	for _, op := range c.Operations {
		t := ParseTemplate(op.Path)
		routes[len(t)] = append(routes[len(t)], Route{op, t})
	}
	return routes
}

// Match returns the routes that decoded path segments fit.
func (r Routes) Match(segments []string) []Route {
	var matches []Route
	for _, route := range r[len(segments)] {
		if route.Template.Match(segments) {
			matches = append(matches, route)
		}
	}
	return matches
}
