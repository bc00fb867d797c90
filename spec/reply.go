package spec

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// A Reply is what the contract says about an operation's answers.
type Reply struct {
	// MediaTypes lists those of a success; it is empty if the contract is silent.
	MediaTypes []string
	// JSON reports that a success is JSON, or may be.
	JSON bool
	// List reports that a success is a list of items or of lines, or may be.
	List bool
	// HasLog reports that a success has a log in one of its fields.
	HasLog bool
	// StatePath leads to a status, state or phase, and States holds its values if the contract lists them.
	StatePath []string
	States    []string
	// Fields names the fields of the resource that a GET gives, and of its envelope. It is nil if they are not known.
	Fields []string
	// Links holds the operationIds that a success links to.
	Links []string
	// Secrets describes the replies if they have a writeOnly or password field, and is nil otherwise.
	Secrets *schema.Schema
	// Broken lists the responses whose schemas cannot be read: "2XX" for any success, and others by their keys.
	Broken []string

	// failures holds the other responses' schemas while they are being converted.
	failures []failureSchemas
}

type failureSchemas struct {
	status string
	*schema.Unit
}

func (r *reader) readReplies(d *draft) {
	responses := tree.Field(d.node, "responses")
	described := false
	var others []string
	d.outputs = r.schemas.Begin()
	for status, response := range tree.Entries(responses) {
		if strings.HasPrefix(status, "2") {
			described = r.readSuccess(d, response) || described || status == "204"
		} else if !strings.HasPrefix(status, "x-") {
			others = append(others, status)
		}
	}
	if !described && slices.Contains(others, "default") {
		described = r.readSuccess(d, tree.Field(responses, "default"))
	}
	for status, response := range tree.Entries(responses) {
		if slices.Contains(others, status) {
			unit := r.schemas.Begin()
			r.readResponse(d, response, unit, func(string, *schema.Schema) {})
			d.Reply.failures = append(d.Reply.failures, failureSchemas{status, unit})
		}
	}
	d.Reply.JSON = !described && d.Method != http.MethodHead
}

// readSuccess reports whether the response describes any content.
func (r *reader) readSuccess(d *draft, response *yaml.Node) (described bool) {
	response = r.readResponse(d, response, d.outputs, func(mediaType string, reply *schema.Schema) {
		described = true
		if !slices.Contains(d.Reply.MediaTypes, mediaType) {
			d.Reply.MediaTypes = append(d.Reply.MediaTypes, mediaType)
		}
		if d.success == nil && encodingOf(mediaType) == JSON {
			d.success = reply
		}
	})
	for _, link := range tree.Entries(tree.Field(response, "links")) {
		link, _ = r.Resolve(link) // a faulty link leads nowhere
		if id := tree.Field(link, "operationId"); id != nil {
			d.Reply.Links = append(d.Reply.Links, tree.Text(id))
		}
	}
	return described
}

// readResponse converts a response's schemas in the current unit, and returns the response resolved.
// Each gets every media type and its schema, which may be nil. A faulty response reads as an empty one.
func (r *reader) readResponse(d *draft, n *yaml.Node, unit *schema.Unit, each func(string, *schema.Schema)) *yaml.Node {
	response, err := r.Resolve(n)
	unit.Fail(err)
	for mediaType, content := range tree.Entries(tree.Field(response, "content")) {
		content, err = r.Resolve(content)
		unit.Fail(err)
		var reply *schema.Schema
		if node := cmp.Or(tree.Field(content, "schema"), tree.Field(content, "itemSchema")); node != nil {
			reply = r.schemas.Convert(node)
			d.replies = append(d.replies, reply)
		}
		each(mediaType, reply)
	}
	return response
}

func (d *draft) summariseReply() {
	reply := &d.Reply
	for _, mediaType := range reply.MediaTypes {
		reply.JSON = reply.JSON || encodingOf(mediaType) == JSON
		reply.List = reply.List || media.IsStream(mediaType) || media.Base(mediaType) == "text/plain"
	}
	if reply.JSON {
		reply.List = d.success == nil || isList(d.success.Flat(), 1)
	}
	if d.success != nil {
		reply.StatePath, reply.States = findState(d.success.Flat())
		reply.HasLog = hasLog(d.success.Flat(), 1)
	}
	if d.success != nil && d.Method == http.MethodGet {
		reply.Fields = fieldNames(d.success.Flat(), 2)
	}

	hasSecret := d.outputs.HasSecret() || d.inputs.HasSecret()
	if d.outputs.Err() != nil {
		reply.Broken = append(reply.Broken, anySuccess)
	}
	for _, failure := range reply.failures {
		hasSecret = hasSecret || failure.HasSecret()
		if failure.Err() != nil {
			reply.Broken = append(reply.Broken, strings.ToUpper(failure.status))
		}
	}
	reply.failures = nil
	// An API may echo what it was sent, so the body's secrets count too.
	if d.inputs.HasSecret() && d.Body != nil {
		d.replies = append(d.replies, d.Body.Schema)
	}
	if hasSecret && len(d.replies) > 0 {
		reply.Secrets = &schema.Schema{AnyOf: d.replies}
	}
}

// fieldNames returns the names of an object's fields, and those of the resource that it may wrap.
func fieldNames(s *schema.Flat, depth int) []string {
	if s.Open() {
		return nil
	}
	mayWrap := depth > 0 && !hasProperty(s, lexicon.Identifier)
	var names []string
	for _, p := range s.Properties {
		names = append(names, p.Name)
		if mayWrap && (len(s.Properties) == 1 || lexicon.Envelope.Is(p.Name)) {
			names = append(names, fieldNames(p.Schema.Flat(), depth-1)...)
		}
	}
	return names
}

