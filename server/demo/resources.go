package demo

import (
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

type page struct {
	Items      []record `json:"items"`
	NextCursor *string  `json:"next_cursor"`
}

func (c *call) list() reply { return c.paginate(c.collections[c.path]) }

// paginate filters records and cuts one page. A cursor is the key of the last
// item seen, so an insertion between two pages repeats nothing.
func (c *call) paginate(records []record) reply {
	if cursor := c.query.text("cursor"); cursor != "" {
		last := slices.IndexFunc(records, func(r record) bool { return r.key() == cursor })
		if last < 0 {
			return failure(http.StatusUnprocessableEntity,
				"The cursor is not from this list, or has expired. Start again without it.")
		}
		records = records[last+1:]
	}
	p := page{Items: []record{}}
	for _, r := range records {
		if !c.selects(r) {
			continue
		}
		if len(p.Items) == c.query.number("limit") {
			p.NextCursor = new(p.Items[len(p.Items)-1].key())
			break
		}
		p.Items = append(p.Items, r)
	}
	return c.ok(p)
}

func (c *call) selects(r record) bool {
	for name, want := range c.query {
		switch name {
		case "cursor", "limit":
		case "search":
			searched := strings.ToLower(r.text("name") + "\n" + r.text("email"))
			if !strings.Contains(searched, strings.ToLower(c.query.text(name))) {
				return false
			}
		default:
			if r[name] != want {
				return false
			}
		}
	}
	return true
}

func (c *call) get() reply { return c.ok(c.target) }

func (c *call) create() reply { return c.add(c.path, c.body) }

// add completes r and puts it in a collection.
func (c *call) add(collection string, r record) reply {
	resource := c.op.resource
	if refusal := c.checkUnique(collection, r); refusal.failed() {
		return refusal
	}
	for field := range resource.Properties {
		if id := c.request.PathValue(field); id != "" {
			r[field] = id
		}
	}
	r["id"] = c.newID(idPrefix(resource))
	c.complete(r, resource, timestamp(c.now))
	c.insert(collection, r)
	c.path = collection + "/" + r.key()
	result := c.ok(r)
	if c.op.status == http.StatusAccepted {
		result.location = strings.Replace(orgPath, "{org_id}", c.request.PathValue("org_id"), 1) + c.path
	}
	return result
}

func (c *call) update() reply {
	changed := maps.Clone(c.target)
	maps.Copy(changed, c.body)
	if refusal := c.checkUnique(path.Dir(c.path), changed); refusal.failed() {
		return refusal
	}
	return c.act()
}

// act writes the body's fields to the resource that the path names.
func (c *call) act() reply {
	maps.Copy(c.target, c.body)
	return c.ok(c.target)
}

func (c *call) delete() reply {
	c.remove(path.Dir(c.path), c.target.key())
	return c.ok(nil)
}

// singleton reads or changes a resource that always exists, such as a service's health check.
func (c *call) singleton() reply {
	r := c.singletons[c.path]
	if r == nil {
		r = record{}
		c.singletons[c.path] = r
	}
	maps.Copy(r, c.body)
	c.complete(r, c.op.resource, timestamp(c.now))
	return c.ok(r)
}

// checkUnique fails if another resource has the same unique fields as r.
func (c *call) checkUnique(collection string, r record) reply {
	fields := uniqueFields(c.op.resource)
	for _, other := range c.collections[collection] {
		differs := slices.ContainsFunc(fields, func(field string) bool { return other[field] != r[field] })
		if len(fields) > 0 && !differs && other["id"] != r["id"] {
			return failure(http.StatusConflict, "%s already exists with the same %s.",
				other.key(), strings.Join(fields, " and "))
		}
	}
	return reply{}
}
