package schema_test

import (
	"cmp"
	"strings"
	"testing"

	"zero-mcp/spec/internal/spectest"

	"zero-mcp/spec/args"
	"zero-mcp/spec/schema"
)

// A schemaCase is a body, what clients are shown of it, and calls with their verdicts.
type schemaCase struct {
	name, version, body, schemas string
	shows, hides                 []string
	accepts                      []string
	refuses                      map[string]string // arguments, and a part of the refusal
}

const pets = `Cat: {allOf: [@Pet, {required: [lives], properties: {lives: {type: integer}, toy: {enum: [yarn]}, friend: @Pet}}]},
  Dog: {allOf: [@Pet, {properties: {bark: {type: boolean}, toy: {enum: [bone]}, friend: @Pet}}]}, `

var schemaCases = []schemaCase{
	{
		name: "3.0 keywords", version: "3.0.3",
		body: `{type: object, required: [id, n], properties: {id: {type: string, readOnly: true},
  n: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false},
  s: {type: string, enum: [a], nullable: true, example: a, x-note: 1}, r: {nullable: true, allOf: [@S]}, list: {type: array}}}`,
		schemas: `S: {type: string}`,
		shows:   []string{`"n":{"type":"number","exclusiveMinimum":0,"maximum":9}`, `"s":{"anyOf":[{"type":"string","enum":["a"]},{"type":"null"}]}`, `"required":["n"]`},
		hides:   []string{`"id"`, "nullable", "example", "x-note"},
		accepts: []string{`{"n":9,"s":null,"r":null,"list":[1,[],{"a":1}]}`},
		refuses: map[string]string{`{"n":0}`: "n: expected more than 0", `{"n":null}`: "n: expected number, got null", `{"n":1,"id":"x"}`: "id: not declared", `{}`: "n: required"},
	},
	{
		name:    "3.1 keywords",
		body:    `{properties: {a: {type: [string, 'null'], maxLength: 2}, b: {type: [string, integer], minimum: 1}, c: {const: 7}, d: {multipleOf: 0.01, type: number}}}`,
		shows:   []string{`"a":{"anyOf":[{"type":"string","maxLength":2},{"type":"null"}]}`, `"b":{"anyOf":[{"type":"string"},{"type":"integer","minimum":1}]}`, `"c":{"type":"integer","description":"Must be 7."}`},
		accepts: []string{`{"a":null,"b":"x","c":7.0,"d":19.99}`, `{"a":"çã"}`},
		refuses: map[string]string{`{"b":0}`: "at least 1", `{"c":8}`: "one of [7]", `{"d":0.001}`: "a multiple of 0.01", `{"b":1.5}`: "expected string or integer"},
	},
	{
		name:    "patterns",
		body:    `{properties: {ahead: {type: string, pattern: '^(?!-)[a-z-]+$'}, plain: {type: string, pattern: '^[a-z]+$'}, broken: {type: string, pattern: '(['}}}`,
		shows:   []string{`"ahead":{"type":"string"}`, `"pattern":"^[a-z]+$"`, `"broken":{"type":"string"}`},
		accepts: []string{`{"ahead":"a-b","broken":"x"}`},
		refuses: map[string]string{`{"ahead":"-a"}`: "ahead: expected to match"},
	},
	{
		name: "slips",
		body: `{properties: {v: {type: string, enum: [1.10, 2.0, True], default: 1.10}, n: {type: integer, enum: ['1', 2, 2]}, half: {type: number, minimum: .5, maximum: 1.7976931348623157e308},
  tags: {type: array, enum: [a], items: {type: string}}, twice: {type: string}, twice: {type: integer, minimum: 1, minimum: 2, required: true}}}`,
		shows: []string{`"enum":["1.10","2.0","True"],"default":"1.10"`, `"One of 1, 2."`, `"minimum":0.5,"maximum":1.7976931348623157e308`,
			`"items":{"type":"string","enum":["a"]}`, `"twice":{"type":"integer","minimum":2}`},
		accepts: []string{`{"v":"1.10","n":1,"half":1e300,"tags":["a"],"twice":2}`},
	},
	{
		name:    "every fault is listed",
		body:    `{required: [a], properties: {a: {type: string}, rules: {type: array, items: {properties: {port: {type: integer, maximum: 9}}}}}}`,
		refuses: map[string]string{`{"rules":[{},{"port":10,"x":1}]}`: "- a: required\n- rules[1].port: expected at most 9\n- rules[1].x: not declared; the names here are port"},
	},
	{
		name: "siblings of a 3.1 reference", body: `{properties: {a: {$ref: '#/components/schemas/S', maxLength: 1, description: Its own words}}}`,
		schemas: `S: {type: string, minLength: 1, description: Other words}`,
		shows:   []string{`{"type":"string","description":"Its own words","maxLength":1,"minLength":1}`},
		refuses: map[string]string{`{"a":"xx"}`: "at most 1"},
	},
	{
		name: "siblings of a 3.0 reference", version: "3.0.0", body: `{properties: {a: {$ref: '#/components/schemas/S', maxLength: 1}}}`,
		schemas: `S: {type: string}`, accepts: []string{`{"a":"xx"}`},
	},
	{
		name: "oneOf at the root", body: `{oneOf: [{required: [image], properties: {image: {type: string}}}, {required: [repo], properties: {repo: {type: string}, ref: {type: string}}}]}`,
		shows:   []string{`{"type":"object","properties":{"image":{"type":"string"},"repo":{"type":"string"},"ref":{"type":"string"}}}`},
		accepts: []string{`{"image":"a"}`, `{"repo":"a","ref":"b"}`},
		refuses: map[string]string{`{}`: "(image: required) or (repo: required)", `{"image":"a","repo":"b"}`: "more than one"},
	},
	{
		name: "a tag picks the alternative to explain", body: `{oneOf: [{properties: {k: {const: a}, n: {type: integer}}}, {required: [m], properties: {k: {const: b}, m: {}}}]}`,
		shows: []string{`"k":{"type":"string","enum":["a","b"]}`}, refuses: map[string]string{`{"k":"a","n":true}`: "- n: expected integer"},
	},
	{
		name: "closed parts of an allOf", body: `{allOf: [@Base, {properties: {b: {type: string}}, required: [id], additionalProperties: false}]}`,
		schemas: `Base: {type: object, additionalProperties: false, properties: {a: {type: string}, id: {type: string, readOnly: true}}}`,
		hides:   []string{"additionalProperties", "required"},
		accepts: []string{`{"a":"x","b":"y"}`}, refuses: map[string]string{`{"c":1}`: "c: not declared"},
	},
	{
		name: "closed alternatives stay closed", body: `{oneOf: [{properties: {a: {}}, additionalProperties: false}, {properties: {b: {}}, additionalProperties: false}]}`,
		accepts: []string{`{"a":1}`}, refuses: map[string]string{`{"a":1,"b":1}`: "fits none"},
	},
	{
		name: "required names with no property",
		body: `{required: [x], properties: {m: {type: object, required: [k], additionalProperties: {type: integer}}, o: {allOf: [{properties: {a: {}}}, {required: [b]}]}},
  anyOf: [{required: [y]}, {required: [z]}]}`,
		shows:   []string{`"properties":{"k":{"type":"integer"}},"required":["k"]`, `"required":["b"]`, `"required":["x"]`},
		accepts: []string{`{"x":1,"y":1,"m":{"k":1,"j":2},"o":{"b":1}}`}, refuses: map[string]string{`{"x":1,"y":1,"m":{"k":true}}`: "m.k: expected integer"},
	},
	{
		name: "a discriminator on the parent", body: `@Pet`,
		schemas: pets + `Kitten: {allOf: [@Cat, {properties: {weeks: {type: integer}}}]}, Pet: {required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind}}`,
		shows:   []string{`"kind":{"type":"string","enum":["Cat","Dog","Kitten"]}`, `"toy":{"type":"string","enum":["yarn","bone"]}`, `"bark"`, `"weeks"`},
		accepts: []string{`{"kind":"Cat","lives":9,"friend":{"kind":"Dog","toy":"bone","friend":{"kind":"Kitten","lives":1,"weeks":2}}}`},
		refuses: map[string]string{`{"kind":"Cat"}`: "lives: required", `{"kind":"Dog","toy":"yarn"}`: `toy: expected one of ["bone"]`},
	},
	{
		name: "a discriminator on a union that its members inherit", body: `@Pet`,
		schemas: pets + `Pet: {properties: {kind: {type: string}}, oneOf: [@Cat, @Dog], discriminator: {propertyName: kind, mapping: {cat: Cat, dog: '#/components/schemas/Dog', gone: Gone}}}`,
		shows:   []string{`"enum":["cat","dog"]`}, accepts: []string{`{"kind":"cat","lives":9}`}, refuses: map[string]string{`{"kind":"cat"}`: "lives: required"},
	},
	{
		name: "a mapping that names every alternative", body: `{oneOf: [@A, @B], discriminator: {propertyName: k, mapping: {a: A, b: B}}}`,
		schemas: `A: {properties: {k: {type: string}, a: {}}}, B: {properties: {k: {type: string}, b: {}}}`,
		accepts: []string{`{"k":"b","b":1}`}, refuses: map[string]string{`{"k":"c","b":1}`: `k: expected one of ["a","b"]`},
	},
	{
		name: "a mapping that leaves out a subtype's own value", body: `{oneOf: [@A, @B], discriminator: {propertyName: k, mapping: {a: A, b: B}}}`,
		schemas: `A: {properties: {k: {enum: [a, c]}}}, B: {properties: {k: {enum: [b]}}}`,
		accepts: []string{`{"k":"c"}`},
	},
	{
		name: "a body that needs one of its optional fields", body: `{minProperties: 2, required: [a], properties: {a: {}, b: {}, c: {}}}`,
		shows: []string{`"required":["a"],"minProperties":2}`}, refuses: map[string]string{`{"a":1}`: "at least 2"},
	},
	{
		name: "a discriminator inside an allOf", body: `@Pet`,
		schemas: pets + `Pet: {allOf: [{properties: {kind: {type: string}}, discriminator: {propertyName: kind, mapping: {cat: Cat, dog: Dog}}}]}`,
		accepts: []string{`{"kind":"dog","bark":true}`}, refuses: map[string]string{`{"kind":"cat"}`: "lives: required"},
	},
	{
		name: "a discriminator that each subtype repeats", body: `@A`,
		schemas: `A: {properties: {k: {type: string}, a: {}}, discriminator: &d {propertyName: k, mapping: {a: A, b: B}}}, B: {properties: {k: {type: string}, b: {}}, discriminator: *d}`,
		accepts: []string{`{"k":"b","b":1}`},
	},
	{
		name: "a union that lists itself", body: `@A`,
		schemas: `A: {properties: {k: {type: string}}, oneOf: [@A, @B], discriminator: {propertyName: k, mapping: {a: A, b: B}}}, B: {allOf: [@A], required: [b], properties: {b: {}}}`,
		accepts: []string{`{"k":"a"}`, `{"k":"b","b":1}`}, refuses: map[string]string{`{"k":"b"}`: "b: required"},
	},
	{
		name: "a union that each subtype repeats", body: `@A`,
		schemas: `A: {properties: {k: {type: string}}, oneOf: &o [@B, @C], discriminator: &d {propertyName: k}},
  B: {allOf: [@A], required: [b], properties: {b: {}}, oneOf: *o, discriminator: *d}, C: {allOf: [@A, {oneOf: *o, discriminator: *d}]}`,
		accepts: []string{`{"k":"C"}`, `{"k":"B","b":1}`}, refuses: map[string]string{`{"k":"B"}`: "b: required"},
	},
	{
		name: "discriminators that select each other", body: `@A`,
		schemas: `A: {properties: {k: {}}, discriminator: {propertyName: k, mapping: {b: B}}}, B: {required: [j], properties: {j: {}}, discriminator: {propertyName: j, mapping: {a: A}}}`,
		accepts: []string{`{"k":"b","j":"a"}`}, refuses: map[string]string{`{"k":"b"}`: "j: required"},
	},
	{
		name: "a subtype that inherits by a reference of its own", body: `@A`,
		schemas: `A: {properties: {k: {}}, discriminator: {propertyName: k, mapping: {b: B}}}, B: {$ref: '#/components/schemas/A', required: [b], properties: {b: {}}}`,
		accepts: []string{`{"k":"b","b":1}`}, refuses: map[string]string{`{"k":"b"}`: "b: required"},
	},
	{
		name: "references by anchor and by identifier", body: `{properties: {a: {$ref: '#port'}, b: {$ref: 'https://example.com/s/app'}, c: {$ref: 'https://example.com/s/app#tier'}}}`,
		schemas: `Port: {$anchor: port, type: integer, maximum: 9}, Zone: {$id: 'https://example.com/s/zone', enum: [sul]},
  App: {$id: 'https://example.com/s/app', properties: {zone: {$ref: zone}, tier: {$ref: '#/$defs/T'}, next: {$ref: '#'}}, $defs: {T: {$anchor: tier, enum: [gold]}}}`,
		shows:   []string{`"a":{"type":"integer","maximum":9}`, `"zone":{"type":"string","enum":["sul"]}`, `"c":{"type":"string","enum":["gold"]}`},
		refuses: map[string]string{`{"b":{"next":{"tier":"tin"}}}`: `b.next.tier: expected one of ["gold"]`},
	},
	{
		name: "schemas pasted in with their own definitions", body: `{properties: {a: @A, b: @B}}`,
		schemas: `A: {type: array, items: {$ref: '#/$defs/T'}, $defs: {T: {enum: [a]}}}, B: {type: array, items: {$ref: '#/$defs/T'}, $defs: {T: {enum: [b]}}}`,
		accepts: []string{`{"a":["a"],"b":["b"]}`}, refuses: map[string]string{`{"b":["a"]}`: "expected one of"},
	},
	{
		name: "descriptions in HTML", body: `{properties: {a: {type: string, description: '<p>Give <code>ns/<name></code> if n <a href="x">is</a> < 3.</p><p>More.</p>'}}}`,
		shows: []string{`"description":"Give ns/<name> if n is < 3."`},
	},
	{
		name: "subtypes that name their own values", body: `@P`,
		schemas: `P: {properties: {k: {type: string}, conf: {properties: {x: {}}}}, discriminator: {propertyName: k}}, A: {allOf: [@P, {properties: {k: {enum: [a]}, conf: {properties: {y: {}}}}}]}`,
		shows:   []string{`"enum":["a"]`}, accepts: []string{`{"k":"a","conf":{"x":1,"y":1}}`},
	},
	{
		name: "a union that its members inherit", body: `@Pet`, schemas: pets + `Pet: {properties: {name: {type: string}}, anyOf: [@Cat, @Dog]}`,
		accepts: []string{`{"name":"a","lives":1}`},
	},
	{
		name: "conditions", body: `{properties: {k: {type: string}}, if: {properties: {k: {const: a}}}, then: {required: [a], properties: {a: {type: integer}}}, dependentRequired: {a: [k]}}`,
		accepts: []string{`{"k":"a","a":1}`, `{"k":"b"}`}, refuses: map[string]string{`{"k":"a"}`: "a: required", `{"a":1}`: "k: required"},
	},
	{
		name: "an object type beside a reference to a string", body: `{properties: {c: {type: object, allOf: [@C]}}}`, schemas: `C: {type: string, enum: [up]}`,
		shows: []string{`"c":{"type":"string","enum":["up"]}`}, accepts: []string{`{"c":"up"}`},
	},
	{
		name: "alternatives that always overlap", body: `{oneOf: [{properties: {a: {type: string}}}, {properties: {b: {type: string}}}]}`,
		accepts: []string{`{"a":"x"}`, `{"a":"x","b":"y"}`},
	},
	{
		name: "alternatives that overlap without being mixed",
		body: `{properties: {ip: {oneOf: [{type: string, format: ipv4}, {type: string, format: ipv6}]}, n: {oneOf: [{type: integer}, {type: number}]},
  list: {oneOf: [{type: array, items: {type: string}}, {type: array, items: {type: integer}}]}, any: {oneOf: [{type: object}, @Mail, {nullable: true}]},
  more: {oneOf: [@Mail, {allOf: [@Mail, {required: [code], properties: {code: {}}}]}]}, less: {oneOf: [@Mail, {allOf: [@Mail, {properties: {cc: {}}}]}]}}}`,
		schemas: `Mail: {type: object, required: [to], properties: {to: {type: string}}}`,
		accepts: []string{`{"ip":"::1","n":1,"list":[],"any":{"to":"a"},"more":{"to":"a","code":1},"less":{"to":"a"}}`},
	},
	{
		name: "values that mix their alternatives",
		body: `{properties: {n: {oneOf: [{multipleOf: 3}, {multipleOf: 5}]}, o: {oneOf: [{properties: {k: {}, a: {}}}, {properties: {k: {}, b: {}}}]},
  r: {properties: {a: {}, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}}}`,
		accepts: []string{`{"n":9,"o":{"k":1,"b":1},"r":{"a":1}}`},
		refuses: map[string]string{`{"n":15}`: "n: fits more", `{"o":{"a":1,"b":1}}`: "o: fits more", `{"o":{"k":1}}`: "o: fits more", `{"r":{"a":1,"b":1}}`: "r: fits more"},
	},
	{
		name: "a subtype's fields are not its parent's other keys", body: `{allOf: [{additionalProperties: {type: object}}], properties: {on: {type: boolean}}}`,
		accepts: []string{`{"on":true,"more":{}}`}, refuses: map[string]string{`{"more":true}`: "more: expected object"},
	},
	{
		name: "enums that contradict their type", body: `{properties: {k: {type: integer, enum: [Primary]}, list: {type: array, items: {}, enum: [a]}}}`,
		shows:   []string{`"k":{"type":"string","enum":["Primary"]}`, `"items":{"type":"string","enum":["a"]}`},
		accepts: []string{`{"k":"Primary","list":["a"]}`},
	},
	{
		name: "an enum of keys", body: `{properties: {m: {type: object, minProperties: 1, propertyNames: @K, additionalProperties: {type: integer}}}}`, schemas: `K: {enum: [cpu]}`,
		shows:   []string{`"properties":{"cpu":{"type":"integer"}}`},
		refuses: map[string]string{`{"m":{"ram":1}}`: `m.ram: the key is not allowed: expected one of ["cpu"]`, `{"m":{},"x":1}`: "at least 1 key\n"},
	},
	{
		name: "values that are described one by one", body: `{properties: {k: {oneOf: [{const: a, description: Stops it at once}, {const: b, description: Lets it finish}]}}}`,
		shows: []string{`"k":{"type":"string","enum":["a","b"]}`},
	},
	{
		name:    "patterns of other dialects",
		body:    `{properties: {ruby: {pattern: '\A[a-z]+\Z'}, java: {pattern: '^\p{Alnum}+$'}, letters: {pattern: '^(?!x)\p{L}+$'}, js: {pattern: '/^[a-z]+$/i'}, twice: {pattern: '^\\d+$'}}}`,
		accepts: []string{`{"ruby":"ab","java":"a1","letters":"ção","js":"aB","twice":"12"}`},
		refuses: map[string]string{`{"ruby":"1"}`: "to match", `{"letters":"x"}`: "to match", `{"js":"1"}`: "to match"},
	},
	{
		name: "a renamed field has one name", body: `{properties: {'a b': {}}, anyOf: [{required: ['a b']}, {required: [c]}]}`,
		accepts: []string{`{"a_b":1}`, `{"c":1}`}, refuses: map[string]string{`{"a b":1}`: "a b: not declared"},
	},
	{
		name: "recursion through a field", body: `@Node`, schemas: `Node: {type: object, properties: {n: {type: integer}, next: @Node, all: {type: array, items: @Node}}}`,
		accepts: []string{spectest.Nest(`{"next":`, `{"n":1}`, `}`, 150)},
		refuses: map[string]string{spectest.Nest(`{"all":[`, `{"n":true}`, `]}`, 50): "all[0].n: expected integer", spectest.Nest(`{"next":`, `{}`, `}`, 300): "limit of 200 levels"},
	},
	{
		name: "recursion keeps what is required where it is cut", body: `{properties: {n: @N}}`,
		schemas: `N: {type: object, required: [op, self], properties: {op: {enum: [and]}, self: @N, note: {type: string}}}`,
		shows:   []string{`"self":{"type":"object","description":"Only its required fields are shown.","properties":{"op":{"type":"string","enum":["and"]},"self":{"type":"object"}},"required":["op","self"]}`},
	},
	{
		name: "recursion through arrays and maps", body: `{properties: {json: @JSON, a: @A, untyped: @U, m: @M}}`,
		schemas: `JSON: {oneOf: [{type: string}, {type: array, items: @JSON}, {type: object, additionalProperties: @JSON}]},
  A: {type: array, items: @A}, U: {items: @U}, M: {type: object, additionalProperties: @M}`,
		accepts: []string{`{"json":` + spectest.Nest(`[{"a":`, `"x"`, `}]`, 60) + `,"a":[[[]]],"m":{"a":{"b":{}}}}`},
	},
	{
		name: "recursion through a union", body: `{properties: {filter: @F}}`,
		schemas: `F: {oneOf: [` + spectest.Repeat(8, `{required: [op], properties: {op: {const: o%[1]d}, of: {type: array, items: {description: 'Part %[1]d', allOf: [@F]}}}}`, ",") + `]}`,
		shows:   []string{`"enum":["o7"]`},
		accepts: []string{`{"filter":` + spectest.Nest(`{"op":"o7","of":[`, ``, `]}`, 60) + `}`},
		refuses: map[string]string{`{"filter":` + spectest.Nest(`{"op":"o7","of":[`, `1,{}`, `]}`, 60) + `}`: "of[0]"},
	},
	{
		name: "a union beside its own kind", body: `{properties: {x: {oneOf: [@One, {type: array, items: @One}]}}}`, schemas: `One: {type: object, properties: {a: {enum: [1]}}}`,
		shows: []string{`"items":{"type":"object","properties":{"a":{"type":"integer","description":"Must be 1."}}}`},
	},
	{
		name: "a chain of references", body: `{properties: {a: @S0}}`, schemas: spectest.Repeat(500, "S%[1]d: @S%[2]d", ",") + ", S500: {enum: [end]}",
		shows: []string{`"enum":["end"]`}, accepts: []string{`{"a":"end"}`},
	},
	{
		name: "references that double at each step", body: `{properties: {a: @S0}}`,
		schemas: spectest.Repeat(60, "S%[1]d: {allOf: [@S%[2]d, @S%[2]d], anyOf: [@S%[2]d, @S%[2]d]}", ",") + ", S60: {type: object, properties: {n: {type: integer}}}",
		accepts: []string{`{"a":{"n":1}}`}, refuses: map[string]string{`{"a":{"n":true}}`: "a.n: expected integer", `{"a":1}`: "expected object"},
	},
}

