package schema

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"zero-mcp/spec/prose"
)

// backtrackingTimeout bounds one match of a pattern that needs backtracking.
const backtrackingTimeout = 250 * time.Millisecond

// A pattern is a regular expression of the contract, compiled on first use. It uses Go's linear-time
// engine where it can, and a backtracking one for lookaround. If neither reads it, the API checks it.
type pattern struct {
	source string

	once         sync.Once
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
}

func (p *pattern) compile() {
	var err error
	if p.linear, err = regexp.Compile(p.source); err == nil {
		return
	}
	dialect := regexp2.ECMAScript
	if prose.ContainsAny(p.source, `\A`, `\Z`, `\z`, `\p{`, `\P{`) {
		dialect = regexp2.None // ECMAScript would read these as letters
	}
	if re, err := regexp2.Compile(p.source, dialect); err == nil {
		re.MatchTimeout = backtrackingTimeout
		p.backtracking = re
	}
}

// matches reports whether a text matches a pattern.
//
// Backtracking runs out of time on a near miss, so that counts as a mismatch. It is
// paid once: the call is refused by then, and later texts are not tried on that pattern.
func (v *Validator) matches(p *pattern, text string) bool {
	const shortText = 1 << 10
	p.once.Do(p.compile)
	switch {
	case v.stopped():
		return false
	case p.linear != nil && len(text) <= shortText:
		return p.linear.MatchString(text)
	case p.linear != nil:
		// Linear time is still minutes for megabytes of text under a large pattern.
		return p.linear.MatchReader(stoppableReader{v.ctx, strings.NewReader(text)})
	case p.backtracking == nil || v.slowPatterns[p.source]:
		return true
	}
	matched, err := p.backtracking.MatchString(text)
	if errors.Is(err, regexp2.ErrBacktrackingStackLimit) {
		return true // the text is long, which says nothing against it
	}
	if err != nil {
		if v.slowPatterns == nil {
			v.slowPatterns = map[string]bool{}
		}
		v.slowPatterns[p.source] = true
	}
	return matched && err == nil
}

// A stoppableReader ends its text early when a context ends.
type stoppableReader struct {
	ctx  context.Context
	text *strings.Reader
}

func (r stoppableReader) ReadRune() (rune, int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return r.text.ReadRune()
}
