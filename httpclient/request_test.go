package httpclient

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

// buildFor takes arguments through the one operation of a contract, given from its paths on.
func buildFor(t testing.TB, baseURL, paths, arguments string) (*Request, error) {
	t.Helper()
	contract, err := spec.Compile([]byte("openapi: 3.2.0\npaths: "+paths), nil)
	if err != nil {
		t.Fatal(err)
	}
	client, err := NewClient(Options{BaseURL: baseURL})
	if err != nil {
		t.Fatal(err)
	}
	signature := args.NewSignature(contract.Operations[0], nil, nil)
	args, err := signature.Parse([]byte(arguments))
	if err != nil {
		return nil, err
	}
	call, err := signature.Bind(t.Context(), args, func(string, *schema.Flat) bool { return false })
	if err != nil {
		return nil, err
	}
	return client.Build(signature.Op, call)
}

const buildBase = "http://127.0.0.1"

// The rows are those of the "Style Examples" table of OpenAPI 3.2. A dash stands for a cell that it leaves undefined.
func TestStyleExamples(t *testing.T) {
	values := []string{`"blue"`, `["blue","black","brown"]`, `{"R":100,"G":200,"B":150}`}
	for _, row := range []struct {
		in, style string
		explode   bool
		want      [3]string
	}{
		{"path", "matrix", false, [3]string{";color=blue", ";color=blue,black,brown", ";color=R,100,G,200,B,150"}},
		{"path", "matrix", true, [3]string{";color=blue", ";color=blue;color=black;color=brown", ";R=100;G=200;B=150"}},
		{"path", "label", false, [3]string{".blue", ".blue,black,brown", ".R,100,G,200,B,150"}},
		{"path", "label", true, [3]string{".blue", ".blue.black.brown", ".R=100.G=200.B=150"}},
		{"path", "simple", false, [3]string{"blue", "blue,black,brown", "R,100,G,200,B,150"}},
		{"path", "simple", true, [3]string{"blue", "blue,black,brown", "R=100,G=200,B=150"}},
		{"header", "simple", false, [3]string{"blue", "blue,black,brown", "R,100,G,200,B,150"}},
		{"header", "simple", true, [3]string{"blue", "blue,black,brown", "R=100,G=200,B=150"}},
		{"query", "form", false, [3]string{"color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"}},
		{"query", "form", true, [3]string{"color=blue", "color=blue&color=black&color=brown", "R=100&G=200&B=150"}},
		{"query", "spaceDelimited", false, [3]string{"-", "color=blue%20black%20brown", "color=R%20100%20G%20200%20B%20150"}},
		{"query", "pipeDelimited", false, [3]string{"-", "color=blue%7Cblack%7Cbrown", "color=R%7C100%7CG%7C200%7CB%7C150"}},
		{"query", "deepObject", true, [3]string{"-", "-", "color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150"}},
		{"cookie", "cookie", false, [3]string{"color=blue", "color=blue,black,brown", "color=R,100,G,200,B,150"}},
		{"cookie", "cookie", true, [3]string{"color=blue", "color=blue; color=black; color=brown", "R=100; G=200; B=150"}},
	} {
		path := "/"
		if row.in == "path" {
			path = "/{color}"
		}
		paths := fmt.Sprintf("{'%s': {get: {parameters: [{name: color, in: %s, style: %s, explode: %t, schema: {properties: {R: {}, G: {}, B: {}}}}]}}}",
			path, row.in, row.style, row.explode)
		for i, value := range values {
			r, err := buildFor(t, buildBase, paths, `{"color":`+value+`}`)
			if err != nil {
				t.Fatal(err)
			}
			if got := r.Path[1:] + r.Query + r.Header.Get("color") + r.Header.Get("Cookie"); got != row.want[i] && row.want[i] != "-" {
				t.Errorf("%s %s explode=%t: got %s, want %s", row.in, row.style, row.explode, got, row.want[i])
			}
		}
	}
}

func TestQueryEscaping(t *testing.T) {
	for _, c := range []struct{ parameter, value, want string }{
		{"in: query", `"a b+c&d=e#f/é"`, "q=a%20b%2Bc%26d%3De%23f%2F%C3%A9"},
		{"in: query", `""`, "q="},
		{"in: query, schema: {type: [string, 'null']}", `null`, ""},
		{"in: query, explode: false, schema: {type: array}", `["a,b","c"]`, "q=a%2Cb,c"},
		{"in: query, type: array", `[1,2]`, "q=1&q=2"},
		{"in: query, schema: {type: object}", `{"page":1,"sort":["a","b"],"size":null}`, "page=1&sort=a&sort=b"},
		{"in: query, allowReserved: true", `"a/b:c%2F&d#"`, "q=a/b:c%2F%26d%23"},
		{"in: query, allowReserved: true", `"100%"`, "q=100%25"},
		{"in: querystring, content: {application/json: {}}", `{"a":1}`, "%7B%22a%22%3A1%7D"},
	} {
		r, err := buildFor(t, buildBase, "{/: {get: {parameters: [{name: q, "+c.parameter+"}]}}}", `{"q":`+c.value+`}`)
		if err != nil || r.Query != c.want {
			t.Errorf("%s %s: got %+v, %v; want %s", c.parameter, c.value, r, err, c.want)
		}
	}
}

