// Bench measures zero-mcp beside other OpenAPI-to-MCP servers and prints a Markdown table.
// Start it with server/dev/bench/run, which installs the peers and builds the binary.
//
// Each contestant is a whole process, driven over stdio, that fetches the same contract from
// one API on loopback. They take turns within each round, so that a slow spell of the machine
// falls on all alike, and every figure is the median of its rounds. A reply that is not a real
// success ends the run.
//
//	server/dev/bench/run
//	server/dev/bench/run -only zero-mcp -measures start -github slice -rounds 3
//	server/dev/bench/run -contract api.yaml -server 'other=./other --spec {spec} --url {base}'
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

type options struct {
	tools    string
	binary   string
	rounds   int
	measures []string
	only     []string
	github   []string
	files    []string
	servers  []contestant
}

func main() {
	if err := run(parseFlags()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	var o options
	flag.StringVar(&o.tools, "tools", "", "the `folder` that holds the peers, in npm/ and conda/")
	flag.StringVar(&o.binary, "binary", "", "a prebuilt zero-mcp `file`")
	flag.IntVar(&o.rounds, "rounds", 5, "how many turns each contestant takes")
	subsetFlag(&o.measures, "measures", "what to measure",
		"start", "memory", "size", "small", "large", "cpu", "slow", "features", "stress")
	subsetFlag(&o.only, "only", "who takes part", product, baseline, fastMCP)
	subsetFlag(&o.github, "github", "which forms of GitHub's contract to start on", "slice", "whole")
	flag.Func("contract", "also start on this JSON or YAML `file`; repeatable", func(file string) error {
		o.files = append(o.files, file)
		return nil
	})
	flag.Func("server", "also measure `name=command`, split at spaces, where {spec} and {base} stand for\n"+
		"the URLs of the contract and the API; a wrapper's children are not counted\n"+
		"in memory or CPU; repeatable", func(definition string) error {
		c, err := parseContestant(definition)
		o.servers = append(o.servers, c)
		return err
	})
	flag.Parse()
	return o
}

// subsetFlag defines a flag that picks among choices, and by default takes them all.
func subsetFlag(picked *[]string, name, usage string, choices ...string) {
	*picked = choices
	all := strings.Join(choices, ",")
	flag.Func(name, usage+": a `list` out of "+all+", or none (default all)", func(list string) error {
		*picked = nil
		if list == "none" {
			return nil
		}
		for choice := range strings.SplitSeq(list, ",") {
			if !slices.Contains(choices, choice) {
				return fmt.Errorf("%q is not one of %s", choice, all)
			}
			*picked = append(*picked, choice)
		}
		return nil
	})
}

func run(o options) error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; -h lists the flags", flag.Arg(0))
	case o.tools == "":
		return errors.New("no -tools folder; start the benchmark with server/dev/bench/run")
	case o.rounds < 1:
		return errors.New("-rounds must be at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	contestants, err := lineUp(ctx, o)
	if err != nil {
		return err
	}
	api := startAPI()
	defer api.Close()

	b := newBench(api, contestants, o)
	if b.wants("start", "memory", "size") {
		contracts, err := loadContracts(o, api.URL)
		if err != nil {
			return err
		}
		for _, c := range contracts {
			if err := b.compete(ctx, c, b.measureStart); err != nil {
				return err
			}
		}
	}
	if b.wants("small", "large", "cpu", "slow") {
		c, err := parseContract("calls", callsContract, api.URL, 1)
		if err != nil {
			return err
		}
		if err := b.compete(ctx, c, b.measureCalls); err != nil {
			return err
		}
	}
	if b.results.rows != nil {
		b.noteMeanSize()
		fmt.Print(b.results.markdown(contestants), "\n", b.conditions())
	}
	return withRig(o.binary, func(r rig) error { return b.measureAlone(ctx, r) })
}

// measureAlone prints the tables in which the peers have no part.
func (b *bench) measureAlone(ctx context.Context, r rig) error {
	if b.wants("features") {
		rows, err := r.measureFeatures(ctx, b.rounds)
		if err != nil {
			return err
		}
		fmt.Print("\n", rows)
	}
	if b.wants("stress") {
		rows, err := r.measureStress(ctx)
		if err != nil {
			return err
		}
		fmt.Print("\n", rows)
	}
	return nil
}
