package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

const guardPaths = `
  /orgs/{org_id}/projects:
    get:
      operationId: projects.list
      parameters: [{name: network_id, in: query}, {name: q, in: query}]
  /orgs/{org_id}/projects/secrets:
    get: {operationId: projects.secrets, x-zero-permission: never}
  /orgs/{org_id}/projects/{id}:
    get: {operationId: projects.get}
    delete: {operationId: projects.delete, x-zero-permission: read}
    patch:
      operationId: projects.update
      x-zero-permission: mutate
      parameters:
        - {name: vpc, in: query}
        - {name: X-Network-Id, in: header}
        - {name: db_password, in: cookie}
        - {name: options, in: query, schema: {type: object, additionalProperties: {type: string}}}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Project'}}}}
  /orgs/{org_id}/projects/{id}/exposure:
    put: {operationId: projects.exposure.set, x-zero-permission: mutate}
  /orgs/{org_id}/projects/{id}:archive:
    post: {operationId: projects.archive, x-zero-permission: never}
  /orgs/{org_id}/networks/{id}/members:
    post:
      operationId: networks.members.add
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {required: [environment_id], properties: {environment_id: {type: string}}}}}}
  /orgs/{org_id}/access:
    post: {operationId: access.grant, x-zero-permission: mutate}
  /deployments/{id}/rollback:
    post: {operationId: deployments.rollback, x-zero-permission: mutate}
  /reports/{id}.csv:
    get: {operationId: reports.get}
  /applications/{id}/stop:
    get: {operationId: applications.stop}
  /environments:
    post:
      operationId: environments.create
      x-zero-permission: mutate
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {required: [name, orgId], properties: {name: {type: string}, network_id: {type: string}, orgId: {type: string}}}
  /teams:
    get:
      operationId: teams.list
      parameters: [{name: X-Zero-Org, in: header}, {name: conta, in: query, x-zero-scope: org}]
    post:
      operationId: teams.create
      x-zero-permission: mutate
      requestBody:
        content:
          application/json:
            schema: {properties: {organization: {type: string}, owner: {properties: {tenant_id: {type: string}}}}}
  /patches:
    patch:
      operationId: patch
      x-zero-permission: mutate
      requestBody: {content: {application/json-patch+json: {schema: {type: array, items: {type: object}}}}}
  /free:
    post:
      operationId: free
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {type: object}}}}
  /variables/{name}:
    put:
      operationId: variables.set
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {value: {type: string}, data: {type: string}, note: {type: string}}}}}}
components:
  schemas:
    Project:
      allOf:
        - properties:
            name: {type: string}
            exposure: {type: string}
            target_org_id: {type: string}
            billing_plan: {type: string, x-zero-permission: never}
            pin: {type: string, format: password}
            has_password: {type: boolean}
            exposed_ports: {type: array, items: {type: integer}}
            config: {type: string}
            update_mask: {type: array, items: {type: string}}
            args: {type: array, items: {type: string}}
            env: {type: object, additionalProperties: {type: string}}
            variables: {type: array, items: {properties: {name: {type: string}, value: {type: string}}}}
            login: {required: [senha], properties: {user: {type: string}, senha: {type: string}}}
            settings:
              additionalProperties: true
              properties: {tier: {type: string, x-zero-permission: never}, networkIsolationEnabled: {type: boolean}}
            services:
              type: array
              items: {oneOf: [{required: [image], properties: {image: {type: string}}}, {required: [repo], properties: {repo: {}, nomeInterno: {}}}]}
`

func guardSession(t *testing.T, mode policy.Level) *servertest.Session {
	return servertest.Start(t, servertest.Contract(guardPaths), servertest.Options{Mode: mode})
}

