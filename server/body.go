package server

import (
	"maps"
	"slices"

	"zero-mcp/server/internal/edit"
	"zero-mcp/spec/args"
	"zero-mcp/spec/schema"
)

// The functions here go between a call's arguments and the body that they spell.

func isInBody(arg *args.Argument) bool {
	return arg == nil || arg.Kind == args.BodyField || arg.Kind == args.WholeBody
}

// bodyOf returns the body among the arguments, with the contract's own names. It is nil for an operation with none.
func bodyOf(signature *args.Signature, values map[string]any) any {
	if signature.Op.Body == nil {
		return nil
	}
	fields := map[string]any{}
	for name, value := range values {
		arg := signature.Argument(name)
		switch {
		case arg == nil:
			fields[name] = value
		case arg.Kind == args.BodyField:
			fields[arg.Wire] = value
		case arg.Kind == args.WholeBody:
			return value
		}
	}
	return fields
}

// withBody returns a copy of the arguments with another body. Values is nil to get the body's arguments alone.
func withBody(signature *args.Signature, values map[string]any, body any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, values)
	whole := ""
	names := map[string]string{}
	for _, arg := range signature.Arguments {
		switch arg.Kind {
		case args.WholeBody:
			whole = arg.Name
		case args.BodyField:
			names[arg.Wire] = arg.Name
		}
	}

	fields, isObject := body.(map[string]any)
	_, givenWhole := values[whole]
	if whole != "" && (givenWhole || !isObject || values == nil && len(names) == 0) {
		merged[whole] = body
		return merged
	}
	maps.DeleteFunc(merged, func(name string, _ any) bool { return isInBody(signature.Argument(name)) })
	for key, value := range fields {
		if name, declared := names[key]; declared {
			merged[name] = value
		} else if signature.Argument(key) == nil {
			merged[key] = value
		}
	}
	return merged
}

// pathInBody returns the place of a node of the arguments within the body, if that is where it is.
func pathInBody(signature *args.Signature, n *schema.Node) (edit.Path, bool) {
	keys := n.Keys()
	if len(keys) == 0 {
		return nil, false
	}
	arg := signature.Argument(keys[0])
	switch {
	case arg == nil:
		return keys, true
	case arg.Kind == args.BodyField:
		return slices.Replace(keys, 0, 1, arg.Wire), true
	}
	return keys[1:], arg.Kind == args.WholeBody
}

// hasSeveralFields reports whether a body sets more than one field, at any depth.
func hasSeveralFields(body any) bool {
	object, _ := body.(map[string]any)
	for _, only := range object {
		return len(object) > 1 || hasSeveralFields(only)
	}
	return false
}
