// Package swagger rewrites the tree of a Swagger 2.0 document as OpenAPI 3.0.
//
// Only the frame changes: servers, security schemes, parameters, bodies and responses. Schemas stay where and as
// they are, so references, extensions, order and digits survive, and a fault costs only the operation that has it.
// kin-openapi's converter goes through a typed model, which rounds large bounds, sends a csv list as repeated
// parameters, and fails a whole document for one dangling reference or misplaced keyword.
package swagger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/media"
)

// Upgrade returns the root of the OpenAPI 3.0 form of a document, which it does not modify.
func Upgrade(doc *tree.Document) (*yaml.Node, error) {
	u := &upgrader{Document: doc, budget: tree.MaxValues / 4}
	root := doc.Root
	address := tree.Text(tree.Field(root, "basePath"))
	address = "//" + tree.Text(tree.Field(root, "host")) + "/" + strings.TrimPrefix(address, "/")
	upgraded := with(root,
		member{"openapi", tree.String("3.0.3")},
		member{"servers", tree.List(object(member{"url", tree.String(address)}))},
		member{"paths", mapValues(tree.Field(root, "paths"), u.pathItem)},
		member{"components", with(tree.Field(root, "components"),
			member{"schemas", tree.Field(root, "definitions")},
			member{"securitySchemes", mapValues(tree.Field(root, "securityDefinitions"), securityScheme)},
		)},
	)
	if u.budget < 0 {
		return nil, tree.ErrLimit
	}
	return upgraded, nil
}

type upgrader struct {
	*tree.Document
	// budget bounds the work: through references, a small document can repeat a large part any number of times.
	budget int
}

// resolve follows a reference. A faulty one is returned as it is, for the reader to report.
func (u *upgrader) resolve(n *yaml.Node) (resolved *yaml.Node, ok bool) {
	if u.budget < 0 {
		return n, false
	}
	resolved, err := u.Resolve(n)
	u.budget -= 1 + len(tree.Pairs(resolved))/8
	if err != nil || !tree.Is(resolved, yaml.MappingNode) {
		return n, false
	}
	return resolved, true
}

func securityScheme(n *yaml.Node) *yaml.Node {
	if tree.Text(tree.Field(n, "type")) == "basic" {
		return with(n, member{"type", tree.String("http")}, member{"scheme", tree.String("basic")})
	}
	return n
}

func (u *upgrader) pathItem(n *yaml.Node) *yaml.Node {
	item, ok := u.resolve(n)
	if !ok {
		return n
	}
	changes := []member{{"parameters", tree.List()}} // each operation takes them, since one may be a body
	for _, method := range []string{"get", "put", "post", "delete", "options", "head", "patch"} {
		if operation, ok := u.resolve(tree.Field(item, method)); ok {
			changes = append(changes, member{method, u.operation(operation, item)})
		}
	}
	return with(item, changes...)
}

func (u *upgrader) operation(n, item *yaml.Node) *yaml.Node {
	var parameters, fields []*yaml.Node
	var body *yaml.Node
	inherited := tree.Elements(tree.Field(item, "parameters"))
	for _, p := range slices.Concat(inherited, tree.Elements(tree.Field(n, "parameters"))) {
		p, ok := u.resolve(p)
		in := strings.ToLower(tree.Text(tree.Field(p, "in")))
		switch {
		case !ok:
			parameters = append(parameters, p)
		case in == "body":
			body = p
		case in == "formdata":
			fields = append(fields, p)
		default:
			parameters = append(parameters, parameter(p, in))
		}
	}

	consumes := u.mediaTypes(n, "consumes")
	var requestBody *yaml.Node
	switch {
	case body != nil:
		requestBody = with(body, member{"content", content(consumes, bodySchema(body))})
	case fields != nil:
		requestBody = form(fields, consumes)
	}
	produces := u.mediaTypes(n, "produces")
	responses := mapValues(tree.Field(n, "responses"), func(response *yaml.Node) *yaml.Node {
		return u.response(response, produces)
	})
	return with(n,
		member{"parameters", tree.List(parameters...)},
		member{"requestBody", requestBody},
		member{"responses", responses},
	)
}

// bodySchema also reads a body that is written like any other parameter.
func bodySchema(body *yaml.Node) *yaml.Node {
	if schema := tree.Field(body, "schema"); schema != nil {
		return schema
	}
	return schemaOf(body)
}

// mediaTypes returns an operation's consumes or produces, or else the document's, or else JSON.
func (u *upgrader) mediaTypes(operation *yaml.Node, key string) []string {
	types := tree.Texts(cmp.Or(tree.Field(operation, key), tree.Field(u.Root, key)))
	u.budget -= len(types) * (1 + len(tree.Pairs(tree.Field(operation, "responses"))))
	if len(types) == 0 {
		return []string{"application/json"}
	}
	return types
}

func (u *upgrader) response(n *yaml.Node, produces []string) *yaml.Node {
	n, ok := u.resolve(n)
	if !ok {
		return n
	}
	schema := tree.Field(n, "schema")
	// Without a schema, only a type such as a log's says something: JSON is often declared for every operation.
	if schema == nil && slices.ContainsFunc(produces, media.IsJSON) {
		return n
	}
	return with(n, member{"content", content(produces, schema)})
}

func content(mediaTypes []string, schema *yaml.Node) *yaml.Node {
	described := object(member{"schema", schema})
	var members []member
	for _, mediaType := range mediaTypes {
		members = append(members, member{mediaType, described})
	}
	return object(members...)
}
