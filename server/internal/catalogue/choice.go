package catalogue

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

// leavesOut returns which of the options that narrow a mode leaves a tool out, or "".
func (o Options) leavesOut(t *Tool) string {
	if len(o.Toolsets) > 0 && !slices.ContainsFunc(o.Toolsets, t.inToolset) {
		return "outside --toolsets: it is in " + strings.Join(t.Toolsets(), ", ")
	}
	if len(o.Tools) > 0 && !slices.ContainsFunc(o.Tools, t.matches) {
		return "outside --tools: no glob matches its name"
	}
	if i := slices.IndexFunc(o.ExcludeTools, t.matches); i >= 0 {
		return fmt.Sprintf("left out by --exclude-tools %q", o.ExcludeTools[i])
	}
	return ""
}

// matches reports whether a glob matches the tool's whole name. A malformed one matches nothing.
func (t *Tool) matches(glob string) bool {
	matched, _ := path.Match(glob, t.Op.Name)
	return matched
}

// ErrChoice marks a value of --toolsets, --tools or --exclude-tools that chooses nothing in the contract.
var ErrChoice = errors.New("no such tools")

// A choiceError is an [ErrChoice] in words of its own.
type choiceError string

func (e choiceError) Error() string { return string(e) }
func (choiceError) Unwrap() error   { return ErrChoice }

// CheckChoices returns an [ErrChoice] if a chosen toolset is no tag of the
// contract, or if a glob matches no operation, whether offered or withheld.
func (c *Catalogue) CheckChoices() error {
	for _, name := range c.Toolsets {
		if !slices.ContainsFunc(c.Tools, func(t *Tool) bool { return t.inToolset(name) }) {
			known := strings.Join(c.allToolsets(), ", ")
			return choiceError(fmt.Sprintf("unknown toolset %q in --toolsets. The contract has: %s", name, known))
		}
	}
	if err := c.checkGlobs("--tools", c.Options.Tools); err != nil {
		return err
	}
	return c.checkGlobs("--exclude-tools", c.ExcludeTools)
}

func (c *Catalogue) allToolsets() []string {
	var names []string
	for _, t := range c.Tools {
		names = append(names, t.Toolsets()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *Catalogue) checkGlobs(flag string, globs []string) error {
	for _, glob := range globs {
		quoted := fmt.Sprintf("%q in %s", prose.ClipPart(glob), flag)
		if _, err := path.Match(glob, ""); err != nil {
			return choiceError(quoted + " is not a glob. Write * for any text, ? for one character, or [abc]")
		}
		if !c.anyMatches(glob) {
			return choiceError(quoted + " matches no tool. " + c.adviseOnGlob(glob))
		}
	}
	return nil
}

func (c *Catalogue) anyMatches(glob string) bool {
	return slices.ContainsFunc(c.Tools, func(t *Tool) bool { return t.matches(glob) })
}

func (c *Catalogue) adviseOnGlob(glob string) string {
	for _, wider := range []string{spec.ToolPrefix + glob, glob + "*", "*" + glob + "*"} {
		if glob != "" && c.anyMatches(wider) {
			return fmt.Sprintf("A glob covers the whole name: did you mean %q?", wider)
		}
	}
	return "`zero-mcp tools --all` lists their names"
}
