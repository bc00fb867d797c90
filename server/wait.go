package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec/lexicon"
)

// The pause between two reads of a wait grows from the first to the longest.
const (
	firstPoll   = 200 * time.Millisecond
	longestPoll = 2 * time.Second
)

// send makes the request, repeats it for _wait_for, and reads on for _pages.
// The notices say so if either ended early.
func (j *job) send(ctx context.Context) (notices []string, err error) {
	started := time.Now()
	j.sending = true
	j.response, err = j.config.Client.Send(ctx, j.request)
	if err != nil {
		return nil, err
	}
	if len(j.local.waitFor) > 0 {
		notices = j.wait(ctx, started)
	}
	if j.local.pages > 1 {
		notices = append(notices, j.readPages(ctx, started)...)
	}
	if program := j.local.program; program != nil {
		j.local.runJQ = func(input []byte) ([]byte, error) { return program.Run(ctx, input) }
	}
	return notices, nil
}

// repeatTime is how long a call may go on repeating its request, which leaves it time to show what it has.
func (j *job) repeatTime() time.Duration { return (j.config.Timeout - j.held) * 9 / 10 }

// repeating returns the context for a call's further requests, which also ends when nobody waits for them.
func (j *job) repeating(ctx context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, timeout(j.config.Timeout))
	go func() {
		select {
		case <-j.StopWaiting:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// A watch is what a wait has seen of a state.
type watch struct {
	field   string
	wanted  []string
	started time.Time

	state string
	// changed is set once the state has been other than the first.
	changed bool
	// stale is set if the last read failed.
	stale bool
}

// wait repeats the read until the state is one of those wanted, and returns a notice if it gives up.
func (j *job) wait(ctx context.Context, started time.Time) []string {
	limit := min(catalogue.LongestWait, j.repeatTime())
	ctx, cancel := j.repeating(ctx, started.Add(limit))
	defer cancel()
	w := &watch{
		field:   strings.Join(j.tool.Op.Reply.StatePath, "."),
		wanted:  j.local.waitFor,
		started: started,
		state:   j.state(),
	}
	pause := firstPoll
	var retryAfter time.Duration
	for j.canShow() && !w.arrived() {
		// A failure that was there from the start may be the one that the caller is waiting to see cleared.
		if w.changed && isFailure(w.state) {
			return []string{"The wait ended in a failure: " + w.String() + "."}
		}
		if j.Progress != nil {
			j.Progress(w.field+" is "+w.state, time.Since(started).Seconds(), limit.Seconds())
		}
		if !sleep(ctx, max(pause, retryAfter)) {
			return []string{w.timedOut()}
		}
		pause = min(pause*3/2, longestPoll)
		retryAfter = j.poll(ctx, w)
	}
	return nil
}

// canShow reports whether the response is a success whose body can be read.
func (j *job) canShow() bool {
	resp := j.response
	return resp.Status < http.StatusMultipleChoices && !resp.Intercepted && !j.tool.Op.Reply.MarksUnknown(resp.Status)
}

func (j *job) state() string { return j.view().Lookup(j.response.Body, j.tool.Op.Reply.StatePath...) }

// poll reads again, and returns how long the API asks to be left alone.
// A passing fault loses neither the wait nor the state already read.
func (j *job) poll(ctx context.Context, w *watch) time.Duration {
	next, err := j.config.Client.Send(ctx, j.request)
	if err != nil {
		w.stale = w.stale || ctx.Err() == nil
		return 0
	}
	isBusy := next.Status >= http.StatusInternalServerError || next.Status == http.StatusTooManyRequests
	w.stale = isBusy || next.Intercepted
	if w.stale {
		next.Release()
		return next.RetryAfter()
	}
	j.response.Release()
	j.response = next
	state := j.state()
	w.changed = w.changed || state != w.state
	w.state = state
	return 0
}

func (w *watch) arrived() bool {
	return slices.ContainsFunc(w.wanted, func(wanted string) bool { return strings.EqualFold(wanted, w.state) })
}

func (w *watch) String() string {
	waited := time.Since(w.started).Round(100 * time.Millisecond)
	return fmt.Sprintf("%s is %q, not %s, after %s", w.field, w.state, strings.Join(w.wanted, " or "), waited)
}

func (w *watch) timedOut() string {
	if isFailure(w.state) {
		return "It had failed before the wait began: " + w.String() +
			". Wait again only if work is under way that would clear it."
	}
	age := "This is the latest state"
	if w.stale {
		age = "The API failed on the last try, so this is an earlier state"
	}
	return "Not there yet: " + w.String() + ". " + age + "; call again to wait longer."
}

// isFailure goes by the last word: BUILD_FAILED is one, and failed_retrying is not.
func isFailure(state string) bool {
	words := lexicon.Words(state)
	return len(words) > 0 && !lexicon.Absence.Has(words[0]) && lexicon.FailedState.Has(words[len(words)-1])
}
