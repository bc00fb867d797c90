package server_test

import (
	"net/http"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

const failurePaths = `
  /apps:
    get: {operationId: apps.list, responses: &json {"200": {content: {application/json: {}}}}}
    post: {operationId: apps.create, x-zero-permission: mutate, responses: *json}
  /apps/{id}: {get: {operationId: apps.get, responses: *json}}
  /builds: {post: {operationId: builds.create, x-zero-permission: mutate, responses: {"204": {}}}}
  /jobs:
    get: {operationId: jobs.list}
    post: {operationId: jobs.create, x-zero-permission: mutate, parameters: [{name: Idempotency-Key, in: header}]}
  /report: {get: {operationId: report, responses: {"200": {content: {text/html: {}}}}}}
`

const (
	plainPage  = "<!DOCTYPE html><html><title>Report</title><body>All is well</body></html>"
	signInPage = `<html><title>Acme</title><form><input type="password" name="p"></form></html>`
)

func failureSession(t *testing.T) *servertest.Session {
	return servertest.Start(t, servertest.Contract(failurePaths), servertest.Options{Mode: policy.Mutate})
}

func lacks(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(got, text) {
			t.Errorf("want no %q in:\n%s", text, got)
		}
	}
}

func TestWebPageIsNoSuccess(t *testing.T) {
	s := failureSession(t)
	for _, c := range []struct{ tool, contentType, body, want string }{
		{"zero_apps_create", "text/html", plainPage, "outcome is unknown"},
		{"zero_apps_create", "application/json", plainPage, "outcome is unknown"},
		{"zero_builds_create", "text/html; charset=utf-8", plainPage, "outcome is unknown"},
		{"zero_apps_list", "text/html", "\n<p>Wait</p>", "Nothing was changed"},
		{"zero_jobs_list", "text/html", signInPage, "Nothing was changed"},
		{"zero_jobs_list", "text/html", "<html><title>Sign in | Acme</title>", "Nothing was changed"},

		{"zero_apps_create", "text/html", `{"id":"a"}`, ""},
		{"zero_apps_create", "text/html", "", ""},
		{"zero_apps_list", "text/plain", plainPage, ""},
		{"zero_jobs_list", "text/html", plainPage, ""},
		{"zero_report", "text/html", signInPage, ""},
	} {
		s.API.Handle(servertest.Reply(200, c.contentType, c.body))
		r := s.Call(c.tool, `{}`)
		if r.IsError != (c.want != "") {
			t.Errorf("%+v: got %s", c, r.Body)
		} else if r.IsError {
			servertest.Contains(t, r.Body, c.want, "web page", "ZERO_HEADERS")
		}
	}
}

func TestSeeOtherIsASuccessOnlyIfItLeadsToAResult(t *testing.T) {
	s := failureSession(t)
	for location, done := range map[string]bool{
		"/apps/a":                            true,
		"/apps/login":                        true,
		"/operations/1":                      true,
		"https://public.example/apps/a":      true,
		"https://store.example/export?sig=1": true,
		"/login":                             false,
		"/":                                  false,
		"/users/sign_in":                     false,
		"/Account/LogOn.aspx":                false,
		"/entrar?csrf_token=1":               false,
		"/gate?return_to=%2Fapps":            false,
		"https://acme.example/start":         false,
		"https://sso.example/?SAMLRequest=1&sig=": false,
	} {
		s.API.Handle(servertest.Reply(303, "text/plain", "", "Location", location))
		r := s.Call("zero_apps_create", `{}`)
		if sent := s.API.Take(); r.IsError == done || len(sent) != 1 {
			t.Errorf("%s: sent %v and said %s", location, sent, r.Body)
		} else if !done {
			servertest.Contains(t, r.Body, "outcome is unknown", "zero_apps_list")
		}
	}
}

func TestReadThatEndsAtASignInFails(t *testing.T) {
	s := failureSession(t)
	s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			servertest.Reply(200, "text/html", plainPage)(w, r)
		} else {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	})
	for _, tool := range []string{"zero_apps_list", "zero_jobs_list"} {
		servertest.Contains(t, s.Call(tool, `{}`).Body, "web page", "ZERO_HEADERS", "Nothing was changed")
	}
}

