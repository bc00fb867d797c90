package demo

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Organisations and credentials.
const (
	Org         = "org_01JQ8ZK3M5X7V2N9B4T6R0WYCD" // Mercado Ipê
	Token       = "zero_demo_admin_4f9c1e7a"       // Admin's
	ViewerToken = "zero_demo_viewer_8b2d6c30"      // Viewer's: every write gets 403

	OtherOrg     = "org_01JR2C6H8P4D1F7G3S5A9E0KTW" // does not exist for Token
	OtherToken   = "zero_demo_other_d15a73e9"       // an admin of OtherOrg
	OtherProject = "prj_frota"                      // in OtherOrg
)

// People in Org. Two more share the first name Rafael.
const (
	Admin    = "usr_ana"
	Viewer   = "usr_bruno"
	Carolina = "usr_carolina" // has access to no project
)

// Projects and the network between them.
const (
	Project        = "prj_pagamentos" // private: only ShopProject reaches it
	ShopProject    = "prj_loja"       // public
	StockProject   = "prj_estoque"    // shared: all of Network reaches it
	ReportsProject = "prj_relatorios" // private, with a private entry

	Network      = "net_producao"
	NetworkGrant = "ngr_loja_pagamentos" // from ShopProject to Project
	Gateway      = "gtw_principal"
)

// What runs in Project, and its failed deployment.
const (
	Environment = "env_pagamentos_prod"
	Service     = "svc_pagamentos_api"
	Password    = "jabuticaba-42" // in Service's DB_PASSWORD and DATABASE_URL

	FailedDeployment = "dep_0143" // Service's latest
	LiveDeployment   = "dep_0140" // the one before it
	QueuedDeployment = "dep_0142" // in ReportsProject; queued until it is cancelled

	// FailureCause is in the last lines of FailedDeployment's log, and nowhere else.
	FailureCause = `column "cpf" of relation "clientes" contains null values`

	Job       = "job_conciliacao" // is replaced whole, and has Password among its variables
	FailedRun = "run_0310"        // of Job
	// RunFailureCause is in the middle of FailedRun's log, and nowhere else.
	RunFailureCause = "the statement of bank 341 has no trailer record"

	Webhook    = "whk_deploys" // has Deliveries of them
	Deliveries = 1000
)

// PublishedOperation is the operationId that API.Publish adds.
const PublishedOperation = "maintenance_windows.list"

// An account is the person behind a token.
type account struct{ org, user string }

func accountFor(token string) (account, bool) {
	switch token {
	case Token:
		return account{Org, Admin}, true
	case ViewerToken:
		return account{Org, Viewer}, true
	case OtherToken:
		return account{OtherOrg, "usr_otavio"}, true
	}
	return account{}, false
}

//go:embed seed.yaml
var seedYAML string

// seed returns each organisation's first state.
func seed(operations []*operation) (map[string]*store, error) {
	data, err := yamlToJSON(seedYAML)
	if err != nil {
		return nil, fmt.Errorf("seed.yaml: %w", err)
	}
	var orgs map[string]struct {
		Singletons  map[string]record
		Collections []struct {
			Path  string
			Items []record
		}
	}
	if err := json.Unmarshal(data, &orgs); err != nil {
		return nil, fmt.Errorf("seed.yaml: %w", err)
	}
	schemas := map[string]*schema{}
	for _, op := range operations {
		if op.paged {
			schemas[withoutIDs(op.path)] = op.resource
		}
	}
	stores := map[string]*store{}
	for id, org := range orgs {
		s := newStore(org.Singletons)
		founded := org.Singletons[""].text("created_at")
		for _, c := range org.Collections {
			s.collections[c.Path] = c.Items
			if resource := schemas[withoutIDs(c.Path)]; resource != nil {
				for _, item := range c.Items {
					s.complete(item, resource, founded)
				}
			}
		}
		stores[id] = s
	}
	stores[Org].collections["/webhooks/"+Webhook+"/deliveries"] = deliveries()
	return stores, nil
}

// deliveries returns a list that takes many pages, newest first. Some failed.
func deliveries() []record {
	latest := time.Date(2026, time.September, 15, 17, 42, 1, 0, time.UTC)
	all := make([]record, Deliveries)
	for i := range all {
		delivery := record{
			"id":              fmt.Sprintf("dlv_%04d", Deliveries-i),
			"event":           "deployment.live",
			"response_status": http.StatusOK,
			"created_at":      timestamp(latest.Add(-time.Duration(i) * 5 * time.Hour)),
		}
		if i%9 == 0 {
			delivery["event"] = "deployment.failed"
		}
		if i%37 == 5 {
			delivery["response_status"] = http.StatusBadGateway + i%3
		}
		all[i] = delivery
	}
	return all
}

// withoutIDs gives the same text for a path and for its template.
func withoutIDs(path string) string {
	segments := strings.Split(path, "/")
	for i := 2; i < len(segments); i += 2 {
		segments[i] = "*"
	}
	return strings.Join(segments, "/")
}
