package server_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

const pagedTotal, pagedSize = 8, 3

// pagedSession serves a list with one paging parameter. Reply gets its value, and gives a body and headers.
func pagedSession(t *testing.T, parameter string, reply func(value string) []string, options ...servertest.Options) *servertest.Session {
	t.Helper()
	name, in, _ := strings.Cut(parameter, " ")
	s := servertest.Start(t, servertest.Contract(`
  /things:
    get:
      operationId: things
      parameters:
        - {name: org_id, in: query, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}}
        - {name: `+name+`, `+cmp.Or(in, "in: query, schema: {type: string}")+`}
`), append(options, servertest.Options{})[0])
	s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
		if query := r.URL.Query(); query.Get("kind") != "k" || slices.Contains(query["org_id"], "other") {
			t.Errorf("asked for %s", r.URL)
		}
		answer := reply(cmp.Or(r.URL.Query().Get(name), r.Header.Get(name), r.URL.Query().Get("$skiptoken")))
		status, err := strconv.Atoi(answer[0])
		if err != nil {
			status = http.StatusOK
		}
		servertest.Reply(status, "application/json", answer[0], answer[1:]...)(w, r)
	})
	return s
}

// pageFrom returns the items from an offset, and the next offset or "".
func pageFrom(offset int) (items, next string) {
	var all []string
	for id := offset; id < min(offset+pagedSize, pagedTotal); id++ {
		all = append(all, fmt.Sprintf(`{"id":"%d"}`, id))
	}
	if offset+pagedSize < pagedTotal {
		next = strconv.Itoa(offset + pagedSize)
	}
	return "[" + strings.Join(all, ",") + "]", next
}

func numberOr(text string, otherwise int) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return otherwise
}

func byCursor(value string) []string {
	items, next := pageFrom(numberOr(value, 0))
	return []string{fmt.Sprintf(`{"columns":["id"],"items":%s,"next_cursor":%q}`, items, next)}
}

