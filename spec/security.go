package spec

import (
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"zero-mcp/spec/internal/tree"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/schema"
)

// MutualTLS is the [SecurityScheme.Kind] of a client certificate.
const MutualTLS = "mutualTLS"

// A SecurityScheme is a way to authenticate that the contract declares.
type SecurityScheme struct {
	Name string
	Kind string // "http bearer", "apiKey in header X-Key", "oauth2"
	// Bearer reports that a token in the Authorization header satisfies the scheme.
	// Prefix is the word before the token there, if that is not Bearer.
	Bearer bool
	Prefix string
	// In and Key are the location and the name of an API key.
	In  Location
	Key string
}

// IsHTTP reports whether the scheme is one of HTTP's own, which go in the Authorization header.
func (s SecurityScheme) IsHTTP() bool { return strings.HasPrefix(s.Kind, "http ") }

// namesTenant reports whether an API key says whose data is meant, rather than who is calling.
func (s SecurityScheme) namesTenant() bool {
	if s.Key == "" {
		return false
	}
	tenant, _ := lexicon.KeyOf(s.Key, lexicon.Tenant.All())
	return tenant != "" || lexicon.IsOrgName(s.Key)
}

// A SecurityRequirement is one way to call an operation: all of its schemes together.
type SecurityRequirement []SecurityScheme

// security is what a reader knows of the contract's authentication.
type security struct {
	declared map[string]SecurityScheme
	tenants  map[string]bool // the names of the schemes that name the tenant
	// credentials holds the "location name" of each other API key, in lower case.
	credentials map[string]bool
	// standard is the security of an operation that has none of its own.
	standard access
	// sole holds the contract's only scheme, if it has just one.
	sole access
}

// An access is what one security list asks for.
type access struct {
	ways []SecurityRequirement
	// tenantKeys holds the keys that name the tenant. They are parameters, and in none of the ways.
	tenantKeys []SecurityScheme
	// undeclared is set if the list names a scheme that the contract does not have.
	undeclared bool
}

func (r *reader) readSecurity() []SecurityScheme {
	r.security = security{
		declared:    map[string]SecurityScheme{},
		tenants:     map[string]bool{},
		credentials: map[string]bool{},
	}
	var schemes []SecurityScheme
	for name, n := range tree.Entries(tree.Field(tree.Field(r.Root, "components"), "securitySchemes")) {
		n, _ = r.Resolve(n) // an unresolved scheme reads as one of no known kind
		s := readScheme(name, n)
		r.declared[name] = s
		schemes = append(schemes, s)
		if s.namesTenant() {
			r.tenants[name] = true
		} else if s.Key != "" {
			r.credentials[placeOf(s.In, s.Key)] = true
		}
	}
	if len(schemes) == 1 && !r.tenants[schemes[0].Name] {
		r.sole.ways = []SecurityRequirement{schemes}
	}
	r.standard = r.readAccess(tree.Field(r.Root, "security"))
	return schemes
}

func placeOf(in Location, name string) string { return string(in) + " " + strings.ToLower(name) }

func readScheme(name string, n *yaml.Node) SecurityScheme {
	s := SecurityScheme{Name: name, Kind: tree.Text(tree.Field(n, "type"))}
	switch strings.ToLower(s.Kind) {
	case "http":
		scheme := strings.ToLower(tree.Text(tree.Field(n, "scheme")))
		s.Kind = "http " + scheme
		s.Bearer = lexicon.TokenScheme.Has(scheme)
		if s.Bearer && scheme != "bearer" {
			s.Prefix = tree.Text(tree.Field(n, "scheme"))
		}
	case "oauth2", "openidconnect":
		s.Bearer = true
	case "apikey":
		s.In = Location(strings.ToLower(tree.Text(tree.Field(n, "in"))))
		s.Key = tree.Text(tree.Field(n, "name"))
		s.Kind = "apiKey in " + string(s.In) + " " + s.Key
		s.Bearer = s.In == InHeader && strings.EqualFold(s.Key, "Authorization")
		if s.Bearer {
			s.Prefix = describedPrefix(tree.Text(tree.Field(n, "description")))
		}
	}
	return s
}

