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
		r.add("read", Warn, "no read needs only the organisation, so the token was not tried", "try one with `zero-mcp call TOOL JSON`.")
		return
	}
	res, _ := s.Call(ctx, server.Call{Tool: tool.Op.Name}) // the tool is known
	detail := fmt.Sprintf("%s answered %s", tool.Op.Name, httpclient.StatusText(res.Status))
	switch {
	case !res.IsError && strings.HasPrefix(http.DetectContentType([]byte(res.Text)), "text/html"):
		r.add("read", Fail, detail+" with a web page", "set ZERO_API_BASE_URL to the API's address, not the web console's.")
	case !res.IsError:
		r.add("read", OK, detail, "")
	case res.Status == 0:
		cause, _, _ := strings.Cut(res.Text, " Nothing was ") // the rest is advice for an agent
		r.add("read", Fail, cause, connectionFix)
	case res.Status == http.StatusUnauthorized:
		r.add("read", Fail, detail, "ZERO_TOKEN is wrong, has expired, or is for another API. Set a valid one.")
	case res.Status == http.StatusNotFound && tool.Org != nil:
		fix := "check --org: that organisation does not exist, or the token's owner is not in it."
		// The contract is also looked for at the host's root, so finding it does not prove the path.
		if _, path, _ := strings.Cut(client.BaseURL(), "//"+client.Host()); path != "" {
			fix += " If --org is right, check the path " + path + " in ZERO_API_BASE_URL."
		}
		r.add("read", Fail, detail, fix)
	case res.Status == http.StatusForbidden:
		r.add("read", Fail, detail, "check --org, and the role that the owner of ZERO_TOKEN has in that organisation.")
	default:
		r.add("read", Fail, res.Text, "check that ZERO_API_BASE_URL is the API's address and that the API is up, then run doctor again.")
	}
}

// simplestRead returns the best offered read that needs no argument, or nil.
func simplestRead(c *catalogue.Catalogue) *catalogue.Tool {
	reads := slices.DeleteFunc(c.Offered(), func(t *catalogue.Tool) bool {
		return t.Level != policy.Read || t.Op.Method != http.MethodGet || len(t.Signature().Root.Required) > 0
	})
	if len(reads) == 0 {
		return nil
	}
	// One that takes the organisation tests --org too, one that lists is no health check, and a short path is the least likely to need a role.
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
