package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"zero-mcp/spec/internal/swagger"
	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// MaxContract is the size of the largest contract, in bytes.
const MaxContract = 64 << 20

// ErrTooLarge is for a contract past [MaxContract].
var ErrTooLarge = fmt.Errorf("the contract is larger than the limit of %d MiB", MaxContract>>20)

// ErrNotContract marks bytes that are no API description at all, as opposed to a faulty one.
var ErrNotContract = errors.New("not an OpenAPI document")

// Compile reads an OpenAPI 3 or Swagger 2.0 document, in JSON or YAML, after applying the overlays in order.
// A nil overlay changes nothing. A faulty operation is marked [Operation.Unusable]; the error is for
// a document that yields no usable one.
func Compile(data []byte, overlays ...*Overlay) (contract *Contract, err error) {
	defer recoverAs(&err, "the contract")
	if len(data) > MaxContract {
		return nil, ErrTooLarge
	}
	doc, err := parse(data)
	if err != nil {
		return nil, err
	}
	c := new(Contract)
	for _, overlay := range overlays {
		if overlay == nil {
			continue
		}
		doc.Unshare()
		warnings, err := overlay.apply(doc.Root)
		if err != nil {
			return nil, err
		}
		c.Warnings = append(c.Warnings, warnings...)
	}
	root := doc.Root
	c.Format = "OpenAPI " + tree.Text(tree.Field(root, "openapi"))
	if isSwagger(doc) {
		c.Format = "Swagger " + tree.Text(tree.Field(root, "swagger"))
		root, err = swagger.Upgrade(doc)
		if err != nil {
			return nil, fmt.Errorf("the contract cannot be read: its references expand past %w", err)
		}
	}
	c.Outline.Size = len(data)
	if !doc.IsBracketed() {
		c.Outline.Ending = ending(data)
	}
	c.read(tree.NewDocument(root))

	if len(c.Operations) == 0 {
		return nil, errors.New("the contract has no operations under \"paths\"")
	}
	if !slices.ContainsFunc(c.Operations, func(op *Operation) bool { return op.Unusable == "" }) {
		op := c.Operations[0]
		return nil, fmt.Errorf("the contract has no usable operation; the first, %s: %s", op, op.Unusable)
	}
	return c, nil
}

// read fills the contract from a document.
func (c *Contract) read(doc *tree.Document) {
	root := doc.Root
	info := tree.Field(root, "info")
	c.Title = prose.Brief(tree.Text(tree.Field(info, "title")), 80)
	c.Version = prose.Brief(tree.Text(tree.Field(info, "version")), 40)

	dialect := tree.Text(tree.Field(root, "openapi"))
	r := reader{
		Document: doc,
		schemas:  schema.NewConverter(doc, dialect, c.Outline.Size),
		servers:  readServers(root, nil),
	}
	c.Security = r.readSecurity()
	drafts := r.readPaths()

	// Inputs go first, so that the schemas which only replies use come last and can be dropped.
	inputSchemas := r.schemas.Finish()
	r.schemas.StopDescribing()
	for _, d := range drafts {
		r.readReplies(d)
	}
	r.schemas.Finish()
	for _, d := range drafts {
		d.finish()
		c.Operations = append(c.Operations, d.Operation)
	}
	c.Shared = r.schemas.Keep(inputSchemas)
	c.link()
	c.Outline.Dangling = slices.Sorted(maps.Keys(doc.Dangling))

	nameOperations(c.Operations)
	slices.SortFunc(c.Operations, func(a, b *Operation) int { return cmp.Compare(a.Name, b.Name) })
}
