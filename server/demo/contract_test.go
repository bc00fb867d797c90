package demo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// An example is an operation with the request that its examples make.
type example struct {
	id, permission string
	request, body  string
	status         int
	schema         string // a pointer to the response's, if it is JSON
}

type exampleParameter struct {
	Ref               string `json:"$ref"`
	Name, In, Example string
}

// examples reads a contract without the server's own reader.
func examples(t *testing.T, contract []byte) []example {
	t.Helper()
	doc := decode[struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct {
			Parameters map[string]exampleParameter
			Responses  map[string]message
		}
	}](t, contract)
	var all []example
	for template, item := range doc.Paths {
		shared := decode[[]exampleParameter](t, item["parameters"])
		delete(item, "parameters")
		for method, source := range item {
			op := decode[struct {
				OperationID string
				Permission  string `json:"x-zero-permission"`
				Parameters  []exampleParameter
				RequestBody struct {
					Content map[string]struct{ Example json.RawMessage }
				}
				Responses map[string]message
			}](t, source)
			target, query := strings.TrimPrefix(template, orgPath), url.Values{}
			for _, p := range slices.Concat(shared, op.Parameters) {
				if p.Ref != "" {
					p = doc.Components.Parameters[path.Base(p.Ref)]
				}
				target = strings.Replace(target, "{"+p.Name+"}", p.Example, 1)
				if p.In == "query" && p.Example != "" {
					query.Set(p.Name, p.Example)
				}
			}
			e := example{
				id: op.OperationID, permission: op.Permission,
				request: strings.ToUpper(method) + " " + target + "?" + query.Encode(),
				body:    string(op.RequestBody.Content["application/json"].Example),
			}
			code := slices.Min(slices.Collect(maps.Keys(op.Responses)))
			e.status, _ = strconv.Atoi(code)
			response := op.Responses[code]
			pointer := fmt.Sprintf("#/paths/%s/%s/responses/%s", url.PathEscape(strings.ReplaceAll(template, "/", "~1")), method, code)
			if response.Ref != "" {
				pointer, response = response.Ref, doc.Components.Responses[path.Base(response.Ref)]
			}
			if _, ok := response.Content["application/json"]; ok {
				e.schema = pointer + "/content/application~1json/schema"
			}
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b example) int { return strings.Compare(a.id, b.id) })
	return all
}

func contractJSON(t *testing.T, source string) []byte {
	t.Helper()
	data, err := yamlToJSON(source)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLabels(t *testing.T) {
	ids := map[string][]string{}
	for _, e := range examples(t, contractJSON(t, string(Contract()))) {
		ids[e.permission] = append(ids[e.permission], e.id)
	}
	equal(t, "labels", len(ids), 4)
	equal(t, "read", len(ids["read"]), 77)
	equal(t, "mutate", len(ids["mutate"]), 44)
	equal(t, "never", len(ids["never"]), 11)
	equal(t, "destructive", strings.Join(ids["destructive"], " "),
		"access.revoke deployments.cancel deployments.rollback environments.delete projects.delete services.delete services.variables.delete")
}

func TestEveryExampleSucceedsAndConforms(t *testing.T) {
	contract := contractJSON(t, contractYAML+additionYAML)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("urn:contract", decode[any](t, contract)); err != nil {
		t.Fatal(err)
	}
	try := func(c client, e example) {
		w := c.send(e.request, e.body)
		if w.Code != e.status {
			t.Errorf("%s: status %d, want %d: %s", e.id, w.Code, e.status, w.Body)
			return
		}
		if bytes.Contains(w.Body.Bytes(), []byte(`"items":[]`)) {
			t.Errorf("%s: the list is empty", e.id)
		}
		if e.schema != "" {
			if err := compiler.MustCompile("urn:contract" + e.schema).Validate(decode[any](t, w.Body.Bytes())); err != nil {
				t.Errorf("%s: %v", e.id, err)
			}
		}
	}

	var harmless []example
	for _, e := range examples(t, contract) {
		if e.permission == "read" || e.permission == "mutate" {
			harmless = append(harmless, e)
		} else {
			try(newClient(t), e)
		}
	}
	// An order and its reverse put each operation before each other one.
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(harmless), func(i, j int) { harmless[i], harmless[j] = harmless[j], harmless[i] })
	for range 2 {
		c := newClient(t)
		c.api.Publish()
		for _, e := range harmless {
			try(c, e)
		}
		slices.Reverse(harmless)
	}
}

func TestJSONKeepsKeyOrder(t *testing.T) {
	converted := contractJSON(t, "{z: [1, '2', true], a: {m: null, b: '2026-01-01'}}")
	equal(t, "JSON", strings.Join(strings.Fields(string(converted)), ""), `{"z":[1,"2",true],"a":{"m":null,"b":"2026-01-01"}}`)
}
