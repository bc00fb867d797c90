package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
)

// idleTime lets a server notice that it has nothing to do, and give its memory back.
const idleTime = 5 * time.Second

// A stress is a burst of calls that could take much memory or time.
type stress struct {
	title     string
	calls     int
	tool      string
	arguments string
	// refused is set where the right result is an error.
	refused bool
}

func stresses() []stress {
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	nearMiss := `"` + strings.Repeat("a", 40) + `!"`
	prices := `{"prices":` + list("19.99", 466_000) + `}`
	names := `{"names":` + list(nearMiss, 60) + `}`
	return []stress{
		{title: "16 replies of 50 MB at once", calls: 16, tool: "zero_list", arguments: `{"size":"50000"}`},
		{title: "64 replies of 50 MB at once", calls: 64, tool: "zero_list", arguments: `{"size":"50000"}`},
		{title: "16 logs of 50 MB at once", calls: 16, tool: "zero_logs", arguments: `{"size":"50000"}`},
		{title: "An endless stream, as fast as it is read", calls: 1, tool: "zero_events", arguments: `{}`},
		{title: "2.8 MB of numbers under `multipleOf`", calls: 1, tool: "zero_check", arguments: prices},
		{title: "60 near misses of a pattern that backtracks", calls: 1, tool: "zero_check", arguments: names,
			refused: true},
	}
}

// measureStress gives each stress a new server, on stdio.
func (r rig) measureStress(ctx context.Context) (string, error) {
	rows := fmt.Sprintf("| Load | Time | CPU | Peak memory | Resident %g s later |\n|---|--:|--:|--:|--:|\n",
		idleTime.Seconds())
	for _, s := range stresses() {
		cells, err := r.endure(ctx, s)
		if err != nil {
			return "", fmt.Errorf("%s: %w", s.title, err)
		}
		rows += tableRow(cells)
	}
	return rows, nil
}

func (r rig) endure(ctx context.Context, s stress) (cells []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, lifeLimit)
	defer cancel()
	cmd := r.command(ctx)
	session, err := connect(ctx, &mcp.CommandTransport{Command: cmd})
	if err != nil {
		return nil, err
	}
	defer session.Close()

	began := time.Now()
	var calls errgroup.Group
	for range s.calls {
		calls.Go(func() error { return callTool(ctx, session, s.tool, s.arguments) })
	}
	if err := calls.Wait(); (err != nil) != s.refused {
		return nil, fmt.Errorf("want refused=%t, got the error: %w", s.refused, err)
	}
	took := time.Since(began)
	cpu, err := cpuTime(cmd.Process.Pid)
	if err != nil {
		return nil, err
	}
	time.Sleep(idleTime)
	peak, resident, err := memory(cmd.Process.Pid)
	seconds := func(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }
	return []string{s.title, seconds(took), seconds(cpu), figure(peak) + " MB", figure(resident) + " MB"}, err
}
