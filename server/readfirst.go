package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/edit"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// A stored is a resource as a first read found it.
type stored struct {
	edit.Resource
	read *catalogue.Tool
	etag string
	// partial is set if the API has more of it than was read.
	partial bool
}

// shown returns the resource as the agent would see it, or nil.
func (s *stored) shown() any {
	shown, _ := s.Redact(s.Raw) // one that cannot be shown has nothing to go by
	return shown
}

// errForeign stops a write to a resource that the first read shows to be another organisation's.
var errForeign = errors.New("it does not exist in this organisation")

var errNotReady = errors.New("the API is still preparing it (HTTP 202)")

// A readFailure is a first read that was sent and did not give the resource.
type readFailure struct {
	read *record
	// cause is nil if the API's answer is the cause.
	cause error
}

func (f *readFailure) Error() string { return "the first read failed" }

// isAbsent reports whether the answer says that there is no such resource yet.
// An identifier that a new item chose for itself may be refused in other ways.
func (f *readFailure) isAbsent(isNewItem bool) bool {
	if f.cause != nil || f.read.response.Intercepted {
		return false
	}
	status := f.read.response.Status
	refusals := []int{http.StatusBadRequest, http.StatusForbidden, http.StatusUnprocessableEntity}
	return status == http.StatusNotFound || isNewItem && slices.Contains(refusals, status)
}

// firstRead returns the read of the resource that a write's body would change, or nil. For a
// POST to a collection that is the read of the item which the body names, and id is its identifier.
func (j *job) firstRead(body any) (read *catalogue.Tool, id any) {
	if j.tool.EditsInPlace() {
		return j.toolOf(j.tool.SamePathRead()), nil
	}
	item := j.tool.ItemRead()
	if item == nil {
		return nil, nil
	}
	id = fieldOf(body, lexicon.Identifier.Is)
	if id == nil {
		return nil, nil
	}
	return j.toolOf(item), id
}

// toolOf returns the tool that has some rules, whether or not the agent is offered it.
func (j *job) toolOf(rules *policy.Rules) *catalogue.Tool {
	return j.catalogue.Find(rules.Operation().Name)
}

// fieldOf returns a plain value of a body, or else of the one object that the body wraps, or nil.
func fieldOf(body any, matches func(key string) bool) any {
	object, _ := body.(map[string]any)
	if value := plainField(object, matches); value != nil {
		return value
	}
	var inner []map[string]any
	for _, value := range object {
		if member, ok := value.(map[string]any); ok {
			inner = append(inner, member)
		}
	}
	// A body with a name is the resource itself, and the objects in it are other things.
	if len(inner) != 1 || plainField(object, lexicon.Name.Is) != nil {
		return nil
	}
	return plainField(inner[0], matches)
}

func plainField(object map[string]any, matches func(key string) bool) any {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		switch value := object[key].(type) {
		case string, json.Number:
			if matches(key) && value != "" {
				return value
			}
		}
	}
	return nil
}

// readFirst reads the resource that a write is about, through the same checks as any call.
func (j *job) readFirst(ctx context.Context, read *catalogue.Tool, values map[string]any, id any) (*stored, error) {
	arguments := j.argumentsFor(read, values, id)
	p, err := j.prepare(ctx, newDraft(read, arguments))
	if err != nil {
		return nil, err
	}
	r := &job{held: j.held, record: record{
		Server:    j.Server,
		name:      read.Op.Name,
		catalogue: j.catalogue,
		tool:      read,
		redactor:  j.redactor,
		args:      arguments,
		request:   p.request,
	}}
	started := time.Now()
	r.response, err = j.config.Client.Send(ctx, r.request)
	if err != nil {
		return nil, &readFailure{&r.record, err}
	}
	defer r.response.Release() // the person may take long to answer
	if !r.succeeded() {
		return nil, &readFailure{read: &r.record}
	}
	if r.response.Status == http.StatusAccepted {
		return nil, &readFailure{&r.record, errNotReady}
	}
	if r.isOfAnotherOrg() {
		return nil, errForeign
	}
	found := &stored{read: read, etag: r.response.Header.Get("ETag")}
	if read.Op.Reply.List {
		// A secret on a later page would be lost as well.
		r.local.pages = catalogue.MostPages
		found.partial = r.readPages(ctx, started) != nil
	}
	found.Resource, err = newResource(r.response, r.view())
	if err != nil {
		return nil, &readFailure{&r.record, err}
	}
	found.Fields = read.Op.Reply.Fields
	return found, nil
}

// newResource takes a reply as JSON, or else as one text.
func newResource(response *httpclient.Response, view result.View) (edit.Resource, error) {
	text := strings.TrimPrefix(string(response.Body), "\uFEFF")
	raw, err := jsonval.Parse([]byte(text))
	if err != nil && strings.TrimSpace(text) != "" && media.IsJSON(response.Header.Get("Content-Type")) {
		return edit.Resource{}, errors.New("its reply is not valid JSON")
	}
	if err != nil {
		raw = text
	}
	redact := func(value any) (any, error) {
		shown, err := view.Redacted(jsonval.Encode(value))
		if err != nil {
			return nil, err
		}
		return jsonval.Parse(shown)
	}
	return edit.Resource{Raw: raw, Redact: redact}, nil
}

// argumentsFor returns the arguments of a read of what a write is about: the path's values
// by their places, and the parameters that say where the resource is, such as a namespace.
func (j *job) argumentsFor(read *catalogue.Tool, values map[string]any, id any) map[string]any {
	own := j.tool.Signature()
	variables := j.tool.Template.Variables()
	body := bodyOf(own, values)
	arguments := map[string]any{}
	for _, arg := range read.Signature().Arguments {
		if arg.Param == nil {
			continue
		}
		if asksForVariables(arg) {
			arguments[arg.Name] = true
			continue
		}
		name := arg.Wire
		if arg.Param.In == spec.InPath {
			place := slices.Index(read.Template.Variables(), arg.Wire)
			if place >= len(variables) {
				arguments[arg.Name] = asArgument(id, arg)
				continue
			}
			name = variables[place]
		}
		twin := own.Parameter(arg.Param.In, name)
		isShared := twin != nil && name != own.Op.IfMatchHeader
		var value any
		if isShared {
			value = values[twin.Name]
		}
		if value == nil && arg.Param.In != spec.InPath && (isShared || arg.Param.Required) {
			value = fieldOf(body, func(key string) bool { return lexicon.Fold(key) == lexicon.Fold(name) })
		}
		if value != nil {
			arguments[arg.Name] = asArgument(value, arg)
		}
	}
	return arguments
}

// asksForVariables reports whether a read's parameter is a flag such as include_variables.
func asksForVariables(arg args.Argument) bool {
	words := lexicon.Words(arg.Wire)
	isFlag := arg.Param.In == spec.InQuery && arg.Param.Schema.Flat().Types&^schema.Null == schema.Boolean
	return isFlag && len(words) > 1 && lexicon.Includes.Has(words[0]) && lexicon.VariableSet.Among(words)
}

// asArgument returns a write's value in the type that the read takes, which contracts do not always keep the same.
func asArgument(value any, arg args.Argument) any {
	switch value.(type) {
	case string, json.Number:
		return asValue(fmt.Sprint(value), arg.Param.Schema.Flat())
	}
	return jsonval.Clone(value)
}
