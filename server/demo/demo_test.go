package demo

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestPublish(t *testing.T) {
	api, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	defer api.Close()
	fetch := func(path, etag string, status int) (body []byte, newETag string) {
		t.Helper()
		r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, api.URL()+path, nil)
		if err != nil {
			t.Fatal(err)
		}
		r.Header.Set("If-None-Match", etag)
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		equal(t, path, response.StatusCode, status)
		if body, err = io.ReadAll(response.Body); err != nil {
			t.Fatal(err)
		}
		return body, response.Header.Get("ETag")
	}
	c := client{t, api, Org, Token}

	asYAML, _ := fetch("/openapi.yaml", "", 200)
	equal(t, "the YAML is Contract", string(asYAML) == string(Contract()), true)
	before, etag := fetch("/openapi.json", "", 200)
	fetch("/openapi.json", etag, 304)
	c.do(404, "GET /maintenance-windows", "")

	api.Publish()
	after, etag := fetch("/openapi.json", etag, 200)
	equal(t, "operations", len(examples(t, after)), len(examples(t, before))+1)
	equal(t, "has the new operation", strings.Contains(string(after), PublishedOperation), true)
	c.get("/maintenance-windows")
	api.Publish()
	fetch("/openapi.json", etag, 304)
}

func TestRefusalsExplainAndChangeNothing(t *testing.T) {
	c := newClient(t)
	trail := c.column("/audit-events", "items", "id")
	for _, test := range []struct {
		client        client
		request, body string
		status        int
		detail        string
	}{
		{c.as(Org, "wrong"), "GET /projects", "", 401, "token"},
		{c.as(Org, ViewerToken), "POST /projects", `{"name":"x"}`, 403, "viewer"},
		{c.as(OtherOrg, Token), "GET /projects", "", 404, "does not exist"},
		{c, "GET /projects/" + OtherProject, "", 404, "does not exist"},
		{c, "POST /environments", `{"name":"x","project_id":"` + OtherProject + `"}`, 404, OtherProject},
		{c, "GET /networks/net_homologacao/grants/" + NetworkGrant, "", 404, NetworkGrant},
		{c, "POST /access", `{"role":"boss"}`, 422, "/properties/role: enum"},
		{c, "POST /projects", `{"name":"x","colour":1}`, 422, "colour"},
		{c, "POST /access", `{"role":"viewer"}`, 422, "project_id"},
		{c, "POST /gateways/" + Gateway + "/routes", `{"domain_id":"dom_loja","service_id":"` + Service + `","path_prefix":"/pay"}`, 422, "not public"},
		{c, "POST /projects", `null`, 422, "JSON object"},
		{c, "POST /services/" + Service + "/scale", `{"replicas":1.5}`, 422, "integer"},
		{c, "PUT /services/" + Service + "/variables/a%2Fb", `{"value":"x"}`, 422, "name"},
		{c, "GET /services/" + Service + "/metrics", "", 422, "metric is required"},
		{c, "GET /projects?limit=0", "", 422, "minimum"},
		{c, "GET /projects?cursor=x", "", 422, "cursor"},
		{c, "POST /projects", `{"name":"loja"}`, 409, ShopProject},
		{c, "PATCH /projects/" + Project, `{"name":"loja"}`, 409, ShopProject},
		{c, "POST /deployments/" + FailedDeployment + "/rollback", "", 409, "live or superseded"},
		{c, "POST /deployments/" + LiveDeployment + "/cancel", "", 409, "already live"},
		{c, "POST /deployments/" + LiveDeployment + "/promote", `{"service_id":"svc_loja_web"}`, 409, "repository"},
	} {
		w := test.client.send(test.request, test.body)
		problem := decode[record](t, w.Body.Bytes())
		if w.Code != test.status || !strings.Contains(problem.text("detail"), test.detail) {
			t.Errorf("%s: %s, want %d and %q", test.request, w.Body, test.status, test.detail)
		}
		equal(t, "type", w.Header().Get("Content-Type"), "application/problem+json")
		equal(t, "request id", problem["request_id"], any(w.Header().Get(requestIDHeader)))
	}
	equal(t, "audit trail", c.column("/audit-events", "items", "id"), trail)
	c.as(Org, ViewerToken).get("/projects/" + Project)
	c.as(OtherOrg, OtherToken).get("/projects/" + OtherProject)
}

