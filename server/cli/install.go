package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"zero-mcp/server"
	"zero-mcp/server/cli/internal/desktop"
	"zero-mcp/server/internal/catalogue"
)

func (in *invocation) machine() desktop.Machine {
	return desktop.Machine{OS: runtime.GOOS, Getenv: in.Getenv}
}

// client returns the client that the command line names, if --name suits it.
func (in *invocation) client() (desktop.Client, error) {
	client, err := desktop.Find(in.operands[0])
	if err := cmp.Or(err, desktop.CheckName(in.name)); err != nil {
		return client, usageError{err}
	}
	return client, nil
}

func install(ctx context.Context, in *invocation) error {
	client, err := in.client()
	if err != nil {
		return err
	}
	if in.http != "" {
		return usagef("install writes an entry that starts the server on stdio, so it takes no --http. " +
			"Nothing was changed. Leave the flag out, or give the client the server's URL yourself")
	}
	config, err := in.config(false)
	if err != nil {
		return err
	}
	entry, err := in.entry(config.Client.BaseURL())
	if err != nil {
		return err
	}
	entry = client.WithStored(in.machine(), entry)
	snippet, err := client.Snippet(entry)
	if err != nil || in.print {
		in.printf("%s", snippet)
		return err
	}
	if strings.Contains(entry.Command, "go-build") {
		return errors.New("this binary was built by `go run`, and will be deleted. Nothing was changed. " +
			"Run `go install .`, then install with that binary")
	}

	c, err := server.New(config).Load(ctx)
	if err != nil {
		// An API that is out of reach now may be there when the client starts. A wrong file or toolset will not be.
		if errors.Is(err, catalogue.ErrChoice) || config.Source.IsFile() || ctx.Err() != nil {
			return fmt.Errorf("%w. Nothing was changed", err)
		}
		in.warnf("the tools could not be counted: %v", err)
	}
	change, err := client.Install(in.machine(), entry)
	if err != nil {
		return err
	}

	switch {
	case !change.Changed:
		in.report(change, "%s already has %q as it should be", client.Title, in.name)
	case change.Existed:
		in.report(change, "Updated %q in %s", in.name, client.Title)
	default:
		in.report(change, "Added %q to %s", in.name, client.Title)
	}
	in.printf("The agent acts in %s. Mode: %s.\n", in.org, config.Mode.Allows())
	in.reportCredentials(client, entry, change)
	in.printf("Restart %s to use it.\n", client.Title)
	if c != nil {
		in.warnOfToolLimit(client, c)
	}
	return nil
}

func (in *invocation) reportCredentials(client desktop.Client, entry desktop.Entry, change desktop.Change) {
	const mustBeSet = "%s must be started with %s set. If it is not, run this again with --write-token.\n"
	const kept = "The entry keeps the %s that it stored%s. " +
		"To store a new value, add --write-token; to store none, uninstall it first.\n"
	given := in.credentials()
	switch {
	case entry.Demo:
	case entry.TokenFile != "":
		in.printf("The token is not stored: the server reads it from %s\n", entry.TokenFile)
	case entry.Token != "" && !in.writeToken:
		in.printf(kept, "token", unlike("ZERO_TOKEN", given.Token, entry.Token))
	case entry.Token != "":
		in.printf("The token is stored in that file, which only you can read.\n")
	case change.OwnReference:
		in.printf("The token is not stored: the entry keeps your own reference to it.\n")
	default:
		in.printf("The token is not stored: "+mustBeSet, client.Title, "ZERO_TOKEN")
	}
	switch {
	case entry.Headers != "" && !in.writeToken:
		in.printf(kept, "headers", unlike("ZERO_HEADERS", given.Headers, entry.Headers))
	case entry.Headers != "":
		in.printf("The headers are stored in the config, which only you can read.\n")
	case entry.NeedsHeaders:
		in.printf("The headers are not stored: "+mustBeSet, client.Title, "ZERO_HEADERS")
	}
}

// unlike returns a clause that says that a stored value is not the variable's, or "" if it is.
func unlike(variable, given, stored string) string {
	if given == stored {
		return ""
	}
	return ", and not the present value of " + variable
}

func (in *invocation) warnOfToolLimit(client desktop.Client, c *catalogue.Catalogue) {
	limit := client.ToolLimit
	offered := len(c.Offered())
	if limit == 0 || offered <= limit {
		return
	}
	in.warnf("warning: %s takes %d tools over all its servers, and this mode has %d. "+
		"Narrow them, for example with --toolsets %s (`zero-mcp tools` lists them all)",
		client.Title, limit, offered, strings.Join(c.ToolsetsWithin(limit), ","))
}

func uninstall(_ context.Context, in *invocation) error {
	client, err := in.client()
	if err != nil {
		return err
	}
	change, err := client.Uninstall(in.machine(), in.name)
	switch {
	case err != nil:
		return err
	case change.Changed:
		in.report(change, "Removed %q from %s", in.name, client.Title)
	default:
		in.report(change, "%s has no %q to remove", client.Title, in.name)
	}
	return nil
}

// report says what was done, where, and what else the person should know of it.
func (in *invocation) report(change desktop.Change, format string, args ...any) {
	in.printf("%s: %s\n", fmt.Sprintf(format, args...), change.Path)
	if change.Backup != "" {
		in.printf("The earlier file is kept as %s\n", change.Backup)
	}
	for _, note := range change.Notes {
		in.printf("%s\n", note)
	}
}