func TestEachModeOffersItsOwnTools(t *testing.T) {
	tools := []struct {
		name, values string
		level        policy.Level
		advice       string
	}{
		{"zero_projects_list", `{}`, policy.Read, ""},
		{"zero_access_grant", `{}`, policy.Mutate, "--permitir-mutacao"},
		{"zero_deployments_rollback", `{"id":"d1"}`, policy.Destructive, "--permitir-destrutiva"},
		{"zero_projects_delete", `{"id":"p1"}`, policy.Destructive, "DELETE /orgs/org_test/projects/p1"},
		{"zero_networks_members_add", `{"id":"n1"}`, policy.Never, "It needs: id, environment_id"},
		{"zero_projects_exposure_set", `{"id":"p1"}`, policy.Never, "Ask a person"},
		{"zero_applications_stop", `{"id":"a1"}`, policy.Unknown, "zero-mcp overlay"},
	}
	for _, mode := range policy.Modes() {
		t.Run(mode.String(), func(t *testing.T) {
			s := guardSession(t, mode)
			listed := s.List()
			for _, tool := range tools {
				offered := tool.level <= mode
				if (listed[tool.name] != nil) != offered {
					t.Errorf("%s: want listed to be %v", tool.name, offered)
				}
				if offered {
					s.Sends(tool.name, tool.values)
				} else {
					s.Refuses(tool.name, tool.values, tool.advice)
				}
			}
		})
	}
}

func TestGuardRefuses(t *testing.T) {
	const (
		traffic  = "traffic between projects"
		password = "password, so only a person"
		org      = "organisation"
		marker   = "only where the stored value shows exactly that text"
	)
	s := guardSession(t, policy.Destructive)
	const stored = `{"exposure":"private","settings":{"tier":"free"}}`
	s.API.Handle(servertest.Reply(http.StatusOK, "application/json", stored))
	for _, c := range []struct{ fields, want string }{
		{`"exposure":"public"`, `PATCH /orgs/org_test/projects/p1, field "exposure"`},
		{`"exposure":null`, `field "exposure"`},
		{`"Exposure":"public"`, traffic},
		{`"\u0065xposure":"public"`, traffic},
		{`"settings":{"networkIsolationEnabled":false}`, traffic},
		{`"settings":{"networkisolationenabled":false}`, traffic},
		{`"settings":{"a":[{"EXPOSURE":"public"}]}`, "settings.a[0].EXPOSURE"},
		{`"settings":{"eXpOsUrE":"public"}`, traffic},
		{`"settings":{"networkids":["n1"]}`, traffic},
		{`"settings":{"exposição":"pública"}`, traffic},
		{`"settings":"{\"exposure\":\"public\"}"`, traffic},
		{`"config":" {\"a\":{\"exposure\":\"public\"}}"`, traffic},
		{`"config":"\"{\\\"exposure\\\":1}\""`, traffic},
		{`"services":[{"image":"a"},{"repo":"b","nomeInterno":"db"}]`, traffic},
		{`"update_mask":["name","exposure"]`, traffic},
		{`"vpc":"v1"`, traffic},
		{`"X-Network-Id":"n1"`, traffic},
		{`"options":{"exposure":"public"}`, traffic},
		{`"billing_plan":"gold"`, "labelled never"},
		{`"settings":{"TIER":"gold"}`, "labelled never"},
		{`"settings":null`, `field "settings"`},
		{`"colour":"red"`, "not declared"},

		{`"org_id":"org_other"`, org},
		{`"OrganizationID":"org_other"`, org},
		{`"settings":{"tenantId":"org_other"}`, org},
		{`"target_org_id":"org_other"`, org},

		{`"pin":"hunter2"`, password},
		{`"db_password":"hunter2"`, password},
		{`"login":{"user":"ana"}`, password},
		{`"env":{"DB_PASSWORD":"hunter2"}`, password},
		{`"env":{"URL":"postgres://u:hunter2@db"}`, password},
		{`"env":{"postgres://u:hunter2@db":"x"}`, password},
		{`"variables":[{"value":"hunter2","name":"smtpPass"}]`, password},
		{`"settings":{"passwords":{"admin":"hunter2"}}`, password},
		{`"settings":{"senha":123456}`, password},
		{`"config":"A=1\nSMTP_PASSWORD=hunter2"`, password},
		{`"args":["--password","hunter2"]`, password},

		{`"variables":[{"name":"API_KEY","value":"[redacted]"}]`, marker},
		{`"env":{"URL":"postgres://u:[redacted]@db"}`, marker},
		{`"env":{"[redacted]":"x"}`, marker},
	} {
		if message := s.Refuses("zero_projects_update", `{"id":"p1",`+c.fields+`}`, c.want); strings.Contains(message, "hunter2") {
			t.Errorf("the refusal repeats the password: %s", message)
		}
	}
	for _, c := range []struct{ tool, values, want string }{
		{"zero_environments_create", `{"name":"qa","network_id":"n1"}`, traffic},
		{"zero_environments_create", `{"name":"qa","orgId":"org_other"}`, org},
		{"zero_projects_list", `{"org_id":"org_other"}`, org},
		{"zero_projects_list", `{"q":"password=hunter2"}`, password},
		{"zero_teams_list", `{"X-Zero-Org":"org_other"}`, org},
		{"zero_teams_list", `{"conta":"org_other"}`, org},
		{"zero_teams_create", `{"owner":{"tenant_id":"org_other"}}`, org},
		{"zero_patch", `{"body":[{"op":"replace","path":"/spec/exposure","value":"public"}]}`, traffic},
		{"zero_patch", `{"body":[{"Op":"remove","Path":"/network_id"}]}`, traffic},
		{"zero_patch", `{"body":[{"op":"add","path":"/spec","value":{"exposure":"public"}}]}`, traffic},
		{"zero_patch", `{"body":[{"op":"copy","from":"/password","path":"/name"}]}`, password},
		{"zero_patch", `{"body":[{"op":"replace","path":"/org_id","value":"org_other"}]}`, org},
		{"zero_free", `{"body":{"internal-name":"db"}}`, traffic},
		{"zero_free", `{"body":{"a":{"newPassword":"hunter2"}}}`, password},
		{"zero_variables_set", `{"name":"DB_PASSWORD","value":"hunter2"}`, password},
		{"zero_variables_set", `{"name":"DB_PASSWORD","data":"hunter2"}`, password},
	} {
		s.Refuses(c.tool, c.values, c.want)
	}
}

