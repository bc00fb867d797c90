package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"zero-mcp/server/cli/internal/desktop"
	"zero-mcp/server/internal/source"
)

// entry returns the entry that starts this binary with the flags and the variables of this process.
func (in *invocation) entry(baseURL string) (desktop.Entry, error) {
	binary, err := os.Executable()
	if err != nil {
		return desktop.Entry{}, err
	}
	entry := desktop.Entry{Name: in.name, Command: binary, Args: in.serverArgs(), Demo: in.demo}
	if in.demo {
		return entry, nil
	}
	credentials := in.credentials()
	entry.BaseURL = baseURL
	entry.TokenFile = absolute(credentials.TokenFile)
	entry.ClientCert = absolute(credentials.ClientCert)
	entry.ClientKey = absolute(credentials.ClientKey)
	entry.NeedsHeaders = credentials.Headers != ""
	if in.writeToken {
		entry.Token = credentials.Token
		entry.Headers = credentials.Headers
	}
	if strings.HasPrefix(baseURL, "https:") || strings.HasPrefix(in.spec, "https:") {
		entry.Env = in.networkVariables()
	}
	return entry, nil
}

// serverArgs returns the server flags that were given, in the order of the help.
func (in *invocation) serverArgs() (args []string) {
	serving := commands()[0].flagSet(new(options))
	in.flags.VisitAll(func(f *pflag.Flag) {
		if f.Changed && serving.Lookup(f.Name) != nil {
			args = append(args, flagArgs(f)...)
		}
	})
	return args
}

// flagArgs returns the arguments that give a flag its present value.
func flagArgs(f *pflag.Flag) (args []string) {
	values := []string{f.Value.String()}
	if repeatable, ok := f.Value.(pflag.SliceValue); ok {
		values = repeatable.GetSlice()
	}
	for _, value := range slices.DeleteFunc(slices.Clone(values), isEmpty) {
		isPath := f.Name == "overlay" || f.Name == "spec" && !source.IsURL(value)
		switch {
		case isPath:
			args = append(args, "--"+f.Name, absolute(value))
		case f.Value.Type() != "bool":
			args = append(args, "--"+f.Name, value)
		case value == "true":
			args = append(args, "--"+f.Name)
		}
	}
	return args
}

// absolute returns a path that holds in whatever folder a client starts the server, or "" for none.
func absolute(path string) string {
	if path == "" {
		return ""
	}
	whole, _ := filepath.Abs(path) // empty only if the working folder is gone
	return cmp.Or(whole, path)
}

// networkVariables returns the settings for TLS and proxies, which a client does not pass on by itself.
func (in *invocation) networkVariables() map[string]string {
	env := map[string]string{}
	if file := in.Getenv("SSL_CERT_FILE"); file != "" {
		env["SSL_CERT_FILE"] = absolute(file)
	}
	for _, name := range []string{"HTTPS_PROXY", "NO_PROXY"} {
		value := cmp.Or(in.Getenv(name), in.Getenv(strings.ToLower(name)))
		switch {
		case strings.Contains(value, "@") && !in.writeToken:
			// A proxy's password is no more to be stored than the token.
			in.warnf("warning: %s has a password in it, so it is left out of the entry. "+
				"--write-token stores it too", name)
		case value != "":
			env[name] = value
		}
	}
	return env
}
