package desktop

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestPath(t *testing.T) {
	const everywhere = "linux darwin windows"
	root := t.TempDir()
	for _, test := range []struct{ client, systems, variable, want string }{
		{"claude-desktop", "darwin", "XDG_CONFIG_HOME", "home/Library/Application Support/Claude/claude_desktop_config.json"},
		{"claude-desktop", "windows", "APPDATA", "moved/Claude/claude_desktop_config.json"},
		{"claude-desktop", "linux", "", "home/.config/Claude/claude_desktop_config.json"},
		{"claude-code", everywhere, "", "home/.claude.json"},
		{"claude-code", everywhere, "CLAUDE_CONFIG_DIR", "moved/.claude.json"},
		{"cursor", everywhere, "", "home/.cursor/mcp.json"},
		{"vscode", everywhere, "", "home/.copilot/mcp-config.json"},
		{"vscode", everywhere, "COPILOT_HOME", "moved/mcp-config.json"},
		{"vscode deprecated", "darwin", "", "home/Library/Application Support/Code/User/mcp.json"},
		{"vscode deprecated", "windows", "", "home/AppData/Roaming/Code/User/mcp.json"},
		{"vscode deprecated", "linux", "", "home/.config/Code/User/mcp.json"},
		{"vscode deprecated", "linux", "XDG_CONFIG_HOME", "moved/Code/User/mcp.json"},
		{"codex", everywhere, "", "home/.codex/config.toml"},
		{"codex", everywhere, "CODEX_HOME", "moved/config.toml"},
		{"gemini", everywhere, "", "home/.gemini/settings.json"},
		{"gemini", everywhere, "GEMINI_CLI_HOME", "moved/.gemini/settings.json"},
		{"windsurf", everywhere, "", "home/.codeium/windsurf/mcp_config.json"},
	} {
		name, deprecated := strings.CutSuffix(test.client, " deprecated")
		client := newFixture(t, name).client
		if deprecated {
			client = *client.deprecated
		}
		for system := range strings.FieldsSeq(test.systems) {
			home := "HOME"
			if system == "windows" {
				home = "USERPROFILE"
			}
			got, err := client.Path(machine(system, map[string]string{
				home: filepath.Join(root, "home"), test.variable: filepath.Join(root, "moved"),
			}))
			if want := filepath.Join(root, test.want); got != want || err != nil {
				t.Errorf("%s on %s: got %q, %v; want %q", test.client, system, got, err, want)
			}
			if _, err := client.Path(machine(system, nil)); err == nil || !strings.Contains(err.Error(), home) {
				t.Errorf("%s on %s without %s: got %v", test.client, system, home, err)
			}
		}
	}
}

func TestPackagedClaudeDesktop(t *testing.T) {
	const (
		usual  = "AppData/Roaming/Claude/claude_desktop_config.json"
		first  = "AppData/Local/Packages/Claude_a/LocalCache/Roaming/Claude/claude_desktop_config.json"
		second = "AppData/Local/Packages/Claude_b/LocalCache/Roaming/Claude/claude_desktop_config.json"
	)
	for _, test := range []struct {
		files []string
		want  string // empty for an error
	}{
		{nil, usual},
		{[]string{first + ".other"}, first},
		{[]string{first + ".other", usual}, usual},
		{[]string{first, usual}, first},
		{[]string{first + ".other", second}, second},
		{[]string{first, second}, ""},
	} {
		home := t.TempDir()
		for _, file := range test.files {
			write(t, filepath.Join(home, file), "")
		}
		got, err := newFixture(t, "claude-desktop").client.Path(machine("windows", map[string]string{"USERPROFILE": home}))
		if (err != nil) != (test.want == "") || err == nil && got != filepath.Join(home, test.want) {
			t.Errorf("with %q: got %q, %v; want %q", test.files, got, err, test.want)
		}
	}
}

func TestUnknownClient(t *testing.T) {
	if _, err := Find("claude"); err == nil || !strings.Contains(err.Error(), strings.Join(Names(), ", ")) {
		t.Errorf("got %v, want the known clients", err)
	}
}
