package cli

import (
	"context"
	"slices"
	"strings"

	"zero-mcp/server/internal/catalogue"
)

// A command is one of the things that the binary does.
type command struct {
	name string // "" for serving
	// operands names what follows the command; one in brackets is optional.
	operands []string
	summary  string
	flags    []flagGroup
	run      func(context.Context, *invocation) error
}

// commands returns every command, with serving first.
func commands() []command {
	// The groups of server flags, by what they are for.
	const (
		serving  = "http refresh "
		calling  = "confirm max-result verbose "
		finding  = "org spec timeout demo "
		choosing = "permitir-mutacao permitir-destrutiva toolsets tools exclude-tools "
	)
	return []command{{
		summary: "serve MCP on stdio",
		flags:   []flagGroup{(*options).serverFlags, (*options).httpFlag, (*options).versionFlag},
		run:     serve,
	}, {
		name:     "tools",
		operands: []string{"[NAME]"},
		summary:  "list what the agent gets, or show one tool in full",
		flags:    []flagGroup{serverFlagsBut(serving + calling), (*options).allFlag, (*options).jsonFlag},
		run:      tools,
	}, {
		name:     "call",
		operands: []string{"TOOL", "[JSON]"},
		summary:  "make one call; JSON is its arguments, or - to read them from stdin",
		flags:    []flagGroup{serverFlagsBut(serving)},
		run:      call,
	}, {
		name:    "doctor",
		summary: "check the set-up, end to end",
		flags:   []flagGroup{serverFlagsBut(serving + "confirm max-result"), (*options).jsonFlag},
		run:     runDoctor,
	}, {
		name:     "diff",
		operands: []string{"OLD", "NEW"},
		summary:  "show what an agent gains and loses between two contracts",
		flags:    []flagGroup{serverFlagsBut(serving + calling + choosing + finding), (*options).jsonFlag},
		run:      runDiff,
	}, {
		name:    "overlay",
		summary: "draft the missing labels, for a person to review",
		flags:   []flagGroup{serverFlagsBut(serving + calling + choosing)},
		run:     draftOverlay,
	}, {
		name:     "install",
		operands: []string{"CLIENT"},
		summary:  "add the server to an agent client's config",
		flags:    []flagGroup{serverFlagsBut("http"), (*options).nameFlag, (*options).installFlags},
		run:      install,
	}, {
		name:     "uninstall",
		operands: []string{"CLIENT"},
		summary:  "remove the server from an agent client's config",
		flags:    []flagGroup{(*options).nameFlag},
		run:      uninstall,
	}, {
		name:    "demo",
		summary: "take a short tour against a stand-in API",
		run:     runTour,
	}}
}

// findCommand returns the command that a command line starts with, and the rest of the line.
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
	return command{}, nil, usagef("unknown command %q.%s The commands are %s; with none, it serves",
		args[0], hint, strings.Join(names, ", "))
}

func isCommand(word string) bool {
	return slices.ContainsFunc(commands()[1:], func(c command) bool { return c.name == word })
}

func misplaced(name string) error {
	return usagef("flags follow the command: zero-mcp %s [flags]", name)
}

func (cmd command) checkOperands(operands []string) error {
	if len(operands) < len(cmd.operands) {
		next := cmd.operands[len(operands)]
		if strings.HasPrefix(next, "[") {
			return nil
		}
		return usagef("%s is missing. Usage: %s", next, cmd.usage())
	}
	extra := operands[len(cmd.operands):]
	switch {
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
