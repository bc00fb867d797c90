package logs

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// The bounds of a pattern, within which a step of a search takes a fraction of a second.
const (
	maxPattern      = 2000
	maxInstructions = 5000
	longLine        = 4096
)

// A Pattern is an RE2 expression that ignores case.
type Pattern struct {
	re *regexp.Regexp
	// needles holds texts in lower case, one of which is in every match, or nothing if none is known.
	// Looking for them first makes the search of a log about ten times as fast.
	needles [][]byte
	// plain is set if the pattern is only its needles, as "error|panic" is.
	plain bool
}

// Compile checks a pattern.
func Compile(source string) (*Pattern, error) {
	if len(source) > maxPattern {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", maxPattern)
	}
	tree, err := syntax.Parse(source, syntax.Perl|syntax.FoldCase)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	if len(program.Inst) > maxInstructions {
		return nil, fmt.Errorf("its repeats expand past the limit of %d steps", maxInstructions)
	}
	re, err := regexp.Compile("(?i)" + source)
	if err != nil {
		return nil, err
	}
	p := &Pattern{re: re, needles: needles(tree)}
	words := strings.ReplaceAll(source, "|", "")
	if regexp.QuoteMeta(words) == words && isASCII(words) {
		p.plain = true
		p.needles = bytes.Split([]byte(strings.ToLower(source)), []byte("|"))
	}
	return p, nil
}

// needles returns texts of which every match of an expression has one, or nil.
func needles(re *syntax.Regexp) [][]byte {
	switch re.Op {
	case syntax.OpLiteral:
		return [][]byte{appendFolded(nil, string(re.Rune))}
	case syntax.OpCapture, syntax.OpPlus:
		return needles(re.Sub[0])
	case syntax.OpAlternate:
		var all [][]byte
		for _, branch := range re.Sub {
			some := needles(branch)
			if some == nil {
				return nil
			}
			all = append(all, some...)
		}
		return all
	case syntax.OpConcat:
		var best [][]byte
		for _, part := range re.Sub {
			if some := needles(part); shortest(some) > shortest(best) {
				best = some
			}
		}
		return best
	default:
		return nil
	}
}

func shortest(needles [][]byte) int {
	if needles == nil {
		return 0
	}
	return len(slices.MinFunc(needles, func(a, b []byte) int { return len(a) - len(b) }))
}

// appendFolded appends a text in one case, so that texts which match each other come out the same.
func appendFolded(folded []byte, text string) []byte {
	start := len(folded)
	folded = append(folded, text...)
	var all byte
	for i, c := range folded[start:] {
		all |= c
		if isUpper(c) {
			folded[start+i] = c | 0x20
		}
	}
	if all < utf8.RuneSelf {
		return folded
	}
	return append(folded[:start], strings.ToLower(strings.ToUpper(text))...)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// A Search tests the lines of one log, until a deadline.
type Search struct {
	pattern  *Pattern
	deadline time.Time
	folded   []byte
	// unchecked is how many bytes the expression has read since the clock was.
	unchecked int
	late      bool
}

// Search starts a search that may take a while.
func (p *Pattern) Search(limit time.Duration) *Search {
	return &Search{pattern: p, deadline: time.Now().Add(limit)}
}

// Late reports whether the time ran out, after which no answer counts.
func (s *Search) Late() bool { return s.late }

// Matches reports whether the pattern is in a line.
func (s *Search) Matches(line string) bool {
	if s.pattern.needles != nil {
		s.folded = appendFolded(s.folded[:0], line)
		s.spend(len(line) * len(s.pattern.needles) / 16)
		found := slices.ContainsFunc(s.pattern.needles, func(needle []byte) bool { return bytes.Contains(s.folded, needle) })
		if !found || s.pattern.plain {
			return found
		}
	}
	if len(line) > longLine {
		return s.Index(line) >= 0
	}
	s.spend(len(line) + 1)
	return s.pattern.re.MatchString(line)
}

// Index returns where the pattern first is in a line, or -1.
func (s *Search) Index(line string) int {
	match := s.pattern.re.FindReaderIndex(&timedReader{s, strings.NewReader(line)})
	if match == nil {
		return -1
	}
	return match[0]
}

func (s *Search) spend(bytes int) {
	s.unchecked += bytes
	if s.unchecked > longLine {
		s.unchecked = 0
		s.late = time.Now().After(s.deadline)
	}
}

// A timedReader ends a line early once its search is late, since nothing else stops an expression.
type timedReader struct {
	search *Search
	line   *strings.Reader
}

func (r *timedReader) ReadRune() (rune, int, error) {
	r.search.spend(1)
	if r.search.late {
		return 0, 0, io.EOF
	}
	return r.line.ReadRune()
}
