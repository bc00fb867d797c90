package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/policy"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
)

const overlayHead = `# Labels drafted by zero-mcp from each operation's method and words. Review every one,
# then pass this file to --overlay. The levels are read, mutate, destructive and never;
# remove an action to leave its operations withheld. No label goes below a floor.
overlay: 1.0.0
info:
  title: Permission labels
  version: "1"
`

// Permission names for a label that reads have. A filter also reaches the operations
// that come later, and under these, unlike "read", a POST is no read.
const (
	draftForReads = "read-only"
	draftForAny   = "api:manage"
)

func draftOverlay(ctx context.Context, in *invocation) error {
	_, c, err := in.load(ctx, true)
	if err != nil {
		return err
	}
	var targets []string
	byTarget := map[string][]*catalogue.Tool{}
	var singles []byte
	count := 0
	for _, t := range c.Tools {
		if !t.Unlabelled {
			continue
		}
		count++
		target := labelFilter(t)
		if target == "" {
			singles = appendOperationDraft(singles, t)
			continue
		}
		if byTarget[target] == nil {
			targets = append(targets, target)
		}
		byTarget[target] = append(byTarget[target], t)
	}

	var actions []byte
	for _, target := range targets {
		actions = appendLabelDraft(actions, target, byTarget[target])
	}
	actions = append(actions, singles...)
	if count == 0 {
		in.warnf("no operation is withheld for want of a label, so the overlay is empty")
		actions = []byte(" []\n")
	} else {
		all := prose.Count(len(c.Tools), "operation")
		in.warnf("drafted labels for %d of %s. Review them before you use them", count, all)
	}
	_, err = fmt.Fprintf(in.Stdout, "%sactions:%s", overlayHead, actions)
	return err
}

// labelFilter returns the JSONPath of all that has a tool's unrecognised label, or "" if a filter cannot find them.
func labelFilter(t *catalogue.Tool) string {
	label := t.Label
	direct := "$" + spec.Selector("paths") + spec.Selector(t.Op.Path) + spec.Selector(strings.ToLower(t.Op.Method))
	if label == nil || label.Conflict || t.Op.Pointer != direct {
		return ""
	}
	at := "@" + spec.Selector(label.Key)
	var tests []string
	for _, value := range label.Values {
		// A label keeps the text of a number, and not its type.
		_, err := strconv.ParseFloat(value.Text, 64)
		isText := err != nil && !value.Flag && value.Text != ""
		if isText {
			literal := strings.TrimSuffix(strings.TrimPrefix(spec.Selector(value.Text), "["), "]")
			tests = append(tests, at+value.Path+" == "+literal)
		}
	}
	if tests == nil {
		return ""
	}
	filter := "[?" + strings.Join(tests, " && ") + "]"
	if label == t.Op.Label {
		return "$.paths.*" + filter
	}
	return "$.paths" + filter
}

// appendLabelDraft appends the one action that gives a meaning to a label, under comments for the reviewer.
func appendLabelDraft(actions []byte, target string, tools []*catalogue.Tool) []byte {
	const mostShown = 10
	label := tools[0].Label
	actions = appendComment(append(actions, '\n'), "It replaces %q, which is not recognised.", label.Text)
	labelled := prose.Count(len(tools), "operation")
	actions = appendComment(actions, "That is the label of %s, and of any to come:", labelled)
	var levels []policy.Level
	for i, t := range tools {
		draft := t.Policy().Draft(t.Op)
		levels = append(levels, draft.Level)
		if i < mostShown {
			actions = appendComment(actions, "- %s (%s, because %s)", title(t.Op), draft.Level, draft.Why)
		}
	}
	if len(tools) > mostShown {
		actions = appendComment(actions, "- and %d more", len(tools)-mostShown)
	}

	meaning := spellLevel(tools[0], slices.Min(levels))
	if slices.Min(levels) == policy.Read {
		meaning = draftForAny
		if slices.Max(levels) == policy.Read {
			meaning = draftForReads
		}
		actions = appendComment(actions, "Under %s, an operation's method and the floors give its level.", meaning)
	}
	// A list or an object is added to. The filter also finds one that says more, and that must keep its denial.
	switch {
	case label.Plain:
	case !strings.HasPrefix(label.Values[0].Path, "['"):
		meaning = "[" + strconv.Quote(meaning) + "]"
	default:
		meaning = "{level: " + strconv.Quote(meaning) + "}"
	}
	return appendUpdate(actions, target, label.Key, meaning)
}

// appendOperationDraft appends the actions that label one operation, under comments for the reviewer.
func appendOperationDraft(actions []byte, t *catalogue.Tool) []byte {
	op := t.Op
	draft := t.Policy().Draft(op)
	actions = appendComment(append(actions, '\n'), "%s", title(op))
	actions = appendComment(actions, "%s, because %s", draft.Level, draft.Why)
	if t.Unrecognised != "" {
		actions = appendComment(actions, "It replaces %q, which is not recognised.", t.Unrecognised)
	}
	// An update does not replace a key in another letter case.
	old := op.Label
	if old != nil && old.Key != spec.LabelKey {
		actions = fmt.Appendf(actions, "  - target: %q\n    remove: true\n", op.Pointer+spec.Selector(old.Key))
	}
	return appendUpdate(actions, op.Pointer, spec.LabelKey, spellLevel(t, draft.Level))
}

// spellLevel writes a level in the contract's style. Where most labels are permission
// names they must stay so, or those with an unknown action would no longer be read.
func spellLevel(t *catalogue.Tool, level policy.Level) string {
	if t.Policy().NamesPermissions {
		return "api:" + level.String()
	}
	return level.String()
}

func title(op *spec.Operation) string {
	if op.Description == op.String() {
		return op.Description
	}
	return op.String() + ": " + op.Description
}

func appendUpdate(actions []byte, target, key, value string) []byte {
	return fmt.Appendf(actions, "  - target: %q\n    update:\n      %s: %s\n", target, key, value)
}

// appendComment keeps a contract's text on the one line of a YAML comment.
func appendComment(actions []byte, format string, values ...any) []byte {
	text := prose.Visible(fmt.Sprintf(format, values...))
	return fmt.Appendf(actions, "  # %s\n", strings.Join(strings.Fields(text), " "))
}
