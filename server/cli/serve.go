package cli

import (
	"context"
	"errors"
	"os/signal"
	"syscall"

	"zero-mcp/server"
	"zero-mcp/server/cli/internal/tour"
	"zero-mcp/server/mcpserver"
	"zero-mcp/server/mcpserver/stdio"
)

func serve(ctx context.Context, in *invocation) error {
	config, err := in.config(false)
	if err != nil {
		return err
	}
	if isTerminal(in.Stdin) {
		in.warnf("this is an MCP server, and it is waiting for an agent client on stdin. Press Ctrl-C to stop it, " +
			"then try `zero-mcp doctor`, `zero-mcp tools` or `zero-mcp install CLIENT`")
	}
	// A client that closes stderr must not kill the server, and one that closes stdout has left.
	signal.Ignore(syscall.SIGPIPE)
	if err := mcpserver.Serve(ctx, server.New(config), stdio.Transport{In: in.Stdin, Out: in.Stdout}); !errors.Is(err, syscall.EPIPE) {
		return err
	}
	return nil
}

func runTour(ctx context.Context, in *invocation) error { return tour.Run(ctx, in.Stdout, version) }
