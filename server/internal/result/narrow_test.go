package result

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"zero-mcp/httpclient"
	"zero-mcp/server/internal/jq"
	"zero-mcp/server/internal/logs"
	"zero-mcp/spec/jsonval"
)

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{jq.WorkerArgument}) {
		os.Exit(jq.Serve(os.Stdin, os.Stdout))
	}
	m.Run()
}

func withJQ(t testing.TB, v View, source string) View {
	t.Helper()
	program, err := jq.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	v.JQ = func(input []byte) ([]byte, error) { return program.Run(t.Context(), input) }
	return v
}

func withGrep(t testing.TB, v View, source string) View {
	t.Helper()
	var err error
	v.Grep, err = logs.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestFieldsOfMapsAndOfMetadata(t *testing.T) {
	const tasks = `{"ID":"a","TaskStates":{"web":{"State":"dead","Events":[{"Type":"Killed","Time":1}]},"a.b":{"Events":[]}}}`
	for _, test := range []struct{ body, fields, want, notice string }{
		{tasks, "TaskStates.*.Events.Type", `{"TaskStates":{"web":{"Events":[{"Type":"Killed"}]},"a.b":{"Events":[]}}}`, ""},
		{tasks, "TaskStates[].Events[*].Time TaskStates.web.State", `{"TaskStates":{"web":{"State":"dead","Events":[{"Time":1}]},"a.b":{"Events":[]}}}`, ""},
		{tasks, "TaskStates.*.Stat", `{"TaskStates":{"web":{},"a.b":{}}}`, "These exist: TaskStates.web.State,"},
		{tasks, "*", tasks, ""},
		{`[{"id":1,"o":{"id":2}}]`, "*.id", `[{"id":1}]`, ""},
		{`{"a":{"x":1,"y":2},"b":{"x":3}}`, "*.x", `{"a":{"x":1},"b":{"x":3}}`, ""},
		{`{"metadata":{"name":"n","labels":{"page":"x"}},"data":{"k":"v"}}`, "data", `{"data":{"k":"v"}}`, ""},
		{`{"metadata":{"resourceVersion":"7","continue":"c"},"items":[]}`, "items", `{"metadata":{"continue":"c"},"items":[]}`, "more pages"},
		{`{"meta":{"a":1,"b":2,"pagination":{"token":"t"}},"data":[]}`, "meta.a", `{"meta":{"a":1,"pagination":{"token":"t"}}}`, ""},
		{`{"items":[1,2],"total":9}`, "total", `{"total":9}`, "2 of the API's 9"},
		// A path cannot test a key that is redacted.
		{`{"` + token + `":1}`, token, `{}`, "matches nothing"},
	} {
		v := newView(4000)
		v.Fields = strings.Fields(test.fields)
		body, notice := show(t, v, response(asJSON, test.body))
		if body != test.want || !strings.Contains(notice, test.notice) || test.notice == "" && notice != "" {
			t.Errorf("%s:\ngot  %s %s\nwant %s %s", test.fields, body, notice, test.want, test.notice)
		}
	}
}

func TestFieldsThatAllMissCostLittle(t *testing.T) {
	v := newView(40_000)
	v.Fields = []string{"nope"}
	body, notice := show(t, v, response(asJSON, "["+repeat(20_000, `{"id":%d}`, ",")+"]"))
	contains(t, notice, "These exist: id")
	if len(body) > 2500 {
		t.Errorf("%d bytes", len(body))
	}
}

func TestFieldsReachPastWhatAnObjectHolds(t *testing.T) {
	v := newView(4000)
	v.Fields = []string{fmt.Sprint("m.k", maxMembers+7)}
	body, notice := show(t, v, response(asJSON, `{"m":{`+repeat(maxMembers+9, `"k%d":1`, ",")+`}}`))
	if want := fmt.Sprintf(`{"m":{"k%d":1}}`, maxMembers+7); body != want || notice != "" {
		t.Errorf("got %s %s", body, notice)
	}
}

func TestJQ(t *testing.T) {
	page := `{"items":[{"id":12345678901234567890,"state":"live","name":"DB_PASSWORD","value":"` + password + `"},` +
		`{"id":2,"state":"failed"}],"next_cursor":"c2"}`
	const shape = `{items:[2×{id:12345678901234567890|2,state:"live"|"failed",name:"DB_PASSWORD",value:"[redacted]"}],next_cursor:"c2"}`
	for _, test := range []struct {
		program, want string
		hasShape      bool
	}{
		{".items[].id", "[12345678901234567890,2]", false},
		{".items | length", "2", false},
		{`.items[0].value | [startswith("j"), length, @base64]`, `[false,10,"W3JlZGFjdGVkXQ=="]`, false},
		// What a program names is not judged again.
		{"{token: .items[1].state}", `{"token":"failed"}`, false},
		{`.items[] | select(.state == "gone")`, "[]", true},
		{".data", "null", true},
		{".data | length", "0", true},
		{".items | map({status})", `[{"status":null},{"status":null}]`, true},
	} {
		v := withJQ(t, newView(4000), test.program)
		v.Paging = "cursor"
		body, notice := show(t, v, response(asJSON, page))
		if body != test.want || strings.Contains(notice, shape) != test.hasShape {
			t.Errorf("%s: got %s\n%s", test.program, body, notice)
		}
		contains(t, notice, `cursor="c2"`)
	}

	r, err := withJQ(t, newView(4000), ".items.id").Success(response(asJSON, page), nil)
	if err != nil || !r.IsError {
		t.Fatalf("got %+v, %v", r, err)
	}
	contains(t, r.Text, "expected an object", "Nothing was changed", shape)
}

func TestJQOutputIsCutAndContinued(t *testing.T) {
	v := withJQ(t, newView(1000), "range(1000)")
	v.Skip = new(500)
	body, notice := show(t, v, response(asJSON, "1"))
	contains(t, body, "[500,501,")
	contains(t, notice, "items 501 to", "_skip=")
}

// buildLog returns n lines with a repeated error among them, and a cause at one.
func buildLog(n, at int, cause string) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf("2027-01-02T10:%02d:%02d INFO step %d: compiled src/errors/page%d.ts with 0 errors", i/60%60, i%60, i, i)
		if i%100 == 7 {
			all[i] = fmt.Sprintf("2027-01-02T10:00:00 ERROR cache miss for key %x1, DB_PASSWORD=%s", i, password)
		}
	}
	all[at] = cause
	all[n-1] = "the end"
	return all
}

