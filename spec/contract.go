// Package spec turns an OpenAPI document, the contract, into operations with
// names, inputs, schemas and labels. It uses no network and decides nothing.
//
// [Compile] parses a document, applies each [Overlay] to its tree, upgrades Swagger 2.0, and reads the
// result into a [Contract]. [Contract.Locate] and [Contract.Succeed] finish one that has an address or an
// earlier edition. [Routes] says which operations a URL path belongs to. Package args makes a tool's
// arguments of an operation's inputs, and package schema checks and advertises their values.
package spec

import (
	"net/http"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/schema"
)

// A Contract is a compiled OpenAPI document. It is not modified once it is in use.
type Contract struct {
	Title   string
	Version string // of the API
	Format  string // with its version: "OpenAPI 3.1.0", "Swagger 2.0"
	// Operations is sorted by name.
	Operations []*Operation
	Security   []SecurityScheme
	// Warnings holds what a person should know, such as an overlay action that matched nothing.
	Warnings []string
	// Losses says what an edition lacks that the one before it had, if [Contract.Succeed] found anything.
	Losses  string
	Outline Outline
	// Shared holds the schemas that [schema.Schema.Ref] points to.
	Shared []*schema.Schema
}

// An Operation is one method on one path.
type Operation struct {
	Name        string // the tool's name
	ID          string // the operationId, if any
	Method      string // as sent: "GET"
	Path        string // the template, as the contract spells it
	Description string // for the tool
	// Summary and Lead are the contract's summary and its description's first sentence. Either may be empty.
	Summary, Lead string
	Tags          []string
	Servers       []Server

	// Label and PathLabel are the x-zero-permission of the operation and of its
	// path item. Nil means absent, which differs from empty.
	Label, PathLabel *Label
	// LabelInherited is set if they are an earlier edition's. MarksOwed, if it is not 0, is how many marks
	// the operation's fields had in one. See [Contract.Succeed].
	LabelInherited bool
	MarksOwed      int
	// Pointer is the JSONPath at which an overlay finds the operation.
	Pointer string

	Params []*Param
	Body   *Body
	// Merges is x-zero-merge: the body is merged into the resource, whatever the method.
	Merges bool
	// IdempotencyHeader names the header that makes a write safe to repeat, if declared.
	IdempotencyHeader string
	// IfMatchHeader names the If-Match header, if declared.
	IfMatchHeader string
	// Security holds the ways to authenticate that the operation accepts.
	// It is nil where a bearer token is the only one.
	Security []SecurityRequirement
	Reply    Reply

	// Unusable says why no request can be built for the operation, if none can.
	Unusable string
}

// A Label is what an x-zero-permission holds.
type Label = tree.Label

// A LabelValue is one of a label's leaves.
type LabelValue = tree.LabelValue

// PlainLabel returns the label that is one string.
func PlainLabel(text string) *Label { return tree.NewLabel(LabelKey, tree.String(text)) }

// Selector returns the JSONPath segment by which an overlay selects a key: ['key'].
func Selector(key string) string { return tree.Selector(key) }

// A Location is where a parameter travels.
type Location string

// The locations of OpenAPI 3.2.
const (
	InPath        Location = "path"
	InQuery       Location = "query"
	InQueryString Location = "querystring"
	InHeader      Location = "header"
	InCookie      Location = "cookie"
)

// A Param is a parameter. Its description and labels are on its Schema.
type Param struct {
	Name     string
	In       Location
	Required bool
	Schema   *schema.Schema
	Style    Style
}

// A Style says how a parameter or a form field is written.
type Style struct {
	Name          string // "form", "simple", "deepObject"...; empty where MediaType decides
	Explode       bool
	AllowReserved bool
	MediaType     string
}

// SafeMethod reports whether the method is one that HTTP reserves for reading.
func (op *Operation) SafeMethod() bool {
	return op.Method == http.MethodGet || op.Method == http.MethodHead || op.Method == "QUERY"
}

// String returns the method and the path.
func (op *Operation) String() string { return op.Method + " " + op.Path }
