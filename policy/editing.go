package policy

import (
	"net/http"
	"slices"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// An Editing says what becomes of the stored values that a write's body leaves out.
type Editing int

// The ways to edit, from the one that keeps most.
const (
	// MergesAll is for an operation marked x-zero-merge.
	MergesAll Editing = iota
	// MergesNamedItems is a strategic merge patch: objects merge, and so do lists of named items.
	MergesNamedItems
	// MergesObjects is a PATCH, whose lists and texts replace.
	MergesObjects
	// ReplacesParts is a POST: each list, text and object that it sends replaces the stored one.
	ReplacesParts
	// ReplacesAll is a PUT.
	ReplacesAll
)

// Editing returns how the operation treats what is stored, if it changes a resource at all.
func (r *Rules) Editing() Editing {
	switch {
	case r.op.Merges:
		return MergesAll
	case r.op.Method == http.MethodPut:
		return ReplacesAll
	case r.op.Method != http.MethodPatch:
		return ReplacesParts
	case r.op.Body != nil && media.Base(r.op.Body.MediaType) == media.StrategicMergePatch:
		return MergesNamedItems
	}
	return MergesObjects
}

// EditsInPlace reports whether the operation changes a resource that the server can read first.
func (r *Rules) EditsInPlace() bool { return r.inPlace }

// canReadFirst decides [Rules.EditsInPlace], once the GETs have their levels.
func (r *Rules) canReadFirst() bool {
	if !r.write || !r.edits() {
		return false
	}
	read := r.SamePathRead()
	return read != nil && r.suppliesParams(read)
}

// edits reports whether the operation's body is a new state for what is at its path.
func (r *Rules) edits() bool {
	if r.op.Body == nil || r.op.Body.Encoding == spec.Base64 {
		return false
	}
	if r.op.Method == http.MethodPost {
		return !r.isOnCollection() || r.savesVariables()
	}
	return r.op.Method == http.MethodPut || r.op.Method == http.MethodPatch
}

// isOnCollection reports whether the path is a list's, where a POST adds an item.
func (r *Rules) isOnCollection() bool {
	if len(r.Template) == 0 {
		return true
	}
	last := r.Template[len(r.Template)-1]
	if len(last) > 1 {
		return false
	}
	words := lexicon.Words(last[0])
	isPlural := len(words) > 0 && lexicon.Singular(words[len(words)-1]) != words[len(words)-1]
	read := r.SamePathRead()
	if read == nil {
		return isPlural
	}
	if !read.op.Reply.List {
		return isPlural && lexicon.Creates.Among(r.name)
	}
	isDescribed := len(read.op.Reply.MediaTypes) > 0
	return isPlural || isDescribed && !lexicon.Saves.Among(r.name)
}

// savesVariables reports whether the body is a map of strings, or all the variables that the path is about.
func (r *Rules) savesVariables() bool {
	body := r.op.Body.Schema.Flat()
	if body.IsStringMap() {
		return true
	}
	if len(r.Template) == 0 || !HoldsVariables(r.Template[len(r.Template)-1].Literal()) {
		return false
	}
	if isPair(body) || slices.ContainsFunc(body.Properties, isNameField) {
		return false // it is one variable, or a new group of them
	}
	return IsVariableSet("body", body) || slices.ContainsFunc(body.Properties, func(p schema.Property) bool {
		return IsVariableSet(p.Name, p.Schema.Flat())
	})
}

// suppliesParams reports whether a call has a value for each parameter that a read requires outside its path.
func (r *Rules) suppliesParams(read *Rules) bool {
	return !slices.ContainsFunc(read.op.Params, func(p *spec.Param) bool {
		if !p.Required || p.In == spec.InPath || slices.Contains(read.Org, p) {
			return false
		}
		isShared := slices.ContainsFunc(r.op.Params, func(own *spec.Param) bool { return own.Name == p.Name })
		return !isShared && r.op.Body.Schema.Flat().Property(p.Name) == nil
	})
}

// ItemRead returns the read of one item of the collection that a POST adds to, or nil.
// Some APIs replace the item that the body's identifier names.
func (r *Rules) ItemRead() *Rules {
	addsItem := r.write && r.op.Method == http.MethodPost && r.op.Body != nil && !r.edits()
	if !addsItem || len(r.Template) == 0 {
		return nil
	}
	parent := r.Template[:len(r.Template)-1].Shape()
	collection := r.Template[len(r.Template)-1].Literal()
	for _, name := range [...]string{collection, lexicon.Singular(collection)} {
		read := r.policy.gets[parent+"/"+name+"/{}"]
		if read != nil && read.Level == Read && r.suppliesParams(read) {
			return read
		}
	}
	return nil
}

// EditNote tells the agent whether the operation replaces or merges. It is empty for one that does not edit.
func (r *Rules) EditNote() string {
	if !r.write || !r.edits() {
		return ""
	}
	if r.op.Method == http.MethodPost && !r.inPlace && r.replacedVariables() == "" {
		return "" // it may as well be an action
	}
	switch editing := r.Editing(); {
	case editing == ReplacesAll && r.inPlace:
		return "Replaces the whole: read it first, and send it all back with your change."
	case editing == ReplacesAll:
		return "Replaces the whole: what you leave out is lost."
	case editing == ReplacesParts:
		return "Each list, object or text that you send replaces the stored one."
	case editing == MergesNamedItems:
		return "Merges, and matches a list's items by name."
	case editing == MergesObjects && r.op.Body.Schema.Find("body", isListOrText) != "":
		return "Merges, but a list or text replaces the stored one."
	}
	return "Merges."
}

func isListOrText(name string, flat *schema.Flat) bool {
	return flat.Items != nil || flat.Types&schema.String != 0 && HoldsVariables(name)
}
