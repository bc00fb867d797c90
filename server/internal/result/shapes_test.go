package result

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// randomJSON returns a value of roughly size bytes. A fuzzer seldom builds one large enough to be cut.
func randomJSON(r *rand.Rand, size int) string {
	parts := make([]string, 1+r.IntN(min(size/8, []int{2, 12, 90}[r.IntN(3)])+1))
	switch kind := r.IntN(7); {
	case size < 12:
		return []string{"null", "true", "-12.50", `""`, "[]", "{}"}[r.IntN(6)]
	case kind == 0:
		piece := []string{"x", "é", `\"`, `a\n`, `\u0001\t`, `error a\nb\n`, " PASSWORD=" + password + `\n`, token}[r.IntN(8)]
		return `"` + strings.Repeat(piece, size/len(piece)) + `"`
	case kind < 3:
		for i := range parts {
			parts[i] = randomJSON(r, r.IntN(size*3/2/len(parts)+1))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for i := range parts {
		key := []string{"a", "b", "id", "logs", "next", "meta", "total", fmt.Sprint("k", i), strings.Repeat("k", r.IntN(size/4)/len(parts))}[r.IntN(9)]
		parts[i] = fmt.Sprintf("%q: %s", key, randomJSON(r, r.IntN(size*3/2/len(parts)+1)))
	}
	return "{" + strings.Join(parts, ",") + `,"password":"` + password + `"}`
}

func TestRandomShapesStayValidAndWithinTheBudget(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		v := newView(MinBudget + r.IntN(3000))
		v.Log, v.CanSkip = r.IntN(3) == 0, r.IntN(4) > 0
		v.Fields = [][]string{nil, nil, {"a"}, {"a.b", "b", "id"}}[r.IntN(4)]
		if r.IntN(2) == 0 {
			v.Skip = new(r.IntN(10))
		}
		resp := response(asJSON, randomJSON(r, 12+r.IntN(20_000)))
		body, notice := show(t, v, resp)
		if strings.Contains(body, "…") && !strings.HasPrefix(notice, "Cut to") {
			t.Fatalf("cut in silence: %s\n%s", body, notice)
		}
		show(t, withGrep(t, v, "x|error"), resp)
		if message := v.Message(resp, v.Budget/3); len(message) > v.Budget/3 {
			t.Fatalf("a message of %d bytes, past %d: %s", len(message), v.Budget/3, message)
		}
	}
}

// The scan that checks nothing finds the same parts as the one that does.
func FuzzScanParts(f *testing.F) {
	for _, seed := range []string{`[]`, `{ }`, `[ 1 ,-2e+3,null]`, `{"a\\" : [[],{"]":","}], "\"":{"b":true}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		var got, want []string
		into := func(parts *[]string) visitor {
			return func(key, raw string, count int) bool {
				*parts = append(*parts, key, raw, fmt.Sprint(count))
				return true
			}
		}
		if _, _, err := checkParts(raw, into(&want)); err != nil || raw[0] != '[' && raw[0] != '{' {
			return
		}
		scanParts(raw, into(&got))
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
