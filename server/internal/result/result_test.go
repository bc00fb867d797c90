package result

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
)

const (
	token    = "zt_4f9c2e7a1b8d6e3f5a0c"
	password = "jabuticaba-42"
	asJSON   = "application/json"
)

func newView(budget int) View {
	scrub := func(text, marker string) string { return strings.ReplaceAll(text, token, marker) }
	return View{Redactor: secret.Redactor{Scrub: scrub}, Budget: budget, CanSelect: true, CanSkip: true, Otherwise: "Raise the limit."}
}

// response returns a 200. Headers holds names and values in turn.
func response(contentType, body string, headers ...string) *httpclient.Response {
	resp := &httpclient.Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {contentType}}, Body: []byte(body)}
	for i := 0; i < len(headers); i += 2 {
		resp.Header.Add(headers[i], headers[i+1])
	}
	return resp
}

// show shapes a response, and checks what holds for every result.
func show(t testing.TB, v View, resp *httpclient.Response) (body, notice string) {
	t.Helper()
	r, err := v.Success(resp, nil)
	if err != nil {
		t.Fatal(err)
	}
	body, notice = r.Text, strings.Join(r.Notices, "\n")
	if size := len(body) + len(notice); size > v.Budget {
		t.Fatalf("%d bytes, past the budget of %d:\n%.600s\n%s", size, v.Budget, body, notice)
	}
	if resp.Header.Get("Content-Type") == asJSON && v.Grep == nil && json.Valid(resp.Body) && !json.Valid([]byte(body)) {
		t.Fatalf("not JSON: %.600s", body)
	}
	if all := body + notice; strings.Contains(all, password[:6]) || strings.Contains(all, token[:8]) {
		t.Fatalf("a secret is out: %.2000s", all)
	}
	return body, notice
}

func contains(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in: %.1000s", text, got)
		}
	}
}

