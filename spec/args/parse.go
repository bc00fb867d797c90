package args

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// MaxSize is the size of the largest arguments of one call, in bytes.
const MaxSize = 4 << 20

// Walk visits a call's arguments, starting with the object that holds them.
func (s *Signature) Walk(args map[string]any, visit func(*schema.Node) bool) {
	(&schema.Node{Value: args, Schema: s.Root}).Walk(visit)
}

// Parse reads a call's arguments. A string of JSON where the schema allows no
// string becomes the value that it spells, as some clients send objects that way.
func (s *Signature) Parse(data []byte) (map[string]any, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the arguments take %d bytes, past the limit of %d MiB", len(data), MaxSize>>20)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return map[string]any{}, nil
	}
	value, err := jsonval.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("the arguments are not valid JSON: %w", err)
	}
	root := &schema.Node{Value: value, Schema: s.Root}
	root.Walk(func(n *schema.Node) bool {
		if err == nil {
			err = n.Normalise()
		}
		return err == nil
	})
	args, ok := root.Value.(map[string]any)
	switch {
	case err != nil:
		return nil, err
	case root.Value == nil:
		return map[string]any{}, nil
	case !ok:
		return nil, errors.New("the arguments must be a JSON object")
	}
	s.dropClientArguments(args)
	return args, nil
}

// dropClientArguments removes what agent clients add to a call for their own use, unless the tool declares it.
func (s *Signature) dropClientArguments(args map[string]any) {
	var undeclared []string
	for name := range args {
		if s.Argument(name) == nil {
			undeclared = append(undeclared, name)
		}
	}
	fromWorkflow := slices.ContainsFunc(undeclared, lexicon.WorkflowMark.Is)
	for _, name := range undeclared {
		isAdded := lexicon.ClientArgument.Is(name) || fromWorkflow && lexicon.WorkflowArgument.Is(name)
		if isAdded && (fromWorkflow || !s.isMisspelling(name, args)) {
			delete(args, name)
		}
	}
}

// isMisspelling reports whether a name stands, in another case style, for an argument that the call lacks.
func (s *Signature) isMisspelling(name string, args map[string]any) bool {
	folded := lexicon.Fold(name)
	return !s.Root.Open() && slices.ContainsFunc(s.Arguments, func(arg Argument) bool {
		_, given := args[arg.Name]
		return !given && lexicon.Fold(arg.Name) == folded
	})
}
