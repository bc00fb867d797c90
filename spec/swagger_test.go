package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"zero-mcp/spec"
	"zero-mcp/spec/internal/spectest"
)

const swaggerHead = "swagger: '2.0'\ninfo: {title: t, version: '1'}\n"

func TestSwaggerGivesWhatOpenAPIDoes(t *testing.T) {
	const pet = `{required: [name], properties: {name: {type: string}, chip: {type: integer, maximum: 9007199254740993},
      exposure: {type: string, x-zero-permission: never}, pin: {type: string, format: password}}}`
	swagger := compileWith(t, swaggerHead+`host: api.example
basePath: /v1
parameters: {pet: {name: pet, in: body, required: true, schema: {$ref: '#/definitions/Pet'}}}
responses: {pets: {description: ok, schema: {type: array, items: {$ref: '#/definitions/Pet'}}}}
paths:
  /pets/{id}:
    x-zero-permission: read
    parameters: [{name: id, in: path, required: true, type: integer, minimum: 1, description: Which pet to take}]
    get:
      parameters: [{name: tags, in: query, type: array, items: {type: string, enum: [a, b]}}]
      responses: {200: {$ref: '#/responses/pets'}}
    put: {x-zero-permission: {name: pets_update}, parameters: [{$ref: '#/parameters/pet'}]}
    post:
      parameters: [{name: note, in: formData, type: string, required: true}, {name: photo, in: formData, type: file}]
    patch: {parameters: [{name: age, in: formData, type: integer}]}
  /log: {get: {produces: [text/plain], responses: {200: {description: ok}}}}
definitions: {Pet: `+pet+`}`)
	openAPI := compileWith(t, `openapi: 3.0.3
servers: [{url: 'https://api.example/v1'}]
paths:
  /pets/{id}:
    x-zero-permission: read
    parameters: [{name: id, in: path, required: true, schema: {type: integer, minimum: 1}, description: Which pet to take}]
    get:
      parameters: [{name: tags, in: query, explode: false, schema: {type: array, items: {type: string, enum: [a, b]}}}]
      responses: {200: {content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Pet'}}}}}}
    put:
      x-zero-permission: {name: pets_update}
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
    post:
      requestBody: {required: true, content: {multipart/form-data: {schema: {type: object, required: [note],
        properties: {note: {type: string}, photo: {type: string, format: binary}}}}}}
    patch:
      requestBody: {content: {application/x-www-form-urlencoded: {schema: {type: object, properties: {age: {type: integer}}}}}}
  /log: {get: {responses: {200: {content: {text/plain: {}}}}}}
components: {schemas: {Pet: `+pet+`}}`)

	if got, want := spectest.Tools(swagger), spectest.Tools(openAPI); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	spectest.Contains(t, spectest.Tools(swagger), "9007199254740993")
	for i, op := range swagger.Operations {
		want := openAPI.Operations[i]
		if fmt.Sprint(op.Servers) != fmt.Sprint(want.Servers) || op.Pointer != want.Pointer {
			t.Errorf("%s: got %v at %s, want %v at %s", op, op.Servers, op.Pointer, want.Servers, want.Pointer)
		}
		if op.Body != nil && op.Body.MediaType != want.Body.MediaType {
			t.Errorf("%s sends %s, want %s", op, op.Body.MediaType, want.Body.MediaType)
		}
		if (op.Reply.Secrets == nil) != (want.Reply.Secrets == nil) {
			t.Errorf("%s: the marks of its reply differ", op)
		}
	}
}

func TestSwaggerCollectionFormats(t *testing.T) {
	for format, want := range map[string]string{
		"~": "form false", "csv": "form false", "multi": "form true",
		"ssv": "spaceDelimited false", "pipes": "pipeDelimited false", "tsv": "tabDelimited false",
	} {
		list := "type: array, items: {type: string}, collectionFormat: " + format
		op := compileWith(t, swaggerHead+"paths: {/a: {post: {parameters: "+
			"[{name: q, in: query, "+list+"}, {name: f, in: formData, "+list+"}]}}}").Operations[0]
		spectest.Contains(t, fmt.Sprint(op.Params[0].Style.Name, " ", op.Params[0].Style.Explode), want)
		spectest.Contains(t, fmt.Sprint(op.Body.Styles["f"].Name, " ", op.Body.Styles["f"].Explode), want)
	}
}

func TestOneFaultInSwaggerCostsOneOperation(t *testing.T) {
	for _, parameter := range []string{
		"{$ref: '#/parameters/gone'}",
		"{name: b, in: body, schema: {$ref: '#/definitions/Gone'}}",
	} {
		c := compileWith(t, swaggerHead+"paths: {/bad: {post: {parameters: ["+parameter+"]}}, /good: {post: {}}}")
		spectest.Contains(t, c.Operations[0].Unusable, "points to nothing")
		if good := c.Operations[1]; good.Unusable != "" {
			t.Errorf("%s: %s", good, good.Unusable)
		}
	}
}

func TestAnOverlayMeetsSwaggerAsItIsWritten(t *testing.T) {
	c := compileWith(t,
		swaggerHead+"paths: {/a: {post: {parameters: [{name: b, in: body, schema: {$ref: '#/definitions/A'}}]}}}\n"+
			"definitions: {A: {properties: {old: {type: string}}}}",
		overlayOf(t, `{target: $.definitions.A.properties, update: {added: {type: string}}}`))
	spectest.Contains(t, spectest.Tools(c), `"added"`)
}

func FuzzSwagger(f *testing.F) {
	f.Add(`paths: {/a: {parameters: [{$ref: '#/parameters/p'}], post: {consumes: [a/b], responses: {200: {schema: {}}},
  parameters: [{name: f, in: formData, type: array, items: {type: file}}, &b {name: b, in: body}, {<<: *b}]}}}
parameters: {p: {name: p, in: query, type: array, collectionFormat: ssv}}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := spec.Compile([]byte(swaggerHead + text))
		if err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Error(err)
		}
	})
}
