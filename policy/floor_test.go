package policy

import "testing"

func TestFloorsWeighEvidence(t *testing.T) {
	const list = "responses: {200: {content: {application/json: {schema: {type: array, items: {type: object}}}}}}"
	for _, c := range []struct {
		route, label, more string
		want               Level
	}{
		{"GET /folder deleteFolder", "", "", Unknown},
		{"GET /folder folders.remove", "", "", Unknown},
		{"GET /folder delete_folder_folder_get", "", "", Unknown},
		{"GET /folder delete_protection_get", "", "", Read},
		{"GET /politicas-de-senha", "", "", Read},
		{"GET /password-policies/{id}/password", "", "", Never},
		{"GET /folder apagarPasta", "", "", Unknown},
		{"GET /folder updateFolder", "", "", Unknown},
		{"GET /folder", "", "summary: Deletes a folder", Unknown},
		{"GET /folder", "", "summary: Delete Folder", Unknown},
		{"GET /app restartApp", "", "", Unknown},
		{"GET /app deployManifest", "", "", Read},
		{"GET /folder getDeletedFolder", "", "", Read},
		{"GET /folder deleteProtection", "", "", Read},
		{"GET /keys deployKeys", "", "summary: Deploy keys", Read},
		{"GET /add-ons addOns", "", "", Read},
		{"GET /update updateCheck", "", "", Read},
		{"GET /delete-jobs", "", list, Read},
		{"GET /jobs/delete listDeletionJobs", "", "", Read},
		{"GET /jobs/delete", "", "summary: Lists the deletion jobs", Read},
		{"GET /account/transfer", "", "summary: Show this month's transfer", Read},
		{"GET /apps/{id}/restart getRestart", "", "summary: Restart and view", Unknown},
		{"GET /cancel-deployments", "", list, Unknown},

		{"POST /servers/{id}/off", "mutate", "summary: Permanently erase a server", Destructive},
		{"POST /servers/{id}/off", "mutate", "description: Turns backups off and deletes those that exist.", Destructive},
		{"POST /servers/{id}/off", "mutate", "description: 'Desliga o servidor, apagando os discos.'", Destructive},
		{"POST /servers/{id}/off", "mutate", "description: 'Ends the plan, which cannot be undone.'", Destructive},
		{"POST /releases/{id}/use", "mutate", "summary: Rolls back to this release", Destructive},
		{"POST /zones/{id}/import", "mutate", "description: 'Loads a file, replacing all records.'", Destructive},
		{"POST /servers/{id}/actions/rebuild", "mutate", "", Destructive},
		{"POST /clusters/{id}/node_pools/{pool}/recycle", "mutate", "", Destructive},
		{"POST /apps/{id}/pools/{pool}/recycle", "mutate", "", Mutate},
		{"POST /backups", "mutate", "tags: [Backup and Restore]", Mutate},
		{"POST /backups/{id}/use", "mutate", "tags: [Backups, Restore]", Destructive},
		{"POST /account/close", "mutate", "", Destructive},
		{"POST /tickets/{id}/close", "mutate", "", Mutate},
		{"PATCH /servers/{id}/docker-cleanup updateDockerCleanup", "mutate", "", Mutate},
		{"POST /servers/{id}/docker-cleanup/run runDockerCleanup", "mutate", "", Destructive},
		{"PUT /deployments/{id}/rollback updateRollback", "mutate", "", Destructive},
		{"PUT /apps/{id}/auto-rollback setAutoRollback", "mutate", "", Mutate},
		{"POST /apps/{id}/auto-rollback", "mutate", "", Destructive},
		{"POST /sql dropTable", "mutate", "", Destructive},
		{"POST /queues/{id}/flush", "mutate", "", Destructive},
		{"POST /delete-policy deletePolicy", "mutate", "", Destructive},
		{"POST /rollback/preview deletePreview", "mutate", "", Destructive},
		{"POST /servers/{id}/off", "mutate", "summary: Stop a server without deleting its disks", Mutate},
		{"POST /servers/{id}/off", "mutate", "description: Stops a server and does not delete it.", Mutate},
		{"POST /servers/{id}/off", "mutate", "description: Stops a server. Use another call to delete it.", Mutate},
		{"POST /servers/{id}/off", "mutate", "description: 'Ends the plan, which can be undone.'", Mutate},
		{"POST /tokens", "mutate", "summary: Create a token that can read and delete images", Mutate},
		{"POST /apps/{id}/rebuild", "mutate", "", Mutate},
		{"POST /variables", "mutate", "description: 'Sets a variable, overwriting its value.'", Mutate},
		{"POST /databases/{id}/restore-points createRestorePoint", "mutate", "", Mutate},
		{"PUT /databases/{id}/deletion-protection", "mutate", "", Mutate},
		{"POST /deployments/{id}/rollback/validate", "mutate", "", Mutate},
		{"POST /deployments/{id}/rollback/validate validateRollback", "read", "summary: Rollback check", Read},

		{"POST /firewalls/{id}/rules", "mutate", "", Never},
		{"DELETE /security-groups/{id}", "mutate", "", Never},
		{"POST /grupos-de-segurança", "mutate", "", Never},
		{"PUT /databases/{id}/ip-allow-list", "mutate", "", Never},
		{"PUT /bancos/{id}/ips-permitidos", "mutate", "", Never},
		{"POST /floating-ips/{id}/assign", "mutate", "", Never},
		{"POST /databases/{id} saveExternalPort", "mutate", "", Never},
		{"POST /services/{id}/public", "mutate", "", Never},
		{"POST /links/{vpcid}", "mutate", "", Never},
		{"POST /servers/{id}/ips", "mutate", "", Never},
		{"POST /links", "mutate", "tags: [VPN]", Never},
		{"POST /links", "mutate", "summary: Put an environment in a network", Never},
		{"POST /links", "mutate", "summary: Exposes a service", Never},
		{"POST /links", "mutate", body("{required: [from], properties: {from: {type: string, format: cidr}}}"), Never},
		{"POST /databases/{id}/acls", "mutate", body("{properties: {ip: {type: string, description: An IP range.}}}"), Never},
		{"POST /logins/{id}/auth", "mutate", "summary: Reset a password or a method, " + body("{properties: {how: {}}}"), Never},
		{"POST /logins/{id}/renew", "mutate", "summary: Change a user's password", Never},
		{"POST /servers", "mutate", "summary: Create a server in a network", Mutate},
		{"POST /users", "mutate", "summary: Create a user with no password", Mutate},
		{"PATCH /projects/{id}", "mutate", "summary: Change a name or an exposure, " + body("{properties: {name: {}}}"), Mutate},
		{"POST /applications/public", "mutate", "", Mutate},
		{"POST /services/{id}/restart", "mutate", "description: 'Restarts it, terminating each instance.'", Mutate},
		{"POST /distributions", "mutate", "summary: Create a content delivery network", Mutate},
		{"POST /sites/{id}/network-trace/start", "mutate", "", Mutate},
		{"PUT /spaces/{id}/inbound-ruleset", "mutate", "", Never},
		{"POST /floating-ips", "mutate", "", Mutate},
		{"DELETE /floating-ips/{floating_ip}", "mutate", "", Destructive},
		{"POST /acl/policies", "mutate", "", Mutate},
		{"POST /access/list", "read", "", Read},
		{"POST /public/access-tokens", "mutate", "", Mutate},
		{"PUT /email-allowlist", "mutate", "", Mutate},
		{"POST /gateways/{id}/routes", "mutate", "summary: Route a public domain to a service", Mutate},
	} {
		if got := decide(operation(t, c.route, c.label, c.more)); got.Level != c.want {
			t.Errorf("%s labelled %q %s: %s (%s), want %s", c.route, c.label, c.more, got.Level, got.Why, c.want)
		}
	}
}

