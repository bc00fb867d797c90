package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// readParams reads the parameters that security implies, those of a path item, and
// those of its operation. A later one replaces an earlier one of its name and location.
func (r *reader) readParams(op *Operation, item, node *yaml.Node) error {
	type place struct {
		in   Location
		name string
	}
	positions := map[place]int{}
	add := func(p *Param) {
		key := place{p.In, p.Name}
		if p.In == InHeader {
			key.name = strings.ToLower(p.Name)
		}
		if i, repeated := positions[key]; repeated {
			op.Params[i] = p
			return
		}
		positions[key] = len(op.Params)
		op.Params = append(op.Params, p)
	}

	for _, p := range r.tenantParams(node) {
		add(p)
	}
	variables := ParseTemplate(op.Path).Variables()
	shared := tree.Elements(tree.Field(item, "parameters"))
	own := tree.Elements(tree.Field(node, "parameters"))
	for _, n := range slices.Concat(shared, own) {
		n, err := r.Resolve(n)
		if err != nil || !r.schemas.Spend() {
			return err
		}
		p, err := r.readInput(op, variables, n)
		if err != nil {
			return err
		}
		if p != nil {
			add(p)
		}
	}
	for _, name := range variables {
		if op.PathParam(name) == nil {
			add(textParam(name, InPath))
		}
	}
	return nil
}

// readInput returns a declared parameter, or nil if it is not the caller's to give.
func (r *reader) readInput(op *Operation, variables []string, n *yaml.Node) (*Param, error) {
	name := tree.Text(tree.Field(n, "name"))
	in := Location(strings.ToLower(tree.Text(tree.Field(n, "in"))))
	required := tree.Truth(tree.Field(n, "required"))
	if in == InPath && !slices.Contains(variables, name) {
		name = queryKey(op.Path, name)
		if name == "" {
			return nil, nil
		}
		in = InQuery
	}
	// The tool that exported the contract left an empty row.
	blank := name == "" && !required && (in == InQuery || in == InHeader)
	switch {
	case in == InHeader && lexicon.IsIdempotencyHeader(name):
		op.IdempotencyHeader = name
		return nil, nil
	case in == InQuery && required && r.foreignCredential(name):
		return nil, fmt.Errorf("its required parameter %q is a credential, which is never an argument", name)
	case blank, r.reserved(name, in):
		return nil, nil
	case in == InHeader && lexicon.Precondition.Is(name):
		op.IfMatchHeader = name
	}
	return r.readParam(name, in, n)
}

// queryKey returns the key of a variable that a path has in a query of its own: q, in /search?q={term}.
func queryKey(path, variable string) string {
	_, query, _ := strings.Cut(path, "?")
	for pair := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(pair, "="); value != "" && value == "{"+variable+"}" {
			return key
		}
	}
	return ""
}

// PathParam returns the parameter behind a variable of the path.
func (op *Operation) PathParam(name string) *Param {
	for _, p := range op.Params {
		if p.In == InPath && p.Name == name {
			return p
		}
	}
	return nil
}

// foreignCredential reports whether a query parameter is a credential
// other than those by which the API knows its caller.
func (r *reader) foreignCredential(name string) bool {
	return len(r.credentials) > 0 && lexicon.IsCredential(name) && !r.credentials[placeOf(InQuery, name)]
}

// reserved reports whether a parameter is a credential, belongs to HTTP itself,
// or would turn the request into another one. None of these is an argument.
func (r *reader) reserved(name string, in Location) bool {
	switch {
	case in == InPath:
		return false
	case len(r.credentials) > 0 && r.credentials[placeOf(in, name)], lexicon.IsMethodOverride(name):
		return true
	case in == InHeader:
		return lexicon.IsCredentialHeader(name) || lexicon.IsClientHeader(name)
	}
	return lexicon.IsCredential(name)
}

func (r *reader) readParam(name string, in Location, n *yaml.Node) (*Param, error) {
	p := &Param{Name: name, In: in, Required: in == InPath || tree.Truth(tree.Field(n, "required"))}
	switch {
	case name == "" && in != InQueryString:
		return nil, fmt.Errorf("a parameter in %q has no name", in)
	case standardStyle(in) == "":
		return nil, fmt.Errorf("the parameter %q is in %q, which OpenAPI 3 does not have", name, in)
	}
	p.Style = readStyle(n, standardStyle(in))

	node := tree.Field(n, "schema")
	if node == nil && tree.Field(n, "type") != nil {
		node = n // as Swagger wrote it
	}
	for mediaType, content := range tree.Entries(tree.Field(n, "content")) {
		content, err := r.Resolve(content)
		if err != nil {
			return nil, err
		}
		node = tree.Field(content, "schema")
		if encodingOf(mediaType) != Form {
			p.Style = Style{MediaType: mediaType}
		}
		break
	}
	p.Schema = r.schemas.Convert(node)
	if p.Schema.Unconstrained() && p.Style.MediaType == "" {
		p.Schema.Own.Types = schema.String | schema.Number | schema.Boolean
	}
	annotate(p.Schema, n)
	return p, nil
}

// annotate copies to a schema what is said on the parameter or body that holds it.
func annotate(s *schema.Schema, holder *yaml.Node) {
	description := prose.Brief(tree.Text(tree.Field(holder, "description")), prose.MaxDescription)
	s.Own.Description = cmp.Or(description, s.Own.Description)
	s.Own.Scope = cmp.Or(tree.Text(tree.Field(holder, tree.ScopeKey)), s.Own.Scope)
	if label := tree.ReadLabel(holder); label != nil {
		s.Own.Permissions = append(s.Own.Permissions, label)
	}
}

// standardStyle returns the style that a location has by default, or "" if there is no such location.
func standardStyle(in Location) string {
	switch in {
	case InPath, InHeader:
		return "simple"
	case InQuery, InCookie, InQueryString:
		return "form"
	}
	return ""
}

func readStyle(n *yaml.Node, standard string) Style {
	s := Style{
		Name:          cmp.Or(tree.Text(tree.Field(n, "style")), standard),
		AllowReserved: tree.Truth(tree.Field(n, "allowReserved")),
	}
	s.Explode = s.Name == "form" || s.Name == "cookie"
	if explode := tree.Field(n, "explode"); explode != nil {
		s.Explode = tree.Truth(explode)
	}
	return s
}
