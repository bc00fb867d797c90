package spec

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec/internal/tree"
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
	// StatePath leads to a status, state or phase enum, and States holds its values.
	StatePath []string
	States    []string
	// Links holds the operationIds that a success links to.
	Links []string
	// Secrets describes the replies if they have a writeOnly or password field, and is nil otherwise.
	Secrets *schema.Schema
}

func (r *reader) readReplies(d *draft) {
	d.outputs = r.schemas.Begin()
	described := false
	for status, n := range tree.Entries(tree.Field(d.node, "responses")) {
		n, _ = r.Resolve(n) // a faulty response reads as an empty one: the call still works
		success := strings.HasPrefix(status, "2") || status == "default" && !described
		described = described || status == "204"
		for mediaType, content := range tree.Entries(tree.Field(n, "content")) {
			content, _ = r.Resolve(content)
			var reply *schema.Schema
			if node := cmp.Or(tree.Field(content, "schema"), tree.Field(content, "itemSchema")); node != nil {
				reply = r.schemas.Convert(node)
				d.replies = append(d.replies, reply)
			}
			if !success {
				continue
			}
			described = true
			if !slices.Contains(d.Reply.MediaTypes, mediaType) {
				d.Reply.MediaTypes = append(d.Reply.MediaTypes, mediaType)
			}
			if d.success == nil && encodingOf(mediaType) == JSON {
				d.success = reply
			}
		}
		for _, link := range tree.Entries(tree.Field(n, "links")) {
			if link, _ = r.Resolve(link); success && tree.Field(link, "operationId") != nil {
				d.Reply.Links = append(d.Reply.Links, tree.Text(tree.Field(link, "operationId")))
			}
		}
	}
	d.Reply.JSON = !described && d.Method != http.MethodHead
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
		reply.StatePath, reply.States = findState(d.success.Flat(), 1)
	}
	// An API may echo what it was sent, so the body's secrets count too.
	if d.inputs.HasSecret() && d.Body != nil {
		d.replies = append(d.replies, d.Body.Schema)
	}
	if (d.outputs.HasSecret() || d.inputs.HasSecret()) && len(d.replies) > 0 {
		reply.Secrets = &schema.Schema{AnyOf: d.replies}
	}
}

// isList tells a list, or a page around one, from a resource that happens to hold an array.
func isList(s *schema.Flat, depth int) bool {
	if len(s.Properties) == 0 {
		return s.Allows(schema.Array | schema.Object)
	}
	if s.Types&schema.Array != 0 {
		return true
	}
	if s.Property("id") != nil || s.Property("uuid") != nil {
		return false
	}
	return slices.ContainsFunc(s.Properties, func(p schema.Property) bool {
		flat := p.Schema.Flat()
		if flat.Types&schema.Array != 0 {
			return s.Property("name") == nil || flat.Item().Flat().Types&schema.Object != 0
		}
		return depth > 0 && len(flat.Properties) > 0 && isEnvelope(p.Name) && isList(flat, depth-1)
	})
}

func isEnvelope(name string) bool { return name == "data" || name == "result" || name == "_embedded" }

// findState looks for a state at the top of a reply, inside a state that is an
// object, or inside an envelope.
func findState(s *schema.Flat, depth int) (path, values []string) {
	for _, name := range []string{"status", "state", "phase"} {
		if p := s.Property(name); p != nil {
			if values = p.Flat().EnumStrings(); len(values) > 0 {
				return []string{name}, values
			}
		}
	}
	for _, p := range s.Properties {
		if depth > 0 && (p.Name == "status" || p.Name == "state" || isEnvelope(p.Name) || len(s.Properties) == 1) {
			if path, values = findState(p.Schema.Flat(), depth-1); path != nil {
				return append([]string{p.Name}, path...), values
			}
		}
	}
	return nil, nil
}

// Marks returns the flat schema of the replies if the contract marks a secret in them, and otherwise nil.
func (r Reply) Marks() *schema.Flat {
	if r.Secrets == nil {
		return nil
	}
	return r.Secrets.Flat()
}
