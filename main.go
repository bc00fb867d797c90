// Command zero-mcp gives AI agents the API of the Zero platform as MCP tools.
package main

import (
	"os"

	"zero-mcp/server/cli"
)

func main() {
	os.Exit(cli.Main())
}
