package server

import (
	"encoding/json"
	"fmt"
	"math"

	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec/args"
)

// localArguments holds the arguments that belong to the server and never reach the API.
type localArguments struct {
	fields, waitFor []string
	skip            *int // nil if it was not given
}

// readLocal takes them from values that fit their schemas.
func readLocal(values map[string]any) (localArguments, error) {
	local := localArguments{fields: stringsOf(values[catalogue.FieldsArg]), waitFor: stringsOf(values[catalogue.WaitForArg])}
	if number, given := values[catalogue.SkipArg].(json.Number); given {
		skip, _ := number.Float64() // 2.0 and 1e2 are integers too, and one out of range gives an infinity
		if skip < 0 {
			return local, args.Problems{catalogue.SkipArg + ": expected at least 0"}
		}
		local.skip = new(int(min(skip, math.MaxInt32-1)))
	}
	return local, nil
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
