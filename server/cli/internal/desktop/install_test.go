package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	busyJSON = `// my servers
{
    "id": 12345678901234567890, "ratio": 1.50, "//": "a", "//": "b",
    "SERVERS": {
        /* the first */
        "other": {"command": "npx", "env": {"KEY": "caf\u00e9 <&>"}} // keep me
    },
    "after": null
}
`
	busyTOML = `# my settings
model = 'big' # keep me
ratio = nan
notes = """
[mcp_servers.zero]
"""

[mcp_servers.other]
command = "npx"

[projects."/my app"]
since = 2026-01-02T03:04:05-03:00
# the end
`
)

func TestMissingOrEmptyFile(t *testing.T) {
	eachClient(t, func(f *fixture) {
		f.want(f.uninstall(), Change{Path: f.path})
		if _, err := os.Stat(f.path); err == nil {
			f.Error("uninstall created the file")
		}
		f.want(f.install(), Change{Path: f.path, Changed: true})
		f.wantMode(f.path, 0o600)
		fresh := f.read(f.path)
		snippet, err := f.client.Snippet(f.entry)
		f.want(err, nil)
		f.want(snippet, strings.ReplaceAll(fresh, testToken, "[redacted]"))

		for _, empty := range []string{"", "\n", " \t", byteOrderMark, f.pick("// none yet", "# none yet"), f.pick("{}", "[mcp_servers]")} {
			f.write(empty)
			f.want(f.uninstall().Changed, false)
			f.install()
			f.want(f.setting("command"), f.entry.Command)
		}
	})
}

func TestTokenReference(t *testing.T) {
	for name, want := range map[string]string{
		"claude-code": `"ZERO_TOKEN": "${ZERO_TOKEN}"`,
		"cursor":      `"ZERO_TOKEN": "${env:ZERO_TOKEN}"`,
		"vscode":      `"ZERO_TOKEN": "${ZERO_TOKEN}"`,
		"windsurf":    `"ZERO_TOKEN": "${env:ZERO_TOKEN}"`,
		"gemini":      `"ZERO_TOKEN": "$ZERO_TOKEN"`,
		"codex":       `env_vars = ["ZERO_TOKEN"]`,
	} {
		f := newFixture(t, name)
		f.install()
		if got := f.read(f.path); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", name, want, got)
		}
	}
	f := newFixture(t, "claude-desktop")
	f.entry.Token = ""
	f.wantRefusal("--write-token", "MCPB", tokenFileVar)
	f.entry.Demo = true
	f.install()
	f.want(f.setting("env"), nil)
}

func TestOtherContentIsKept(t *testing.T) {
	for style, restyle := range map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"windows": func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") },
		"tabs":    func(s string) string { return strings.ReplaceAll(s, "    ", "\t") },
		"unended": func(s string) string { return strings.TrimSuffix(s, "\n") },
	} {
		t.Run(style, func(t *testing.T) {
			eachClient(t, func(f *fixture) {
				sample := f.pick(busyJSON, busyTOML)
				f.write(sample)
				f.install()
				plain := f.read(f.path)

				edited := func(text string) string {
					if f.client.refusesBOM {
						return strings.TrimPrefix(restyle(text), byteOrderMark)
					}
					return restyle(text)
				}

				f.write(restyle(sample))
				change := f.install()
				f.want(f.read(f.path), edited(plain))
				f.want(f.read(change.Backup), restyle(sample))
				f.wantMode(change.Backup, 0o600)

				again := f.install()
				f.want(again.Changed || again.Backup != "", false)
				f.want(f.read(f.path), edited(plain))
				f.want(f.read(change.Backup), restyle(sample))

				f.want(f.uninstall().Changed, true)
				f.want(f.read(f.path), edited(sample))
				f.want(f.uninstall().Changed, false)
			})
		})
	}
}

func TestBrokenFile(t *testing.T) {
	for _, broken := range []struct{ json, toml, cause string }{
		{"{\n\"a\": [", "\na = [", "not valid"},
		{"{\n\"a\": zt_s3cr3t}", "\na = zt_s3cr3t", "line 2"},
		{"{\n\"a\": \"\\q s3cr3t\"}", "\na = \"\\q s3cr3t\"", "line 2"},
		{"{\n\"a\": \"Jo\xe3o\"}", "\na = \"Jo\xe3o\"", "line 2: the text is not UTF-8"},
		{"{\x00}\x00", "a\x00=\x001\x00", "not UTF-8"},
		{"\n[]", "\n[[mcp_servers]]", "line 2"},
		{"{\n\"SERVERS\": \"s3cr3t\"}", "\nmcp_servers = 's3cr3t'", "line 2"},
		{"{\n\"SERVERS\": null}", "\nmcp_servers = []", "line 2"},
		{"{\"SERVERS\": {},\n\"SERVERS\": {}}", "[mcp_servers]\n[mcp_servers]", "line 2"},
		{"{\"SERVERS\": {\"zero\": {},\n\"zero\": {}}}", "[mcp_servers.zero]\n[mcp_servers.zero]", "line 2"},
		{"{\"SERVERS\": {\"zero\": {\n\"env\": []}}}", "[mcp_servers.zero]\nenv = []", "line 2"},
		{"{\"SERVERS\": {\"zero\": {\n\"url\": \"s3cr3t\"}}}", "[mcp_servers.zero]\nurl = 's3cr3t'", `line 2: the entry "zero" is a remote`},
	} {
		eachClient(t, func(f *fixture) {
			f.write(f.pick(broken.json, broken.toml))
			f.wantRefusal(f.path, broken.cause, "Nothing was changed")
		})
	}
}

