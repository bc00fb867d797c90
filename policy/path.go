package policy

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"zero-mcp/spec"
)

// CheckPath refuses path values that are empty, that climb, or that would lead to
// another path of the contract once decoded. Values maps each variable to its escaped text.
func (r *Rules) CheckPath(routes spec.Routes, values map[string]string) error {
	for _, name := range r.Template.Variables() {
		if values[name] == "" {
			return fmt.Errorf("%q is empty, and an empty path value would lead to another path", name)
		}
	}
	// With no value that could spell anything, the path matches only templates that overlap its own.
	neutral := r.decodedPath(func(name string) string {
		if slices.ContainsFunc(r.Org, func(p *spec.Param) bool { return p.Name == name }) {
			return values[name]
		}
		return "\x00"
	})
	actual := r.decodedPath(func(name string) string { return values[name] })
	if slices.ContainsFunc(actual, isDotSegment) || len(actual) < len(neutral) {
		return fmt.Errorf("%s has an empty or a dot segment, which would lead to another path", r.culprits(values))
	}

	// A value with slashes reaches a path even if more follows it, since a router may stop early.
	shortest := len(actual)
	if len(actual) > len(neutral) {
		shortest = 1
	}
	for end := len(actual); end >= shortest; end-- {
		for _, route := range routes.Match(actual[:end]) {
			overlaps := end <= len(neutral) && route.Template.Match(neutral[:end])
			if !overlaps {
				return fmt.Errorf("%s would lead to another path of the API, %s", r.culprits(values), route.Path)
			}
		}
	}
	return nil
}

// decodedPath returns the segments that the most lenient router would see.
func (r *Rules) decodedPath(value func(name string) string) []string {
	segments := make([]string, 0, len(r.Template))
	for _, segment := range r.Template {
		text := segment[0]
		for i := 1; i < len(segment); i += 2 {
			text += decodeFully(value(segment[i])) + segment[i+1]
		}
		for part := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '/' || c == '\\' }) {
			// What follows one of these is no longer the segment's name.
			if i := strings.IndexAny(part, "?#;"); i > 0 {
				part = part[:i]
			}
			segments = append(segments, part)
		}
	}
	return segments
}

// decodeFully undoes our own escaping, and that which a chain of proxies might undo after it.
func decodeFully(s string) string {
	for range 4 {
		decoded, err := url.PathUnescape(s)
		if err != nil || decoded == s {
			break
		}
		s = decoded
	}
	return s
}

func isDotSegment(s string) bool {
	s = strings.TrimSpace(s)
	return s == "" || s == "." || s == ".."
}

// culprits names the caller's path values for a message.
func (r *Rules) culprits(values map[string]string) string {
	var names []string
	for _, p := range r.op.Params {
		if _, ok := values[p.Name]; ok && p.In == spec.InPath && !slices.Contains(r.Org, p) {
			names = append(names, fmt.Sprintf("%q", p.Name))
		}
	}
	return "the value of " + strings.Join(names, " or ")
}
