package main

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"
)

// settleTime lets a server finish its background work and give memory back.
const settleTime = 1500 * time.Millisecond

// A launch is what one start of a server cost.
type launch struct {
	startUp        time.Duration
	tools          listing
	peak, resident float64
}

// measureStart starts a contestant in an empty home, then again with the cache that it left there.
func (b *bench) measureStart(ctx context.Context, t turn) error {
	c := t.contract
	b.note("%s: %d operations, %.1f MB.", c.name, c.operations, float64(len(c.body))/1e6)

	cold, err := b.launch(ctx, t, settleTime)
	if err != nil {
		return err
	}
	warm := cold
	if !holdsFiles(t.home) {
		b.note("%s wrote no cache, so the same starts fill its rows with and without one.", t.who.name)
	} else if warm, err = b.launch(ctx, t, settleTime/3); err != nil {
		return fmt.Errorf("with a cache: %w", err)
	}

	var coldStart, coldPeak, givenBack target
	switch {
	case c.name == githubWhole:
		coldStart = target{ratio: 2}
		coldPeak = target{ratio: 1}
		givenBack = target{words: "given back"}
	case c.operations >= 100 && c.operations <= 250:
		coldStart = target{ratio: 10}
	}
	record := func(title, unit string, goal target, value float64) {
		b.results.add(measure{c.name + ": " + title, unit, goal}, t.who.name, value)
	}
	if b.wants("start") {
		record("start to tool list, no cache", "ms", coldStart, milliseconds(cold.startUp))
		record("start to tool list, cached", "ms", target{ratio: 15}, milliseconds(warm.startUp))
	}
	if b.wants("size") {
		record("tools listed", "", target{}, float64(len(cold.tools.names)))
		record(sizeTitle, "B", target{}, float64(cold.tools.bytes)/float64(len(cold.tools.names)))
	}
	if b.wants("memory") {
		record("peak memory, no cache", "MB", coldPeak, cold.peak)
		record(fmt.Sprintf("resident %g s after the list, no cache", settleTime.Seconds()),
			"MB", givenBack, cold.resident)
		record("peak memory, cached", "MB", target{ratio: 3}, warm.peak)
	}
	return nil
}

const sizeTitle = "list size per tool"

// noteMeanSize notes the mean, over the contracts, of our bytes per tool over the baseline's.
func (b *bench) noteMeanSize() {
	sum := 0.0
	count := 0
	for _, m := range b.results.rows {
		samples := b.results.samples[m]
		if strings.HasSuffix(m.title, sizeTitle) && samples[product] != nil && samples[baseline] != nil {
			sum += median(samples[product]) / median(samples[baseline])
			count++
		}
	}
	if count > 0 {
		b.note("Over %d contracts, a tool takes a mean of %.2f of the bytes of %s's.",
			count, sum/float64(count), baseline)
	}
}

// launch starts a contestant and, if memory is wanted, reads it after a pause.
func (b *bench) launch(ctx context.Context, t turn, pause time.Duration) (launch, error) {
	var l launch
	err := b.with(ctx, t, func(p *process) (err error) {
		l.startUp = p.startUp
		l.tools = p.tools
		if b.wants("memory") {
			time.Sleep(time.Until(p.tools.arrived.Add(pause)))
			l.peak, l.resident, err = memory(p.pid)
		}
		return err
	})
	return l, err
}

func holdsFiles(folder string) (found bool) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		found = found || err == nil && !entry.IsDir()
		return nil
	})
	return found
}