func TestReinstall(t *testing.T) {
	eachClient(t, func(f *fixture) {
		f.write(f.pick(
			`{"SERVERS": {"zero": {"command": "old", "args": ["--permitir-mutacao"], "cwd": "/w", "env": {"MINE": "1", "ZERO_TOKEN": "stale"}}}}`,
			"[mcp_servers.zero]\ncommand = 'old'\nargs = ['--permitir-mutacao']\ncwd = '/w'\nenv = {MINE = '1', ZERO_TOKEN = 'stale'}\n"))
		f.entry.Env = map[string]string{"SSL_CERT_FILE": "/ca.pem"}
		change := f.install()
		f.want(f.setting("command"), f.entry.Command)
		f.want(f.setting("args"), list(f.entry.Args...))
		f.want(f.setting("cwd"), "/w")
		f.want(f.setting("env", "MINE"), "1")
		f.want(f.setting("env", "SSL_CERT_FILE"), "/ca.pem")
		f.want(strings.Contains(f.read(f.path), "stale"), false)
		f.want(strings.Contains(strings.Join(change.Notes, ""), "backup"), true)

		first := f.read(f.path)
		f.entry.Name = "zero-staging"
		f.install()
		f.uninstall()
		f.want(f.read(f.path), first)
	})
}

func TestOwnTokenReferenceIsKept(t *testing.T) {
	for _, test := range []struct{ client, old, want string }{
		{"cursor", "${env:ZERO_TOKEN_STAGING}", "${env:ZERO_TOKEN_STAGING}"},
		{"vscode", "${input:ZERO_TOKEN}", "${input:ZERO_TOKEN}"},
		{"gemini", "$STAGING", "$STAGING"},
		{"cursor", "${ZERO_TOKEN}", "${env:ZERO_TOKEN}"}, // another client's spelling
		{"cursor", "$STAGING", "${env:ZERO_TOKEN}"},      // which Cursor does not expand
	} {
		f := newFixture(t, test.client)
		f.write(f.pick(`{"SERVERS": {"zero": {"env": {"ZERO_TOKEN": "`+test.old+`"}}}}`, ""))
		f.want(f.install().OwnReference, test.old == test.want)
		f.want(f.setting("env", tokenVar), test.want)

		f.entry.Token = testToken
		f.want(f.install().OwnReference, false)
		f.want(f.setting("env", tokenVar), testToken)
	}
}

func TestStoredTokenIsPrivate(t *testing.T) {
	eachClient(t, func(f *fixture) {
		f.write("")
		f.entry.Token = testToken
		f.install()
		f.want(f.setting("env", tokenVar), testToken)
		f.wantMode(f.path, 0o600)

		f.want(os.Chmod(f.path, 0o644), nil)
		f.install()
		f.wantMode(f.path, 0o600)
	})
}

func TestTextStaysText(t *testing.T) {
	eachClient(t, func(f *fixture) {
		f.entry.Command = `C:\Users\João "J" d'Ávila\new $ & <100%> # //\zero-mcp.exe`
		f.entry.Args = []string{"--org", `"]` + "\u2028", "007", ""}
		f.install()
		f.want(f.setting("command"), f.entry.Command)
		f.want(f.setting("args"), list(f.entry.Args...))
	})
}

func TestRefusedEntries(t *testing.T) {
	for _, test := range []struct {
		client, cause string
		change        func(*fixture)
	}{
		{"codex", "cannot name", func(f *fixture) { f.entry.Name = "a.b" }},
		{"cursor", "cannot name", func(f *fixture) { f.entry.Name = "__proto__" }},
		{"cursor", "cannot name", func(f *fixture) { f.entry.Name = "" }},
		{"codex", "line break", func(f *fixture) { f.entry.Token = testToken + "\n" }},
		{"codex", "UTF-8", func(f *fixture) { f.entry.Command = "/Jo\xe3o" }},
		{"codex", baseURLVar, func(f *fixture) { f.entry.BaseURL = "" }},
		{"codex", "further variable", func(f *fixture) { f.entry.Env = map[string]string{tokenVar: testToken} }},
		{"vscode", "--org", func(f *fixture) { f.entry.Args[1] = "${input:x}" }},
		{"claude-code", "path", func(f *fixture) { f.entry.Command = "/${HOME}/z" }},
		{"gemini", "expand", func(f *fixture) { f.entry.Token = "$s3cr3t" }},
		{"gemini", "expand", func(f *fixture) { f.entry.Token, f.machine.OS = "%s3cr3t%", "windows" }},
	} {
		f := newFixture(t, test.client)
		test.change(f)
		f.wantRefusal(test.cause)
	}
}

