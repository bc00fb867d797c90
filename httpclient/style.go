package httpclient

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/jsonval"
	"zero-mcp/spec/media"
	"zero-mcp/spec/schema"
)

// A field is a name and its text, both escaped.
type field struct{ name, value string }

// plain returns a scalar's text. A style has no way to write deeper values, so those go as JSON.
func plain(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case json.Number:
		return string(value)
	}
	return string(jsonval.Encode(value))
}

// keysOf returns an object's keys: those of its schema in their order, then the others sorted.
func keysOf(object map[string]any, schema *schema.Schema) []string {
	if len(object) < 2 {
		return slices.Collect(maps.Keys(object))
	}
	properties := schema.Flat().Properties
	position := make(map[string]int, len(object))
	for i, p := range properties {
		if _, given := object[p.Name]; given {
			position[p.Name] = i - len(properties)
		}
	}
	return slices.SortedFunc(maps.Keys(object), func(a, b string) int {
		return cmp.Or(position[a]-position[b], strings.Compare(a, b))
	})
}

// spread returns a value's pieces. An object's are named by their keys if explode is
// set, and are otherwise its keys and values in turn; other pieces have no name.
func spread(value any, schema *schema.Schema, style spec.Style, esc escaper) []field {
	if media.IsJSON(style.MediaType) {
		return []field{{value: esc(string(jsonval.Encode(value)))}}
	}
	if style.MediaType != "" {
		return []field{{value: esc(plain(value))}}
	}
	var pieces []field
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			pieces = append(pieces, field{value: esc(plain(item))})
		}
	case map[string]any:
		for _, key := range keysOf(value, schema) {
			items, isArray := value[key].([]any)
			switch {
			case value[key] == nil: // undefined, to RFC 6570
			case !style.Explode:
				pieces = append(pieces, field{value: esc(key)}, field{value: esc(plain(value[key]))})
			case isArray: // as servers read a page's sort=a&sort=b
				for _, item := range items {
					pieces = append(pieces, field{esc(key), esc(plain(item))})
				}
			default:
				pieces = append(pieces, field{esc(key), esc(plain(value[key]))})
			}
		}
	default:
		pieces = append(pieces, field{value: esc(plain(value))})
	}
	return pieces
}

func joinFields(fields []field, separator string) string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = f.value
		if f.name != "" {
			texts[i] = f.name + "=" + f.value
		}
	}
	return strings.Join(texts, separator)
}

// inline writes a value for a path or a header, in the simple, label or matrix style.
func inline(p *spec.Param, value any, esc escaper) string {
	pieces := spread(value, p.Schema, p.Style, esc)
	switch {
	case p.Style.Name == "matrix":
		var b strings.Builder
		for _, f := range named(esc(p.Name), pieces, p.Style.Explode, ",") {
			b.WriteString(";" + strings.TrimSuffix(f.name+"="+f.value, "="))
		}
		return b.String()
	case p.Style.Name == "label" && p.Style.Explode:
		return "." + joinFields(pieces, ".")
	case p.Style.Name == "label":
		return "." + joinFields(pieces, ",")
	default:
		return joinFields(pieces, ",")
	}
}

// named gives pieces their parameter's name: one each if exploded, and otherwise one for all.
func named(name string, pieces []field, explode bool, separator string) []field {
	if !explode {
		return []field{{name, joinFields(pieces, separator)}}
	}
	for i := range pieces {
		pieces[i].name = cmp.Or(pieces[i].name, name)
	}
	return pieces
}

// formFields writes a value for a query, a cookie or a form. Null has no spelling there, and is left out.
func formFields(name string, value any, schema *schema.Schema, style spec.Style, esc escaper) []field {
	if value == nil && !media.IsJSON(style.MediaType) {
		return nil
	}
	separator := ","
	escValue := esc
	if style.AllowReserved {
		escValue = escapeReserved
	}
	switch style.Name {
	case "deepObject":
		return deepFields(name, value, schema, esc)
	case "spaceDelimited":
		separator = esc(" ")
	case "pipeDelimited":
		separator = esc("|")
	case "tabDelimited": // Swagger's
		separator = esc("\t")
	}
	return named(esc(name), spread(value, schema, style, escValue), style.Explode, separator)
}

// checkRepeats refuses a value whose keys would fill memory, as a style may repeat them for each of its parts.
func checkRepeats(name string, value any) error {
	const most = 4 * args.MaxSize
	if repeatedKeys(len(name), value) > most {
		return fmt.Errorf("%q would take more than the limit of %d MiB in the form that the contract asks for",
			name, most>>20)
	}
	return nil
}

func repeatedKeys(prefix int, value any) int64 {
	total := int64(0)
	switch value := value.(type) {
	case map[string]any:
		for key, v := range value {
			total += repeatedKeys(prefix+len(key)+1, v)
		}
	case []any:
		for _, v := range value {
			total += repeatedKeys(prefix+1, v)
		}
	}
	return max(total, int64(prefix))
}

// deepFields writes name[key]=value, to any depth.
func deepFields(name string, value any, schema *schema.Schema, esc escaper) []field {
	var fields []field
	switch value := value.(type) {
	case map[string]any:
		for _, key := range keysOf(value, schema) {
			inner, _ := schema.Flat().Field(key)
			fields = append(fields, deepFields(name+"["+key+"]", value[key], inner, esc)...)
		}
	case []any:
		for i, item := range value {
			fields = append(fields, deepFields(fmt.Sprintf("%s[%d]", name, i), item, schema.Flat().Item(), esc)...)
		}
	default:
		fields = append(fields, field{esc(name), esc(plain(value))})
	}
	return fields
}
