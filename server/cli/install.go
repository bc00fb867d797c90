package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"zero-mcp/policy/secret"
	"zero-mcp/server"
	"zero-mcp/server/cli/internal/desktop"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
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
	entry, err := in.entry(config)
	if err != nil {
		return err
	}
	snippet, err := client.Snippet(entry)
	if err != nil || in.print {
		in.printf("%s", snippet)
		return err
	}
	if strings.Contains(entry.Command, "go-build") {
		return errors.New("this binary was built by `go run`, and will be deleted. Nothing was changed. Run `go install .`, then install with that binary")
	}

	// An API that is out of reach now may be there when the client starts. A wrong file or toolset will not be.
	c, err := server.New(config).Load(ctx)
	if errors.Is(err, catalogue.ErrToolset) || err != nil && (config.Source.IsFile() || ctx.Err() != nil) {
		return fmt.Errorf("%w. Nothing was changed", err)
	} else if err != nil {
		in.warnf("the tools could not be counted: %v", err)
	}
	change, err := client.Install(in.machine(), entry)
	if err != nil {
		return err
	}

	done := "Added %q to %s"
	if change.Existed {
		done = "Updated %q in %s"
	}
	in.report(change, fmt.Sprintf(done, in.name, client.Title), fmt.Sprintf("%s already has %q as it should be", client.Title, in.name))
	in.printf("The agent acts in %s. Mode: %s.\n", in.org, config.Mode.Allows())
	switch {
	case entry.Token != "":
		in.printf("The token is stored in that file, which only you can read.\n")
	case change.OwnReference:
		in.printf("The token is not stored: the entry keeps your own reference to it.\n")
	case !entry.Demo:
		in.printf("The token is not stored: %s must be started with ZERO_TOKEN set. If it is not, run this again with --write-token.\n", client.Title)
	}
	in.printf("Restart %s to use it.\n", client.Title)
	if c != nil && client.ToolLimit > 0 && len(c.Offered()) > client.ToolLimit {
		in.warnf("warning: %s takes %d tools over all its servers, and this mode has %d. Narrow them, for example with --toolsets %s (`zero-mcp tools` lists them all)",
			client.Title, client.ToolLimit, len(c.Offered()), strings.Join(c.ToolsetsWithin(client.ToolLimit), ","))
	}
	return nil
}

// entry returns the entry that starts this binary with the server flags that were given.
func (in *invocation) entry(config server.Config) (desktop.Entry, error) {
	binary, errBinary := os.Executable()
	args, errArgs := in.serverArgs()
	err := errors.Join(errBinary, errArgs)
	entry := desktop.Entry{Name: in.name, Command: binary, Args: args, Demo: in.demo}
	if in.demo {
		return entry, err
	}
	entry.BaseURL = config.Client.BaseURL()
	if in.writeToken {
		entry.Token = in.token()
	}
	if strings.HasPrefix(entry.BaseURL, "https:") || strings.HasPrefix(in.spec, "https:") {
		entry.Env = in.networkVariables()
	}
	return entry, err
}

// serverArgs returns the server flags that were given. Paths are absolute, since a client
// starts the server in a folder of its own choosing.
func (in *invocation) serverArgs() (args []string, err error) {
	serving := commands()[0].flagSet(new(options))
	in.flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed || serving.Lookup(f.Name) == nil {
			return
		}
		values := []string{f.Value.String()}
		if repeatable, ok := f.Value.(pflag.SliceValue); ok {
			values = repeatable.GetSlice()
		}
		for _, value := range slices.DeleteFunc(values, isEmpty) {
			if f.Name == "overlay" || f.Name == "spec" && !source.IsURL(value) {
				absolute, errPath := filepath.Abs(value)
				value = absolute
				err = errors.Join(err, errPath)
			}
			if f.Value.Type() != "bool" {
				args = append(args, "--"+f.Name, value)
			} else if value == "true" {
				args = append(args, "--"+f.Name)
			}
		}
	})
	return args, err
}

// networkVariables returns the settings for TLS and proxies, which a client does not pass on by itself.
func (in *invocation) networkVariables() map[string]string {
	env := map[string]string{}
	if file := in.Getenv("SSL_CERT_FILE"); file != "" {
		absolute, _ := filepath.Abs(file) // empty only if the working folder is gone
		env["SSL_CERT_FILE"] = cmp.Or(absolute, file)
	}
	for _, name := range []string{"HTTPS_PROXY", "NO_PROXY"} {
		value := cmp.Or(in.Getenv(name), in.Getenv(strings.ToLower(name)))
		// A proxy's password is no more to be stored or shown than the token.
		switch at := strings.LastIndex(value, "@"); {
		case at >= 0 && !in.writeToken:
			in.warnf("warning: %s has a password in it, so it is left out of the entry. --write-token stores it too", name)
		case at >= 0 && in.print:
			env[name] = secret.Marker + value[at:]
		case value != "":
			env[name] = value
		}
	}
	return env
}

func uninstall(_ context.Context, in *invocation) error {
	client, err := in.client()
	if err != nil {
		return err
	}
	change, err := client.Uninstall(in.machine(), in.name)
	if err == nil {
		in.report(change, fmt.Sprintf("Removed %q from %s", in.name, client.Title), fmt.Sprintf("%s has no %q to remove", client.Title, in.name))
	}
	return err
}

func (in *invocation) report(change desktop.Change, changed, unchanged string) {
	if !change.Changed {
		changed = unchanged
	}
	in.printf("%s: %s\n", changed, change.Path)
	if change.Backup != "" {
		in.printf("The earlier file is kept as %s\n", change.Backup)
	}
	for _, note := range change.Notes {
		in.printf("%s\n", note)
	}
}