func TestPagesSurviveAnInsertion(t *testing.T) {
	c := newClient(t)
	list := "/deployments?limit=2&service_id=" + Service
	equal(t, "first page", c.column(list, "items", "id"), FailedDeployment+" "+LiveDeployment)
	list += "&cursor=" + c.get(list).text("next_cursor")
	c.do(202, "POST /deployments", `{"service_id":"`+Service+`"}`)
	equal(t, "second page", c.column(list, "items", "id"), "dep_0138")
	equal(t, "next_cursor", c.get(list)["next_cursor"], nil)
}

func TestIdempotencyKey(t *testing.T) {
	c := newClient(t)
	first := c.do(201, "POST /projects", `{"name":"x"}`, idempotencyHeader, "k")
	again := c.do(201, "POST /projects", `{"name":"x"}`, idempotencyHeader, "k")
	equal(t, "id", again.key(), first.key())
	equal(t, "audited", c.column("/audit-events?action=projects.create", "items", "resource"), "/projects/"+first.key())
	c.do(422, "POST /projects", `{"name":"y"}`, idempotencyHeader, "k")
}

func TestAccess(t *testing.T) {
	c := newClient(t)
	equal(t, "Carolinas", c.column("/users?search=carolina", "items", "id"), Carolina)
	equal(t, "Rafaels", c.column("/users?search=Rafael", "items", "name"), "Rafael Costa Rafael Lima")
	hers := "/access?user_id=" + Carolina
	equal(t, "before", c.column(hers, "items", "project_id"), "")
	grant := fmt.Sprintf(`{"user_id":%q,"project_id":%q,"role":"developer"}`, Carolina, Project)
	access := c.do(201, "POST /access", grant)
	c.do(409, "POST /access", grant)
	equal(t, "granted", c.column(hers, "items", "project_id"), Project)
	c.do(204, "DELETE /access/"+access.key(), "")
	equal(t, "revoked", c.column(hers, "items", "project_id"), "")
	equal(t, "audit", c.column("/audit-events?limit=2&author_id="+Admin, "items", "action"), "access.revoke access.grant")
}

func TestVariables(t *testing.T) {
	c := newClient(t)
	variables := "/services/" + Service + "/variables"
	c.do(200, "PUT "+variables+"/A", `{"value":"1"}`)
	c.do(204, "PATCH "+variables, `{"variables":{"A":"2","B":"3"}}`)
	equal(t, "newest", c.column(variables+"?limit=2", "items", "value"), "3 2")
	equal(t, "passwords", strings.Count(c.column(variables, "items", "value"), Password), 2)
}

func TestDeployment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		w := c.send("POST /deployments", `{"service_id":"`+Service+`"}`)
		deployment := strings.TrimPrefix(w.Header().Get("Location"), "/v1/orgs/"+Org)
		for _, want := range []string{"queued", "building", "deploying", "live", "live"} {
			equal(t, "status", c.get(deployment).text("status"), want)
			time.Sleep(stepTime)
		}
		equal(t, "the previous one", c.get("/deployments/"+LiveDeployment).text("status"), "superseded")
		equal(t, "the service", c.get("/services/"+Service).text("status"), "running")

		back := c.do(202, "POST /deployments/"+LiveDeployment+"/rollback", "")
		cancelled := c.do(202, "POST /deployments", `{"service_id":"`+Service+`"}`)
		c.do(200, "POST /deployments/"+cancelled.key()+"/cancel", "")
		c.do(202, "POST /deployments", `{"service_id":"`+Service+`","commit":"`+brokenCommit+`"}`)
		time.Sleep(time.Second)
		equal(t, "history", c.column("/deployments?limit=4", "items", "status"), "failed cancelled live superseded")
		equal(t, "live", c.get("/services/"+Service).text("live_deployment_id"), back.key())
		equal(t, "commit", back["commit"], c.get("/deployments/" + LiveDeployment)["commit"])
		equal(t, "the queued one", c.get("/deployments/"+QueuedDeployment).text("status"), "queued")
	})
}

