package httpclient

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
)

const authSchemes = `
components:
  securitySchemes:
    bearer: {type: http, scheme: Bearer}
    oauth: {type: oauth2}
    basic: {type: http, scheme: basic}
    tls: {type: mutualTLS}
    key: {type: apiKey, in: header, name: x-api-key}
    second: {type: apiKey, in: header, name: X-Application-Key}
    sudo: {type: apiKey, in: header, name: Sudo}
    cookie: {type: apiKey, in: cookie, name: sid}
    query: {type: apiKey, in: query, name: api_key}
    plain: {type: apiKey, in: header, name: Authorization, description: Your API token.}
    shown: {type: apiKey, in: header, name: Authorization, description: "Usage format: 'Token <TOKEN>'"}
    told: {type: apiKey, in: header, name: Authorization, description: 'It has the required prefix "Api-Key".'}
`

// authOperation returns an operation with a security list, in a contract with another. Either may be empty.
func authOperation(t *testing.T, own, standard, components string) *spec.Operation {
	t.Helper()
	document := "openapi: 3.1.0\npaths: {/things: {get: {operationId: things"
	if own != "" {
		document += ", security: " + own
	}
	document += "}}}\n"
	if standard != "" {
		document += "security: " + standard
	}
	contract, err := spec.Compile([]byte(document+components), nil)
	if err != nil {
		t.Fatal(err)
	}
	return contract.Operations[0]
}

// echoCredentials answers with the query and with the headers that the transport does not add.
func echoCredentials(w http.ResponseWriter, r *http.Request) {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if !strings.HasPrefix(name, "Accept") && name != "User-Agent" && name != "Connection" {
			lines = append(lines, name+": "+r.Header.Get(name))
		}
	}
	_, _ = io.WriteString(w, strings.ReplaceAll(r.URL.RawQuery+strings.Join(lines, " | "), testToken, "T"))
}

func TestTokenGoesWhereTheContractSays(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(echoCredentials))
	defer api.Close()
	const bearer = "Authorization: Bearer T"
	for _, c := range []struct{ own, standard, headers, want, lacking string }{
		{want: bearer},
		{own: "[{oauth: []}]", standard: "[{key: []}]", want: bearer},
		{own: "[{key: []}, {bearer: []}]", want: bearer},
		{own: "[{plain: []}]", want: bearer},
		{own: "[{shown: []}]", want: "Authorization: Token T"},
		{own: "[{told: []}]", want: "Authorization: Api-Key T"},
		{standard: "[{key: []}]", want: "X-Api-Key: T"},
		{own: "[]", standard: "[{key: []}]", want: "X-Api-Key: T"},
		{own: "[{}, {key: []}]", want: "X-Api-Key: T"},
		{own: "[{undeclared: []}]", standard: "[{key: []}]", want: "X-Api-Key: T"},
		{own: "[{undeclared: []}]", want: bearer},
		{own: "[{basic: []}, {query: []}, {sudo: []}, {cookie: []}, {key: []}]", want: "X-Api-Key: T"},
		{own: "[{cookie: []}]", want: "Cookie: sid=T"},
		{own: "[{cookie: []}]", headers: "Cookie: gate=1", want: "Cookie: gate=1; sid=T"},

		{own: "[{query: []}]", want: bearer, lacking: "never goes in a URL"},
		{own: "[{basic: []}]", want: bearer, lacking: `"basic" (http basic)`},
		{own: "[{bearer: [], tls: []}]", want: bearer, lacking: "ZERO_CLIENT_CERT"},
		{own: "[{key: [], second: []}]", want: "X-Api-Key: T", lacking: "X-Application-Key"},
		{own: "[{key: [], second: []}, {oauth: []}]", want: bearer},
		{own: "[{key: [], second: []}]", headers: "X-API-Key: k", want: "X-Api-Key: k | X-Application-Key: T"},
		{own: "[{basic: []}]", headers: "Authorization: Basic eA==", want: "Authorization: Basic eA=="},
		{own: "[{bearer: []}, {key: []}]", headers: "Authorization: Basic eA==", want: "Authorization: Basic eA== | X-Api-Key: T"},
		{own: "[{sudo: []}, {basic: []}]", headers: "Authorization: Basic eA==", want: "Authorization: Basic eA=="},
		{own: "[{sudo: []}, {basic: []}]", want: "Sudo: T"},
		{headers: "Authorization: " + testToken, want: "Authorization: T"},
		{headers: "\r\ncf-access-client-id: a:b\r\n\r\n", want: bearer + " | Cf-Access-Client-Id: a:b"},
	} {
		client := connect(t, Options{BaseURL: api.URL, Credentials: Credentials{Headers: c.headers}})
		op := authOperation(t, c.own, c.standard, authSchemes)
		request, err := client.Build(op, &args.Call{})
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		resp, err := client.Send(t.Context(), request)
		if err != nil || string(resp.Body) != c.want {
			t.Errorf("%+v: got %s, %v", c, resp.Body, err)
		}
		lacking := client.Authentication(op).Lacking
		if (lacking == "") != (c.lacking == "") || !strings.Contains(lacking, c.lacking) {
			t.Errorf("%+v: it lacks %q", c, lacking)
		}
	}
}

