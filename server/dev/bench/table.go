package main

import (
	"fmt"
	"slices"
	"strings"
)

// A measure is one row of the table.
type measure struct {
	title string
	unit  string // empty for a count or a quotient, which is not compared between contestants
	goal  target
}

// A target is what zero-mcp aims for on a measure. At most one field is set.
type target struct {
	ratio   float64 // the baseline's figure is at least this many times ours
	ceiling float64 // our own figure is no higher
	words   string  // for the reader to judge
}

// A table collects samples by measure and contestant.
type table struct {
	rows    []measure
	samples map[measure]map[string][]float64
}

func (t *table) add(m measure, contestant string, value float64) {
	if t.samples == nil {
		t.samples = map[measure]map[string][]float64{}
	}
	if t.samples[m] == nil {
		t.rows = append(t.rows, m)
		t.samples[m] = map[string][]float64{}
	}
	t.samples[m][contestant] = append(t.samples[m][contestant], value)
}

func (t *table) markdown(contestants []contestant) string {
	header := []string{"Measure"}
	for _, c := range contestants {
		header = append(header, c.name)
	}
	lines := []string{
		tableRow(append(header, "Target")),
		"|---|" + strings.Repeat("--:|", len(contestants)) + "---|\n",
	}
	for _, m := range t.rows {
		ours := median(t.samples[m][product])
		cells := []string{m.title}
		for _, c := range contestants {
			value := median(t.samples[m][c.name])
			cell := strings.TrimSpace(figure(value) + " " + m.unit)
			if c.name != product && ours > 0 && m.unit != "" {
				cell += " (" + figure(value/ours) + "x)"
			}
			cells = append(cells, cell)
		}
		lines = append(lines, tableRow(append(cells, m.goal.verdict(ours, median(t.samples[m][baseline])))))
	}
	return strings.Join(lines, "")
}

// verdict states the target and, if the figures that it needs are not zero, whether it is met.
func (g target) verdict(ours, theirs float64) string {
	var aim string
	var judged, met bool
	switch {
	case g.ratio > 0:
		aim = fmt.Sprintf("%gx", g.ratio)
		judged = ours > 0 && theirs > 0
		met = theirs >= ours*g.ratio
	case g.ceiling > 0:
		aim = fmt.Sprintf("at most %g", g.ceiling)
		judged = ours > 0
		met = ours <= g.ceiling
	default:
		aim = g.words
	}
	switch {
	case !judged:
		return aim
	case met:
		return aim + ": met"
	default:
		return aim + ": **missed**"
	}
}

func tableRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// figure keeps about three significant digits, and whole numbers whole.
func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// median returns zero for no samples.
func median(samples []float64) float64 {
	if len(samples) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
