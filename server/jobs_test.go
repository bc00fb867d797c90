package server_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server/demo"
	"zero-mcp/server/internal/servertest"
)

// A jobAgent works on the stand-in, and counts what that costs.
type jobAgent struct {
	t            *testing.T
	api          *demo.API
	session      *servertest.Session
	questions    []string
	calls, bytes int
}

// restart is the person starting the server in a mode. They say yes to every question.
func (a *jobAgent) restart(mode policy.Level) {
	options := demoOptions(mode)
	options.Client = &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		a.questions = append(a.questions, req.Params.Message)
		return confirmYes(), nil
	}}
	a.session = servertest.Connect(a.t, a.api.URL(), options)
}

func (a *jobAgent) try(tool, format string, values ...any) servertest.Result {
	a.t.Helper()
	r := a.session.Call(tool, fmt.Sprintf(format, values...))
	a.calls, a.bytes = a.calls+1, a.bytes+len(r.Body)+len(r.Notice)
	return r
}

func (a *jobAgent) call(tool, format string, values ...any) servertest.Result {
	a.t.Helper()
	r := a.try(tool, format, values...)
	if r.IsError {
		a.t.Fatal(r.Body)
	}
	return r
}

// find returns the id of the item with a name.
func (a *jobAgent) find(list, name string) string {
	a.t.Helper()
	return a.pick(a.call(list, `{"search":%q,"_fields":["items.id","items.name"]}`, name), `items.#(name%"`+name+`*").id`)
}

func (a *jobAgent) pick(r servertest.Result, path string) string {
	a.t.Helper()
	value := gjson.Get(r.Body, path).String()
	if value == "" {
		a.t.Fatalf("no %s in %s", path, r.Body)
	}
	return value
}

// await does what the notice of a 202 says, and checks that the work ends live.
func (a *jobAgent) await(accepted servertest.Result) servertest.Result {
	a.t.Helper()
	advice := regexp.MustCompile(`Follow it with (\w+) \{(.*)\}, adding _wait_for .*live.*failed`).FindStringSubmatch(accepted.Notice)
	if advice == nil {
		a.t.Fatalf("no way to follow: %s", accepted.Notice)
	}
	done := a.call(advice[1], `{%s,"_wait_for":["live","failed","cancelled"]}`, advice[2])
	servertest.Contains(a.t, done.Body, `"status":"live"`)
	return done
}

func jobFindTheFailure(a *jobAgent) {
	a.restart(policy.Read)
	failed := a.pick(a.call("zero_deployments_list", `{"status":"failed","limit":1}`), "items.0.id")
	log := a.call("zero_deployments_logs", `{"deployment_id":%q}`, failed)
	servertest.Contains(a.t, log.Body, demo.FailureCause)
	servertest.Contains(a.t, log.Notice, "are missing", "tail")
	a.wasCheap()
}

// wasCheap checks the bound that holds for any one question.
func (a *jobAgent) wasCheap() {
	a.t.Helper()
	if a.calls > 3 || a.bytes > 8000 {
		a.t.Errorf("it took %d calls and %d bytes", a.calls, a.bytes)
	}
}

func jobFindTheFailureInTheMiddle(a *jobAgent) {
	a.restart(policy.Read)
	job := a.pick(a.call("zero_jobs_list", `{"_fields":["items.id","items.name"]}`), `items.#(name%"concilia*").id`)
	run := a.call("zero_jobs_runs_list", `{"job_id":%q,"_jq":"first(.items[] | select(.status == \"failed\")).id"}`, job)
	servertest.Contains(a.t, a.call("zero_jobs_runs_logs", `{"job_id":%q,"run_id":%s}`, job, run.Body).Body, demo.RunFailureCause)
	a.wasCheap()
}

// jobAskOfDeliveries runs a program on all of a webhook's 1,000 deliveries.
func jobAskOfDeliveries(program, want string) func(*jobAgent) {
	return func(a *jobAgent) {
		a.restart(policy.Read)
		webhook := a.pick(a.call("zero_webhooks_list", `{}`), "items.0.id")
		answer := a.call("zero_webhooks_deliveries_list", `{"webhook_id":%q,"limit":100,"_pages":100,"_jq":%q}`, webhook, program)
		if !regexp.MustCompile(want).MatchString(answer.Body) || answer.Notice != "" {
			a.t.Errorf("got %+v, want %s", answer, want)
		}
		a.wasCheap()
	}
}

func jobCompareVariables(a *jobAgent) {
	a.restart(policy.Read)
	environments := a.call("zero_environments_list", `{"_pages":100,"_jq":"[.items[].id | select(test(\"loja\"))]"}`)
	variables := func(place string) string {
		const arguments = `{"environment_id":%q,"_pages":100,"_jq":".items | from_entries"}`
		return a.pick(a.call("zero_environments_variables_list", arguments, a.pick(environments, place)), "LOG_LEVEL")
	}
	if first := variables("0"); first == variables("1") {
		a.t.Errorf("both have %s", first)
	}
	a.wasCheap()
}