// describedPrefix returns the word that a description puts before a key in the Authorization header,
// for which OpenAPI has no field: in quotes, or before a placeholder, as in "Token <key>".
func describedPrefix(description string) string {
	if slices.Contains(lexicon.Words(description), "bearer") {
		return ""
	}
	const quotes = "\"'`"
	fields := strings.Fields(description)
	for i, field := range fields {
		word := strings.Trim(field, quotes+".,")
		quoted := strings.IndexAny(field, quotes) == 0
		spellsHeader := i > 0 && strings.HasSuffix(fields[i-1], "Authorization:")
		beforePlaceholder := i+1 < len(fields) && strings.IndexAny(fields[i+1], "<{") == 0
		isCalledPrefix := quoted && lexicon.Prefix.Among(lexicon.Words(description))
		if lexicon.TokenScheme.Is(word) && (spellsHeader || quoted && beforePlaceholder || isCalledPrefix) {
			return word
		}
	}
	return ""
}

func (r *reader) readAccess(list *yaml.Node) access {
	var a access
	for _, n := range tree.Elements(list) {
		var way SecurityRequirement
		for name := range tree.Entries(n) {
			r.schemas.Charge(1)
			scheme, declared := r.declared[name]
			switch {
			case !declared:
				a.undeclared = true
			case r.tenants[name]:
				a.tenantKeys = append(a.tenantKeys, scheme)
			default:
				way = append(way, scheme)
			}
		}
		r.schemas.Charge(1)
		if way != nil {
			a.ways = append(a.ways, way)
		}
	}
	return a
}

// accessOf returns an operation's security. Where that names no credential, the contract's stands in:
// an open operation may tell a known caller more, and generators name schemes that they never declare.
func (r *reader) accessOf(operation *yaml.Node) access {
	list := tree.Field(operation, "security")
	a := r.standard
	if list != nil {
		a = r.readAccess(list)
	}
	if a.undeclared && a.tenantKeys == nil {
		a.tenantKeys = r.standard.tenantKeys
	}
	if a.ways == nil {
		a.ways = r.standard.ways
	}
	if a.ways == nil && a.undeclared {
		a.ways = r.sole.ways
	}
	return a
}

// readRequirements returns the alternative ways to call an operation, or nil if a bearer token is the only one.
// It runs after readSecurity.
func (r *reader) readRequirements(operation *yaml.Node) []SecurityRequirement {
	ways := r.accessOf(operation).ways
	for _, way := range ways {
		r.schemas.Charge(len(way))
	}
	if !slices.ContainsFunc(ways, SecurityRequirement.needsMoreThanBearer) {
		return nil
	}
	return ways
}

func (q SecurityRequirement) needsMoreThanBearer() bool {
	return slices.ContainsFunc(q, func(s SecurityScheme) bool { return !s.Bearer || s.Prefix != "" })
}

// tenantParams returns an operation's API keys that name the tenant, as the parameters that they are.
func (r *reader) tenantParams(operation *yaml.Node) []*Param {
	if len(r.tenants) == 0 {
		return nil
	}
	var params []*Param
	for _, key := range r.accessOf(operation).tenantKeys {
		if key.In == InHeader || key.In == InQuery || key.In == InCookie {
			params = append(params, textParam(key.Key, key.In))
		}
	}
	r.schemas.Charge(len(params))
	return params
}

// textParam returns a required parameter that the contract implies and does not describe.
func textParam(name string, in Location) *Param {
	return &Param{
		Name:     name,
		In:       in,
		Required: true,
		Schema:   &schema.Schema{Own: schema.Flat{Types: schema.String}},
		Style:    readStyle(nil, standardStyle(in)),
	}
}
