//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

// TestRequests calls every tool of real contracts twice, and has Prism judge each request.
// It leaves out the 3.2 contracts, which Prism predates, and readme-parameters-style, whose array headers crash it.
func TestRequests(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, prefix string }{
		{"api.github.com.json", ""},
		{"dokploy.json", "/api"},
		{"readme-schema-circular-3.0.json", ""},
		{"coolify.json", "/api/v1"},
		{"fly-machines.json", "/v1"},
		{"ory-hydra.json", ""},
		{"azion-edgeapplications.yaml", ""},
		{"bacen-pix.yaml", "/api"},
		{"oai-petstore-expanded-3.0.yaml", "/v2"},
		{"oai-tictactoe-3.1.yaml", ""},
		{"readme-file-uploads-3.0.json", ""},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			contract := githubContract(t)
			if c.file != filepath.Base(contract) {
				contract = corpusFile(t, c.file)
			}
			checkRequests(t, contract, c.prefix, exceptions[c.file])
		})
	}
}

func checkRequests(t *testing.T, contract, prefix string, excepted []exception) {
	box := newSandbox(t)
	prism := box.startPrism(box.write("requests.json", requestsOnly(t, contract)), prefix)
	box.useAPI(prism.url, anyToken)
	agent := box.connect("--org", anyOrg, "--spec", contract, "--overlay", box.label(contract), mutate, destroy)

	unmet := map[call]exception{}
	for _, e := range excepted {
		for _, c := range e.calls {
			unmet[c] = e
		}
	}
	tools, accepted := agent.tools(), 0
	for _, tool := range tools {
		for _, f := range []fill{required, everything} {
			arguments := string(encode(t, f.arguments(tool)))
			text, isError := agent.call(tool.Name, arguments)
			fault := judge(text, isError, prism.take())
			c := call{tool.Name, f}
			if e, ok := unmet[c]; fault == "" {
				accepted++
			} else if ok && strings.Contains(fault, e.says) {
				delete(unmet, c)
			} else {
				t.Errorf("%v: %.700s\narguments: %.700s", c, fault, arguments)
			}
		}
	}
	for c, e := range unmet {
		t.Errorf("%v: the exception is stale: %s", c, e.why)
	}
	t.Logf("%d tools: Prism accepted %d of %d calls", len(tools), accepted, 2*len(tools))
}

// judge says what is wrong with a call, or nothing if it made one request and Prism accepted that.
// An edit or a destructive call may read its resource first.
func judge(result string, isError bool, sent []exchange) string {
	if len(sent) == 2 && strings.HasPrefix(sent[0].route, "GET ") && !strings.HasPrefix(sent[1].route, "GET ") {
		sent = sent[1:]
	}
	switch {
	case len(sent) != 1:
		return fmt.Sprintf("%d requests were sent: %s", len(sent), result)
	case sent[0].status != http.StatusNoContent:
		return fmt.Sprintf("Prism refused %s: %s", sent[0].route, reasons(sent[0].answer))
	case isError:
		return "an accepted request gave an error: " + result
	}
	return ""
}

// reasons returns the violations in one of Prism's refusals, or all of it if it lists none.
func reasons(answer string) string {
	var refusal struct{ Validation []struct{ Message string } }
	if json.Unmarshal([]byte(answer), &refusal) != nil || refusal.Validation == nil {
		return answer
	}
	return fmt.Sprint(refusal.Validation)
}

// requestsOnly returns a contract with its requests as they are and 204 as the only response, so
// that any other status is Prism's refusal and not a mocked error. Callbacks go, because Prism would
// send them, and so does security, because the token is always a bearer token.
func requestsOnly(t *testing.T, contract string) []byte {
	document := readDocument(t, contract)
	delete(document, "security")
	for _, op := range operationsOf(document) {
		delete(op, "security")
		delete(op, "callbacks")
		op["responses"] = object{"204": object{"description": "Accepted."}}
	}
	if components, ok := document["components"].(object); ok {
		delete(components, "callbacks")
	}
	return encode(t, document)
}

// TestPrismRefuses shows that the judge can say no: the server is given a contract that is wrong about a type.
func TestPrismRefuses(t *testing.T) {
	t.Parallel()
	box := newSandbox(t)
	contract := corpusFile(t, "oai-petstore-expanded-3.0.yaml")
	prism := box.startPrism(box.write("requests.json", requestsOnly(t, contract)), "/v2")
	wrong := box.write("wrong.yaml", []byte(strings.ReplaceAll(string(read(t, contract)), "type: string", "type: boolean")))
	box.useAPI(prism.url, anyToken)
	text, isError := box.connect("--org", anyOrg, "--spec", wrong, "--overlay", box.label(wrong), mutate).call("zero_add_pet", `{"name":true}`)
	contains(t, judge(text, isError, prism.take()), "Prism refused POST /pets", "must be string")
}
