package edit

import (
	"maps"
	"slices"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/policy/secret"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/schema"
)

// A walker goes through a body and the stored resource together.
type walker struct {
	Write
	edit    *Edit
	refusal policy.Refusal
	// overwritten holds the new texts that take the places of secrets.
	overwritten []overwrite
}

// A place is where the walk is.
type place struct {
	path   Path   // in the body
	name   string // for a message: "containers[web].env[DB_PASSWORD]"
	schema *schema.Flat
	// replaces is set where what the body leaves out is gone.
	replaces bool
	// top is set at the resource itself.
	top bool
}

// A version is one value as each of its readers needs it.
type version struct {
	guarded, body any
	// stored is what the API will hold after the write.
	stored any
}

// A change is the resource before and after the write.
type change struct {
	before *node
	after  any
}

// body walks a body that has the shape of the resource.
func (w *walker) body(reply *node, fields []string) change {
	a := align(w.Write, reply)
	isReplacedPart := w.Editing == policy.ReplacesParts && a.envelope != nil
	replaces := replacesWhole(a.schema, w.Editing) || isReplacedPart
	w.edit.Unseen = w.unseen(a, fields, replaces)
	a.stored = conform(a.stored, a.schema)
	stored := a.stored
	w.markProtected(stored, a)
	if a.envelope != nil && w.Schema.Property(a.envelope[0]) == nil {
		// Without the contract's word, the member may take its values in another form, as a Secret's stringData does.
		stored.maskSecrets()
	}

	at := place{
		path:     a.envelope,
		name:     strings.Join(a.envelope, "."),
		schema:   a.schema,
		replaces: replaces,
		top:      true,
	}
	areMaps := isMap(a.schema) && stored.isObject()
	w.edit.Matched = a.likeness > 0 || areMaps || !reply.isLeaf() && !reply.has(hasContent)
	v := version{a.sent, a.sent, stored.value(rawLeaf)}
	if a.isSameKind() || w.Editing == policy.ReplacesAll {
		v = w.value(a.sent, stored, at)
	}
	w.edit.Guarded = a.wrap(w.Body, v.guarded)
	w.edit.Body = jsonval.Clone(a.wrap(w.Body, v.body))
	return change{stored, v.stored}
}

// markProtected has the guard look at the stored resource as if it were the body.
func (w *walker) markProtected(stored *node, a alignment) {
	for _, path := range w.Protected(a.wrap(nil, stored.value(guardedLeaf))) {
		n := stored
		for _, key := range path[min(len(path), len(a.envelope)):] {
			if n.isLeaf() {
				break // the field is within JSON in a string
			}
			n = n.child(key)
		}
		if n != nil && n != stored {
			n.protected = true
		}
	}
}

// value walks a value of the body and its stored counterpart, which may be nil.
func (w *walker) value(sent any, stored *node, at place) version {
	if stored == nil {
		return version{sent, sent, sent}
	}
	if stored.protected && stored.shows(sent) {
		w.edit.exempt[at.path.key()] = true
	} else if isProtected(stored) {
		w.refuseProtected(at.name, "is a person's to set, and differs from what is stored")
		return version{sent, sent, sent}
	}
	if sent == nil && !stored.protected {
		// The guard refuses a null over whatever may hold a protected field. What it does hold is known here.
		w.edit.exempt[at.path.key()] = true
	}
	if stored.isLeaf() && stored.shows(sent) {
		raw := w.keep(stored, at.name)
		return version{guardedLeaf(stored), raw, raw}
	}

	switch sent := sent.(type) {
	case map[string]any:
		if stored.isObject() {
			return w.object(sent, stored, at)
		}
	case []any:
		if stored.isList() {
			return w.list(sent, stored, at)
		}
	case string:
		if _, isText := stored.raw.(string); isText {
			return w.text(sent, stored, at)
		}
	}
	if stored.secret && scalarText(sent) != "" {
		w.overwriteHidden(scalarText(sent), stored, at.name)
	} else {
		w.remove(stored, at.name)
	}
	return version{sent, sent, sent}
}