func TestAPartOfANetworkUnderAShorterPath(t *testing.T) {
	p := compile(t, `
  /v1/security-groups/{id}/rules: {post: {}}
  /v1/rules/{id}: {delete: {x-zero-permission: destructive}}
  /v1/alerts/{id}/rules/{rule}: {delete: {x-zero-permission: destructive}}
  /v1/networks/{id}/members: {post: {}}
  /v1/members: {get: {}}
  /v1/members/{id}: {delete: {x-zero-permission: destructive}}`)
	for route, want := range map[string]Level{
		"DELETE /v1/rules/{id}":               Never,
		"DELETE /v1/alerts/{id}/rules/{rule}": Destructive,
		"DELETE /v1/members/{id}":             Destructive,
	} {
		if got := rulesOf(t, p, route); got.Level != want {
			t.Errorf("%s is %s (%s), want %s", route, got.Level, got.Why, want)
		}
	}
}

func TestEveryVerbOfAPortThatIsPublished(t *testing.T) {
	p := compile(t, `
  /port.create: {post: {`+body("{properties: {publishedPort: {}}}")+`}}
  /port.delete: {post: {x-zero-permission: destructive}}
  /alerts/rule.create: {post: {`+body("{properties: {threshold: {}}}")+`}}
  /alerts/rule.delete: {post: {x-zero-permission: destructive}}`)
	for route, want := range map[string]Level{"POST /port.delete": Never, "POST /alerts/rule.delete": Destructive} {
		if got := rulesOf(t, p, route); got.Level != want {
			t.Errorf("%s is %s (%s), want %s", route, got.Level, got.Why, want)
		}
	}
}

