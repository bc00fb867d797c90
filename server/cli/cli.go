// Package cli is the command line: its commands, flags, messages and exit codes.
//
// [Run] finds the command in the table of command.go, parses its flags (flags.go) and runs it. Most
// commands start by turning the flags and the variables (environment.go) into a server's configuration
// (setup.go). A command returns an error and never exits: Run prints it, without the token, and
// chooses the exit code. [Main] adds what belongs to a whole process: signals and the garbage collector.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"zero-mcp/server"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/jq"
)

// version is set by the release build.
var version = "dev"

// System is what a command takes from its process.
type System struct {
	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer
	Getenv func(string) string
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
	// The server starts this program again to run an agent's jq program within bounds.
	if slices.Equal(os.Args[1:], []string{jq.WorkerArgument}) {
		return jq.Serve(os.Stdin, os.Stdout)
	}
	steerCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	return Run(ctx, os.Args[1:], System{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv})
}

// Run runs a command line and returns its exit code: 0, 1 for a failure, or 2 for bad usage.
func Run(ctx context.Context, args []string, system System) int {
	in := &invocation{System: system}
	err := in.dispatch(ctx, args)
	for _, cleanup := range slices.Backward(in.cleanups) {
		cleanup()
	}
	unsaid := err == nil || errors.Is(err, errReported)
	switch {
	case unsaid && in.lost != nil:
		err = fmt.Errorf("the output was lost: %w", in.lost)
	case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)):
		err = errors.New("interrupted")
	}
	if err != nil && !errors.Is(err, errReported) {
		in.warnf("%s", in.scrub(err.Error()))
	}
	return exitCode(err)
}

func exitCode(err error) int {
	_, usage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case usage, errors.Is(err, catalogue.ErrChoice), errors.Is(err, server.ErrUnknownTool):
		return 2
	}
	return 1
}

func (in *invocation) dispatch(ctx context.Context, args []string) error {
	if err := in.refuseSecretsIn(args); err != nil {
		return err
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	cmd, args, err := findCommand(args)
	if err != nil {
		return err
	}
	in.flags = cmd.flagSet(&in.options)
	err = parseFlags(in.flags, args)
	switch {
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
	in.tidy()
	if err := cmp.Or(cmd.checkOperands(in.operands), in.check()); err != nil {
		return err
	}
	return cmd.run(ctx, in)
}

// refuseSecretsIn refuses a command line that has the token or the secret of --http in it.
func (in *invocation) refuseSecretsIn(args []string) error {
	secrets := in.secrets()
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		if name == "--token" || name == "-token" {
			return usagef("--token is refused: other programs can read a command line, " +
				"and shells keep it in their history. Set ZERO_TOKEN instead")
		}
		if !strings.HasPrefix(name, "--") {
			value = arg
		}
		for _, s := range secrets {
			if s.IsToken(value) {
				return usagef("the value of %s is among the arguments, where other programs can read it. "+
					"Take it out: the variable is enough", s.variable)
			}
		}
	}
	return nil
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
