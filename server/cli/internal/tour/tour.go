// Package tour is the demo: a real MCP client drives the real server against the stand-in API.
package tour

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/demo"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
	"zero-mcp/server/mcpserver"
)

// Run takes the tour and writes it to out. Each step uses only what earlier results gave it.
func Run(ctx context.Context, out io.Writer, version string) error {
	api, err := demo.Start()
	if err != nil {
		return err
	}
	defer api.Close()
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()

	t := &tour{ctx: ctx, out: out, api: api, version: version, changed: make(chan struct{}, 3)}
	t.say("A real MCP client drives the real server. The API is a stand-in for Zero's, on this machine.")
	for i, step := range []struct {
		title string
		run   func()
	}{
		{"One contract, three modes", t.modes},
		{"Why did the last deploy fail?", t.failedDeploy},
		{"Who reaches that project, and what does it reach?", t.reach},
		{"Give Carolina access to it", t.access},
		{"Change a job's variable, and keep the password beside it", t.edit},
		{"Open a path to it from another project, in the most permissive mode", t.openPath},
		{"The API publishes a new operation", t.publish},
	} {
		t.say("\n%d. %s", i+1, step.title)
		step.run()
		if t.err != nil {
			return fmt.Errorf("the tour stopped: %w", t.err)
		}
	}
	t.say("\nNext: `zero-mcp tools --demo --all`, or `zero-mcp install CLIENT --demo` to try it with your own agent.")
	return t.err
}

func (t *tour) modes() {
	for _, mode := range policy.Modes() {
		t.sessions = append(t.sessions, t.connect(mode))
		if t.err != nil {
			return
		}
		t.say("   %3d tools  %s", len(t.list(mode)), strings.TrimSpace(mode.Flags()+" ("+mode.Allows()+")"))
	}
}

func (t *tour) failedDeploy() {
	const latestFailed = `{"status":"failed","limit":1,"_fields":["items.id","items.project_id"]}`
	failed := t.call(policy.Read, "zero_deployments_list", latestFailed).json("items.0")
	t.say("     %s", failed.Raw)
	t.project = failed.Get("project_id").Str

	logs := t.call(policy.Read, "zero_deployments_logs", `{"deployment_id":%q}`, failed.Get("id").Str)
	lines := strings.Split(strings.TrimSpace(logs.body), "\n")
	t.quote(strings.Join(lines[max(0, len(lines)-4):], "\n"))
	t.quote(logs.notice)
}

func (t *tour) reach() {
	access := t.call(policy.Read, "zero_projects_network_access", `{"project_id":%q}`, t.project)
	for key, value := range access.json("@this").ForEach {
		for _, item := range value.Array() {
			t.say("     %s: %s", key.Str, item.String())
		}
	}
}

func (t *tour) access() {
	const search = `{"search":"Carolina","_fields":["items.id","items.name"]}`
	people := t.call(policy.Read, "zero_users_list", search).json("items")
	t.say("     %s", people.Raw)
	const grant = `{"user_id":%q,"project_id":%q,"role":"developer"}`
	t.quote(t.call(policy.Read, "zero_access_grant", grant, people.Get("0.id").Str, t.project).firstLine())
	t.quote(t.call(policy.Mutate, "zero_access_grant", grant, people.Get("0.id").Str, t.project).body)
}

func (t *tour) edit() {
	job := t.call(policy.Mutate, "zero_jobs_list", `{"limit":1}`).json("items.0")
	variables := job.Get("variables").Raw
	t.say("     variables: %s", variables)
	update := func(variables string) reply {
		const arguments = `{"job_id":%s,"name":%s,"command":%s,"schedule":%s,"variables":%s}`
		return t.call(policy.Mutate, "zero_jobs_update", arguments,
			job.Get("id").Raw, job.Get("name").Raw, job.Get("command").Raw, job.Get("schedule").Raw, variables)
	}
	t.quote(update(`[{"name":"BATCH_SIZE","value":"500"}]`).firstLine())
	t.quote(update(strings.Replace(variables, `"200"`, `"500"`, 1)).json("variables").Raw)
	if t.api.JobVariable("DB_PASSWORD") != demo.Password {
		t.fail(errors.New("the job's password did not survive"))
	}
	t.say("   The API now has BATCH_SIZE=%s, and the same password as before.", t.api.JobVariable("BATCH_SIZE"))
}

