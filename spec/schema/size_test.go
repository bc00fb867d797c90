package schema_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"zero-mcp/spec/internal/spectest"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/internal/tree"
)

// A largeCase is a contract and a call that both grow with n.
type largeCase struct{ name, contract, arguments string }

func largeCases(n int) []largeCase {
	fields, given := spectest.Repeat(n, "f%[1]d: {type: string}", ","), "{"+spectest.Repeat(n, `"f%[1]d":""`, ",")+"}"
	names := spectest.Repeat(n, "f%[1]d", ",")
	body := func(body, schemas string) string { return spectest.WithBody("3.1.0", body, schemas) }
	var dense []string
	for i := range n / 10 {
		var links []string
		for j := range 10 {
			links = append(links, fmt.Sprintf("l%d: {anyOf: [{type: string}, @S%d, @S%d]}", j, (i*7+j)%(n/10), (i+j*13)%(n/10)))
		}
		dense = append(dense, fmt.Sprintf("S%d: {type: object, properties: {%s}}", i, strings.Join(links, ",")))
	}
	return []largeCase{
		{"operations", spectest.Head + "paths: {" + spectest.Repeat(n, "/a%[1]d: {get: {operationId: same}}", ",") + "}", "{}"},
		{"parameters", spectest.Head + "paths: {/a: {get: {parameters: [" + spectest.Repeat(n, "{name: f%[1]d, in: query}", ",") + "]}}}", given},
		{"fields", body("{required: ["+names+"], properties: {"+fields+"}}", ""), given},
		{"allOf", body("{allOf: ["+spectest.Repeat(n, "{properties: {f%[1]d: {}}}", ",")+"]}", ""), given},
		{"anyOf", body("{anyOf: ["+spectest.Repeat(n, "{properties: {k: {const: %[1]d}}}", ",")+"]}", ""), `{"k":7}`},
		{"enums", body("{type: array, uniqueItems: true, items: {allOf: [@E, {enum: ["+names+"]}]}}", "E: {enum: ["+names+"]}"), `{"body":[` + spectest.Repeat(n, `"f%[1]d"`, ",") + `]}`},
		{"subtypes", body("@P", "P: {properties: {k: {}}, discriminator: {propertyName: k}},"+spectest.Repeat(n/10, "S%[1]d: {allOf: [@P, {properties: {f%[1]d: {}}}]}", ",")), `{"k":"S1","f1":1}`},
		{"dense links", body("@S0", strings.Join(dense, ",")), spectest.Nest(`{"l1":{"l2":`, `"x"`, `}}`, 40)},
		{"items", body("{type: array, items: @O}", "O: {properties: {n: {type: integer, minimum: 0}}}"), `{"body":[` + spectest.Repeat(25*n, `{"n":%[1]d}`, ",") + `]}`},
	}
}

func (c largeCase) run(t testing.TB) {
	for _, op := range spectest.Compile(t, c.contract).Operations {
		s := args.NewSignature(op, nil, nil)
		if size := len(spectest.Advertise(s)); size > args.MaxDefinition {
			t.Errorf("a schema of %d bytes", size)
		}
		if op.Body != nil {
			op.Body.Schema.Find("body", spectest.NothingHidden)
		}
		if err := spectest.Bind(s, c.arguments); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLargeContracts(t *testing.T) {
	for _, c := range largeCases(1000) {
		t.Run(c.name, func(t *testing.T) { c.run(t) })
	}
}

func TestAChainOfReferencesEndsAtItsLimit(t *testing.T) {
	for _, link := range []string{"S%[1]d: @S%[2]d", "S%[1]d: {allOf: [@S%[2]d]}"} {
		for length, usable := range map[int]bool{tree.MaxChain: true, tree.MaxChain + 1: false} {
			schemas := spectest.Repeat(length-1, link, ",") + fmt.Sprintf(", S%d: {type: string}", length-1)
			_, err := spec.Compile([]byte(spectest.WithBody("3.1.0", "@S0", schemas)), nil)
			if (err == nil) != usable {
				t.Errorf("%d of %s: %v", length, link, err)
			}
		}
	}
}

// BenchmarkLarge shows quadratic work as a case that takes far longer than the others.
func BenchmarkLarge(b *testing.B) {
	for _, c := range largeCases(10_000) {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run(b)
			}
		})
	}
}

// BenchmarkContract times the steps of a start on the file that ZERO_BENCH_CONTRACT names, or on the demo's contract.
func BenchmarkContract(b *testing.B) {
	data, err := os.ReadFile(cmp.Or(os.Getenv("ZERO_BENCH_CONTRACT"), "../../server/demo/openapi.yaml"))
	if err != nil {
		b.Fatal(err)
	}
	c := spectest.Compile(b, string(data))
	encoded, _ := c.Encode()
	b.Run("compile", func(b *testing.B) {
		for b.Loop() {
			_, _ = spec.Compile(data, nil)
		}
	})
	b.Run("decode", func(b *testing.B) {
		for b.Loop() {
			_, _ = spec.Decode(encoded)
		}
	})
	b.Run("advertise", func(b *testing.B) {
		var out []byte
		for b.Loop() {
			out = out[:0]
			for _, op := range c.Operations {
				out, _ = args.NewSignature(op, nil, nil).Advertise(out, args.View{Hidden: spectest.NothingHidden, Limit: args.MaxDefinition})
			}
		}
		b.ReportMetric(float64(len(out)), "bytes")
	})
}