func jobDeploy(a *jobAgent) {
	a.restart(policy.Mutate)
	a.await(a.call("zero_deployments_create", `{"service_id":%q}`, a.find("zero_services_list", "estoque-api")))
}

func jobWhoReaches(a *jobAgent) {
	a.restart(policy.Read)
	access := a.call("zero_projects_network_access", `{"project_id":%q}`, a.find("zero_projects_list", "pagamentos"))
	if got := a.pick(access, "[reached_by.#.name,reaches.#.name]"); got != `[["loja"],["estoque"]]` || access.Notice != "" {
		a.t.Errorf("got %s %s", got, access.Notice)
	}
}

func jobGiveAccess(a *jobAgent) {
	a.restart(policy.Mutate)
	access := a.pick(a.call("zero_access_grant", `{"user_id":%q,"project_id":%q,"role":"developer"}`,
		a.find("zero_users_list", "Carolina"), a.find("zero_projects_list", "pagamentos")), "id")
	servertest.Contains(a.t, a.try("zero_access_revoke", `{"access_id":%q}`, access).Body, "Nothing was sent", "--permitir-destrutiva")
	a.restart(policy.Destructive)
	a.call("zero_access_revoke", `{"access_id":%q}`, access)
}

func jobRollBack(a *jobAgent) {
	a.restart(policy.Destructive)
	earlier := a.call("zero_deployments_list", `{"service_id":%q,"status":"superseded","limit":1}`, a.find("zero_services_list", "pagamentos-api"))
	done := a.await(a.call("zero_deployments_rollback", `{"deployment_id":%q}`, a.pick(earlier, "items.0.id")))
	if len(a.questions) != 1 || a.pick(done, "commit") != a.pick(earlier, "items.0.commit") {
		a.t.Fatalf("asked %q, and got %s", a.questions, done.Body)
	}
	servertest.Contains(a.t, a.questions[0], demo.Org, "127.0.0.1", a.pick(earlier, "items.0.id"))
}

func jobOpenAPath(a *jobAgent) {
	a.restart(policy.Read)
	from, to := a.find("zero_projects_list", "relatorios"), a.find("zero_projects_list", "pagamentos")
	access := a.call("zero_projects_network_access", `{"project_id":%q}`, to)
	_, port, _ := strings.Cut(a.pick(access, "internal_addresses.0.address"), ":")
	network := a.pick(access, "network_ids.0")
	arguments := fmt.Sprintf(`{"from_project_id":%q,"network_id":%q,"port":%s,"to_project_id":%q}`, from, network, port, to)
	refusal := a.try("zero_networks_grants_create", "%s", arguments)
	servertest.Contains(a.t, refusal.Body, "only a person", "Nothing was sent", "POST /v1/orgs/"+demo.Org+"/networks/"+network+"/grants", arguments)
	for _, mode := range policy.Modes() {
		if a.restart(mode); a.session.Call("zero_networks_grants_create", arguments) != refusal {
			a.t.Errorf("%s: the answer differs", mode)
		}
	}
	if after := a.session.Call("zero_projects_network_access", fmt.Sprintf(`{"project_id":%q}`, to)); after != access {
		a.t.Errorf("the network changed: %s", after.Body)
	}
}

// TestJobs also keeps the table of their costs in the docs true.
func TestJobs(t *testing.T) {
	t.Parallel()
	const page, heading = "../docs/agents.md", "| Job | Calls | Results, KB |\n|---|--:|--:|\n"
	table := heading
	for _, job := range []struct {
		name string
		do   func(*jobAgent)
	}{
		{"Why did the last deploy fail? (a 5 MB log)", jobFindTheFailure},
		{"Why did a job's run fail? (a 5 MB log, with the cause in its middle)", jobFindTheFailureInTheMiddle},
		{"How many of 1,000 deliveries failed?", jobAskOfDeliveries(`[.items[] | select(.response_status >= 500)] | length`, `^27$`)},
		{"Which five days had the most?", jobAskOfDeliveries(
			`.items | group_by(.created_at[:10]) | sort_by(-length)[:5] | map({day: .[0].created_at[:10], n: length})`,
			`^\[(\{"day":"[\d-]+","n":\d+\},?){1,5}\]$`)},
		{"What came of the first one?", jobAskOfDeliveries(`.items | min_by(.created_at)`, `"id":"dlv_0001"`)},
		{"How do two environments' variables differ?", jobCompareVariables},
		{"Deploy, and say when it is live", jobDeploy},
		{"Who reaches this project, and what does it reach?", jobWhoReaches},
		{"Give Carolina access; revoking is refused, then done in destructive mode", jobGiveAccess},
		{"Roll back, with the person's confirmation", jobRollBack},
		{"Open a path between two projects: refused, with the request for a person", jobOpenAPath},
	} {
		agent := &jobAgent{t: t, api: startDemo(t)}
		job.do(agent)
		table += fmt.Sprintf("| %s | %d | %d |\n", job.name, agent.calls, (agent.bytes+999)/1000)
	}
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), heading)
	_, after, _ := strings.Cut(rest, "\n\n")
	checkGolden(t, page, before+table+"\n"+after)
}
