package schema

import (
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
)

// A Converter turns schema nodes into Schemas. A referenced schema is converted
// once, from a queue, so that recursion and long chains cost nothing more.
type Converter struct {
	doc *tree.Document
	// legacy is set for OpenAPI 3.0, where the constraints beside a $ref do not count.
	legacy bool
	// describe is cleared once only replies are left, whose descriptions nobody reads.
	describe bool

	shared      []*definition
	index       map[definitionKey]*definition
	done        int // how many of shared are converted
	extendedBy  map[*yaml.Node][]subtype
	hierarchies map[*yaml.Node]*hierarchy
	portable    map[string]bool // by pattern

	// compositions holds those that Finish has yet to repair.
	compositions []*Schema

	current *Unit
	depth   int
	base    bool // the schema in hand is read without its subtypes
	budget  int  // nodes left for the whole contract
}

// A Unit is the schemas of one definition, or of one operation's inputs or outputs.
// What is true of a unit becomes true of those that refer to it.
type Unit struct {
	err    error // the first fault in it
	secret bool  // it has a writeOnly or password value
	size   int
	users  []*Unit
}

type definition struct {
	Unit
	key    definitionKey
	number int // the Ref that points to it
	schema *Schema
}

type definitionKey struct {
	node *yaml.Node
	// base asks for the schema without its subtypes, as one of them inherits it.
	base bool
}

// NewConverter returns a converter for a document of an OpenAPI version and a size in bytes.
func NewConverter(doc *tree.Document, version string, size int) *Converter {
	return &Converter{
		doc:         doc,
		legacy:      strings.HasPrefix(version, "3.0"),
		describe:    true,
		index:       map[definitionKey]*definition{},
		hierarchies: map[*yaml.Node]*hierarchy{},
		portable:    map[string]bool{},
		budget:      min(10*maxSchemaNodes+size/2, tree.MaxValues/2),
	}
}

// Begin starts the unit to which the next conversions belong.
func (c *Converter) Begin() *Unit {
	c.current = new(Unit)
	return c.current
}

// Err returns the first fault in the unit, or in what it refers to.
func (u *Unit) Err() error { return u.err }

// HasSecret reports whether the unit has a writeOnly or password value.
func (u *Unit) HasSecret() bool { return u.secret }

// Charge counts nodes that the caller has read against the contract's bound.
func (c *Converter) Charge(nodes int) { c.budget -= nodes }

// StopDescribing drops descriptions and defaults from here on, once only replies are left.
func (c *Converter) StopDescribing() { c.describe = false }

// Fail notes a fault, if err is one.
func (u *Unit) Fail(err error) {
	if err != nil && u.err == nil {
		u.err = err
		for _, user := range u.users {
			user.Fail(err)
		}
	}
}

func (u *Unit) markSecret() {
	if !u.secret {
		u.secret = true
		for _, user := range u.users {
			user.markSecret()
		}
	}
}

// refer points s at the shared schema for a node.
func (c *Converter) refer(s *Schema, key definitionKey) {
	def := c.index[key]
	if def == nil {
		def = &definition{key: key, number: len(c.shared) + 1, schema: new(Schema)}
		c.index[key] = def
		c.shared = append(c.shared, def)
	}
	s.Ref = def.number
	s.target = def.schema
	def.users = append(def.users, c.current)
	c.current.Fail(def.err)
	if def.secret {
		c.current.markSecret()
	}
}

// Finish converts every schema referred to so far, and returns their number.
func (c *Converter) Finish() int {
	first := c.done
	for ; c.done < len(c.shared); c.done++ {
		def := c.shared[c.done]
		c.current = &def.Unit
		c.fill(def.schema, def.key.node, def.key.base, nil)
	}
	heights := map[*Schema]int{}
	for _, def := range c.shared[first:] {
		// The reference that leads to a definition is one more.
		height := c.cutLoops(def.schema, heights)
		if height >= tree.MaxChain {
			def.Fail(errLoop)
		}
	}
	for _, s := range c.compositions {
		s.repairComposition()
	}
	c.compositions = nil
	return c.done
}

var errLoop = fmt.Errorf("a schema is defined in terms of itself, or through a chain of references longer than %d",
	tree.MaxChain)

// cutLoops fails and cuts each reference through which a schema would apply to
// the same value forever, so that nothing later has to guard against one.
// It returns how long a chain of such schemas starts at s.
func (c *Converter) cutLoops(s *Schema, heights map[*Schema]int) int {
	height := 0
	if target := s.target; target != nil {
		h, seen := heights[target]
		if !seen {
			heights[target] = tree.MaxChain // until it is known, so that a loop fails
			h = c.cutLoops(target, heights)
			heights[target] = h
		}
		height = h + 1
		if h >= tree.MaxChain {
			c.shared[s.Ref-1].Fail(errLoop)
			s.Ref = 0
			s.target = nil
			height = 0
		}
	}
	for _, list := range [...][]*Schema{s.AllOf, s.AnyOf, s.OneOf} {
		for _, part := range list {
			height = max(height, c.cutLoops(part, heights))
		}
	}
	for _, k := range s.Others {
		if k.inPlace() {
			height = max(height, c.cutLoops(k.Schema, heights))
		}
	}
	return height
}

// Keep returns the shared schemas, with those past the first n emptied unless they mark a secret.
func (c *Converter) Keep(n int) []*Schema {
	schemas := make([]*Schema, len(c.shared))
	for i, def := range c.shared {
		schemas[i] = anything
		if i < n || def.secret {
			schemas[i] = def.schema
		}
	}
	return schemas
}
