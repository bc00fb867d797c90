package diff

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// arguments describes each argument of a listed tool, at any depth, under its dotted path.
func arguments(entry []byte) map[string]string {
	found := map[string]string{}
	var walk func(schema gjson.Result, prefix string) string
	walk = func(schema gjson.Result, prefix string) string {
		var facts []string
		schema.ForEach(func(keyword, value gjson.Result) bool {
			switch keyword.Str {
			case "description", "required":
			case "type":
				facts = append(facts, value.Str)
			case "items":
				facts = append(facts, "of "+walk(value, prefix+"[]"))
			case "anyOf":
				var alternatives []string
				for _, alternative := range value.Array() {
					alternatives = append(alternatives, walk(alternative, prefix))
				}
				facts = append(facts, strings.Join(alternatives, " or "))
			case "properties":
				required := schema.Get("required").Array()
				value.ForEach(func(name, property gjson.Result) bool {
					path := strings.TrimPrefix(prefix+"."+name.Str, ".")
					found[path] = walk(property, path)
					if slices.ContainsFunc(required, func(r gjson.Result) bool { return r.Str == name.Str }) {
						found[path] += ", required"
					}
					return true
				})
			default:
				facts = append(facts, keyword.Str+" "+value.Raw)
			}
			return true
		})
		return strings.Join(facts, " ")
	}
	walk(inputSchema(entry), "")
	return found
}

func inputSchema(entry []byte) gjson.Result { return gjson.GetBytes(entry, "inputSchema") }
