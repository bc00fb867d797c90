package catalogue

import (
	"slices"
	"strings"
	"sync"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
)

// The functions here find the list from which an identifier's value comes.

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

func collection(name string) string { return lexicon.Singular(lexicon.Fold(name)) }

var identifierWords = sync.OnceValue(lexicon.Identifier.All)

// mayEndInIdentifier spares most arguments the splitting of their names at start.
func mayEndInIdentifier(name string) bool {
	name = strings.TrimRight(name, "sS[]")
	return slices.ContainsFunc(identifierWords(), func(word string) bool {
		return strings.EqualFold(name[max(0, len(name)-len(word)):], word)
	})
}
