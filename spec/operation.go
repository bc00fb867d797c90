package spec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// LabelKey is the extension that carries an operation's or an input's permission.
const LabelKey = tree.LabelKey

// A reader turns the paths of a document into operations.
type reader struct {
	*tree.Document
	schemas *schema.Converter
	servers []Server
	security
}

// A draft is an operation whose schemas are still being converted.
type draft struct {
	*Operation
	node            *yaml.Node
	inputs, outputs *schema.Unit
	success         *schema.Schema
	replies         []*schema.Schema
}

func (d *draft) finish() {
	if err := d.inputs.Err(); err != nil {
		d.Unusable = err.Error()
		d.Params = nil
		d.Body = nil
		return
	}
	d.settleBody()
	d.summariseReply()
}

func (r *reader) readPaths() []*draft {
	var drafts []*draft
	for template, n := range tree.Entries(tree.Field(r.Root, "paths")) {
		if strings.HasPrefix(template, "x-") {
			continue
		}
		item, err := r.Resolve(n)
		if err != nil {
			// Its methods cannot be known, but the path must not vanish in silence.
			inputs := new(schema.Unit)
			inputs.Fail(err)
			drafts = append(drafts, &draft{Operation: &Operation{Method: "*", Path: template}, inputs: inputs})
			continue
		}
		seen := map[string]bool{}
		add := func(method string, node *yaml.Node, keys ...string) {
			if !seen[method] && tree.Is(node, yaml.MappingNode) {
				seen[method] = true
				d := r.readOperation(method, template, item, node)
				d.Pointer = operationPointer(template, n, keys)
				drafts = append(drafts, d)
			}
		}
		for key, node := range tree.Entries(item) {
			switch key {
			case "get", "put", "post", "delete", "options", "head", "patch", "trace", "query":
				add(strings.ToUpper(key), node, key)
			case "additionalOperations":
				for method, node := range tree.Entries(node) {
					add(strings.ToUpper(method), node, key, method)
				}
			}
		}
	}
	return drafts
}

// operationPointer returns the JSONPath of the operation at keys in a path item.
func operationPointer(template string, item *yaml.Node, keys []string) string {
	tokens := []string{"paths", template}
	if tree.Field(item, keys[0]) == nil {
		tokens = tree.RefTokens(tree.Text(tree.Field(item, "$ref")))
	}
	var b strings.Builder
	b.WriteByte('$')
	for _, t := range append(tokens, keys...) {
		b.WriteString(tree.Selector(t))
	}
	return b.String()
}

func (r *reader) readOperation(method, template string, item, node *yaml.Node) *draft {
	// Through references, a small document can repeat a large path item any number of times.
	inputs := r.schemas.Begin()
	if !r.schemas.Spend() {
		return &draft{Operation: &Operation{Method: method, Path: template}, inputs: inputs}
	}
	// The format has no references here, but contracts that are split across files use them.
	node, err := r.Resolve(node)
	inputs.Fail(err)
	op := &Operation{
		ID:        tree.Text(tree.Field(node, "operationId")),
		Method:    method,
		Path:      template,
		Tags:      tree.Texts(tree.Field(node, "tags")),
		Servers:   readServers(node, readServers(item, r.servers)),
		Label:     tree.ReadLabel(node),
		PathLabel: tree.ReadLabel(item),
		Merges:    tree.Truth(tree.Field(node, "x-zero-merge")),
	}
	op.describe(node, item)
	op.Security = r.readRequirements(node)
	d := &draft{Operation: op, node: node, inputs: inputs}
	r.schemas.Charge(len(op.Tags) + len(op.Servers) + len(tree.Pairs(tree.Field(node, "responses"))))
	d.inputs.Fail(checkTemplate(method, template))
	d.inputs.Fail(r.readParams(op, item, node))
	d.inputs.Fail(r.readBody(op, tree.Field(node, "requestBody")))
	return d
}

func checkTemplate(method, template string) error {
	switch {
	case method == "CONNECT" || strings.Trim(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_") != "":
		return fmt.Errorf("the method %q cannot be sent", method)
	case strings.Count(template, "{") != strings.Count(template, "}"):
		return errors.New("its path has an unclosed {")
	case prose.ContainsAny("/"+template+"/", "/./", "/../"):
		return errors.New("its path has a dot segment")
	}
	return nil
}