// repeat joins n copies of a format, which takes their index.
func repeat(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

var (
	skipAdvice = regexp.MustCompile(`_skip=(\d+)`)
	mark       = regexp.MustCompile(`#(\d+)#`)
)

func TestFollowingSkipYieldsEveryItemOnce(t *testing.T) {
	const n = 100
	items := repeat(n, `{"id":"#%d#","note":"é \"q\" `+strings.Repeat("x", 70)+`","password":"`+password+`"}`, ", ")
	lines := repeat(n, "#%d# é "+strings.Repeat("x", 80)+" DB_PASSWORD="+password, "\n")
	quoted, _ := json.Marshal(lines)
	huge := strings.Repeat("é", 5000)
	for _, test := range []struct {
		name, contentType, body string
		log                     bool
		fields                  []string
	}{
		{name: "root array", body: "[" + items + "]"},
		{name: "envelope", body: `{"items":[` + items + `],"next_cursor":"abc","tags":["a"]}`},
		{name: "nested", body: `{"data":{"result":{"rows":[` + items + `]}},"meta":{"total":100}}`},
		{name: "selected", body: `{"items":[` + items + `]}`, fields: []string{"items.id", "items.note"}},
		{name: "the smaller list", body: `{"a":[` + items + `],"b":[` + items + `,1]}`, fields: []string{"a"}},
		{name: "beside a huge string", body: `{"about":"` + huge + `","items":[` + items + `]}`},
		{name: "beside many fields", body: `{` + repeat(40, `"k%d":"`+strings.Repeat("y", 300)+`"`, ",") + `,"items":[` + items + `]}`},
		{name: "huge items", body: "[" + strings.NewReplacer(`#0#"`, `#0#","z":"`+huge+`"`, `#77#"`, `#77#","z":["`+huge+`"]`).Replace(items) + "]"},
		{name: "wide map", body: `{"page":1,` + repeat(n, `"#%d#":{"note":"`+strings.Repeat("x", 90)+`"}`, ",") + `,"total":2}`},
		{name: "nested map", body: `{"ok":true,"vars":{` + strings.Replace(repeat(n, `"#%d#":"`+strings.Repeat("x", 200)+`"`, ","), "x", huge, 1) + `}}`},
		{name: "text", contentType: "text/plain", body: lines},
		{name: "text log", contentType: "text/plain", body: lines + "\n", log: true},
		{name: "a huge line", contentType: "text/plain", body: strings.Replace(lines, "#77# ", "#77# "+huge, 1)},
		{name: "NDJSON", contentType: "application/x-ndjson", body: strings.ReplaceAll(items, ", ", "\n")},
		{name: "log in a string", body: `{"tags":["a"],"logs":` + string(quoted) + `}`, log: true},
		{name: "log as a string", body: string(quoted), log: true},
		{name: "log as an array", body: `{"lines":[` + items + `]}`, log: true},
	} {
		for _, budget := range []int{MinBudget, 2000, 8000} {
			t.Run(fmt.Sprint(test.name, "/", budget), func(t *testing.T) {
				v, resp := newView(budget), response(cmp.Or(test.contentType, asJSON), test.body)
				v.Log, v.Fields = test.log, test.fields
				if test.log {
					body, notice := show(t, v, resp)
					contains(t, body, fmt.Sprintf("#%d#", n-1))
					contains(t, notice, "_skip=0")
					v.Skip = new(0)
				}
				seen := 0
				for range n + 10 {
					body, notice := show(t, v, resp)
					for _, found := range mark.FindAllStringSubmatch(body, -1) {
						if found[1] != strconv.Itoa(seen) {
							t.Fatalf("got item %s, want %d: %.300s\n%s", found[1], seen, body, notice)
						}
						seen++
					}
					advice := skipAdvice.FindStringSubmatch(notice)
					if advice == nil {
						break
					}
					skip, _ := strconv.Atoi(advice[1])
					v.Skip = &skip
				}
				if seen != n {
					t.Errorf("got %d items of %d", seen, n)
				}
			})
		}
	}
}

func TestFollowingSkipYieldsAllOfOneLongLine(t *testing.T) {
	line := repeat(3000, "%d é", " ")
	for contentType, body := range map[string]string{"text/plain": line, asJSON: `{"content":"` + line + `"}`} {
		v, all := newView(4000), ""
		for range 20 {
			body, notice := show(t, v, response(contentType, body))
			if contentType == asJSON {
				body = gjson.Get(body, "content").Str
			}
			all += body
			advice := skipAdvice.FindStringSubmatch(notice)
			if advice == nil {
				break
			}
			skip, _ := strconv.Atoi(advice[1])
			v.Skip = &skip
		}
		if all != line {
			t.Errorf("%s: got %d bytes of %d", contentType, len(all), len(line))
		}
	}
}

func TestNoCutSplitsASecret(t *testing.T) {
	text := strings.Repeat("ab "+token+" postgres://u:"+password+"@db/x ", 40)
	for budget := MinBudget; budget < MinBudget+200; budget++ {
		v := newView(budget)
		v.Log = budget%2 == 0
		show(t, v, response("text/plain", text, "Location", text))
		show(t, v, response(asJSON, `{"`+text+`":["`+text+`"],"b":"`+text+`"}`, "Link", text))
		if message := v.Message(response("text/plain", text), budget); strings.Contains(message, token[:8]) {
			t.Fatal(message)
		}
	}
}

func TestSkipKeepsAPairsNameInView(t *testing.T) {
	v := newView(4000)
	v.Skip = new(30)
	body, _ := show(t, v, response(asJSON, `{"name":"DB_PASSWORD",`+repeat(60, `"k%d":1`, ",")+`,"value":"`+password+`"}`))
	contains(t, body, `"value":"[redacted]"`)
}

func TestFieldsAndSkip(t *testing.T) {
	const page = `{"items":[{"id":1,"a.b":2,"name":"DB_PASSWORD","value":"` + password + `","o":{"x":1,"y":2}},{"id":2,"o":null,"late":true}],"next_cursor":null,"名":0}`
	for _, test := range []struct {
		body, fields string
		skip         int
		want, notice string
	}{
		{page, "items.id", 0, `{"items":[{"id":1},{"id":2}],"next_cursor":null}`, ""},
		{page, "items[].o.x items.a.b", 0, `{"items":[{"a.b":2,"o":{"x":1}},{"o":null}],"next_cursor":null}`, ""},
		{page, "items.value", 0, `{"items":[{"value":"[redacted]"},{}],"next_cursor":null}`, ""},
		{page, "items.late", 1, `{"items":[{"late":true}],"next_cursor":null}`, ""},
		{page, "items.id", 2, `{"items":[],"next_cursor":null}`, "_skip is past the end: this reply has 2 items."},
		{page, "nope no", 0, `{"next_cursor":null}`, `_fields: "nope" matches nothing. These exist: items, items.id, items.a.b, items.name, items.value, items.o, next_cursor, 名.
_fields: "no" matches nothing.`},
		{page, "id o.x", 0, `{"items":[{"id":1,"o":{"x":1}},{"id":2,"o":null}],"next_cursor":null}`, `_fields: "items." was put before what matches nothing without it: id, o.x.`},
		{page, "items.o.z", 0, `{"items":[{"o":{}},{"o":null}],"next_cursor":null}`, `_fields: "items.o.z" matches nothing. These exist: items.o.x, items.o.y.`},
		{`[{"id":1,"b":2}]`, "id", 0, `[{"id":1}]`, ""},
		{`[1,2]`, "id", 0, `[1,2]`, `_fields: "id" matches nothing.`},
		{`{"items":[]}`, "items.id", 0, `{"items":[]}`, ""},
		{`{"id":1,"total":9,"limit":3}`, "id", 0, `{"id":1}`, ""},
		{`{"id":1}`, "", 1, `{"id":1}`, "_skip was not applied: the reply holds no list."},
		{" [ 1 ,\n 2 , 3 ] ", "", 1, `[2,3]`, ""},
		{`[12345678901234567890123, 1.10, -0, 1e400]`, "", 0, `[12345678901234567890123,1.10,-0,1e400]`, ""},
		{`{"a":"\u001b[31mred\u001b[0m\u202e <&>\u00e9"}`, "", 0, `{"a":"red <&>é"}`, ""},
	} {
		v := newView(4000)
		v.Fields, v.Skip = strings.Fields(test.fields), &test.skip
		if body, notice := show(t, v, response(asJSON, test.body)); body != test.want || notice != test.notice {
			t.Errorf("%q, skip %d:\ngot  %s %s\nwant %s %s", test.fields, test.skip, body, notice, test.want, test.notice)
		}
	}
}

func TestPagingNotices(t *testing.T) {
	for _, test := range []struct {
		body, paging, query string
		headers             []string
		want                string // "" for no notice of more pages
	}{
		{body: `{"items":[1],"next_cursor":"c2"}`, paging: "cursor", want: `cursor="c2"`},
		{body: `{"items":[],"nextPageToken":"c2"}`, paging: "pageToken", want: `pageToken="c2"`},
		{body: `{"data":[1],"has_more":true}`, paging: "starting_after", want: "the next starting_after"},
		{body: `{"data":[{"id":"a"},{"id":"b"}],"has_more":true}`, paging: "starting_after", want: `starting_after="b"`},
		{body: `{"data":{"nodes":[1],"pageInfo":{"hasNextPage":true,"endCursor":"e"}}}`, paging: "after", want: `after="e"`},
		{body: `{"items":[1],"cursor":"c2"}`, paging: "cursor", query: "cursor=c1", want: `cursor="c2"`},
		{body: `{"results":[1],"next":"https://x/y?page=2"}`, paging: "page", want: `page="2"`},
		{body: `{"_embedded":{"a":[1]},"_links":{"next":{"href":"/y?page=3"}}}`, paging: "page", want: `page="3"`},
		{body: `{"items":[1],"metadata":{"continue":"k"}}`, paging: "continue", want: `continue="k"`},
		{body: `{"data":[1],"meta":{"current_page":1,"last_page":2}}`, paging: "page", want: "the next page"},
		{body: `{"cobs":[1],"parametros":{"paginacao":{"paginaAtual":0,"quantidadeDePaginas":2}}}`, want: "the next page"},
		{body: `{"items":[1,2],"total":57}`, paging: "offset", want: "2 of the API's 57"},
		{body: `{"id":"p","grants":[1],"next_cursor":"c2"}`, paging: "cursor", want: `cursor="c2"`},
		{body: `[1]`, paging: "page", headers: []string{"Link", `<https://x/y?page=1>; rel="prev", <https://x/y?page=3>; rel="next"`}, want: `page="3"`},
		{body: `[1]`, paging: "page", headers: []string{"X-Total-Count", "9"}, want: "1 of the API's 9"},
		{body: `[1]`, paging: "cursor", headers: []string{"X-Next-Cursor", "c2"}, want: `cursor="c2"`},
		{body: `[1]`, headers: []string{"Next-Range", "id ]a..; max=1"}, want: `from "Next-Range"`},
		{body: `{"items":[1],"NextContinuationToken":"c2"}`, paging: "ContinuationToken", want: `ContinuationToken="c2"`},
		{body: `{"items":[1],"next_page_id":"c2"}`, paging: "page_id", want: `page_id="c2"`},
		{body: `{"value":[1],"@odata.nextLink":"https://x/y?skip=2"}`, want: "?skip=2"},
		{body: `{"items":[1],"has_more_results":true}`, want: "the next page"},
		{body: `{"content":[1],"last":false}`, paging: "page", want: "the next page"},
		{body: `{"dados":[1],"proximo_cursor":"c2"}`, paging: "cursor", want: `cursor="c2"`},
		{body: `{"dados":[1],"temMais":true}`, paging: "pagina", want: "the next pagina"},
		{body: `{"itens":[1],"página":1,"total_de_paginas":3}`, paging: "pagina", want: "the next pagina"},
		{body: `{"itens":[1],"totalRegistros":7}`, want: "1 of the API's 7"},
		{body: `[1]`, paging: "next_token", headers: []string{"X-Nomad-Nexttoken", "c2"}, want: `next_token="c2"`},
		{body: `[1]`, paging: "page", headers: []string{"Opc-Next-Page", "c2"}, want: `page="c2"`},
		{body: `[1]`, headers: []string{"X-Wp-Total", "9"}, want: "1 of the API's 9"},
		{body: `[1]`, paging: "page", headers: []string{"Link", `</y?page=3>; REL="NEXT"`}, want: `page="3"`},
		{body: `{"dados":[],"links":[{"rel":"next","href":"/y?pagina=2"}]}`, paging: "pagina", want: `pagina="2"`},

		{body: `{"content":[1],"last":true,"totalElements":7}`},
		{body: `{"runs":[1],"next_run_at":"2027-01-01","next_token_refresh":"1h","last":"r9"}`},
		{body: `{"itens":[1],"pagina":3,"total_paginas":3}`},
		{body: `{"items":[1],"next_cursor":null,"total":9}`},
		{body: `{"items":[1],"next_cursor":""}`},
		{body: `{"items":[1],"next":{}}`},
		{body: `{"items":[1],"has_more":false,"next_cursor":"c"}`},
		{body: `{"items":[1],"cursor":"c1"}`, paging: "cursor", query: "cursor=c1"},
		{body: `{"items":[1,2],"total":2}`},
		{body: `{"items":[1,2],"total":22,"offset":20}`},
		{body: `{"items":[1,2],"total":22}`, query: "page=3&per_page=10"},
		{body: `{"items":[{"next":"a","has_more":true}]}`},
		{body: `{"items":[1],"stats":{"total":99}}`},
		{body: `{"id":"inv","lines":[1],"total":1999}`},
		{body: `{"data":{"id":"job","tags":["a"],"next":"2027-01-01"}}`},
		{body: `{"data":[1],"meta":{"current_page":2,"last_page":2}}`},
		{body: `{"cobs":[1],"parametros":{"paginacao":{"paginaAtual":0,"quantidadeDePaginas":1}}}`},
		{body: `[1]`, headers: []string{"Link", `<https://x/y?page=1>; rel="prev"`}},
	} {
		v := newView(4000)
		v.Paging = test.paging
		v.Query, _ = url.ParseQuery(test.query)
		_, notice := show(t, v, response(asJSON, test.body, test.headers...))
		said := strings.Contains(notice, "more pages") || strings.Contains(notice, "one page")
		if said != (test.want != "") || !strings.Contains(notice, test.want) || !strings.Contains(notice, strings.Join(test.headers, ": ")) {
			t.Errorf("%s %v: got %q, want %q", test.body, test.headers, notice, test.want)
		}
	}
}

func TestPagingArguments(t *testing.T) {
	for names, want := range map[string]string{
		"page cursor limit name":                         "cursor [limit]",
		"after offset since":                             "offset [since]",
		"starting_after":                                 "starting_after []",
		"numeroPagina tamanhoPagina":                     "numeroPagina [tamanhoPagina]",
		"paginacao.paginaAtual paginacao.itensPorPagina": "paginacao.paginaAtual [paginacao.itensPorPagina]",
		"next_run_at status":                             " []",
	} {
		page, narrowing := PagingArguments(strings.Fields(names))
		if got := fmt.Sprint(page, " ", narrowing); got != want {
			t.Errorf("%s: got %q, want %q", names, got, want)
		}
	}
}

func TestACutPageKeepsItsCursor(t *testing.T) {
	v := newView(2000)
	v.Paging, v.Narrowing = "cursor", []string{"limit"}
	body, notice := show(t, v, response(asJSON, `{"items":[`+repeat(1000, `{"id":%d}`, ",")+`],"next_cursor":"c2"}`))
	shown := len(gjson.Get(body, "items").Array())
	contains(t, body, `"next_cursor":"c2"`)
	contains(t, notice, fmt.Sprintf(`in "items", items 1 to %d of 1000 are shown, and %d are missing`, shown, 1000-shown),
		fmt.Sprint("_skip=", shown), "_fields", "limit", `cursor="c2"`)
}

func TestACutResourceKeepsItsSmallFields(t *testing.T) {
	v := newView(3000)
	v.CanSkip = false
	long := strings.Repeat("x", 9000)
	body, notice := show(t, v, response(asJSON, `{"a":"`+long+`","b":"`+long+`","c":"`+long+`",`+repeat(60, `"k%d":1`, ",")+`,"status":"live"}`))
	contains(t, body, `"status":"live"`, `"k59":1`, `x…","c":"x`)
	contains(t, notice, `in "a", bytes 1 to`, "_fields", v.Otherwise)
}

func TestExtremeShapes(t *testing.T) {
	big := "[" + repeat(300_000, "%d", ",") + "]"
	for _, body := range []string{
		strings.Repeat("[", 150) + big + strings.Repeat("]", 150),
		strings.Repeat(`{"a":[`, 75) + big + strings.Repeat("]}", 75),
		"{" + repeat(maxMembers+50, `"%d":0`, ",") + "}",
		strings.Repeat("9", 100_000),
	} {
		for _, isLog := range []bool{false, true} {
			v := newView(40_000)
			v.Log = isLog
			_, notice := show(t, v, response(asJSON, body))
			contains(t, notice, "Cut to")
		}
	}
	if _, err := newView(40_000).Success(response(asJSON, strings.Repeat("[", 1<<20)), nil); err == nil {
		t.Error("no limit on nesting")
	}
}

func FuzzSuccess(f *testing.F) {
	for _, seed := range []string{
		`1`, `"a\u00e9\n"`, `{"items":[{"id":1,"o":{"a":[]}}],"next":"x"}`, `[[],{},null,-1.5e+3]`, `{"a":1,"a":2}`, `[1,]`, "\"\xff\"",
		"{" + repeat(70, `"k%d":"abcdefgh"`, ",") + "}", `{"logs":"` + repeat(90, "line %d", `\n`) + `"}`,
	} {
		f.Add(seed, "items.id", uint16(0), uint8(1), uint8(0))
		f.Add(seed, "", uint16(300), uint8(0), uint8(23))
	}
	f.Fuzz(func(t *testing.T, data, fields string, budget uint16, skip, shape uint8) {
		if strings.Contains(data+fields, password[:4]) || strings.Contains(data+fields, token[:3]) || strings.Count(data, "[")+strings.Count(data, "{") > 150 {
			t.Skip()
		}
		v := newView(MinBudget + int(budget)%2000)
		v.Fields, v.Log, v.CanSkip = strings.Fields(fields), shape&1 != 0, shape&2 != 0
		if skip > 0 {
			v.Skip = new(int(skip) - 1)
		}
		show(t, v, response(asJSON, data))
		show(t, v, response("application/x-ndjson", data+"\n"+`{"password":"`+password+`"}`))
		if json.Valid([]byte(data)) {
			planted := `{"x":` + data + `,"name":"DB_PASSWORD","value":"` + password + `","url":"a://u:` + password + `@h"}`
			show(t, v, response(asJSON, `{"items":[`+strings.Repeat(planted+",", int(shape>>2))+planted+`],"y":`+planted+`}`))
		}
	})
}

const benchmarkItem = `{"id":"dep_%06d","service_id":"svc_pagamentos_api","commit":"9f3c2ab","message":"Retry Pix confirmations","status":"live",` +
	`"replicas":3,"author":{"id":"usr_ana","name":"Ana Ribeiro"},"created_at":"2026-09-15T17:30:00Z"}`

func BenchmarkSuccess(b *testing.B) {
	for _, size := range []int{2_000, 1_000_000, 10_000_000} {
		count := size / len(benchmarkItem)
		resp := response(asJSON, `{"items":[`+repeat(count, benchmarkItem, ",")+`],"next_cursor":null}`)
		for _, with := range []string{"plain", "fields", "skip"} {
			v := newView(40_000)
			switch with {
			case "fields":
				v.Fields = []string{"items.id", "items.status"}
			case "skip":
				v.Skip = new(count / 2)
			}
			b.Run(fmt.Sprintf("%dKB/%s", size/1000, with), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := v.Success(resp, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestBrokenJSONIsSaidToBe(t *testing.T) {
	const body = `{"items":[{"id":1},`
	got, notice := show(t, newView(1000), response(asJSON, body))
	contains(t, got, body)
	contains(t, notice, "may be incomplete")
	if _, notice := show(t, newView(1000), response("text/plain", body)); notice != "" {
		t.Errorf("text got the notice %q", notice)
	}
}

func TestAFullPageMayNotBeTheLast(t *testing.T) {
	for _, test := range []struct{ body, paging, query, want string }{
		{`[1,2]`, "page", "per_page=2", "the next page"},
		{`[{"cursor":"a"},{"cursor":"b"}]`, "cursor", "limit=2&cursor=x", `cursor="b"`},
		{`[{"cursor":"a"}, {"x":["}\"{","\\",""],"cursor":"b","y":{"cursor":"c"}} ]`, "cursor", "limit=2", `cursor="b"`},
		{`[1,2]`, "", "limit=2", "a larger limit"},
		{`[1]`, "page", "per_page=2", ""},
		{`[1,2]`, "cursor", "limit=2&cursor=x", ""},
		{`{"items":[1,2],"next_cursor":null}`, "cursor", "limit=2", ""},
		{`{"items":[1,2],"total":2}`, "page", "limit=2", ""},
	} {
		v := newView(1000)
		v.Paging = test.paging
		v.Query, _ = url.ParseQuery(test.query)
		_, notice := show(t, v, response(asJSON, test.body))
		if !strings.Contains(notice, test.want) || strings.Contains(notice, "may have more") != (test.want != "") {
			t.Errorf("%s %s: got %q, want %q", test.body, test.query, notice, test.want)
		}
	}
}

func TestOtherHeadersSayNothingOfPages(t *testing.T) {
	resp := response(asJSON, "[1]", "X-Ratelimit-Total", "99", "X-Ratelimit-Limit", "9", "X-Nomad-Index", "7", "Etag", `"v1"`)
	if _, notice := show(t, newView(1000), resp); notice != "" {
		t.Errorf("got %q", notice)
	}
}

func TestAFullTailMayHideAnEarlierError(t *testing.T) {
	for _, test := range []struct {
		mediaType, body, query string
		isFull                 bool
	}{
		{"text/plain", "a\nb\n", "tail=2", true},
		{"text/plain", "a\nb", "limit=2", true},
		{asJSON, `{"lines":["a","b"]}`, "tailLines=2", true},
		{asJSON, `{"logs":"a\nb\n"}`, "tail=2", true},
		{asJSON, `{"logs":"a\nb\n"}`, "tail=3", false},
		{"text/plain", "a\nb\n", "tail=3", false},
		{"text/plain", "a\nb\n", "tail=all", false},
		{"text/plain", "a\nb\n", "since=2", false},
	} {
		v := newView(1000)
		v.Log = true
		v.Query, _ = url.ParseQuery(test.query)
		_, v.Narrowing = PagingArguments([]string{"tail", "tailLines", "limit", "since"})
		_, notice := show(t, v, response(test.mediaType, test.body))
		if strings.Contains(notice, "an earlier error may be missing") != test.isFull {
			t.Errorf("%q with %s: got %q", test.body, test.query, notice)
		}
	}
}

func TestAFloodedStreamPromisesNeitherItsStartNorATime(t *testing.T) {
	v := newView(2000)
	v.CanSkip = true
	resp := response("application/x-ndjson", repeat(1000, `{"n":%d}`, "\n"))
	resp.Open = true
	_, notice := show(t, v, resp)
	contains(t, notice, "_skip=0", "came in 3s")
	resp.Dropped = 1 << 20
	_, notice = show(t, v, resp)
	if strings.Contains(notice, "_skip=0") || strings.Contains(notice, "3s") || !strings.Contains(notice, "1048576") {
		t.Errorf("got %q", notice)
	}
}

// BenchmarkSmallList has what most replies have: names with accents, addresses, times and sentences.
func BenchmarkSmallList(b *testing.B) {
	const item = `{"id":"dep_9e3779b97f%06d","name":"checkout-1","status":"running","replicas":3,` +
		`"url":"https://checkout-1.apps.example.com/health?region=sa-east-1",` +
		`"message":"Merge pull request #100: retry the \"checkout-1\" queue","created_at":"2026-03-01T09:00:00Z",` +
		`"author":{"name":"Ana Conceição","email":"dev1@example.com"}}`
	resp := response(asJSON, `{"items":[`+repeat(7, item, ",")+`]}`)
	v := newView(40_000)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := v.Success(resp, nil); err != nil {
			b.Fatal(err)
		}
	}
}
