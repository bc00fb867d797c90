package desktop

import (
	"strings"
	"testing"
)

const testHeaders = "X-Gate-Id: ana\r\nX-Gate-Secret:\t\"s3cr3t\\\""

// passesOn reports whether the entry has the client give the server a variable of its own environment.
func (f *fixture) passesOn(variable string) bool {
	text := f.read(f.path)
	if f.isTOML() {
		return strings.Contains(text, literal(variable))
	}
	value, _ := f.setting("env", variable).(string)
	return strings.Contains(value, variable)
}

func TestTokenFileAndTokenReplaceEachOther(t *testing.T) {
	eachClient(t, func(f *fixture) {
		withToken := f.entry
		f.install()
		before := f.setting()

		f.entry.Token = ""
		f.entry.TokenFile = "/run/token"
		f.install()
		f.want(f.setting("env", tokenFileVar), "/run/token")
		f.want(f.passesOn(tokenVar), false)
		if f.client.inherits {
			f.want(f.setting("env", tokenVar), "")
		} else {
			f.want(f.setting("env", tokenVar), nil)
		}

		f.entry = withToken
		f.want(strings.Contains(strings.Join(f.install().Notes, ""), "/run/token"), true)
		f.want(f.setting(), before)
	})
}

func TestForwardedVariablesKeepTheirNeighbours(t *testing.T) {
	for before, after := range map[string]string{
		`["ZERO_TOKEN", {name = "A"}]`:             `[{name = "A"}]`,
		`[{name = "A"}, 'ZERO_TOKEN']`:             `[{name = "A"}]`,
		"[\n  'A', # mine\n  \"ZERO_TOKEN\",\n]":   "[\n  'A', # mine\n  \n]",
		`["ZERO_TOKEN_FILE", "ZERO_TOKEN_OF_CLI"]`: `["ZERO_TOKEN_FILE", "ZERO_TOKEN_OF_CLI"]`,
	} {
		f := newFixture(t, "codex")
		f.write("[mcp_servers.zero]\nenv_vars = " + before + "\n")
		f.entry.TokenFile = "/run/token"
		f.install()
		if got := f.read(f.path); !strings.Contains(got, "env_vars = "+after+"\n") {
			t.Errorf("%s became:\n%s", before, got)
		}
	}
}

func TestHeaders(t *testing.T) {
	eachClient(t, func(f *fixture) {
		f.entry.Token = ""
		f.entry.TokenFile = "/run/token"
		f.entry.NeedsHeaders = true
		f.write("")
		if f.client.PassesToken() {
			f.install()
			f.want(f.passesOn(headersVar), true)
			f.wantMode(f.path, 0o644)
		} else {
			f.wantRefusal(headersVar, "--write-token")
		}

		f.entry.Headers = testHeaders
		snippet, err := f.client.Snippet(f.entry)
		f.want(err, nil)
		f.want(strings.Contains(snippet, "s3cr3t"), false)
		f.install()
		f.want(f.setting("env", headersVar), testHeaders)
		f.want(f.passesOn(headersVar), false)
		f.wantMode(f.path, 0o600)

		// They stay through a change of mode, and do not follow the entry to another address.
		f.entry.Headers = ""
		f.entry.NeedsHeaders = false
		f.install()
		f.want(f.setting("env", headersVar), testHeaders)
		f.entry.BaseURL = "https://other.test"
		f.want(strings.Contains(strings.Join(f.install().Notes, ""), headersVar), true)
		f.want(f.setting("env", headersVar), nil)
	})
}

func TestClientKeyGoesWithItsCertificate(t *testing.T) {
	f := newFixture(t, "cursor")
	f.entry.ClientCert = "/old.pem"
	f.entry.ClientKey = "/old.key"
	f.install()
	f.entry.ClientCert = ""
	f.entry.ClientKey = ""
	f.install()
	f.want(f.setting("env", clientKeyVar), "/old.key")

	f.entry.ClientCert = "/both.pem"
	f.install()
	f.want(f.setting("env", clientCertVar), "/both.pem")
	f.want(f.setting("env", clientKeyVar), nil)
}

func TestProxyPasswordIsPrivate(t *testing.T) {
	f := newFixture(t, "cursor")
	f.write("")
	f.entry.Env = map[string]string{proxyVar: "http://ana:s3cr3t@proxy.test"}
	snippet, _ := f.client.Snippet(f.entry)
	f.want(strings.Contains(snippet, `"[redacted]@proxy.test"`), true)
	f.install()
	f.want(f.setting("env", proxyVar), "http://ana:s3cr3t@proxy.test")
	f.wantMode(f.path, 0o600)
}
