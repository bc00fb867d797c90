package policy

import (
	"cmp"
	"os"
	"testing"

	"zero-mcp/spec"
)

// BenchmarkNew decides the operations of the file that ZERO_BENCH_CONTRACT names, or of the demo's contract.
func BenchmarkNew(b *testing.B) {
	data, err := os.ReadFile(cmp.Or(os.Getenv("ZERO_BENCH_CONTRACT"), "../server/demo/openapi.yaml"))
	if err != nil {
		b.Fatal(err)
	}
	contract, err := spec.Compile(data, nil)
	if err != nil {
		b.Fatal(err)
	}
	for _, op := range contract.Operations {
		if op.Label == nil && !op.SafeMethod() {
			op.Label = spec.PlainLabel("mutate")
		}
	}
	for b.Loop() {
		New(contract)
	}
}
