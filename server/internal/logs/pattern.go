package logs

import (
	"encoding/binary"
	"fmt"
	"regexp/syntax"
	"slices"
	"time"
	"unicode/utf8"
)

// The bounds of a pattern, and of the states that a search keeps, which take 1 KB each and up to 30 KB.
const (
	maxPattern      = 2000
	maxInstructions = 5000
	maxStates       = 1000
)

// A Pattern is an RE2 expression that ignores case.
type Pattern struct{ program *syntax.Prog }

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
	return &Pattern{program}, nil
}

// A Search tests the lines of one log, until a deadline.
//
// It runs the pattern's program as a DFA that is built as it is needed, as grep does. Package regexp
// has none: it takes ten times as long or more on a log, and cannot be stopped within a line.
type Search struct {
	program  *syntax.Prog
	deadline time.Time
	late     bool

	start  *state
	states map[string]*state
	// seen marks the instructions that one step has reached.
	seen []bool
}

// A state is where the program may be after some of a line.
type state struct {
	// threads holds the instructions that come next, in order.
	threads []uint32
	// previous stands for the last character read, as far as ^, $ and \b can tell.
	previous rune

	// The states that follow are filled in as their characters are met.
	afterASCII [utf8.RuneSelf]*state
	afterOther map[rune]*state
}

// edge stands for the character before a line and after it.
const edge = -1

// matched follows a state in which the pattern has been found.
var matched = new(state)

// Search starts a search that may take a while.
func (p *Pattern) Search(limit time.Duration) *Search {
	s := &Search{program: p.program, deadline: time.Now().Add(limit), seen: make([]bool, len(p.program.Inst))}
	s.forget()
	return s
}

func (s *Search) forget() {
	s.start = &state{previous: edge}
	s.states = map[string]*state{}
}

// Late reports whether the time ran out, after which no answer counts.
func (s *Search) Late() bool { return s.late }

// Find returns where the first match in a line ends, or -1.
func (s *Search) Find(line string) int {
	at := s.start
	for i, r := range line {
		if r < utf8.RuneSelf && at.afterASCII[r] != nil {
			at = at.afterASCII[r]
		} else {
			at = s.after(at, r)
		}
		if at == matched {
			return i
		}
		if s.late {
			return -1
		}
	}
	if s.after(at, edge) == matched {
		return len(line)
	}
	return -1
}

// after returns the state that follows a character, and remembers it.
func (s *Search) after(from *state, r rune) *state {
	if known := from.afterOther[r]; known != nil {
		return known
	}
	s.late = time.Now().After(s.deadline)
	to := s.step(from, r)
	switch {
	case r != edge && r < utf8.RuneSelf:
		from.afterASCII[r] = to
	case from.afterOther == nil:
		from.afterOther = map[rune]*state{r: to}
	case len(from.afterOther) < maxStates:
		from.afterOther[r] = to
	}
	return to
}

// step runs each of a state's threads, and a new one from the program's start, over a character.
func (s *Search) step(from *state, r rune) *state {
	holds := syntax.EmptyOpContext(from.previous, r)
	pending := append(slices.Clone(from.threads), uint32(s.program.Start)) //nolint:gosec // a small index
	var threads []uint32
	clear(s.seen)
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if s.seen[pc] {
			continue
		}
		s.seen[pc] = true
		switch inst := &s.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return matched
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if inst.Arg&^uint32(holds) == 0 {
				pending = append(pending, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if inst.MatchRune(r) {
				threads = append(threads, inst.Out)
			}
		case syntax.InstFail:
		}
	}
	slices.Sort(threads)
	return s.stateOf(slices.Compact(threads), r)
}

func (s *Search) stateOf(threads []uint32, previous rune) *state {
	if syntax.IsWordChar(previous) {
		previous = 'w'
	} else if previous != '\n' {
		previous = ' '
	}
	key := utf8.AppendRune(nil, previous)
	for _, pc := range threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if known := s.states[string(key)]; known != nil {
		return known
	}
	if len(s.states) == maxStates {
		s.forget()
	}
	made := &state{threads: threads, previous: previous}
	s.states[string(key)] = made
	return made
}
