package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"zero-mcp/spec"
)

func TestWhatAReplyHolds(t *testing.T) {
	const text, listed = "{type: string}", "{enum: [up, down]}"
	for properties, want := range map[string]string{
		"dados: {properties: {status: " + listed + "}}": "dados.status [up down]",
		"dados: {properties: {itens: {type: array}}}":   "list",
		"Status: " + text:                                                     "Status []",
		"situação: " + listed:                                                 "situação [up down]",
		"phase: " + listed + ", status: " + listed:                            "status [up down]",
		"status: " + text + ", state: " + listed:                              "state [up down]",
		"status: " + text + ", data: {properties: {state: " + text + "}}":     "data.state []",
		"ClientStatus: " + text + ", DesiredStatus: " + text:                  "ClientStatus []",
		"billing_status: " + text + ", build_status: " + text:                 "",
		"status: {type: integer}, estate: " + text:                            "",
		"id: {}, build_log: " + text:                                          "log",
		"id: {}, log_level: " + text + ", logs: {type: boolean}, catalog: {}": "",
	} {
		document := "openapi: 3.1.0\npaths: {/a: {get: {responses: {'200': {content: {application/json: {schema: {properties: {%s}}}}}}}}}"
		contract, err := spec.Compile(fmt.Appendf(nil, document, properties), nil)
		if err != nil {
			t.Fatal(err)
		}
		reply, got := contract.Operations[0].Reply, ""
		if reply.StatePath != nil {
			got = fmt.Sprint(strings.Join(reply.StatePath, "."), " ", reply.States)
		}
		if reply.List {
			got += "list"
		}
		if reply.HasLog {
			got += "log"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", properties, got, want)
		}
	}
}
