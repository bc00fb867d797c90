package args_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"zero-mcp/spec/args"
	"zero-mcp/spec/internal/spectest"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// signatureOf returns the signature of an operation on /a, written in YAML's flow style.
func signatureOf(t *testing.T, operation string) *args.Signature {
	t.Helper()
	contract := spectest.Compile(t, spectest.Head+"paths: {/a: {"+operation+"}}")
	local := []schema.Property{{Name: "_skip", Schema: &schema.Schema{Own: schema.Flat{Types: schema.Integer}}}}
	return args.NewSignature(contract.Operations[0], nil, local)
}

func posting(t *testing.T, body string) *args.Signature {
	t.Helper()
	return signatureOf(t, "post: {requestBody: {content: {application/json: {schema: "+body+"}}}}")
}

func parse(t *testing.T, s *args.Signature, arguments string) map[string]any {
	t.Helper()
	values, err := s.Parse([]byte(arguments))
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func hidesExposure(name string, _ *schema.Flat) bool { return name == "exposure" }

func TestClientArgumentsAreDropped(t *testing.T) {
	closed := posting(t, "{properties: {name: {type: string}}}")
	open := posting(t, "{properties: {name: {type: string}}, additionalProperties: true}")
	declaring := posting(t, "{properties: {tool_call_id: {type: string}, action: {type: string}}}")
	for _, test := range []struct {
		signature       *args.Signature
		arguments, want string
	}{
		{closed, `{"name":"a","wait_for_previous":true}`, `{"name":"a"}`},
		{open, `{"name":"a","waitForPrevious":true,"toolCallId":"1","more":1}`, `{"more":1,"name":"a"}`},
		{open, `{"toolCallId":"1","sessionId":"s","action":"sendMessage","chatInput":"hi"}`, `{}`},
		{declaring, `{"tool_call_id":"1","toolCallId":"2","action":"stop"}`, `{"action":"stop","tool_call_id":"1"}`},
		// What is data, or may be a slip, stays for Bind to judge.
		{open, `{"action":"stop","more":{"toolCallId":"1"}}`, `{"action":"stop","more":{"toolCallId":"1"}}`},
		{closed, `{"nmae":"a","wait_for":true}`, `{"nmae":"a","wait_for":true}`},
		{posting(t, "{properties: {task_progress: {}}}"), `{"taskProgress":1}`, `{"taskProgress":1}`},
	} {
		if got := asJSON(parse(t, test.signature, test.arguments)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.arguments, got, test.want)
		}
	}
}

func TestDropEmpty(t *testing.T) {
	const body = `{required: [id], properties: {id: {type: integer}, n: {type: integer}, text: {type: string},
  note: {type: [string, 'null'], minLength: 1}, url: {type: string, format: uri}, exposure: {type: string},
  map: {additionalProperties: {type: integer}}, rules: {type: array, items: {properties: {port: {type: integer}}}}}}`
	const parameters = `parameters: [{name: since, in: query, schema: {type: string, format: date}},
  {name: state, in: query, schema: {enum: [up]}}, {name: q, in: query, schema: {type: string}}]`
	operation := func(mediaType string) *args.Signature {
		return signatureOf(t, "patch: {"+parameters+", requestBody: {content: {"+mediaType+": {schema: "+body+"}}}}")
	}
	plain := operation("application/json")
	for _, test := range []struct {
		signature                *args.Signature
		arguments, left, dropped string
	}{
		{plain, `{"n":null,"text":null,"note":"","_skip":null}`, `{}`, "n note text"},
		{plain, `{"since":"","state":"","q":null,"n":""}`, `{}`, "n q since state"},
		{plain, `{"rules":[{"port":1},{"port":null}]}`, `{"rules":[{"port":1},{}]}`, "rules[1].port"},
		{plain, `{"note":null,"q":"","text":"","url":""}`, `{"note":null,"q":"","text":"","url":""}`, ""},
		{plain, `{"exposure":null,"id":null,"typo":null}`, `{"exposure":null,"id":null,"typo":null}`, ""},
		{plain, `{"map":{"a":null},"rules":[null]}`, `{"map":{"a":null},"rules":[null]}`, ""},
		{operation(media.MergePatch), `{"n":"","q":null,"text":null}`, `{"text":null}`, "n q"},
		{operation(media.MergePatch), `{"rules":[{"port":null}]}`, `{"rules":[{}]}`, "rules[0].port"},
		{patching(t, "{properties: {n: {type: integer}}}"), `{"body":null,"n":null}`, `{"n":null}`, "body"},
	} {
		values := parse(t, test.signature, test.arguments)
		dropped := strings.Join(test.signature.DropEmpty(t.Context(), values, hidesExposure), " ")
		if asJSON(values) != test.left || dropped != test.dropped {
			t.Errorf("%s: left %s, dropped %q", test.arguments, asJSON(values), dropped)
		}
	}
}

