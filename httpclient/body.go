package httpclient

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"mime/multipart"
	"net/textproto"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// encodeBody returns a body's bytes and their content type.
func encodeBody(body *spec.Body, value any) (data []byte, contentType string, err error) {
	object, _ := value.(map[string]any)
	if body.Encoding == spec.Form || body.Encoding == spec.Multipart {
		if err := checkRepeats("body", value); err != nil {
			return nil, "", err
		}
	}
	switch body.Encoding {
	case spec.Form:
		return []byte(joinFields(formBody(body, object), "&")), body.MediaType, nil
	case spec.Multipart:
		return multipartBody(body, object)
	case spec.Text:
		return []byte(plain(value)), body.MediaType, nil
	case spec.Base64:
		if data, err = base64.StdEncoding.DecodeString(plain(value)); err != nil {
			return nil, "", errors.New(`"body" is not valid base64`)
		}
		return data, body.MediaType, nil
	default:
		return EncodeJSON(value), body.MediaType, nil
	}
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
		style := body.Styles[name]
		values := []any{object[name]}
		if style.Name != "" {
			for _, f := range formFields(name, object[name], schema, style, verbatim) {
				err = cmp.Or(err, writePart(w, f.name, f.value, schema, ""))
			}
			continue
		}
		if items, ok := object[name].([]any); ok && (!media.IsJSON(style.MediaType) || schema.Flat().Item().Flat().IsFile()) {
			values, schema = items, schema.Flat().Item()
		}
		for _, value := range values {
			err = cmp.Or(err, writePart(w, name, value, schema, style.MediaType))
		}
	}
	err = cmp.Or(err, w.Close())
	return buf.Bytes(), w.FormDataContentType(), err
}

// writePart writes one value. A file's content is the argument's text: nothing is read from disk.
func writePart(w *multipart.Writer, name string, value any, schema *schema.Schema, mediaType string) error {
	if mediaType, _, _ = strings.Cut(mediaType, ","); strings.ContainsAny(mediaType, "*\r\n") {
		mediaType = ""
	}
	// Always in quotes, as browsers write it: some servers read no other form.
	quoted := `"` + strings.NewReplacer(`"`, "%22", `\`, "%5C", "\r", "%0D", "\n", "%0A").Replace(name) + `"`
	disposition := "form-data; name=" + quoted
	switch value.(type) {
	case nil:
		return nil
	case map[string]any, []any:
		mediaType = cmp.Or(mediaType, "application/json")
	default:
		if schema.Flat().IsFile() {
			disposition, mediaType = disposition+"; filename="+quoted, cmp.Or(mediaType, "application/octet-stream")
		}
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if mediaType != "" {
		header.Set("Content-Type", mediaType)
	}
	part, err := w.CreatePart(header)
	if err != nil {
		return err
	}
	_, err = part.Write([]byte(plain(value)))
	return err
}
