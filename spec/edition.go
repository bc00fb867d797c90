package spec

import (
	"errors"
	"fmt"
	"strings"

	"zero-mcp/spec/lists"
	"zero-mcp/spec/prose"
	"zero-mcp/spec/schema"
)

// ErrCutShort marks an edition that looks like the start of the one before it, and brings nothing new.
var ErrCutShort = errors.New("it looks cut short")

// An Outline is what is kept of a contract's text, to tell whether the next edition is whole.
type Outline struct {
	Size int
	// Ending is a digest of the last bytes. It is empty for JSON, which cannot be cut short and still be read.
	Ending string
	// Dangling holds the references that lead nowhere, sorted.
	Dangling []string
}

func ending(data []byte) string {
	const length = 256
	return prose.Digest(string(data[max(0, len(data)-length):]), 16)
}

// Succeed keeps a new edition, which is not in use yet, from loosening the old one by what it lacks.
// YAML that is cut short is often still valid, and without its label a forbidden GET is a read.
//
// An edition that has lost its end and changes nothing else is refused with [ErrCutShort]. Any other one is
// taken, since it may withdraw something, and [Contract.Losses] says which operations were held back.
// With sameText only an overlay has changed. That is a person's decision, so only what was held stays held.
func (c *Contract) Succeed(old *Contract, sameText bool) error {
	s := &succession{next: c, old: old, sameText: sameText}
	now := c.Outline
	s.shortened = now.Ending != "" && now.Size < old.Outline.Size && now.Ending != old.Outline.Ending
	if !sameText {
		s.broken = lists.Without(now.Dangling, old.Outline.Dangling)
	}
	earlier := make(map[string]*Operation, len(old.Operations))
	for _, op := range old.Operations {
		earlier[op.String()] = op
	}
	for _, op := range c.Operations {
		if before := earlier[op.String()]; before != nil {
			s.keepLabel(op, before)
			s.keepMarks(op, before)
		} else {
			s.hasNews = true
		}
	}

	losses := s.losses()
	onlyLabels := len(c.Operations) == len(old.Operations) && len(losses) == 1 && s.unlabelled != nil
	if s.shortened && !s.hasNews && len(losses) > 0 && !onlyLabels {
		return fmt.Errorf("%w: %s", ErrCutShort, strings.Join(losses, "; "))
	}
	if len(losses) > 0 {
		c.Losses = "the contract may have been cut short: " + strings.Join(losses, "; ") +
			". Nothing is loosened: such an operation keeps its earlier label or is withheld"
	}
	return nil
}

// A succession compares two editions.
type succession struct {
	next, old *Contract
	sameText  bool
	// shortened is set if the text is smaller than before and ends differently.
	shortened bool
	// hasNews is set by a new operation or a changed label.
	hasNews bool

	broken               []string // references
	unlabelled, unmarked []string // operations
}

func (s *succession) keepLabel(op, before *Operation) {
	if !s.lostLabel(op, before) {
		changed := spell(op.Label) != spell(before.Label) || spell(op.PathLabel) != spell(before.PathLabel)
		s.hasNews = s.hasNews || changed
		return
	}
	if s.sameText && !before.LabelInherited {
		return
	}
	s.unlabelled = append(s.unlabelled, op.String())
	isWithheld := !op.SafeMethod() && op.Label == nil && op.PathLabel == nil
	if !isWithheld {
		op.Label = before.Label
		op.PathLabel = before.PathLabel
		op.LabelInherited = true
	}
}

func (s *succession) lostLabel(op, before *Operation) bool {
	switch {
	case s.shortened && (isStartOf(op.Label, before.Label) || isStartOf(op.PathLabel, before.PathLabel)):
		return true
	case op.Label != nil:
		return false
	case op.PathLabel == nil:
		return before.Label != nil || before.PathLabel != nil
	}
	return before.Label != nil && spell(op.PathLabel) == spell(before.PathLabel)
}

// isStartOf reports whether a label is what a cut leaves of another: read, of read_write.
func isStartOf(label, whole *Label) bool {
	return label != nil && spell(label) != spell(whole) && strings.HasPrefix(spell(whole), spell(label))
}

// spell returns a label's values as one text, to compare labels by.
func spell(label *Label) string {
	if label == nil {
		return ""
	}
	var text strings.Builder
	for _, value := range label.Values {
		text.WriteString("\n" + value.Path + "=" + value.Text)
	}
	return text.String()
}

// keepMarks withholds an operation whose fields have lost marks, if there is a sign that the loss was not meant.
func (s *succession) keepMarks(op, before *Operation) {
	stillDamaged := before.MarksOwed > 0 && (s.sameText || len(s.next.Outline.Dangling) > 0)
	looksDamaged := s.shortened || len(s.broken) > 0 || stillDamaged
	if op.Unusable != "" || !looksDamaged {
		return
	}
	owed := max(before.MarksOwed, s.old.countMarks(before))
	if owed > 0 && s.next.countMarks(op) < owed {
		op.MarksOwed = owed
		op.Unusable = "its fields have lost a label or a secret's mark, in a contract that may have been cut short"
		s.unmarked = append(s.unmarked, op.String())
	}
}

// countMarks counts the labels, scopes and secrets that the contract marks among an operation's inputs and replies.
func (c *Contract) countMarks(op *Operation) int {
	count := 0
	seen := map[int]bool{}
	var visit func(name string, s *schema.Schema)
	visit = func(_ string, s *schema.Schema) {
		own := &s.Own
		marks := []bool{own.Permissions != nil, own.Scope != "", own.WriteOnly, own.IsPassword()}
		for _, marked := range marks {
			if marked {
				count++
			}
		}
		if s.Ref > 0 && !seen[s.Ref] {
			seen[s.Ref] = true
			c.Shared[s.Ref-1].Written("", visit)
		}
	}
	for _, param := range op.Params {
		param.Schema.Written("", visit)
	}
	if op.Body != nil {
		op.Body.Schema.Written("", visit)
	}
	op.Reply.Secrets.Written("", visit)
	return count
}

func (s *succession) losses() []string {
	var losses []string
	add := func(names []string, noun, loss string) {
		if len(names) > 0 {
			examples := prose.ClipPart(prose.FirstFew(names, 3))
			losses = append(losses, fmt.Sprintf("%s %s (%s)", prose.Count(len(names), noun), loss, examples))
		}
	}
	add(s.broken, "reference", "broke")
	add(s.unlabelled, "operation", "lost a label")
	add(s.unmarked, "operation", "lost the mark of a field")
	if s.shortened && len(s.next.Security) == 0 && len(s.old.Security) > 0 {
		losses = append(losses, "its security schemes are gone")
	}
	return losses
}
