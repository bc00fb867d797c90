package catalogue

import (
	"slices"
	"testing"

	"zero-mcp/spec"
)

func TestSuppliersOfSingularPaths(t *testing.T) {
	const one = `responses: {'200': {description: One, content: {application/json: {schema: {properties: {id: {}}}}}}}`
	contract, err := spec.Compile([]byte(`openapi: 3.1.0
paths:
  /acl/policies: {get: {operationId: aclPolicies}}
  /scaling/policies: {get: {operationId: scalingPolicies}}
  /scaling/policy/{id}: {get: {operationId: scalingPolicy, `+one+`}}
  /acl/token: {get: {operationId: ownToken}}
  /acl/tokens: {get: {operationId: tokens}}
  /acl/token/{accessor}: {get: {operationId: token, `+one+`}}
  /allocations: {get: {operationId: allocations}}
  /deployments: {get: {operationId: deployments}}
  /deployment/allocations/{deploymentID}: {get: {operationId: deploymentAllocations}}
`), nil)
	if err != nil {
		t.Fatal(err)
	}
	c := New(contract, Options{})
	for tool, want := range map[string]string{
		"zero_scaling_policy":         "zero_scaling_policies",
		"zero_token":                  "zero_tokens",
		"zero_deployment_allocations": "zero_deployments",
	} {
		if got := c.Suppliers(c.Find(tool)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s takes its identifier from %v, want %s", tool, got, want)
		}
	}
}
