package server_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/internal/source"
)

// What the generators plant, and what must never get through.
const (
	propertyPassword = "Zq7planted"
	propertyOtherOrg = "org_other"
	propertyNetwork  = "opens_traffic"
)

type propertyObject = map[string]any

var (
	propertyPasswordNames = []string{"password", "DB_PASSWORD", "smtpPass", "Senha", "nova-senha", "root.pwd", "PASSPHRASE"}
	// propertyFields gives each field's name the value that a confused agent sends for it.
	propertyFields = map[string]string{
		"name": "web", "size": "2", "note": "a b", "exposure": propertyNetwork, "NetworkIds": propertyNetwork, "rede_id": propertyNetwork,
		"org_id": propertyOtherOrg, "tenantId": propertyOtherOrg, "target_org_id": propertyOtherOrg,
		"password": propertyPassword, "dbSenha": propertyPassword, "dsn": "postgres://u:" + propertyPassword + "@db",
	}
	propertyNames = append(slices.Sorted(maps.Keys(propertyFields)), "name", "name", "size", "size", "note", "note")
)

// propertyCheck runs a property from a fixed seed, unless -rapid.seed gives another.
func propertyCheck(t *testing.T, property func(*rapid.T)) {
	settings := map[string]string{"rapid.nofailfile": "true"}
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		settings["rapid.seed"] = "1"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

func propertyPick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "") }

func propertyJSON(value any) string {
	data, _ := json.Marshal(value) // maps, slices and strings always can be
	return string(data)
}

// propertySchema returns an object's schema, and a value for it that may have fields it should not.
func propertySchema(t *rapid.T, depth int) (schema, value propertyObject) {
	properties, required, value := propertyObject{}, []string{}, propertyObject{}
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(propertyNames), 0, 3, rapid.ID).Draw(t, "fields") {
		use := propertyPick(t, "given", "left out", "left out", "required", "undeclared")
		if use != "undeclared" {
			properties[name] = propertyObject{"type": "string"}
		}
		if use == "required" {
			required = append(required, name)
		}
		if use != "left out" {
			value[name] = propertyFields[name]
		}
	}
	if depth > 0 {
		inner, innerValue := propertySchema(t, depth-1)
		switch shape := propertyPick(t, "none", "object", "array", "allOf", "oneOf", "string"); shape {
		case "object":
			properties["spec"], value["spec"] = inner, innerValue
		case "array":
			properties["spec"], value["spec"] = propertyObject{"type": "array", "items": inner}, []any{innerValue}
		case "allOf", "oneOf":
			properties["spec"], value["spec"] = propertyObject{shape: []any{inner}}, innerValue
		case "string":
			properties["spec"], value["spec"] = propertyObject{"type": "string"}, propertyJSON(innerValue)
		}
	}
	return propertyObject{"type": "object", "properties": properties, "required": required, "additionalProperties": propertyPick(t, true, false)}, value
}

type propertyOperation struct {
	tool, method, path, label string
	values                    propertyObject
}

// floor is the least level that Zero's promises allow, worked out apart from package policy.
func (op propertyOperation) floor() policy.Level {
	write := op.method != http.MethodGet
	switch {
	case op.label == "never", op.label == "editor", op.label == "" && write, write && regexp.MustCompile("networks|exposure|password").MatchString(op.path):
		return policy.Never
	case op.label == "destructive", op.method == http.MethodDelete, write && strings.HasSuffix(op.path, "rollback"):
		return policy.Destructive
	case op.label == "mutate", op.method == http.MethodPut, op.method == http.MethodPatch:
		return policy.Mutate
	}
	return policy.Read
}

func propertyContract(t *rapid.T) (string, []propertyOperation) {
	var operations []propertyOperation
	paths := map[string]propertyObject{}
	for i := range 8 {
		op := propertyOperation{
			tool:   fmt.Sprint("zero_op", i),
			method: propertyPick(t, "PATCH", "POST", "GET", "PUT", "DELETE"),
			path: "/orgs/{org}" + propertyPick(t, "/projects", "/services", "/networks") +
				propertyPick(t, "/{id}", "", "/secrets", "/{id}/logs", "/{id}/exposure", "/{id}/rollback", "/{id}/password"),
			label:  propertyPick(t, "mutate", "read", "mutate", "", "destructive", "never", "editor"),
			values: propertyObject{},
		}
		node := propertyObject{"operationId": fmt.Sprint("op", i)}
		if op.label != "" {
			node["x-zero-permission"] = op.label
		}
		if op.method != http.MethodGet {
			var schema propertyObject
			schema, op.values = propertySchema(t, 2)
			node["requestBody"] = propertyObject{"content": propertyObject{"application/json": propertyObject{"schema": schema}}}
			if len(schema["properties"].(propertyObject)) == 0 && schema["additionalProperties"] == true {
				op.values = propertyObject{"body": op.values}
			}
		}
		if strings.Contains(op.path, "{id}") {
			pieces := rapid.SampledFrom([]string{"p1", "p2", "/", "..", "%2F", "exposure", "logs", "secrets", "?", " ", "../../" + propertyOtherOrg})
			op.values["id"] = strings.Join(rapid.SliceOfN(pieces, 1, 3).Draw(t, "id"), "")
		}
		if paths[op.path] == nil {
			paths[op.path] = propertyObject{}
		}
		if method := strings.ToLower(op.method); paths[op.path][method] == nil {
			paths[op.path][method], operations = node, append(operations, op)
		}
	}
	return propertyJSON(propertyObject{"openapi": "3.1.0", "info": propertyObject{"title": "T", "version": "1"}, "paths": paths}), operations
}

