package policy

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"zero-mcp/spec/args"
	"zero-mcp/spec/schema"
)

func parseCall(t *testing.T, r *Rules, arguments string) (*args.Signature, map[string]any) {
	t.Helper()
	sig := args.NewSignature(r.op, r.Org, nil)
	values, err := sig.Parse([]byte(arguments))
	if err != nil {
		t.Fatal(err)
	}
	return sig, values
}

// levelOfCall returns the level of a call, which is Never if the guard refuses it.
func levelOfCall(t *testing.T, r *Rules, arguments string) Level {
	t.Helper()
	sig, values := parseCall(t, r, arguments)
	if r.Guard(sig, values, nil) != nil {
		return Never
	}
	return r.LevelOf(sig, values).Level
}

// judge is levelOfCall for an operation on its own, labelled by its method.
func judge(t *testing.T, route, more, arguments string) Level {
	t.Helper()
	label := "mutate"
	if strings.HasPrefix(route, "GET") {
		label = "read"
	}
	return levelOfCall(t, decide(operation(t, route, label, more)), arguments)
}

func TestValuesThatChooseTheAction(t *testing.T) {
	power := body("{properties: {action: {enum: [poweron, reboot, terminate]}, name: {type: string}}}")
	free := body("{type: object}")
	for _, c := range []struct {
		route, more, arguments string
		want                   Level
	}{
		{"POST /servers/{id}/action", power, `{"action":"terminate"}`, Destructive},
		{"POST /servers/{id}/action", power, `{"action":"reboot","name":"terminate"}`, Mutate},
		{"POST /servers/{id}", body("{properties: {power: {enum: [start, stop, destroy]}}}"), `{"power":"destroy"}`, Destructive},
		{"POST /keys", body("{properties: {can: {enum: [read, write, delete]}}}"), `{"can":"delete"}`, Mutate},
		{"POST /apps", body("{properties: {on_failure: {enum: [pause, rollback]}}}"), `{"on_failure":"rollback"}`, Mutate},
		{"POST /servers/{id}/actions", free, `{"body":{"type":"rebuild"}}`, Destructive},
		{"POST /servers/{id}/actions", free, `{"body":{"type":"password_reset"}}`, Never},
		{"POST /servers/{id}/actions", free, `{"body":{"type":"enable_private_networking"}}`, Never},
		{"POST /servers/{id}/actions", free, `{"body":{"type":"snapshot"}}`, Mutate},
		{"POST /batch", free, `{"body":{"operations":[{"action":"create"},{"action":"DELETE"}]}}`, Destructive},
		{"POST /alerts", free, `{"body":{"rule":{"action":"delete"}}}`, Mutate},
		{"PATCH /jobs/{id}", free, `{"body":{"status":"cancelled"}}`, Destructive},
		{"PATCH /cobrancas/{id}", free, `{"body":{"status":"REMOVIDA_PELO_USUARIO"}}`, Destructive},
		{"POST /jobs/search", free, `{"body":{"status":"cancelled","action":"delete","from":"10.0.0.0/8"}}`, Mutate},
		{"POST /floating-ips/{id}/actions", free, `{"body":{"type":"assign"}}`, Never},
		{"POST /services", body("{properties: {tier: {enum: [public, private, cron]}}}"), `{"tier":"public"}`, Never},
		{"POST /services", body("{properties: {tier: {enum: [public, private, cron]}}}"), `{"tier":"cron"}`, Mutate},
		{"PATCH /jobs/{id}", free, `{"body":{"status":"paused"}}`, Mutate},
		{"PATCH /jobs/{id}", body("{type: array}"), `{"body":[{"op":"remove","path":"/note"}]}`, Mutate},
		{"POST /volumes/{id}/{action}", "", `{"id":"a","action":"purge"}`, Destructive},
		{"POST /volumes/{id}/{action}", "", `{"id":"purge","action":"grow"}`, Mutate},
		{"GET /apps/{id}/{action}", "", `{"action":"restart"}`, Mutate},
		{"GET /apps/{id}/{action}", "", `{"action":"logs"}`, Read},
		{"GET /audit", "parameters: [{name: action, in: query}]", `{"action":"delete"}`, Read},

		{"PUT /svc/{id}/{setting}", "", `{"setting":"exposure"}`, Never},
		{"PUT /svc/{id}/settings/{key}", "", `{"key":"ip-allow-list"}`, Never},
		{"PUT /svc/{id}/config/{name}", "", `{"name":"exposure"}`, Never},
		{"PUT /svc/{id}/config-vars/{name}", "", `{"name":"NETWORK"}`, Mutate},
		{"POST /svc/{id}/settings", free, `{"body":{"key":"exposure","value":"x"}}`, Never},
		{"PUT /svc/{id}/{setting}", "", `{"id":"network","setting":"replicas"}`, Mutate},
		{"PUT /svc/{id}/variables/{name}", "", `{"name":"NETWORK"}`, Mutate},
		{"PATCH /repos/{owner}/{name}", "", `{"name":"network"}`, Mutate},
	} {
		if got := judge(t, c.route, c.more, c.arguments); got != c.want {
			t.Errorf("%s %s is %s, want %s", c.route, c.arguments, got, c.want)
		}
	}
}

