// Package spectest holds what the tests of contracts, schemas and arguments share.
package spectest

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

// Head starts a contract.
const Head = "openapi: 3.1.0\ninfo: {title: Test, version: '1'}\n"

// WithBody returns a contract of one operation that takes a body. Schemas holds its
// components in YAML's flow style, and @Name stands for a reference to one.
func WithBody(version, body, schemas string) string {
	return WithReferences(fmt.Sprintf("openapi: %s\npaths: {/a: {post: {requestBody: {required: true, content: "+
		"{application/json: {schema: %s}}}}}}\ncomponents: {schemas: {%s}}\n", version, body, schemas))
}

// WithReferences spells out each @Name as a reference to a component.
func WithReferences(s string) string {
	parts := strings.Split(s, "@")
	for i, part := range parts[1:] {
		end := strings.IndexFunc(part, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		parts[i+1] = "{$ref: '#/components/schemas/" + part[:end] + "'}" + part[end:]
	}
	return strings.Join(parts, "")
}

// Repeat joins n texts, in which %[1]d is the index and %[2]d the next one.
func Repeat(n int, format, separator string) string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(texts, separator)
}

// Compile compiles a contract that must be sound.
func Compile(t testing.TB, contract string) *spec.Contract {
	t.Helper()
	c, err := spec.Compile([]byte(contract), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// NothingHidden is a filter that hides no field.
func NothingHidden(string, *schema.Flat) bool { return false }

// Advertise returns the schema that clients are shown.
func Advertise(s *args.Signature) []byte {
	advertised, _ := s.Advertise(nil, args.View{Hidden: NothingHidden, Limit: args.MaxDefinition})
	return advertised
}

// Bind returns what is wrong with a call.
func Bind(s *args.Signature, arguments string) error {
	values, err := s.Parse([]byte(arguments))
	if err == nil {
		_, err = s.Bind(context.Background(), values, NothingHidden)
	}
	return err
}

// Tools returns all that a client or a policy sees of a contract, as text.
func Tools(c *spec.Contract) string {
	var b strings.Builder
	for _, op := range c.Operations {
		schema := Advertise(args.NewSignature(op, nil, nil))
		fmt.Fprintln(&b, op.Name, op, op.Description, op.Tags, op.Label, op.PathLabel, op.Unusable,
			op.Reply.MediaTypes, op.Reply.States, string(schema))
	}
	return b.String()
}

var safeArgument = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

var metaschema = sync.OnceValue(func() *jsonschema.Schema {
	return jsonschema.NewCompiler().MustCompile("https://json-schema.org/draft/2020-12/schema")
})

// CheckPortable checks an advertised schema against the metaschema and the clients' own rules.
func CheckPortable(t testing.TB, advertised []byte) {
	t.Helper()
	if !jsontext.Value(advertised).IsValid() {
		t.Fatalf("not JSON, or a key is repeated: %.2000s", advertised)
	}
	if len(advertised) > args.MaxDefinition {
		t.Fatalf("%d bytes: %.2000s", len(advertised), advertised)
	}
	root, _ := jsonval.Parse(advertised)
	if err := metaschema().Validate(root); err != nil {
		t.Fatalf("%v\n%.2000s", err, advertised)
	}
	var check func(any)
	check = func(node any) {
		s, _ := node.(map[string]any)
		if s == nil {
			return
		}
		kind, _ := s["type"].(string)
		alternatives, _ := s["anyOf"].([]any)
		if (kind == "") == (alternatives == nil) || kind == "array" && s["items"] == nil {
			t.Fatalf("not portable: %v in %.2000s", s, advertised)
		}
		values, _ := s["enum"].([]any)
		if values != nil && kind != "string" || slices.Contains(values, any("")) {
			t.Fatalf("an enum that Gemini refuses: %v", s)
		}
		properties, _ := s["properties"].(map[string]any)
		children := slices.Concat(alternatives, []any{s["items"], s["additionalProperties"]})
		for _, child := range slices.AppendSeq(children, maps.Values(properties)) {
			check(child)
		}
	}
	check(root)
	arguments, _ := root.(map[string]any)["properties"].(map[string]any)
	for name := range arguments {
		if !safeArgument.MatchString(name) {
			t.Fatalf("unsafe argument %q", name)
		}
	}
}

// Contains checks that the text of got holds want.
func Contains(t testing.TB, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("want %q in:\n%.3000s", want, text)
	}
}

// RoundTrip checks that a contract gives the same tools once encoded and decoded, and returns that one.
func RoundTrip(t testing.TB, c *spec.Contract) *spec.Contract {
	t.Helper()
	data, err := c.Encode()
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := spec.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	got := Tools(decoded)
	want := Tools(c)
	if got != want {
		t.Fatalf("decoded:\n%.2000s\ncompiled:\n%.2000s", got, want)
	}
	return decoded
}

// Nest puts inner within depth pairs of brackets.
func Nest(open, inner, end string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
}

// ValidName matches the name of a tool.
var ValidName = regexp.MustCompile(`^zero_[a-z0-9_]{1,48}$`)

// CleanYAML is a small contract.
const CleanYAML = Head + `paths:
  /a/{id}:
    get:
      summary: Ação 🚀
      parameters: [{name: id, in: path, schema: {type: string, maxLength: 9}}]
      responses: {'200': {content: {application/json: {}}}}
    put:
      summary: Ação 🚀
      parameters: [{name: id, in: path, schema: {type: string, maxLength: 9}}]
`

// CleanJSON is [CleanYAML] in JSON.
const CleanJSON = `{"openapi": "3.1.0", "paths": {"/a/{id}": {
  "parameters": [{"name": "id", "in": "path", "schema": {"type": "string", "maxLength": 9}}],
  "get": {"summary": "Ação 🚀", "responses": {"200": {"content": {"application/json": {}}}}},
  "put": {"summary": "Ação 🚀"}}}}
`
