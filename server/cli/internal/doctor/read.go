package doctor

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/catalogue"
)

// read makes one real call, with no arguments, so that a failure can only be the set-up's.
func (r *Report) read(ctx context.Context, s *server.Server, c *catalogue.Catalogue, client *httpclient.Client) {
	tool := simplestRead(c)
	if tool == nil {
		r.warn("read", "no read needs only the organisation, so the token was not tried",
			"try one with `zero-mcp call TOOL JSON`.")
		return
	}
	res, _ := s.Call(ctx, server.Call{Tool: tool.Op.Name}) // the tool is known
	answered := fmt.Sprintf("%s answered %s", tool.Op.Name, httpclient.StatusText(res.Status))
	// The result's own advice, which is for an agent, tells whether a gateway answered in the API's place.
	gatewayFix := client.GatewayFix(res.Status)
	fromGateway := res.IsError && strings.Contains(res.Text, gatewayFix)
	isPage := !res.IsError && strings.HasPrefix(http.DetectContentType([]byte(res.Text)), "text/html")
	denied := res.Status == http.StatusUnauthorized || res.Status == http.StatusForbidden
	authentication := client.Authentication(tool.Op)

	switch {
	case isPage, fromGateway && res.Status < 300:
		r.fail("read", answered+" with a web page",
			"set ZERO_API_BASE_URL to the API's address, not the web console's. "+gatewayFix)
	case fromGateway:
		r.fail("read", answered+", as a gateway in front of the API does", asFix(gatewayFix))
	case !res.IsError:
		r.ok("read", answered)
	case res.Status == 0:
		cause, _, _ := strings.Cut(res.Text, " Nothing was ") // the rest is advice for an agent
		r.fail("read", cause, connectionFix)
	case denied && authentication.Lacking != "":
		r.fail("read", answered, fmt.Sprintf("the token went in %s, but the contract asks for %s.",
			authentication.Sent(), authentication.Lacking))
	case res.Status == http.StatusUnauthorized:
		r.fail("read", answered, r.tokenName+" is wrong, has expired, or is for another API. Set a valid one.")
	case res.Status == http.StatusForbidden:
		r.fail("read", answered, "check --org, and the role that the token's owner has in that organisation.")
	case res.Status == http.StatusNotFound && tool.Org != nil:
		r.fail("read", answered, organisationFix(client))
	default:
		r.fail("read", res.Text,
			"check that ZERO_API_BASE_URL is the API's address and that the API is up, then run doctor again.")
	}
}

func organisationFix(client *httpclient.Client) string {
	const fix = "check --org: that organisation does not exist, or the token's owner is not in it."
	// The contract is also looked for at the host's root, so finding it does not prove the path.
	_, path, _ := strings.Cut(client.BaseURL(), "//"+client.Host())
	if path == "" {
		return fix
	}
	return fix + " If --org is right, check the path " + path + " in ZERO_API_BASE_URL."
}

// simplestRead returns the best offered read that needs no argument, or nil.
func simplestRead(c *catalogue.Catalogue) *catalogue.Tool {
	reads := slices.DeleteFunc(c.Offered(), func(t *catalogue.Tool) bool {
		return t.Level != policy.Read || t.Op.Method != http.MethodGet || len(t.Signature().Root.Required) > 0
	})
	if len(reads) == 0 {
		return nil
	}
	// One that takes the organisation tests --org too, one that lists is no health check,
	// and a short path is the least likely to need a role.
	cost := func(t *catalogue.Tool) int {
		switch {
		case t.Org != nil:
			return len(t.Template)
		case t.Op.Reply.List:
			return 100 + len(t.Template)
		}
		return 200 + len(t.Template)
	}
	return slices.MinFunc(reads, func(a, b *catalogue.Tool) int { return cost(a) - cost(b) })
}
