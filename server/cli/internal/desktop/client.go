// Package desktop adds the server to agent clients' config files, and takes it out again.
//
// [Find] gives a [Client] from the one table that says where each config is and how it refers to a
// variable. [Client.Install] and [Client.Uninstall] splice the file's text, so that whatever they
// do not own keeps its bytes, and parse the result to check it before they replace the file.
// They take turns through a lock, and an interrupted one leaves the config whole (file.go).
//
// The package prints nothing. Its errors are written for a person, and quote no value from a
// config, since any of them may be a secret.
package desktop

import (
	"fmt"
	"strings"
)

// A Client is a program that starts MCP servers from a config file.
type Client struct {
	Name      string // as typed on the command line
	Title     string // as its makers write it
	ToolLimit int    // the most tools that it takes, over all servers; 0 if it has no limit

	folder  folder
	file    string // below folder, with slashes
	format  format
	servers string // the top-level key that holds the entries

	// deprecated is another config that the client still reads. An entry there is updated and removed in place.
	deprecated *Client

	allowList []string // the path of a list that, if it is set, names the only servers to start

	reference  string // the format of a value that the client replaces with a variable's
	forwardKey string // or else the entry's list of variables to pass on
	inherits   bool   // the server also gets the client's whole environment

	expands        string // a pattern for the text that it would replace in a value
	expandsPercent bool   // on Windows, it also replaces %NAME% in variables

	typed        bool // entries say "type": "stdio"
	listsTools   bool // entries say which tools to offer
	needsServers bool // the file is for servers alone, so their key stays when it is empty
	strictJSON   bool // it cannot read comments or trailing commas
	refusesBOM   bool // it cannot read a file that starts with a byte-order mark
	noUnderscore bool // its permission rules end a server's name at the first underscore
}

func clients() []Client {
	const braces = `\$\{`
	return []Client{{
		Name: "claude-desktop", Title: "Claude Desktop",
		folder: claudeDesktopFolder, file: "claude_desktop_config.json",
		format: jsonFormat{}, servers: "mcpServers",
		strictJSON: true, refusesBOM: true,
	}, {
		Name: "claude-code", Title: "Claude Code",
		folder: movedBy("CLAUDE_CONFIG_DIR", ""), file: ".claude.json",
		format: jsonFormat{}, servers: "mcpServers",
		reference: "${%s}", expands: braces, inherits: true,
		typed: true, strictJSON: true,
	}, {
		Name: "cursor", Title: "Cursor", ToolLimit: 80,
		folder: Machine.home, file: ".cursor/mcp.json",
		format: jsonFormat{}, servers: "mcpServers",
		reference: "${env:%s}", expands: braces,
		typed: true, needsServers: true,
	}, {
		Name: "vscode", Title: "VS Code", ToolLimit: 128,
		folder: movedBy("COPILOT_HOME", ".copilot"), file: "mcp-config.json",
		format: jsonFormat{}, servers: "mcpServers",
		reference: "${%s}", expands: `\$[A-Za-z_{]`, inherits: true,
		typed: true, listsTools: true, needsServers: true,
		deprecated: &Client{
			Name: "vscode", Title: "VS Code",
			folder: Machine.appData, file: "Code/User/mcp.json",
			format: jsonFormat{}, servers: "servers",
			reference: "${env:%s}", expands: braces, inherits: true,
			typed: true, needsServers: true,
		},
	}, {
		Name: "codex", Title: "Codex",
		folder: movedBy("CODEX_HOME", ".codex"), file: "config.toml",
		format: tomlFormat{}, servers: "mcp_servers",
		forwardKey: "env_vars",
	}, {
		Name: "gemini", Title: "Gemini CLI",
		folder: movedBy("GEMINI_CLI_HOME", ""), file: ".gemini/settings.json",
		format: jsonFormat{}, servers: "mcpServers",
		reference: "$%s", expands: `\$[\w{]|\\\$`, expandsPercent: true,
		allowList: []string{"mcp", "allowed"}, noUnderscore: true, refusesBOM: true,
	}, {
		Name: "windsurf", Title: "Windsurf", ToolLimit: 100,
		folder: Machine.home, file: ".codeium/windsurf/mcp_config.json",
		format: jsonFormat{}, servers: "mcpServers",
		reference: "${env:%s}", expands: braces,
		needsServers: true,
	}}
}

// Names lists the clients that [Find] knows.
func Names() []string {
	var names []string
	for _, c := range clients() {
		names = append(names, c.Name)
	}
	return names
}

// Find returns the client with that name, in any letter case.
func Find(name string) (Client, error) {
	for _, c := range clients() {
		if strings.EqualFold(c.Name, strings.TrimSpace(name)) {
			return c, nil
		}
	}
	return Client{}, fmt.Errorf("unknown client %q. Choose one of: %s", name, strings.Join(Names(), ", "))
}

// PassesToken reports whether the client can take ZERO_TOKEN and ZERO_HEADERS from its own
// environment. One that cannot needs their values in the entry, or [Entry.TokenFile].
func (c Client) PassesToken() bool {
	return c.reference != "" || c.forwardKey != ""
}