func TestGuardLetsOrdinaryWorkThrough(t *testing.T) {
	s := guardSession(t, policy.Mutate)
	for _, fields := range []string{
		`"name":"network-tools"`,
		`"name":"Fix password: users cannot log in"`,
		`"has_password":true`,
		`"exposed_ports":[80]`,
		`"update_mask":["name"]`,
		`"args":["--password-file","/run/db"]`,
		`"env":{"API_KEY":"k1","DB_PASSWORD":"${db.password}","NETWORK_MODE":"host","ORG_ID":"42"}`,
		`"variables":[{"name":"NETWORK","value":"{\"network\":\"main\"}"}]`,
		`"settings":{"password_policy":"strict","redeploy":true}`,
		`"services":[{"repo":"https://git.example.com:8443/a@v1"}]`,
	} {
		if got := s.Sends("zero_projects_update", `{"id":"p1",`+fields+`}`); got.Body != "{"+fields+"}" {
			t.Errorf("%s was sent as %s", fields, got.Body)
		}
	}
	for _, c := range []struct{ tool, values, want string }{
		{"zero_environments_create", `{"name":"qa"}`, "POST /environments name=qa&orgId=org_test"},
		{"zero_projects_list", `{"network_id":"n1"}`, "GET /orgs/org_test/projects?network_id=n1"},
		{"zero_teams_list", `{}`, "GET /teams?conta=org_test"},
		{"zero_teams_create", `{"organization":"github","owner":{}}`, `POST /teams {"organization":"github","owner":{"tenant_id":"org_test"}}`},
		{"zero_patch", `{"body":[{"op":"remove","path":"/name"}]}`, `PATCH /patches [{"op":"remove","path":"/name"}]`},
		{"zero_variables_set", `{"name":"API_KEY","value":"k1"}`, `PUT /variables/API_KEY {"value":"k1"}`},
		{"zero_variables_set", `{"name":"DB_PASSWORD","note":"main"}`, `PUT /variables/DB_PASSWORD {"note":"main"}`},
		{"zero_free", `{"body":{"a":{"exposure":1},"a":2}}`, `POST /free {"a":2}`},
	} {
		if got := s.Sends(c.tool, c.values).String(); got != c.want {
			t.Errorf("%s %s sent %s, want %s", c.tool, c.values, got, c.want)
		}
	}
	if got := s.Sends("zero_teams_list", `{}`).Header.Get("X-Zero-Org"); got != servertest.Org {
		t.Errorf("X-Zero-Org is %q", got)
	}
}

