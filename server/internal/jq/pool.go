package jq

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// maxWorkers is how many programs run at once. Others wait for their turn.
	maxWorkers = 2
	// idleTime is how long a worker is kept for the next program, which it spares a start of 10 ms.
	idleTime = time.Minute
	// grace is how long a worker gets to start and to answer, beyond its program's time.
	grace = 3 * time.Second
)

// The workers are the process's and not a server's, as the memory that they bound is.
var (
	turns = make(chan struct{}, maxWorkers)
	idle  = make(chan *worker, maxWorkers)
)

// Run runs the program on one valid JSON value. It returns the program's output as JSON: an array
// if it gave several values, and nothing if it gave none. The program's own fault is a [Failure].
func (p *Program) Run(ctx context.Context, input []byte) ([]byte, error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	w, err := takeWorker()
	if err != nil {
		return nil, fmt.Errorf("its process could not be started: %w", err)
	}
	output, err := w.run(ctx, p.source, input)
	if err != nil {
		w.stop()
		return nil, err
	}
	w.retire.Reset(idleTime)
	idle <- w
	return output, nil
}

// A worker is a process that runs one program at a time.
type worker struct {
	process *exec.Cmd
	in      io.Writer
	out     io.Reader
	// retire stops the process once it has been idle for long.
	retire *time.Timer
}

func takeWorker() (*worker, error) {
	for {
		select {
		case w := <-idle:
			if w.retire.Stop() {
				return w, nil
			}
		default:
			return startWorker()
		}
	}
}

func startWorker() (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(self, WorkerArgument) //nolint:gosec,noctx // this program, and it outlives the call
	process.Env = []string{}
	in, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	w := &worker{process: process, in: in, out: bufio.NewReader(out)}
	w.retire = time.AfterFunc(idleTime, w.stop)
	w.retire.Stop()
	return w, nil
}

// run has the worker run a program. After an error the worker is of no more use.
func (w *worker) run(ctx context.Context, source string, input []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, MaxTime+grace, errTime)
	defer cancel()
	spare := context.AfterFunc(ctx, w.kill)

	var failure, output []byte
	unsent := writeMessage(w.in, []byte(source), input)
	var unanswered error
	if unsent == nil {
		failure, output, unanswered = readMessage(w.out)
	}
	killed := !spare()
	switch {
	case killed:
		return nil, context.Cause(ctx)
	case unsent != nil:
		return nil, fmt.Errorf("its process had ended (%w), and another try will start a new one", unsent)
	case unanswered != nil: // which is how a worker says so, and how its stack overflows
		return nil, errMemory
	case len(failure) > 0:
		return nil, Failure(failure)
	}
	return output, nil
}

func (w *worker) kill() {
	_ = w.process.Process.Kill() // it may have ended by itself
}

func (w *worker) stop() {
	w.kill()
	_ = w.process.Wait() // which only says that it was killed
}
