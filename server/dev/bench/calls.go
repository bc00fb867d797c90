package main

import (
	"context"
	"fmt"
	"time"
)

const (
	inFlight = 32
	// phaseLimit ends a series of calls early, so that a slow contestant makes fewer of them.
	phaseLimit = 700 * time.Millisecond
	// Node.js takes thousands of calls to reach its full speed.
	warmUpCalls, warmUpLimit = 8000, 3 * time.Second
)

// A caller times the tools of one process.
type caller struct {
	*process
	api    *api
	record func(m measure, value float64)
}

// measureCalls takes every call measure on one process, once it is warm.
func (b *bench) measureCalls(ctx context.Context, t turn) error {
	return b.with(ctx, t, func(p *process) error {
		c := caller{p, b.api, func(m measure, value float64) { b.results.add(m, t.who.name, value) }}
		if _, _, err := c.run("small", load{inFlight, warmUpCalls, warmUpLimit}); err != nil {
			return err
		}
		// Large replies go last, so that their garbage weighs on no other measure.
		for _, step := range []struct {
			name string
			take func() error
		}{{"small", c.small}, {"cpu", c.cpu}, {"slow", c.slow}, {"large", c.large}} {
			if !b.wants(step.name) {
				continue
			}
			if err := step.take(); err != nil {
				return err
			}
		}
		if b.wants("large") {
			b.note("%s cuts the 1 MB reply to its result budget; the peers pass it on whole.", product)
		}
		return nil
	})
}

func (c caller) small() error {
	ms, err := c.latency("small", 1, 1000)
	c.record(measure{"One call, 2 KB reply", "ms", target{ratio: 1.5}}, ms)
	return err
}

func (c caller) large() error {
	ms, err := c.latency("large", 1, 40)
	c.record(measure{"One call, 1 MB reply", "ms", target{ratio: 6}}, ms)
	return err
}

func (c caller) cpu() error {
	before, err := cpuTime(c.pid)
	if err != nil {
		return err
	}
	calls, _, err := c.run("small", load{inFlight, 20_000, phaseLimit})
	if err != nil {
		return err
	}
	after, err := cpuTime(c.pid)
	c.record(measure{fmt.Sprintf("CPU per call, %d in flight", inFlight), "ms", target{ratio: 2}},
		milliseconds(after-before)/float64(calls))
	return err
}

func (c caller) slow() error {
	one, err := c.latency("slow", 1, 3)
	if err != nil {
		return err
	}
	all, err := c.latency("slow", inFlight, 5)
	title := fmt.Sprintf("%d calls at once, API takes %g ms", inFlight, milliseconds(slowDelay))
	c.record(measure{title, "ms", target{}}, all)
	c.record(measure{"The same, over one call's time", "", target{ceiling: 1.2}}, all/one)
	return err
}

// latency returns the median milliseconds to finish a burst of calls, over a series of bursts.
func (c caller) latency(operation string, burst, bursts int) (float64, error) {
	var samples []float64
	for began := time.Now(); len(samples) < bursts && time.Since(began) < phaseLimit; {
		_, elapsed, err := c.run(operation, load{burst, burst, phaseLimit})
		if err != nil {
			return 0, err
		}
		samples = append(samples, milliseconds(elapsed))
	}
	return median(samples), nil
}

// run puts an operation under a load and checks that every call reached the API, once.
func (c caller) run(operation string, l load) (calls int, elapsed time.Duration, err error) {
	tool, err := c.tools.tool(operation)
	if err != nil {
		return 0, 0, err
	}
	c.api.calls.Store(0)
	calls, elapsed, err = c.call(tool, l)
	if reached := c.api.calls.Load(); err == nil && reached != int64(calls) {
		err = fmt.Errorf("%d calls of %s made %d requests to the API", calls, tool, reached)
	}
	return calls, elapsed, err
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
