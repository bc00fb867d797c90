package catalogue

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
)

// The functions here find, from the paths alone, the read that goes with another tool.

func (c *Catalogue) indexReads() {
	c.reads = map[string]*Tool{}
	c.lists = map[string]*Tool{}
	for _, t := range c.Tools {
		if !t.Offered() || t.Level != policy.Read || t.Op.Method != http.MethodGet || len(t.Template) == 0 {
			continue
		}
		c.reads[t.Template.Shape()] = t
		last := t.Template[len(t.Template)-1]
		if len(last) > 1 || !t.Op.Reply.List {
			continue
		}
		// Of two lists of one thing, the one that needs less to call is the better source.
		name := collection(last[0])
		if lexicon.Singular(last[0]) != last[0] {
			c.lists[t.Template[:len(t.Template)-1].Shape()+"/"+name] = t
		}
		if other := c.lists[name]; other == nil || len(t.Template) < len(other.Template) {
			c.lists[name] = t
		}
	}
}

// ReadAfter returns the read that shows the effect of a write: that of its own
// path or of the nearest one above it. It returns nil if there is none.
func (c *Catalogue) ReadAfter(t *Tool) *Tool {
	for end := len(t.Template); end > 0; end-- {
		path := slices.Clone(t.Template[:end])
		if last := path[end-1]; len(last) == 3 && last[0] == "" {
			path[end-1] = spec.Segment{"", last[1], ""} // {id}:cancel is about {id}
		}
		if read := c.reads[path.Shape()]; read != nil {
			return read
		}
	}
	return nil
}

// ReadOfWork returns the read that follows the work that a write started: the one
// that the contract links to, or that of an item of the collection, or else [Catalogue.ReadAfter].
func (c *Catalogue) ReadOfWork(t *Tool) *Tool {
	for _, other := range c.Tools {
		if other.Offered() && other.Level == policy.Read && slices.Contains(t.Op.Reply.Links, other.Op.ID) {
			return other
		}
	}
	if read := c.reads[t.Template.Shape()+"/{}"]; read != nil {
		return read
	}
	return c.ReadAfter(t)
}

// ReadAt returns the read of a decoded path, with the arguments that the path gives it, or nil.
func (c *Catalogue) ReadAt(segments []string) (*Tool, map[string]string) {
	var best *Tool
	for _, route := range c.Routes().Match(segments) {
		read := c.reads[route.Template.Shape()]
		if read != nil && (best == nil || len(read.Template.Variables()) < len(best.Template.Variables())) {
			best = read
		}
	}
	if best == nil {
		return nil, nil
	}
	values := map[string]string{}
	for _, arg := range best.Signature().Arguments {
		i := slices.IndexFunc(best.Template, func(s spec.Segment) bool { return s.Variable() == arg.Wire })
		if i >= 0 && arg.Param != nil && arg.Param.In == spec.InPath {
			values[arg.Name] = segments[i]
		}
	}
	return best, values
}

// MayFollow reports whether a GET of a decoded path and a query stays a read in the
// organisation. That of a path which the contract does not have does.
func (c *Catalogue) MayFollow(segments []string, query url.Values, org string) bool {
	if c.Policy.LeavesOrg(segments, query, org) {
		return false
	}
	isNoGet := func(r spec.Route) bool { return r.Method != http.MethodGet }
	routes := slices.DeleteFunc(c.Routes().Match(segments), isNoGet)
	if len(routes) == 0 {
		return true
	}
	route := slices.MinFunc(routes, func(a, b spec.Route) int {
		return len(a.Template.Variables()) - len(b.Template.Variables())
	})
	t := c.Find(route.Name)
	isOther := func(value string) bool { return !strings.EqualFold(value, org) }
	for i, segment := range route.Template {
		if slices.Contains(t.Org, route.PathParam(segment.Variable())) && isOther(segments[i]) {
			return false
		}
	}
	for _, p := range t.Org {
		if p.In == spec.InQuery && slices.ContainsFunc(query[p.Name], isOther) {
			return false
		}
	}
	return t.Level == policy.Read
}
