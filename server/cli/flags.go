package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/result"
)

// options holds the value of every flag.
type options struct {
	org, spec, overlay, confirm string
	mutate, destroy             toggle
	toolsets                    []string
	refresh, timeout            time.Duration
	maxResult                   int
	demo, verbose, version      bool

	all, json         bool
	name              string
	print, writeToken bool
}

func (cmd command) flagSet(o *options) *pflag.FlagSet {
	flags := pflag.NewFlagSet("zero-mcp", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	// Commands with no server flags still check these.
	*o = options{confirm: string(server.ConfirmAuto), timeout: server.DefaultTimeout, maxResult: server.DefaultMaxResult}
	for _, add := range cmd.flags {
		add(o, flags)
	}
	if cmd.name == "" {
		flags.BoolVar(&o.version, "version", false, "print the version")
	}
	return flags
}

func (o *options) serverFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.org, "org", "", "act in the organisation `ORG` (required)")
	flags.VarPF(&o.mutate, "permitir-mutacao", "", "also offer what creates, changes, publishes and scales").NoOptDefVal = "true"
	flags.VarPF(&o.destroy, "permitir-destrutiva", "", "with it, also offer what deletes, cancels, rolls back and revokes").NoOptDefVal = "true"
	flags.StringVar(&o.spec, "spec", "", "the contract's `URL|FILE` (default: found from the base URL)")
	flags.StringVar(&o.overlay, "overlay", "", "an OpenAPI Overlay `FILE` to apply to the contract")
	flags.StringSliceVar(&o.toolsets, "toolsets", nil, "offer only the operations with these tags: `a,b`")
	flags.DurationVar(&o.refresh, "refresh", server.DefaultRefresh, "check the contract again every `D`; 0 is never")
	flags.StringVar(&o.confirm, "confirm", o.confirm, "`WHEN` to ask before a destructive call: auto, always, never")
	flags.IntVar(&o.maxResult, "max-result", o.maxResult, "cut a result at `N` bytes")
	flags.DurationVar(&o.timeout, "timeout", o.timeout, "give up on a call, retries included, after `D`")
	flags.BoolVar(&o.demo, "demo", false, "use the built-in stand-in API; needs no token, URL or --org")
	flags.BoolVar(&o.verbose, "verbose", false, "log each call to stderr, without its values")
}

// serverFlagsBut leaves out of the help the flags that a command has no use for.
// It still takes them, so that a server's arguments can be pasted after any command.
func serverFlagsBut(idle ...string) func(*options, *pflag.FlagSet) {
	return func(o *options, flags *pflag.FlagSet) {
		o.serverFlags(flags)
		for _, name := range idle {
			flags.Lookup(name).Hidden = true
		}
	}
}

func (o *options) allFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&o.all, "all", false, "also list what is withheld, and why")
}

func (o *options) jsonFlag(flags *pflag.FlagSet) { flags.BoolVar(&o.json, "json", false, "print JSON") }

func (o *options) nameFlag(flags *pflag.FlagSet) {
	flags.StringVar(&o.name, "name", "zero", "the entry's `NAME` in the client's config")
}

func (o *options) installFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&o.print, "print", false, "show the entry and write nothing")
	flags.BoolVar(&o.writeToken, "write-token", false, "store ZERO_TOKEN's value, in a file that only you can read")
}

// A toggle is a switch whose value may be a setting that a client left unexpanded, which is off.
type toggle bool

func (t *toggle) Set(value string) error {
	if value = setting(value); value == "" {
		value = "false"
	}
	on, err := strconv.ParseBool(value)
	*t = toggle(on)
	return err
}

func (t *toggle) String() string { return strconv.FormatBool(bool(*t)) }
func (*toggle) Type() string     { return "bool" }
func (*toggle) IsBoolFlag() bool { return true }

// setting returns a value without the space and the quotes around it, or "" if
// it is a placeholder that was not expanded: ${NAME}, $NAME, $env:NAME or %NAME%.
func setting(value string) string {
	value = strings.TrimSpace(strings.TrimPrefix(value, "\uFEFF"))
	if n := len(value); n >= 2 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
		value = strings.TrimSpace(value[1 : n-1])
	}
	isName := func(s string) bool { return s != "" && strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" }
	switch {
	case strings.HasPrefix(value, "${") && strings.HasSuffix(value, "}"),
		strings.HasPrefix(value, "$") && isName(strings.TrimPrefix(value[1:], "env:")),
		len(value) > 2 && value[0] == '%' && value[len(value)-1] == '%' && isName(value[1:len(value)-1]):
		return ""
	}
	return value
}

// fromHome expands a leading ~/, since no shell stands between a client and the server.
func fromHome(path string) string {
	rest, found := strings.CutPrefix(filepath.ToSlash(path), "~/")
	if home, err := os.UserHomeDir(); found && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}

// check tidies the values, and refuses those that cannot be right.
func (o *options) check() error {
	o.org, o.spec, o.overlay = setting(o.org), fromHome(setting(o.spec)), fromHome(setting(o.overlay))
	for i, name := range o.toolsets {
		o.toolsets[i] = setting(name)
	}
	o.toolsets = slices.DeleteFunc(o.toolsets, func(name string) bool { return name == "" })

	switch {
	case bool(o.destroy && !o.mutate):
		return usagef("--permitir-destrutiva needs --permitir-mutacao as well. Pass both, or neither")
	case strings.HasPrefix(o.org, "-"):
		return usagef("--org needs a value, and is followed by another flag. Write --org org_01...")
	case strings.Trim(o.org, ".") == "" && o.org != "", strings.ContainsFunc(o.org, func(r rune) bool { return r < ' ' || r == '/' || r == '\\' }):
		return usagef("--org is not an organisation's identifier, which looks like org_01... and has no slash")
	case !slices.Contains([]server.ConfirmMode{server.ConfirmAuto, server.ConfirmAlways, server.ConfirmNever}, server.ConfirmMode(o.confirm)):
		return usagef("--confirm is %q, and takes auto, always or never", o.confirm)
	case o.maxResult < result.MinBudget:
		return usagef("--max-result must be at least %d bytes", result.MinBudget)
	case o.timeout <= 0:
		return usagef("--timeout must be more than 0, such as 50s")
	case o.refresh < 0:
		return usagef("--refresh cannot be negative. Use 0 for never")
	}
	return nil
}

func (o *options) mode() policy.Level {
	switch {
	case bool(o.destroy):
		return policy.Destructive
	case bool(o.mutate):
		return policy.Mutate
	}
	return policy.Read
}

// flagError adds the fix to an error of the flag parser.
func flagError(err error, cmd command, flags *pflag.FlagSet) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name, dashes := unknown.GetSpecifiedName(), "--"
		if short := unknown.GetSpecifiedShortnames(); short != "" {
			name, _, _ = strings.Cut(short, "=")
			dashes = "-"
		}
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		return usagef("unknown flag %s%s.%s See %s --help", dashes, name, suggest(name, names, "--"), strings.TrimSpace("zero-mcp "+cmd.name))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag := invalid.GetFlag()
		wanted := map[string]string{"duration": "a time with its unit, such as 30s or 5m", "int": "a whole number, such as 40000", "bool": "true or false"}
		if want, ok := wanted[flag.Value.Type()]; ok {
			return usagef("--%s is %q, and takes %s", flag.Name, invalid.GetValue(), want)
		}
	}
	return usagef("%w. See %s --help", err, strings.TrimSpace("zero-mcp "+cmd.name))
}
