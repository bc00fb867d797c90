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
	"zero-mcp/spec/prose"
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
	Base64 // the bytes that the string spells
	unsupported
)

func encodingOf(mediaType string) Encoding {
	base := media.Base(mediaType)
	family, _, _ := strings.Cut(base, "/")
	switch {
	case media.IsJSON(base), base == "*/*", base == "application/*":
		return JSON
	case base == "application/x-www-form-urlencoded":
		return Form
	case base == "multipart/form-data":
		return Multipart
	case family == "multipart":
		return unsupported
	case !strings.HasSuffix(base, "xml") && (family == "image" || family == "audio" || family == "video"),
		prose.HasAnySuffix(base, "zip", "tar", "pdf", "protobuf", "wasm"):
		return Base64
	}
	return Text
}

// preference ranks the kinds of JSON. A merge patch has the resource's own fields, where other patches have a language.
func preference(mediaType string) int {
	return slices.Index([]string{media.MergePatch, "application/json"}, media.Base(mediaType))
}

// readBody takes the best of the media types that the request body offers.
func (r *reader) readBody(op *Operation, n *yaml.Node) error {
	n, err := r.Resolve(n)
	if err != nil {
		return err
	}
	var best *yaml.Node
	for mediaType, content := range tree.Entries(tree.Field(n, "content")) {
		e := encodingOf(mediaType)
		if op.Body == nil || e < op.Body.Encoding || e == JSON && preference(mediaType) > preference(op.Body.MediaType) {
			op.Body, best = &Body{MediaType: mediaType, Encoding: e, Required: tree.Truth(tree.Field(n, "required"))}, content
		}
	}
	if op.Body == nil {
		return nil
	}
	if best, err = r.Resolve(best); err != nil {
		return err
	}
	op.Body.Schema = r.schemas.Convert(tree.Field(best, "schema"))
	annotate(op.Body.Schema, n)
	for name, encoding := range tree.Entries(tree.Field(best, "encoding")) {
		style := Style{MediaType: tree.Text(tree.Field(encoding, "contentType"))}
		if cmp.Or(tree.Field(encoding, "style"), tree.Field(encoding, "explode"), tree.Field(encoding, "allowReserved")) != nil {
			style = readStyle(encoding, "form")
		}
		if op.Body.Styles == nil {
			op.Body.Styles = map[string]Style{}
		}
		op.Body.Styles[name] = style
	}
	return nil
}

// settleBody fits the body's encoding to its schema, now that the schema is whole.
func (d *draft) settleBody() {
	b := d.Body
	if b == nil {
		return
	}
	flat, base := b.Schema.Flat(), media.Base(b.MediaType)
	// Generators give every operation a body, with nothing in it.
	if (d.Method == http.MethodGet || d.Method == http.MethodHead) && flat.Allows(schema.Object) && len(flat.Properties)+len(flat.Required)+len(flat.Labels)+len(flat.Permissions) == 0 {
		d.Body = nil
		return
	}
	switch wildcard := strings.Contains(base, "*"); {
	case wildcard && b.Encoding == JSON && !flat.IsFile():
		b.MediaType = "application/json"
	case wildcard:
		b.MediaType, b.Encoding = "application/octet-stream", max(b.Encoding, Text)
	case b.Encoding == Text && !flat.Allows(schema.String) && strings.HasSuffix(base, "yaml"):
		b.Encoding = JSON // JSON is YAML
	}

	narrow := func(types schema.Types, description string) {
		b.Schema = &schema.Schema{Own: schema.Flat{Types: types, Description: description}, AllOf: []*schema.Schema{b.Schema}}
	}
	switch {
	case b.Encoding == JSON:
	case b.Encoding <= Multipart && flat.Allows(schema.Object):
		narrow(schema.Object, "")
	case b.Encoding == Base64:
		b.Schema = &schema.Schema{Own: schema.Flat{Types: schema.String, Description: "The " + base + " content, in base64.", Labels: flat.Labels, Permissions: flat.Permissions}}
	case b.Encoding != Multipart && b.Encoding != unsupported && flat.Allows(schema.String):
		b.Encoding = Text
		narrow(schema.String, cmp.Or(flat.Description, "The "+base+" content."))
	case b.Encoding == Text && !flat.Allows(schema.Object|schema.Array): // a number or a boolean, as its text
	case b.Encoding == Text && flat.Allows(schema.Object) && len(flat.Properties) == 0:
		b.Schema = &schema.Schema{Own: schema.Flat{Types: schema.String, Description: "The " + base + " content.", Labels: flat.Labels, Permissions: flat.Permissions}}
	default:
		d.Unusable = fmt.Sprintf("its body is %s, which cannot be built from JSON arguments", base)
	}
}
