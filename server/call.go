package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"zero-mcp/policy"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec/prose"
)

// A Call is one use of a tool.
type Call struct {
	Tool      string
	Arguments []byte // a JSON object, or nothing
	// Ask puts a question to the person. It is nil where there is no way to.
	Ask func(Question) Answer
	// Answered is set if this run of the call brings the person's answer. Ask then has the
	// last word, even if the operation has stopped being destructive in the meantime.
	Answered bool
	// StopWaiting, if not nil, is closed when nobody will read a late answer. A wait for a state then ends at once.
	StopWaiting <-chan struct{}
	// Progress, if not nil, hears how a wait is going, in seconds.
	Progress func(message string, done, total float64)
}

// A job is a call on its way through the pipeline.
type job struct {
	Call
	record
	// held is how much of the timeout the call has used, waiting for the contract and being planned.
	held time.Duration
}

// ErrUnknownTool is for a name that is no operation of the contract.
var ErrUnknownTool = errors.New("unknown tool")

var errTooManyCalls = fmt.Errorf("the limit of %d calls in flight is reached; call again when some have ended",
	MaxInFlight)

// Call runs one call. Whatever goes wrong is a result with IsError set, but for
// an unknown tool: that is the only error, and wraps [ErrUnknownTool].
func (s *Server) Call(ctx context.Context, call Call) (r result.Result, err error) {
	j := &job{Call: call, record: record{Server: s, name: call.Tool, redactor: s.redactor}}
	started := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			s.Logf("%s failed: %v", call.Tool, cause)
			r = j.say().crashed()
			err = nil
		}
		if j.response != nil {
			r.Status = j.response.Status
		}
		if s.config.Verbose {
			j.log(time.Since(started))
		}
	}()
	defer s.inFlight.Add(-1)
	if s.inFlight.Add(1) > MaxInFlight {
		return j.say().refused(errTooManyCalls), nil
	}
	ctx, release := s.config.Client.Lease(ctx)
	defer release()
	err = j.lookUp(ctx)
	if errors.Is(err, ErrUnknownTool) {
		return r, err
	}
	if err != nil {
		return j.say().refused(err), nil
	}
	j.held = time.Since(started)
	return j.run(ctx), nil
}

// run is the pipeline. Planning guards and validates the call, and reads first for an edit.
// Wording the answer redacts, narrows and cuts it.
func (j *job) run(ctx context.Context) result.Result {
	values, err := j.tool.Signature().Parse(j.Arguments)
	j.args = values
	if !j.tool.Offered() {
		return j.say().withheld()
	}
	if err != nil {
		return j.say().refused(err)
	}
	p, err := j.planInTime(ctx, values)
	if err != nil {
		return j.say().refused(err)
	}
	j.request = p.request
	if p.decision.Level > j.config.Mode {
		return j.say().aboveMode(p)
	}
	j.local, err = readLocal(p.call.Local)
	if err != nil {
		return j.say().refused(err)
	}
	if err := j.confirm(p); err != nil {
		return j.say().refused(err)
	}

	// The clock stood still while the person answered.
	ctx, cancel := j.withTimeout(ctx)
	defer cancel()
	notices, err := j.send(ctx)
	if err != nil {
		return j.say().unanswered(err)
	}
	if j.isOfAnotherOrg() {
		return j.say().foreign()
	}
	return j.say().answered(append(notices, j.say().sideNotes(p)...))
}

// planInTime does all that comes before the question to the person, within the timeout.
func (j *job) planInTime(ctx context.Context, values map[string]any) (*plan, error) {
	started := time.Now()
	ctx, cancel := j.withTimeout(ctx)
	defer cancel()
	p, err := j.plan(ctx, values)
	if err == nil && p.decision.Level <= j.config.Mode {
		err = j.lookBeforeAsking(ctx, p)
	}
	j.held += time.Since(started)
	return p, err
}

func (j *job) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, j.config.Timeout-j.held, timeout(j.config.Timeout))
}

type timeout time.Duration

func (t timeout) Error() string {
	return fmt.Sprintf("the API did not answer within the timeout of %s (--timeout)", time.Duration(t))
}

// lookUp finds the tool. Only a read may run on a cached contract that is still
// being checked: anything else waits, and takes the checked contract's word.
func (j *job) lookUp(ctx context.Context) error {
	if !isClosed(j.checked) {
		var cancel context.CancelFunc
		ctx, cancel = j.withTimeout(ctx)
		defer cancel()
	}
	for {
		checked := isClosed(j.checked)
		c, err := j.Catalogue(ctx)
		if err != nil {
			return err
		}
		j.catalogue = c
		j.tool = c.Find(j.Tool)
		switch {
		case j.tool != nil && (checked || j.tool.Level == policy.Read):
			return nil
		case checked:
			return j.unknownTool()
		}
		select {
		case <-j.checked:
		case <-ctx.Done():
			return fmt.Errorf("the contract is still being checked: %w", context.Cause(ctx))
		}
	}
}

func (j *job) unknownTool() error {
	advice := "List the tools to see their names"
	if similar := j.catalogue.Similar(j.Tool); len(similar) > 0 {
		advice = "Did you mean " + strings.Join(similar, " or ") + "?"
	}
	return fmt.Errorf("%w %q. %s", ErrUnknownTool, prose.Clip(j.redactor.Text(j.Tool), 100), advice)
}

func (j *job) log(took time.Duration) {
	name := "(unknown tool)"
	outcome := "refused"
	if j.tool != nil {
		name = j.Tool
	}
	switch {
	case j.response != nil:
		outcome = fmt.Sprintf("status=%d request_id=%.80q", j.response.Status, j.response.RequestID())
	case j.sending:
		outcome = "unanswered"
	}
	j.Logf("%s %s time=%s", name, outcome, took.Round(100*time.Microsecond))
}
