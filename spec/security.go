package spec

import (
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
)

// A SecurityScheme is a way to authenticate that the contract declares.
type SecurityScheme struct {
	Name   string
	Kind   string // "http bearer", "apiKey in header X-Key", "oauth2"
	Bearer bool   // whether "Authorization: Bearer" satisfies it
}

// A SecurityRequirement is one way to call an operation: all of its schemes together.
type SecurityRequirement struct {
	Schemes []string
}

// security is what a reader knows of the contract's authentication.
type security struct {
	// credentials holds the "location name" of each API key that the contract declares.
	credentials []string
}

func (r *reader) readSecurity() []SecurityScheme {
	var schemes []SecurityScheme
	for name, n := range tree.Entries(tree.Field(tree.Field(r.Root, "components"), "securitySchemes")) {
		n, _ = r.Resolve(n) // an unresolved scheme reads as one of no known kind
		s := SecurityScheme{Name: name, Kind: tree.Text(tree.Field(n, "type"))}
		switch s.Kind {
		case "http":
			scheme := strings.ToLower(tree.Text(tree.Field(n, "scheme")))
			s.Kind, s.Bearer = "http "+scheme, scheme == "bearer"
		case "oauth2", "openIdConnect":
			s.Bearer = true
		case "apiKey":
			place := tree.Text(tree.Field(n, "in")) + " " + tree.Text(tree.Field(n, "name"))
			s.Kind, s.Bearer = "apiKey in "+place, strings.EqualFold(place, "header Authorization")
			r.credentials = append(r.credentials, strings.ToLower(place))
		}
		schemes = append(schemes, s)
	}
	return schemes
}

// readRequirements returns an operation's security, or else the contract's. It runs after readSecurity.
func (r *reader) readRequirements(operation *yaml.Node) []SecurityRequirement {
	list := tree.Field(operation, "security")
	if list == nil {
		list = tree.Field(r.Root, "security")
	}
	var requirements []SecurityRequirement
	for _, n := range tree.Elements(list) {
		var requirement SecurityRequirement
		for name := range tree.Entries(n) {
			requirement.Schemes = append(requirement.Schemes, name)
		}
		r.schemas.Charge(1 + len(requirement.Schemes))
		requirements = append(requirements, requirement)
	}
	return requirements
}
