package spec

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// A Body is the one request body that is sent, among those that the contract offers.
type Body struct {
	MediaType string
	Encoding  Encoding
	Required  bool
	Schema    *schema.Schema
	// Styles holds the declared encodings of form and multipart fields.
	Styles map[string]Style
	// JSONPatch reports that the operation also takes a JSON Patch, which an array chooses.
	JSONPatch bool
}

// An Encoding is a way to turn a body's value into bytes.
type Encoding int

// The encodings, in order of preference.
const (
	JSON Encoding = iota
	Form
	Multipart
	Text   // the string as it is
	Base64 // a file: the bytes that [media.File] reads in the string
	unsupported
)

func encodingOf(mediaType string) Encoding {
	switch base := media.Base(mediaType); {
	case media.IsJSON(base), base == "*/*", base == "application/*":
		return JSON
	case base == "application/x-www-form-urlencoded":
		return Form
	case base == "multipart/form-data":
		return Multipart
	case strings.HasPrefix(base, "multipart/"):
		return unsupported
	case media.IsBinary(base):
		return Base64
	}
	return Text
}

// isBetter reports whether one media type is to be sent rather than another. Among the
// kinds of JSON, it is the one that loses least of what a call does not mention.
func isBetter(mediaType, other string) bool {
	if encodingOf(mediaType) != encodingOf(other) {
		return encodingOf(mediaType) < encodingOf(other)
	}
	worstFirst := []string{"application/json", media.MergePatch, media.StrategicMergePatch}
	return slices.Index(worstFirst, media.Base(mediaType)) > slices.Index(worstFirst, media.Base(other))
}

// readBody takes the best of the media types that the request body offers.
func (r *reader) readBody(op *Operation, n *yaml.Node) error {
	n, err := r.Resolve(n)
	if err != nil {
		return err
	}
	var best *yaml.Node
	offersJSONPatch := false
	for mediaType, content := range tree.Entries(tree.Field(n, "content")) {
		if op.Body == nil || isBetter(mediaType, op.Body.MediaType) {
			op.Body = &Body{MediaType: mediaType, Encoding: encodingOf(mediaType)}
			best = content
		}
		offersJSONPatch = offersJSONPatch || op.Method == http.MethodPatch && r.isJSONPatch(mediaType, content)
	}
	if op.Body == nil {
		return nil
	}
	op.Body.Required = tree.Truth(tree.Field(n, "required"))
	op.Body.JSONPatch = offersJSONPatch
	if best, err = r.Resolve(best); err != nil {
		return err
	}
	op.Body.Schema = r.schemas.Convert(tree.Field(best, "schema"))
	annotate(op.Body.Schema, n)
	op.Body.Styles = readEncodings(tree.Field(best, "encoding"))
	return nil
}

// isJSONPatch reports whether an entry of a body's content is a JSON Patch.
// ASP.NET lists that media type on every body, with the body's own fields.
func (r *reader) isJSONPatch(mediaType string, content *yaml.Node) bool {
	if media.Base(mediaType) != media.JSONPatch {
		return false
	}
	content, _ = r.Resolve(content) // what cannot be resolved declares no fields
	patch, _ := r.Resolve(tree.Field(content, "schema"))
	return tree.Field(patch, "properties") == nil && tree.Field(patch, "allOf") == nil
}

func readEncodings(n *yaml.Node) map[string]Style {
	var styles map[string]Style
	for name, encoding := range tree.Entries(n) {
		style := Style{MediaType: tree.Text(tree.Field(encoding, "contentType"))}
		has := func(key string) bool { return tree.Field(encoding, key) != nil }
		if has("style") || has("explode") || has("allowReserved") {
			style = readStyle(encoding, "form")
		}
		if styles == nil {
			styles = map[string]Style{}
		}
		styles[name] = style
	}
	return styles
}

// settleBody fits the body's encoding to its schema, now that the schema is whole.
func (d *draft) settleBody() {
	if d.Body == nil {
		return
	}
	// Generators give every operation a body, with nothing in it.
	flat := d.Body.Schema.Flat()
	isEmpty := flat.Allows(schema.Object) && len(flat.Properties)+len(flat.Required)+len(flat.Permissions) == 0
	if isEmpty && (d.Method == http.MethodGet || d.Method == http.MethodHead) {
		d.Body = nil
		return
	}
	base := media.Base(d.Body.MediaType)
	d.Body.settleEncoding()
	d.Body.settlePatch()
	if !d.Body.settleSchema(base) {
		d.Unusable = fmt.Sprintf("its body is %s, which cannot be built from JSON arguments", base)
	}
}

