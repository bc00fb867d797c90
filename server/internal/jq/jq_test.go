package jq

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{WorkerArgument}) {
		os.Exit(Serve(os.Stdin, os.Stdout))
	}
	m.Run()
}

func run(ctx context.Context, source, input string) (string, error) {
	program, err := Compile(source)
	if err != nil {
		return "", err
	}
	output, err := program.Run(ctx, []byte(input))
	return string(output), err
}

func TestPrograms(t *testing.T) {
	t.Setenv("ZERO_TOKEN", "not for a program")
	const input = `{"ids":[12345678901234567890123,9007199254740993],"price":1.10,"s":"é\n\ud83d\ude00<","b":true,"n":null}`
	var all sync.WaitGroup
	for source, want := range map[string]string{
		".ids":                                   "[12345678901234567890123,9007199254740993]",
		".ids[1] + 1":                            "9007199254740994",
		".ids[] | select(. == 9007199254740992)": "",
		".price":                                 "1.10",
		".s, .b, .n":                             `["é\n😀<",true,null]`,
		"keys_unsorted | length # a comment":     "5",
		"1, halt, 2":                             "1",
		"env, $ENV":                              "[{},{}]",
		`"x" * 1e7 | length`:                     "10000000",
		"[range(1e5)] | add":                     "4999950000",
	} {
		all.Go(func() {
			if got, err := run(t.Context(), source, input); err != nil || got != want {
				t.Errorf("%s: got %q, %v; want %s", source, got, err, want)
			}
		})
	}
	all.Wait()
}

func TestBadProgramsDoNotCompile(t *testing.T) {
	for source, want := range map[string]string{
		".a | | .b":                   "at byte 6",
		"nope(1)":                     "nope/1",
		"$x":                          "$x",
		"input":                       "not allowed",
		`import "a" as a; .`:          "cannot load module",
		`include "/etc/passwd"; .`:    "cannot load module",
		strings.Repeat(".a|", 10_000): "limit",
	} {
		if _, err := Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", source, err, want)
		}
	}
}

func TestBoundsHold(t *testing.T) {
	// On a slow machine, time runs out before memory does.
	const either = "stopped at the limit"
	for source, want := range map[string]string{
		`"x" * 1e9 | length`:                         "256 MiB",
		`null | .[5e7] = 1 | length`:                 "256 MiB",
		`null | .[1e9] = 1`:                          "too large",
		`[range(1e9)]`:                               either,
		`reduce range(40) as $i ("x"; . + .)`:        either,
		`reduce range(60) as $i ([]; [., .])`:        either,
		`reduce range(60) as $i ([]; [., .]) | .==.`: "limit of 2s",
		`try (def f: [f]; f) catch 1`:                either,
		`repeat("x" * 1e6)`:                          "output is past",
		`error("")`:                                  "error",
		`.a.b`:                                       "expected an object",
	} {
		_, err := run(t.Context(), source, `{"a":1}`)
		if failure, _ := errors.AsType[Failure](err); !strings.Contains(string(failure), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
		if got, err := run(t.Context(), ".a", `{"a":1}`); got != "1" {
			t.Errorf("after %s: got %q, %v", source, got, err)
		}
	}
}

func TestACancelledRunEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := run(ctx, "repeat(empty)", "1"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
