package args

import (
	"cmp"
	"strconv"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

const maxArgument = 64

// nameArguments gives each argument a safe name of its own.
func (s *Signature) nameArguments() {
	taken := make(map[string]bool, len(s.Arguments))
	for turn := range lastTurn + 1 {
		for i := range s.Arguments {
			arg := &s.Arguments[i]
			if arg.Name != "" || arg.turn() != turn {
				continue
			}
			arg.Name = freeName(*arg, taken)
			s.Root.Properties[i].Name = arg.Name
			taken[arg.Name] = true
		}
	}
}

const lastTurn = 3

// turn says who chooses a name first: the body, then the path, then the other names that are safe as they are.
func (a Argument) turn() int {
	switch {
	case a.Kind == WholeBody:
		return 0
	case !safeArgument(a.Wire):
		return lastTurn
	case a.Kind == Parameter && a.Param.In == spec.InPath:
		return 1
	}
	return 2
}

// freeName returns an argument's name, with its location or a number after it if another has that name.
func freeName(arg Argument, taken map[string]bool) string {
	base := argumentName(cmp.Or(arg.Wire, "query"))
	if taken[base] && arg.Kind == Parameter {
		base = argumentName(base + "_" + string(arg.Param.In))
	}
	name := base
	for n := 2; taken[name]; n++ {
		name = argumentName(base + "_" + strconv.Itoa(n))
	}
	return name
}

func unsafeInArgument(r rune) bool {
	isAlphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	return !isAlphanumeric && r != '_' && r != '.' && r != '-'
}

func safeArgument(name string) bool {
	return name != "" && len(name) <= maxArgument && !strings.ContainsFunc(name, unsafeInArgument)
}

var operatorNames = strings.NewReplacer("<=", " lte ", ">=", " gte ", "<", " lt ", ">", " gt ", "!=", " ne ")

// argumentName returns a spelling of a name that every client accepts: ids[] is ids, created< is created_lt.
func argumentName(name string) string {
	if safeArgument(name) {
		return name
	}
	spelled := operatorNames.Replace(lexicon.WithoutAccents(name))
	safe := strings.Join(strings.FieldsFunc(spelled, unsafeInArgument), "_")
	if safe == "" {
		return "arg_" + prose.Digest(name, 4)
	}
	if len(safe) > maxArgument {
		return safe[:maxArgument-5] + "_" + prose.Digest(name, 4)
	}
	return safe
}
