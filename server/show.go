package server

import (
	"fmt"
	"net/url"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

// The functions here say how a call and its response are shown to the agent and the person.

// view says how to show this call's response.
func (j *job) view() result.View {
	v := result.View{
		Redactor:  j.redactor,
		Scope:     secret.NewScope(j.tool.Op.Reply.Marks(), j.request.Segments("")),
		Budget:    j.config.MaxResult,
		Fields:    j.local.fields,
		Skip:      j.local.skip,
		Log:       j.tool.ReadsLog(),
		CanSelect: j.tool.TakesLocal(catalogue.FieldsArg),
		CanSkip:   j.tool.TakesLocal(catalogue.SkipArg),
		Otherwise: "A person can restart the server with a larger --max-result.",
	}
	if j.request.Write {
		v.Otherwise = "The write is done: do not send it again. " + j.checkWith()
		return v
	}
	v.Paging, v.Narrowing = j.tool.Paging()
	if _, query, ok := strings.Cut(j.request.URL(), "?"); ok {
		v.Query, _ = url.ParseQuery(query) // what cannot be read says nothing of pages
	}
	return v
}

// target returns the method and the path, with the organisation and whatever path values the call has.
func (j *job) target() string {
	path := j.tool.Op.Path
	for _, p := range j.tool.Org {
		path = strings.ReplaceAll(path, "{"+p.Name+"}", url.PathEscape(j.config.Org))
	}
	for _, arg := range j.tool.Signature().Arguments {
		value, given := j.args[arg.Name]
		if given && arg.Param != nil && arg.Param.In == spec.InPath && !policy.IsPassword(arg.Wire, arg.Param.Schema.Flat()) {
			path = strings.ReplaceAll(path, "{"+arg.Wire+"}", url.PathEscape(prose.Clip(fmt.Sprint(value), 200)))
		}
	}
	return j.tool.Op.Method + " " + path
}

// shownArguments returns the call's arguments as redacted JSON for a message, or "" if there are none.
func (j *job) shownArguments() string {
	if len(j.args) == 0 {
		return ""
	}
	_, path, _ := strings.Cut(j.target(), " /")
	view := result.View{Redactor: j.redactor, Scope: secret.NewScope(j.tool.Signature().Root, strings.Split(path, "/"))}
	return view.Message(&httpclient.Response{Body: httpclient.EncodeJSON(j.args)}, 600)
}
