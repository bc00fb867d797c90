package server_test

import (
	"regexp"
	"strings"
	"testing"

	"zero-mcp/policy"
	"zero-mcp/server/demo"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/spec"
)

// The promised counts must come from the methods and the floors, whatever the owner's style of labels.
func TestTheStandInInOtherStylesOfLabels(t *testing.T) {
	portuguese := map[string]string{"GET": "consultar", "POST": "criar", "PUT": "alterar", "PATCH": "alterar", "DELETE": "excluir"}
	verbs := map[string]string{"GET": "get", "POST": "create", "PUT": "update", "PATCH": "update", "DELETE": "remove"}
	resource := func(op *spec.Operation) string { return op.ID[:strings.LastIndex(op.ID, ".")] }
	styles := map[string]func(*spec.Operation) string{
		"resource and verb": func(op *spec.Operation) string { return `"` + resource(op) + ":" + verbs[op.Method] + `"` },
		"permission-name": func(op *spec.Operation) string {
			return "{permission-name: " + strings.ReplaceAll(op.ID, ".", "_") + ", product-name: paas}"
		},
		"Portuguese": func(op *spec.Operation) string { return portuguese[op.Method] + "_" + op.Tags[0] },
	}
	original, err := spec.Compile(demo.Contract(), nil)
	if err != nil {
		t.Fatal(err)
	}
	want := catalogue.New(original, catalogue.Options{Mode: policy.Destructive})

	for name, style := range styles {
		t.Run(name, func(t *testing.T) {
			text := regexp.MustCompile(`(?m)^ +x-zero-permission: .*\n`).ReplaceAllString(string(demo.Contract()), "")
			for _, op := range original.Operations {
				line := "      operationId: " + op.ID + "\n"
				text = strings.Replace(text, line, line+"      x-zero-permission: "+style(op)+"\n", 1)
			}
			contract, err := spec.Compile([]byte(text), nil)
			if err != nil {
				t.Fatal(err)
			}
			got := catalogue.New(contract, want.Options)
			for mode, count := range map[policy.Level]int{policy.Read: 77, policy.Mutate: 121, policy.Destructive: 128} {
				if names := got.NamesUpTo(mode); len(names) != count {
					t.Errorf("%s mode has %d tools, want %d", mode, len(names), count)
				}
			}
			for _, tool := range got.Tools {
				if level := want.Find(tool.Op.Name).Level; tool.Level != level || !tool.PermissionName {
					t.Errorf("%s is %s (%s), want %s by a permission name", tool.Op, tool.Level, tool.Why, level)
				}
			}
		})
	}
}
