package httpclient

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"zero-mcp/spec"
	"zero-mcp/spec/args"
	"zero-mcp/spec/lexicon"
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
	// AllowRedirect, if the caller sets it, judges an address on the API that a read
	// is redirected to, by the decoded segments of its path and by its query.
	AllowRedirect func(segments []string, query url.Values) bool

	prefix  string // the base URL and the contract's prefix
	follow  bool   // a parameter asks for an answer that never ends
	carrier carrier
}

func (r *Request) patience() patience {
	if r.follow {
		return forAWhile
	}
	return documentsEnd
}

func (r *Request) allowsRedirect(to *url.URL) bool {
	return r.AllowRedirect == nil || r.AllowRedirect(r.Segments(to.String()), to.Query())
}

// URL returns the request's whole address.
func (r *Request) URL() string {
	if r.Query == "" {
		return r.prefix + r.Path
	}
	return r.prefix + r.Path + "?" + r.Query
}

// Segments returns the decoded segments of an address below the API's prefix,
// or nil if it is no address. It may be relative to the request, and its host is not looked at.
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
	authentication := c.Authentication(op)
	if authentication.blocked {
		return nil, errAuthorizationTaken
	}
	r := &Request{
		Op:         op,
		PathValues: map[string]string{},
		Header:     http.Header{"Accept": {accept(op)}},
		prefix:     c.prefix(op),
		carrier:    authentication.carrier,
	}
	if err := r.writeParams(call.Params); err != nil {
		return nil, err
	}
	if !call.HasBody {
		return r, nil
	}
	body, contentType, err := encodeBody(op.Body, call)
	if err != nil {
		return nil, err
	}
	r.Body = body
	r.Header.Set("Content-Type", contentType)
	return r, nil
}

// writeParams writes the path, the query, the headers and the cookies.
func (r *Request) writeParams(values map[*spec.Param]any) error {
	template, _, _ := strings.Cut(r.Op.Path, "#")
	template, templateQuery, _ := strings.Cut(template, "?")
	query := fixedFields(templateQuery)
	var cookies []field
	for _, p := range r.Op.Params {
		value, given := values[p]
		if !given && p.In != spec.InPath {
			continue
		}
		if err := checkRepeats(p.Name, value); err != nil {
			return err
		}
		r.follow = r.follow || asksForStream(p, value)
		var fields []field
		var err error
		switch p.In {
		case spec.InPath:
			r.PathValues[p.Name] = inline(p, value, escape)
		case spec.InHeader:
			err = r.setHeader(p, value)
		case spec.InCookie:
			fields, err = ownFields(r.Op, p, value, cookieEscaper(p.Style))
			cookies = append(cookies, fields...)
		default:
			fields, err = ownFields(r.Op, p, value, escape)
			query = append(query, fields...)
		}
		if err != nil {
			return err
		}
	}
	r.Path = expand(template, r.PathValues)
	r.Query = joinFields(query, "&")
	if cookies != nil {
		r.Header.Set("Cookie", joinFields(cookies, "; "))
	}
	return nil
}

// fixedFields returns the pairs without a variable in a query that the contract wrote into a path.
func fixedFields(query string) []field {
	var fields []field
	for pair := range strings.SplitSeq(query, "&") {
		if pair != "" && !strings.Contains(pair, "{") {
			fields = append(fields, field{value: escapeOnce(pair, "=,:/")})
		}
	}
	return fields
}

// asksForStream reports whether a parameter asks for an answer that never ends.
func asksForStream(p *spec.Param, value any) bool {
	if value == nil || p.In == spec.InPath || !lexicon.Streaming.Is(p.Name) {
		return false
	}
	on, err := strconv.ParseBool(plain(value))
	return on || err != nil // any other value chooses among streams
}

func (r *Request) setHeader(p *spec.Param, value any) error {
	if value == nil {
		return nil
	}
	text := inline(p, value, verbatim)
	if strings.ContainsFunc(text, isControl) {
		return fmt.Errorf("%q goes in a header, and cannot hold a line break or a control character", p.Name)
	}
	r.Header.Set(p.Name, text)
	return nil
}

// ownFields writes a query parameter or a cookie, none of whose fields poses as another parameter.
func ownFields(op *spec.Operation, p *spec.Param, value any, esc escaper) ([]field, error) {
	if p.In == spec.InQueryString && p.Style.MediaType != "" {
		return spread(value, p.Schema, p.Style, esc), nil
	}
	fields := formFields(p.Name, value, p.Schema, p.Style, esc)
	return fields, checkSpread(op, p, fields)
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
		isOther := func(q *spec.Param) bool { return q != p && q.In == p.In && strings.EqualFold(q.Name, name) }
		if lexicon.IsCredential(name) || lexicon.IsMethodOverride(name) || slices.ContainsFunc(op.Params, isOther) {
			return fmt.Errorf("%q cannot have the key %q, which is another parameter's name", p.Name, name)
		}
	}
	return nil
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
