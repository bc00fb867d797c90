package demo

import (
	"net/http"
	"strings"
)

// A handler answers a call whose path, input and references have been checked.
type handler func(*call) reply

// handlerFor returns the code for an operation: its own, or else the generic one for its shape.
func handlerFor(op *operation) handler {
	switch op.id {
	case "deployments.create":
		return (*call).deployCommit
	case "deployments.promote":
		return (*call).promote
	case "deployments.rollback":
		return (*call).rollBack
	case "deployments.cancel":
		return (*call).cancel
	case "builds.create":
		return (*call).build
	case "jobs.runs.create":
		return (*call).runJob
	case "deployments.logs":
		return (*call).deploymentLog
	case "jobs.get":
		return (*call).getJob
	case "jobs.update":
		return (*call).replaceJob
	case "gateways.routes.create":
		return (*call).createRoute
	case "jobs.runs.logs":
		return (*call).runLog
	case "builds.logs":
		return (*call).taskLog
	case "services.logs":
		return (*call).serviceLog
	case "services.metrics":
		return (*call).metrics
	case "services.instances.list":
		return (*call).instances
	case "services.start", "services.restart":
		return (*call).startService
	case "services.stop":
		return setStatus("stopped")
	case "services.variables.update":
		return (*call).setVariables
	case "services.variables.set", "environments.variables.set":
		return (*call).setVariable
	case "projects.network_access":
		return (*call).networkAccess
	case "environments.network.get":
		return (*call).environmentNetwork
	case "networks.delete":
		return (*call).deleteNetwork
	case "domains.verify":
		return setStatus("verified")
	case "certificates.renew":
		return (*call).renewCertificate
	case "incidents.acknowledge":
		return setStatus("acknowledged")
	case "users.me":
		return func(c *call) reply { return c.ok(c.author) }
	case "users.password.reset": // nobody signs in here, so the password is not kept
		return func(c *call) reply { return c.ok(nil) }
	}
	return genericHandler(op)
}

func genericHandler(op *operation) handler {
	isItem := strings.HasSuffix(op.path, "}")
	switch {
	case op.paged:
		return (*call).list
	case op.status == http.StatusCreated:
		return (*call).create
	case op.method == http.MethodDelete:
		return (*call).delete
	case isItem && op.method == http.MethodGet:
		return (*call).get
	case isItem:
		return (*call).update
	case op.method == http.MethodGet, op.method == http.MethodPatch:
		return (*call).singleton
	default:
		return (*call).act
	}
}

func setStatus(status string) handler {
	return func(c *call) reply {
		c.target["status"] = status
		return c.act()
	}
}

func (c *call) renewCertificate() reply {
	c.target["status"] = "valid"
	c.target["expires_at"] = timestamp(c.now.AddDate(0, 0, 90))
	return c.ok(c.target)
}