func TestTrafficInputs(t *testing.T) {
	const (
		text = "{type: string}"
		flag = "{type: boolean}"
	)
	for _, c := range []struct {
		path, name, schema string
		hidden             bool
	}{
		{"/databases", "ipAllowList", "{type: array}", true},
		{"/databases", "allowed_ips", "{type: array}", true},
		{"/databases", "PUBLICLY_ACCESSIBLE", flag, true},
		{"/databases", "is_public", flag, true},
		{"/databases", "accessibility", "{enum: [PUBLIC, PRIVATE]}", true},
		{"/databases", "acesso", "{enum: [público, privado]}", true},
		{"/databases", "sources", "{type: array, items: {type: string, description: In CIDR notation.}}", true},
		{"/servers", "security_group_ids", "{type: array}", true},
		{"/servers", "ipv6", flag, true},
		{"/servers", "allocate_fip", flag, true},
		{"/apps", "internal_routing", flag, true},
		{"/services", "accessibleFromInternet", flag, true},
		{"/services", "is_private", flag, true},
		{"/services/{id}/variables", "is_private", flag, false},
		{"/services", "projetos_permitidos", "{type: array, items: {}}", true},
		{"/services", "allowed_project_ids", "{type: array, items: {}}", true},
		{"/users", "allowed_project_ids", "{type: array, items: {}}", false},
		{"/services", "ingress", "{enum: [ALLOW_ALL, ALLOW_INTERNAL_ONLY]}", true},
		{"/secrets", "visibility", "{enum: [all, private]}", false},
		{"/services", "external_id", text, false},
		{"/pods", "hostPort", "{type: integer}", true},
		{"/buckets", "acl", "{enum: [private, public-read]}", true},
		{"/servers", "label", "{type: string, description: A name for the CIDR block.}", false},
		{"/servers", "ip", text, false},
		{"/servers", "public_key", text, false},
		{"/servers", "network_zone", text, false},
		{"/services", "internal_port", "{type: integer}", false},
		{"/services", "type", "{enum: [web_service, private_service, worker]}", false},
		{"/services", "allowed_origins", "{type: array}", false},
		{"/branches", "push_whitelist_usernames", "{type: array}", false},
		{"/orgs/{org}/workloads", "visibility", "{enum: [public, private]}", true},
		{"/orgs/{org}/repos/{id}/settings", "visibility", "{enum: [public, private]}", false},
		{"/orgs/{org}", "visibility", "{enum: [public, private]}", false},
		{"/projects/{id}/repos", "visibility", "{enum: [public, private]}", false},
		{"/services", "source", "{enum: [internal, external]}", false},
		{"/services", "repo_visibility", "{enum: [public, private]}", false},
		{"/images", "public", flag, false},
	} {
		r := decide(operation(t, "POST "+c.path, "mutate", body("{properties: {"+c.name+": "+c.schema+"}}")))
		field := r.op.Body.Schema.Flat().Property(c.name)
		if r.Hidden(c.name, field.Flat()) != c.hidden || r.Level != Mutate {
			t.Errorf("%s of %s (%s): want hidden to be %v", c.name, c.path, r.Level, c.hidden)
		}
	}
}

func TestAnEditMayRequireAProtectedField(t *testing.T) {
	put := func(fields string) string {
		return "put: {x-zero-permission: mutate, " + body("{required: [exposure], properties: {"+fields+"}}") + "}"
	}
	p := compile(t, `
  /read/{id}: {get: {}, `+put("exposure: {}, name: {}")+`}
  /unread/{id}: {`+put("exposure: {}, name: {}")+`}
  /bare/{id}: {get: {}, `+put("exposure: {}")+`}`)
	for route, want := range map[string]Level{"PUT /read/{id}": Mutate, "PUT /unread/{id}": Never, "PUT /bare/{id}": Never} {
		if got := rulesOf(t, p, route); got.Level != want {
			t.Errorf("%s is %s (%s), want %s", route, got.Level, got.Why, want)
		}
	}
}
