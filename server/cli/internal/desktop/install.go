package desktop

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"zero-mcp/policy/secret"
)

// A Change is what Install or Uninstall did.
type Change struct {
	Path    string // the config
	Backup  string // its earlier content; empty if it is new or its content is the same
	Changed bool   // false if there was nothing to do
	Existed bool   // the config had an entry of that name
	// OwnReference is set if the entry takes the token from a variable or a prompt that the person chose.
	OwnReference bool
	Notes        []string // sentences that the person should read
}

// Install adds the entry to the client's config. In an existing entry of that name it replaces
// the command, the arguments and the variables that e has, and keeps the other settings,
// among them the person's own reference to a token, unless e has one to store.
// After an error the config is as it was.
func (c Client) Install(m Machine, e Entry) (Change, error) {
	if err := c.check(e, m.OS); err != nil {
		return Change{}, err
	}
	return c.edit(m, e, c.add)
}

// Uninstall removes the named entry. It is no error if there is none.
func (c Client) Uninstall(m Machine, name string) (Change, error) {
	if err := CheckName(name); err != nil {
		return Change{}, err
	}
	return c.edit(m, Entry{Name: name}, c.drop)
}

// Snippet returns a config that holds only the entry, with a stored token masked.
func (c Client) Snippet(e Entry) (string, error) {
	if err := c.check(e, runtime.GOOS); err != nil {
		return "", err
	}
	if e.Token != "" {
		e.Token = secret.Marker
	}
	d := parse(c.format, "")
	c.add(d, e)
	return d.finish()
}

func (c Client) edit(m Machine, e Entry, apply func(*document, Entry)) (Change, error) {
	path, err := c.Path(m)
	if err != nil {
		return Change{}, err
	}
	file, err := readConfig(path)
	if err != nil {
		return Change{}, fmt.Errorf("cannot read %s's config: %w. Nothing was changed.\n"+
			"Make it a file that you can read and write, and try again", c.Title, err)
	}
	d := parse(c.format, file.text)
	old, _ := d.lookup([]string{c.servers, e.Name}) // an edit reports the error
	oldToken := c.storedToken(d, e.Name)
	apply(d, e)
	text, err := d.finish()
	if err != nil {
		return Change{}, fmt.Errorf("%s: %w. Nothing was changed.\nFix the file and try again, or edit the entry by hand (install --print shows it)", path, err)
	}
	newToken := c.storedToken(d, e.Name)
	change, err := file.save(text, newToken != "")
	if err != nil {
		return Change{}, fmt.Errorf("cannot write %s: %w. Its content was not changed.\n"+
			"Try again once that is fixed, or edit the entry by hand (install --print shows it)", path, err)
	}
	change.Existed, change.OwnReference = old != nil, c.ownReference(d, e.Name) != ""
	if oldToken != "" && oldToken != newToken {
		change.Notes = append(change.Notes, "The token that the entry stored is gone from the config. The backup, which only you can read, still has it: delete the backup when you no longer need it.")
	}
	if newToken != "" && file.linked {
		change.Notes = append(change.Notes, fmt.Sprintf("The config is a link, so the token is in %s. Keep that file out of version control.", file.target))
	}
	change.Notes = append(change.Notes, c.obstacles(d, e.Name)...)
	return change, nil
}

func (c Client) add(d *document, e Entry) {
	at := func(keys ...string) []string { return append([]string{c.servers, e.Name}, keys...) }
	for _, key := range []string{"url", "httpUrl", "serverUrl"} {
		if d.get(at(key)) != nil {
			d.fail(at(key), "the entry %q is a remote server; uninstall it or choose another --name", e.Name)
		}
	}
	if c.typed {
		d.set(at("type"), "stdio")
	}
	d.set(at("command"), e.Command)
	d.set(at("args"), list(e.Args...))

	vars := e.variables()
	refer := e.Token == "" && !e.Demo
	switch {
	case c.forwardKey != "" && refer:
		d.include(at(c.forwardKey), tokenVar)
	case c.forwardKey != "" && same(d.get(at(c.forwardKey)), list(tokenVar)):
		d.remove(at(c.forwardKey))
	case refer:
		vars[tokenVar] = cmp.Or(c.ownReference(d, e.Name), c.tokenRef)
	}
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		d.set(at("env", name), vars[name])
	}
	for _, name := range []string{baseURLVar, tokenVar} {
		if _, ok := vars[name]; !ok {
			d.remove(at("env", name))
		}
	}
}

func (c Client) drop(d *document, e Entry) {
	if d.remove([]string{c.servers, e.Name}) && !c.needsServers {
		d.prune([]string{c.servers})
	}
}

// tokenSetting returns the entry's ZERO_TOKEN, and whether the client takes that as a reference.
// It never fails the document, so that a malformed entry can still be removed.
func (c Client) tokenSetting(d *document, name string) (text string, reference bool) {
	value, _ := d.lookup([]string{c.servers, name, "env", tokenVar})
	text, _ = value.(string)
	return text, c.expands != "" && regexp.MustCompile("^(?:"+c.expands+")").MatchString(text)
}

func (c Client) storedToken(d *document, name string) string {
	if text, reference := c.tokenSetting(d, name); !reference {
		return text
	}
	return ""
}

// ownReference returns the entry's reference to something other than ZERO_TOKEN, or "".
// Replacing it could send production's token to staging.
func (c Client) ownReference(d *document, name string) string {
	if text, reference := c.tokenSetting(d, name); reference && !regexp.MustCompile(`^\$\{?(env:)?`+tokenVar+`\}?$`).MatchString(text) {
		return text
	}
	return ""
}

// obstacles names the user's own choices, all kept, that may stop the entry from working.
func (c Client) obstacles(d *document, name string) (notes []string) {
	entry, ok := d.get([]string{c.servers, name}).(map[string]any)
	if !ok {
		return nil
	}
	if entry["disabled"] == true || entry["enabled"] == false {
		notes = append(notes, fmt.Sprintf("The entry is turned off in the config. Turn it on in %s to use it.", c.Title))
	}
	if c.allowList != nil {
		value, _ := d.lookup(c.allowList)
		if allowed, _ := value.([]any); len(allowed) > 0 && !slices.Contains(allowed, any(name)) {
			notes = append(notes, fmt.Sprintf("%s starts only the servers in the config's %s. Add %q to that list.", c.Title, strings.Join(c.allowList, "."), name))
		}
	}
	if c.strictJSON && !isStandardJSON(d.text) {
		notes = append(notes, fmt.Sprintf("The config has comments or trailing commas, which %s may refuse. If the server does not appear, remove them.", c.Title))
	}
	if c.noUnderscore && strings.Contains(name, "_") {
		notes = append(notes, fmt.Sprintf("%s's permission rules misread a server name with an underscore. Prefer a hyphen.", c.Title))
	}
	return notes
}
