package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zero-mcp/spec/prose"
)

// A cut records what was left out of one array, object or text.
type cut struct {
	path string // "" for the whole body
	unit string
	// from and to bound what is shown, counted from 0, and total is how much there is.
	from, to, total int
	// scattered is set if what is shown is not one run.
	scattered bool
	// resumable is set if _skip counts in this.
	resumable bool
	// ofLog is set for a log's digest, and errors says which of its errors are shown before its end.
	ofLog  bool
	errors string
	// resumeAt is the _skip that goes on from here, for matches, whose count it is not.
	resumeAt int
}

// after turns a cut of what _skip left into one of the whole list.
func (c cut) after(skipped position) cut {
	c.from += skipped.n
	c.to += skipped.n
	c.total += skipped.n
	c.resumable = true
	return c
}

func (c cut) String() string {
	switch {
	case c.from == c.to:
		return fmt.Sprintf("%d %s are missing", c.total-c.from, c.unit)
	case c.scattered:
		return fmt.Sprintf("%d of %d %s are missing", c.total-c.to, c.total, c.unit)
	}
	shown := fmt.Sprintf("%s %d to %d of %d are shown", c.unit, c.from+1, c.to, c.total)
	if c.errors != "" {
		return shown + " after " + c.errors + ", and the others are missing"
	}
	return fmt.Sprintf("%s, and %d are missing", shown, c.total-(c.to-c.from))
}

// cutNotice is the room that a body leaves for the notice of its cuts.
const cutNotice = 500

// describe writes the notice for the cuts in one body: what is missing, and how to get it.
func (v View) describe(cuts []cut) string {
	if i := slices.IndexFunc(cuts, func(c cut) bool { return c.resumable }); i > 0 {
		cuts = slices.Concat(cuts[i:i+1], cuts[:i], cuts[i+1:])
	}
	advice := v.advise(cuts)
	room := min(cutNotice, v.Budget/2) - len(advice) - len("Cut to 1000000 bytes: ; more is cut in 10000 places. ")
	var parts []string
	for i, c := range cuts {
		part := c.String()
		if c.path != "" {
			part = fmt.Sprintf("in %q, %s", v.brief(c.path, 40), part)
		}
		room -= len(part) + len("; ")
		if room < 0 && i > 0 {
			parts = append(parts, fmt.Sprintf("more is cut in %d places", len(cuts)-i))
			break
		}
		parts = append(parts, part)
	}
	if !slices.ContainsFunc(cuts, func(c cut) bool { return !c.ofLog }) {
		return fmt.Sprintf("Cut to the log's digest: %s. %s", strings.Join(parts, "; "), advice)
	}
	return fmt.Sprintf("Cut to %d bytes: %s. %s", v.Budget, strings.Join(parts, "; "), advice)
}

// advise says how to get what is missing. If a cut is resumable, it is the first.
func (v View) advise(cuts []cut) string {
	var ways []string
	first := cuts[0]
	if v.CanGrep && v.Grep == nil && (first.ofLog || first.unit == inLines) {
		ways = append(ways, "_grep to search all of it")
	}
	switch {
	case !first.resumable || !v.CanSkip:
	case first.to < first.total:
		// An item of which nothing could be shown must not be met again.
		next := cmp.Or(first.resumeAt, max(first.to, first.from+1))
		ways = append(ways, fmt.Sprintf("_skip=%d for the next ones", next))
	case first.from > 0 && v.Skip == nil && !v.startLost:
		ways = append(ways, "_skip=0 to read from the start (or any later place)")
	}
	resumes := ways != nil
	if v.CanSelect && first.unit != inLines && first.unit != inMatches {
		ways = append(ways, "_jq or _fields to keep only what you need")
	}
	if len(v.Narrowing) > 0 {
		ways = append(ways, strings.Join(v.Narrowing[:min(len(v.Narrowing), 4)], ", ")+" to ask for less")
	}
	if ways == nil {
		return v.Otherwise
	}
	advice := "Call again with " + strings.Join(ways, ", or with ") + "."
	if !resumes {
		advice += " " + v.Otherwise
	}
	return advice
}

// brief returns a part of a reply for a notice. It is redacted first, since half a secret would not be recognised.
func (v View) brief(text string, limit int) string { return prose.Clip(v.Redactor.Text(text), limit) }
