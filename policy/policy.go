package policy

import (
	"net/http"

	"zero-mcp/spec"
)

// A Policy holds the rules of one contract. It is safe for concurrent use.
type Policy struct {
	Contract *spec.Contract

	rules map[*spec.Operation]*Rules
	// gets holds the rules of each GET, by the shape of its path.
	gets map[string]*Rules
}

// New decides every operation of a contract.
func New(contract *spec.Contract) *Policy {
	p := &Policy{
		Contract: contract,
		rules:    make(map[*spec.Operation]*Rules, len(contract.Operations)),
		gets:     map[string]*Rules{},
	}
	for _, op := range contract.Operations {
		p.rules[op] = p.newRules(op)
	}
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
