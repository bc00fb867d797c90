package args

import (
	"slices"
	"strconv"

	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// jsonPatch is the schema of RFC 6902, which contracts seldom spell out beside a merge patch. It is never modified.
var jsonPatch = &schema.Schema{Own: schema.Flat{
	Types:       schema.Array,
	Description: "A JSON Patch (RFC 6902), in place of the fields to merge.",
	Items: &schema.Schema{Own: schema.Flat{
		Types:    schema.Object,
		Required: []string{"op", "path"},
		Properties: []schema.Property{
			{Name: "op", Schema: &schema.Schema{Own: schema.Flat{
				Types: schema.String,
				Enum:  []string{`"add"`, `"remove"`, `"replace"`, `"move"`, `"copy"`, `"test"`},
			}}},
			{Name: "path", Schema: &schema.Schema{Own: schema.Flat{Types: schema.String}}},
			{Name: "from", Schema: &schema.Schema{Own: schema.Flat{Types: schema.String}}},
			{Name: "value", Schema: new(schema.Schema)},
		},
	}},
}}

// orJSONPatch returns the schema of a body that an array may replace with a JSON Patch.
func orJSONPatch(body *schema.Schema) *schema.Schema {
	return &schema.Schema{
		Own:   schema.Flat{Description: "An object to merge, or an array for a JSON Patch (RFC 6902)."},
		AnyOf: []*schema.Schema{body, jsonPatch},
	}
}

// meansJSONPatch reports whether a call's body is an array that chooses a JSON Patch, or can be nothing else.
func (s *Signature) meansJSONPatch(args map[string]any) bool {
	body, given := args[wholeBodyName]
	_, isArray := body.([]any)
	return given && s.Op.Body != nil && s.Op.Body.JSONPatch && (isArray || s.spread)
}

func (s *Signature) checkJSONPatch(
	validator *schema.Validator, call *Call, fields map[string]any, hidden schema.Filter,
) []schema.Fault {
	faults := validator.Check(jsonPatch, call.Body)
	if patch, isArray := call.Body.([]any); isArray {
		faults = append(faults, checkPointers(patch, s.Op.Body.Schema, hidden)...)
	}
	if len(fields) > 0 {
		faults = append(faults, schema.Fault{Text: "give a JSON Patch or fields to merge, one or the other"})
	}
	return schema.AppendFaultsAt(nil, wholeBodyName, faults)
}

// checkPointers holds a JSON Patch to the fields that the merge patch beside it declares. The
// guard knows a pointer by its names alone, and not by what the contract says of those fields.
func checkPointers(patch []any, resource *schema.Schema, hidden schema.Filter) []schema.Fault {
	var faults []schema.Fault
	verdicts := map[*schema.Schema]string{}
	for i, item := range patch {
		operation, _ := item.(map[string]any)
		for _, key := range [...]string{"path", "from"} {
			pointer, given := operation[key].(string)
			if !given || len(faults) >= schema.MaxFaults {
				continue
			}
			isWritten := operation["op"] != "test" && (key == "path" || operation["op"] == "move")
			target, problem := resolvePointer(pointer, resource, isWritten, hidden)
			if problem == "" {
				if _, known := verdicts[target]; !known {
					verdicts[target] = coversHidden(target, hidden)
				}
				problem = verdicts[target]
			}
			if problem != "" {
				faults = append(faults, schema.Fault{Path: []string{strconv.Itoa(i), key}, Text: problem})
			}
		}
	}
	return faults
}

// resolvePointer returns the schema of what a pointer names, or else why a patch may not name it.
func resolvePointer(pointer string, at *schema.Schema, isWritten bool, hidden schema.Filter) (*schema.Schema, string) {
	if pointer == "" {
		return at, ""
	}
	if pointer[0] != '/' {
		return nil, "expected a JSON Pointer, which starts with /"
	}
	for _, token := range jsonval.PointerTokens(pointer) {
		flat := at.Flat()
		if flat.Items != nil && jsonval.IsPosition(token) {
			at = flat.Items
			continue
		}
		name := declaredSpelling(flat, token)
		field, declared := flat.Field(name)
		switch {
		case !declared && !flat.Open():
			return nil, "names a field that is not declared"
		case declared && hidden(name, field.Flat()):
			return nil, "names a field that only a person may set"
		case isWritten && field.Flat().ReadOnly:
			return nil, "names a read-only field"
		}
		at = field
	}
	return at, ""
}

// declaredSpelling returns the property that a key is in any case style, as many APIs would read it, or else the key.
func declaredSpelling(object *schema.Flat, key string) string {
	if object.Property(key) != nil {
		return key
	}
	folded := lexicon.Fold(key)
	i := slices.IndexFunc(object.Properties, func(p schema.Property) bool { return lexicon.Fold(p.Name) == folded })
	if i < 0 || folded == "" {
		return key
	}
	return object.Properties[i].Name
}

func coversHidden(target *schema.Schema, hidden schema.Filter) string {
	const itself = "/"
	inner := target.Find(itself, func(name string, flat *schema.Flat) bool {
		return flat != target.Flat() && hidden(name, flat)
	})
	switch inner {
	case "":
		return ""
	case itself:
		return "covers values that only a person may set; merge an object instead"
	}
	return "covers " + strconv.Quote(inner) + ", which only a person may set; name the fields beside it"
}