func TestFlagsThatDestroy(t *testing.T) {
	free := body("{type: object}")
	force := func(description string) string {
		return body("{properties: {force: {type: boolean, description: '" + description + "'}}}")
	}
	for _, c := range []struct {
		route, more, arguments string
		want                   Level
	}{
		{"POST /jobs/{id}/stop", free, `{"body":{"purge":true}}`, Destructive},
		{"POST /jobs/{id}/stop", free, `{"body":{"purge":false}}`, Mutate},
		{"POST /jobs/{id}/stop", "parameters: [{name: purge, in: query}]", `{"purge":"True"}`, Destructive},
		{"POST /apps/{id}/stop", free, `{"body":{"forceDeleteVolumes":true}}`, Destructive},
		{"POST /apps/{id}/stop", free, `{"body":{"apagar_dados":true}}`, Destructive},
		{"POST /apps/{id}/sync", free, `{"body":{"syncOptions":{"prune":true}}}`, Destructive},
		{"POST /apps/{id}/sync", free, `{"body":{"template":{"prune":true}}}`, Mutate},
		{"POST /apps/{id}/import", free, `{"body":{"drop_tables":true}}`, Destructive},
		{"POST /apps/{id}/import", free, `{"body":{"drop_headers":true}}`, Mutate},
		{"POST /zones/{id}/import", free, `{"body":{"replace_all":true}}`, Destructive},
		{"POST /variables", free, `{"body":{"overwrite":true}}`, Mutate},
		{"POST /variables", free, `{"body":{"PURGE":"true"}}`, Mutate},
		{"PATCH /jobs/{id}", free, `{"body":{"deleted":true}}`, Destructive},
		{"PATCH /users/{id}", free, `{"body":{"reset_password":true}}`, Never},
		{"POST /servers", free, `{"body":{"delete_on_termination":true,"auto_destroy":true,"can_delete":true}}`, Mutate},
		{"POST /servers", free, `{"body":{"delete_protection":true,"prune_enabled":true}}`, Mutate},
		{"POST /deployments", free, `{"body":{"clear_cache":true,"force":true}}`, Mutate},
		{"POST /disks/{id}/resize", force("Shrink it even if data will be lost."), `{"force":true}`, Destructive},
		{"POST /disks/{id}/attach", force("Files that are there are erased."), `{"force":true}`, Destructive},
		{"POST /deployments", force("Deletes the cache first."), `{"force":true}`, Mutate},
		{"POST /apps/{id}/restart", force("Do not wait for open requests."), `{"force":true}`, Mutate},
		{"POST /jobs/search", free, `{"body":{"deleted":true}}`, Mutate},
		{"GET /jobs", "parameters: [{name: deleted, in: query}]", `{"deleted":true}`, Read},
	} {
		if got := judge(t, c.route, c.more, c.arguments); got != c.want {
			t.Errorf("%s %s is %s, want %s", c.route, c.arguments, got, c.want)
		}
	}
}

