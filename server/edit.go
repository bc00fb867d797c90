package server

import (
	"context"
	"errors"
	"index/suffixarray"
	"maps"
	"slices"
	"strings"
	"sync"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/edit"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// plan checks a call and builds its request. It reads the resource first
// where the call may replace something, or may repeat what a read gave.
func (j *job) plan(ctx context.Context, values map[string]any) (*plan, error) {
	tool := j.tool
	body := bodyOf(tool.Signature(), values)
	read, id := j.firstRead(body)
	if read == nil {
		return j.planUnread(ctx, values)
	}
	// No read could make a new password acceptable.
	if err := tool.GuardPasswords(tool.Signature(), values); err != nil {
		return nil, err
	}
	unread := sync.OnceValues(func() (*plan, error) {
		return j.prepare(ctx, newDraft(tool, jsonval.Clone(values).(map[string]any)))
	})
	if !j.mayReplace(body) && !j.needsETag(values) {
		// A refused field may be one that a read gave, if there is another field to change.
		if p, err := unread(); err == nil || !hasSeveralFields(body) {
			return p, err
		}
	}

	stored, err := j.readFirst(ctx, read, values, id)
	if err == nil {
		return j.planEdit(ctx, values, stored)
	}
	failure, wasSent := errors.AsType[*readFailure](err)
	if errors.Is(err, errForeign) || wasSent && !failure.isAbsent(id != nil) {
		return nil, err
	}
	p, refusal := unread()
	if wasSent || refusal != nil {
		return p, refusal
	}
	// The read does not take values that the write does, so for this call there is none to go by.
	if _, misfit := errors.AsType[args.Problems](err); misfit {
		p.raise(tool.Unread())
		return p, nil
	}
	return nil, err
}

// planUnread plans a call that edits nothing. It reads first only for a version that the contract requires.
func (j *job) planUnread(ctx context.Context, values map[string]any) (*plan, error) {
	var found *stored
	if j.needsETag(values) && j.tool.SamePathRead() != nil {
		var err error
		// After any other failure, the call is refused for the argument that it lacks.
		found, err = j.readFirst(ctx, j.toolOf(j.tool.SamePathRead()), values, nil)
		if errors.Is(err, errForeign) {
			return nil, err
		}
		values = withETag(j.tool.Signature(), values, found)
	}
	p, err := j.prepare(ctx, newDraft(j.tool, values))
	if err != nil {
		return nil, err
	}
	p.stored = found
	return p, nil
}

func (j *job) mayReplace(body any) bool {
	// A variable that is renamed or loses its flag would show its secret.
	isVariable := slices.ContainsFunc(j.tool.Template, func(s spec.Segment) bool {
		return policy.HoldsVariables(s.Literal())
	})
	if isVariable && j.tool.EditsInPlace() {
		return true
	}
	return edit.MayReplace(body, j.tool.Op.Body.Schema.Flat(), j.tool.Editing())
}

// planEdit matches a call with the stored resource, and checks what comes of that.
func (j *job) planEdit(ctx context.Context, values map[string]any, stored *stored) (*plan, error) {
	tool := j.tool
	signature := tool.Signature()
	values = withETag(signature, values, stored)
	e, err := edit.Plan(edit.Write{
		Body:        bodyOf(signature, values),
		Schema:      tool.Op.Body.Schema.Flat(),
		Editing:     tool.Editing(),
		NullRemoves: media.IsMergePatch(tool.Op.Body.MediaType),
		Protected:   j.protectedIn,
	}, stored.Resource)
	if err != nil {
		return nil, err
	}
	j.hide(e.Secrets, stored)

	d := draft{tool: tool, edit: e}
	d.values = withBody(signature, values, e.Body)
	d.guarded = withBody(signature, values, jsonval.Clone(e.Guarded))
	p, err := j.prepare(ctx, d)
	if err != nil {
		return nil, err
	}
	p.stored = stored
	if !e.Matched {
		p.raise(tool.Unread())
	}
	for _, field := range e.Unseen {
		p.raise(tool.Unseen(field))
	}
	if stored.partial && tool.Editing() >= policy.ReplacesParts {
		const why = "it replaces a list that could not be read to its end, and that may have secrets further on"
		p.raise(policy.Decision{Level: policy.Destructive, Why: why})
	}
	if e.Lost != nil {
		p.raise(policy.Decision{Level: policy.Destructive, Why: "it destroys stored secrets"})
	}
	return p, nil
}

// protectedIn returns the places in a body that the guard would refuse.
func (j *job) protectedIn(body any) []edit.Path {
	signature := j.tool.Signature()
	var paths []edit.Path
	// Every finding is let through, so there is no refusal.
	_ = j.tool.Guard(signature, withBody(signature, nil, body), func(n *schema.Node) bool {
		if path, ok := pathInBody(signature, n); ok {
			paths = append(paths, path)
		}
		return true
	})
	return paths
}

// repeatedIn exempts the protected fields that are as they are stored.
func repeatedIn(signature *args.Signature, e *edit.Edit) policy.Exemption {
	return func(n *schema.Node) bool {
		path, ok := pathInBody(signature, n)
		return ok && e.Exempts(path)
	}
}

// hide keeps the stored secrets that a write carries out of all that is said of it, since an API may quote
// a request. It passes over a text that the agent has seen or sent: hiding that would tell what the secret is.
func (j *job) hide(secrets []string, stored *stored) {
	const shortest = 4
	if secrets == nil {
		return
	}
	known := suffixarray.New(slices.Concat(jsonval.Encode(stored.shown()), j.Arguments))
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, text := range secrets {
		if len(text) >= shortest && known.Lookup([]byte(text), 1) == nil {
			pairs = append(pairs, text, secret.Marker)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	scrub := j.redactor.Scrub
	j.redactor.Scrub = func(text, marker string) string { return replacer.Replace(scrub(text, marker)) }
}

// needsETag reports whether the contract asks for a version of the resource, and the call gives none.
func (j *job) needsETag(values map[string]any) bool {
	arg := ifMatch(j.tool.Signature())
	return arg != nil && arg.Param.Required && values[arg.Name] == nil
}

// withETag returns the arguments with the version that a read gave, unless they have one.
func withETag(signature *args.Signature, values map[string]any, found *stored) map[string]any {
	arg := ifMatch(signature)
	if arg == nil || found == nil || found.etag == "" || values[arg.Name] != nil && values[arg.Name] != "" {
		return values
	}
	values = maps.Clone(values)
	values[arg.Name] = found.etag
	return values
}

func ifMatch(signature *args.Signature) *args.Argument {
	return signature.Parameter(spec.InHeader, signature.Op.IfMatchHeader)
}