func TestLinkAndMode(t *testing.T) {
	f := newFixture(t, "claude-code")
	target := filepath.Join(t.TempDir(), "dotfile.json")
	errLink := os.Symlink(target, f.path)
	if _, err := os.Readlink(f.path); err != nil {
		t.Skip("this system makes no links:", errLink)
	}
	f.wantRefusal("broken link")

	write(t, target, "{}")
	f.want(os.Chmod(target, 0o440), nil)
	f.wantRefusal("read-only")

	f.want(os.Chmod(target, 0o640), nil)
	f.want(f.install().Backup, f.path+backupSuffix)
	f.want(strings.Contains(f.read(target), "zero-mcp"), true)
	f.wantMode(target, 0o640)
}

func TestAnotherWriterWins(t *testing.T) {
	f := newFixture(t, "claude-code")
	f.write("{}")
	file, err := readConfig(f.path)
	f.want(err, nil)
	f.write(`{"theirs": 1}`)
	_, err = file.save(`{"ours": 1}`, false)
	f.want(err != nil, true)
	f.want(f.read(f.path), `{"theirs": 1}`)
}

func TestByteOrderMark(t *testing.T) {
	eachClient(t, func(f *fixture) {
		f.install()
		plain := f.read(f.path)
		f.write(byteOrderMark + plain)
		change := f.install()
		removed := f.client.Name == "claude-desktop" || f.client.Name == "gemini"
		f.want(f.read(f.path) == plain, removed)
		f.want(change.Changed, removed)
		f.want(strings.Contains(strings.Join(change.Notes, ""), "byte-order mark"), removed)
	})
}

func TestDeprecatedConfigOfVSCode(t *testing.T) {
	const released = `{"servers": {"zero": {"type": "stdio", "command": "old", "args": ["--permitir-mutacao"], ` +
		`"env": {"ZERO_TOKEN": "${env:ZERO_TOKEN}"}}}}`
	f := newFixture(t, "vscode")
	preferred := f.path
	profile, err := f.client.deprecated.Path(f.machine)
	f.want(err, nil)
	f.want(strings.HasSuffix(filepath.ToSlash(profile), "/.config/Code/User/mcp.json"), true)

	write(t, profile, released)
	change := f.install()
	f.want(change.Path, profile)
	f.want(strings.Contains(strings.Join(change.Notes, ""), "deprecated"), true)
	f.want(strings.Contains(f.read(profile), "permitir"), false)
	f.want(strings.Contains(f.read(profile), "${env:ZERO_TOKEN}"), true)
	f.want(f.uninstall().Path, profile)
	f.want(f.read(profile), `{"servers": {}}`)
	f.want(f.install().Path, preferred)

	// An entry in both files keeps its wider mode in neither.
	write(t, profile, released)
	f.want(f.install().Changed, true)
	f.want(strings.Contains(f.read(profile), "permitir"), false)
	f.uninstall()
	f.want(strings.Contains(f.read(profile)+f.read(preferred), "zero"), false)

	// A broken profile is in the way only if the entry may be in it.
	write(t, profile, `{"servers": {"other": `)
	f.want(f.install().Path, preferred)
	f.uninstall()
	write(t, profile, `{"servers": {"zero": `)
	f.wantRefusal(profile, "not valid JSON")
}

func TestNotes(t *testing.T) {
	for _, test := range []struct{ client, name, config, note string }{
		{"codex", "zero", "[mcp_servers.zero]\nenabled = false", "turned off"},
		{"windsurf", "zero", `{"mcpServers": {"zero": {"disabled": true}}}`, "turned off"},
		{"claude-code", "zero", "{} // mine", "comments"},
		{"gemini", "zero", `{"mcp": {"allowed": ["other"]}}`, "mcp.allowed"},
		{"gemini", "zero_test", "", "underscore"},
	} {
		f := newFixture(t, test.client)
		f.entry.Name = test.name
		f.write(test.config)
		if notes := f.install().Notes; len(notes) != 1 || !strings.Contains(notes[0], test.note) {
			t.Errorf("%s: notes are %q, want one about %q", test.client, notes, test.note)
		}
	}
}
