package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
)

// readLabels reads the operations' labels, and finds whether most of them are permission names.
func (p *Policy) readLabels() {
	labelled := 0
	names := 0
	for _, op := range p.Contract.Operations {
		label := cmp.Or(op.Label, op.PathLabel)
		if label == nil {
			continue
		}
		said := p.readLabel(label)
		if label.Plain {
			p.plainLabels[label.Text] = said
		}
		hasResource := said.form == spelledLevel && strings.ContainsAny(label.Text, ":.")
		switch {
		case said.onWrite == Never: // a denial can stand among labels of any style
		case hasResource || said.form == permissionName:
			names++
			labelled++
		default:
			labelled++
		}
	}
	p.NamesPermissions = 2*names > labelled
}

// readLabel is readPermission, without the work for a label that many operations share.
func (p *Policy) readLabel(label *spec.Label) permission {
	said, seen := p.plainLabels[label.Text]
	if seen && label.Plain {
		return said
	}
	return readPermission(label)
}

// permissionOf returns what a label says in this contract: a level, a denial, a permission name or nothing readable.
func (p *Policy) permissionOf(label *spec.Label) permission {
	said := p.readLabel(label)
	if said.form == compound {
		said.form = unreadable
		if p.NamesPermissions {
			said.form = permissionName
		}
	}
	return said
}

// chooseLabel returns the label that holds for the operation, or nil.
func (r *Rules) chooseLabel() *spec.Label {
	own := r.op.Label
	if r.op.PathLabel == nil {
		return own
	}
	inherited := r.policy.permissionOf(r.op.PathLabel)
	if own != nil {
		// A permission name says what a caller needs, and not that an agent may call.
		if inherited.onWrite == Never && r.policy.permissionOf(own).form == permissionName {
			return r.op.PathLabel
		}
		return own
	}
	onlyReads := inherited.form != unreadable && inherited.onWrite == Read &&
		slices.ContainsFunc(lexicon.Words(r.op.PathLabel.Text), lexicon.LabelReads.Has)
	if onlyReads && !r.op.SafeMethod() {
		return nil
	}
	return r.op.PathLabel
}

// fromLabel returns the level that the contract gives, before the floors. It fails closed.
func (r *Rules) fromLabel() Decision {
	if r.Label == nil {
		return r.withoutLabel()
	}
	said := r.policy.permissionOf(r.Label)
	why := "it is labelled " + quoteLabel(r.Label)
	switch said.form {
	case unreadable:
		why = fmt.Sprintf("its %s, %s, is not recognised", spec.LabelKey, quoteLabel(r.Label))
		return Decision{Level: Unknown, Why: why, Unlabelled: true, Unrecognised: r.Label.Text}
	case spelledLevel, denial:
		return Decision{Level: said.onWrite, Why: why}
	}

	r.PermissionName = true
	least := said.onWrite
	if r.op.SafeMethod() {
		least = said.onRead
	}
	byMethod := r.fromMethod()
	if least > byMethod.Level {
		return Decision{Level: least, Why: why}
	}
	return Decision{Level: byMethod.Level, Why: why + ", and " + byMethod.Why}
}

func (r *Rules) withoutLabel() Decision {
	why := "it has no " + spec.LabelKey + " label"
	if !r.op.SafeMethod() {
		return Decision{Level: Unknown, Why: why, Unlabelled: true}
	}
	action := r.action()
	if action != "" {
		return Decision{Level: Unknown, Why: why + ", and " + action, Unlabelled: true}
	}
	return Decision{Level: Read, Why: "it is an unlabelled " + r.op.Method}
}

// quoteLabel returns a label in the contract's own words. A list or an object comes between parentheses.
func quoteLabel(label *spec.Label) string {
	if !label.Plain || label.Text == ParseLabel(label.Text).String() {
		return label.Text
	}
	return strconv.Quote(label.Text)
}
