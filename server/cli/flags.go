package cli

import (
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/result"
)

// options holds the value of every flag.
type options struct {
	org          string
	mutate       toggle
	destroy      toggle
	spec         string
	overlays     []string
	toolsets     []string
	tools        []string
	excludeTools []string
	refresh      time.Duration
	confirm      string
	maxResult    int
	timeout      time.Duration
	demo         bool
	verbose      bool

	http       string
	version    bool
	all        bool
	json       bool
	name       string
	print      bool
	writeToken bool
}

// A flagGroup adds some flags to a command.
type flagGroup func(*options, *pflag.FlagSet)

func (cmd command) flagSet(o *options) *pflag.FlagSet {
	flags := pflag.NewFlagSet("zero-mcp", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	// Commands with no server flags still check these.
	*o = options{
		confirm:   string(server.ConfirmAuto),
		timeout:   server.DefaultTimeout,
		maxResult: server.DefaultMaxResult,
	}
	for _, add := range cmd.flags {
		add(o, flags)
	}
	return flags
}

// serverFlags are those that a client's entry can have.
func (o *options) serverFlags(flags *pflag.FlagSet) {
	toggleVar := func(value *toggle, name, usage string) {
		flags.VarPF(value, name, "", usage).NoOptDefVal = "true"
	}
	flags.StringVar(&o.org, "org", "", "act in the organisation `ORG` (required)")
	toggleVar(&o.mutate, "permitir-mutacao", "also offer what creates, changes, publishes and scales")
	toggleVar(&o.destroy, "permitir-destrutiva", "with it, also offer what deletes, cancels, rolls back and revokes")
	flags.StringVar(&o.spec, "spec", "", "the contract's `URL|FILE` (default: found from the base URL)")
	flags.StringArrayVar(&o.overlays, "overlay", nil, "apply this OpenAPI Overlay `FILE`; repeat it for more, in order")
	flags.Var((*list)(&o.toolsets), "toolsets", "offer only the operations with these tags: `a,b`")
	flags.Var((*list)(&o.tools), "tools", "offer only the tools that match these `GLOBS`, such as '*_list,*_get'")
	flags.Var((*list)(&o.excludeTools), "exclude-tools", "leave out the tools that match these `GLOBS`")
	flags.DurationVar(&o.refresh, "refresh", server.DefaultRefresh, "check the contract again every `D`; 0 is never")
	flags.StringVar(&o.confirm, "confirm", o.confirm, "`WHEN` to ask before a destructive call: auto, always, never")
	flags.IntVar(&o.maxResult, "max-result", o.maxResult, "cut a result at `N` bytes")
	flags.DurationVar(&o.timeout, "timeout", o.timeout, "give up on a call, retries included, after `D`")
	flags.BoolVar(&o.demo, "demo", false, "use the built-in stand-in API; needs no token, URL or --org")
	flags.BoolVar(&o.verbose, "verbose", false, "log each call to stderr, without its values")
}

// serverFlagsBut leaves out of the help the flags that a command has no use for.
// It still takes them, so that a server's arguments can be pasted after any command.
func serverFlagsBut(unused string) flagGroup {
	return func(o *options, flags *pflag.FlagSet) {
		o.serverFlags(flags)
		o.httpFlag(flags)
		for name := range strings.FieldsSeq(unused) {
			flags.Lookup(name).Hidden = true
		}
	}
}

func (o *options) httpFlag(flags *pflag.FlagSet) {
	flags.StringVar(&o.http, "http", "",
		"serve at /mcp on this loopback `HOST:PORT`, not on stdio; needs ZERO_MCP_SECRET")
}

func (o *options) versionFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&o.version, "version", false, "print the version")
}

func (o *options) allFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&o.all, "all", false, "also list what is withheld, and why")
}

func (o *options) jsonFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&o.json, "json", false, "print JSON")
}

func (o *options) nameFlag(flags *pflag.FlagSet) {
	flags.StringVar(&o.name, "name", "zero", "the entry's `NAME` in the client's config")
}

func (o *options) installFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&o.print, "print", false, "show the entry and write nothing")
	flags.BoolVar(&o.writeToken, "write-token", false,
		"store the values of ZERO_TOKEN and ZERO_HEADERS, in a file that only you can read")
}

// parseFlags refuses a flag that is given twice with different values, since one of them would be lost unseen.
func parseFlags(flags *pflag.FlagSet, args []string) error {
	earlier := map[string]string{}
	return flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		_, repeatable := flag.Value.(pflag.SliceValue)
		before, repeated := earlier[flag.Name]
		unset := setting(value) == ""
		if repeated && unset {
			return nil
		}
		if err := flags.Set(flag.Name, value); err != nil {
			return err
		}
		if repeatable || unset {
			return nil
		}
		now := setting(flag.Value.String())
		if repeated && now != before {
			return repeatedFlag(flag)
		}
		earlier[flag.Name] = now
		return nil
	})
}

func repeatedFlag(flag *pflag.Flag) error {
	fix := "Keep one"
	if _, isList := flag.Value.(*list); isList {
		fix = "Give it once, with commas between the names"
	}
	return usagef("--%s is given twice, with different values. %s", flag.Name, fix)
}

// tidy drops what surrounds the values, and those that are placeholders.
func (o *options) tidy() {
	o.org = setting(o.org)
	o.http = setting(o.http)
	o.spec = pathSetting(o.spec)
	for i, file := range o.overlays {
		o.overlays[i] = pathSetting(file)
	}
	o.overlays = slices.DeleteFunc(o.overlays, isEmpty)
}

// check refuses the values that cannot be right.
func (o *options) check() error {
	confirmModes := []server.ConfirmMode{server.ConfirmAuto, server.ConfirmAlways, server.ConfirmNever}
	switch {
	case bool(o.destroy && !o.mutate):
		return usagef("--permitir-destrutiva needs --permitir-mutacao as well. Pass both, or neither")
	case strings.HasPrefix(o.org, "-"):
		return usagef("--org needs a value, and is followed by another flag. Write --org org_01...")
	case o.org != "" && !isPathSegment(o.org):
		return usagef("--org is not an organisation's identifier, which looks like org_01... and has no slash")
	case !slices.Contains(confirmModes, server.ConfirmMode(o.confirm)):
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

func isPathSegment(value string) bool {
	onlyDots := strings.Trim(value, ".") == ""
	unfit := func(r rune) bool { return r < ' ' || r == '/' || r == '\\' }
	return !onlyDots && !strings.ContainsFunc(value, unfit)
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
	if _, explained := errors.AsType[usageError](err); explained {
		return err
	}
	seeHelp := "See " + strings.TrimSpace("zero-mcp "+cmd.name) + " --help"
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed := "--" + unknown.GetSpecifiedName()
		if short := unknown.GetSpecifiedShortnames(); short != "" {
			typed, _, _ = strings.Cut("-"+short, "=")
		}
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		return usagef("unknown flag %s.%s %s", typed, suggest(strings.TrimLeft(typed, "-"), names, "--"), seeHelp)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag := invalid.GetFlag()
		wanted := map[string]string{
			"duration": "a time with its unit, such as 30s or 5m",
			"int":      "a whole number, such as 40000",
			"bool":     "true or false",
		}
		if want, ok := wanted[flag.Value.Type()]; ok {
			return usagef("--%s is %q, and takes %s", flag.Name, invalid.GetValue(), want)
		}
	}
	return usagef("%w. %s", err, seeHelp)
}
