package policy

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// taking returns paths whose operations take a query parameter, which may have more keys after its name.
func taking(count int, param string) string {
	var paths strings.Builder
	for i := range count {
		fmt.Fprintf(&paths, "  '/%x/%d': {get: {parameters: [{in: query, name: %s}]}}\n", param, i, param)
	}
	return paths.String()
}

func TestTenant(t *testing.T) {
	for _, c := range []struct{ name, paths, want string }{
		{"the most used", taking(5, "workspaceId") + taking(3, "team_id"), "workspace"},
		{"in Portuguese", taking(2, "id_da_conta"), "conta"},
		{"by its place", "  /accounts/{id}/apps: {get: {}}", "account"},
		{"beside a stray org", taking(20, "teamId") + taking(1, "org_id"), "team"},
		{"not beside a known org", taking(8, "team_id") + taking(4, "org_id"), ""},
		{"not beside a tenth that take the org", taking(45, "owner") + taking(5, "org"), ""},
		{"not if rare", taking(1, "account_id") + taking(20, "q"), ""},
		{"not if another is marked", taking(9, "team_id") + taking(1, "space, x-zero-scope: org"), ""},
		{"not if it is marked otherwise", taking(9, "team_id, x-zero-scope: none"), ""},
	} {
		if got := compile(t, c.paths).Tenant; got != c.want {
			t.Errorf("%s: the tenant is %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFieldsThatTakeTheOrganisation(t *testing.T) {
	const credential = "client_id: {}, client_secret: {}, "
	for _, c := range []struct {
		others, siblings, name string
		want                   Level
	}{
		{"team_id", "", "teamId", Never},
		{"team_id", "", "target_team_id", Never},
		{"account_id", "", "service_account_id", Mutate},
		{"org_id", "", "team_id", Mutate},
		{"organization", "", "organization", Never},
		{"org_id", "", "organization", Mutate},
		{"org_id", "", "tenant_id", Never},
		{"org_id", credential, "tenant_id", Mutate},
		{"org_id", "", "azure_tenant_id", Mutate},
		{"org_id", "", "partner_org_id", Never},
	} {
		fields := body("{properties: {" + c.siblings + c.name + ": {type: string}}}")
		p := compile(t, taking(5, c.others)+"  /things: {post: {x-zero-permission: mutate, "+fields+"}}")
		if got := levelOfCall(t, rulesOf(t, p, "POST /things"), `{"`+c.name+`":"x"}`); got != c.want {
			t.Errorf("%s%s among %s is %s, want %s", c.siblings, c.name, c.others, got, c.want)
		}
	}
}

const (
	ownUUID   = "11111111-1111-4111-8111-111111111111"
	otherUUID = "22222222-2222-4222-8222-222222222222"
	orgPaths  = `
  /orgs/{org_id}/apps:
    get: {}
  /apps/{id}:
    get: {}
    post:
      x-zero-permission: mutate
      parameters:
        - {name: filter, in: query, style: deepObject, schema: {type: object, additionalProperties: {type: string}}}
        - {name: q, in: query}
      requestBody:
        content:
          application/json:
            schema: {properties: {parent: {}, env: {additionalProperties: {type: string}}}}`
)

func TestValuesThatNameAnotherOrganisation(t *testing.T) {
	r := rulesOf(t, compile(t, orgPaths), "POST /apps/{id}")
	for _, c := range []struct {
		org, arguments string
		refused        bool
	}{
		{"acme", `{"filter":{"org_id":"globex"}}`, true},
		{"acme", `{"filter":{"org_id":"acme","name":"globex"}}`, false},
		{"org_01A", `{"filter":{"owner":"org_other"}}`, true},
		{"org_01A", `{"q":"state:up org_02B"}`, true},
		{"org_01A", `{"parent":"org_02B"}`, true},
		{"org_01A", `{"env":{"TARGET":"org_02B"}}`, true},
		{"org_01A", `{"env":{"MINE":"org_01A","AUTH0_ORG":"org_02B"},"parent":"org_admin","q":"org_id"}`, false},
		{"org_test", `{"env":{"TARGET":"org_other"}}`, true},
		{"org_test", `{"env":{"ORG_ID":"42","ROLE":"org_admin"}}`, false},
		{"org-acme", `{"env":{"REPO":"org-tools"}}`, false},
		{"acme-2", `{"parent":"acme-3"}`, false},
		{"7", `{"q":"org_id eq 8"}`, true},
		{"7", `{"q":"org_id eq 7 and size eq 8"}`, false},
		{ownUUID, `{"env":{"ORG_ID":"` + otherUUID + `"}}`, true},
		{ownUUID, `{"env":{"TENANT_ID":"` + otherUUID + `"},"parent":"` + otherUUID + `"}`, false},
	} {
		sig, values := parseCall(t, r, c.arguments)
		if err := r.CheckOrg(sig, values, c.org, nil); (err != nil) != c.refused {
			t.Errorf("in %s, %s: %v", c.org, c.arguments, err)
		}
	}
}

func TestAddressesThatLeaveTheOrganisation(t *testing.T) {
	p := compile(t, orgPaths)
	for _, c := range []struct {
		org, address string
		leaves       bool
	}{
		{"org_01A", "v2/org_02B/apps", true},
		{"org_01A", "v2/org_01A/apps?sort=org_id", false},
		{"acme", "apps?filter[org_id]=globex", true},
		{"acme", "apps?org=acme&name=globex", false},
		{ownUUID, "orgs/" + otherUUID, true},
		{ownUUID, "apps/" + otherUUID, false},
	} {
		address, _ := url.Parse(c.address)
		if p.LeavesOrg(strings.Split(address.Path, "/"), address.Query(), c.org) != c.leaves {
			t.Errorf("in %s, %s: want leaving to be %v", c.org, c.address, c.leaves)
		}
	}
}

func TestRepliesOfAnotherOrganisation(t *testing.T) {
	p := compile(t, orgPaths)
	for _, c := range []struct {
		org, reply string
		other      bool
	}{
		{"org_01A", `{"id":"a","org_id":"org_02B"}`, true},
		{"org_01A", `{"data":{"organization":{"id":"org_02B"}},"meta":{}}`, true},
		{"org_01A", `{"app":{"orgId":"org_02B"}}`, true},
		{"org_01A", `{"items":[{"org_id":"org_02B"}],"next":null}`, true},
		{"7", `{"org_id":8}`, true},
		{"org_01A", `{"id":"a","org_id":"org_01A"}`, false},
		{"org_01A", `{"id":"a","image":{"org_id":"org_02B"}}`, false},
		{"org_01A", `{"org_id":"org_02B","public":true}`, false},
		{"org_01A", `[{"org_id":"org_02B"},{"org_id":"org_01A"}]`, false},
		{"org_01A", `{"organization":"github"}`, false},
		{"org_01A", `{"org_id":null}`, false},
		{"acme", `{"org_id":"` + otherUUID + `"}`, false},
		{ownUUID, `{"tenant_id":"` + otherUUID + `"}`, false},
	} {
		if rulesOf(t, p, "GET /apps/{id}").OfAnotherOrg([]byte(c.reply), c.org) != c.other {
			t.Errorf("in %s, %s: want another's to be %v", c.org, c.reply, c.other)
		}
	}
	if rulesOf(t, p, "GET /orgs/{org_id}/apps").OfAnotherOrg([]byte(`[{"org_id":"org_02B"}]`), "org_01A") {
		t.Error("a read that names no resource was taken for another organisation's")
	}
}

func TestABareOrganisationDeeperInABody(t *testing.T) {
	for description, want := range map[string]Level{
		"The organization ID.": Never, "The GitHub organization ID.": Mutate, "Who made it.": Mutate,
	} {
		fields := body("{properties: {disk: {properties: {organization: {type: string, description: " + description + "}}}}}")
		p := compile(t, taking(5, "organization")+"  /things: {post: {x-zero-permission: mutate, "+fields+"}}")
		if got := levelOfCall(t, rulesOf(t, p, "POST /things"), `{"disk":{"organization":"x"}}`); got != want {
			t.Errorf("described as %q, it is %s, want %s", description, got, want)
		}
	}
}