func TestALogShowsItsErrorsAndItsEnd(t *testing.T) {
	const cause = `TypeError: "pool" is not a function`
	all := buildLog(5000, 2500, cause)
	text := strings.Join(all, "\n")
	array, _ := json.Marshal(all)
	var records []string
	for _, line := range all {
		records = append(records, `{"error":null,"output":`+jsonval.Quote(line)+`}`)
	}
	for _, test := range []struct {
		name, contentType, body string
		isLogTool               bool
	}{
		{"text", "text/plain", text, true},
		{"frames", "application/vnd.docker.multiplexed-stream", frames(all), true},
		{"NDJSON", "application/x-ndjson", strings.Join(records, "\n"), true},
		{"a string", asJSON, `{"content":` + jsonval.Quote(text) + `}`, true},
		{"lines", asJSON, string(array), true},
		{"records", asJSON, `{"entries":[` + strings.Join(records, ",") + `]}`, true},
		{"a field", asJSON, `{"id":"d1","tags":["a"],"buildLog":` + jsonval.Quote(text) + `,"status":"failed"}`, false},
		{"a field of lines", asJSON, `{"data":{"id":"d1","logs":` + string(array) + `}}`, false},
		{"records stored as text", asJSON, `{"id":1,"logs":` + jsonval.Quote("["+strings.Join(records, ",")+"]") + `}`, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			v := newView(40_000)
			v.Log, v.CanGrep = test.isLogTool, true
			resp := response(test.contentType, test.body)
			body, notice := show(t, v, resp)
			contains(t, body, "is not a function", "the end")
			contains(t, notice, "after its 2 distinct errors", "_grep")
			if size := len(body + notice); size > v.Budget/5 || strings.Count(body, "cache miss") > 2 {
				t.Errorf("%d bytes: %s", size, body)
			}

			body, notice = show(t, withGrep(t, v, `typeerror|^nothing`), resp)
			contains(t, body, "2500-", "2501:", "is not a function", "2502-")
			contains(t, notice, "1 of 5000 lines match")
			_, notice = show(t, withGrep(t, v, password[:3]), resp)
			contains(t, notice, "0 of 5000 lines match", "the end")
		})
	}
}

func TestTwoLogsShareADigest(t *testing.T) {
	stdout := jsonval.Quote(strings.Join(buildLog(5000, 9, "panic: one"), "\n"))
	stderr := strings.Replace(stdout, "one", "two", 1)
	body, notice := show(t, newView(40_000), response(asJSON, `{"id":1,"stdout":`+stdout+`,"stderr":`+stderr+`}`))
	contains(t, body, "panic: one", "panic: two")
	if size := len(body + notice); size > 8000 {
		t.Errorf("%d bytes", size)
	}
}

func TestAWatchIsRedactedRecordByRecord(t *testing.T) {
	record := `{"object":{"value":"` + password + `","in":{"a":1},"name":"DB_PASSWORD"},"secrets":{"a":"` + password + `"}}` + "\n"
	body, _ := show(t, newView(1000), response(asJSON, record+record))
	contains(t, body, "DB_PASSWORD")
}