// settleEncoding makes a range of media types one type, and finds the files among the texts.
func (b *Body) settleEncoding() {
	flat := b.Schema.Flat()
	base := media.Base(b.MediaType)
	isRange := strings.Contains(base, "*")
	switch {
	case isRange && b.Encoding == JSON && !flat.IsFile():
		b.MediaType = "application/json"
	case isRange && b.Encoding == Base64:
		// The file's own type is sent, if it is within the range.
	case isRange:
		b.MediaType = media.OctetStream
		b.Encoding = max(b.Encoding, Text)
	case b.Encoding == Text && !flat.Allows(schema.String) && strings.HasSuffix(base, "yaml"):
		b.Encoding = JSON // JSON is YAML
	}
	// With a format such as base64, or with values or fields, the API takes the text itself.
	isOpaque := flat.Allows(schema.String|schema.Object) && flat.Enum == nil && len(flat.Properties) == 0
	isBytes := b.Encoding == Text && strings.HasSuffix(media.Base(b.MediaType), "/octet-stream")
	if isBytes && isOpaque && (flat.IsFile() || flat.Format == "") {
		b.Encoding = Base64
	}
}

// settlePatch leaves no choice of patch where the chosen schema is itself an array.
func (b *Body) settlePatch() {
	flat := b.Schema.Flat()
	if !b.JSONPatch || flat.Allows(schema.Object) {
		return
	}
	b.JSONPatch = false
	if flat.Item().Flat().Property("op") != nil {
		b.MediaType = media.JSONPatch
	}
}

// settleSchema narrows the schema to what the encoding can write, and reports whether that leaves anything.
func (b *Body) settleSchema(base string) bool {
	flat := b.Schema.Flat()
	content := cmp.Or(flat.Description, "The "+base+" content.")
	switch {
	case b.Encoding == JSON:
	case b.Encoding <= Multipart && flat.Allows(schema.Object):
		b.narrow(schema.Object, "")
		b.describeFiles()
	case b.Encoding == Base64:
		b.replaceWithString(flat.Description)
		b.Schema.Own.Format = "binary"
		b.Schema.Own.MediaType = base
	case b.Encoding == Multipart, b.Encoding == unsupported:
		return false
	case flat.Allows(schema.String):
		b.Encoding = Text
		b.narrow(schema.String, content)
	case b.Encoding == Text && !flat.Allows(schema.Object|schema.Array):
		// A number or a boolean goes as its text.
	case b.Encoding == Text && flat.Allows(schema.Object) && len(flat.Properties) == 0:
		b.replaceWithString("The " + base + " content.")
	default:
		return false
	}
	return true
}

func (b *Body) narrow(types schema.Types, description string) {
	b.Schema = &schema.Schema{
		Own:   schema.Flat{Types: types, Description: description},
		AllOf: []*schema.Schema{b.Schema},
	}
}

// replaceWithString drops a schema that speaks of the content and not of the string that carries it. Its marks stay.
func (b *Body) replaceWithString(description string) {
	flat := b.Schema.Flat()
	b.Schema = &schema.Schema{Own: schema.Flat{
		Types:       schema.String,
		Description: description,
		Permissions: flat.Permissions,
		WriteOnly:   flat.WriteOnly,
	}}
}

// describeFiles gives each file of a form the media type that its encoding declares, so that it is advertised with it.
func (b *Body) describeFiles() {
	files := new(schema.Schema)
	for _, p := range b.Schema.AllOf[0].Flat().Properties {
		declared := &schema.Schema{Own: schema.Flat{MediaType: b.Styles[p.Name].MediaType}}
		switch {
		case declared.Own.MediaType == "":
			continue
		case p.Schema.Flat().Item().Flat().IsFile():
			declared = &schema.Schema{Own: schema.Flat{Items: declared}}
		case !p.Schema.Flat().IsFile():
			continue
		}
		files.Own.Properties = append(files.Own.Properties, schema.Property{Name: p.Name, Schema: declared})
	}
	if files.Own.Properties != nil {
		b.Schema.AllOf = append(b.Schema.AllOf, files)
	}
}
