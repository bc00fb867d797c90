//go:build interop

package interop

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/user"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const giteaConfig = `WORK_PATH = %[1]s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]s
ROOT_URL = http://127.0.0.1:%[2]s/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = %[1]s/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`

const giteaPassword = "first-Password-1"

// A gitea is a running Gitea with two people and nothing else.
type gitea struct {
	t   *testing.T
	url string
	// The tokens of ana, an administrator, and of bruno, who is not.
	ana, bruno string
}

func startGitea(t *testing.T) gitea {
	box := newSandbox(t)
	port := freePort(t)
	config := box.write("app.ini", fmt.Appendf(nil, giteaConfig, box.home, port))
	program := condaProgram(t, "gitea")
	if os.Geteuid() == 0 {
		// Gitea refuses to run as root, and another user may not reach the programs' folder.
		program = box.write("gitea", read(t, program))
		must(t, os.Chmod(program, 0o755))
		box.user = nobody(t)
		for _, path := range []string{box.home, config} {
			must(t, os.Chown(path, int(box.user.Uid), int(box.user.Gid)))
		}
	}
	box.run(program, "migrate", "--config", config)
	addUser := func(name string, admin bool) (token string) {
		out, _ := box.run(program, "admin", "user", "create", "--config", config, "--username", name, "--email", name+"@example.com",
			"--password", giteaPassword, "--must-change-password=false", fmt.Sprint("--admin=", admin), "--access-token", "--access-token-scopes", "all")
		_, rest, ok := strings.Cut(string(out), "successfully created... ")
		if !ok {
			t.Fatalf("no token in: %s", out)
		}
		return strings.Fields(rest)[0]
	}
	g := gitea{t: t, ana: addUser("ana", true), bruno: addUser("bruno", false)}
	g.url = box.serve(port, program, "web", "--config", config)
	return g
}

func nobody(t *testing.T) *syscall.Credential {
	account, err := user.Lookup("nobody")
	must(t, err)
	uid, err := strconv.ParseUint(account.Uid, 10, 32)
	must(t, err)
	gid, err := strconv.ParseUint(account.Gid, 10, 32)
	must(t, err)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

// ask sends a request of the test's own, with a person's first password, and returns the body of an answer with that status.
func (g gitea) ask(person, route, body string, status int) string {
	g.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(g.t.Context(), method, g.url+path, strings.NewReader(body))
	must(g.t, err)
	req.SetBasicAuth(person, giteaPassword)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	must(g.t, err)
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	must(g.t, err)
	if resp.StatusCode != status {
		g.t.Fatalf("%s: want status %d, got %s: %.500s", route, status, resp.Status, answer)
	}
	return string(answer)
}
