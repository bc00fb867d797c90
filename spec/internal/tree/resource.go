package tree

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/pb33f/go-yaml"
)

// resources indexes the JSON Schema documents that a contract embeds. Their addresses are only names: none is fetched.
type resources struct {
	base   *url.URL              // of the contract itself
	named  map[string]*yaml.Node // by $id, or by $id and anchor
	scopes map[*yaml.Node]scope  // of each $ref's value
}

// A scope is what a reference is relative to.
type scope struct {
	base *url.URL
	// root is the nearest schema with an $id. Without one it is the outermost with definitions
	// of its own, since generators paste those in with their references unchanged.
	root *yaml.Node
}

// embedded returns what a reference names by an $id, an anchor or a pointer within its own schema, or nil.
func (d *Document) embedded(ref *yaml.Node) *yaml.Node {
	if d.resources == nil {
		base := &url.URL{Scheme: "contract", Path: "/"}
		if self, err := base.Parse(Text(Field(d.Root, "$self"))); err == nil {
			base = self
		}
		d.resources = &resources{
			base:   base,
			named:  map[string]*yaml.Node{base.String(): d.Root},
			scopes: map[*yaml.Node]scope{},
		}
		d.resources.add(d.Root, scope{base: base})
	}
	in := cmp.Or(d.resources.scopes[ref], scope{base: d.resources.base})
	address, fragment, _ := strings.Cut(Text(ref), "#")
	u, err := in.base.Parse(address)
	if err != nil {
		return nil
	}
	root := in.root
	if address != "" {
		root = d.resources.named[u.String()]
	}
	switch {
	case fragment == "":
		return root
	case fragment[0] == '/':
		return d.Descend(root, RefTokens(fragment))
	}
	return d.resources.named[u.String()+"#"+fragment]
}

func (r *resources) add(n *yaml.Node, in scope) {
	if id := strings.TrimSuffix(Text(Field(n, "$id")), "#"); id != "" {
		if u, err := in.base.Parse(id); err == nil {
			r.named[u.String()] = n
			if u.Fragment == "" { // older drafts write an anchor as an $id
				in = scope{u, n}
			}
		}
	} else if in.root == nil && cmp.Or(Field(n, "$defs"), Field(n, "definitions")) != nil {
		in.root = n
	}
	for key, value := range Entries(n) {
		switch key {
		case "$anchor", "$dynamicAnchor":
			r.named[in.base.String()+"#"+Text(value)] = n
		case "$ref":
			r.scopes[value] = in
		}
		r.add(value, in)
	}
	for _, e := range Elements(n) {
		r.add(e, in)
	}
}
