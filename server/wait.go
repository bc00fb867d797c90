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

// send makes the request, and with _wait_for repeats it until the state is one
// of those wanted. The notices say so if the wait ended before that.
func (j *job) send(ctx context.Context) (notices []string, err error) {
	started := time.Now()
	j.sending = true
	if j.response, err = j.config.Client.Send(ctx, j.request); err != nil {
		return nil, err
	}
	wanted := j.local.waitFor
	if len(wanted) == 0 {
		return nil, nil
	}

	limit := min(catalogue.LongestWait, (j.config.Timeout-j.held)*9/10)
	ctx, cancel := context.WithDeadline(ctx, started.Add(limit))
	defer cancel()
	path := j.tool.Op.Reply.StatePath
	field, first := strings.Join(path, "."), j.view().Lookup(j.response.Body, path...)
	state, changed, pause, backOff := first, false, firstPoll, time.Duration(0)
	const current, stale = "This is the latest state", "The API failed on the last try, so this is an earlier state"
	latest := current
	missed := func() string {
		return fmt.Sprintf("%s is %q, not %s, after %s", field, state, strings.Join(wanted, " or "), time.Since(started).Round(100*time.Millisecond))
	}
	for j.response.Status < 300 && !slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(w, state) }) {
		// A failure that was there from the start may be the one that the caller is waiting to see cleared.
		if changed && isFailure(state) {
			return []string{"The wait ended in a failure: " + missed() + "."}, nil
		}
		if j.Progress != nil {
			j.Progress(field+" is "+state, time.Since(started).Seconds(), limit.Seconds())
		}
		if !sleep(ctx, max(pause, backOff)) {
			if isFailure(state) {
				return []string{"It had failed before the wait began: " + missed() + ". Wait again only if work is under way that would clear it."}, nil
			}
			return []string{"Not there yet: " + missed() + ". " + latest + "; call again to wait longer."}, nil
		}
		pause, backOff = min(pause*3/2, longestPoll), 0
		// A passing fault loses neither the wait nor the state already read.
		switch next, err := j.config.Client.Send(ctx, j.request); {
		case err != nil && ctx.Err() != nil:
		case err != nil:
			latest = stale
		case next.Status >= 500 || next.Status == http.StatusTooManyRequests:
			latest, backOff = stale, next.RetryAfter()
		default:
			latest, j.response, state = current, next, j.view().Lookup(next.Body, path...)
			changed = changed || state != first
		}
	}
	return nil, nil
}

// isFailure goes by the last word: BUILD_FAILED is one, and failed_retrying is not.
func isFailure(state string) bool {
	words := lexicon.Words(state)
	return len(words) > 0 && words[0] != "no" && words[0] != "sem" && slices.Contains([]string{
		"failed", "failure", "error", "errored", "cancelled", "canceled", "aborted",
		"falhou", "falha", "erro", "cancelado", "cancelada", "abortado", "abortada",
	}, words[len(words)-1])
}
