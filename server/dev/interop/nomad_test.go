//go:build interop && servers

package interop

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tidwall/gjson"
)

// nomadConfig starts a server with no client, so that no job runs and nothing is asked of the machine.
const nomadConfig = `
data_dir             = "%s/nomad"
bind_addr            = "127.0.0.1"
disable_update_check = true
ports {
  http = %s
  rpc  = %s
  serf = %s
}
advertise {
  http = "127.0.0.1"
  rpc  = "127.0.0.1"
  serf = "127.0.0.1"
}
server {
  enabled          = true
  bootstrap_expect = 1
}
consul {
  address          = "127.0.0.1:%s"
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}
`

const nomadJob = `{"Job":{"ID":"shop","Name":"shop","Type":"service","Datacenters":["dc1"],"TaskGroups":[{
  "Name":"web","Count":1,
  "Networks":[{"Mode":"host","ReservedPorts":[{"Label":"http","Value":18080}]}],
  "Tasks":[{"Name":"app","Driver":"raw_exec","Config":{"command":"/bin/sleep","args":["600"]},
    "Env":{"MODE":"blue","DB_PASSWORD":"` + storedPassword + `"},
    "Templates":[{"DestPath":"local/app.env","EmbeddedTmpl":"LEVEL=info\nSMTP_PASSWORD=` + storedPassword + `\n"}]}]}]}}`

func startNomad(t *testing.T) (direct, session) {
	box := newSandbox(t)
	port := freePort(t)
	config := box.write("nomad.hcl", fmt.Appendf(nil, nomadConfig, box.home, port, freePort(t), freePort(t), freePort(t)))
	nomad := direct{t: t, token: anyToken, client: http.DefaultClient}
	nomad.url = box.serve(port, serverProgram(t, "nomad"), "agent", "-config", config)
	contract := corpusFile(t, "nomad.yaml")
	box.useAPI(nomad.url, anyToken)
	return nomad, box.connect("--org", anyOrg, "--spec", contract, "--overlay", box.label(contract), mutate)
}

func TestNomadEdits(t *testing.T) {
	nomad, s := startNomad(t)

	t.Run("variable", func(t *testing.T) {
		s.t = t
		nomad.askWhenReady("PUT /v1/var/shop", `{"Items":{"mode":"blue","db_password":"`+storedPassword+`"}}`)
		for _, tool := range []string{"zero_put_variable", "zero_post_variable"} {
			s.fails(tool, `{"path":"shop","Items":{"mode":"green"}}`, "Items.db_password", "Nothing was sent")
			items := gjson.Get(s.edits("zero_get_variable_query", `{"path":"shop"}`), "Items").Raw
			s.edits(tool, `{"path":"shop","Items":`+replaced(t, items, `"mode":"`, `"mode":"x`)+`}`)
		}
		contains(t, nomad.ask("GET /v1/var/shop", ""), `"mode":"xxblue"`, `"db_password":"`+storedPassword+`"`)
	})

	t.Run("job", func(t *testing.T) {
		s.t = t
		nomad.askWhenReady("POST /v1/jobs", nomadJob)
		before := gjson.Parse(nomad.ask("GET /v1/job/shop", ""))
		job := s.edits("zero_get_job", `{"jobName":"shop"}`)
		s.fails("zero_post_job", `{"jobName":"shop","Job":`+replaced(t, job, "18080", "18081")+`}`, "Networks", "Nothing was sent")
		const bare = `"Job":{"ID":"shop","TaskGroups":[{"Name":"web","Tasks":[{"Name":"app","Driver":"raw_exec"}]}]}`
		s.fails("zero_post_job", `{"jobName":"shop",`+bare+`}`, "DB_PASSWORD", "SMTP_PASSWORD", "Nothing was sent")
		s.fails("zero_register_job", `{`+bare+`}`, "DB_PASSWORD", "Nothing was sent")

		job = replaced(t, replaced(t, job, "blue", "green"), "LEVEL=info", "LEVEL=debug")
		s.edits("zero_post_job", `{"jobName":"shop","Job":`+job+`}`)
		after := gjson.Parse(nomad.ask("GET /v1/job/shop", ""))
		want := replaced(t, replaced(t, before.Get("TaskGroups").Raw, "blue", "green"), "LEVEL=info", "LEVEL=debug")
		sameValue(t, after.Get("TaskGroups").Raw, want)
	})
}