func (c schemaCase) contract() string {
	return spectest.WithBody(cmp.Or(c.version, "3.1.0"), c.body, c.schemas)
}

func TestSchemas(t *testing.T) {
	for _, c := range schemaCases {
		t.Run(c.name, func(t *testing.T) {
			// What is tested has been through the cache.
			contract := spectest.Compile(t, c.contract())
			s := args.NewSignature(spectest.RoundTrip(t, contract).Operations[0], nil, nil)
			advertised := spectest.Advertise(s)
			if len(advertised) > 4<<10 {
				t.Fatalf("%d bytes: %.3000s", len(advertised), advertised)
			}
			spectest.CheckPortable(t, advertised)
			for _, want := range c.shows {
				spectest.Contains(t, string(advertised), want)
			}
			for _, unwanted := range c.hides {
				if strings.Contains(string(advertised), unwanted) {
					t.Errorf("%s is in %s", unwanted, advertised)
				}
			}
			for _, arguments := range c.accepts {
				if err := spectest.Bind(s, arguments); err != nil {
					t.Errorf("%.200s: %v", arguments, err)
				}
			}
			for arguments, want := range c.refuses {
				spectest.Contains(t, spectest.Bind(s, arguments), want)
			}
		})
	}
}

func TestMarksSurviveComposition(t *testing.T) {
	const secret = `{properties: {pin: {type: string, format: password}}}`
	const plain = `{properties: {pin: {type: string}}}`
	for _, body := range []string{
		`{allOf: [` + plain + `, ` + secret + `]}`,
		`{oneOf: [` + plain + `, ` + secret + `]}`,
		`{allOf: [` + plain + `], if: {}, then: ` + secret + `}`,
		`{if: {}, then: ` + plain + `, else: ` + secret + `}`,
		`{anyOf: [` + spectest.Repeat(100, plain, ",") + `, ` + secret + `]}`,
	} {
		written := spectest.Compile(t, spectest.WithBody("3.1.0", body, "")).Operations[0].Body.Schema
		if pin, _ := written.Flat().Field("pin"); pin.Flat().Format != "password" {
			t.Errorf("Flat loses the format in %.200s", body)
		}
		if name := written.Find("body", func(_ string, s *schema.Flat) bool { return s.Format == "password" }); name != "pin" {
			t.Errorf("Find gives %q in %.200s", name, body)
		}
	}
}
