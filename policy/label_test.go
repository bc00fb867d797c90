package policy

import (
	"fmt"
	"strings"
	"testing"

	"zero-mcp/spec"
)

// compile returns the policy of a contract with the paths, which are in YAML.
func compile(t testing.TB, paths string) *Policy {
	t.Helper()
	contract, err := spec.Compile([]byte("openapi: 3.2.0\ninfo: {title: T, version: '1'}\npaths:\n"+paths), nil)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, paths)
	}
	return New(contract)
}

// rulesOf returns the rules of "METHOD /path".
func rulesOf(t testing.TB, p *Policy, route string) *Rules {
	t.Helper()
	for _, op := range p.Contract.Operations {
		if op.String() == route {
			return p.Decide(op)
		}
	}
	t.Fatalf("there is no %s", route)
	return nil
}

// labelledLike returns paths that set a contract's style of labels.
func labelledLike(label string) string {
	var paths strings.Builder
	for i := range 5 {
		fmt.Fprintf(&paths, "  /others%d: {get: {x-zero-permission: %q}}\n", i, label)
	}
	return paths.String()
}

func TestLabels(t *testing.T) {
	for _, c := range []struct {
		label     string
		get, post Level
	}{
		{`projects:read`, Read, Read},
		{`projects.write`, Mutate, Mutate},

		{`projects:list`, Read, Mutate},
		{`read:projects`, Read, Mutate},
		{`read-only`, Read, Mutate},
		{`READ_ONLY`, Read, Mutate},
		{`readOnly`, Read, Mutate},
		{`somente leitura`, Read, Mutate},
		{`{level: read}`, Read, Mutate},
		{`[read]`, Read, Mutate},
		{`{read: true}`, Read, Mutate},
		{`can_view_reports`, Read, Mutate},
		{`deploy_keys_list`, Read, Mutate},
		{`"restore:list"`, Read, Mutate},
		{`"deploy:logs"`, Read, Mutate},
		{`"flights:manage"`, Read, Mutate},
		{`"projects:*"`, Read, Mutate},
		{`admin`, Read, Mutate},
		{`admin-only`, Read, Mutate},
		{`monitors_downtime`, Read, Mutate},
		{`{resource: rollback, action: list}`, Read, Mutate},
		{`escrita`, Mutate, Mutate},
		{`read_write`, Mutate, Mutate},
		{`add_volumes`, Mutate, Mutate},
		{`"content:generate"`, Mutate, Mutate},
		{`restore_point_create`, Mutate, Mutate},
		{`{permission-name: db_instance_resize, product-name: database}`, Mutate, Mutate},
		{`destrutivo`, Destructive, Destructive},
		{`"x:rollback"`, Destructive, Destructive},
		{`deploymentRollBack`, Destructive, Destructive},
		{`"delete:packages"`, Destructive, Destructive},
		{`"projetos:exclusão"`, Destructive, Destructive},

		{`{operator: OR, permissions: [monitors_write, monitors_read]}`, Read, Mutate},
		{`{operator: AND, permissions: [monitors_write, monitors_read]}`, Mutate, Mutate},
		{`{hasAll: [keys_delete, keys_read]}`, Destructive, Destructive},
		{`[keys_delete, keys_read]`, Read, Destructive},
		{`"keys_delete | keys_read"`, Read, Destructive},
		{`"delete, projects:read"`, Destructive, Destructive},
		{`{level: destructive, permissions: [keys_read]}`, Destructive, Destructive},

		{`human-only`, Never, Never},
		{`somente_humanos`, Never, Never},
		{`"projects:update:staff-only"`, Never, Never},
		{`"!read"`, Never, Never},
		{`"!projects:read"`, Never, Never},
		{`"deny:read"`, Never, Never},
		{`no-write`, Never, Never},
		{`não permitido`, Never, Never},
		{`[projects_read, never]`, Never, Never},
		{`{level: read, agent: false}`, Never, Never},
		{`{level: read, humanOnly: true}`, Never, Never},
		{`{deny: [projects_read]}`, Never, Never},
		{`false`, Never, Never},

		{`editor`, Unknown, Unknown},
		{`ask the team`, Unknown, Unknown},
		{`{operator: OR, permissions: [editor]}`, Unknown, Unknown},
		{`true`, Unknown, Unknown},
		{`[]`, Unknown, Unknown},
		{`""`, Unknown, Unknown},
		{`projects_read, X-Zero-Permission: projects_write`, Unknown, Unknown},
	} {
		op := "{x-zero-permission: " + c.label + "}"
		p := compile(t, labelledLike("things_list")+"  /things: {get: "+op+", post: "+op+"}")
		get := rulesOf(t, p, "GET /things")
		post := rulesOf(t, p, "POST /things")
		if get.Level != c.get || post.Level != c.post {
			t.Errorf("%s: GET is %s and POST is %s, want %s and %s", c.label, get.Level, post.Level, c.get, c.post)
		}
	}
}