func TestDeleteTakesWhatAProjectOwns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		c.do(202, "POST /deployments", `{"service_id":"`+Service+`"}`)
		c.do(204, "DELETE /projects/"+Project, "")
		time.Sleep(time.Second)
		for _, gone := range []string{
			"/environments/" + Environment, "/services/" + Service, "/deployments/" + LiveDeployment,
			"/networks/" + Network + "/grants/" + NetworkGrant,
		} {
			c.do(404, "GET "+gone, "")
		}
		equal(t, "what is left", c.column("/environments", "items", "id"), "env_loja_prod env_loja_hml env_estoque_prod env_relatorios_prod")
	})
}

func TestPromotionOutlivesItsSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t)
		promoted := c.do(202, "POST /deployments/dep_0141/promote", `{"service_id":"svc_loja_web"}`)
		time.Sleep(time.Second)
		c.do(204, "DELETE /environments/env_loja_hml", "")
		equal(t, "live", c.get("/services/svc_loja_web").text("live_deployment_id"), promoted.key())
	})
}

func TestCauseIsAtTheEndOfALongLog(t *testing.T) {
	c := newClient(t)
	request := "GET /deployments/" + FailedDeployment + "/logs"
	log := c.send(request, "").Body.String()
	if at := strings.Index(log, FailureCause); len(log) < 4_900_000 || len(log) > 5_300_000 || at < len(log)-300 {
		t.Errorf("the cause is at byte %d of %d", at, len(log))
	}
	tail := c.send(request+"?tail=2", "").Body.String()
	if strings.Count(tail, "\n") != 2 || !strings.HasSuffix(log, "\n"+tail) {
		t.Errorf("tail = %q", tail)
	}
}

func TestWhoReachesWhat(t *testing.T) {
	c := newClient(t)
	expect := func(project, reachedBy, reaches string) {
		t.Helper()
		access := "/projects/" + project + "/network-access"
		equal(t, project+" is reached by", c.column(access, "reached_by", "name"), reachedBy)
		equal(t, project+" reaches", c.column(access, "reaches", "name"), reaches)
	}
	expect(Project, "loja", "estoque")
	expect(ShopProject, "internet", "pagamentos estoque")
	expect(StockProject, "loja pagamentos relatorios", "")
	expect(ReportsProject, "escritorio (192.0.2.0/24)", "estoque")
	equal(t, "address", c.column("/projects/"+Project+"/network-access", "internal_addresses", "address"), "pagamentos.producao.internal:8443")

	c.do(201, "POST /networks/"+Network+"/grants", fmt.Sprintf(`{"from_project_id":%q,"to_project_id":%q,"port":8443}`, ReportsProject, Project))
	expect(Project, "loja relatorios", "estoque")
	c.do(200, "PUT /environments/"+Environment+"/network", `{"network_id":"net_homologacao"}`)
	expect(Project, "", "")
	c.do(204, "DELETE /networks/net_homologacao", "")
	equal(t, "network", c.get("/environments/" + Environment + "/network")["network"], nil)
}

func TestConcurrentUse(t *testing.T) {
	c := newClient(t)
	var wg sync.WaitGroup
	wg.Go(c.api.Publish)
	for i := range 20 {
		wg.Go(func() {
			equal(t, "create", c.send("POST /teams", fmt.Sprintf(`{"name":"t%d"}`, i)).Code, 201)
			equal(t, "list", c.send("GET /teams", "").Code, 200)
		})
	}
	wg.Wait()
	equal(t, "teams", len(strings.Fields(c.column("/teams?limit=100", "items", "id"))), 21)
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		api, err := Start()
		if err != nil {
			b.Fatal(err)
		}
		api.Close()
	}
}

func TestAJobIsReplacedWhole(t *testing.T) {
	c := newClient(t)
	const job = `{"name":"conciliacao","command":"true"}`
	read := c.send("GET /jobs/"+Job, "")
	c.do(412, "PUT /jobs/"+Job, job, "If-Match", `"stale"`)
	c.do(200, "PUT /jobs/"+Job, job, "If-Match", read.Header().Get("ETag"))
	equal(t, "the password before", strings.Contains(read.Body.String(), Password), true)
	equal(t, "the password after", strings.Contains(c.send("GET /jobs/"+Job, "").Body.String(), Password), false)
}
