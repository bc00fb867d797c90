package httpclient

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/media"
)

// A Request is ready to send, any number of times. It does not hold the token.
type Request struct {
	Op *spec.Operation
	// Path is the operation's path with its values, escaped.
	Path string
	// PathValues holds the escaped text of each variable of the path.
	PathValues map[string]string
	// Query is the query string, escaped.
	Query  string
	Header http.Header
	Body   []byte
	// Write is set by the caller for a request that may change something, whatever its method.
	Write bool
	// MayRedirect, if the caller sets it, judges the decoded segments of a path on the API that a read is redirected to.
	MayRedirect func(segments []string) bool

	prefix string // the base URL and the contract's prefix
	follow bool   // a parameter asks for an answer that never ends
}

// endless reports whether an answer of a media type may be a stream. JSON and images are whole documents.
func (r *Request) endless(mediaType string) bool {
	return r.follow || !media.IsJSON(mediaType) && !strings.HasPrefix(mediaType, "image/")
}

// URL returns the request's whole address.
func (r *Request) URL() string {
	if r.Query == "" {
		return r.prefix + r.Path
	}
	return r.prefix + r.Path + "?" + r.Query
}

// Segments returns the decoded segments of an address below the API's prefix,
// which may be relative to the request, or nil if the address is elsewhere.
func (r *Request) Segments(address string) []string {
	own, err := url.Parse(r.prefix + r.Path)
	if err != nil {
		return nil
	}
	u, err := own.Parse(address)
	if err != nil {
		return nil
	}
	prefix := strings.TrimPrefix(r.prefix, own.Scheme+"://"+own.Host)
	var segments []string
	for segment := range strings.SplitSeq(strings.TrimPrefix(u.EscapedPath(), prefix), "/") {
		if decoded, err := url.PathUnescape(segment); err == nil && decoded != "" {
			segments = append(segments, decoded)
		}
	}
	return segments
}

// Build writes checked arguments as the request that the contract describes.
func (c *Client) Build(op *spec.Operation, call *args.Call) (*Request, error) {
	r := &Request{Op: op, PathValues: map[string]string{}, Header: http.Header{"Accept": {accept(op)}}, prefix: c.prefix(op)}
	template, _, _ := strings.Cut(op.Path, "#")
	template, fixedQuery, _ := strings.Cut(template, "?")
	var query, cookies []field
	for pair := range strings.SplitSeq(fixedQuery, "&") {
		if pair != "" && !strings.Contains(pair, "{") {
			query = append(query, field{value: escapeOnce(pair, "=,:/")})
		}
	}
	for _, p := range op.Params {
		value, given := call.Params[p]
		if given && slices.Contains([]string{"follow", "watch", "stream"}, p.Name) {
			r.follow = plain(value) != "false" && plain(value) != "0"
		}
		if err := checkRepeats(p.Name, value); err != nil {
			return nil, err
		}
		switch {
		case p.In == spec.InPath:
			r.PathValues[p.Name] = inline(p, value, escape)
		case !given:
		case p.In == spec.InHeader && value != nil:
			text := inline(p, value, verbatim)
			if strings.ContainsFunc(text, isControl) {
				return nil, fmt.Errorf("%q goes in a header, and cannot hold a line break or a control character", p.Name)
			}
			r.Header.Set(p.Name, text)
		case p.In == spec.InCookie:
			fields := formFields(p.Name, value, p.Schema, p.Style, cookieEscaper(p.Style))
			if err := checkSpread(op, p, fields); err != nil {
				return nil, err
			}
			cookies = append(cookies, fields...)
		case p.In == spec.InQueryString && p.Style.MediaType != "":
			query = append(query, spread(value, p.Schema, p.Style, escape)...)
		case p.In != spec.InHeader:
			fields := formFields(p.Name, value, p.Schema, p.Style, escape)
			if err := checkSpread(op, p, fields); err != nil {
				return nil, err
			}
			query = append(query, fields...)
		}
	}
	r.Path, r.Query = expand(template, r.PathValues), joinFields(query, "&")
	if cookies != nil {
		r.Header.Set("Cookie", joinFields(cookies, "; "))
	}
	if !call.HasBody {
		return r, nil
	}
	body, contentType, err := encodeBody(op.Body, call.Body)
	if err != nil {
		return nil, err
	}
	r.Body = body
	r.Header.Set("Content-Type", contentType)
	return r, nil
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7F }

// checkSpread keeps the keys of an exploded object from posing as other parameters.
func checkSpread(op *spec.Operation, p *spec.Param, fields []field) error {
	for _, f := range fields {
		name, err := url.PathUnescape(f.name)
		if err != nil {
			name = f.name
		}
		if name == p.Name || strings.HasPrefix(name, p.Name+"[") {
			continue
		}
		if spec.IsCredential(name) || slices.ContainsFunc(op.Params, func(q *spec.Param) bool {
			return q != p && q.In == p.In && strings.EqualFold(q.Name, name)
		}) {
			return fmt.Errorf("%q cannot have the key %q, which is another parameter's name", p.Name, name)
		}
	}
	return nil
}

// cookieEscaper returns percent-encoding for the form style. The cookie style has
// none, so only what would end the cookie or the header is escaped.
func cookieEscaper(style spec.Style) escaper {
	if style.Name == "cookie" {
		return func(s string) string { return escapeExcept(s, "!#$%&'()*+/:<=>?@[]^`{|}") }
	}
	return escape
}

// expand fills a path template with escaped values.
func expand(template string, values map[string]string) string {
	var b strings.Builder
	if !strings.HasPrefix(template, "/") {
		b.WriteByte('/')
	}
	for i, part := range spec.SplitVariables(template) {
		if i%2 == 1 {
			b.WriteString(values[part])
		} else {
			b.WriteString(escapePath(part))
		}
	}
	return b.String()
}

// escapePath escapes the contract's own path text, which may be escaped already.
func escapePath(s string) string { return escapeOnce(s, "/:@!$&'()*+,;=") }

var lastVersion = regexp.MustCompile(`/v\d+$`)

// prefix returns the base URL followed by the path of the contract's server,
// less the part of it in which the base URL already ends.
func (c *Client) prefix(op *spec.Operation) string {
	base, servers := c.BaseURL(), op.Servers
	basePath := strings.TrimRight(c.base.EscapedPath(), "/")
	if !slices.ContainsFunc(servers, func(s spec.Server) bool { return s.Path != "" }) {
		// The paths may hold the version instead. Any other segment could be a gateway's own: /api/api.
		if version := lastVersion.FindString(basePath); version != "" && strings.HasPrefix(op.Path, version+"/") {
			return strings.TrimSuffix(base, version)
		}
		return base
	}
	best := max(0, slices.IndexFunc(servers, func(s spec.Server) bool { return strings.EqualFold(s.Host, c.base.Host) }))
	if i := slices.IndexFunc(servers, func(s spec.Server) bool { return s.Path != "" && strings.HasSuffix(basePath, s.Path) }); i >= 0 {
		best = i
	}
	path := escapePath(servers[best].Path)
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		if strings.HasSuffix(basePath, path[:end]) {
			return base + path[end:]
		}
	}
	return base + path
}

// accept asks for what the contract declares, JSON first.
func accept(op *spec.Operation) string {
	types := op.Reply.MediaTypes
	if i := slices.IndexFunc(types, media.IsJSON); i >= 0 {
		types = types[i : i+1]
	}
	declared := strings.Join(types, ", ")
	if declared == "" || strings.ContainsFunc(declared, isControl) || strings.Contains(declared, "*/*") {
		declared = "application/json"
	}
	return declared + ", */*;q=0.1"
}
