package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
)

// orgPath starts every path of the contract. Paths elsewhere in this package leave it out.
const orgPath = "/v1/orgs/{org_id}"

// An operation is what the server needs to know about one operation of the contract.
type operation struct {
	id         string
	method     string
	path       string
	parameters []parameter
	body       *schema // nil if it takes none
	status     int     // of a success
	resource   *schema // of the response, or of a page's items; nil if there is no JSON
	paged      bool
}

type parameter struct {
	Ref      string `json:"$ref"`
	Name     string
	In       string
	Required bool
	Schema   *schema
}

// The document types cover only the parts of OpenAPI that openapi.yaml uses.
type (
	document struct {
		Paths map[string]struct {
			Get, Post, Put, Patch, Delete *documentOperation
		}
		Components components
	}
	components struct {
		Parameters map[string]parameter
		Responses  map[string]message
		Schemas    map[string]*schema
	}
	documentOperation struct {
		OperationID string
		Parameters  []parameter
		RequestBody message
		Responses   map[string]message
	}
	message struct {
		Ref     string `json:"$ref"`
		Content map[string]struct{ Schema *schema }
	}
)

func readContract(data []byte) ([]*operation, error) {
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, err
	}
	var operations []*operation
	for template, item := range doc.Paths {
		for method, source := range map[string]*documentOperation{
			http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPut: item.Put,
			http.MethodPatch: item.Patch, http.MethodDelete: item.Delete,
		} {
			if source == nil {
				continue
			}
			op := doc.Components.resolve(source)
			if op.status == 0 {
				return nil, fmt.Errorf("%s has no successful response", op.id)
			}
			op.method = method
			op.path = strings.TrimPrefix(template, orgPath)
			operations = append(operations, op)
		}
	}
	return operations, nil
}

func (c components) resolve(source *documentOperation) *operation {
	op := &operation{id: source.OperationID, body: c.jsonSchema(source.RequestBody)}
	for _, p := range source.Parameters {
		if p.Ref != "" {
			p = c.Parameters[path.Base(p.Ref)]
		}
		op.parameters = append(op.parameters, p)
	}
	for code, response := range source.Responses {
		if status, err := strconv.Atoi(code); err == nil && status < http.StatusMultipleChoices {
			op.status = status
			op.resource = c.jsonSchema(response)
		}
	}
	if op.resource != nil && op.resource.Properties["next_cursor"] != nil {
		op.paged = true
		op.resource = c.follow(op.resource.Properties["items"].Items)
	}
	return op
}

func (c components) jsonSchema(m message) *schema {
	if m.Ref != "" {
		m = c.Responses[path.Base(m.Ref)]
	}
	return c.follow(m.Content["application/json"].Schema)
}

func (c components) follow(s *schema) *schema {
	if s != nil && s.Ref != "" {
		return c.Schemas[path.Base(s.Ref)]
	}
	return s
}

func (op *operation) takes(name string) bool {
	return slices.ContainsFunc(op.parameters, func(p parameter) bool { return p.Name == name })
}
