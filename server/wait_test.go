package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

var waitContract = servertest.Contract(`
  /job:
    get:
      operationId: job
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: {type: string}
                  status: {type: object, properties: {phase: {type: string, enum: [queued, running, done, failed]}}}
`)

// waitSession serves a job that goes through states, one a read, and stays in the last. A number is a failure's status.
func waitSession(t *testing.T, options servertest.Options, states ...string) *servertest.Session {
	t.Helper()
	t.Parallel()
	s := servertest.Start(t, waitContract, options)
	var reads atomic.Int32
	s.API.Handle(func(w http.ResponseWriter, r *http.Request) {
		state := states[min(int(reads.Add(1)), len(states))-1]
		if status, err := strconv.Atoi(state); err == nil {
			w.WriteHeader(status)
			return
		}
		servertest.Reply(http.StatusOK, "application/json", fmt.Sprintf(`{"id":"j1","status":{"phase":%q}}`, state))(w, r)
	})
	return s
}

func TestWaitReportsProgressAndOutlastsAFault(t *testing.T) {
	progress := make(chan *mcp.ProgressNotificationParams, 10)
	s := waitSession(t, servertest.Options{Client: &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { progress <- req.Params },
	}}, "queued", "500", "done")
	params := &mcp.CallToolParams{Name: "zero_job", Arguments: json.RawMessage(`{"_wait_for":["done"],"_fields":["id"]}`)}
	params.SetProgressToken("p")
	res, err := s.CallTool(t.Context(), params)
	if err != nil || len(res.Content) != 1 || res.Content[0].(*mcp.TextContent).Text != `{"id":"j1"}` {
		t.Fatalf("got %+v, %v", res, err)
	}
	if first, second := <-progress, <-progress; first.Message != "status.phase is queued" || second.Progress <= first.Progress {
		t.Errorf("progress: %+v, then %+v", first, second)
	}
	if got := fmt.Sprint(s.API.Take()); got != "[GET /job GET /job GET /job]" {
		t.Errorf("sent %s", got)
	}
}

func TestWaitEndsAtOnceIfItIsThere(t *testing.T) {
	s := waitSession(t, servertest.Options{}, "done")
	s.Sends("zero_job", `{"_wait_for":["failed","done"]}`)
	s.Refuses("zero_job", `{"_wait_for":["finished"]}`, "queued")
	s.Refuses("zero_job", `{"_skip":1}`, "_skip")
}

func TestWaitEndsOnAFailureThatWasNotAskedFor(t *testing.T) {
	for _, states := range [][]string{{"running", "failed"}, {"running", "BUILD_FAILED"}, {"failed", "running", "failed"}} {
		t.Run(fmt.Sprint(states), func(t *testing.T) {
			r := waitSession(t, servertest.Options{}, states...).Call("zero_job", `{"_wait_for":["done"]}`)
			servertest.Contains(t, r.Notice, "ended in a failure", `"`+states[len(states)-1]+`"`)
		})
	}
}

func TestWaitOutlastsAFailureThatClears(t *testing.T) {
	r := waitSession(t, servertest.Options{}, "failed", "failed_retrying", "done").Call("zero_job", `{"_wait_for":["done"]}`)
	if !strings.Contains(r.Body, "done") || r.Notice != "" {
		t.Errorf("got %+v", r)
	}
}

func TestWaitDoesNotInviteAnotherOnAnOldFailure(t *testing.T) {
	s := waitSession(t, servertest.Options{Configure: func(c *server.Config) { c.Timeout = 2 * time.Second }}, "failed")
	servertest.Contains(t, s.Call("zero_job", `{"_wait_for":["done"]}`).Notice, "failed before the wait began")
}

func TestWaitEndsIfTheResourceGoes(t *testing.T) {
	r := waitSession(t, servertest.Options{}, "running", "404").Call("zero_job", `{"_wait_for":["done"]}`)
	servertest.Contains(t, r.Body, "does not exist")
}

func TestWaitReturnsTheLatestStateWithinTheTimeout(t *testing.T) {
	s := waitSession(t, servertest.Options{Configure: func(c *server.Config) { c.Timeout = 2 * time.Second }}, "queued", "running")
	r := s.Call("zero_job", `{"_wait_for":["done"]}`)
	if r.IsError || !strings.Contains(r.Body, "running") {
		t.Errorf("got %+v", r)
	}
	servertest.Contains(t, r.Notice, "Not there yet", "call again")
}
