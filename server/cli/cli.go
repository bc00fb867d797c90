// Package cli is the command line: its commands, flags, messages and exit codes.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"zero-mcp/policy/secret"
	"zero-mcp/server"
	"zero-mcp/server/internal/catalogue"
)

// version is set by the release build.
var version = "dev"

// System is what a command takes from its process.
type System struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
}

// A command is one of the things that the binary does.
type command struct {
	name string // "" for serving
	// operands names what follows the command; one in brackets is optional.
	operands []string
	summary  string
	flags    []func(*options, *pflag.FlagSet)
	run      func(context.Context, *invocation) error
}

func commands() []command {
	type groups = []func(*options, *pflag.FlagSet)
	serving := (*options).serverFlags
	listing := serverFlagsBut("refresh", "confirm", "max-result", "verbose")
	drafting := serverFlagsBut("permitir-mutacao", "permitir-destrutiva", "toolsets", "refresh", "confirm", "max-result", "verbose")
	comparing := serverFlagsBut("org", "permitir-mutacao", "permitir-destrutiva", "spec", "toolsets", "refresh", "confirm", "max-result", "timeout", "demo", "verbose")
	return []command{
		{"", nil, "serve MCP on stdio", groups{serving}, serve},
		{"tools", nil, "list what the agent gets; --all adds what is withheld, and why", groups{listing, (*options).allFlag, (*options).jsonFlag}, tools},
		{"call", []string{"TOOL", "[JSON]"}, "make one call; JSON is its arguments, or - to read them from stdin", groups{serverFlagsBut("refresh")}, call},
		{"doctor", nil, "check the set-up, end to end", groups{serverFlagsBut("refresh", "confirm", "max-result"), (*options).jsonFlag}, runDoctor},
		{"diff", []string{"OLD", "NEW"}, "show what an agent gains and loses between two contracts", groups{comparing, (*options).jsonFlag}, runDiff},
		{"overlay", nil, "draft the missing labels, for a person to review", groups{drafting}, draftOverlay},
		{"install", []string{"CLIENT"}, "add the server to an agent client's config", groups{serving, (*options).nameFlag, (*options).installFlags}, install},
		{"uninstall", []string{"CLIENT"}, "remove the server from an agent client's config", groups{(*options).nameFlag}, uninstall},
		{"demo", nil, "take a short tour against a stand-in API", nil, runTour},
	}
}

// An invocation is a command with its parsed command line.
type invocation struct {
	System
	options
	flags    *pflag.FlagSet
	operands []string
	cleanups []func()
	// lost is the first error in writing to Stdout.
	lost error
}

// A usageError is the person's to fix by changing the command line or a variable.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is a failure that the command's own output has explained.
var errReported = errors.New("failed")

// Main runs the process's own command line, until it ends or is interrupted, and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	return Run(ctx, os.Args[1:], System{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv})
}

// Run runs a command line and returns its exit code: 0, 1 for a failure, or 2 for bad usage.
func Run(ctx context.Context, args []string, system System) int {
	// The live heap is a few megabytes, so the default would collect several times in a start and every few calls.
	if system.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	in := &invocation{System: system}
	err := in.dispatch(ctx, args)
	for _, cleanup := range slices.Backward(in.cleanups) {
		cleanup()
	}
	switch {
	case err == nil && in.lost == nil:
		return 0
	case err == nil, in.lost != nil && errors.Is(err, errReported):
		err = fmt.Errorf("the output was lost: %w", in.lost)
	case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)):
		err = errors.New("interrupted")
	}
	if !errors.Is(err, errReported) {
		message := err.Error()
		// A token typed in the wrong place is not repeated.
		if token := in.token(); len(token) >= shortToken {
			message = strings.ReplaceAll(message, token, secret.Marker)
		}
		in.warnf("%s", message)
	}
	if _, usage := errors.AsType[usageError](err); usage || errors.Is(err, catalogue.ErrToolset) || errors.Is(err, server.ErrUnknownTool) {
		return 2
	}
	return 1
}