func TestGatewayIsNotTakenForTheRoleOrTheToken(t *testing.T) {
	s := failureSession(t)
	for _, refusal := range []http.HandlerFunc{
		servertest.Reply(403, "text/html", plainPage),
		servertest.Reply(401, "text/html", plainPage, "WWW-Authenticate", "Basic"),
		servertest.Reply(403, "application/json", "{}", "Cf-Access-Domain", "api.example"),
	} {
		s.API.Handle(refusal)
		said := s.Call("zero_apps_create", `{}`).Body
		servertest.Contains(t, said, "gateway", "ZERO_HEADERS", "Nothing was changed")
		lacks(t, said, "role", "ZERO_TOKEN", "[redacted]")
	}
	s.API.Handle(servertest.Reply(401, "text/html", plainPage))
	servertest.Contains(t, s.Call("zero_apps_list", `{}`).Body, "ZERO_HEADERS", "ZERO_TOKEN")
	s.API.Handle(servertest.Reply(403, "application/json", "{}"))
	said := s.Call("zero_apps_create", `{}`).Body
	servertest.Contains(t, said, "role")
	lacks(t, said, "gateway")
}

func TestEachStatusHasItsOwnAdvice(t *testing.T) {
	s := failureSession(t)
	for status, want := range map[int]string{
		402: "billing", 405: "does not offer", 407: "HTTPS_PROXY", 408: "call again", 410: "gone for good",
		413: "too large", 423: "locked", 428: "version", 501: "does not offer", 511: "browser",
	} {
		s.API.Handle(servertest.Reply(status, "application/json", "{}"))
		said := s.Call("zero_apps_list", `{}`).Body
		servertest.Contains(t, said, want, "Nothing was changed")
		lacks(t, said, "Correct the arguments", "[redacted]")
	}
}

func TestUnknownOutcomeInvitesNoRepeat(t *testing.T) {
	s := failureSession(t)
	for _, status := range []int{404, 408, 409, 412, 422, 505} {
		s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
			s.API.Handle(servertest.Reply(status, "application/json", "{}"))
			retryDrop(w, r)
		})
		said := s.Call("zero_jobs_create", `{}`).Body
		servertest.Contains(t, said, "outcome is unknown", "zero_jobs_list")
		lacks(t, said, "Nothing was changed", "does not exist", "call again", "try again", "change the call")
	}
}

func TestUnservedSchemeIsNamedInThe401(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(`
  /a: {get: {operationId: a, security: [{legacy: []}]}}
  /b: {get: {operationId: b, security: [{key: []}]}}
  /c: {get: {operationId: c, security: [{key: [], app: []}]}}
components:
  securitySchemes:
    legacy: {type: apiKey, in: query, name: api_key}
    key: {type: apiKey, in: header, name: X-Api-Key}
    app: {type: apiKey, in: header, name: X-App-Key}`), servertest.Options{})
	s.API.Handle(servertest.Reply(401, "application/json", "{}"))
	for tool, want := range map[string]string{
		"zero_a": `"legacy" (apiKey in query api_key)`, "zero_b": "ZERO_TOKEN", "zero_c": "X-App-Key), which a line in ZERO_HEADERS",
	} {
		said := s.Call(tool, `{}`).Body
		servertest.Contains(t, said, want)
		lacks(t, said, "[redacted]")
	}
}

func TestKeyWithTheOrganisationsNameGetsIt(t *testing.T) {
	s := servertest.Start(t, servertest.Contract(`
  /a: {get: {operationId: a}}
  /b: {get: {operationId: b, security: [{key: []}, {tenant: []}]}}
  /c: {get: {operationId: c, security: [{key: []}], parameters: [{name: x-org-id, in: header}]}}
security: [{org: [], key: []}]
components:
  securitySchemes:
    org: {type: apiKey, in: header, name: X-Org-Id}
    tenant: {type: apiKey, in: query, name: organization_id}
    key: {type: apiKey, in: header, name: X-Org-Api-Key}`), servertest.Options{})
	for _, tool := range []string{"zero_a", "zero_b", "zero_c"} {
		sent := s.Sends(tool, `{}`)
		org := sent.Header.Get("X-Org-Id") + strings.TrimPrefix(sent.URI[len("/a"):], "?organization_id=")
		if org != servertest.Org || sent.Header.Get("X-Org-Api-Key") != servertest.Token || sent.Header.Get("Authorization") != "" {
			t.Errorf("%s: sent %s with %v", tool, sent, sent.Header)
		}
	}
	s.Refuses("zero_a", `{"X-Org-Id":"org_other"}`)
}

func TestTheRequestIDInAnErrorsBody(t *testing.T) {
	s := resultSession(t)
	for key, want := range map[string]bool{"request_id": true, "requestId": true, "id_requisicao": true, "id": false} {
		s.API.Handle(servertest.Reply(422, "application/json", `{"detail":"no","`+key+`":"req_7"}`))
		r := s.Call("zero_apps_update", `{"app_id":"a"}`)
		if strings.Contains(r.Body, "Request id: req_7") != want {
			t.Errorf("%s: got %s", key, r.Body)
		}
	}
}
