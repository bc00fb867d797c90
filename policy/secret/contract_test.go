package secret_test

import (
	"fmt"
	"strings"
	"testing"

	"zero-mcp/policy/secret"
	"zero-mcp/spec"
)

const contractWithSecrets = `
openapi: 3.0.3
info: {title: t, version: '1'}
paths:
  /databases:
    post:
      summary: Create one, as in postgres://app:hunter2@db/app.
      description: "Send the header Authorization: Bearer <token>."
      parameters:
        - {name: deploy_secret, in: query, schema: {$ref: '#/components/schemas/Key'}}
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - properties:
                    url: {type: string, default: 'postgres://app:hunter2@db/app'}
                    replica: {description: Another., allOf: [{type: string, default: 'redis://:hunter2@db'}]}
                    env: {type: object, default: {DB_PASSWORD: hunter2}}
                    pin: {type: string, format: password, default: hunter2}
                    user: {type: string, default: admin, description: The default password is hunter2.}
                - properties:
                    dsn: {type: string, description: 'Such as postgres://user:password@host, with token=YOUR_TOKEN.'}
                    hook: {type: string, description: 'Token: the one that signs each request.'}
                    root_password: {type: string, description: 'Its password, such as hunter2.'}
components:
  schemas:
    Key: {type: string, default: hunter2}
`

func TestCleanContract(t *testing.T) {
	contract, err := spec.Compile([]byte(contractWithSecrets), nil)
	if err != nil {
		t.Fatal(err)
	}
	op := contract.Operations[0]
	op.Body.Schema.Flat().Property("replica").Flat() // a view that was taken before must not keep them
	secret.CleanContract(contract)

	text := fmt.Sprintln(op.Description, op.Summary, op.Lead, op.Params[0].Schema.Flat().Default)
	for _, p := range op.Body.Schema.Flat().Properties {
		text += fmt.Sprintln(p.Name, p.Schema.Flat().Default, p.Schema.Flat().Description)
	}
	if strings.Contains(text, "hunter2") {
		t.Errorf("a password is left:\n%s", text)
	}
	for _, kept := range []string{`"admin"`, "Bearer <token>", "user:password@host", "YOUR_TOKEN", "the one that signs"} {
		if !strings.Contains(text, kept) {
			t.Errorf("%s is gone:\n%s", kept, text)
		}
	}
}
