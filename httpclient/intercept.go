package httpclient

import (
	"bytes"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/lexicon"
	"zero-mcp/spec/media"
)

// pageStart is how many of a web page's first bytes are searched for signs of a sign-in.
const pageStart = 64 << 10

// isIntercepted reports whether something in front of the API answered, in place of the declared reply.
func (r *Response) isIntercepted(declared spec.Reply) bool {
	switch r.Status {
	case http.StatusProxyAuthRequired, http.StatusNetworkAuthenticationRequired:
		return true
	case http.StatusUnauthorized, http.StatusForbidden:
		if strings.Contains(r.Header.Get("WWW-Authenticate"), "invalid_token") { // RFC 6750
			return false
		}
		return r.isPage() || r.hasGatewayHeader()
	case http.StatusBadRequest: // as nginx refuses a client certificate
		return r.isPage() && bytes.Contains(r.Body, []byte("certificate"))
	}
	if to := r.location(); to != nil {
		return isSignIn(to, r.from)
	}
	if r.Status >= 300 || !r.isPage() || slices.ContainsFunc(declared.MediaTypes, isHTML) {
		return false
	}
	declaresJSON := slices.ContainsFunc(declared.MediaTypes, media.IsJSON)
	declaresNoContent := len(declared.MediaTypes) == 0 && !declared.JSON
	return declaresJSON || declaresNoContent || asksToSignIn(r.Body)
}

// isPageOfSignIn reports whether a read's redirects ended at a sign-in, whatever its page looks like.
func (r *Response) isPageOfSignIn(request *Request) bool {
	if !r.isPage() {
		return false
	}
	asked, err := url.Parse(request.URL())
	return err == nil && asked.Path != r.from.Path && isSignIn(r.from, asked)
}

func isHTML(mediaType string) bool {
	return strings.HasSuffix(strings.TrimSuffix(media.Base(mediaType), "+xml"), "html")
}

// isPage reports whether the body is a web page. Some APIs send JSON under that type, and some a stored page as a file.
func (r *Response) isPage() bool {
	mediaType := r.Header.Get("Content-Type")
	start := bytes.TrimLeft(r.Body[:min(len(r.Body), 512)], "\uFEFF \t\r\n")
	switch {
	case strings.HasPrefix(r.Header.Get("Content-Disposition"), "attachment"):
		return false
	case r.Lost != nil:
		return isHTML(mediaType)
	case !bytes.HasPrefix(start, []byte("<")):
		return false
	case mediaType == "" || media.IsJSON(mediaType):
		return isHTML(http.DetectContentType(start))
	}
	return isHTML(mediaType)
}

func (r *Response) hasGatewayHeader() bool {
	for name := range r.Header {
		if lexicon.GatewayHeader.Is(name) {
			return true
		}
	}
	return false
}

// asksToSignIn reports whether a page has a field for a password, or a title that says so.
func asksToSignIn(page []byte) bool {
	text := strings.ToLower(string(page[:min(len(page), pageStart)]))
	if strings.Contains(text, `type="password"`) || strings.Contains(text, "type=password") {
		return true
	}
	_, title, _ := strings.Cut(text, "<title>")
	title, _, _ = strings.Cut(title, "<")
	words := lexicon.Words(title)
	for i, word := range words {
		if lexicon.SignIn.Has(word) || i > 0 && lexicon.SignIn.Has(words[i-1]+word) {
			return true
		}
	}
	return false
}

// isSignIn reports whether a redirect leads to a sign-in: by its query, by its host, or by
// a segment of its path that the request's own does not have.
func isSignIn(to, from *url.URL) bool {
	subdomain, _, _ := strings.Cut(to.Hostname(), ".")
	if hasParam(to, lexicon.SignInQuery.Is) || !sameOrigin(to, from) && lexicon.SignIn.Is(subdomain) {
		return true
	}
	if strings.Trim(to.Path, "/") == "" && !isSigned(to) { // the front page is no result
		return true
	}
	own := strings.Split(from.Path, "/")
	for segment := range strings.SplitSeq(to.Path, "/") {
		name, _, _ := strings.Cut(segment, ".")
		if lexicon.SignIn.Is(name) && !slices.Contains(own, segment) {
			return true
		}
	}
	return false
}

// StaysWithAPI reports whether a redirect leads to the origin that gave it, or to a signed link.
func (r *Response) StaysWithAPI() bool {
	to := r.location()
	return to == nil || sameOrigin(to, r.from) || isSigned(to)
}

// GatewayFix says, as a sentence for the person, how to get past what [Response.Intercepted] reports.
func (c *Client) GatewayFix(status int) string {
	switch {
	case status == http.StatusProxyAuthRequired:
		return "The proxy wants credentials: put the user and the password in the address that HTTPS_PROXY holds."
	case status == http.StatusNetworkAuthenticationRequired:
		return "The network wants a sign-in: open a browser and complete it."
	case c.identity.asked.Load() && (!c.identity.hasCertificate() || status == http.StatusBadRequest):
		return "It may be that " + c.identity.refusal().Error() + ". A gateway's headers go in ZERO_HEADERS."
	case len(c.keys.headers) > 0:
		return "Check that the gateway's headers in ZERO_HEADERS are right and have not expired, " +
			"and check the VPN and ZERO_API_BASE_URL."
	}
	return "If a gateway guards the API, put its headers in ZERO_HEADERS. " +
		"Otherwise check the VPN and ZERO_API_BASE_URL."
}
