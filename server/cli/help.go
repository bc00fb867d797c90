package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"zero-mcp/server/cli/internal/desktop"
)

func (cmd command) usage() string {
	if cmd.name == "" {
		return "zero-mcp --org ORG [flags]"
	}
	return strings.Join(append([]string{"zero-mcp", cmd.name}, cmd.operands...), " ")
}

const introduction = `zero-mcp gives an AI agent the Zero API as MCP tools.
It is read-only unless a flag says otherwise.

`

const environmentHelp = `
Environment:
  ZERO_API_BASE_URL   the API's address; production is https://api.zero.nnumbers.com.br
  ZERO_TOKEN          the same token as the Zero CLI's
  ZERO_TOKEN_FILE     in its place, a file that holds the token; it is read again when it changes
  ZERO_HEADERS        lines of "Name: value" for a gateway in front of the API
  ZERO_CLIENT_CERT    a PEM certificate, for mutual TLS
  ZERO_CLIENT_KEY     its key, unless the certificate's file holds that too
  ZERO_MCP_SECRET     with --http, the bearer token that callers must send; 24 characters or more

Examples:
  zero-mcp demo
  zero-mcp tools --demo --all
  zero-mcp call zero_projects_list '{"_fields": ["items.name"]}' --demo
  zero-mcp doctor --org org_01...
  zero-mcp install cursor --org org_01... --permitir-mutacao

Flags follow the command; zero-mcp COMMAND --help lists its own.
Exit codes: 0, 1 for a failure, 2 for bad usage.
`

func help(cmd command) string {
	var b strings.Builder
	shown := []command{cmd}
	if cmd.name == "" {
		b.WriteString(introduction)
		shown = commands()
	}
	b.WriteString("Usage:\n")
	for _, c := range shown {
		fmt.Fprintf(&b, "  %-28s %s\n", c.usage(), c.summary)
	}
	if len(cmd.operands) > 0 && cmd.operands[0] == "CLIENT" {
		fmt.Fprintf(&b, "\nClients: %s\n", strings.Join(desktop.Names(), ", "))
	}
	if flags := cmd.flagSet(new(options)); flags.HasFlags() {
		b.WriteString("\nFlags:\n")
		flags.VisitAll(func(f *pflag.Flag) { b.WriteString(flagHelp(f)) })
	}
	if cmd.name == "" {
		b.WriteString(environmentHelp)
	}
	return b.String()
}

// flagHelp returns a flag's line, or "" for a hidden one.
func flagHelp(f *pflag.Flag) string {
	if f.Hidden {
		return ""
	}
	value, usage := pflag.UnquoteUsage(f)
	switch {
	case f.Value.Type() == "bool":
		value = ""
	case f.DefValue != "" && f.DefValue != "[]":
		usage += " (default " + f.DefValue + ")"
	}
	return fmt.Sprintf("  %-23s %s\n", "--"+f.Name+" "+value, usage)
}