// isList tells a list, or a page around one, from a resource that happens to hold an array.
func isList(s *schema.Flat, depth int) bool {
	if len(s.Properties) == 0 {
		return s.Allows(schema.Array | schema.Object)
	}
	if s.Types&schema.Array != 0 {
		return true
	}
	if hasProperty(s, lexicon.Identifier) {
		return false
	}
	return slices.ContainsFunc(s.Properties, func(p schema.Property) bool {
		flat := p.Schema.Flat()
		if flat.Types&schema.Array != 0 {
			return flat.Item().Flat().Types&schema.Object != 0 || !hasProperty(s, lexicon.Name)
		}
		return depth > 0 && len(flat.Properties) > 0 && lexicon.Envelope.Is(p.Name) && isList(flat, depth-1)
	})
}

func hasProperty(s *schema.Flat, sense *lexicon.Sense) bool {
	return slices.ContainsFunc(s.Properties, func(p schema.Property) bool { return sense.Is(p.Name) })
}

// hasLog reports whether a resource, or one in an envelope, has a text or a list that is named as a log.
func hasLog(s *schema.Flat, depth int) bool {
	return slices.ContainsFunc(s.Properties, func(p schema.Property) bool {
		if lexicon.NamesLogField(p.Name) {
			return p.Schema.Flat().Allows(schema.String|schema.Array) && p.Schema.Flat().Enum == nil
		}
		return depth > 0 && lexicon.Envelope.Is(p.Name) && hasLog(p.Schema.Flat(), depth-1)
	})
}

// findState returns the path to a reply's state, and its values if they are listed.
func findState(s *schema.Flat) (path, values []string) {
	states := findStates(s, 1)
	if states == nil {
		return nil, nil
	}
	best := slices.MinFunc(states, func(a, b stateField) int { return a.rank() - b.rank() })
	return best.path, best.values
}

type stateField struct{ path, values []string }

// rank puts first the listed states from the top down, and then the plain texts from the
// inside out, since an envelope's own "status" tends to say only that the call went well.
func (f stateField) rank() int {
	const step = 100
	order := slices.Index(lexicon.State.All(), lexicon.Fold(f.path[len(f.path)-1]))
	if len(f.values) > 0 {
		return len(f.path)*step + order
	}
	return (10-len(f.path))*step + order
}

// findStates returns the states at the top of a reply, inside a state that is an object, and
// inside an envelope. If there are none, the only one with a qualifier does: ClientStatus.
func findStates(s *schema.Flat, depth int) []stateField {
	var states, qualified []stateField
	for _, p := range s.Properties {
		isState := lexicon.State.Is(p.Name)
		switch {
		case isState && isText(p.Schema.Flat()):
			states = append(states, stateField{[]string{p.Name}, p.Schema.Flat().EnumStrings()})
		case depth > 0 && (isState || lexicon.Envelope.Is(p.Name) || len(s.Properties) == 1):
			for _, state := range findStates(p.Schema.Flat(), depth-1) {
				states = append(states, stateField{append([]string{p.Name}, state.path...), state.values})
			}
		case depth > 0 && lexicon.QualifiesState(p.Name) && isText(p.Schema.Flat()):
			qualified = append(qualified, stateField{[]string{p.Name}, p.Schema.Flat().EnumStrings()})
		}
	}
	if states == nil && len(qualified) == 1 {
		return qualified
	}
	return states
}

func isText(s *schema.Flat) bool { return s.Types&schema.String != 0 || len(s.EnumStrings()) > 0 }

const anySuccess = "2XX"

// MarksUnknown reports whether the schema of the response with a status is broken,
// so that it may mark any field as secret.
func (r Reply) MarksUnknown(status int) bool {
	if len(r.Broken) == 0 {
		return false
	}
	code := strconv.Itoa(status)
	if status < http.StatusMultipleChoices {
		return slices.Contains(r.Broken, anySuccess)
	}
	return slices.ContainsFunc(r.Broken, func(key string) bool {
		return key == code || key == code[:1]+"XX" || key == "DEFAULT"
	})
}

// Marks returns the flat schema of the replies if the contract marks a secret in them, and otherwise nil.
func (r Reply) Marks() *schema.Flat {
	if r.Secrets == nil {
		return nil
	}
	return r.Secrets.Flat()
}

// MarkedNames returns the names of the fields that are marked as secret, or whose items or entries are.
// Named is false if some marked value has no name, as the entries of a reply that is one map have none.
func (r Reply) MarkedNames() (names []string, named bool) {
	type place struct {
		schema *schema.Flat
		name   string
	}
	seen := map[place]bool{}
	var visit func(s *schema.Schema, name string)
	visit = func(s *schema.Schema, name string) {
		if s == nil || seen[place{s.Flat(), name}] {
			return
		}
		flat := s.Flat()
		seen[place{flat, name}] = true
		if flat.IsSecret() {
			names = append(names, name)
			return
		}
		for _, p := range flat.Properties {
			visit(p.Schema, p.Name)
		}
		visit(flat.Items, name)
		visit(flat.Additional, name)
	}
	visit(r.Secrets, "")
	return names, !slices.Contains(names, "")
}