func TestServersGiveOnlyAPrefix(t *testing.T) {
	for _, c := range []struct{ base, servers, want string }{
		{"", "[]", "/a"},
		{"/", "[{url: /}]", "/a"},
		{"", "[{url: 'https://production.example/v1/'}]", "/v1/a"},
		{"/v1", "[{url: 'https://production.example/v1'}]", "/v1/a"},
		{"/api", "[{url: /api/v1}]", "/api/v1/a"},
		{"/proxy", "[{url: ./v1}]", "/proxy/v1/a"},
		{"/dev1", "[{url: /v1}]", "/dev1/v1/a"},
		{"/v2", "[{url: /v1}, {url: /v2}]", "/v2/a"},
		{"", "[{url: 'https://production.example/v1'}, {url: 'http://127.0.0.1/local'}]", "/local/a"},
		{"", "[{url: '{scheme}://{host}/{version}', variables: {version: {default: v3}}}]", "/v3/a"},
		{"", "[{url: production.example/v1}]", "/v1/a"},
		{"", "[{url: /../../v1}]", "/v1/a"},
	} {
		for _, paths := range []string{"{/a: {get: {}}}\nservers: %s", "{/a: {servers: %s, get: {}}}", "{/a: {get: {servers: %s}}}"} {
			r, err := buildFor(t, buildBase+c.base, fmt.Sprintf(paths, c.servers), "{}")
			if err != nil || r.URL() != buildBase+c.want {
				t.Errorf("%s with %s: got %+v, %v; want %s", c.base, c.servers, r, err, c.want)
			}
		}
	}
}

func TestAVersionInThePathsIsNotDoubled(t *testing.T) {
	for _, c := range []struct{ base, path, servers, want string }{
		{"/v1", "/v1/a", "[]", "/v1/a"},
		{"/staging/v1/", "/v1/a", "[{url: 'https://production.example'}]", "/staging/v1/a"},
		{"/v1", "/v10/a", "[]", "/v1/v10/a"},
		{"/api", "/api/a", "[]", "/api/api/a"},
		{"/v1", "/v1/a", "[{url: /v1}]", "/v1/v1/a"},
	} {
		r, err := buildFor(t, buildBase+c.base, fmt.Sprintf("{%s: {get: {}}}\nservers: %s", c.path, c.servers), "{}")
		if err != nil || r.URL() != buildBase+c.want {
			t.Errorf("%+v: got %+v, %v", c, r, err)
		}
	}
}

func TestRepeatedKeysAreBounded(t *testing.T) {
	arguments := `{"q":{"` + strings.Repeat("k", 100_000) + `":[` + strings.Repeat("1,", 1000) + `1]}}`
	for _, operation := range []string{
		"parameters: [{name: q, in: query, style: deepObject, schema: {type: object}}]",
		"requestBody: {content: {application/x-www-form-urlencoded: {schema: {properties: {q: {}}}, encoding: {q: {style: deepObject}}}}}",
	} {
		if _, err := buildFor(t, buildBase, "{/: {post: {"+operation+"}}}", arguments); !strings.Contains(fmt.Sprint(err), "limit of 16 MiB") {
			t.Errorf("%s: %v", operation, err)
		}
	}
}

// No value may change the host, add a segment, or take the place of another parameter.
func FuzzBuild(f *testing.F) {
	for i, value := range []string{`"a/b?c#d"`, `["a,b",1e3,null]`, `{"fixed":"x","a":{"b":["\r\n"]}}`, `{"%66ixed":"%zz"}`, `"é\u0000;fixed=1"`} {
		f.Add(value, uint8(i), uint8(i*7))
	}
	f.Fuzz(func(t *testing.T, value string, style, flags uint8) {
		if _, err := jsonval.Parse([]byte(value)); err != nil {
			return
		}
		pick := func(options ...string) string { return options[int(style)%len(options)] }
		common := fmt.Sprintf("explode: %t, allowReserved: %t", flags&1 != 0, flags&2 != 0)
		const schema = "schema: {type: [string, number, boolean, array, object, 'null']}"
		form := pick("form", "deepObject", "pipeDelimited", "spaceDelimited", "cookie")
		mediaType := []string{"application/json", "application/x-www-form-urlencoded", "multipart/form-data"}[int(flags>>2)%3]
		paths := fmt.Sprintf(`{'/a/{p}/z': {post: {parameters: [{name: fixed, in: query}, {name: p, in: path, style: %[3]s, %[1]s, %[2]s},
  {name: q, in: query, style: %[4]s, %[1]s, %[2]s}, {name: c, in: cookie, style: %[4]s, %[1]s, %[2]s}, {name: h, in: header, %[1]s, %[2]s}],
  requestBody: {content: {%[5]s: {schema: {properties: {b: {}, e: {}}}, encoding: {e: {style: %[4]s, %[1]s}}}}}}}}`,
			common, schema, pick("simple", "label", "matrix"), form, mediaType)
		header := `""`
		if flags&0x80 != 0 {
			header = value
		}
		r, err := buildFor(t, buildBase, paths, fmt.Sprintf(`{"fixed":"1","p":%[1]s,"q":%[1]s,"c":%[1]s,"b":%[1]s,"e":%[1]s,"h":%[2]s}`, value, header))
		if err != nil {
			return
		}
		u, err := url.Parse(r.URL())
		if err != nil || u.Host != "127.0.0.1" || u.Fragment != "" || strings.Count(u.EscapedPath(), "/") != 3 {
			t.Fatalf("%s: %v", r.URL(), err)
		}
		if query, err := url.ParseQuery(u.RawQuery); err != nil || len(query["fixed"]) != 1 {
			t.Fatalf("%s: %v", u.RawQuery, err)
		}
		for name, values := range r.Header {
			if strings.ContainsFunc(values[0], isControl) {
				t.Fatalf("%s: %q", name, values)
			}
		}
		switch mediaType {
		case "application/json":
			_, err = jsonval.Parse(r.Body)
		case "application/x-www-form-urlencoded":
			_, err = url.ParseQuery(string(r.Body))
		}
		if err != nil {
			t.Fatalf("%s: %v", r.Body, err)
		}
	})
}
