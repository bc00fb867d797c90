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

	"zero-mcp/policy/secret"
)

const (
	baseURLVar    = "ZERO_API_BASE_URL"
	tokenVar      = "ZERO_TOKEN"
	tokenFileVar  = "ZERO_TOKEN_FILE"
	headersVar    = "ZERO_HEADERS"
	clientCertVar = "ZERO_CLIENT_CERT"
	clientKeyVar  = "ZERO_CLIENT_KEY"
	proxyVar      = "HTTPS_PROXY"
)

// An Entry says how a client starts the server. Every value is plain text, and every path absolute.
type Entry struct {
	Name    string
	Command string
	Args    []string
	// Demo is set if the server needs no base URL and no credential, so that none is written.
	Demo    bool
	BaseURL string

	// Token is stored in the config. With neither it nor TokenFile, the entry refers to ZERO_TOKEN.
	Token     string
	TokenFile string
	// Headers is stored in the config. With NeedsHeaders in its place, the entry refers to ZERO_HEADERS.
	Headers      string
	NeedsHeaders bool
	ClientCert   string
	ClientKey    string

	Env map[string]string // further variables, such as SSL_CERT_FILE
}

// ownVariables returns the variables that have a field of their own, empty or not.
func (e Entry) ownVariables() map[string]string {
	return map[string]string{
		baseURLVar:    e.BaseURL,
		tokenVar:      e.Token,
		tokenFileVar:  e.TokenFile,
		headersVar:    e.Headers,
		clientCertVar: e.ClientCert,
		clientKeyVar:  e.ClientKey,
	}
}

// variables returns the values that the entry sets in the server's environment.
func (e Entry) variables() map[string]string {
	vars := map[string]string{}
	maps.Copy(vars, e.Env)
	for name, value := range e.ownVariables() {
		if value != "" && !e.Demo {
			vars[name] = value
		}
	}
	return vars
}

// references returns the variables that the client must take from its own environment.
func (e Entry) references() (names []string) {
	if e.Demo {
		return nil
	}
	if e.Token == "" && e.TokenFile == "" {
		names = append(names, tokenVar)
	}
	if e.NeedsHeaders && e.Headers == "" {
		names = append(names, headersVar)
	}
	return names
}

// masked returns the entry without the values of its secrets.
func (e Entry) masked() Entry {
	if e.Token != "" {
		e.Token = secret.Marker
	}
	if e.Headers != "" {
		e.Headers = secret.Marker
	}
	if at := strings.LastIndex(e.Env[proxyVar], "@"); at >= 0 {
		e.Env = maps.Clone(e.Env)
		e.Env[proxyVar] = secret.Marker + e.Env[proxyVar][at:]
	}
	return e
}

// CheckName allows the names that every client takes, and that need no quotes in TOML.
func CheckName(name string) error {
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`).MatchString(name) {
		return fmt.Errorf("%q cannot name an entry. Nothing was changed.\n"+
			"Use up to 64 ASCII letters, digits, hyphens and underscores, "+
			"starting with a letter or digit, as in zero-staging", name)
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
	if err := c.checkReferences(e); err != nil {
		return err
	}
	for name := range e.Env {
		_, own := e.ownVariables()[name]
		if own || !regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name) {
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
		value := vars[name]
		if name == headersVar {
			value = strings.Join(strings.Fields(value), " ") // it has a line for each header
		}
		if err := c.checkText(name, value, c.expandsPercent && system == "windows"); err != nil {
			return err
		}
	}
	return nil
}

// checkReferences refuses an entry that needs a variable from a client that passes none on.
func (c Client) checkReferences(e Entry) error {
	references := e.references()
	if len(references) == 0 || c.PassesToken() {
		return nil
	}
	fix := "Add --write-token to store the headers in its config"
	if references[0] == tokenVar {
		fix = "Keep the token in a file and set " + tokenFileVar + " in its place, " +
			"add --write-token to store it in the config"
	}
	return fmt.Errorf("%s cannot take %s from the environment, so this entry could not work. Nothing was changed.\n"+
		"%s, or open the MCPB bundle (.mcpb) in %[1]s, which asks for it", c.Title, references[0], fix)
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
		return fmt.Errorf("%s has a line break, a control character or bytes that are not UTF-8. "+
			"Nothing was changed.\nRemove them and try again", what)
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