func patching(t *testing.T, body string) *args.Signature {
	t.Helper()
	content := media.JSONPatch + ": {}, " + media.MergePatch + ": {schema: " + body + "}"
	return signatureOf(t, "patch: {requestBody: {required: true, content: {"+content+"}}}")
}

func TestAnArrayChoosesJSONPatch(t *testing.T) {
	opaque := patching(t, "{type: object}")
	typed := patching(t, `{required: [name], properties: {name: {type: string}, id: {readOnly: true},
  ports: {type: array, items: {properties: {n: {}, exposure: {}}}}, spec: {properties: {size: {}, exposure: {}}}}}`)
	remove := func(pointer string) string { return `{"body":[{"op":"remove","path":"` + pointer + `"}]}` }
	for _, test := range []struct {
		signature       *args.Signature
		arguments, want string // a media type, or a part of the refusal
	}{
		{opaque, `{"body":{"spec":{"a":null}}}`, media.MergePatch},
		{opaque, `{"body":"[{\"op\":\"add\",\"path\":\"/a/0\",\"value\":null}]"}`, media.JSONPatch},
		{opaque, `{"body":[{"op":"drop","path":"/a"}]}`, "body[0].op: expected one of"},
		{opaque, remove("a"), "starts with /"},
		{typed, `{"name":"a","spec":null}`, media.MergePatch},
		{typed, `{}`, "name: required"},
		{typed, remove("/spec/size"), media.JSONPatch},
		{typed, remove("/ports/0/n"), media.JSONPatch},
		{typed, `{"body":[{"op":"test","path":"/id","value":1}]}`, media.JSONPatch},
		{typed, `{"body":{"name":"a"}}`, "body: expected array"},
		{typed, `{"name":"a","body":[]}`, "one or the other"},
		{typed, remove("/spec/exposure"), "only a person"},
		{typed, remove("/Spec/EXPOSURE"), "only a person"},
		{typed, remove("/spec"), `covers "exposure"`},
		{typed, remove("/ports/-"), `covers "exposure"`},
		{typed, remove(""), `covers "exposure"`},
		{typed, `{"body":[{"op":"move","from":"/spec/exposure","path":"/name"}]}`, "body[0].from: names a field that only"},
		{typed, remove("/id"), "read-only"},
		{typed, remove("/nmae"), "not declared"},
	} {
		spectest.CheckPortable(t, spectest.Advertise(test.signature))
		call, err := test.signature.Bind(t.Context(), parse(t, test.signature, test.arguments), hidesExposure)
		if err != nil {
			spectest.Contains(t, err, test.want)
		} else if call.MediaType != test.want {
			t.Errorf("%s: sent as %s, want %s", test.arguments, call.MediaType, test.want)
		}
	}
}

// A countdown is a context that ends once it has been asked a number of times.
type countdown struct {
	context.Context
	left   *int
	cancel context.CancelFunc
}

