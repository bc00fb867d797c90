package server

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/edit"
	"zero-mcp/spec/args"
)

// A draft is a call's arguments before they are checked.
type draft struct {
	tool *catalogue.Tool
	// values are validated and sent, and guarded is what the guard sees. They are one map unless there is an edit.
	values, guarded map[string]any
	edit            *edit.Edit // nil unless the resource was read first
}

func newDraft(tool *catalogue.Tool, values map[string]any) draft {
	return draft{tool: tool, values: values, guarded: values}
}

// A plan is a call that has passed every check, and may be sent once its level allows.
type plan struct {
	request *httpclient.Request
	call    *args.Call
	// decision is the level of this call, which may be above the tool's.
	decision policy.Decision
	// blank names the optional arguments that were empty, and are taken as absent.
	blank []string
	edit  *edit.Edit
	// stored is what a first read found, if there was one.
	stored *stored
}

// prepare guards and validates a draft, and builds its request. It modifies the draft's values.
func (j *job) prepare(ctx context.Context, d draft) (*plan, error) {
	signature := d.tool.Signature()
	p := &plan{decision: d.tool.Decision, edit: d.edit}
	p.blank = signature.DropEmpty(ctx, d.values, d.tool.Hidden)
	var exempt policy.Exemption
	if d.edit != nil {
		signature.DropEmpty(ctx, d.guarded, d.tool.Hidden)
		exempt = repeatedIn(signature, d.edit)
	}

	// The guard goes before the schema, so that a protected field gets its own answer and not "not declared".
	if err := d.tool.Guard(signature, d.guarded, exempt); err != nil {
		return nil, err
	}
	if err := d.tool.CheckOrg(signature, d.guarded, j.config.Org, exempt); err != nil {
		return nil, err
	}
	p.raise(d.tool.LevelOf(signature, d.guarded))
	d.tool.FillOrg(signature, d.values, j.config.Org)
	call, err := signature.Bind(ctx, d.values, d.tool.Hidden)
	if err != nil {
		return nil, err
	}
	if p.decision.Level == policy.Destructive && p.blank != nil {
		return nil, fmt.Errorf("%s cannot be empty, and leaving an argument out could widen a destructive call. "+
			"Give a value, or leave it out yourself", strings.Join(p.blank, ", "))
	}
	if d.edit != nil {
		d.edit.Complete(call.Body)
	}
	if call.HasBody {
		p.raise(d.tool.SavesUnread(call.Body))
	}
	p.call = call
	p.request, err = j.buildRequest(d.tool, call)
	if err != nil {
		return nil, err
	}
	p.request.Write = p.decision.Level != policy.Read
	return p, d.tool.CheckPath(j.catalogue.Routes(), p.request.PathValues)
}

// raise takes a decision that is stricter than the plan's.
func (p *plan) raise(to policy.Decision) {
	if to.Level > p.decision.Level {
		p.decision = to
	}
}

// buildRequest makes the request from the checked arguments and the organisation.
func (j *job) buildRequest(tool *catalogue.Tool, call *args.Call) (*httpclient.Request, error) {
	for _, p := range tool.Org {
		call.Params[p] = j.config.Org
	}
	request, err := j.config.Client.Build(tool.Op, call)
	if err != nil {
		return nil, err
	}
	request.AllowRedirect = func(path []string, query url.Values) bool {
		return j.catalogue.MayFollow(path, query, j.config.Org)
	}
	return request, nil
}
