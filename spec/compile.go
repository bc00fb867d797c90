package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pb33f/go-yaml"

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

// Compile reads an OpenAPI 3 document, in JSON or YAML, after applying the
// overlay, which may be nil. A faulty operation is marked [Operation.Unusable];
// the error is for a document that yields no usable one.
func Compile(data []byte, overlay *Overlay) (c *Contract, err error) {
	// The bytes come from the network and the parser is not ours.
	defer func() {
		if r := recover(); r != nil {
			c, err = nil, fmt.Errorf("the contract cannot be read: %v", r)
		}
	}()
	if len(data) > MaxContract {
		return nil, ErrTooLarge
	}
	if data, err = toUTF8(data); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotContract, err)
	}
	if err := checkValues(data); err != nil {
		return nil, fmt.Errorf("the contract cannot be read: %w", err)
	}
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	c = new(Contract)
	if root, c.Warnings, err = overlay.apply(data, root); err != nil {
		return nil, err
	}
	c.read(root, len(data))

	if len(c.Operations) == 0 {
		return nil, errors.New("the contract has no operations under \"paths\"")
	}
	if !slices.ContainsFunc(c.Operations, func(op *Operation) bool { return op.Unusable == "" }) {
		op := c.Operations[0]
		return nil, fmt.Errorf("the contract has no usable operation; the first, %s: %s", op, op.Unusable)
	}
	return c, nil
}

// read fills the contract from the tree.
func (c *Contract) read(root *yaml.Node, size int) {
	info := tree.Field(root, "info")
	c.Title, c.Version = prose.Brief(tree.Text(tree.Field(info, "title")), 80), prose.Brief(tree.Text(tree.Field(info, "version")), 40)
	c.OpenAPI = tree.Text(tree.Field(root, "openapi"))

	doc := tree.NewDocument(root)
	r := reader{Document: doc, schemas: schema.NewConverter(doc, c.OpenAPI, size), servers: readServers(root, nil)}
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

	nameOperations(c.Operations)
	slices.SortFunc(c.Operations, func(a, b *Operation) int { return cmp.Compare(a.Name, b.Name) })
}
