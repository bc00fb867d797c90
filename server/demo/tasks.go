package demo

import (
	"net/http"
	"slices"
	"time"
)

// stepTime is how long a task stays in each status.
const stepTime = 330 * time.Millisecond

// A task is a deployment, build or job run in progress. Nothing runs in the
// background: each request first brings the tasks up to the clock.
type task struct {
	record   record
	started  time.Time
	statuses []string
	finish   func(at time.Time) // may be nil
}

func (s *store) advance(now time.Time) {
	s.tasks = slices.DeleteFunc(s.tasks, func(t task) bool { return t.advance(now) })
}

func (t task) advance(now time.Time) (over bool) {
	if t.record["finished_at"] != nil { // cancelled
		return true
	}
	last := len(t.statuses) - 1
	step := min(int(now.Sub(t.started)/stepTime), last)
	t.record["status"] = t.statuses[step]
	if step < last {
		return false
	}
	end := t.started.Add(time.Duration(last) * stepTime)
	t.record["finished_at"] = timestamp(end)
	if t.finish != nil {
		t.finish(end)
	}
	return true
}

func (c *call) build() reply {
	if refusal := c.chooseCommit(); refusal.failed() {
		return refusal
	}
	return c.runJob()
}

func (c *call) runJob() reply {
	statuses := []string{"queued", "running", "succeeded"}
	c.tasks = append(c.tasks, task{record: c.body, started: c.now, statuses: statuses})
	return c.create()
}

// chooseCommit gives a body without a commit the head of its service's branch.
func (c *call) chooseCommit() reply {
	if c.body["commit"] != nil {
		return reply{}
	}
	service := c.referent(c.body, "service_id")
	branch := c.find("/repositories/"+service.text("repository_id")+"/branches", service.text("branch"))
	if branch == nil {
		return failure(http.StatusConflict,
			"The repository has no branch %q. Change the service's branch, or give a commit.", service["branch"])
	}
	c.body["commit"] = branch["commit"]
	return reply{}
}