func TestValuesThatOpenTraffic(t *testing.T) {
	free := body("{type: object}")
	texts := body("{type: object, additionalProperties: {type: string}}")
	for _, c := range []struct {
		route, more, body string
		want              Level
	}{
		{"POST /services", free, `{"spec":{"type":"NodePort"}}`, Never},
		{"POST /services", free, `{"spec":{"type":"LoadBalancer"}}`, Never},
		{"POST /services", free, `{"accessibility":"PUBLIC"}`, Never},
		{"POST /services", free, `{"public":true}`, Never},
		{"POST /services", free, `{"from":["0.0.0.0/0"]}`, Never},
		{"PATCH /services/{id}", body("{type: array}"), `[{"op":"add","path":"/spec/type","value":"NodePort"}]`, Never},
		{"PATCH /services/{id}", texts, `{"exposure":"public"}`, Never},
		{"PATCH /services/{id}/settings", texts, `{"Exposure":"public"}`, Never},
		{"POST /services", free, `{"spec":{"type":"ClusterIP"},"name":"public"}`, Mutate},
		{"POST /alerts", free, `{"targets":[{"type":"load_balancer"}]}`, Mutate},
		{"POST /gists", free, `{"visibility":"public"}`, Mutate},
		{"POST /services", free, `{"env":{"PROXIES":"10.0.0.0/8"},"args":["10.0.0.0/8"]}`, Mutate},
		{"PATCH /services/{id}/variables", texts, `{"NETWORK":"main"}`, Mutate},
		{"PATCH /services/{id}/labels", texts, `{"exposure":"public"}`, Mutate},
	} {
		if got := judge(t, c.route, c.more, `{"body":`+c.body+`}`); got != c.want {
			t.Errorf("%s %s is %s, want %s", c.route, c.body, got, c.want)
		}
	}
}

const nestedPaths = `
  /apps:
    post:
      x-zero-permission: mutate
      requestBody: &app
        content:
          application/json:
            schema:
              properties:
                note: {properties: {text: {type: string}}}
                config: {type: string}
                spec:
                  properties:
                    plan: {type: string, x-zero-permission: never}
                    ports: {type: array, items: {properties: {exposure: {type: string}}}}
  /apps/{id}:
    patch: {x-zero-permission: mutate, requestBody: {content: {application/json-patch+json: {schema: {type: array}}}}}
  /drafts/{id}:
    patch: {x-zero-permission: mutate, requestBody: *app}`

func TestRemovingTheParentOfAProtectedField(t *testing.T) {
	p := compile(t, nestedPaths)
	for _, c := range []struct {
		route, arguments string
		want             Level
	}{
		{"PATCH /drafts/{id}", `{"spec":null}`, Never},
		{"PATCH /drafts/{id}", `{"spec":{"ports":null}}`, Never},
		{"PATCH /drafts/{id}", `{"note":null}`, Mutate},
		{"POST /apps", `{"spec":null}`, Mutate},
	} {
		if got := levelOfCall(t, rulesOf(t, p, c.route), c.arguments); got != c.want {
			t.Errorf("%s %s is %s, want %s", c.route, c.arguments, got, c.want)
		}
	}
	for step, want := range map[string]Level{
		`{"op":"remove","path":"/spec"}`:                     Never,
		`{"op":"replace","path":"/spec","value":{}}`:         Never,
		`{"op":"add","path":"/spec","value":{}}`:             Never,
		`{"op":"replace","path":"","value":{}}`:              Never,
		`{"op":"move","from":"/spec","path":"/note"}`:        Never,
		`{"op":"remove","path":"/spec/ports/0"}`:             Never,
		`{"op":"replace","path":"/spec/plan","value":"pro"}`: Never,
		`{"op":"remove","path":"/note"}`:                     Mutate,
		`{"op":"test","path":"/spec","value":{}}`:            Mutate,
		`{"op":"add","path":"/spec/ports/-","value":{}}`:     Mutate,
	} {
		if got := levelOfCall(t, rulesOf(t, p, "PATCH /apps/{id}"), `{"body":[`+step+`]}`); got != want {
			t.Errorf("%s is %s, want %s", step, got, want)
		}
	}
}

