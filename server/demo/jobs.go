package demo

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
)

// getJob gives the version that [call.replaceJob] takes in If-Match.
func (c *call) getJob() reply {
	r := c.get()
	r.etag = fmt.Sprintf(`"%.8x"`, sha256.Sum256(r.body))
	return r
}

// replaceJob is the one write that replaces a resource whole: a field that the body leaves out is gone.
func (c *call) replaceJob() reply {
	if version := c.request.Header.Get("If-Match"); version != "" && version != c.getJob().etag {
		return failure(http.StatusPreconditionFailed, "%s has changed since it was read.", c.target.key())
	}
	job := maps.Clone(c.target)
	for field := range c.op.body.Properties {
		delete(job, field)
	}
	maps.Copy(job, c.body)
	if refusal := c.checkUnique("/jobs", job); refusal.failed() {
		return refusal
	}
	clear(c.target)
	maps.Copy(c.target, job)
	c.complete(c.target, c.op.resource, timestamp(c.now))
	return c.getJob()
}
