package desktop

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A storedEntry is what a config says of an entry's variables.
type storedEntry struct {
	client Client
	exists bool
	env    map[string]string
}

// stored never fails the document, so that a malformed entry can still be removed.
func (c Client) stored(d *document, name string) storedEntry {
	servers, _ := d.tree[c.servers].(map[string]any)
	entry, _ := servers[name].(map[string]any)
	env, _ := entry["env"].(map[string]any)
	s := storedEntry{client: c, exists: servers[name] != nil, env: map[string]string{}}
	for variable, value := range env {
		s.env[variable], _ = value.(string)
	}
	return s
}

// isReference reports whether the client takes a variable's value from elsewhere.
func (s storedEntry) isReference(variable string) bool {
	expands := s.client.expands
	return expands != "" && s.env[variable] != "" && regexp.MustCompile("^(?:"+expands+")").MatchString(s.env[variable])
}

// value returns a variable's value, if the config itself holds it.
func (s storedEntry) value(variable string) string {
	if s.isReference(variable) {
		return ""
	}
	return s.env[variable]
}

func (s storedEntry) baseURL() string { return strings.TrimRight(s.value(baseURLVar), "/") }

// ownReference returns a variable's reference to something other than the variable of that name, or "".
// Replacing it could send production's token to staging.
func (s storedEntry) ownReference(variable string) string {
	text := s.env[variable]
	if !s.isReference(variable) || regexp.MustCompile(`^\$\{?(env:)?`+variable+`\}?$`).MatchString(text) {
		return ""
	}
	return text
}

func (s storedEntry) holdsSecret() bool {
	return s.value(tokenVar) != "" || s.value(headersVar) != "" || strings.Contains(s.value(proxyVar), "@")
}

// holdsSecret reports whether any entry of the config does.
func (c Client) holdsSecret(d *document) bool {
	servers, _ := d.tree[c.servers].(map[string]any)
	for name := range servers {
		if c.stored(d, name).holdsSecret() {
			return true
		}
	}
	return false
}

// WithStored returns e with the token and the headers that the client's entry of that name stores, where e
// would only refer to them. They are for the address that they were stored with, and follow no other.
func (c Client) WithStored(m Machine, e Entry) Entry {
	configs := c.configsWith(m, e.Name)
	references := e.references()
	if slices.Contains(references, tokenVar) {
		e.Token = storedByAll(configs, m, e, tokenVar)
	}
	if slices.Contains(references, headersVar) {
		e.Headers = storedByAll(configs, m, e, headersVar)
	}
	return e
}

// storedByAll returns the value that every config stores for a variable of the entry, or "".
// A secret that only one has is not to spread to the others.
func storedByAll(configs []Client, m Machine, e Entry, variable string) string {
	var values []string
	for _, config := range configs {
		old := config.stored(config.read(m), e.Name)
		if old.baseURL() != e.BaseURL {
			return ""
		}
		values = append(values, old.value(variable))
	}
	if len(slices.Compact(values)) > 1 {
		return ""
	}
	return values[0]
}

// setVariables writes the entry's variables and references, and removes those that they supersede.
func (c Client) setVariables(d *document, e Entry) {
	old := c.stored(d, e.Name)
	vars := e.variables()
	if c.forwardKey != "" {
		c.forward(d, e)
	} else {
		for _, name := range e.references() {
			vars[name] = cmp.Or(old.ownReference(name), fmt.Sprintf(c.reference, name))
		}
	}
	// The server refuses two tokens, and the client would pass on one that is set for the Zero CLI.
	if c.inherits && vars[tokenFileVar] != "" {
		vars[tokenVar] = ""
	}
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		d.set([]string{c.servers, e.Name, "env", name}, vars[name])
	}
	for _, name := range superseded(e, old) {
		if _, set := vars[name]; !set {
			d.remove([]string{c.servers, e.Name, "env", name})
		}
	}
}

// superseded returns the variables whose earlier values must not outlive the entry's update.
func superseded(e Entry, old storedEntry) []string {
	if e.Demo {
		return slices.Sorted(maps.Keys(e.ownVariables()))
	}
	names := []string{tokenVar, tokenFileVar}
	// A gateway's secret is for the address that it was stored with.
	moved := old.baseURL() != "" && old.baseURL() != e.BaseURL
	if e.NeedsHeaders || moved && old.value(headersVar) != "" {
		names = append(names, headersVar)
	}
	if e.ClientCert != "" {
		names = append(names, clientKeyVar)
	}
	return names
}

// forward keeps the entry's list of variables to pass on in step with its references.
func (c Client) forward(d *document, e Entry) {
	path := []string{c.servers, e.Name, c.forwardKey}
	references := e.references()
	for _, name := range slices.Backward(references) {
		d.include(path, name)
	}
	if !slices.Contains(references, tokenVar) {
		d.exclude(path, tokenVar)
	}
	if e.Headers != "" {
		d.exclude(path, headersVar)
	}
	if e.TokenFile == "" {
		d.exclude(path, tokenFileVar)
	}
}

// credentialNotes tells the person where a credential went, or where one is left.
func credentialNotes(before, after storedEntry, file configFile) (notes []string) {
	const inBackup = " gone from the config. The backup, which only you can read, still has it: " +
		"delete the backup when you no longer need it."
	gone := func(variable string) bool {
		return before.value(variable) != "" && before.value(variable) != after.value(variable)
	}
	if gone(tokenVar) {
		notes = append(notes, "The token that the entry stored is"+inBackup)
	}
	if gone(headersVar) {
		notes = append(notes, "The value of "+headersVar+" that the entry stored is"+inBackup)
	}
	if gone(tokenFileVar) && after.exists {
		notes = append(notes, fmt.Sprintf("The entry no longer takes the token from %s.", before.value(tokenFileVar)))
	}
	if after.holdsSecret() && file.linked {
		notes = append(notes, fmt.Sprintf(
			"The config is a link, so the token is in %s. Keep that file out of version control.", file.target))
	}
	return notes
}
