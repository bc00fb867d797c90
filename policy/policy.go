package policy

import (
	"net/http"
	"slices"

	"zero-mcp/spec"
	"zero-mcp/spec/schema"
)

// A Policy holds the rules of one contract. It is safe for concurrent use.
type Policy struct {
	Contract *spec.Contract
	// Tenant is the word, such as "team", whose inputs are taken for the organisation
	// because next to nothing takes that by its own name. It is "" otherwise.
	Tenant string
	// NamesPermissions reports that most labels are permission names.
	NamesPermissions bool

	// orgNouns holds the words for the organisation, with the tenant.
	orgNouns []string
	// orgSpellings holds the folded names of the parameters that take the organisation.
	orgSpellings map[string]bool
	plainLabels  map[string]permission

	rules map[*spec.Operation]*Rules
	tags  map[string]tagEvidence
	// gets holds the rules of each GET, by the shape of its path.
	gets map[string]*Rules
	// bodies holds the body schemas of the writes, by the shape of their path.
	bodies map[string][]*schema.Schema
	// trafficParts names the network or firewall that a collection is part of, by the shape of its path.
	trafficParts map[string]string
	// controls holds the body schemas of the writes on each kind of rule or port, by [Rules.controlKind].
	controls map[string][]*schema.Schema
}

// New decides every operation of a contract.
func New(contract *spec.Contract) *Policy {
	p := &Policy{
		Contract:     contract,
		rules:        make(map[*spec.Operation]*Rules, len(contract.Operations)),
		gets:         map[string]*Rules{},
		bodies:       map[string][]*schema.Schema{},
		trafficParts: map[string]string{},
		controls:     map[string][]*schema.Schema{},
		tags:         map[string]tagEvidence{},
		plainLabels:  map[string]permission{},
	}
	for _, op := range contract.Operations {
		r := p.newRules(op)
		p.rules[op] = r
		p.noteTrafficPart(r)
		p.noteControl(r)
		if op.Body != nil {
			shape := r.Template.Shape()
			p.bodies[shape] = append(p.bodies[shape], op.Body.Schema)
		}
	}
	p.readLabels()
	p.findOrg()

	// The GETs go first, because a write's floors depend on whether its path can be read.
	for _, op := range contract.Operations {
		if op.Method == http.MethodGet {
			r := p.rules[op]
			r.decide()
			p.gets[r.Template.Shape()] = r
		}
	}
	for _, op := range contract.Operations {
		if op.Method != http.MethodGet {
			p.rules[op].decide()
		}
	}
	return p
}

// Decide returns the rules of one of the contract's operations.
func (p *Policy) Decide(op *spec.Operation) *Rules { return p.rules[op] }

// Policy returns the policy of the operation's contract.
func (r *Rules) Policy() *Policy { return r.policy }

// Operation returns the operation that the rules are about.
func (r *Rules) Operation() *spec.Operation { return r.op }

// SamePathRead returns the rules of the GET that has the shape of a write's path,
// or nil if there is none or it is not a read.
func (r *Rules) SamePathRead() *Rules {
	if r.op.Method == http.MethodGet {
		return nil
	}
	get := r.policy.gets[r.Template.Shape()]
	if get == nil || get.Level != Read {
		return nil
	}
	return get
}

// resourceSchemas returns what the contract declares of the resource at the operation's
// path: the bodies of the writes there, and of those on its collection.
func (r *Rules) resourceSchemas() []*schema.Schema {
	own := r.policy.bodies[r.Template.Shape()]
	last := len(r.Template) - 1
	if last < 1 || r.Template[last].Variable() == "" {
		return own
	}
	return slices.Concat(own, r.policy.bodies[r.Template[:last].Shape()])
}
