package cli

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"syscall"

	"zero-mcp/server"
	"zero-mcp/server/cli/internal/tour"
	"zero-mcp/server/mcpserver"
)

func serve(ctx context.Context, in *invocation) error {
	if err := mcpserver.CheckAddress(in.http); in.http != "" && err != nil {
		return usagef("--http %w", err)
	}
	config, err := in.config(false)
	if err != nil {
		return err
	}
	// A client that closes stderr must not kill the server.
	signal.Ignore(syscall.SIGPIPE)
	if in.http != "" {
		return serveHTTP(ctx, in, config)
	}
	return serveStdio(ctx, in, config)
}

func serveStdio(ctx context.Context, in *invocation, config server.Config) error {
	if isTerminal(in.Stdin) {
		in.warnf("this is an MCP server, and it is waiting for an agent client on stdin. Press Ctrl-C to stop it, " +
			"then try `zero-mcp doctor`, `zero-mcp tools` or `zero-mcp install CLIENT`")
	}
	err := mcpserver.ServeStdio(ctx, server.New(config), in.Stdin, in.Stdout)
	if errors.Is(err, syscall.EPIPE) {
		return nil // a client that closes stdout has left
	}
	return err
}

func serveHTTP(ctx context.Context, in *invocation, config server.Config) error {
	secret, err := httpSecret(in, config)
	if err != nil {
		return usagef("ZERO_MCP_SECRET %w. --http needs it: set it to %d or more random characters, "+
			"such as the output of `openssl rand -hex 24`, and have each client send it as a bearer token",
			err, mcpserver.MinSecret)
	}
	listener, err := mcpserver.Listen(in.http)
	if err != nil {
		return fmt.Errorf("--http: %w. Choose another port, or 0 for any that is free", err)
	}
	in.warnf("serving MCP at http://%s%s", listener.Addr(), mcpserver.Path)
	return mcpserver.ServeHTTP(ctx, server.New(config), listener, secret)
}

// httpSecret reads ZERO_MCP_SECRET, and has it redacted like the token. An error continues the variable's name.
func httpSecret(in *invocation, config server.Config) (mcpserver.Secret, error) {
	value := setting(in.Getenv("ZERO_MCP_SECRET"))
	if value == "" {
		return mcpserver.Secret{}, errors.New("is not set")
	}
	if config.Client.Scrub(value, "") != value {
		return mcpserver.Secret{}, errors.New("holds a credential of the API, which clients must not be given")
	}
	config.Client.Hide(value)
	return mcpserver.NewSecret(value)
}

func runTour(ctx context.Context, in *invocation) error { return tour.Run(ctx, in.Stdout, version) }
