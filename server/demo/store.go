package demo

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A record is one resource, as JSON. The contract gives its shape.
type record map[string]any

func (r record) text(field string) string {
	s, _ := r[field].(string)
	return s
}

func (r record) number(field string) int {
	n, _ := r[field].(float64)
	return int(n)
}

// key names the record in its collection.
func (r record) key() string { return cmp.Or(r.text("id"), r.text("name")) }

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// A store is one organisation's state, by path.
type store struct {
	collections map[string][]record // newest first
	singletons  map[string]record
	replays     map[string]replay // by Idempotency-Key
	tasks       []task
	serial      int
	longLog     []byte // made when it is first read
}

func newStore(singletons map[string]record) *store {
	return &store{
		collections: map[string][]record{},
		singletons:  singletons,
		replays:     map[string]replay{},
		serial:      1000, // above every seeded id
	}
}

func (s *store) newID(prefix string) string {
	s.serial++
	return fmt.Sprint(prefix, s.serial)
}

func (s *store) find(collection, key string) record {
	for _, r := range s.collections[collection] {
		if r.key() == key {
			return r
		}
	}
	return nil
}

func (s *store) where(collection, field, value string) []record {
	return slices.DeleteFunc(slices.Clone(s.collections[collection]), func(r record) bool { return r[field] != value })
}

// referent returns the resource that a field such as service_id or to_project_id names, or nil.
func (s *store) referent(r record, field string) record {
	return s.find(collectionOf(field), r.text(field))
}

// collectionOf returns where the ids in a field live, or "" for a field that holds no id.
func collectionOf(field string) string {
	noun, ok := strings.CutSuffix(field, "_id")
	if !ok {
		return ""
	}
	noun = noun[strings.LastIndex(noun, "_")+1:]
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		return "/" + stem + "ies"
	}
	return "/" + noun + "s"
}

func (s *store) insert(collection string, r record) {
	s.collections[collection] = slices.Insert(s.collections[collection], 0, r)
}

// complete fills in what r lacks: defaults, the time of creation, and the ids of its owner's owners.
func (s *store) complete(r record, resource *schema, created string) {
	for field, property := range resource.Properties {
		switch {
		case r[field] != nil:
		case property.Default != nil:
			r[field] = defaultOf(property)
		case field == "created_at":
			r[field] = created
		case collectionOf(field) != "":
			for _, reference := range slices.Sorted(maps.Keys(r)) {
				if id := s.referent(r, reference)[field]; id != nil {
					r[field] = id
					break
				}
			}
		}
	}
}

// remove deletes a resource, what is below its path, and whatever refers to it.
func (s *store) remove(collection, key string) {
	isTarget := func(r record) bool { return r.key() == key }
	s.collections[collection] = slices.DeleteFunc(s.collections[collection], isTarget)
	below := collection + "/" + key + "/"
	maps.DeleteFunc(s.collections, func(path string, _ []record) bool { return strings.HasPrefix(path, below) })
	maps.DeleteFunc(s.singletons, func(path string, _ record) bool { return strings.HasPrefix(path, below) })
	if collection == "/deployments" { // owns nothing: a promoted copy outlives its source
		return
	}
	for other, records := range s.collections {
		for _, r := range slices.Clone(records) {
			for field := range r {
				if r[field] == key && collectionOf(field) == collection {
					s.remove(other, r.key())
				}
			}
		}
	}
}
