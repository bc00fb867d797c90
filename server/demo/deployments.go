package demo

import (
	"fmt"
	"net/http"
	"time"
)

// brokenCommit is FailedDeployment's. It fails wherever it is deployed.
const brokenCommit = "9f3c2ab"

func (c *call) deployCommit() reply {
	if refusal := c.chooseCommit(); refusal.failed() {
		return refusal
	}
	return c.deploy(c.body)
}

func (c *call) promote() reply {
	service := c.referent(c.body, "service_id")
	if source := c.referent(c.target, "service_id"); source["repository_id"] != service["repository_id"] {
		return failure(http.StatusConflict, "%s is built from another repository than %s.", service.key(), source.key())
	}
	return c.redeploy(service.key(), "promotion")
}

func (c *call) rollBack() reply { return c.redeploy(c.target.text("service_id"), "rollback") }

// redeploy sends the target deployment's commit to a service.
func (c *call) redeploy(serviceID, trigger string) reply {
	if status := c.target["status"]; status != "live" && status != "superseded" {
		return failure(http.StatusConflict, "%s is %s. A %s needs a deployment that is live or superseded.",
			c.target.key(), status, trigger)
	}
	return c.deploy(record{
		"service_id":           serviceID,
		"commit":               c.target["commit"],
		"trigger":              trigger,
		"source_deployment_id": c.target.key(),
	})
}

func (c *call) deploy(deployment record) reply {
	deployment["author_id"] = c.author["id"]
	outcome := "live"
	if deployment["commit"] == brokenCommit {
		outcome = "failed"
	}
	c.tasks = append(c.tasks, task{
		record:   deployment,
		started:  c.now,
		statuses: []string{"queued", "building", "deploying", outcome},
		finish:   func(at time.Time) { c.settle(deployment, at) },
	})
	return c.add("/deployments", deployment)
}

// settle applies a finished deployment to its service.
func (s *store) settle(deployment record, at time.Time) {
	service := s.referent(deployment, "service_id")
	if service == nil { // deleted in the meantime
		return
	}
	previous := s.referent(service, "live_deployment_id")
	switch {
	case deployment["status"] == "live":
		if previous != nil {
			previous["status"] = "superseded"
		}
		service["status"] = "running"
		service["live_deployment_id"] = deployment.key()
	case service["status"] == "running":
		service["status"] = "degraded"
	}
	s.insert("/services/"+service.key()+"/events", record{
		"id":         s.newID("evt_"),
		"message":    fmt.Sprintf("Deployment %s: %s", deployment.key(), deployment["status"]),
		"created_at": timestamp(at),
	})
}

func (c *call) cancel() reply {
	if c.target["finished_at"] != nil {
		return failure(http.StatusConflict, "%s is already %s. Only a deployment in progress can be cancelled.",
			c.target.key(), c.target["status"])
	}
	c.target["status"] = "cancelled"
	c.target["finished_at"] = timestamp(c.now)
	return c.ok(c.target)
}
