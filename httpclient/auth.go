package httpclient

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/prose"
)

// errAuthorizationTaken is for a gateway and an API that both want the Authorization header.
var errAuthorizationTaken = errors.New("ZERO_HEADERS sets Authorization, which is where this API takes the token. " +
	"Ask the person to give the gateway's credential in another header")

// A carrier is where a request holds the token. The zero value is "Authorization: Bearer".
type carrier struct {
	in     spec.Location
	name   string
	prefix string // the word before the token, in Authorization
}

func (k carrier) isAuthorization() bool { return k.name == "" }

func (k carrier) String() string {
	if k.isAuthorization() {
		return "Authorization: " + cmp.Or(k.prefix, "Bearer")
	}
	return "the " + string(k.in) + " " + k.name
}

// An Authentication is how the client proves itself to an operation.
type Authentication struct {
	// Lacking says what else the contract asks for, which is not sent, and how to give it where there is a way.
	// It is empty if the contract is satisfied.
	Lacking string

	carrier carrier
	// blocked is set if the token has nowhere to go, since ZERO_HEADERS has taken its header.
	blocked bool
	// rank orders the alternatives: the lowest is the best.
	rank int
}

// Sent says where the token goes: "Authorization: Bearer", "the header X-Api-Key".
func (a Authentication) Sent() string { return a.carrier.String() }

// The costs that make up a rank, from the least.
const (
	costHeader = iota + 1
	costCookie
	costNoCarrier // no scheme takes the token, which goes as a bearer all the same
	costOddName   // a key that is not named as a credential, such as Sudo
	costLacking   // for each scheme
)

// Authentication returns the best of the ways that the contract allows for an operation.
func (c *Client) Authentication(op *spec.Operation) Authentication {
	requirements := op.Security
	if requirements == nil && !c.authorizationTaken() {
		return Authentication{}
	}
	if requirements == nil {
		requirements = []spec.SecurityRequirement{{{Name: "bearer", Kind: "http bearer", Bearer: true}}}
	}
	ways := make([]Authentication, len(requirements))
	for i, requirement := range requirements {
		ways[i] = c.satisfy(requirement)
	}
	return slices.MinFunc(ways, func(a, b Authentication) int { return a.rank - b.rank })
}

// satisfy gives the token to one scheme of a requirement, and notes those that nothing else provides.
func (c *Client) satisfy(requirement spec.SecurityRequirement) Authentication {
	open := slices.DeleteFunc(slices.Clone(requirement), c.provides)
	slices.SortStableFunc(open, func(a, b spec.SecurityScheme) int { return keyCost(a) - keyCost(b) })
	way := Authentication{rank: costNoCarrier}
	chosen := slices.IndexFunc(open, c.takesToken)
	if chosen >= 0 {
		way.carrier = carrierOf(open[chosen])
		way.rank = keyCost(open[chosen])
	}
	var lacking []string
	for _, scheme := range open {
		if c.takesToken(scheme) && carrierOf(scheme) == way.carrier {
			continue
		}
		lacking = append(lacking, howToProvide(scheme))
		way.rank += costLacking
		way.blocked = way.blocked || scheme.Bearer && c.authorizationTaken()
	}
	way.Lacking = strings.Join(lacking, " and ")
	return way
}

// takesToken reports whether the token can go where a scheme says.
func (c *Client) takesToken(s spec.SecurityScheme) bool {
	if s.Bearer {
		return !c.authorizationTaken()
	}
	return s.In == spec.InHeader || s.In == spec.InCookie
}

// keyCost says how poor a place for the token a scheme is.
func keyCost(s spec.SecurityScheme) int {
	switch {
	case s.Bearer:
		return 0
	case s.In == spec.InCookie:
		return costCookie
	case lexicon.IsCredentialHeader(s.Key):
		return costHeader
	}
	return costOddName
}

func carrierOf(s spec.SecurityScheme) carrier {
	if s.Bearer {
		return carrier{prefix: s.Prefix}
	}
	return carrier{in: s.In, name: s.Key}
}

// authorizationTaken reports whether ZERO_HEADERS has an Authorization that is not the token in a spelling of its own.
func (c *Client) authorizationTaken() bool {
	given := c.keys.headers.Get("Authorization")
	return given != "" && !strings.Contains(given, c.keys.current())
}

// provides reports whether ZERO_HEADERS or the client certificate satisfies a scheme.
func (c *Client) provides(s spec.SecurityScheme) bool {
	switch {
	case s.Bearer:
		return false
	case s.Kind == spec.MutualTLS:
		return c.identity.hasCertificate()
	case s.In == spec.InHeader:
		return c.keys.headers.Get(s.Key) != ""
	case s.In == spec.InCookie:
		_, err := (&http.Request{Header: c.keys.headers}).Cookie(s.Key)
		return err == nil
	}
	return s.IsHTTP() && c.keys.headers.Get("Authorization") != ""
}

// howToProvide names a scheme that is not satisfied, and the variable that would satisfy it.
func howToProvide(s spec.SecurityScheme) string {
	advice := "which zero-mcp cannot send"
	switch {
	case s.Bearer:
		advice = "whose Authorization header ZERO_HEADERS has taken"
	case s.Kind == spec.MutualTLS:
		advice = "which ZERO_CLIENT_CERT and ZERO_CLIENT_KEY give"
	case s.In == spec.InHeader, s.In == spec.InCookie, s.IsHTTP():
		advice = "which a line in ZERO_HEADERS can give"
	case s.In == spec.InQuery:
		advice = "which is not sent because a token never goes in a URL"
	}
	return fmt.Sprintf("the scheme %q (%s), %s", prose.Clip(s.Name, 60), prose.Clip(s.Kind, 100), advice)
}

// authorize adds the gateway's headers and the token to a request for the API.
func (c *Client) authorize(header http.Header, k carrier, token string) {
	for name, values := range c.keys.headers {
		switch {
		case name == "Cookie":
			addCookie(header, strings.Join(values, "; "))
		case c.org == "" || header.Get(name) != c.org:
			header[name] = values
		}
	}
	switch {
	case token == "":
	case k.in == spec.InCookie:
		addCookie(header, k.name+"="+escapeCookie(token))
	case k.in == spec.InHeader:
		header.Set(k.name, token)
	case c.keys.headers.Get("Authorization") == "":
		header.Set("Authorization", cmp.Or(k.prefix, "Bearer")+" "+token)
	}
}

func addCookie(header http.Header, cookie string) {
	if earlier := header.Get("Cookie"); earlier != "" {
		cookie = earlier + "; " + cookie
	}
	header.Set("Cookie", cookie)
}

// TokenFix says, as a clause for the person, how to put a new token in force.
func (c *Client) TokenFix() string {
	if c.keys.path != "" {
		return "write a valid token in the file that ZERO_TOKEN_FILE names, which needs no restart"
	}
	return "set a valid ZERO_TOKEN and restart the server"
}
