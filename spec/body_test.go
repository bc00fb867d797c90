package spec_test

import (
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/internal/spectest"
	"zero-mcp/spec/media"
)

func operationWith(t *testing.T, method, content string) *spec.Operation {
	t.Helper()
	contract := spectest.Head + "paths: {/a: {" + method + ": {requestBody: {content: {" + content + "}}}}}"
	return spectest.Compile(t, contract).Operations[0]
}

func TestChoiceOfMediaType(t *testing.T) {
	const (
		plain      = "application/json: {}, "
		merge      = media.MergePatch + ": {}, "
		strategic  = media.StrategicMergePatch + ": {}, "
		patch      = media.JSONPatch + ": {}, "
		fields     = ": {schema: {properties: {a: {}}}}, "
		operations = ": {schema: {type: array, items: {properties: {op: {}}}}}, "
	)
	for _, test := range []struct {
		method, offered, want string
		jsonPatch             bool
	}{
		{"patch", patch + strategic + merge + "application/apply-patch+yaml: {}", media.StrategicMergePatch, true},
		{"patch", "text/plain: {}, " + plain + merge, media.MergePatch, false},
		{"patch", merge + plain, media.MergePatch, false},
		{"patch", patch + plain, "application/json", true},
		{"patch", "multipart/form-data: {}, application/*+json: {}", "application/json", false},
		{"patch", media.JSONPatch + operations, media.JSONPatch, false},
		{"patch", "application/json" + operations + media.JSONPatch + operations, media.JSONPatch, false},
		// ASP.NET lists JSON Patch on every body.
		{"patch", media.JSONPatch + fields + "application/json" + fields, "application/json", false},
		{"post", patch + plain, "application/json", false},
	} {
		body := operationWith(t, test.method, test.offered).Body
		if body.MediaType != test.want || body.JSONPatch != test.jsonPatch {
			t.Errorf("%s %s: got %s and %v", test.method, test.offered, body.MediaType, body.JSONPatch)
		}
	}
}

func TestFilesAreDescribedAsTheyAreRead(t *testing.T) {
	const (
		file   = "{type: string, format: binary}"
		either = "as text, or if binary as data:TYPE;base64,DATA."
		pdf    = "The application/pdf content, in base64."
		asPDF  = ", encoding: {f: {contentType: application/pdf}}}"
	)
	for _, test := range []struct {
		content  string
		encoding spec.Encoding
		want     string
	}{
		{"application/pdf: {}", spec.Base64, pdf},
		{"image/*: {schema: " + file + "}", spec.Base64, "in base64"},
		{"application/octet-stream: {}", spec.Base64, either},
		{"'*/*': {schema: " + file + "}", spec.Base64, either},
		{"application/octet-stream: {schema: {type: string, format: base64}}", spec.Text, "octet-stream content."},
		{"text/csv: {}", spec.Text, "The text/csv content."},
		{"multipart/form-data: {schema: {properties: {f: " + file + "}}}", spec.Multipart, either},
		{"multipart/form-data: {schema: {properties: {f: " + file + "}}" + asPDF, spec.Multipart, pdf},
		{"multipart/form-data: {schema: {properties: {f: {type: array, items: " + file + "}}}" + asPDF, spec.Multipart, pdf},
		{"multipart/form-data: {schema: {properties: {f: {type: string, contentMediaType: application/pdf}}}}", spec.Multipart, pdf},
	} {
		op := operationWith(t, "post", test.content)
		if op.Body.Encoding != test.encoding {
			t.Errorf("%s: encoding %d, want %d", test.content, op.Body.Encoding, test.encoding)
		}
		spectest.Contains(t, string(spectest.Advertise(args.NewSignature(op, nil, nil))), test.want)
	}
}
