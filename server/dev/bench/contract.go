package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"
)

const (
	githubWhole = "GitHub"
	githubSlice = "GitHub slice"

	// sliceStride takes about 200 of GitHub's operations, from all over the API.
	sliceStride = 6
)

// permissions gives the x-zero-permission label of each method.
var permissions = map[string]string{
	"get": "read", "head": "read", "query": "read", "options": "read",
	"post": "mutate", "put": "mutate", "patch": "mutate",
	"delete": "destructive",
}

// A contract is an OpenAPI document as the API serves it: every operation labelled, and no
// server but the API itself.
type contract struct {
	name       string
	format     string
	body       []byte
	etag       string
	operations int
}

func (c *contract) path() string { return "/openapi." + c.format }

func loadContracts(o options, baseURL string) ([]*contract, error) {
	type source struct {
		name, file string
		stride     int
	}
	var sources []source
	github := filepath.Join(o.tools, "npm", "node_modules", "@octokit", "openapi", "generated", "api.github.com.json")
	if slices.Contains(o.github, "slice") {
		sources = append(sources, source{githubSlice, github, sliceStride})
	}
	if slices.Contains(o.github, "whole") {
		sources = append(sources, source{githubWhole, github, 1})
	}
	for _, file := range o.files {
		sources = append(sources, source{filepath.Base(file), file, 1})
	}

	var contracts []*contract
	for _, s := range sources {
		data, err := os.ReadFile(s.file)
		if err != nil {
			return nil, err
		}
		c, err := parseContract(s.name, data, baseURL, s.stride)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.file, err)
		}
		if slices.ContainsFunc(contracts, func(other *contract) bool { return other.name == c.name }) {
			c.name = s.file
		}
		contracts = append(contracts, c)
	}
	return contracts, nil
}

// parseContract prepares a document for an API at baseURL, keeping one path in every stride.
func parseContract(name string, data []byte, baseURL string, stride int) (*contract, error) {
	doc, err := parseDocument(data)
	if err != nil {
		return nil, err
	}
	if stride > 1 {
		thin(doc.root, stride)
	}
	c := &contract{name: name, format: doc.format}
	notServers := func(_ int, m member) bool { return m.key.Value != "servers" }
	for _, path := range members(get(doc.root, "paths")) {
		retain(path.value, notServers)
		for _, op := range members(path.value) {
			if label, ok := permissions[op.key.Value]; ok {
				retain(op.value, notServers)
				set(op.value, "x-zero-permission", text(label))
				c.operations++
			}
		}
	}
	if c.operations == 0 {
		return nil, errors.New("no operations; is it an OpenAPI document?")
	}
	set(doc.root, "servers", array(object(text("url"), text(baseURL))))

	c.body, err = doc.encode()
	c.etag = fmt.Sprintf(`"%x"`, sha256.Sum256(c.body))
	return c, err
}

// thin keeps one path in every stride and the components that those use, and no webhooks.
func thin(root *yaml.Node, stride int) {
	retain(root, func(_ int, m member) bool { return !strings.HasSuffix(m.key.Value, "webhooks") })
	paths := get(root, "paths")
	components := get(root, "components")
	retain(paths, func(i int, _ member) bool { return i%stride == 0 })

	used := map[*yaml.Node]bool{}
	var visit func(*yaml.Node)
	visit = func(n *yaml.Node) {
		if n == nil || used[n] {
			return
		}
		used[n] = true
		// Any string may be a reference: a discriminator's mapping has them without "$ref".
		if ref, ok := strings.CutPrefix(n.Value, "#/components/"); ok {
			kind, rest, _ := strings.Cut(ref, "/")
			name, _, _ := strings.Cut(rest, "/")
			visit(get(get(components, kind), name))
		}
		for _, child := range n.Content {
			visit(child)
		}
	}
	visit(paths)
	for _, kind := range members(components) {
		if kind.key.Value != "securitySchemes" { // these are used by name
			retain(kind.value, func(_ int, m member) bool { return used[m.value] })
		}
	}
}
