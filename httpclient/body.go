package httpclient

import (
	"bytes"
	"cmp"
	"fmt"
	"mime/multipart"
	"net/textproto"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// encodeBody returns the bytes of a call's body, and their content type.
func encodeBody(body *spec.Body, call *args.Call) (data []byte, contentType string, err error) {
	object, _ := call.Body.(map[string]any)
	if body.Encoding == spec.Form || body.Encoding == spec.Multipart {
		if err := checkRepeats("body", call.Body); err != nil {
			return nil, "", err
		}
	}
	switch body.Encoding {
	case spec.Form:
		return []byte(joinFields(formBody(body, object), "&")), body.MediaType, nil
	case spec.Multipart:
		return multipartBody(body, object)
	case spec.Text:
		return []byte(plain(call.Body)), body.MediaType, nil
	case spec.Base64:
		return fileContent("body", call.Body, body.MediaType)
	default:
		return jsonval.Encode(call.Body), cmp.Or(call.MediaType, body.MediaType), nil
	}
}

// fileContent returns the bytes that an argument spells, and their media type. Nothing is read from disk.
func fileContent(name string, value any, declared string) (content []byte, mediaType string, err error) {
	content, mediaType, err = media.File(plain(value), declared)
	if err != nil {
		return nil, "", fmt.Errorf("%q %w", name, err)
	}
	return content, mediaType, nil
}

func formBody(body *spec.Body, object map[string]any) []field {
	var fields []field
	for _, name := range keysOf(object, body.Schema) {
		schema, _ := body.Schema.Flat().Field(name)
		style := body.Styles[name]
		// With no encoding declared, an object goes as JSON and an array as a repeated field.
		if _, isObject := object[name].(map[string]any); isObject && style == (spec.Style{}) {
			style.MediaType = "application/json"
		} else if style.Name == "" && !media.IsJSON(style.MediaType) {
			style = spec.Style{Name: "form", Explode: true}
		}
		fields = append(fields, formFields(name, object[name], schema, style, escape)...)
	}
	return fields
}

func multipartBody(body *spec.Body, object map[string]any) (data []byte, contentType string, err error) {
	var buf bytes.Buffer
	w := multipart.NewWriter(&buf)
	for _, name := range keysOf(object, body.Schema) {
		schema, _ := body.Schema.Flat().Field(name)
		for _, p := range partsOf(name, object[name], schema, body.Styles[name]) {
			if err := p.write(w); err != nil {
				return nil, "", err
			}
		}
	}
	err = w.Close()
	return buf.Bytes(), w.FormDataContentType(), err
}

// A part is one value of a multipart body.
type part struct {
	name     string
	value    any
	schema   *schema.Schema
	declared string // the media types that the contract gives it, separated by commas
}

// partsOf returns the parts of one field: one for each item of an array, unless that goes as JSON.
func partsOf(name string, value any, s *schema.Schema, style spec.Style) []part {
	var parts []part
	items, isArray := value.([]any)
	item := s.Flat().Item()
	hasFiles := s.Flat().IsFile() || item.Flat().IsFile()
	switch {
	case value == nil:
	case style.Name != "" && !hasFiles:
		for _, f := range formFields(name, value, s, style, verbatim) {
			parts = append(parts, part{f.name, f.value, s, ""})
		}
	case isArray && (hasFiles || !media.IsJSON(style.MediaType)):
		for _, value := range items {
			parts = append(parts, part{name, value, item, style.MediaType})
		}
	default:
		parts = append(parts, part{name, value, s, style.MediaType})
	}
	return parts
}

func (p part) write(w *multipart.Writer) (err error) {
	// Always in quotes, as browsers write it: some servers read no other form.
	quoted := `"` + strings.NewReplacer(`"`, "%22", `\`, "%5C", "\r", "%0D", "\n", "%0A").Replace(p.name) + `"`
	disposition := "form-data; name=" + quoted
	content := []byte(plain(p.value))
	mediaType, _, _ := strings.Cut(p.declared, ",")
	if strings.ContainsAny(mediaType, "*\r\n") {
		mediaType = ""
	}
	switch p.value.(type) {
	case nil:
		return nil
	case map[string]any, []any:
		mediaType = cmp.Or(mediaType, "application/json")
	default:
		if flat := p.schema.Flat(); flat.IsFile() {
			disposition += "; filename=" + quoted
			content, mediaType, err = fileContent(p.name, p.value, cmp.Or(p.declared, flat.MediaType))
		}
	}
	if err != nil {
		return err
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if mediaType != "" {
		header.Set("Content-Type", mediaType)
	}
	out, err := w.CreatePart(header)
	if err != nil {
		return err
	}
	_, err = out.Write(content)
	return err
}
