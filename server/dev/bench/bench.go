package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

const longestLine = 128 << 20

// A bench is one run of the benchmark.
type bench struct {
	api         *api
	contestants []contestant
	measures    []string
	rounds      int
	lines       *bufio.Reader // shared, so that no reply waits for a buffer to grow

	results table
	notes   []string
}

// A turn is one contestant's go at one contract.
type turn struct {
	who      contestant
	contract *contract
	home     string // empty when the turn begins
}

func newBench(api *api, contestants []contestant, o options) *bench {
	return &bench{
		api:         api,
		contestants: contestants,
		measures:    o.measures,
		rounds:      o.rounds,
		lines:       bufio.NewReaderSize(nil, longestLine),
	}
}

// wants reports whether any of the measures was asked for.
func (b *bench) wants(measures ...string) bool {
	return slices.ContainsFunc(measures, func(m string) bool { return slices.Contains(b.measures, m) })
}

// compete serves a contract and gives each contestant one turn a round. A different one goes
// first each time.
func (b *bench) compete(ctx context.Context, c *contract, measure func(context.Context, turn) error) error {
	b.api.contract.Store(c)
	for round := range b.rounds {
		fmt.Fprintf(os.Stderr, "%s: round %d of %d\n", c.name, round+1, b.rounds)
		for i := range b.contestants {
			who := b.contestants[(round+i)%len(b.contestants)]
			home, err := os.MkdirTemp("", "zero-mcp-bench-")
			if err != nil {
				return err
			}
			if err := errors.Join(measure(ctx, turn{who, c, home}), os.RemoveAll(home)); err != nil {
				return fmt.Errorf("%s on %s: %w", who.name, c.name, err)
			}
		}
	}
	return nil
}

// note adds a line below the table, once.
func (b *bench) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(b.notes, line) {
		b.notes = append(b.notes, line)
	}
}

// conditions says what a reader needs to interpret the table or repeat the run.
func (b *bench) conditions() string {
	lines := []string{
		fmt.Sprintf("Medians; rounds: %d. In brackets, a peer's figure over %s's. Targets are against %s.",
			b.rounds, product, baseline),
		fmt.Sprintf("Machine: %s, %s.", machine(), runtime.Version()),
	}
	for _, c := range b.contestants {
		lines = append(lines, c.name+": "+c.version+".")
	}
	return "- " + strings.Join(append(lines, b.notes...), "\n- ") + "\n"
}
