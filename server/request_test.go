package server_test

import (
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

// A wireCase is an operation, a call of it, and what the API must receive.
type wireCase struct {
	name                    string
	method, path, operation string
	arguments               string
	// want is the request's line and body, or the refusal's text after "refused: ".
	want    string
	headers map[string]string
}

func wireBody(mediaType, content string) string {
	return "requestBody: {required: true, content: {'" + mediaType + "': {" + content + "}}}"
}

func wireJSON(schema string) string { return wireBody("application/json", "schema: "+schema) }

var wireCases = []wireCase{
	{
		name: "unsafe names", method: "get", path: "/unsafe",
		operation: `parameters: [{name: 'ids[]', in: query, schema: {type: array, items: {type: integer}}}, {name: 'created<', in: query}, {name: 'created>', in: query}, {name: ação, in: query}]`,
		arguments: `{"ids":[1,2],"created_lt":"a","created_gt":"b","acao":"c"}`,
		want:      "GET /unsafe?ids%5B%5D=1&ids%5B%5D=2&created%3C=a&created%3E=b&a%C3%A7%C3%A3o=c",
	},
	{
		name: "an unsafe field", method: "post", path: "/odata", operation: wireJSON(`{properties: {'@odata.type': {type: string}}}`),
		arguments: `{"odata.type":"x"}`, want: `POST /odata {"@odata.type":"x"}`,
	},
	{
		name: "one name in three places", method: "get", path: "/thrice/{id}",
		operation: `parameters: [{name: id, in: query}, {name: id, in: header}, {name: id, in: path}]`,
		arguments: `{"id":"p","id_query":"q","id_header":"h"}`, want: "GET /thrice/p?id=q", headers: map[string]string{"Id": "h"},
	},
	{
		name: "a name in the path and the body", method: "put", path: "/projects/{name}", operation: wireJSON(`{properties: {name: {type: string}}}`),
		arguments: `{"name":"old","body":{"name":"new"}}`, want: `PUT /projects/old {"name":"new"}`,
	},
	{
		name: "a union at the root", method: "post", path: "/union",
		operation: wireJSON(`{allOf: [{properties: {name: {}}}, {oneOf: [{required: [image], properties: {image: {}}}, {required: [repo], properties: {repo: {}}}]}]}`),
		arguments: `{"name":"a","repo":"b"}`, want: `POST /union {"name":"a","repo":"b"}`,
	},
	{
		name: "an array body", method: "post", path: "/array", operation: wireJSON(`{type: array, items: {type: string}}`),
		arguments: `{"body":["a"]}`, want: `POST /array ["a"]`,
	},
	{
		name: "a map body", method: "post", path: "/maps/{id}", operation: wireJSON(`{type: object, additionalProperties: {type: string}}`),
		arguments: `{"id":"1","body":{"id":"2","body":"3"}}`, want: `POST /maps/1 {"body":"3","id":"2"}`,
	},
	{
		name: "null, and no defaults", method: "patch", path: "/null",
		operation: wireBody("application/merge-patch+json", `schema: {properties: {a: {type: [string, 'null']}, b: {type: integer, default: 3}}}`),
		arguments: `{"a":null,"b":null}`, want: `PATCH /null {"a":null,"b":null}`, headers: map[string]string{"Content-Type": "application/merge-patch+json"},
	},
	{
		name: "a required body with nothing given", method: "post", path: "/empty", operation: wireJSON(`{properties: {a: {}}}`),
		arguments: `{}`, want: `POST /empty {}`,
	},
	{
		name: "an optional body with nothing given", method: "post", path: "/optional", operation: `requestBody: {content: {application/json: {schema: {properties: {a: {}}}}}}`,
		arguments: `{}`, want: `POST /optional`, headers: map[string]string{"Content-Type": ""},
	},
	{
		name: "an empty body on a GET", method: "get", path: "/bodiless", operation: wireJSON(`{type: object}`),
		arguments: `{}`, want: `GET /bodiless`,
	},
	{
		name: "digits", method: "post", path: "/digits/{id}",
		operation: `parameters: [{name: id, in: path, schema: {type: integer}}, {name: n, in: query, schema: {type: array, items: {type: number}}}], ` +
			wireJSON(`{properties: {big: {type: integer}, whole: {type: integer}, price: {type: number}}}`),
		arguments: `{"id":9007199254740993,"n":[12345678,1.2345678e7,1e-7],"big":123456789012345678901234567890,"whole":3.0,"price":19.90}`,
		want:      `POST /digits/9007199254740993?n=12345678&n=12345678&n=0.0000001 {"big":123456789012345678901234567890,"price":19.90,"whole":3}`,
	},
	{
		name: "JSON in strings", method: "post", path: "/strings",
		operation: wireJSON(`{properties: {o: {type: object}, l: {type: array}, n: {type: integer}, s: {type: string}, either: {type: [string, object]}, any: {}}}`),
		arguments: `{"o":"{\"a\":1}","l":"[1]","n":"7","s":"{\"a\":1}","either":"{}","any":"[]"}`,
		want:      `POST /strings {"any":"[]","either":"{}","l":[1],"n":7,"o":{"a":1},"s":"{\"a\":1}"}`,
	},
	{
		name: "content parameters and cookies", method: "get", path: "/content",
		operation: `parameters: [{name: filter, in: query, content: {application/json: {schema: {type: object}}}}, {name: X-Meta, in: header, content: {application/json: {}}},
        {name: a, in: cookie}, {name: b, in: cookie, style: cookie}]`,
		arguments: `{"filter":{"a":[1]},"X-Meta":{"b":2},"a":"x; y","b":"c/d;"}`, want: "GET /content?filter=%7B%22a%22%3A%5B1%5D%7D",
		headers: map[string]string{"X-Meta": `{"b":2}`, "Cookie": "a=x%3B%20y; b=c/d%3B"},
	},
	{
		name: "a whole query string", method: "get", path: "/whole",
		operation: `parameters: [{name: q, in: querystring, content: {application/x-www-form-urlencoded: {schema: {type: object}}}}]`,
		arguments: `{"q":{"a":"x y","sort":["b","c"]}}`, want: "GET /whole?a=x%20y&sort=b&sort=c",
	},
	{
		name: "a query in the path", method: "get", path: "/search?kind=all&q={term}", operation: `parameters: [{name: term, in: path, required: true}]`,
		arguments: `{"q":"a&b"}`, want: "GET /search?kind=all&q=a%26b",
	},
	{
		name: "a key that poses as a parameter", method: "get", path: "/pose",
		operation: `parameters: [{name: org_id, in: query}, {name: filter, in: query, allowReserved: true, schema: {type: object}}]`,
		arguments: `{"filter":{"%6Frg_id":"other"}}`, want: "refused: another parameter's name",
	},
	{
		name: "a line break in a header", method: "get", path: "/header", operation: `parameters: [{name: X-A, in: header}]`,
		arguments: `{"X-A":"a\r\nB: c"}`, want: "refused: line break",
	},
	{
		name: "a form", method: "post", path: "/form",
		operation: wireBody("application/x-www-form-urlencoded", `schema: {properties: {s: {}, l: {}, o: {}, csv: {}, deep: {}}},
        encoding: {csv: {explode: false}, deep: {style: deepObject, explode: true}}`),
		arguments: `{"s":"a&b","l":[1,2],"o":{"k":1},"csv":[1,2],"deep":{"k":[{"j":1}]}}`,
		want:      "POST /form s=a%26b&l=1&l=2&o=%7B%22k%22%3A1%7D&csv=1,2&deep%5Bk%5D%5B0%5D%5Bj%5D=1",
		headers:   map[string]string{"Content-Type": "application/x-www-form-urlencoded"},
	},
	{
		name: "text", method: "post", path: "/text", operation: wireBody("text/plain", "schema: {type: string}"),
		arguments: `{"body":"\"a\"\nb"}`, want: "POST /text \"a\"\nb", headers: map[string]string{"Content-Type": "text/plain"},
	},
	{
		name: "bytes", method: "post", path: "/bytes", operation: wireBody("image/png", ""),
		arguments: `{"body":"iVBORw=="}`, want: "POST /bytes \x89PNG",
	},
	{
		name: "a PDF as a stream of bytes", method: "post", path: "/pdf", operation: wireBody("application/octet-stream", wireFile),
		arguments: `{"body":"JVBERi0xLjQK/w=="}`, want: "POST /pdf %PDF-1.4\n\xFF",
		headers: map[string]string{"Content-Type": "application/octet-stream"},
	},
	{
		name: "text as a stream of bytes", method: "post", path: "/key", operation: wireBody("application/octet-stream", wireFile),
		arguments: `{"body":"abcd"}`, want: "POST /key abcd",
	},
	{
		name: "a file that is not base64", method: "post", path: "/broken", operation: wireBody("application/pdf", wireFile),
		arguments: `{"body":"./report.pdf"}`, want: "refused: not valid base64",
	},
	{
		name: "a credential", method: "get", path: "/secret",
		operation: `parameters: [{name: client_secret, in: query}, {name: X-Session-Token, in: header}]`,
		arguments: `{"client_secret":"a","X-Session-Token":"b"}`, want: "refused: X-Session-Token: not declared",
	},
	{
		name: "page tokens", method: "get", path: "/pages", operation: `parameters: [{name: page_token, in: query}, {name: X-Next-Token, in: header}]`,
		arguments: `{"page_token":"a","X-Next-Token":"b"}`, want: "GET /pages?page_token=a", headers: map[string]string{"X-Next-Token": "b"},
	},
	{
		name: "JSON among others", method: "post", path: "/choice", operation: `requestBody: {content: {application/xml: {}, '*/*': {schema: {properties: {a: {}}}}}}`,
		arguments: `{"a":1}`, want: `POST /choice {"a":1}`, headers: map[string]string{"Content-Type": "application/json"},
	},
	{
		name: "XML", method: "post", path: "/xml", operation: wireBody("application/xml", "schema: {type: object, properties: {a: {}}}"),
		arguments: `{}`, want: "refused: its body is application/xml",
	},
}

const wireFile = "schema: {type: string, format: binary}"

func TestRequestsOnTheWire(t *testing.T) {
	var paths strings.Builder
	for i, c := range wireCases {
		label := "mutate"
		if c.method == "get" {
			label = "read"
		}
		fmt.Fprintf(&paths, "  '%s': {%s: {operationId: case%d, x-zero-permission: %s, %s}}\n", c.path, c.method, i, label, c.operation)
	}
	s := servertest.Start(t, servertest.Contract(paths.String()), servertest.Options{Mode: policy.Mutate})
	for i, c := range wireCases {
		tool := fmt.Sprint("zero_case", i)
		if reason, refused := strings.CutPrefix(c.want, "refused: "); refused {
			s.Refuses(tool, c.arguments, reason)
			continue
		}
		r := s.Sends(tool, c.arguments)
		if r.String() != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, r, c.want)
		}
		for name, want := range c.headers {
			if got := r.Header.Get(name); got != want {
				t.Errorf("%s: %s is %q, want %q", c.name, name, got, want)
			}
		}
	}
}