func TestAnExemptionIsToldWhereAndIsObeyed(t *testing.T) {
	p := compile(t, nestedPaths)
	for _, c := range []struct{ route, arguments, keys string }{
		{"PATCH /drafts/{id}", `{"spec":{"ports":[{"exposure":"public"}]}}`, "spec/ports/0/exposure"},
		{"PATCH /drafts/{id}", `{"spec":null}`, "spec"},
		{"PATCH /drafts/{id}", `{"config":"{\"exposure\":1}"}`, "config"},
		{"PATCH /drafts/{id}", `{"note":{"text":"[redacted]"}}`, "note/text"},
		{"PATCH /apps/{id}", `{"body":[{"op":"remove","path":"/spec"}]}`, "body/0/path"},
	} {
		r := rulesOf(t, p, c.route)
		sig, values := parseCall(t, r, c.arguments)
		var asked []string
		err := r.Guard(sig, values, func(n *schema.Node) bool {
			asked = append(asked, strings.Join(n.Keys(), "/"))
			return true
		})
		if err != nil || !slices.Equal(asked, []string{c.keys}) {
			t.Errorf("%s: asked about %q, want %q; error: %v", c.arguments, asked, c.keys, err)
		}
	}
}

func TestOnlyANewPasswordIsRefusedBeforeTheRead(t *testing.T) {
	r := decide(operation(t, "PUT /apps/{id}", "mutate", body("{type: object}")))
	for fields, refused := range map[string]bool{
		`{"password":"hunter2"}`:                                true,
		`{"env":[{"name":"DB_PASSWORD","value":"hunter2"}]}`:    true,
		`{"url":"postgres://u:hunter2@db"}`:                     true,
		`{"args":["--password","hunter2"]}`:                     true,
		`{"password":"[redacted]","exposure":"public"}`:         false,
		`{"password":"********"}`:                               false,
		`{"env":[{"name":"DB_PASSWORD","value":"[redacted]"}]}`: false,
	} {
		sig, values := parseCall(t, r, `{"body":`+fields+`}`)
		if err := r.GuardPasswords(sig, values); (err != nil) != refused {
			t.Errorf("%s: %v", fields, err)
		}
	}
}

// Spelling a long key once for each of the many values below it would take minutes.
func TestALongKeyIsNotSpelledForEachValue(t *testing.T) {
	r := decide(operation(t, "POST /things", "mutate", body("{type: object}")))
	allocated := func(keyLength int, item string) uint64 {
		key := strings.Repeat("K", keyLength)
		sig, values := parseCall(t, r, `{"body":{"a":{"`+key+`":[`+strings.Repeat(item+",", 2000)+`0]}}}`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_ = r.Guard(sig, values, nil)
		_ = r.CheckOrg(sig, values, "org_01A", nil)
		r.LevelOf(sig, values)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	const long = 1 << 16
	for _, item := range []string{
		`"[redacted]"`, `"{\"a\":0}"`, `{"exposure":1}`, `{"op":"add","path":"/vpc/vpc"}`, `"public"`,
		`"org_admin"`, `{"tenant_id":1}`, `{"purge":true}`, `true`,
	} {
		short := allocated(1, item)
		if got := allocated(long, item); got > short+200*long {
			t.Errorf("%s: %d bytes under a long key, and %d under a short one", item, got, short)
		}
	}
}
