package mcpserver_test

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/tidwall/gjson"

	"zero-mcp/policy"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver/intake"
)

// bubbleAPI returns an API for a synctest bubble, whose clock an idle connection would stop.
func bubbleAPI(t *testing.T) *servertest.API {
	api := servertest.NewAPI(t, contract("mutate"))
	api.Config.SetKeepAlivesEnabled(false)
	return api
}

// flood sends up to n requests for the list, and counts those that the server takes.
func (w *wire) flood(n int) (taken *atomic.Int32) {
	taken = new(atomic.Int32)
	go func() {
		for id := range n {
			if _, err := io.WriteString(w.in, modernRequest(id, "tools/list", "")+"\n"); err != nil {
				return
			}
			taken.Add(1)
		}
	}()
	return taken
}

func TestUnreadAnswersHoldBackTheInput(t *testing.T) {
	api := bubbleAPI(t)
	synctest.Test(t, func(t *testing.T) {
		const requests = 3 * intake.MaxRequests
		w := startWire(t, api.URL, servertest.Options{})
		w.ask(modernRequest(-1, "tools/list", ""))
		taken := w.flood(requests)
		eventually(t, "the server to read", func() bool { return taken.Load() > intake.MaxRequests })
		synctest.Wait()
		if n := taken.Load(); n != intake.MaxRequests+1 {
			t.Errorf("%d requests were read with no answer taken, want %d and one more", n, intake.MaxRequests)
		}
		for range requests {
			has(t, w.hear(), "result.tools.0.name", "zero_job")
		}
	})
}

func TestStopWithAnswersUnread(t *testing.T) {
	api := bubbleAPI(t)
	synctest.Test(t, func(t *testing.T) {
		w := startWire(t, api.URL, servertest.Options{})
		w.ask(modernRequest(-1, "tools/list", ""))
		w.flood(2 * intake.MaxRequests)
		synctest.Wait()
		w.stop()
		if err := receive(t, "the server to stop", w.ended); err != nil {
			t.Error(err)
		}
	})
}

func TestClosedInputEndsWaitsAndKeepsWrites(t *testing.T) {
	api := servertest.NewAPI(t, contract("mutate"))
	release := make(chan struct{})
	api.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		}
		running(w, r)
	})
	w := startWire(t, api.URL, servertest.Options{Mode: policy.Mutate})
	w.say(modernRequest(1, "tools/call", `"name":"zero_tidy","arguments":{"id":"t1"}`))
	w.say(modernRequest(2, "tools/call", `"name":"zero_job","arguments":{"_wait_for":["done"]}`))
	_ = w.in.Close()

	wait := w.hear()
	close(release)
	has(t, wait, "id", "2", "result.content.0.text", `{"status":"running"}`)
	servertest.Contains(t, wait.Get("result.content.1.text").Str, "Not there yet")
	has(t, w.hear(), "id", "1", "result.isError", "", "result.content.0.text", `{"status":"running"}`)
	if err := receive(t, "the server to end", w.ended); err != nil {
		t.Error(err)
	}
}

func TestStopAnswersAnInterruptedWrite(t *testing.T) {
	api := servertest.NewAPI(t, contract("mutate"))
	w := startWire(t, api.URL, servertest.Options{Mode: policy.Mutate})
	api.Handle(func(_ http.ResponseWriter, r *http.Request) {
		w.stop()
		<-r.Context().Done()
	})
	answer := w.ask(modernRequest(1, "tools/call", `"name":"zero_tidy","arguments":{"id":"t1"}`))
	servertest.Contains(t, answer.Get("result.content.0.text").Str, "unknown")
	servertest.Contains(t, w.log.String(), "zero_tidy was interrupted")
}

func TestEachSubscriptionIsNotified(t *testing.T) {
	api := servertest.NewAPI(t, contract("mutate"))
	w := startWire(t, api.URL, servertest.Options{Mode: policy.Mutate, Configure: refreshOften})
	subscription := "_meta." + gjson.Escape("io.modelcontextprotocol/subscriptionId")
	w.ask(modernRequest(9, "tools/list", ""))
	for id := range 3 {
		has(t, w.ask(modernRequest(id, "subscriptions/listen", toolChanges)),
			"method", "notifications/subscriptions/acknowledged")
	}
	// One that asks for nothing that we have ends at once.
	w.ask(modernRequest(3, "subscriptions/listen", `"notifications":{"promptsListChanged":true}`))
	has(t, w.hear(), "id", "3")
	notified := func(n int) string {
		seen := []byte("----")
		for range n {
			notice := w.hear()
			has(t, notice, "method", "notifications/tools/list_changed")
			seen[notice.Get("params."+subscription).Int()] = 'x'
		}
		return string(seen)
	}

	api.Publish(contract("destructive"))
	if got := notified(3); got != "xxx-" {
		t.Errorf("notified %s, want the first three", got)
	}
	w.say(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}`)
	has(t, w.ask(modernRequest(9, "tools/list", "")), "id", "9")
	api.Publish(contract("mutate"))
	if got := notified(2); got != "xx--" {
		t.Errorf("after the third was cancelled, notified %s", got)
	}

	w.stop()
	for range 2 {
		end := w.hear()
		has(t, end, "result.resultType", "complete", "result."+subscription, end.Get("id").Raw)
	}
}

func TestSubscriptionsAreBounded(t *testing.T) {
	w := startWire(t, servertest.NewAPI(t, contract("mutate")).URL, servertest.Options{})
	for id := range 128 {
		has(t, w.ask(modernRequest(id, "subscriptions/listen", toolChanges)), "error", "")
	}
	refusal := w.ask(modernRequest(128, "subscriptions/listen", toolChanges))
	if !strings.Contains(refusal.Get("error.message").Str, "128 subscriptions") {
		t.Errorf("want a refusal, got %s", refusal.Raw)
	}
}