func TestOperationParametersReplaceThoseOfThePath(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(`
  /a/{id}:
    parameters: [{name: id, in: path, schema: {type: integer}}, {name: v, in: query, required: true, schema: {type: integer}}]
    get: {operationId: a, parameters: [{name: v, in: query, schema: {enum: [new]}}]}
`), servertest.Options{})
	s.API.Handle(servertest.Reply(200, "application/json", `{"id": 9007199254740993, "n": 12345678}`))
	servertest.Contains(t, s.Sends("zero_a", `{"id":1,"v":"new"}`).URI, "/a/1?v=new")
	servertest.Contains(t, s.Call("zero_a", `{"id":1}`).Body, `{"id":9007199254740993,"n":12345678}`)
	s.Refuses("zero_a", `{"v":1}`, "id: required", "v: expected string")
}

func TestMultipartBodyOnTheWire(t *testing.T) {
	s := servertest.Start(t, servertest.Contract("  /a: {post: {operationId: a, x-zero-permission: mutate, "+wireBody("multipart/form-data",
		`schema: {properties: {file: {type: string, format: binary}, n: {}, tags: {type: array}, meta: {}}}, encoding: {file: {contentType: 'text/csv, text/plain'}}`)+"}}"),
		servertest.Options{Mode: policy.Mutate})
	r := s.Sends("zero_a", `{"file":"./notes.csv","n":1,"tags":["a","b"],"meta":{"k":1}}`)
	// A file's argument is its content, even if it looks like a path.
	servertest.Contains(t, wireParts(r), `[file|file|text/csv|./notes.csv n|||1 tags|||a tags|||b meta||application/json|{"k":1}]`)
}