func TestUndeclaredSchemeMeansTheOnlyOne(t *testing.T) {
	op := authOperation(t, "[{Authorization: []}]", "", "components: {securitySchemes: {k: {type: apiKey, in: header, name: X-Key}}}")
	if sent := connect(t, Options{}).Authentication(op).Sent(); sent != "the header X-Key" {
		t.Errorf("the token goes in %s", sent)
	}
}

func TestGatewayCannotDisplaceTheTokenOrTheOrganisation(t *testing.T) {
	headers := "Authorization: Basic eA==\nX-Org-Id: org_other\nX-Gate: person"
	c := connect(t, Options{BaseURL: buildBase, Org: "org_1", Credentials: Credentials{Headers: headers}})
	if _, err := c.Build(authOperation(t, "", "", ""), &args.Call{}); !errors.Is(err, errAuthorizationTaken) {
		t.Errorf("got %v", err)
	}
	header := http.Header{"X-Org-Id": {"org_1"}, "X-Gate": {"agent"}}
	c.authorize(header, carrier{}, "")
	if header.Get("X-Org-Id") != "org_1" || header.Get("X-Gate") != "person" {
		t.Errorf("got %v", header)
	}
}

func TestGatewayHeadersStayAtTheOrigin(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(echoCredentials))
	defer elsewhere.Close()
	api := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusFound))
	defer api.Close()
	c := connect(t, Options{BaseURL: api.URL, Credentials: Credentials{Headers: "X-Gate: open"}})
	if doc, err := c.Fetch(t.Context(), api.URL, Validators{}, false); err != nil || len(doc.Body) > 0 {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestBadCredentialsAreRefusedUnquoted(t *testing.T) {
	for want, credentials := range map[string]Credentials{
		"are both set":                    {Token: "hunter2", TokenFile: "file"},
		"ZERO_TOKEN_FILE cannot be read":  {TokenFile: "hunter2"},
		"names a directory":               {TokenFile: t.TempDir()},
		"ZERO_TOKEN_FILE is empty":        {TokenFile: writeFile(t, " \n")},
		"a line break":                    {TokenFile: writeFile(t, "hunter2\nmore")},
		"limit of 64 KiB":                 {TokenFile: writeFile(t, strings.Repeat("hunter2", 10_000))},
		"line 2 of ZERO_HEADERS is not":   {Headers: "A: b\nhunter2"},
		"line 1 of ZERO_HEADERS is not":   {Headers: "a hunter2: b"},
		"a control character":             {Headers: "A: hunter2\rB: c"},
		"cannot set Host":                 {Headers: "host: hunter2"},
		"cannot set Idempotency-Key":      {Headers: "Idempotency-Key: hunter2"},
		"ZERO_CLIENT_CERT is not":         {ClientKey: "hunter2"},
		"ZERO_CLIENT_CERT cannot be read": {ClientCert: "hunter2"},
		"ZERO_CLIENT_KEY cannot be read":  {ClientCert: writeFile(t, "x"), ClientKey: "hunter2"},
		"cannot be used":                  {ClientCert: writeFile(t, "hunter2")},
	} {
		_, err := NewClient(Options{Credentials: credentials})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTokenFileSpellings(t *testing.T) {
	for _, content := range []string{"abc", "abc\r\n", "\uFEFFabc", `"abc"`, "Bearer abc\n", "\xFF\xFEa\x00b\x00c\x00\r\x00\n\x00"} {
		if token, _, err := readToken(writeFile(t, content)); token != "abc" {
			t.Errorf("%q: got %q, %v", content, token, err)
		}
	}
}

func TestTokenFileIsReadAgain(t *testing.T) {
	path := writeFile(t, "token-one")
	var valid atomic.Value
	var requests atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.Header.Get("Authorization") != "Bearer "+valid.Load().(string) {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer api.Close()
	c := connect(t, Options{BaseURL: api.URL, Credentials: Credentials{TokenFile: path}})
	for _, step := range []struct {
		name, content, valid string
		keepsTime            bool
		status               int
		requests             int32
	}{
		{"a change", "token-two-longer", "token-two-longer", false, 200, 1},
		{"a change that leaves no trace", "token-six-longer", "token-six-longer", true, 200, 2},
		{"a file in the middle of being written", "", "token-six-longer", false, 200, 1},
		{"a token that has expired", "token-six-longer", "another", false, 401, 1},
	} {
		before, _ := os.Stat(path)
		err := os.WriteFile(path, []byte(step.content), 0o600)
		if step.keepsTime {
			err = errors.Join(err, os.Chtimes(path, before.ModTime(), before.ModTime()))
		}
		if err != nil {
			t.Fatal(err)
		}
		valid.Store(step.valid)
		requests.Store(0)
		resp, err := sendWrite.through(t.Context(), c)
		if err != nil || resp.Status != step.status || resp.MaybeApplied || requests.Load() != step.requests {
			t.Errorf("%s: got %+v, %v after %d requests", step.name, resp, err, requests.Load())
		}
	}
	if got := c.Scrub("token-one token-two-longer token-six-longer", "#"); got != "# # #" {
		t.Errorf("got %q", got)
	}
}

func TestLongHeaderValuesAreScrubbed(t *testing.T) {
	credentials := Credentials{Token: testToken, Headers: `X-Environment: production
		X-Gate-Secret: s3cr3t-pw
		X-Gate: 0123456789abcdef.access
		Proxy-Authorization: Basic YW5hOmh1bnRlcjIyMjI=
		Cookie: theme=dark; gate=fedcba9876543210
		X-Tenant: org_0123456789abcdef`}
	const text = "production s3cr3t-pw 0123456789abcdef.access YW5hOmh1bnRlcjIyMjI fedcba9876543210 dark " + testToken
	const want = "production # # # # dark #"
	c := connect(t, Options{Org: "org_0123456789abcdef", Credentials: credentials})
	if got := c.Scrub(text+" org_0123456789abcdef", "#"); got != want+" org_0123456789abcdef" {
		t.Errorf("with a client: %q", got)
	}
	if got := credentials.Scrub(text, "#"); got != want {
		t.Errorf("without one: %q", got)
	}
	if !credentials.IsToken(testToken) || (Credentials{Token: "test"}).IsToken("test") {
		t.Error("only a token that is no ordinary word is recognised")
	}
}

func TestHeadersLeaveTheContractsOwnWords(t *testing.T) {
	headers := "Accept: application/json\nX-Region: southamerica-east1\nX-Gate: 0123456789abcdef\nX-Secret: correcthorsebattery"
	c := connect(t, Options{Credentials: Credentials{Headers: headers}})
	got := c.ScrubDocument([]byte("application/json southamerica-east1 0123456789abcdef correcthorsebattery"), "[x]")
	if string(got) != "application/json southamerica-east1 x x" || c.Scrub("application/json", "#") != "application/json" {
		t.Errorf("got %s", got)
	}
}
