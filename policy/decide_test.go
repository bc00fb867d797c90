package policy

import (
	"fmt"
	"strings"
	"testing"

	"zero-mcp/spec"
)

// operation compiles "METHOD /path [id]" with a label, which may be empty, and more keys in YAML's flow style.
func operation(t *testing.T, route, label, more string) *spec.Operation {
	t.Helper()
	fields := append(strings.Fields(route), "op")
	if label != "" {
		more = fmt.Sprintf("x-zero-permission: %q, %s", label, more)
	}
	contract, err := spec.Compile(fmt.Appendf(nil, "openapi: 3.2.0\ninfo: {title: T, version: '1'}\npaths:\n  %q:\n    %s: {operationId: %q, %s}",
		fields[1], strings.ToLower(fields[0]), fields[2], more), nil)
	if err != nil {
		t.Fatalf("%s: %v", route, err)
	}
	return contract.Operations[0]
}

// decide returns the rules of an operation in a contract of its own.
func decide(op *spec.Operation) *Rules {
	return New(&spec.Contract{Operations: []*spec.Operation{op}}).Decide(op)
}

func body(schema string) string {
	return "requestBody: {content: {application/json: {schema: " + schema + "}}}"
}

func TestParseLabel(t *testing.T) {
	for want, labels := range map[Level][]string{
		Read:        {"read", "LEITURA", "projects:read"},
		Mutate:      {"mutate", "Mutation", "projects.write", "mutacao", "MUTAÇÃO"},
		Destructive: {"destructive", "destrutiva", "projects:delete"},
		Never:       {"never", "human", "nunca"},
		Unknown:     {"", "admin", "!read", "read-write", "delete, projects:read", "read:projects", "readonly"},
	} {
		for _, label := range labels {
			if got := ParseLabel(label); got != want {
				t.Errorf("%q is %s, want %s", label, got, want)
			}
		}
	}
}

