package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"zero-mcp/server"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
)

// call prints the body on stdout and the notices on stderr, so that the body can be piped.
func call(ctx context.Context, in *invocation) error {
	arguments, err := in.arguments(ctx)
	if err != nil {
		return err
	}
	s, _, err := in.load(ctx, false)
	if err != nil {
		return err
	}
	c := server.Call{Tool: in.operands[0], Arguments: arguments}
	if isTerminal(in.Stdin) && isTerminal(in.Stderr) {
		c.Ask = func(q server.Question) server.Answer { return in.ask(ctx, q) }
	}
	r, err := s.Call(ctx, c)
	if err != nil {
		return err
	}
	switch {
	case r.Image == nil:
		in.printf("%s\n", strings.TrimSuffix(r.Text, "\n"))
	case isTerminal(in.Stdout):
		in.printf("An image: %d bytes of %s. Redirect the output to a file to save it.\n", len(r.Image), r.MediaType)
	default:
		in.printf("%s", r.Image)
	}
	for _, notice := range r.Notices {
		in.warnf("%s", notice)
	}
	if r.IsError {
		return errReported
	}
	return nil
}

func (in *invocation) arguments(ctx context.Context) ([]byte, error) {
	if len(in.operands) < 2 {
		return nil, nil
	}
	data := []byte(in.operands[1])
	if in.operands[1] == "-" {
		var err error
		data, err = interruptible(ctx, func() ([]byte, error) {
			return io.ReadAll(io.LimitReader(in.Stdin, args.MaxSize+1))
		})
		if err != nil || len(data) > args.MaxSize {
			return data, err // the pipeline refuses what is too long
		}
	}
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if len(data) > 0 && (data[0] != '{' || !json.Valid(data)) {
		return nil, usagef("the arguments are not a valid JSON object. " +
			`Put them in quotes, as in '{"name": "value"}', or pass - and send them on stdin`)
	}
	return data, nil
}

// ask puts a question at the terminal. Anything but yes is no.
func (in *invocation) ask(ctx context.Context, q server.Question) server.Answer {
	_, _ = fmt.Fprintf(in.Stderr, "%s\n[y/N] ", q.Text) // unseen, it goes unanswered
	line, err := interruptible(ctx, func() ([]byte, error) { return bufio.NewReader(in.Stdin).ReadBytes('\n') })
	if err != nil {
		_, _ = fmt.Fprintln(in.Stderr) // Ctrl-C and Ctrl-D leave the cursor after the question
	}
	if lexicon.Consent.Has(strings.ToLower(string(bytes.TrimSpace(line)))) {
		return server.Yes
	}
	return server.No
}

// interruptible lets Ctrl-C end a wait for stdin. The read itself is left behind, as the process is about to exit.
func interruptible(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
