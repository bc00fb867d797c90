package catalogue

import (
	"slices"

	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
)

// The functions here tell from its names what a tool returns: a log, or one page of many.

// endsInLog reports whether a log is the last thing that the tool's path or name speaks of.
// A list of log drains is no log, and an audit log has its newest entries first.
func (t *Tool) endsInLog() bool {
	if !t.Mentions("log", "stdout", "stderr", "output", "console") || t.Mentions("audit", "auditoria") {
		return false
	}
	var path []string
	for _, segment := range t.Template {
		if len(segment) == 1 {
			path = append(path, lexicon.Words(segment[0])...)
		}
	}
	return !t.Op.Reply.JSON || namesLog(path) || namesLog(lexicon.Words(t.Op.Name))
}

func namesLog(words []string) bool {
	for i, word := range slices.Backward(words) {
		switch word {
		case "log", "logs", "stdout", "stderr":
			return true
		case "output", "console":
			return i == len(words)-1
		case "lines", "entries", "events":
		default:
			if lexicon.Singular(word) != word {
				return false
			}
		}
	}
	return false
}

func (t *Tool) findPaging() (page string, narrowing []string) {
	var names []string
	for _, arg := range t.Signature().Arguments {
		if arg.Kind != args.Local && (arg.Param == nil || arg.Param.In != spec.InPath) {
			names = append(names, arg.Name)
		}
	}
	return result.PagingArguments(names)
}
