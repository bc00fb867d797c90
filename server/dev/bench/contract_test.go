package main

import "testing"

func TestParseContract(t *testing.T) {
	tests := []struct {
		name, in, want     string
		stride, operations int
	}{{
		name: "labels operations and leaves one server", stride: 1, operations: 2,
		in: `{"servers":[{"url":"https:\/\/example.com"}],"paths":{"/a":{"servers":[],"post":{"servers":[]},"delete":{}}}}`,
		want: `{"servers":[{"url":"BASE"}],"paths":{"/a":{"post":{"x-zero-permission":"mutate"},` +
			`"delete":{"x-zero-permission":"destructive"}}}}` + "\n",
	}, {
		name: "keeps indentation and digits", stride: 1, operations: 1,
		in: "{\n\t\"n\": 9007199254740993, \"servers\": null, \"paths\": {\"/a\": {\"get\": {}}}}",
		want: "{\n\t\"n\": 9007199254740993,\n\t\"servers\": [\n\t\t{\n\t\t\t\"url\": \"BASE\"\n\t\t}\n\t],\n" +
			"\t\"paths\": {\n\t\t\"/a\": {\n\t\t\t\"get\": {\n\t\t\t\t\"x-zero-permission\": \"read\"\n\t\t\t}\n\t\t}\n\t}\n}\n",
	}, {
		name: "keeps YAML as YAML", stride: 1, operations: 1,
		in:   "paths:\n  /a:\n    put:\n      summary: A\n",
		want: "paths:\n  /a:\n    put:\n      summary: A\n      x-zero-permission: mutate\nservers:\n  - url: BASE\n",
	}, {
		name: "a slice keeps the components that it reaches", stride: 2, operations: 1,
		in: `{"paths":{"/a":{"get":{"$ref":"#/components/schemas/A/items"}},"/b":{"get":{"$ref":"#/components/schemas/B"}}},` +
			`"x-webhooks":{},"components":{"schemas":{"A":{"items":{"$ref":"#/components/schemas/C"}},"B":{},` +
			`"C":{"$ref":"#/components/schemas/A"}}}}`,
		want: `{"paths":{"/a":{"get":{"$ref":"#/components/schemas/A/items","x-zero-permission":"read"}}},` +
			`"components":{"schemas":{"A":{"items":{"$ref":"#/components/schemas/C"}},"C":{"$ref":"#/components/schemas/A"}}},` +
			`"servers":[{"url":"BASE"}]}` + "\n",
	}}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			c, err := parseContract("test", []byte(tt.in), "BASE", tt.stride)
			if err != nil {
				t.Fatal(err)
			}
			if string(c.body) != tt.want || c.operations != tt.operations {
				t.Errorf("got %d operations in\n%s\nwant %d in\n%s", c.operations, c.body, tt.operations, tt.want)
			}
		})
	}
}

func TestParseContractRefusesOtherFiles(t *testing.T) {
	for _, in := range []string{"", "{}", `{"paths":`, `{"paths":[]}`, "<html>", "a: ["} {
		if _, err := parseContract("test", []byte(in), "BASE", 1); err == nil {
			t.Errorf("%q was accepted", in)
		}
	}
}
