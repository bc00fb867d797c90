package server

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/jq"
	"zero-mcp/server/internal/logs"
	"zero-mcp/spec/args"
	"zero-mcp/spec/prose"
)

// localArguments holds the arguments that belong to the server and never reach the API.
type localArguments struct {
	fields, waitFor []string
	program         *jq.Program
	grep            *logs.Pattern
	skip            *int // nil if it was not given
	pages           int
	// runJQ runs the program within the call's time. It is set once the request is sent.
	runJQ func(input []byte) ([]byte, error)
}

// readLocal takes them from values that fit their schemas. An empty program or pattern is as good as none.
func readLocal(values map[string]any) (localArguments, error) {
	local := localArguments{
		fields:  stringsOf(values[catalogue.FieldsArg]),
		waitFor: stringsOf(values[catalogue.WaitForArg]),
		skip:    integerOf(values[catalogue.SkipArg]),
	}
	var problems args.Problems
	if local.skip != nil && *local.skip < 0 {
		problems = append(problems, catalogue.SkipArg+": expected at least 0")
	}
	if pages := integerOf(values[catalogue.PagesArg]); pages != nil {
		local.pages = *pages
		if local.pages < 1 || local.pages > catalogue.MostPages {
			problems = append(problems, fmt.Sprintf("%s: expected 1 to %d", catalogue.PagesArg, catalogue.MostPages))
		}
	}
	if problems != nil {
		return local, problems
	}

	var err error
	if source, _ := values[catalogue.JQArg].(string); strings.TrimSpace(source) != "" {
		local.program, err = jq.Compile(source)
		if err != nil {
			return local, invalid(catalogue.JQArg, "jq program", err)
		}
	}
	if source, _ := values[catalogue.GrepArg].(string); source != "" {
		local.grep, err = logs.Compile(source)
		if err != nil {
			return local, invalid(catalogue.GrepArg, "RE2 pattern", err)
		}
	}
	return local, nil
}

func invalid(argument, kind string, err error) error {
	return fmt.Errorf("%s is not a valid %s: %s", argument, kind, prose.ClipPart(err.Error()))
}

// integerOf returns a checked integer, held to 32 bits, or nil if it is absent.
func integerOf(value any) *int {
	number, given := value.(json.Number)
	if !given {
		return nil
	}
	n, _ := number.Float64() // 2.0 and 1e2 are integers too, and one out of range gives an infinity
	return new(int(max(min(n, math.MaxInt32-1), -1)))
}

// stringsOf returns a checked array of strings, or nil if it is absent or empty.
func stringsOf(value any) []string {
	items, _ := value.([]any)
	var all []string
	for _, item := range items {
		all = append(all, fmt.Sprint(item))
	}
	return all
}
