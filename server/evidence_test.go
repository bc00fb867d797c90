package server_test

import (
	"net/http"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
)

const evidencePaths = `
  /orgs/{org_id}/servers:
    get:
      operationId: servers.list
      parameters: [{name: filter, in: query, style: deepObject, schema: {additionalProperties: {type: string}}}]
  /servers/{id}:
    get: {operationId: servers.get}
  /servers/{id}/action:
    post:
      operationId: servers.act
      x-zero-permission: mutate
      requestBody: {content: {application/json: {schema: {properties: {action: {enum: [poweron, reboot, terminate]}}}}}}
  /svc/{id}/{setting}:
    put: {operationId: svc.set, x-zero-permission: mutate}`

func evidenceSession(t *testing.T, mode policy.Level) *servertest.Session {
	return servertest.Start(t, servertest.Contract(evidencePaths), servertest.Options{Mode: mode})
}

func TestAValueCanRaiseACall(t *testing.T) {
	s := evidenceSession(t, policy.Mutate)
	s.Sends("zero_servers_act", `{"id":"s1","action":"reboot"}`)
	s.Refuses("zero_servers_act", `{"id":"s1","action":"terminate"}`, "--permitir-destrutiva", `"terminate"`)

	s = evidenceSession(t, policy.Destructive)
	s.Sends("zero_servers_act", `{"id":"s1","action":"terminate"}`)
	s.Sends("zero_svc_set", `{"id":"s1","setting":"replicas"}`)
	s.Refuses("zero_svc_set", `{"id":"s1","setting":"exposure"}`, "traffic between projects")
}

func TestAnotherOrganisationIsOutOfReach(t *testing.T) {
	s := evidenceSession(t, policy.Read)
	s.Sends("zero_servers_list", `{"filter":{"name":"web"}}`)
	s.Refuses("zero_servers_list", `{"filter":{"org_id":"org_other"}}`, "another organisation")

	s.API.Handle(servertest.Reply(http.StatusOK, "application/json", `{"name":"theirs","org_id":"org_other"}`))
	if r := s.Call("zero_servers_get", `{"id":"s1"}`); !r.IsError || strings.Contains(r.Body, "theirs") {
		t.Errorf("another organisation's server was shown: %s", r.Body)
	}

	for _, location := range []string{"/orgs/acme/servers", "/servers/s2?org_id=acme", "/v2/org_other/servers"} {
		s.API.Take()
		s.API.Handle(servertest.Reply(http.StatusFound, "text/plain", "", "Location", location))
		s.Call("zero_servers_get", `{"id":"s1"}`)
		if requests := s.API.Take(); len(requests) != 1 {
			t.Errorf("the redirect to %s was followed: %v", location, requests)
		}
	}
}
