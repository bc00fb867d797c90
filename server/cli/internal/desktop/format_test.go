package desktop

import (
	"strings"
	"testing"
)

// A layout is one way that people write a config.
type layout struct {
	client, before string
	after          string // what Install makes of it, if the exact text matters
	restores       bool   // Uninstall then gives before back
}

func layouts() []layout {
	const (
		jsonEntry = `"zero": {"command": "/bin/zero-mcp", "args": ["--org", "o1"], "env": {"ZERO_API_BASE_URL": "https://api.test", "ZERO_TOKEN": "$ZERO_TOKEN"}}`
		tomlKeys  = "command = \"/bin/zero-mcp\"\nargs = [\"--org\", \"o1\"]\n"
		forward   = "env_vars = [\"ZERO_TOKEN\"]\n"
		baseURL   = `ZERO_API_BASE_URL = "https://api.test"`
		sections  = "[mcp_servers.zero]\n" + tomlKeys + forward + "\n[mcp_servers.zero.env]\n" + baseURL + "\n"
	)
	return []layout{
		{"gemini", `{"a":1}`, `{"a":1, "mcpServers": {` + jsonEntry + `}}`, true},
		{"gemini", `{"mcpServers":{"a":{},}}`, `{"mcpServers":{"a":{}, ` + jsonEntry + `,}}`, true},
		{"gemini", `{"mcpServers":{/* none */}}`, `{"mcpServers":{` + jsonEntry + `/* none */}}`, true},
		{"gemini", "{\n  \"a\": 1 }", "", true},
		{"gemini", "{\n  \"mcpServers\": {\n    // none\n  }\n}", "", true},
		{"gemini", "{}\n", "", true},
		{"gemini", "{\r\n  \"a\": 1\n}\r\n", "", true},
		{"codex", "a = 1\nb = 2\r\nc = 3", "", true},
		{"cursor", "{\n\t\"mcpServers\": {},\n\t\"inputs\": []\n}", "", true},
		{"cursor", "{\n\t\"mcpServers\": {\n\t\t\"a\": {}, // mine\n\t},\n}\n", `{
	"mcpServers": {
		"a": {}, // mine
		"zero": {
			"type": "stdio",
			"command": "/bin/zero-mcp",
			"args": ["--org", "o1"],
			"env": {
				"ZERO_API_BASE_URL": "https://api.test",
				"ZERO_TOKEN": "${env:ZERO_TOKEN}"
			}
		},
	},
}
`, true},
		{"codex", "", sections, true},
		{"codex", "[mcp_servers]\na.command = 'a'\n", "[mcp_servers]\na.command = 'a'\n\n" + sections, true},
		{"codex", "mcp_servers.a.command = 'a'\n[tui]\n", "", true},
		{"codex", "mcp_servers = { a = { command = 'a' } }\n", "", true},
		{"codex", "mcp_servers = {}\n", "", false},
		{"codex", "[mcp_servers]\nzero = { command = 'old', env = {} }\n", "", false},
		{"codex", "[mcp_servers.zero.env]\nA = '1'\n[tui]\n", "", false},
		{
			"codex",
			"[ mcp_servers . 'zero' ] # mine\ncommand = 'old' # why\nargs = [\n  'x',\n]\nenv_vars = ['A'] # kept\nenv.ZERO_TOKEN = 'stale'\n\n# next\n[tui]\n",
			"[ mcp_servers . 'zero' ] # mine\ncommand = \"/bin/zero-mcp\" # why\nargs = [\"--org\", \"o1\"]\nenv_vars = [\"ZERO_TOKEN\", 'A'] # kept\nenv." + baseURL + "\n\n# next\n[tui]\n",
			false,
		},
		{
			"codex",
			"[mcp_servers.zero]\nenv = { ZERO_TOKEN = 'stale', A = '1' }\n",
			"[mcp_servers.zero]\nenv = { A = '1', " + baseURL + " }\n" + tomlKeys + forward,
			false,
		},
	}
}

func TestLayouts(t *testing.T) {
	for _, test := range layouts() {
		f := newFixture(t, test.client)
		f.write(test.before)
		f.install()
		f.want(f.setting("env", baseURLVar), f.entry.BaseURL)
		if test.after != "" {
			f.want(f.read(f.path), test.after)
		}
		f.uninstall()
		f.want(f.setting(), nil)
		if test.restores {
			f.want(f.read(f.path), test.before)
		}
	}
}

func TestUninstallKeepsNeighbours(t *testing.T) {
	for _, test := range []struct{ client, before, after string }{
		{"cursor", `{"mcpServers": {"zero": {}, "b": {}}}`, `{"mcpServers": {"b": {}}}`},
		{"cursor", `{"mcpServers": {"zero": null}}`, `{"mcpServers": {}}`},
		{"cursor", "{\"mcpServers\": {\n  \"a\": {}, // a\n  \"zero\": {}}}", "{\"mcpServers\": {\n  \"a\": {} // a\n}}"},
		{"cursor", "{\"mcpServers\": {\n  // z\n  \"zero\": {},\n  // b\n  \"b\": {}\n}}", "{\"mcpServers\": {\n  // z\n  // b\n  \"b\": {}\n}}"},
		{"codex", "[mcp_servers.zero]\na = 1\n\n# b\n[mcp_servers.zero-b]\n\n[mcp_servers.zero.tools.x]\nb = 2\n", "# b\n[mcp_servers.zero-b]\n"},
	} {
		f := newFixture(t, test.client)
		f.write(test.before)
		f.uninstall()
		f.want(f.read(f.path), test.after)
	}
}

// FuzzEdit checks that any config is refused, or else takes the entry once and gives it up again.
func FuzzEdit(f *testing.F) {
	for _, test := range layouts() {
		f.Add(test.before)
		f.Add(test.after)
	}
	f.Add(strings.ReplaceAll(busyJSON, "SERVERS", "mcpServers"))
	f.Add(busyTOML)
	entry := Entry{Name: "zero", Command: "z", BaseURL: "u"}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"gemini", "codex"} {
			c, _ := Find(name)
			run := func(text string, apply func(*document, Entry)) (string, error) {
				d := parse(c.format, text)
				apply(d, entry)
				return d.finish()
			}
			_, _ = run(text, c.drop)
			installed, err := run(text, c.add)
			if err != nil {
				continue
			}
			if again, err := run(installed, c.add); again != installed || err != nil {
				t.Fatalf("a second install turned %q into %q, %v", installed, again, err)
			}
			if _, err := run(installed, c.drop); err != nil {
				t.Fatalf("cannot uninstall from %q: %v", installed, err)
			}
		}
	})
}
