package server

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/prose"
)

// The functions here say how a call and its response are shown to the agent and the person.

// view says how to show this call's response.
func (r *record) view() result.View {
	v := result.View{
		Redactor:  r.redactor,
		Scope:     secret.NewScope(r.tool.Op.Reply.Marks(), r.request.Segments("")),
		Reply:     r.tool.Op.Reply,
		Budget:    r.config.MaxResult,
		Fields:    r.local.fields,
		JQ:        r.local.runJQ,
		Grep:      r.local.grep,
		Skip:      r.local.skip,
		Joined:    r.local.pages > 1,
		Log:       r.tool.ReadsLog(),
		ETag:      r.response != nil && r.response.Header.Get("Etag") != "" && r.catalogue.TakesETag(),
		CanSelect: r.tool.TakesLocal(catalogue.FieldsArg),
		CanSkip:   r.tool.TakesLocal(catalogue.SkipArg),
		CanGrep:   r.tool.TakesLocal(catalogue.GrepArg),
		CanPage:   r.tool.TakesLocal(catalogue.PagesArg),
		Otherwise: "A person can restart the server with a larger --max-result.",
	}
	if r.request.Write {
		v.Otherwise = "The write is done: do not send it again. " + r.say().checkWith()
		return v
	}
	v.Paging, v.Narrowing = r.tool.Paging()
	v.Query = r.pagingQuery()
	return v
}

// pagingQuery returns the request's query, with the arguments that choose a page under
// their own names wherever they were sent, or as the contract says that they are if left out.
func (r *record) pagingQuery() url.Values {
	query, _ := url.ParseQuery(r.request.Query) // what cannot be read says nothing of pages
	paging, narrowing := r.tool.Paging()
	for _, name := range slices.Concat(narrowing, []string{paging}) {
		if value := r.args[name]; value != nil {
			query.Set(name, fmt.Sprint(value))
		} else if implied := r.tool.Implied(name); implied != "" {
			query.Set(name, implied)
		}
	}
	return query
}

// target returns the method and the path, with the organisation and whatever path values the call has.
func (r *record) target() string {
	path := r.tool.Op.Path
	for _, p := range r.tool.Org {
		path = strings.ReplaceAll(path, "{"+p.Name+"}", url.PathEscape(r.config.Org))
	}
	for _, arg := range r.tool.Signature().Arguments {
		value, given := r.args[arg.Name]
		inPath := arg.Param != nil && arg.Param.In == spec.InPath
		if given && inPath && !policy.IsPassword(arg.Wire, arg.Param.Schema.Flat()) {
			path = strings.ReplaceAll(path, "{"+arg.Wire+"}", url.PathEscape(prose.Clip(fmt.Sprint(value), 200)))
		}
	}
	return r.tool.Op.Method + " " + path
}

// shownArguments returns the call's arguments as redacted JSON for a message, or "" if there are none.
func (r *record) shownArguments() string {
	if len(r.args) == 0 {
		return ""
	}
	_, path, _ := strings.Cut(r.target(), " /")
	view := result.View{Redactor: r.redactor, Scope: secret.NewScope(r.tool.Signature().Root, strings.Split(path, "/"))}
	return view.Message(&httpclient.Response{Body: jsonval.Encode(r.args)}, 600)
}
