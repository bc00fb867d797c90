package swagger

import (
	"slices"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/media"
)

// parameter rewrites one that is in the path, the query or a header.
func parameter(n *yaml.Node, in string) *yaml.Node {
	var changes []member
	if tree.Field(n, "schema") == nil {
		changes = append(changes, member{"schema", schemaOf(n)})
	}
	if in == "query" {
		changes = append(changes, style(n)...)
	}
	return with(n, changes...)
}

// schemaOf returns a parameter without the keys that are no part of its schema.
func schemaOf(n *yaml.Node) *yaml.Node {
	var members []member
	for key, value := range tree.Entries(n) {
		switch key {
		case "name", "in", "required", "collectionFormat", "allowEmptyValue", "schema":
		default:
			members = append(members, member{key, value})
		}
	}
	// Generators also write a parameter's type as OpenAPI 3 does.
	return with(tree.Field(n, "schema"), members...)
}

// style returns how a list is written in a query or a form. Swagger's default is csv, unlike OpenAPI 3's.
func style(n *yaml.Node) []member {
	if tree.Text(tree.Field(schemaOf(n), "type")) != "array" {
		return nil
	}
	name := "form"
	explode := "false"
	switch tree.Text(tree.Field(n, "collectionFormat")) {
	case "multi":
		explode = "true"
	case "ssv":
		name = "spaceDelimited"
	case "pipes":
		name = "pipeDelimited"
	case "tsv":
		name = "tabDelimited"
	}
	return []member{{"style", tree.String(name)}, {"explode", tree.String(explode)}}
}

// form returns the request body that formData parameters make together.
func form(fields []*yaml.Node, consumes []string) *yaml.Node {
	const urlEncoded, multipart = "application/x-www-form-urlencoded", "multipart/form-data"
	offers := func(base string) bool {
		return slices.ContainsFunc(consumes, func(mediaType string) bool { return media.Base(mediaType) == base })
	}
	mediaType := urlEncoded
	if offers(multipart) && !offers(urlEncoded) {
		mediaType = multipart
	}

	// An operation's field replaces its path's, by name.
	var byName []member
	for _, field := range fields {
		byName = append(byName, member{tree.Text(tree.Field(field, "name")), field})
	}
	var properties, encoding []member
	var required []*yaml.Node
	for name, field := range tree.Entries(object(byName...)) {
		schema := schemaOf(field)
		properties = append(properties, member{name, schema})
		if tree.Truth(tree.Field(field, "required")) {
			required = append(required, tree.String(name))
		}
		if isFile(schema) || isFile(tree.Field(schema, "items")) {
			mediaType = multipart
		} else if written := style(field); written != nil {
			encoding = append(encoding, member{name, object(written...)})
		}
	}

	schema := object(
		member{"type", tree.String("object")},
		member{"properties", object(properties...)},
		member{"required", tree.List(required...)},
	)
	described := object(member{"schema", schema}, member{"encoding", object(encoding...)})
	body := object(member{"content", object(member{mediaType, described})})
	if required == nil {
		return body
	}
	return with(body, member{"required", tree.String("true")})
}

func isFile(schema *yaml.Node) bool { return tree.Text(tree.Field(schema, "type")) == "file" }
