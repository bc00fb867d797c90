package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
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
// among them the person's own reference to a token, unless e has a token or its file.
// After an error the config is as it was.
func (c Client) Install(m Machine, e Entry) (Change, error) {
	configs := c.configsWith(m, e.Name)
	for _, config := range configs {
		if err := config.check(e, m.OS); err != nil {
			return Change{}, err
		}
	}
	change, err := editEach(configs, func(config Client) (Change, error) {
		path, err := config.Path(m)
		if err != nil {
			return Change{}, err
		}
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // the edit reports a folder that is missing
		return config.edit(m, e, config.add)
	})
	if err == nil && configs[0].file != c.file {
		change.Notes = append(change.Notes, fmt.Sprintf("%s has deprecated this file. "+
			"To move the entry to the one that it prefers, uninstall it and install it again.", c.Title))
	}
	return change, err
}

// Uninstall removes the named entry. It is no error if there is none.
func (c Client) Uninstall(m Machine, name string) (Change, error) {
	if err := CheckName(name); err != nil {
		return Change{}, err
	}
	return editEach(c.configsWith(m, name), func(config Client) (Change, error) {
		return config.edit(m, Entry{Name: name}, config.drop)
	})
}

// Snippet returns a config that holds only the entry, with its stored secrets masked.
func (c Client) Snippet(e Entry) (string, error) {
	if err := c.check(e, runtime.GOOS); err != nil {
		return "", err
	}
	d := parse(c.format, "")
	c.add(d, e.masked())
	return d.finish()
}

// configsWith returns the client once for each of its configs that has the named entry, so that none
// is left with an earlier mode or token. Where none has it, that is the config that the client prefers.
func (c Client) configsWith(m Machine, name string) []Client {
	switch {
	case c.deprecated == nil || !c.deprecated.mayHave(m, name):
		return []Client{c}
	case c.mayHave(m, name):
		return []Client{c, *c.deprecated}
	}
	return []Client{*c.deprecated}
}

// mayHave reports whether the config has the named entry, or has its name and does not parse.
func (c Client) mayHave(m Machine, name string) bool {
	d := c.read(m)
	entry := d.get([]string{c.servers, name})
	return entry != nil || d.err != nil && strings.Contains(d.original, literal(name))
}

// read returns the config, or an empty one if it cannot be found or read.
func (c Client) read(m Machine) *document {
	var file configFile
	if path, err := c.Path(m); err == nil {
		file, _ = readConfig(path) // the client cannot read it either
	}
	return parse(c.format, file.text)
}

// editEach returns the change to the first config, with a note of each other.
func editEach(configs []Client, edit func(Client) (Change, error)) (Change, error) {
	change, err := edit(configs[0])
	if err != nil {
		return Change{}, err
	}
	for _, config := range configs[1:] {
		other, err := edit(config)
		if err != nil {
			return Change{}, fmt.Errorf("%s is done, but the entry is in a second file too: %w", change.Path, err)
		}
		change.Changed = change.Changed || other.Changed
		change.Notes = append(change.Notes, "The same goes for the entry of that name in "+other.Path)
		change.Notes = append(change.Notes, other.Notes...)
	}
	return change, nil
}

const byHand = "or edit the entry by hand (install --print shows it)"

// edit applies a change to the config, in turn with other processes.
func (c Client) edit(m Machine, e Entry, apply func(*document, Entry)) (Change, error) {
	path, err := c.Path(m)
	if err != nil {
		return Change{}, err
	}
	// Without the lock, as in a folder that cannot be written, it can still find that there is nothing to do.
	unlock, errLock := lock(path)
	if errLock == nil {
		defer unlock()
	}
	file, err := readConfig(path)
	if err != nil {
		return Change{}, fmt.Errorf("cannot read %s's config: %w. Nothing was changed.\n"+
			"Make it a file that you can read and write, and try again", c.Title, err)
	}
	if errLock == nil {
		file.clearTemporary()
	}

	d := parse(c.format, file.text)
	before := c.stored(d, e.Name)
	apply(d, e)
	after := c.stored(d, e.Name)
	droppedMark := false
	if c.refusesBOM && (before.exists || after.exists) {
		droppedMark = d.dropMark()
	}
	text, err := d.finish()
	if err != nil {
		return Change{}, fmt.Errorf("%s: %w. Nothing was changed.\nFix the file and try again, %s", path, err, byHand)
	}
	if errLock != nil && text != file.text {
		return Change{}, cannotWrite(path, errLock)
	}
	// A new file does not take over the old one's access list on Windows, so other entries' secrets count too.
	secret := after.holdsSecret() || text != file.text && c.holdsSecret(d)
	change, err := file.save(text, secret)
	if err != nil {
		return Change{}, cannotWrite(path, err)
	}

	change.Existed = before.exists
	change.OwnReference = after.ownReference(tokenVar) != ""
	if droppedMark {
		change.Notes = append(change.Notes, fmt.Sprintf(
			"The config started with a byte-order mark, which %s cannot read. It was removed.", c.Title))
	}
	change.Notes = slices.Concat(change.Notes, credentialNotes(before, after, file), c.obstacles(d, e.Name))
	return change, nil
}

func cannotWrite(path string, cause error) error {
	return fmt.Errorf("cannot write %s: %w. Its content was not changed.\nTry again once that is fixed, %s",
		path, cause, byHand)
}

func (c Client) add(d *document, e Entry) {
	at := func(key string) []string { return []string{c.servers, e.Name, key} }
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
	if c.listsTools && d.get(at("tools")) == nil {
		d.set(at("tools"), list("*"))
	}
	c.setVariables(d, e)
}

func (c Client) drop(d *document, e Entry) {
	removed := d.remove([]string{c.servers, e.Name})
	if removed && !c.needsServers {
		d.prune([]string{c.servers})
	}
}

// obstacles names the user's own choices, all kept, that may stop the entry from working.
func (c Client) obstacles(d *document, name string) (notes []string) {
	entry, ok := d.get([]string{c.servers, name}).(map[string]any)
	if !ok {
		return nil
	}
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if entry["disabled"] == true || entry["enabled"] == false {
		note("The entry is turned off in the config. Turn it on in %s to use it.", c.Title)
	}
	if c.allowList != nil {
		value, _ := d.lookup(c.allowList)
		allowed, _ := value.([]any)
		if len(allowed) > 0 && !slices.Contains(allowed, any(name)) {
			note("%s starts only the servers in the config's %s. Add %q to that list.",
				c.Title, strings.Join(c.allowList, "."), name)
		}
	}
	if c.strictJSON && !isStandardJSON(d.text) {
		note("The config has comments or trailing commas, which %s may refuse. "+
			"If the server does not appear, remove them.", c.Title)
	}
	if c.noUnderscore && strings.Contains(name, "_") {
		note("%s's permission rules misread a server name with an underscore. Prefer a hyphen.", c.Title)
	}
	return notes
}
