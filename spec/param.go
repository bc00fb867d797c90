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

// readParams reads the parameters of a path item and then those of its
// operation, which replace them by name and location.
func (r *reader) readParams(op *Operation, item, node *yaml.Node) error {
	type place struct {
		in   Location
		name string
	}
	positions := map[place]int{}
	variables := ParseTemplate(op.Path).Variables()
	for _, n := range slices.Concat(tree.Elements(tree.Field(item, "parameters")), tree.Elements(tree.Field(node, "parameters"))) {
		n, err := r.Resolve(n)
		if err != nil || !r.schemas.Spend() {
			return err
		}
		name, in := tree.Text(tree.Field(n, "name")), Location(strings.ToLower(tree.Text(tree.Field(n, "in"))))
		if key := queryKey(op.Path, name); key != "" && in == InPath && !slices.Contains(variables, name) {
			name, in = key, InQuery
		}
		switch folded := lexicon.Fold(name); {
		case in == InHeader && strings.HasSuffix(folded, "idempotencykey"):
			op.IdempotencyHeader = name
			continue
		case in == InQuery && tree.Truth(tree.Field(n, "required")) && r.foreignCredential(name):
			return fmt.Errorf("its required parameter %q is a credential, which is never an argument", name)
		case name == "" && (in == InQuery || in == InHeader) && !tree.Truth(tree.Field(n, "required")): // a blank row of the tool that exported it
			continue
		case in == InPath && !slices.Contains(variables, name), in != InPath && r.reserved(name, in):
			continue
		}
		p, err := r.readParam(name, in, n)
		if err != nil {
			return err
		}
		if in == InHeader {
			name = strings.ToLower(name)
		}
		if i, repeated := positions[place{in, name}]; repeated {
			op.Params[i] = p
		} else {
			positions[place{in, name}], op.Params = len(op.Params), append(op.Params, p)
		}
	}
	for _, name := range variables {
		if op.PathParam(name) == nil {
			op.Params = append(op.Params, &Param{
				Name: name, In: InPath, Required: true, Schema: &schema.Schema{Own: schema.Flat{Types: schema.String}}, Style: Style{Name: "simple"},
			})
		}
	}
	return nil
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

// IsCredential reports whether a parameter's name is one that APIs take as a credential or as another method.
func IsCredential(name string) bool {
	switch strings.TrimPrefix(lexicon.Fold(name), "x") {
	case "authorization", "apikey", "apitoken", "accesstoken", "authtoken", "privatetoken":
		return true
	}
	return name == "_method"
}

// foreignCredential reports whether a query parameter is a credential other than those by which the API knows its caller.
func (r *reader) foreignCredential(name string) bool {
	return r.credentials != nil && name != "_method" && IsCredential(name) && !slices.Contains(r.credentials, "query "+strings.ToLower(name))
}

// reserved reports whether a parameter is a credential, belongs to HTTP itself,
// or would turn the request into another one. None of these is an argument.
func (r *reader) reserved(name string, in Location) bool {
	if IsCredential(name) || slices.Contains(r.credentials, string(in)+" "+strings.ToLower(name)) {
		return true
	}
	folded := strings.TrimPrefix(lexicon.Fold(name), "x")
	switch folded {
	case "accept", "acceptencoding", "contenttype", "contentlength", "transferencoding", "connection", "upgrade",
		"host", "cookie", "proxyauthorization", "httpmethod", "httpmethodoverride", "methodoverride",
		"originalurl", "rewriteurl", "forwardedhost":
		return in == InHeader
	}
	// A header often has its vendor's name in front.
	return in == InHeader && prose.HasAnySuffix(folded, "authorization", "apikey", "apitoken", "accesstoken", "authtoken", "subscriptionkey")
}

func (r *reader) readParam(name string, in Location, n *yaml.Node) (*Param, error) {
	p := &Param{Name: name, In: in, Required: in == InPath || tree.Truth(tree.Field(n, "required"))}
	switch {
	case name == "" && in != InQueryString:
		return nil, fmt.Errorf("a parameter in %q has no name", in)
	case in == InPath || in == InHeader:
		p.Style = readStyle(n, "simple")
	case in == InQuery || in == InCookie || in == InQueryString:
		p.Style = readStyle(n, "form")
	default:
		return nil, fmt.Errorf("the parameter %q is in %q, which OpenAPI 3 does not have", name, in)
	}

	node := tree.Field(n, "schema")
	if node == nil && tree.Field(n, "type") != nil {
		node = n // as Swagger wrote it
	}
	for mediaType, content := range tree.Entries(tree.Field(n, "content")) {
		content, err := r.Resolve(content)
		if err != nil {
			return nil, err
		}
		if node = tree.Field(content, "schema"); encodingOf(mediaType) != Form {
			p.Style = Style{MediaType: mediaType}
		}
		break
	}
	if p.Schema = r.schemas.Convert(node); p.Schema.Unconstrained() && p.Style.MediaType == "" {
		p.Schema.Own.Types = schema.String | schema.Number | schema.Boolean
	}
	annotate(p.Schema, n)
	return p, nil
}

// annotate copies to a schema what is said on the parameter or body that holds it.
func annotate(s *schema.Schema, holder *yaml.Node) {
	s.Own.Description = cmp.Or(prose.Brief(tree.Text(tree.Field(holder, "description")), prose.MaxDescription), s.Own.Description)
	s.Own.Scope = cmp.Or(tree.Text(tree.Field(holder, tree.ScopeKey)), s.Own.Scope)
	if label := readLabel(holder); label != nil {
		s.Own.Labels = append(s.Own.Labels, label.Text)
	}
}

func readStyle(n *yaml.Node, standard string) Style {
	s := Style{Name: cmp.Or(tree.Text(tree.Field(n, "style")), standard), AllowReserved: tree.Truth(tree.Field(n, "allowReserved"))}
	s.Explode = s.Name == "form" || s.Name == "cookie"
	if explode := tree.Field(n, "explode"); explode != nil {
		s.Explode = tree.Truth(explode)
	}
	return s
}
