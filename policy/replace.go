package policy

import (
	"fmt"
	"net/http"

	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// Unread returns the floor of an edit whose first read turned out not to show what the body replaces.
func (r *Rules) Unread() Decision {
	if why := r.replacedTraffic(); why != "" {
		return Decision{Level: Never, Why: why}
	}
	if why := r.replacedVariables(); why != "" {
		return Decision{Level: Destructive, Why: why}
	}
	return Decision{Level: Read}
}

// Unseen is [Rules.Unread] for one field, which an edit replaces and no read shows.
func (r *Rules) Unseen(field schema.Property) Decision {
	const unseen = ", and its read does not show that field"
	if name := field.Schema.Find(field.Name, r.carriesTraffic); name != "" && r.Editing() == ReplacesAll {
		return Decision{Level: Never, Why: resetsTraffic(name) + unseen}
	}
	if name := field.Schema.Find(field.Name, IsVariableSet); name != "" {
		return Decision{Level: Destructive, Why: dropsSecrets(name) + unseen}
	}
	return Decision{Level: Read}
}

// resetsNetwork and replacesPairs are the floors of a replacement that has no read to go by.

func (r *Rules) resetsNetwork() string {
	if r.op.Method != http.MethodPut || r.inPlace {
		return ""
	}
	return r.replacedTraffic()
}

func (r *Rules) replacesPairs() string {
	if r.inPlace {
		return ""
	}
	return r.replacedVariables()
}

func (r *Rules) replacedTraffic() string {
	if r.op.Body == nil || r.Editing() != ReplacesAll {
		return ""
	}
	return resetsTraffic(r.op.Body.Schema.Find("body", r.carriesTraffic))
}

func resetsTraffic(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("it replaces a whole resource, and so its %q, which concerns traffic between projects", name)
}

func (r *Rules) replacedVariables() string {
	if r.op.Body == nil || r.op.Merges {
		return ""
	}
	savesAll := r.op.Method == http.MethodPost && lexicon.Saves.Among(r.name) && lexicon.VariableSet.Ends(r.name)
	if r.op.Method != http.MethodPut && !savesAll {
		return ""
	}
	return dropsSecrets(r.op.Body.Schema.Find("body", func(name string, flat *schema.Flat) bool {
		isFile := name == "body" || lexicon.FileContent.Is(name)
		isEnvFile := isFile && flat.Types&schema.String != 0 && lexicon.VariableSet.Ends(r.name)
		return IsVariableSet(name, flat) || isEnvFile
	}))
}

// SavesUnread returns the floor of a call that saves a resource's variables among other things, with no read to go by.
func (r *Rules) SavesUnread(body any) Decision {
	object, _ := body.(map[string]any)
	if r.op.Method != http.MethodPost || r.op.Merges || r.inPlace || !lexicon.Saves.Among(r.name) {
		return Decision{Level: Read}
	}
	if r.SamePathRead() != nil && r.isOnCollection() {
		return Decision{Level: Read} // it saves a new item
	}
	for _, p := range r.op.Body.Schema.Flat().Properties {
		_, given := object[p.Name]
		if given && HoldsVariables(p.Name) && IsVariableSet(p.Name, p.Schema.Flat()) {
			return Decision{Level: Destructive, Why: dropsSecrets(p.Name)}
		}
	}
	return Decision{Level: Read}
}

func dropsSecrets(field string) string {
	if field == "" {
		return ""
	}
	return fmt.Sprintf("it replaces all the name/value pairs in %q, and would drop the secrets among them", field)
}
