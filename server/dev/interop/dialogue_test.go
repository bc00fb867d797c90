//go:build interop

package interop

import (
	"encoding/json"
	"os"
	"testing"
)

// A dialogue is a running program that reads and writes lines of JSON.
type dialogue struct {
	t   *testing.T
	in  *json.Encoder
	out *json.Decoder
}

// pipe starts a program, and returns its input and its output.
func (s *sandbox) pipe(program string, args ...string) (in, out *os.File) {
	s.t.Helper()
	stdin, in, err := os.Pipe()
	must(s.t, err)
	defer stdin.Close()
	out, stdout, err := os.Pipe()
	must(s.t, err)
	defer stdout.Close()
	s.t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	cmd := s.command(program, args...)
	cmd.Stdin, cmd.Stdout = stdin, stdout
	s.start(cmd)
	return in, out
}

func (s *sandbox) converse(program string, args ...string) dialogue {
	s.t.Helper()
	in, out := s.pipe(program, args...)
	return dialogue{s.t, json.NewEncoder(in), json.NewDecoder(out)}
}

func (d dialogue) say(message object) {
	d.t.Helper()
	must(d.t, d.in.Encode(message))
}

func (d dialogue) hear(message any) {
	d.t.Helper()
	if err := d.out.Decode(message); err != nil {
		d.t.Fatalf("the program did not answer: %v", err)
	}
}
