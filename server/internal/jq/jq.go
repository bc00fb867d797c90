// Package jq runs jq programs within bounds of time and memory.
//
// gojq has no bound on memory, and looks at its context only between steps, of which
// one can take gigabytes ("x"*1e9) or years (comparing two values that share their parts).
// Go cannot stop a goroutine, so programs run in a worker: this same executable, started
// with the argument [WorkerArgument] and no environment. A main function that gets that
// argument must call [Serve].
//
// [Compile] checks a program in this process, and [Program.Run] hands it to a worker.
package jq

import (
	"errors"
	"fmt"
	"time"

	"github.com/itchyny/gojq"
)

// The bounds of one run.
const (
	// MaxTime is how long a program may run.
	MaxTime = 2 * time.Second
	// MaxMemory is what a worker may hold, with its input, in bytes.
	MaxMemory = 256 << 20

	maxProgram = 10_000
	maxOutput  = 32 << 20
)

// A Failure is a program's own error, or a bound that it passed.
type Failure string

func (f Failure) Error() string { return string(f) }

var (
	errTime   error = Failure(fmt.Sprintf("it was stopped at the limit of %s", MaxTime))
	errMemory error = Failure(fmt.Sprintf("it was stopped at the limit of %d MiB of memory", MaxMemory>>20))
	errOutput error = Failure(fmt.Sprintf("its output is past the limit of %d MiB", maxOutput>>20))
)

// A Program is jq source that is known to compile.
type Program struct{ source string }

// Compile checks a program. It can read no environment, file or module.
func Compile(source string) (*Program, error) {
	if len(source) > maxProgram {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", maxProgram)
	}
	if _, err := compile(source); err != nil {
		return nil, err
	}
	return &Program{source}, nil
}

// prelude defines the functions of jq that gojq lacks and that people use.
const prelude = "def keys_unsorted: keys; def leaf_paths: paths(scalars);"

func compile(source string) (*gojq.Code, error) {
	query, err := gojq.Parse(source)
	if syntax, ok := errors.AsType[*gojq.ParseError](err); ok {
		return nil, fmt.Errorf("%w at byte %d", err, syntax.Offset)
	}
	if err != nil {
		return nil, err
	}
	extra, err := gojq.Parse(prelude)
	if err != nil {
		return nil, err
	}
	query.FuncDefs = append(extra.FuncDefs, query.FuncDefs...)
	return gojq.Compile(query)
}