func (t *tour) openPath() {
	networks := t.call(policy.Destructive, "zero_networks_list", `{"limit":1,"_fields":["items.id"]}`)
	network := networks.json("items.0.id").Str
	projects := t.call(policy.Destructive, "zero_projects_list", `{"_fields":["items.id"]}`)
	other := projects.json("items|@reverse|0.id").Str
	t.quote(t.call(policy.Destructive, "zero_networks_grants_create",
		`{"network_id":%q,"from_project_id":%q,"to_project_id":%q,"port":8443}`, network, other, t.project).body)
}

func (t *tour) publish() {
	before := map[string]bool{}
	for _, tool := range t.list(policy.Read) {
		before[tool.Name] = true
	}
	t.api.Publish()
	select {
	case <-t.changed:
	case <-t.ctx.Done():
		t.fail(t.ctx.Err())
	}
	after := t.list(policy.Read)
	t.say("   The running server says that its list changed: %d tools, with no restart and no rebuild.", len(after))
	for _, tool := range after {
		if !before[tool.Name] {
			t.quote(t.call(policy.Read, tool.Name, `{}`).json("items.0").Raw)
		}
	}
}

// A tour holds the first error, after which its methods do nothing.
type tour struct {
	ctx     context.Context
	out     io.Writer
	api     *demo.API
	version string
	err     error

	sessions []*mcp.ClientSession // by mode
	changed  chan struct{}        // hears list_changed in the default mode
	project  string
}

func (t *tour) fail(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err != nil
}

func (t *tour) say(format string, args ...any) {
	if t.err == nil {
		_, t.err = fmt.Fprintf(t.out, format+"\n", args...)
	}
}

func (t *tour) quote(text string) { t.say("     %s", strings.ReplaceAll(text, "\n", "\n     ")) }

// connect starts a server in a mode, and a client on pipes to it. Both end with the tour's context.
func (t *tour) connect(mode policy.Level) *mcp.ClientSession {
	client, err := httpclient.NewClient(httpclient.Options{
		BaseURL:     t.api.URL(),
		Org:         demo.Org,
		UserAgent:   "zero-mcp/" + t.version,
		Credentials: httpclient.Credentials{Token: demo.Token},
	})
	if t.fail(err) {
		return nil
	}
	s := server.New(server.Config{
		Org:       demo.Org,
		Client:    client,
		Source:    &source.Source{Client: client},
		Options:   catalogue.Options{Mode: mode},
		Refresh:   100 * time.Millisecond,
		Confirm:   server.ConfirmAuto,
		MaxResult: server.DefaultMaxResult,
		Timeout:   server.DefaultTimeout,
		Version:   t.version,
		Log:       log.New(io.Discard, "", 0),
	})
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() {
		err := mcpserver.ServeStdio(t.ctx, s, serverIn, serverOut)
		serverOut.CloseWithError(err) //nolint:errcheck // always nil; the client reports err
	}()

	options := &mcp.ClientOptions{}
	if mode == policy.Read {
		options.ToolListChangedHandler = func(context.Context, *mcp.ToolListChangedRequest) { t.changed <- struct{}{} }
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "tour", Version: t.version}, options).
		Connect(t.ctx, &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, nil)
	t.fail(err)
	return session
}

func (t *tour) list(mode policy.Level) []*mcp.Tool {
	list, err := t.sessions[mode].ListTools(t.ctx, nil)
	if t.fail(err) {
		return nil
	}
	return list.Tools
}

// A reply is the two blocks of a result.
type reply struct{ body, notice string }

func (r reply) json(path string) gjson.Result { return gjson.Get(r.body, path) }

func (r reply) firstLine() string {
	line, _, _ := strings.Cut(r.body, "\n")
	return line
}

func (t *tour) call(mode policy.Level, tool, format string, args ...any) (r reply) {
	arguments := fmt.Sprintf(format, args...)
	t.say("   [%s] %s %s", mode, tool, arguments)
	params := &mcp.CallToolParams{Name: tool, Arguments: gjson.Parse(arguments).Value()}
	res, err := t.sessions[mode].CallTool(t.ctx, params)
	if t.fail(err) {
		return r
	}
	for i, block := range []*string{&r.body, &r.notice}[:len(res.Content)] {
		if text, ok := res.Content[i].(*mcp.TextContent); ok {
			*block = text.Text
		}
	}
	return r
}
