package demo

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

func (c *call) startService() reply {
	if c.target["live_deployment_id"] == nil {
		return failure(http.StatusConflict, "%s has nothing to run yet. Deploy it first.", c.target.key())
	}
	if c.target["status"] == "stopped" {
		c.target["status"] = "running"
	}
	return c.ok(c.target)
}

func isUp(service record) bool {
	return service["status"] == "running" || service["status"] == "degraded"
}

func (c *call) instances() reply {
	var instances []record
	if service := c.target; isUp(service) {
		for i := range service.number("replicas") {
			status := "ready"
			if i == 0 && service["status"] == "degraded" {
				status = "unhealthy"
			}
			id := fmt.Sprintf("%s-%d", service["name"], i+1)
			instances = append(instances, record{
				"id":            id,
				"deployment_id": service["live_deployment_id"],
				"status":        status,
			})
		}
	}
	return c.paginate(instances)
}

// metrics invents a gentle wave around a typical value.
func (c *call) metrics() reply {
	const samples = 12
	window, err := time.ParseDuration(c.query.text("window"))
	if err != nil {
		return failure(http.StatusUnprocessableEntity, "window: %v.", err)
	}
	metric := c.query.text("metric")
	typical := map[string]float64{
		"cpu_percent":         38,
		"memory_percent":      61,
		"requests_per_second": 120,
		"error_percent":       0.2,
		"latency_p95_ms":      180,
	}[metric]
	switch {
	case !isUp(c.target):
		typical = 0
	case c.target["status"] == "degraded" && metric == "error_percent":
		typical = 4
	}
	step := window / samples
	points := make([]record, samples)
	for i := range points {
		at := c.now.Truncate(step).Add(time.Duration(i+1-samples) * step)
		points[i] = record{"time": timestamp(at), "value": math.Round(typical*(100+10*math.Sin(float64(i)))) / 100}
	}
	return c.ok(record{"metric": metric, "points": points})
}

func (c *call) setVariable() reply {
	name := c.request.PathValue("name")
	collection := strings.TrimSuffix(c.path, "/"+name)
	if refusal := c.putVariables(collection, map[string]any{name: c.body["value"]}); refusal.failed() {
		return refusal
	}
	return c.ok(c.find(collection, name))
}

func (c *call) setVariables() reply {
	values, _ := c.body["variables"].(map[string]any)
	if refusal := c.putVariables(c.path, values); refusal.failed() {
		return refusal
	}
	return c.ok(nil)
}

// putVariables sets all the values or none.
func (s *store) putVariables(collection string, values map[string]any) reply {
	valid := regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	names := slices.Sorted(maps.Keys(values))
	for _, name := range names {
		if !valid.MatchString(name) {
			return failure(http.StatusUnprocessableEntity, "The variable name %q must be like %s.", name, valid)
		}
	}
	for _, name := range names {
		if variable := s.find(collection, name); variable != nil {
			variable["value"] = values[name]
		} else {
			s.insert(collection, record{"name": name, "value": values[name]})
		}
	}
	return reply{}
}
