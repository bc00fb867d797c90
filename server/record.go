package server

import (
	"zero-mcp/httpclient"
	"zero-mcp/policy/secret"
	"zero-mcp/server/internal/catalogue"
)

// A record is what is known of a call so far. The stages fill it in, and the wording reads it.
// It keeps the catalogue that the call began with.
type record struct {
	*Server
	name      string // as the caller gave it
	catalogue *catalogue.Catalogue
	tool      *catalogue.Tool
	// redactor is the server's, which an edit also tells of the stored secrets that it sends.
	redactor secret.Redactor

	args     map[string]any // nil if they do not parse
	local    localArguments
	request  *httpclient.Request
	response *httpclient.Response
	// sending is set once the request may have left.
	sending bool
}

// A wording turns what came of a call into its result. It decides nothing and sends nothing.
// Each message says what happened, whether anything changed, and what to do.
type wording struct{ *record }

func (r *record) say() wording { return wording{r} }

// isOfAnotherOrg reports whether a read gave a resource that says it is another organisation's.
func (r *record) isOfAnotherOrg() bool {
	return !r.request.Write && r.succeeded() && r.tool.OfAnotherOrg(r.response.Body, r.config.Org)
}