func (c countdown) Err() error {
	*c.left--
	if *c.left == 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestValidationStopsWithItsContext(t *testing.T) {
	for body, value := range map[string]string{
		"{type: array, items: {multipleOf: 0.01}}":  "[" + strings.Repeat("1e400,", 50_000) + "1]",
		"{type: string, pattern: '^(a|b){1,9}a*$'}": `"` + strings.Repeat("a", 50_000) + `"`,
	} {
		s := posting(t, body)
		values := parse(t, s, `{"body":`+value+`}`)
		if size := len(asJSON(values)); size > len(value)+20 {
			t.Errorf("%s: %d bytes became %d", body, len(value), size)
		}
		ctx, cancel := context.WithCancel(t.Context())
		left := 1000
		_, err := s.Bind(countdown{ctx, &left, cancel}, values, spectest.NothingHidden)
		if !errors.Is(err, context.Canceled) || left < -1000 {
			t.Errorf("%s: %v, after %d more steps", body, err, -left)
		}
		if _, err := s.Bind(t.Context(), values, spectest.NothingHidden); err != nil {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestASlowPatternIsPaidForOnce(t *testing.T) {
	s := posting(t, "{type: array, items: {type: string, pattern: '^(?!-)([a-z0-9]+-?)+$'}}")
	nearMiss := `"` + strings.Repeat("a", 60) + `!"`
	err := spectest.Bind(s, `{"body":["a-b",`+strings.Repeat(nearMiss+",", 60)+`"a"]}`)
	problems, _ := errors.AsType[args.Problems](err)
	if len(problems) != 1 || !strings.HasPrefix(problems[0], "body[1]: expected to match") {
		t.Errorf("got %v", err)
	}
}

func TestALongTextIsNoMismatch(t *testing.T) {
	s := posting(t, "{type: string, pattern: '^(?!-)(?:[a-z]|-(?!-))*$'}")
	if err := spectest.Bind(s, `{"body":"`+strings.Repeat("a-", 100_000)+`a"}`); err != nil {
		t.Error(err)
	}
}

func TestRefusalsAreBounded(t *testing.T) {
	s := posting(t, "{properties: {a: {type: array, items: {type: string}}}}")
	for arguments, want := range map[string]string{
		`{"a":[` + strings.Repeat("1,", 50_000) + `1]}`:                     "and more",
		`{` + spectest.Repeat(5000, `"k%[1]d":1`, ",") + `}`:                "and more",
		`{"` + strings.Repeat("k", 100_000) + `":1}`:                        "not declared",
		`{"a":"` + strings.Repeat("x", args.MaxSize+1):                      "limit of 4 MiB",
		`{"a":[1e999999999]}`:                                               "limit of 400 digits",
		`{"a":"` + spectest.Nest("[", "", "]", jsonval.MaxNesting+1) + `"}`: "limit of 200 levels",
	} {
		err := spectest.Bind(s, arguments)
		spectest.Contains(t, err, want)
		if size := len(fmt.Sprint(err)); size > 4<<10 {
			t.Errorf("%.20s: a refusal of %d bytes", arguments, size)
		}
	}
}

func TestFormsThatEveryClientTakes(t *testing.T) {
	s := signatureOf(t, `post: {parameters: [{name: q, in: query, schema: {type: [string, 'null']}}],
  requestBody: {content: {application/json: {schema: {properties: {size: {enum: [1, 2.5]}, mode: {enum: ['', a]},
  tags: {additionalProperties: {type: [string, 'null']}}, note: {type: [string, 'null'], description: Shown to guests}}}}}}}`)
	advertised := spectest.Advertise(s)
	spectest.CheckPortable(t, advertised)
	for _, want := range []string{
		`"q":{"type":"string"}`,
		`"size":{"type":"number","description":"One of 1, 2.5."}`,
		`"mode":{"type":"string","description":"One of \"\", \"a\"."}`,
		`"additionalProperties":{"anyOf":[{"type":"string"},{"type":"null"}]}`,
		`"note":{"anyOf":[{"type":"string"},{"type":"null"}],"description":"Shown to guests"}`,
	} {
		spectest.Contains(t, string(advertised), want)
	}
	spectest.Contains(t, spectest.Bind(s, `{"size":2,"mode":"b"}`), "mode: expected one of [\"\",\"a\"]\n- size: expected one of")
	if err := spectest.Bind(s, `{"size":2.5,"mode":"","note":null}`); err != nil {
		t.Error(err)
	}
	merging := string(spectest.Advertise(patching(t, "{properties: {n: {type: integer}}}")))
	spectest.Contains(t, merging, `"n":{"anyOf":[{"type":"integer"},{"type":"null"}]},"body":{"type":"array"`)
}

func TestLargeSchemasAreAbridged(t *testing.T) {
	fields := func(n int, schema string) string { return spectest.Repeat(n, "field%[1]d: "+schema, ",") }
	const described = "{type: string, description: 'Counted in seconds since the start of shift %[1]d'}"
	leaf := "{properties: {" + fields(8, "{type: integer}") + "}}"
	for _, test := range []struct {
		name, body   string
		shows, hides []string
		arguments    string
		refusal      []string
	}{
		{
			name: "the deepest optional parts go first",
			body: "{required: [a], properties: {" + fields(8, "{properties: {"+fields(8, leaf)+"}}") +
				", a: {required: [b], properties: {b: {required: [c], properties: {c: {required: [d], properties: {d: {enum: [x]}}}}}}}}}",
			shows:     []string{`"d":{"type":"string","enum":["x"]}`, `"field7":{"type":"object"}`, "Abridged"},
			arguments: `{"a":{"b":{"c":{"d":"x"}}},"field7":{"field7":{"field7":true}}}`,
			refusal:   []string{"field7.field7.field7: expected integer", `field7.field7: its schema is {"type":"object","properties":{"field0":{"type":"integer"}`},
		},
		{
			name:      "a part that is cut can still be filled",
			body:      "{properties: {" + fields(20, "{required: [field0], properties: {"+fields(40, "{type: string}")+"}}") + "}}",
			shows:     []string{`shown.","properties":{"field0":{"type":"string"}},"required":["field0"]},"_skip"`},
			arguments: `{"field19":{"field0":"","field39":1}}`,
			refusal:   []string{"field19: its schema is", `"field39":{"type":"string"}`},
		},
		{
			name:      "descriptions go before arguments",
			body:      "{required: [field99], properties: {" + fields(100, described) + "}}",
			shows:     []string{`"field98":{"type":"string"}`, "shift 0", "shift 99"},
			hides:     []string{"Also takes", "shift 98"},
			arguments: `{"field99":"","field98":1}`,
			refusal:   []string{"field98: its schema is", "shift 98"},
		},
		{
			name:      "arguments are named before they are left out",
			body:      "{required: [field299], properties: {" + fields(300, "{type: string}") + "}}",
			shows:     []string{`"required":["field299"]`, `"_skip":{"type":"integer"}`, "field297, field298."},
			arguments: `{"field299":"","feld250":1}`,
			refusal:   []string{"feld250: not declared; the nearest of the 301 names here are field250,"},
		},
		{
			name:      "more required arguments than fit",
			body:      "{required: [" + spectest.Repeat(2000, "field%[1]d", ",") + "], properties: {" + fields(2000, "{type: string}") + "}}",
			shows:     []string{`"required":["field0",`, " more."},
			arguments: `{"field1":""}`,
			refusal:   []string{"field0: required"},
		},
		{
			name:      "a huge enum goes before anything else",
			body:      "{properties: {zone: {enum: [" + spectest.Repeat(900, "zone-%[1]d", ",") + "]}, o: {properties: {p: " + leaf + "}}}}",
			shows:     []string{`One of 900 values, such as \"zone-0\"`, `"field7":{"type":"integer"}`},
			arguments: `{"zone":"Zone_876"}`,
			refusal:   []string{`zone: expected one of 900 values, such as ["zone-876",`},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := posting(t, test.body)
			advertised := string(spectest.Advertise(s))
			spectest.CheckPortable(t, []byte(advertised))
			for _, want := range test.shows {
				spectest.Contains(t, advertised, want)
			}
			if slices.ContainsFunc(test.hides, func(text string) bool { return strings.Contains(advertised, text) }) {
				t.Errorf("one of %q is in %s", test.hides, advertised)
			}
			for _, want := range test.refusal {
				spectest.Contains(t, spectest.Bind(s, test.arguments), want)
			}
			if _, abridged := s.Advertise(nil, args.View{Hidden: spectest.NothingHidden, Limit: 1 << 20, Full: true}); abridged {
				t.Error("abridged in full")
			}
		})
	}
}

func TestARefusalShowsNoHiddenField(t *testing.T) {
	s := posting(t, "{properties: {"+spectest.Repeat(99, "f%[1]d: {properties: {exposure: {}, n: {type: integer}}}", ",")+"}}")
	_, err := s.Bind(t.Context(), parse(t, s, `{"f98":{"m":1}}`), hidesExposure)
	spectest.Contains(t, err, `f98: its schema is {"type":"object","properties":{"n":{"type":"integer"}}}`)
	if small := spectest.Bind(posting(t, "{properties: {n: {type: integer}}}"), `{"n":true}`); strings.Contains(small.Error(), "schema") {
		t.Errorf("a tool that is shown whole is shown again: %v", small)
	}
}
