package desktop

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	baseURLVar = "ZERO_API_BASE_URL"
	tokenVar   = "ZERO_TOKEN"
)

// An Entry says how a client starts the server. Every value is plain text.
type Entry struct {
	Name    string
	Command string
	Args    []string
	BaseURL string
	Token   string            // stored in the config; if empty, the entry refers to ZERO_TOKEN
	Env     map[string]string // further variables, such as SSL_CERT_FILE
	Demo    bool              // the server needs no base URL or token, so neither is written
}

// variables returns what the entry sets in the server's environment, but for a reference to the token.
func (e Entry) variables() map[string]string {
	vars := map[string]string{}
	maps.Copy(vars, e.Env)
	if !e.Demo {
		vars[baseURLVar] = e.BaseURL
		if e.Token != "" {
			vars[tokenVar] = e.Token
		}
	}
	return vars
}

// CheckName allows the names that every client takes, and that need no quotes in TOML.
func CheckName(name string) error {
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`).MatchString(name) {
		return fmt.Errorf("%q cannot name an entry. Nothing was changed.\n"+
			"Use up to 64 ASCII letters, digits, hyphens and underscores, starting with a letter or digit, as in zero-staging", name)
	}
	return nil
}

// check refuses an entry that could not work in this client on that system.
func (c Client) check(e Entry, system string) error {
	if err := CheckName(e.Name); err != nil {
		return err
	}
	if e.Command == "" || e.BaseURL == "" && !e.Demo {
		return errors.New("an entry needs the program's path and " + baseURLVar + ". Nothing was changed")
	}
	if e.Token == "" && !e.Demo && !c.PassesToken() {
		return fmt.Errorf("%s cannot take %s from the environment, so this entry could not work. Nothing was changed.\n"+
			"Add --write-token to store the token in its config, or open the MCPB bundle (.mcpb) in %[1]s, which asks for the token",
			c.Title, tokenVar)
	}
	for name := range e.Env {
		if name == baseURLVar || name == tokenVar || !regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name) {
			return fmt.Errorf("%q cannot be a further variable of an entry. Nothing was changed", name)
		}
	}
	if err := c.checkText("the program's path", e.Command, false); err != nil {
		return err
	}
	for i, arg := range e.Args {
		if err := c.checkText(describeArg(e.Args, i), arg, false); err != nil {
			return err
		}
	}
	vars := e.variables()
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if err := c.checkText(name, vars[name], c.expandsPercent && system == "windows"); err != nil {
			return err
		}
	}
	return nil
}

// describeArg names an argument by its flag, without its value.
func describeArg(args []string, i int) string {
	for _, arg := range slices.Backward(args[:i+1]) {
		if flag := regexp.MustCompile(`^--[a-z-]+`).FindString(arg); flag != "" {
			return "the value of " + flag
		}
	}
	return fmt.Sprintf("argument %d", i+1)
}

// checkText refuses a value that would not reach the server as it is. No client has an escape
// for its variable syntax.
func (c Client) checkText(what, value string, percent bool) error {
	var syntax string
	switch {
	case !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
		return fmt.Errorf("%s has a line break, a control character or bytes that are not UTF-8. Nothing was changed.\n"+
			"Remove them and try again", what)
	case c.expands != "" && regexp.MustCompile(c.expands).MatchString(value):
		syntax = "$"
	case percent && regexp.MustCompile(`%\w+%`).MatchString(value):
		syntax = "%"
	default:
		return nil
	}
	return fmt.Errorf("%s has a %q that %s would expand as a variable. Nothing was changed.\n"+
		"Use a value or a folder without it", what, syntax, c.Title)
}
