package demo

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	idempotencyHeader = "Idempotency-Key"
	maxBody           = 8 << 20
)

// A call is one authorised request. Its methods run under the API's lock.
type call struct {
	*store
	op      *operation
	request *http.Request
	author  record
	now     time.Time

	path   string // below the organisation; after a create, the new resource's
	target record // the last resource that the path names, if any
	query  record // with the contract's defaults
	body   record
}

// A replay is the first answer to an Idempotency-Key.
type replay struct {
	request string
	reply   reply
}

func (a *API) serve(op *operation) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if err != nil {
			failure(http.StatusBadRequest, "Reading the body: %v.", err).send(w)
			return
		}
		a.answer(op, r, body, w.Header().Get(requestIDHeader)).send(w)
	}
}

// answer takes a request through everything that all operations share.
func (a *API) answer(op *operation, r *http.Request, body []byte, requestID string) reply {
	token, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	account, known := accountFor(token)
	if !isBearer || !known {
		return failure(http.StatusUnauthorized, "The bearer token is missing, wrong or expired.")
	}
	if org := r.PathValue("org_id"); org != account.org {
		return failure(http.StatusNotFound, "The organisation %q does not exist.", org)
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	c := &call{store: a.stores[account.org], op: op, request: r, now: time.Now()}
	c.author = c.find("/users", account.user)
	c.advance(c.now)
	if op.method == http.MethodGet {
		return c.run(nil)
	}
	if c.author["role"] == "viewer" {
		return failure(http.StatusForbidden, "%s has the role viewer, and %s needs developer or admin.",
			c.author["name"], op.id)
	}

	key := r.Header.Get(idempotencyHeader)
	request := r.URL.Path + " " + string(body)
	if !op.takes(idempotencyHeader) {
		key = ""
	}
	if first, ok := c.replays[key]; ok {
		if first.request != request {
			return failure(http.StatusUnprocessableEntity,
				"This Idempotency-Key was used for a different request. Use a new key.")
		}
		return first.reply
	}
	result := c.run(body)
	if result.failed() {
		return result
	}
	if key != "" {
		c.replays[key] = replay{request, result}
	}
	c.audit(requestID)
	return result
}

func (c *call) run(body []byte) reply {
	if missing, ok := c.locate(); !ok {
		return notFound(missing)
	}
	if err := errors.Join(c.readQuery(), c.readBody(body)); err != nil {
		return failure(http.StatusUnprocessableEntity, "%v", err)
	}
	for _, field := range slices.Sorted(maps.Keys(c.body)) {
		if strings.HasSuffix(field, "_id") && c.referent(c.body, field) == nil {
			return notFound(c.body.text(field))
		}
	}
	return handlerFor(c.op)(c)
}

// locate fills in the path and the target, or returns the first key that does not exist.
func (c *call) locate() (missing string, ok bool) {
	segments := strings.Split(c.op.path, "/")[1:]
	for i, segment := range segments {
		if name, isKey := strings.CutPrefix(segment, "{"); isKey {
			segment = c.request.PathValue(strings.TrimSuffix(name, "}"))
			c.target = c.find(c.path, segment)
			creates := c.op.method == http.MethodPut && i == len(segments)-1
			if c.target == nil && !creates {
				return segment, false
			}
		}
		c.path += "/" + segment
	}
	return "", true
}

func (c *call) readQuery() error {
	var faults []error
	c.query = record{}
	values := c.request.URL.Query()
	for _, p := range c.op.parameters {
		switch {
		case p.In != "query":
		case values.Has(p.Name):
			c.query[p.Name] = values.Get(p.Name)
			if n, err := strconv.Atoi(values.Get(p.Name)); err == nil && p.Schema.Type == "integer" {
				c.query[p.Name] = float64(n)
			}
			faults = append(faults, check(p.Schema, p.Name, c.query[p.Name]))
		case p.Required:
			faults = append(faults, errors.New(p.Name+" is required"))
		case p.Schema.Default != nil:
			c.query[p.Name] = defaultOf(p.Schema)
		}
	}
	return errors.Join(faults...)
}

func (c *call) readBody(body []byte) error {
	c.body = record{}
	if c.op.body == nil {
		return nil
	}
	if json.Unmarshal([]byte(cmp.Or(string(body), "{}")), &c.body) != nil || c.body == nil {
		return errors.New("body must be a JSON object")
	}
	return check(c.op.body, "body", map[string]any(c.body))
}

func (c *call) audit(requestID string) {
	c.insert("/audit-events", record{
		"id":           c.newID("aud_"),
		"action":       c.op.id,
		"resource":     cmp.Or(c.path, "/"),
		"author_id":    c.author["id"],
		"author_email": c.author["email"],
		"request_id":   requestID,
		"created_at":   timestamp(c.now),
	})
}

// ok answers with the operation's successful status.
func (c *call) ok(value any) reply {
	if c.op.status == http.StatusNoContent {
		return reply{status: c.op.status}
	}
	return jsonReply(c.op.status, value)
}