func TestPagesFollowsEachStyle(t *testing.T) {
	t.Parallel()
	const integer = "in: query, schema: {type: integer}"
	inHeader := func(name, format string) func(string) []string {
		return func(value string) []string {
			items, next := pageFrom(numberOr(value, 0))
			if next == "" {
				return []string{items}
			}
			return []string{items, name, fmt.Sprintf(format, next)}
		}
	}
	byNumber := func(first int, format string) func(string) []string {
		return func(value string) []string {
			number := numberOr(value, first)
			items, _ := pageFrom((number - first) * pagedSize)
			return []string{strings.NewReplacer("ITEMS", items, "NUMBER", strconv.Itoa(number)).Replace(format)}
		}
	}
	for _, test := range []struct {
		name, parameter string
		reply           func(string) []string
		requests        int
	}{
		{"a cursor", "cursor", byCursor, 3},
		{"a cursor sent in a header", "X-Cursor in: header, schema: {type: string}", byCursor, 3},
		{"a vendor's header", "next_token", inHeader("X-Nomad-NextToken", "%s"), 3},
		{"a link", "offset " + integer, inHeader("Link", `<http://127.0.0.1:1/else?org_id=other&offset=%s>; REL="next"`), 3},
		{"a link with a key of its own", "cursor", inHeader("Link", `</things?$skiptoken=%s>; rel=next`), 3},
		{"an offset and a total", "offset " + integer, func(value string) []string {
			items, _ := pageFrom(numberOr(value, 0))
			return []string{items, "X-Total-Count", "8"}
		}, 3},
		{"after the last item", "starting_after", func(value string) []string {
			items, next := pageFrom(numberOr(value, -1) + 1)
			return []string{fmt.Sprintf(`{"data":%s,"has_more":%t}`, items, next != "")}
		}, 3},
		{"a cursor on each item", "cursor", func(value string) []string {
			items, _ := pageFrom(numberOr(value, -1) + 1)
			return []string{regexp.MustCompile(`"id":("\d")`).ReplaceAllString(items, `"thing":{$0},"cursor":$1`)}
		}, 3},
		{"an offset that is a cursor", "offset", func(value string) []string {
			items, next := pageFrom(numberOr(strings.TrimPrefix(value, "c"), 0))
			return []string{strings.Replace(`{"records":`+items+`,"offset":"c`+next+`"}`, `,"offset":"c"`, "", 1)}
		}, 3},
		{"a cursor named after", "cursor", func(value string) []string {
			items, next := pageFrom(numberOr(value, 0))
			return []string{fmt.Sprintf(`{"data":%s,"meta":{"page":{"after":%q}}}`, items, next)}
		}, 3},
		{"numbers from 1", "page " + integer, byNumber(1, `{"data":ITEMS,"meta":{"current_page":NUMBER,"last_page":3}}`), 3},
		{"numbers from 0", "pagina " + integer, byNumber(0, `{"dados":{"itens":ITEMS},"pagina":NUMBER,"total_paginas":3}`), 3},
		{"a default of 1", "page in: query, schema: {type: integer, default: 1}", byNumber(1, `{"items":ITEMS,"total":8}`), 3},
		{"silence, from 0", "page " + integer, byNumber(0, "ITEMS"), 3},
		{"silence, from 1", "page " + integer, byNumber(1, "ITEMS"), 4},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := pagedSession(t, test.parameter, test.reply)
			r := s.Call("zero_things", `{"kind":"k","_pages":100,"_jq":"[.. | .id? // empty] | add"}`)
			if sent := s.API.Take(); r.Body != `"01234567"` || strings.Contains(r.Notice, "page") || len(sent) != test.requests {
				t.Errorf("got %+v after %v", r, sent)
			}
			r = s.Call("zero_things", `{"kind":"k","_pages":2,"_jq":"[.. | .id? // empty] | add"}`)
			if r.Body != `"012345"` || !strings.HasPrefix(r.Notice, "Read 2 pages. ") {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func TestPagesKeepTheFirstShapeAndTheLastCursor(t *testing.T) {
	t.Parallel()
	s := pagedSession(t, "cursor", byCursor)
	r := s.Call("zero_things", `{"kind":"k","_pages":2}`)
	if want := `{"columns":["id"],"items":[{"id":"0"},{"id":"1"},{"id":"2"},{"id":"3"},{"id":"4"},{"id":"5"}],"next_cursor":"6"}`; r.Body != want {
		t.Errorf("got %s", r.Body)
	}
	servertest.Contains(t, r.Notice, "more pages", `cursor="6"`)
	servertest.Contains(t, s.Call("zero_things", `{"kind":"k","_jq":"1"}`).Notice, "more pages", "_pages")

	s = pagedSession(t, "cursor", func(value string) []string {
		if value == "" {
			return []string{`{"items":[1],"meta":{"total":2,"next":"b"}}`}
		}
		return []string{`{"items":[2],"meta":null}`}
	})
	if r := s.Call("zero_things", `{"kind":"k","_pages":9}`); r.Body != `{"items":[1,2],"meta":{"total":2}}` || r.Notice != "" {
		t.Errorf("got %+v", r)
	}
}

func TestPagesStopWithWhatWasRead(t *testing.T) {
	t.Parallel()
	for reason, second := range map[string]func() string{
		"same cursor":     func() string { return `{"items":[9],"next_cursor":"3"}` },
		"repeated a page": func() string { return byCursor("")[0] },
		"HTTP 403":        func() string { return "403" },
		"same kind":       func() string { return "[9]" },
		"--timeout":       func() string { time.Sleep(2 * time.Second); return "{}" },
	} {
		options := servertest.Options{}
		if reason == "--timeout" {
			options.Configure = func(c *server.Config) { c.Timeout = 2 * time.Second }
		}
		s := pagedSession(t, "cursor", func(value string) []string {
			if value == "" {
				return byCursor("")
			}
			return []string{second()}
		}, options)
		r := s.Call("zero_things", `{"kind":"k","_pages":9}`)
		if r.IsError || !json.Valid([]byte(r.Body)) || strings.Count(r.Body, `"id":`) != pagedSize {
			t.Errorf("%s: got %+v", reason, r)
		}
		servertest.Contains(t, r.Notice, reason, "partial answer")
	}
}

func TestBadReadingArgumentsSendNothing(t *testing.T) {
	s := resultSession(t)
	s.Refuses("zero_apps_list", `{"_pages":101}`, "1 to 100")
	s.Refuses("zero_apps_list", `{"_pages":0}`, "1 to 100")
	s.Refuses("zero_apps_list", `{"_jq":".a |"}`, "not a valid jq program", "Nothing was sent")
	s.Refuses("zero_apps_list", `{"_jq":"import \"a\" as a; ."}`, "module")
	s.Refuses("zero_apps_logs", `{"app_id":"a","_grep":"(?=a)"}`, "not a valid RE2 pattern")
	s.Refuses("zero_apps_update", `{"app_id":"a","_jq":"."}`, "_jq")
}