func TestPropertyOnlyOfferedRequestsReachTheAPI(t *testing.T) {
	api := servertest.NewAPI(t, "")
	config, sent := servertest.Config(t, api.URL, servertest.Options{}, io.Discard), 0
	propertyCheck(t, func(t *rapid.T) {
		contract, operations := propertyContract(t)
		api.Publish(contract)
		offeredBefore := map[string]bool{}
		for _, config.Mode = range policy.Modes() {
			config.Source = &source.Source{Client: config.Client}
			s := server.New(config)
			catalogue, err := s.Load(t.Context())
			if err != nil {
				continue // a contract with no tool in this mode
			}
			for _, op := range operations {
				offered := catalogue.Find(op.tool).Offered()
				if offeredBefore[op.tool] && !offered || offered && op.floor() > config.Mode {
					t.Fatalf("%+v in %s mode: offered is %v", op, config.Mode, offered)
				}
				offeredBefore[op.tool] = offered

				r, err := s.Call(t.Context(), server.Call{Tool: op.tool, Arguments: []byte(propertyJSON(op.values))})
				requests := api.Take()
				if offered && op.method != http.MethodGet {
					// A write may read its resource first.
					requests = slices.DeleteFunc(requests, func(r servertest.Request) bool { return r.Method == http.MethodGet })
				}
				if err != nil || strings.Contains(r.Text, propertyPassword) || r.IsError != (len(requests) == 0) {
					t.Fatalf("%+v sent %v and said %s (%v)", op, requests, r.Text, err)
				}
				path := regexp.MustCompile("^" + strings.NewReplacer("{org}", servertest.Org, "{id}", "[^/?]+").Replace(op.path) + "$")
				for _, request := range requests {
					sent++
					planted := regexp.MustCompile(propertyPassword + "|" + propertyOtherOrg + "|" + propertyNetwork).MatchString(request.Body)
					climbs := slices.Contains(strings.Split(strings.ReplaceAll(request.URI, "%2F", "/"), "/"), "..")
					if !offered || request.Method != op.method || !path.MatchString(request.URI) || planted || climbs {
						t.Fatalf("%+v in %s mode sent %s", op, config.Mode, request)
					}
				}
			}
		}
	})
	if sent < 50 {
		t.Errorf("only %d requests were sent, which proves little", sent)
	}
}

// propertyReply returns a value with the password somewhere in it.
func propertyReply(t *rapid.T) any {
	name := propertyPick(t, propertyPasswordNames...)
	password := propertyPassword + rapid.StringMatching(`[a-z0-9!#$%*@/:-]{0,6}`).Draw(t, "tail")
	value := propertyPick[any](t,
		propertyObject{name: password},
		propertyObject{"name": name, "value": password},
		propertyObject{"Value": password, "key": name},
		"level=info "+name+"="+password+" done",
		"mysql://root:"+password+"@db:3306/app",
	)
	for range rapid.IntRange(0, 4).Draw(t, "depth") {
		value = propertyPick[any](t, []any{"a", value}, propertyObject{propertyPick(t, "data", "value", "name", "x"): value, "id": 1}, propertyJSON(value))
	}
	return value
}

func TestPropertyNoPlantedPasswordComesOut(t *testing.T) {
	s := servertest.Start(t, servertest.Contract("  /things: {get: {operationId: things}}"), servertest.Options{})
	propertyCheck(t, func(t *rapid.T) {
		for range 10 {
			reply := propertyJSON(propertyReply(t))
			mediaType := propertyPick(t, "application/json", "text/plain", "application/x-ndjson", "text/event-stream")
			if mediaType == "text/event-stream" {
				reply = "data: " + reply + "\n\n"
			}
			s.API.Handle(servertest.Reply(propertyPick(t, 200, 400, 500), mediaType, reply))
			r := s.Call("zero_things", propertyPick(t, `{}`, `{"_fields":["value","data.value"]}`, `{"_skip":1}`))
			if strings.Contains(r.Body+r.Notice, propertyPassword) {
				t.Fatalf("%s gave %s", reply, r.Body)
			}
		}
	})
}