func frames(lines []string) string {
	var stream []byte
	for i, line := range lines {
		stream = binary.BigEndian.AppendUint32(append(stream, byte(1+i%2), 0, 0, 0), uint32(len(line)+1))
		stream = append(append(stream, line...), '\n')
	}
	return string(stream)
}

func TestFramesAreJoinedBeforeRedaction(t *testing.T) {
	stream := "\x01\x00\x00\x00\x00\x00\x00\x07DB_PASS" + frames([]string{"WORD=" + password, "cut short"})
	if body, _ := show(t, newView(1000), response("", stream[:len(stream)-4])); body != "DB_PASSWORD=[redacted]\ncut sh" {
		t.Errorf("got %q", body)
	}
	body, _ := show(t, newView(1000), response("application/octet-stream", "\x00\x00\x00\x00\x00\x00\x00\x02\x00\x01"))
	contains(t, body, "cannot be shown")
}

func TestWhatIsNoLogKeepsItsStart(t *testing.T) {
	text := jsonval.Quote("first\n" + strings.Repeat("error\n", 20_000))
	for _, body := range []string{
		`{"id":1,"readme":` + text + `}`,
		`{"id":1,"log_format":` + text + `}`,
		`{"logs":[{"a":"first"},` + repeat(9000, `{"a":%d}`, ",") + `],"total":9001}`,
	} {
		got, _ := show(t, newView(40_000), response(asJSON, body))
		if !strings.Contains(got[:40], "first") || len(got) < 30_000 {
			t.Errorf("%d bytes: %.80s", len(got), got)
		}
	}
}

func TestGrep(t *testing.T) {
	const log = "a\nhit 1\nb\nHIT 2\nhit 3\nc\nd\ne\nf\r\nhit 4"
	body, notice := show(t, withGrep(t, newView(1000), "hit"), response("text/plain", log))
	if want := "1-a\n2:hit 1\n3-b\n4:HIT 2\n5:hit 3\n6-c\n--\n9-f\n10:hit 4\n"; body != want || notice != "_grep: 4 of 10 lines match." {
		t.Errorf("got %q %s", body, notice)
	}
	body, _ = show(t, withGrep(t, newView(1000), "x$"), response(asJSON, `{"stdout":"a\nx","stderr":"x"}`))
	if want := "stdout:\n1-a\n2:x\nstderr:\n3:x\n"; body != want {
		t.Errorf("got %q", body)
	}
	long := strings.Repeat("é", 50_000)
	body, _ = show(t, withGrep(t, newView(40_000), "n.edle"), response("text/plain", long+"needle"+long))
	if !strings.Contains(body, "éneedleé") || len(body) > 1100 {
		t.Errorf("got %.2000s", body)
	}
}

func TestFollowingSkipYieldsEveryMatchOnce(t *testing.T) {
	resp := response("text/plain", repeat(300, "other\n#%d#", "\n"))
	for _, budget := range []int{MinBudget, 1500} {
		v := withGrep(t, newView(budget), "#")
		var seen []string
		for range 300 {
			body, notice := show(t, v, resp)
			seen = append(seen, mark.FindAllString(body, -1)...)
			advice := skipAdvice.FindStringSubmatch(notice)
			if advice == nil {
				break
			}
			v.Skip = new(int(gjson.Parse(advice[1]).Int()))
		}
		if got := strings.Join(seen, ""); got != repeat(300, "#%d#", "") {
			t.Errorf("%d: got %s", budget, got)
		}
	}
}

func BenchmarkNarrowing(b *testing.B) {
	list := response(asJSON, `{"items":[`+repeat(1_000_000/len(benchmarkItem), benchmarkItem, ",")+`]}`)
	log := response("text/plain", strings.Join(buildLog(125_000, 60_000, "panic: no pool"), "\n"))
	wide := response(asJSON, `{`+repeat(20_000, `"k%d":1`, ",")+`}`)
	v := newView(40_000)
	digest, paths := v, v
	digest.Log = true
	paths.Fields = strings.Fields(repeat(20_000, "k%d", " "))
	for _, row := range []struct {
		name string
		view View
		resp *httpclient.Response
	}{
		{"1MB/redact", newView(20_000_000), list},
		{"1MB/jq", withJQ(b, v, `[.items[] | select(.status == "live")] | length`), list},
		{"10MB/redact", newView(20_000_000), log},
		{"10MB/grep-words", withGrep(b, v, "error|fatal|panic"), log},
		{"10MB/grep-pattern", withGrep(b, v, `(panic|fatal): \w+`), log},
		{"10MB/grep-often", withGrep(b, v, `step \d+5:`), log},
		{"10MB/digest", digest, log},
		{"20000-paths", paths, wide},
	} {
		b.Run(row.name, func(b *testing.B) {
			for b.Loop() {
				if r, err := row.view.Success(row.resp, nil); err != nil || r.IsError {
					b.Fatal(r.Text, err)
				}
			}
		})
	}
}