func (in *invocation) dispatch(ctx context.Context, args []string) error {
	if slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "--token" || name == "-token"
	}) {
		return usagef("--token is refused: other programs can read a command line, and shells keep it in their history. Set ZERO_TOKEN instead")
	}
	if token := in.token(); len(token) >= shortToken && slices.ContainsFunc(args, func(arg string) bool {
		return strings.HasPrefix(arg, "--") && strings.HasSuffix(arg, "="+token) || arg == token
	}) {
		return usagef("the value of ZERO_TOKEN is among the arguments, where other programs can read it. Take it out: the variable is enough")
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	cmd, args, err := findCommand(args)
	if err != nil {
		return err
	}
	in.flags = cmd.flagSet(&in.options)
	switch err := in.flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		in.printf("%s", help(cmd))
		return nil
	case err != nil:
		// The command's own flags are unknown before it.
		if i := slices.IndexFunc(args, isCommand); cmd.name == "" && i >= 0 {
			return misplaced(args[i])
		}
		return flagError(err, cmd, in.flags)
	case in.version:
		in.printf("zero-mcp %s\n", version)
		return nil
	}
	in.operands = in.flags.Args()
	if err := cmd.checkOperands(in.operands); err != nil {
		return err
	}
	if err := in.check(); err != nil {
		return err
	}
	return cmd.run(ctx, in)
}

func findCommand(args []string) (command, []string, error) {
	all := commands()
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return all[0], args, nil
	}
	var names []string
	for _, cmd := range all[1:] {
		if cmd.name == args[0] {
			return cmd, args[1:], nil
		}
		names = append(names, cmd.name)
	}
	hint := suggest(args[0], names, "")
	if args[0] == "version" {
		hint = " Did you mean --version?"
	}
	return command{}, nil, usagef("unknown command %q.%s The commands are %s; with none, it serves", args[0], hint, strings.Join(names, ", "))
}

func isCommand(word string) bool {
	return slices.ContainsFunc(commands()[1:], func(c command) bool { return c.name == word })
}

func misplaced(name string) error {
	return usagef("flags follow the command: zero-mcp %s [flags]", name)
}

func (cmd command) checkOperands(operands []string) error {
	required := len(slices.DeleteFunc(slices.Clone(cmd.operands), func(o string) bool { return o[0] == '[' }))
	switch extra := operands[min(len(operands), len(cmd.operands)):]; {
	case len(operands) < required:
		return usagef("%s is missing. Usage: %s", cmd.operands[len(operands)], cmd.usage())
	case len(extra) == 0:
		return nil
	case cmd.name == "" && isCommand(extra[0]):
		return misplaced(extra[0])
	case extra[0] == "true" || extra[0] == "false":
		return usagef("unexpected %q: a switch stands alone, or takes its value after =", extra[0])
	case cmd.name == "call":
		return usagef(`too many arguments. Put the JSON in quotes: zero-mcp call TOOL '{"name": "value"}'`)
	}
	return usagef("too many arguments. Usage: %s", cmd.usage())
}

func suggest(typed string, names []string, prefix string) string {
	if closest := catalogue.Closest(typed, names); len(closest) > 0 {
		return " Did you mean " + prefix + closest[0] + "?"
	}
	return ""
}

// printf writes to Stdout. If that fails, so does the command, when it ends.
func (in *invocation) printf(format string, args ...any) {
	_, err := fmt.Fprintf(in.Stdout, format, args...)
	in.lost = cmp.Or(in.lost, err)
}

func (in *invocation) warnf(format string, args ...any) {
	_, _ = fmt.Fprintf(in.Stderr, logPrefix+format+"\n", args...) // there is nowhere else to report
}

const logPrefix = "zero-mcp: "

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	if !ok {
		return false
	}
	// Fd would put a pipe into blocking mode, so only a device is asked.
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && term.IsTerminal(int(f.Fd()))
}