func TestDecide(t *testing.T) {
	const pairs = "{type: array, items: {properties: {name: {type: string}, value: {type: string}}}}"
	for _, c := range []struct {
		route, label, more string
		want               Level
	}{
		{"GET /deployments", "", "", Read},
		{"HEAD /deployments", "", "", Read},
		{"QUERY /deployments", "", "", Read},
		{"GET /deploy-keys", "", "", Read},
		{"GET /apps/{id}/restart-policy", "", "", Read},
		{"GET /databases/{id}/restore-point", "", "", Read},
		{"GET /apps/{id}/delete-protection", "", "", Read},
		{"GET /apps/{id}/revoke-token", "", "", Unknown},
		{"GET /apps/{id}/cancel-deployments", "", "", Unknown},
		{"GET /applications/{id}/stop", "", "", Unknown},
		{"GET /applications/{id}:stop", "", "", Unknown},
		{"GET /servers/{id}/validate", "", "", Unknown},
		{"GET /apps/{id}/roll-back", "", "", Unknown},
		{"GET /apps/{id}/reiniciar", "", "", Unknown},
		{"GET /apps/{id}/pause", "", "", Unknown},
		{"GET /apps/{id}/publicar", "", "", Unknown},
		{"GET /apps/{id}/rebuild-logs", "", "", Read},
		{"GET /apps/{id}/scale", "", "", Read},
		{"POST /projects", "", "", Unknown},
		{"GET /projects", "editor", "", Unknown},
		{"GET /projects", "never", "", Never},

		{"PUT /projects/{id}", "read", "", Mutate},
		{"PATCH /projects/{id}", "read", "", Mutate},
		{"POST /projects projects.create", "read", "", Mutate},
		{"POST /services/{id}/scale", "read", "", Mutate},
		{"POST /projects/{id} projects.archive", "read", "", Mutate},
		{"POST /projects/{id}/clone", "read", "", Mutate},
		{"POST /projetos cadastrarProjeto", "read", "", Mutate},
		{"POST /projects getOrCreateProject", "read", "", Mutate},
		{"POST /lists listAddMember", "read", "", Mutate},
		{"POST /history searchDeployHistory", "read", "", Read},
		{"POST /logs/search logs.search", "read", "", Read},
		{"POST /manifests/validate manifests.validate", "read", "", Read},
		{"POST /access access.grant", "mutate", "", Mutate},

		{"DELETE /projects/{id}", "read", "", Destructive},
		{"POST /deployments/{id}/rollback", "mutate", "", Destructive},
		{"POST /deployments/{id}:cancel", "read", "", Destructive},
		{"POST /deployments/{id} rollBackDeployment", "mutate", "", Destructive},
		{"POST /deployments/{id}/cancellations", "mutate", "", Destructive},
		{"POST /acessos/{id} revogaAcesso", "mutate", "", Destructive},
		{"POST /projetos/{id}", "mutate", "tags: [Exclusões]", Destructive},
		{"POST /projetos/{id}/destruicao", "mutate", "", Destructive},
		{"GET /caches/purge", "mutate", "", Destructive},
		{"GET /deployments/{id}/rollbacks", "read", "", Read},
		{"POST /presets/{reset}", "mutate", "", Mutate},
		{"PUT /variables", "mutate", body(pairs), Destructive},
		{"PUT /services/{id}", "mutate", body("{properties: {env: " + pairs + "}}"), Destructive},
		{"PUT /variables", "mutate", body("{additionalProperties: {type: string}}"), Destructive},
		{"PATCH /variables", "mutate", body(pairs), Mutate},
		{"PUT /variables/{name}", "mutate", body("{properties: {value: {type: string}}}"), Mutate},

		{"POST /networks/{id}/members", "mutate", "", Never},
		{"POST /networks/{id}/members", "read", "", Never},
		{"DELETE /vpcs/{id}", "destructive", "", Never},
		{"POST /links createVPCPeering", "mutate", "", Never},
		{"PUT /projects/{id}/exposure", "mutate", "", Never},
		{"PUT /services/{id}/internal-name", "mutate", "", Never},
		{"PUT /services/{id}/internal-dns", "mutate", "", Never},
		{"PUT /servicos/{id}/enderecos-internos", "mutate", "", Never},
		{"PUT /services/{id}/dns", "mutate", "", Mutate},
		{"PUT /perfil", "mutate", body("{properties: {redes_sociais: {}, socialNetworks: {}}}"), Mutate},
		{"POST /gateways/{id}/privateEntries", "mutate", "", Never},
		{"POST /gateways/{id}/entradas-privadas", "mutate", "", Never},
		{"POST /permissoes", "mutate", "tags: [Redes]", Never},
		{"GET /networks/{id}/join", "mutate", "", Never},
		{"GET /networks/{id}/grants", "read", "", Read},
		{"PUT /projects/{id}/exposed", "mutate", "", Never},
		{"POST /plans/{plan_exposed_id} PostPlansPlanExposedId", "mutate", "", Mutate},
		{"POST /services/{id}/redeploy", "mutate", "", Mutate},

		{"POST /password-policies listPasswordPolicies", "read", "", Read},
		{"POST /users/{id}/password/reset", "mutate", "", Never},
		{"POST /usuarios/{id} trocarSenha", "mutate", "", Never},
		{"GET /databases/{id}/password", "read", "", Never},
		{"GET /databases/{id}/root-password:reveal", "read", "", Never},
		{"GET /databases/{id}/password/reveal", "read", "", Never},
		{"GET /databases/{id}/password/policy", "read", "", Read},
		{"GET /politica-de-senha", "read", "", Read},
		{"GET /password-policy", "read", "", Read},

		{"POST /users", "mutate", body("{required: [password], properties: {password: {type: string}}}"), Never},
		{"POST /users", "mutate", body("{allOf: [{required: [pin]}, {properties: {pin: {type: string, format: password}}}]}"), Never},
		{"POST /users", "mutate", body("{required: [a], properties: {a: {required: [b], properties: {b: {x-zero-permission: never}}}}}"), Never},
		{"POST /users", "mutate", body("{properties: {login: {required: [password], properties: {password: {type: string}}}}}"), Mutate},
		{"POST /users", "mutate", body("{required: [has_password], properties: {has_password: {type: boolean}}}"), Mutate},
		{"POST /links", "mutate", body("{oneOf: [{required: [vpc_id]}, {required: [network_id]}]}"), Never},
		{"POST /links", "mutate", body("{oneOf: [{required: [vpc_id]}, {required: [project_id]}]}"), Mutate},
		{"POST /links", "mutate", "parameters: [{name: networkId, in: query, required: true}]", Never},
		{"GET /links", "read", "parameters: [{name: networkId, in: query, required: true}]", Read},
		{"POST /orgs/{a}/partners/orgs/{b}", "mutate", "", Never},
		{"PUT /projects/{id}", "mutate", body("{properties: {spec: {properties: {exposure: {type: string}}}}}"), Never},
		{"PUT /projects/{id}", "mutate", body("{properties: {name: {}, exposure: {type: string, readOnly: true}}}"), Mutate},
		{"PATCH /projects/{id}", "mutate", body("{properties: {exposure: {type: string}}}"), Mutate},
	} {
		if got := decide(operation(t, c.route, c.label, c.more)); got.Level != c.want {
			t.Errorf("%s labelled %q %s: %s (%s), want %s", c.route, c.label, c.more, got.Level, got.Why, c.want)
		}
	}
}

func TestPathItemLabel(t *testing.T) {
	for _, c := range []struct {
		method, label string
		want          Level
	}{{"GET", "read", Read}, {"POST", "read", Unknown}, {"POST", "mutate", Mutate}, {"DELETE", "mutate", Destructive}, {"GET", "never", Never}} {
		op := operation(t, c.method+" /projects", "", "")
		op.PathLabel = spec.PlainLabel(c.label)
		if got := decide(op).Level; got != c.want {
			t.Errorf("%s under %s: %s, want %s", c.method, c.label, got, c.want)
		}
	}
}

func TestOrgParameters(t *testing.T) {
	for want, names := range map[int][]string{
		1: {"org", "org_id", "orgSlug", "organization-id", "X-Org-Id", "X-Zero-Organization", "tenant", "org_id_or_slug", "idOrganizacao", "id_da_organização"},
		0: {"origin", "organic", "orgs", "org_role", "id", "forge_id"},
	} {
		for _, name := range names {
			if got := decide(operation(t, "GET /projects", "", "parameters: [{in: query, name: "+name+"}]")).Org; len(got) != want {
				t.Errorf("%s: %d parameters take the organisation, want %d", name, len(got), want)
			}
		}
	}
}
