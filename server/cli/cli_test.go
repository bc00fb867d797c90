package cli

import (
	"errors"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func noVariables(string) string { return "" }

// The page's table has a row for each flag, whose second cell names the commands that use it.
func TestDocsAndHelpListTheSameFlags(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	documented := map[string][]string{}
	rows := regexp.MustCompile("(?m)^\\| `(--[a-z-]+)[^`]*` \\| ([a-z, ]+) \\|")
	for _, row := range rows.FindAllStringSubmatch(string(page), -1) {
		documented[row[1]] = slices.Sorted(strings.SplitSeq(row[2], ", "))
	}

	inHelp := map[string][]string{}
	for _, cmd := range commands() {
		var out strings.Builder
		system := System{Stdout: &out, Stderr: &out, Getenv: noVariables}
		code := Run(t.Context(), strings.Fields(cmd.name+" --help"), system)
		if code != 0 {
			t.Fatalf("%s --help: exit code %d", cmd.name, code)
		}
		name := cmd.name
		if name == "" {
			name = "serve"
		} else if !strings.Contains(string(page), "`"+cmd.usage()+"`") {
			t.Errorf("the page lacks `%s`", cmd.usage())
		}
		for _, flag := range regexp.MustCompile(`(?m)^ +(--[a-z-]+)`).FindAllStringSubmatch(out.String(), -1) {
			inHelp[flag[1]] = append(inHelp[flag[1]], name)
		}
	}
	for names := range maps.Values(inHelp) {
		slices.Sort(names)
	}
	if d := cmp.Diff(inHelp, documented); d != "" {
		t.Errorf("(-help +docs):\n%s", d)
	}
}

func TestSetting(t *testing.T) {
	for value, want := range map[string]string{
		" a\r\n": "a", `"a"`: "a", "' a '": "a", "\uFEFFa": "a",
		`"a`: `"a`, "$2b$10$x": "$2b$10$x", "%41%42": "%41%42",
		"${ZERO_TOKEN}": "", "${env:ZERO_TOKEN}": "", "${user_config.org}": "",
		"$ZERO_TOKEN": "", "$env:ZERO_TOKEN": "", `"%ZERO_TOKEN%"`: "",
	} {
		if got := setting(value); got != want {
			t.Errorf("setting(%q) = %q, want %q", value, got, want)
		}
	}
}

func TestLostOutputIsAFailure(t *testing.T) {
	r, full := io.Pipe()
	_ = r.CloseWithError(errors.New("no space left"))
	var stderr strings.Builder
	code := Run(t.Context(), []string{"--version"}, System{Stdout: full, Stderr: &stderr, Getenv: noVariables})
	if want := "zero-mcp: the output was lost: no space left\n"; code != 1 || stderr.String() != want {
		t.Errorf("exit code %d and %q, want 1 and %q", code, &stderr, want)
	}
}