// overwriteHidden handles a new value for a secret that is not a text, or that the API leaves out.
func (w *walker) overwriteHidden(next string, stored *node, name string) {
	if stored.masked && strings.Contains(next, secret.Marker) {
		w.refuseMasked(name)
	}
	// Of a value that the API leaves out nothing is known, so it may have been as plain as the new one.
	if stored.raw != nil || isPlaceholder(next) {
		w.overwritten = append(w.overwritten, overwrite{name: name, old: scalarText(stored.raw), next: next})
	}
}

func (w *walker) object(sent map[string]any, stored *node, at place) version {
	if sent[patchDirective] != nil || sent[retainDirective] != nil {
		at.replaces = true
	}
	guarded := map[string]any{}
	body := map[string]any{}
	after := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(sent)) {
		member := stored.members[key]
		if w.standsForStored(sent[key], member, at, key) {
			after[key] = member.value(rawLeaf)
			continue
		}
		v := w.value(sent[key], member, w.member(at, key))
		guarded[key] = v.guarded
		body[key] = v.body
		after[key] = v.stored
	}
	for _, key := range stored.keys() {
		member := stored.members[key]
		if _, given := sent[key]; given {
			continue
		}
		if !at.replaces || !at.takes(key) {
			after[key] = member.value(rawLeaf)
			continue
		}
		if carried := w.leftOut(member, memberName(at.name, key, member)); carried != nil {
			after[key] = carried
			w.carry(body, at, key, carried)
		}
	}
	return version{guarded, body, after}
}

func (w *walker) member(at place, key string) place {
	field, _ := at.schema.Field(key)
	return place{
		path:     append(slices.Clip(at.path), key),
		name:     schema.JoinPath(at.name, key),
		schema:   field.Flat(),
		replaces: at.replaces || w.Editing == policy.ReplacesParts,
	}
}

func memberName(parent, key string, member *node) string {
	if member.secretKey {
		key = secret.Marker
	}
	return schema.JoinPath(parent, key)
}

// takes reports whether a write can set a key of the object at a place. What a read adds at the top
// of a resource is the API's own. Further down, it is more likely that the contract is incomplete.
func (at place) takes(key string) bool {
	field, declared := at.schema.Field(key)
	if declared || at.schema.Open() {
		return !field.Flat().ReadOnly
	}
	return !at.top && !at.schema.Closed()
}

// standsForStored handles a member that validation would refuse, and that only means "as it is": one
// that repeats what a read gave, or a blank where the schema takes none. It reports whether this is one.
func (w *walker) standsForStored(sent any, stored *node, at place, key string) bool {
	if stored == nil {
		return false
	}
	field, declared := at.schema.Field(key)
	unknown := !declared && !at.schema.Open()
	name := schema.JoinPath(at.name, key)
	repeats := func() bool { return stored.shows(sent) }
	removes := sent == nil && w.NullRemoves
	switch {
	case field.Flat().ReadOnly && !repeats():
		w.refuse(name, "is read-only, and differs from what is stored now: leave it out")
	case field.Flat().ReadOnly, unknown && at.schema.Closed():
		return repeats() // it is not sent
	case unknown && !repeats():
		return false
	case unknown:
	case at.schema.Requires(key):
		return false
	case stored.isLeaf() && repeats() && !field.Fits(stored.raw):
	case isBlank(sent) && !stored.protected && !removes && !field.Fits(sent):
		w.edit.Carried = append(w.edit.Carried, name)
	default:
		return false
	}
	if at.replaces {
		w.edit.aside = append(w.edit.aside, placed{w.member(at, key).path, w.keep(stored, name)})
	}
	return true
}

// carry adds a stored value to an object of the body. One that is required has to be there for validation.
func (w *walker) carry(body map[string]any, at place, key string, value any) {
	if at.schema.Requires(key) {
		body[key] = value
		return
	}
	w.edit.aside = append(w.edit.aside, placed{w.member(at, key).path, value})
}
