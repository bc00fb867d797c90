package main

import "testing"

func TestTable(t *testing.T) {
	var results table
	start := measure{"Start", "ms", target{ratio: 4}}
	for _, ms := range []float64{900, 50, 40} {
		results.add(start, product, ms)
	}
	results.add(start, baseline, 240)
	results.add(start, baseline, 260)
	burst := measure{"Burst", "", target{ceiling: 1.2}}
	results.add(burst, product, 1.25)
	results.add(burst, baseline, 2)

	const want = `| Measure | zero-mcp | ivotoby | Target |
|---|--:|--:|---|
| Start | 50 ms | 250 ms (5x) | 4x: met |
| Burst | 1.25 | 2 | at most 1.2: **missed** |
`
	if got := results.markdown([]contestant{{name: product}, {name: baseline}}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