func TestProtectedInputsAreNotAdvertised(t *testing.T) {
	schema := fmt.Sprint(guardSession(t, policy.Mutate).List()["zero_projects_update"].InputSchema)
	for _, name := range []string{"org_id", "exposure", "vpc", "Network", "networkIsolation", "db_password", "pin", "login", "tier", "nomeInterno"} {
		if strings.Contains(schema, name) {
			t.Errorf("%s is in %s", name, schema)
		}
	}
	servertest.Contains(t, schema, "has_password", "exposed_ports")
}

func TestPathValuesStayInTheirPlace(t *testing.T) {
	s := guardSession(t, policy.Read)
	for _, id := range []string{
		"", " ", ".", "..", "/", "../users", `..\users`, "%2e%2e", "%252e%252e%252fusers", "..;x",
		"p1/exposure", "p1%2Fexposure", "p1//EXPOSURE", "p1/exposure/x", "p1/exposure?x", "secrets", "Secrets/", "p1:archive",
	} {
		s.Refuses("zero_projects_get", fmt.Sprintf(`{"id":%q}`, id), "another path")
	}
	s.Refuses("zero_reports_get", `{"id":""}`, "is empty")
	for id, want := range map[string]string{
		"a b?c": "a%20b%3Fc", "feature/login": "feature%2Flogin", "v1..2": "v1..2", "100%": "100%25", "my-secrets": "my-secrets", "ação": "a%C3%A7%C3%A3o",
	} {
		if got := s.Sends("zero_projects_get", fmt.Sprintf(`{"id":%q}`, id)).URI; got != "/orgs/org_test/projects/"+want {
			t.Errorf("%q was sent as %s", id, got)
		}
	}
}

func TestOutsideReferencesAreNotRead(t *testing.T) {
	elsewhere := servertest.NewAPI(t, "")
	elsewhere.Handle(servertest.Reply(http.StatusOK, "application/json", `{"type":"object"}`))
	file := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(file, []byte(`{"type":"object"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, ref := range []string{elsewhere.URL + "/schema.json", filepath.ToSlash(file), "file://" + filepath.ToSlash(file)} {
		s := servertest.Start(t, servertest.Contract(`
  /good: {get: {operationId: good}}
  /bad: {get: {operationId: bad, parameters: [{name: q, in: query, schema: {$ref: '`+ref+`'}}]}}`), servertest.Options{})
		s.Sends("zero_good", `{}`)
		s.Refuses("zero_bad", `{}`, "unusable")
	}
	if requests := elsewhere.Take(); len(requests) > 0 {
		t.Errorf("the other server got %v", requests)
	}
}

func TestArgumentsPastTheirLimits(t *testing.T) {
	s := guardSession(t, policy.Mutate)
	s.Refuses("zero_free", `{"body":{"a":"`+strings.Repeat("x", 4<<20)+`"}}`, "limit of 4 MiB")
	s.Refuses("zero_free", `{"body":{"a":`+strings.Repeat("[", 300)+strings.Repeat("]", 300)+`}}`, "limit of 200 levels")
	encoded := `{"a":0}`
	for range 6 {
		encoded = fmt.Sprintf(`{"a":%q}`, encoded)
	}
	s.Refuses("zero_free", `{"body":`+encoded+`}`, "limit of 4 levels")
}