func TestBinaryFileInAMultipartBodyGoesAsBytes(t *testing.T) {
	s := servertest.Start(t, servertest.Contract("  /a: {post: {operationId: a, x-zero-permission: mutate, "+wireBody("multipart/form-data",
		`schema: {properties: {doc: {type: string, format: binary}, own: {type: string, contentMediaType: application/pdf},
        any: {type: array, items: {type: string, format: binary}}, note: {type: string}}},
        encoding: {doc: {contentType: 'image/png, application/pdf'}}`)+"}}"),
		servertest.Options{Mode: policy.Mutate})
	const pdf = `"JVBERi0xLjQ="`
	r := s.Sends("zero_a", `{"doc":`+pdf+`,"own":`+pdf+`,"any":[`+pdf+`,"text"],"note":`+pdf+`}`)
	servertest.Contains(t, wireParts(r), "[doc|doc|application/pdf|%PDF-1.4 own|own|application/pdf|%PDF-1.4 any|any|",
		"|%PDF-1.4 any|any|application/octet-stream|text note|||JVBERi0xLjQ=]")
	s.Refuses("zero_a", `{"doc":"./report.pdf"}`, `"doc" is not valid base64`)
}

// wireParts returns the name, file name, type and content of each part of a multipart body.
func wireParts(r servertest.Request) string {
	_, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	parts := multipart.NewReader(strings.NewReader(r.Body), params["boundary"])
	var got []string
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		content, _ := io.ReadAll(part)
		got = append(got, strings.Join([]string{part.FormName(), part.FileName(), part.Header.Get("Content-Type"), string(content)}, "|"))
	}
	return fmt.Sprint(got)
}