func TestAmongLevelsAnUnknownActionWithholds(t *testing.T) {
	for label, want := range map[string]Level{"monitors_downtime": Unknown, "editor": Unknown, "admin": Mutate, "monitors_edit": Mutate} {
		p := compile(t, labelledLike("read")+"  /things: {post: {x-zero-permission: "+label+"}}")
		if got := rulesOf(t, p, "POST /things").Level; got != want {
			t.Errorf("%s is %s, want %s", label, got, want)
		}
	}
}

func TestPermissionNamesOnPathItems(t *testing.T) {
	p := compile(t, `
  /a: {x-zero-permission: "things:list", get: {}, post: {}}
  /b: {x-zero-permission: "things:manage", get: {}, delete: {}}
  /c: {x-zero-permission: never, get: {x-zero-permission: read}, post: {x-zero-permission: "things:create"}}
  /d/stop: {x-zero-permission: "things:manage", get: {}}`)
	for route, want := range map[string]Level{
		"GET /a": Read, "POST /a": Unknown,
		"GET /b": Read, "DELETE /b": Destructive,
		"GET /c": Read, "POST /c": Never,
		"GET /d/stop": Mutate,
	} {
		if got := rulesOf(t, p, route); got.Level != want {
			t.Errorf("%s is %s (%s), want %s", route, got.Level, got.Why, want)
		}
	}
}

func TestLabelsOnFields(t *testing.T) {
	for label, want := range map[string]Level{
		`"billing:update"`: Mutate, `[billing_edit]`: Mutate, `"data:purge"`: Destructive, `destructive`: Destructive,
		`human-only`: Never, `{agent: false}`: Never, `editor`: Never,
	} {
		field := "{properties: {plan: {type: string, x-zero-permission: " + label + "}}}"
		if got := judge(t, "POST /things", body(field), `{"plan":"gold"}`); got != want {
			t.Errorf("a field labelled %s makes the call %s, want %s", label, got, want)
		}
	}
}

func TestReasonsQuoteTheLabelAndNameTheFloor(t *testing.T) {
	p := compile(t, `
  /a: {post: {x-zero-permission: escrita}}
  /b: {post: {x-zero-permission: {permission-name: b_list}}}
  /firewalls: {post: {x-zero-permission: "firewalls:create"}, put: {}}`)
	for route, want := range map[string]string{
		"POST /a":         `it is labelled "escrita"`,
		"POST /b":         `it is labelled (permission-name: b_list), and it is a POST`,
		"POST /firewalls": `the traffic floor holds over its label, "firewalls:create"`,
		"PUT /firewalls":  `the traffic floor would withhold it under any label`,
	} {
		if got := rulesOf(t, p, route).Why; !strings.Contains(got, want) {
			t.Errorf("%s: %q, want %q in it", route, got, want)
		}
	}
}
