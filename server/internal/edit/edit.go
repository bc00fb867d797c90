// Package edit keeps a write from destroying what the agent cannot see.
//
// [Plan] takes the body of a call and the resource as it is stored. It finds the part of the
// resource that the body stands for, and walks the two together: by key, by an item's name,
// and by line in a text. It puts stored values back where the body shows them redacted,
// carries protected fields over, and reports the secrets that the write would lose.
// It sends nothing, and leaves it to the caller to refuse or to ask the person.
package edit

import (
	"fmt"

	"zero-mcp/policy"
	"zero-mcp/spec/schema"
)

// A Write is the body of a call. Values are those of package jsonval.
type Write struct {
	Body    any
	Schema  *schema.Flat
	Editing policy.Editing
	// NullRemoves is set for a merge patch, where null takes a field away whatever its schema says.
	NullRemoves bool
	// Protected returns the places in a body that only a person may set.
	Protected func(body any) []Path
}

// A Resource is what a read gave.
type Resource struct {
	Raw any
	// Fields names those that the contract says a read has, or is nil if it does not say.
	Fields []string
	// Redact returns a value as the read would show it to the agent.
	Redact func(value any) (any, error)
}

// A Path is the keys that lead to a place in a body, with an item's position as a number.
type Path []string

// key is the same only for equal paths, whatever their keys hold.
func (p Path) key() string { return fmt.Sprintf("%q", []string(p)) }

// An Edit is a write that has been matched with the stored resource. Its names hold no secret.
type Edit struct {
	// Matched is false if no part of the resource could be told to be what the body stands for.
	Matched bool
	// Guarded is the body for the guard: what the agent wrote, with a reference for each secret that it kept.
	Guarded any
	// Body is the body to validate. It holds stored secrets, and [Edit.Complete] adds the rest.
	Body any

	// Lost names the stored secrets that the write would destroy.
	Lost []string
	// Masked names those of them that the API does not give back, and that no write can keep.
	Masked []string
	// Carried names the stored fields that the body left out or blank, and that stay as they are.
	Carried []string
	// Unseen holds the fields that the write replaces and that no read shows.
	Unseen []schema.Property
	// Shortened says of each list that loses items how many.
	Shortened []string
	// Secrets holds the stored secrets that the body carries, which no result may show.
	Secrets []string

	exempt map[string]bool
	aside  []placed
}

// A placed value is sent without being validated, as it is the API's own.
type placed struct {
	path  Path
	value any
}

// Plan matches a write with the resource. It modifies neither. A refusal is a [*policy.Refusal].
func Plan(write Write, resource Resource) (*Edit, error) {
	shown, err := resource.Redact(resource.Raw)
	if err != nil {
		return nil, err
	}
	w := &walker{Write: write, edit: &Edit{exempt: map[string]bool{}}}
	stored := newNode(resource.Raw, shown)
	var change change
	if operations := jsonPatch(write); operations != nil {
		change = w.patch(operations, stored)
	} else {
		change = w.body(stored, resource.Fields)
	}
	if err := w.checkExposure(change, resource.Redact); err != nil {
		return nil, err
	}
	if w.refusal.Reasons != nil {
		return nil, &w.refusal
	}
	return w.edit, nil
}

// Exempts reports whether a place in the body is, or is within, a field that the guard need not refuse:
// a protected one that is as stored, or the parent of one that has none stored.
func (e *Edit) Exempts(path Path) bool {
	for end := range len(path) + 1 {
		if e.exempt[path[:end].key()] {
			return true
		}
	}
	return false
}

// Complete adds to a validated body the stored values that were set aside.
func (e *Edit) Complete(body any) {
	for _, p := range e.aside {
		last := len(p.path) - 1
		if parent, ok := valueAt(body, p.path[:last]).(map[string]any); ok {
			parent[p.path[last]] = p.value
		}
	}
}
