package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"zero-mcp/policy"
	"zero-mcp/server/internal/result"
	"zero-mcp/spec/args"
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
	// held is how long the call waited for the contract, which counts against the timeout.
	held time.Duration
}

// ErrUnknownTool is for a name that is no operation of the contract.
var ErrUnknownTool = errors.New("unknown tool")

// Call runs one call. Whatever goes wrong is a result with IsError set, but for
// an unknown tool: that is the only error, and wraps [ErrUnknownTool].
func (s *Server) Call(ctx context.Context, call Call) (r result.Result, err error) {
	j := &job{Call: call, record: record{Server: s, name: call.Tool}}
	started := time.Now()
	defer func() {
		if cause := recover(); cause != nil {
			s.Logf("%s failed: %v", call.Tool, cause)
			r, err = j.say().crashed(), nil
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
		return j.say().refused(fmt.Errorf("the limit of %d calls in flight is reached; call again when some have ended", MaxInFlight)), nil
	}
	if err := j.lookUp(ctx); errors.Is(err, ErrUnknownTool) {
		return r, err
	} else if err != nil {
		return j.say().refused(err), nil
	}
	j.held = time.Since(started)
	return j.run(ctx), nil
}

// run is the pipeline: guard, validate, build, confirm, send, redact and shape.
func (j *job) run(ctx context.Context) result.Result {
	tool, signature := j.tool, j.tool.Signature()
	values, err := signature.Parse(j.Arguments)
	if j.args = values; !tool.Offered() {
		return j.say().withheld()
	}
	if err != nil {
		return j.say().refused(err)
	}
	// The guard goes before the schema, so that a protected field gets its own answer and not "not declared".
	if err := tool.Guard(signature, values, nil); err != nil {
		return j.say().refused(err)
	}
	tool.FillOrg(signature, values, j.config.Org)
	call, err := signature.Bind(values, tool.Hidden)
	if err != nil {
		return j.say().refused(err)
	}
	if err := j.build(call); err != nil {
		return j.say().refused(err)
	}
	if err := tool.CheckPath(j.catalogue.Routes(), j.request.PathValues); err != nil {
		return j.say().refused(err)
	}
	if err := j.confirm(); err != nil {
		return j.say().refused(err)
	}

	// The clock starts after the person has answered.
	ctx, cancel := j.withTimeout(ctx)
	defer cancel()
	notices, err := j.send(ctx)
	if err != nil {
		return j.say().unanswered(err)
	}
	return j.say().answered(notices)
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
		j.catalogue, j.tool = c, c.Find(j.Tool)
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

// build makes the request from the checked arguments and the organisation.
func (j *job) build(call *args.Call) (err error) {
	if j.local, err = readLocal(call.Local); err != nil {
		return err
	}
	for _, p := range j.tool.Org {
		call.Params[p] = j.config.Org
	}
	if j.request, err = j.config.Client.Build(j.tool.Op, call); err == nil {
		j.request.Write = j.tool.Level != policy.Read
		j.request.MayRedirect = func(path []string) bool { return j.catalogue.MayRead(path, j.config.Org) }
	}
	return err
}

func (j *job) log(took time.Duration) {
	name, outcome := "(unknown tool)", "refused"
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
