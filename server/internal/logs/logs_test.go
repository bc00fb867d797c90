package logs

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"zero-mcp/spec/lexicon"
)

func TestSeverity(t *testing.T) {
	for want, lines := range map[severity][]string{
		fatal: {"panic: nil map", "Container was OOMKilled", "INFO write: No space left on device", "Segmentation fault (core dumped)"},
		failure: {
			"npm ERR! code 1", "java.lang.NullPointerException", "IOError: x", `{"level":"error","msg":"x"}`, "✗failed",
			"Error: 0 of 3 replicas are ready", "replica 0 failed", "TypeError: None is not callable", "Exceção não tratada",
			"main.c:3:1: error: expected ';'", "BUILD_FAILED", "error[E0308]: mismatched types", "ERROR in the info page",
			"trace_id=a1 trace=b2 level=error",
		},
		trouble:   {"sh: vite: not found", "Permission denied", "Não foi possível ligar", "exit code 137"},
		mentioned: {"INFO retrying after error", `level=warn msg="failed once"`},
		harmless: {
			"", "Found 0 errors.", "3 passed, 0 failed", "No errors", "done error=nil took=3ms", `{"error":null,"errors":[],"err":""}`,
			`{\"failed\":false}`, "compiled src/errors.go", "added http-errors@2.0.0", "terror at the zoo", "exit code 0", "sem erros",
		},
	} {
		for _, line := range lines {
			if _, got := firstFailure(lexicon.WithoutLatinAccents(line)); got != want {
				t.Errorf("%q: got %d, want %d", line, got, want)
			}
		}
	}
}

func TestAFloodOfErrorsHidesNoOther(t *testing.T) {
	var errors Errors
	letters := strings.NewReplacer("0", "a", "1", "b", "2", "c", "3", "d", "4", "e", "5", "f", "6", "g", "7", "h", "8", "i", "9", "j")
	for n := 1; n <= 30_000; n++ {
		line := "ERROR no avatar was stored for the user " + letters.Replace(fmt.Sprint(n))
		switch n {
		case 5000:
			line = "ERROR migration 0042: column exists"
		case 25_000:
			line = "FATAL giving up"
		}
		errors.Add(n, line)
	}
	var got []int
	for _, e := range errors.Pick(30_000, 3, func(*Error) int { return 1 }) {
		got = append(got, e.Line)
	}
	if fmt.Sprint(got) != "[1 5000 25000]" {
		t.Errorf("got %v", got)
	}
}

func TestBadPatterns(t *testing.T) {
	for _, source := range []string{"(", "(?=a)", `(a)\1`, strings.Repeat("a", 3000), strings.Repeat("a{1000}", 6)} {
		if _, err := Compile(source); err == nil {
			t.Errorf("%.20q compiles", source)
		}
	}
}

func TestASearchWithMoreStatesThanItKeeps(t *testing.T) {
	pattern, err := Compile(`1[01]{12}x`)
	if err != nil {
		t.Fatal(err)
	}
	var bits strings.Builder
	for n := range 3000 {
		fmt.Fprintf(&bits, "%b", n)
	}
	search := pattern.Search(time.Hour)
	if search.Find(bits.String()+"0000000000000x") >= 0 || search.Find(bits.String()+"1000000000000x") < 0 || len(search.states) > maxStates {
		t.Errorf("wrong, with %d states", len(search.states))
	}
}

func TestASearchEndsWhenItIsLate(t *testing.T) {
	pattern, err := Compile(`(\w?){900}\d$`)
	if err != nil {
		t.Fatal(err)
	}
	search := pattern.Search(0)
	search.Find(strings.Repeat("a", 10<<20))
	if !search.Late() {
		t.Error("it is not late")
	}
}

// A search gives the same answers as package regexp.
func FuzzFind(f *testing.F) {
	for _, source := range []string{"error|panic", "a|", `(Err|exc)\w+ \d`, "ÇÃO", "k", "s+", "(?-i)Ab", "a?b*", "^x{2}$", "ß", `\bab\b`, `\Bb`, "(?m)^$", "a.*b$", "\uFFFD"} {
		for _, line := range []string{"", "ERROR 1", "exceção", "\u212a\u017f", "Ab", "XX", "ẞ", "\xff"} {
			f.Add(source, line)
		}
	}
	f.Fuzz(func(t *testing.T, source, line string) {
		pattern, err := Compile(source)
		if err != nil {
			return
		}
		want := regexp.MustCompile("(?i)" + source).MatchString(line)
		if got := pattern.Search(time.Hour).Find(line) >= 0; got != want {
			t.Errorf("%q in %q: got %t", source, line, got)
		}
	})
}

func TestRepeatsAreCountedButNotLinesThatCountNone(t *testing.T) {
	var errors Errors
	for i, line := range []string{"10.0.0.1: 3 errors", "10.0.0.2: 0 errors", "10.0.0.3: 12 errors", "ready"} {
		errors.Add(i+1, line)
	}
	if len(errors.found) != 1 || errors.found[0].Count != 2 {
		t.Errorf("got %d errors, the first of which is %+v", len(errors.found), errors.found[0])
	}
}
