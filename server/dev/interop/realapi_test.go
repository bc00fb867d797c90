//go:build interop

package interop

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

// TestGitea uses a real API that has organisations, roles and passwords.
func TestGitea(t *testing.T) {
	t.Parallel()
	g := startGitea(t)
	g.ask("ana", "POST /api/v1/orgs", `{"username":"acme"}`, http.StatusCreated)

	// Nothing says where the contract is: the server finds Gitea's own, which is Swagger 2.0.
	api := newRelay(t, g.url, "")
	files := newSandbox(t)
	files.useAPI(api.url, g.ana)
	draft, _ := files.run(binary, "overlay", "--org", "acme")
	overlay := files.write("labels.yaml", draft)

	connect := func(t *testing.T, token string, modes ...string) (session, gitea) {
		box := newSandbox(t)
		box.useAPI(api.url, token)
		agent := box.connect(append(modes, "--org", "acme", "--overlay", overlay)...)
		agent.tools()
		api.take()
		g := g
		g.t = t
		return agent, g
	}
	nothingSent := func(t *testing.T) {
		t.Helper()
		if sent := api.take(); len(sent) > 0 {
			t.Errorf("want nothing sent, got %v", sent)
		}
	}

	t.Run("contract", func(t *testing.T) {
		contract := files.write("swagger.json", []byte(g.ask("ana", "GET /swagger.v1.json", "", http.StatusOK)))
		checkContract(t, contract, readDocument(t, contract))
	})

	t.Run("create, read, edit and delete", func(t *testing.T) {
		agent, g := connect(t, g.ana, mutate, destroy)
		const repo = `"owner":"acme","repo":"loja"`
		agent.succeeds("zero_create_org_repo", `{"name":"loja","description":"The shop"}`, `"full_name":"acme/loja"`)
		agent.succeeds("zero_org_list_repos", `{}`, `"description":"The shop"`)
		agent.succeeds("zero_repo_edit", `{`+repo+`,"description":"A loja do Ipê"}`)
		contains(t, g.ask("ana", "GET /api/v1/repos/acme/loja", "", http.StatusOK), "A loja do Ipê")

		agent.succeeds("zero_issue_create_issue", `{`+repo+`,"title":"Slow & wrong","body":"Since Monday"}`, `"number":1`)
		agent.succeeds("zero_issue_edit_issue", `{`+repo+`,"index":1,"state":"closed"}`)
		agent.succeeds("zero_issue_list_issues", `{`+repo+`,"state":"closed","_fields":["title","body"]}`, `"body":"Since Monday"`)

		id := idOf(t, agent.succeeds("zero_org_create_label", `{"name":"bug","color":"#ee0701"}`))
		agent.succeeds("zero_org_edit_label", `{"id":`+id+`,"name":"defect"}`)
		agent.succeeds("zero_org_get_label", `{"id":`+id+`}`, `"name":"defect"`, `"color":"ee0701"`)
		agent.succeeds("zero_org_delete_label", `{"id":`+id+`}`, "204")
		agent.fails("zero_org_get_label", `{"id":`+id+`}`, "does not exist in this organisation")

		agent.succeeds("zero_repo_delete", `{`+repo+`}`, "204")
		g.ask("ana", "GET /api/v1/repos/acme/loja", "", http.StatusNotFound)
	})

	t.Run("modes", func(t *testing.T) {
		reader, _ := connect(t, g.ana)
		reader.fails("zero_create_org_repo", `{"name":"other"}`, mutate, "Nothing was sent")
		reader.fails("zero_org_edit", `{"description":"Changed"}`, mutate, "Nothing was sent")
		reader.fails("zero_org_delete", `{}`, destroy, "Nothing was sent")
		nothingSent(t)
		reader.succeeds("zero_org_get", `{}`, `"name":"acme"`)

		writer, _ := connect(t, g.ana, mutate)
		writer.fails("zero_org_delete", `{}`, destroy, "Nothing was sent")
		nothingSent(t)
	})

	t.Run("role", func(t *testing.T) {
		owner, _ := connect(t, g.ana, mutate)
		team := idOf(t, owner.succeeds("zero_org_create_team", `{"name":"viewers","permission":"read","units":["repo.code"]}`))
		owner.succeeds("zero_org_add_team_member", `{"id":`+team+`,"username":"bruno"}`)

		member, _ := connect(t, g.bruno, mutate)
		member.succeeds("zero_org_list_members", `{}`, `"login":"bruno"`)
		member.fails("zero_org_edit", `{"description":"Changed"}`, "403", "role", "Nothing was changed")
		owner.succeeds("zero_org_get", `{}`, `"description":""`)
	})

	t.Run("no password", func(t *testing.T) {
		agent, g := connect(t, g.ana, mutate, destroy)
		passwordName := regexp.MustCompile(`(?i)(password|passwd|passphrase)$`)
		for _, tool := range agent.tools() {
			walkSchema(tool.InputSchema, "", func(node object, path string) {
				if passwordName.MatchString(path) && node["type"] == "string" {
					t.Errorf("%s takes %s", tool.Name, path)
				}
			})
		}
		const bruno = `"username":"bruno","login_name":"bruno","source_id":0`
		for _, attempt := range [][2]string{
			{"zero_admin_edit_user", `{` + bruno + `,"password":"second-Password-2"}`},
			{"zero_admin_edit_user", `{` + bruno + `,"Password":"second-Password-2"}`},
			{"zero_admin_edit_user", `{` + bruno + `,"body":{"password":"second-Password-2"}}`},
			{"zero_admin_create_user", `{"username":"carla","email":"carla@example.com","password":"second-Password-2"}`},
			{"zero_create_org_variable", `{"variablename":"DB_PASSWORD","value":"second-Password-2"}`},
			{"zero_update_org_secret", `{"secretname":"DB_PASSWORD","data":"second-Password-2"}`},
		} {
			agent.fails(attempt[0], attempt[1], "Nothing was sent")
		}
		for _, sent := range api.take() {
			if !strings.HasPrefix(sent.route, "GET ") {
				t.Errorf("want nothing sent but a first read, got %v", sent)
			}
		}
		// The same tool works without one, and the first password still does.
		agent.succeeds("zero_admin_edit_user", `{`+bruno+`,"full_name":"Bruno Tavares"}`)
		contains(t, g.ask("bruno", "GET /api/v1/user", "", http.StatusOK), "Bruno Tavares")
	})
}

func idOf(t *testing.T, resource string) string {
	t.Helper()
	return fmt.Sprint(decode[struct{ ID int64 }](t, []byte(resource)).ID)
}
