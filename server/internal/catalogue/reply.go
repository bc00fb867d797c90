package catalogue

import (
	"slices"
	"strings"

	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// The functions here tell from its names what a tool returns: a log, or one page of many.

// endsInLog reports whether a log is the last thing that the tool's path or name speaks of.
// A list of log drains is no log, and an audit log has its newest entries first.
func (t *Tool) endsInLog() bool {
	if !t.Says(lexicon.Log) && !t.Says(lexicon.LogOutput) || t.Says(lexicon.AuditTrail) {
		return false
	}
	var path []string
	for _, segment := range t.Template {
		if len(segment) == 1 {
			path = append(path, lexicon.Words(segment[0])...)
		}
	}
	return !t.Op.Reply.JSON || lexicon.NamesLog(path) || lexicon.NamesLog(lexicon.Words(t.Op.Name))
}

// isPaged reports whether the operation has an input that asks for another page. It needs no signature, which asks it.
func (t *Tool) isPaged() bool {
	var names []string
	for _, p := range t.Op.Params {
		if p.In != spec.InPath {
			names = append(names, p.Name)
		}
	}
	if t.Op.Body != nil {
		for _, p := range t.Op.Body.Schema.Flat().Properties {
			names = append(names, p.Name)
		}
	}
	page, _ := result.PagingArguments(names)
	return page != ""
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

// TakesETag reports whether some tool on offer has an If-Match header, for which a reply's ETag is needed.
func (c *Catalogue) TakesETag() bool {
	return slices.ContainsFunc(c.Tools, func(t *Tool) bool { return t.Offered() && t.Op.IfMatchHeader != "" })
}

// Implied returns the number that an argument about pages has when it is left out, or "" if the contract does not say.
func (t *Tool) Implied(argument string) string {
	field := t.Signature().Root.Property(argument)
	if field == nil {
		return ""
	}
	flat := field.Flat()
	if number := strings.Trim(flat.Default, `"`); prose.IsDigits(number) {
		return number
	}
	// Pages start at their minimum, unless that is 0, which may only say that the number has no sign.
	if paging, _ := t.Paging(); argument == paging && result.IsPageNumber(argument) && flat.Count("minimum", 0) == 1 {
		return "1"
	}
	return ""
}
