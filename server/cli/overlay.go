package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

const overlayHead = `# Labels drafted by zero-mcp from each operation's method and words. Review every one,
# then pass this file to --overlay. The levels are read, mutate, destructive and never;
# remove an action to leave its operation withheld. No label goes below a floor.
overlay: 1.0.0
info:
  title: Permission labels
  version: "1"
`

func draftOverlay(ctx context.Context, in *invocation) error {
	_, c, err := in.load(ctx, true)
	if err != nil {
		return err
	}
	var actions []byte
	count := 0
	for _, t := range c.Tools {
		if t.Unlabelled {
			actions = appendDraft(actions, t)
			count++
		}
	}
	if count == 0 {
		in.warnf("no operation is withheld for want of a label, so the overlay is empty")
		actions = []byte(" []\n")
	} else {
		in.warnf("drafted labels for %d of %s. Review them before you use them", count, prose.Count(len(c.Tools), "operation"))
	}
	_, err = fmt.Fprintf(in.Stdout, "%sactions:%s", overlayHead, actions)
	return err
}

// appendDraft appends the actions that label one operation, under comments for the reviewer.
func appendDraft(actions []byte, t *catalogue.Tool) []byte {
	op, draft := t.Op, t.Policy().Draft(t.Op)
	title := op.String()
	if op.Description != title {
		title += ": " + op.Description
	}
	actions = fmt.Appendf(actions, "\n  # %s\n  # %s\n", comment(title), comment(draft.Level.String()+", because "+draft.Why))
	if t.Unrecognised != "" {
		actions = fmt.Appendf(actions, "  # It replaces %s, which is not recognised.\n", comment(strconv.Quote(t.Unrecognised)))
	}
	// An update neither turns a list or an object into a word nor replaces a key in another letter case.
	if old := op.Label; old != nil && (strings.HasPrefix(old.Text, "(") || old.Key != spec.LabelKey) {
		actions = fmt.Appendf(actions, "  - target: %q\n    remove: true\n", op.Pointer+"['"+old.Key+"']")
	}
	return fmt.Appendf(actions, "  - target: %q\n    update:\n      %s: %s\n", op.Pointer, spec.LabelKey, draft.Level)
}

// comment keeps a contract's text on the one line of a YAML comment.
func comment(text string) string { return strings.Join(strings.Fields(prose.Visible(text)), " ") }
