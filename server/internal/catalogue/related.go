package catalogue

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"zero-mcp/policy"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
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

func collection(name string) string { return lexicon.Singular(lexicon.Fold(name)) }

// supplier returns the list from which an identifier argument's value comes, or nil.
func (c *Catalogue) supplier(t *Tool, arg args.Argument) *Tool {
	var source *Tool
	if arg.Param != nil && arg.Param.In == spec.InPath {
		source = c.pathSupplier(t, arg)
	} else if mayEndInIdentifier(arg.Wire) {
		// In from_project_id the collection is the word before the last.
		words := lexicon.Words(arg.Wire)
		if len(words) > 1 && lexicon.Identifier.Ends(words) {
			source = c.listNear(t, collection(words[len(words)-2]))
		}
	}
	if source == t {
		return nil
	}
	return source
}

// pathSupplier is supplier for a variable of the path.
func (c *Catalogue) pathSupplier(t *Tool, arg args.Argument) *Tool {
	i := slices.IndexFunc(t.Template, func(s spec.Segment) bool { return len(s) > 1 && s[1] == arg.Wire })
	if i < 1 || len(t.Template[i-1]) > 1 || arg.Param.Schema.Flat().Enum != nil {
		return nil
	}
	// The read of a plural is its list, whatever its schema says.
	name := t.Template[i-1][0]
	read := c.reads[t.Template[:i].Shape()]
	if read != nil && lexicon.Singular(name) != name {
		return read
	}
	// In /deployment/allocations/{deploymentID} the variable's name says which segment it is about.
	variable := lexicon.Fold(arg.Wire)
	isAbout := func(s spec.Segment) bool { return len(s) == 1 && strings.HasPrefix(variable, collection(s[0])) }
	if i > 1 && !isAbout(t.Template[i-1]) && isAbout(t.Template[i-2]) {
		i--
		name = t.Template[i-1][0]
	}
	if sibling := c.lists[t.Template[:i-1].Shape()+"/"+collection(name)]; sibling != nil {
		return sibling // /acl/tokens, for /acl/token/{id}
	}
	if read != nil && read.Op.Reply.List {
		return read
	}
	return c.listNear(t, collection(name))
}

var identifierWords = sync.OnceValue(lexicon.Identifier.All)

// mayEndInIdentifier spares most arguments the splitting of their names at start.
func mayEndInIdentifier(name string) bool {
	name = strings.TrimRight(name, "sS[]")
	return slices.ContainsFunc(identifierWords(), func(word string) bool {
		return strings.EqualFold(name[max(0, len(name)-len(word)):], word)
	})
}

// Suppliers returns the names of the lists that supply a tool's required identifiers.
func (c *Catalogue) Suppliers(t *Tool) []string {
	var names []string
	for _, arg := range t.Signature().Arguments {
		list := c.supplier(t, arg)
		if list != nil && t.Signature().Root.Requires(arg.Name) && !slices.Contains(names, list.Op.Name) {
			names = append(names, list.Op.Name)
		}
	}
	return names
}

// listNear returns the list of a collection, unless calling it takes more than one identifier that t lacks.
func (c *Catalogue) listNear(t *Tool, name string) *Tool {
	list := c.lists[name]
	if list == nil {
		return nil
	}
	lacking := 0
	for _, p := range list.Op.Params {
		if p.In == spec.InPath && t.Op.PathParam(p.Name) == nil && !slices.Contains(list.Org, p) {
			lacking++
		}
	}
	if lacking > 1 {
		return nil
	}
	return list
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
