package cli

import (
	"cmp"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// setting returns the value of a variable or a flag without the space and the quotes
// around it, or "" if it is a placeholder that the client did not expand.
func setting(value string) string {
	value = unquoted(value)
	if isPlaceholder(value) {
		return ""
	}
	return value
}

func unquoted(value string) string {
	value = strings.TrimSpace(strings.TrimPrefix(value, "\uFEFF"))
	for _, quote := range []string{`"`, `'`} {
		if inside, ok := between(value, quote, quote); ok {
			return strings.TrimSpace(inside)
		}
	}
	return value
}

// isPlaceholder reports whether a value is ${NAME}, $NAME, $env:NAME or %NAME%.
func isPlaceholder(value string) bool {
	if _, ok := between(value, "${", "}"); ok {
		return true
	}
	if name, ok := between(value, "%", "%"); ok {
		return isVariableName(name)
	}
	name, ok := strings.CutPrefix(value, "$")
	return ok && isVariableName(strings.TrimPrefix(name, "env:"))
}

func isVariableName(name string) bool {
	return name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
}

func between(text, prefix, suffix string) (inside string, ok bool) {
	rest, ok := strings.CutPrefix(text, prefix)
	if !ok {
		return "", false
	}
	return strings.CutSuffix(rest, suffix)
}

// pathSetting is [setting] for a file. It expands a leading ~/, since no shell stands between a client and the server.
func pathSetting(value string) string {
	path := setting(value)
	rest, found := strings.CutPrefix(filepath.ToSlash(path), "~/")
	home, err := os.UserHomeDir()
	if !found || err != nil {
		return path
	}
	return filepath.Join(home, rest)
}

func isEmpty(value string) bool { return value == "" }

// A toggle is a switch that is off when its value is a placeholder.
type toggle bool

func (t *toggle) Set(value string) error {
	on, err := strconv.ParseBool(cmp.Or(setting(value), "false"))
	*t = toggle(on)
	return err
}

func (t *toggle) String() string { return strconv.FormatBool(bool(*t)) }
func (*toggle) Type() string     { return "bool" }
func (*toggle) IsBoolFlag() bool { return true }

// A list is a flag's comma-separated names, without those that are placeholders.
// It is one line of CSV, so a name in double quotes may have a comma.
type list []string

func (l *list) Set(value string) error {
	*l = nil
	if value == "" {
		return nil
	}
	names, err := csv.NewReader(strings.NewReader(value)).Read()
	for i, name := range names {
		names[i] = setting(name)
	}
	*l = slices.DeleteFunc(names, isEmpty)
	return err
}

func (l *list) String() string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{*l}) // a builder takes all
	return strings.TrimSuffix(line.String(), "\n")
}

func (*list) Type() string { return "list" }
