package httpclient

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"zero-mcp/spec"
)

// Validators let a server answer that a document has not changed.
type Validators struct{ ETag, LastModified string }

// A Document is a fetched contract, or a page that may lead to one.
type Document struct {
	Validators
	// URL is where it came from, after any redirect. It is nil for a file.
	URL *url.URL
	// Links holds the values of its Link headers.
	Links     []string
	Body      []byte
	Unchanged bool
}

// A StatusError is an answer to [Client.Fetch] that holds no document.
type StatusError struct {
	Status int
	// Links holds the values of its Link headers.
	Links []string
	// Intercepted is set if a gateway or a sign-in answered in the API's place.
	Intercepted bool
}

func (e *StatusError) Error() string {
	text := StatusText(e.Status)
	isRedirect := e.Status/100 == 3 && e.Status != http.StatusNotModified
	switch {
	case e.Intercepted && e.Status == http.StatusOK:
		return "it is a web page that asks to sign in"
	case e.Intercepted && isRedirect:
		return "it redirects to a sign-in"
	case e.Intercepted:
		return text + ", from a gateway or proxy rather than the API"
	case isRedirect:
		return text + ", a redirect that loops or leads to plain http"
	}
	return text
}

// Fetch gets a contract, unless it still matches the validators. The token goes along only to the API's own origin.
func (c *Client) Fetch(ctx context.Context, address string, known Validators, retry bool) (*Document, error) {
	header := http.Header{"Accept": {"application/json, application/yaml;q=0.9, */*;q=0.1"}}
	if known.ETag != "" {
		header.Set("If-None-Match", known.ETag)
	} else if known.LastModified != "" {
		header.Set("If-Modified-Since", known.LastModified)
	}
	final, err := url.Parse(address)
	if err != nil {
		return nil, &Failure{Err: errors.Unwrap(err)}
	}
	sentToSignIn := false
	x := &exchange{redirect: func(to *url.URL) bool {
		isFrontPage := strings.Trim(to.Path, "/") == ""
		if !isFrontPage && isSignIn(to, final) {
			sentToSignIn = true
		}
		final = to
		return checkScheme(to) == nil
	}}
	if retry {
		x.retries = 2
	}
	resp, err := c.do(ctx, x, http.MethodGet, address, header, nil)
	gaveNoDocument := err != nil || resp.Status >= 300 || resp.isPage()
	switch {
	case errors.Is(err, ErrTooLarge):
		return nil, spec.ErrTooLarge
	case sentToSignIn && ctx.Err() == nil && gaveNoDocument:
		return nil, &StatusError{Status: http.StatusFound, Intercepted: true}
	case err != nil:
		return nil, err
	case resp.Status == http.StatusNotModified && known != (Validators{}):
		return &Document{Validators: known, Unchanged: true}, nil
	}
	links := resp.Header.Values("Link")
	if resp.Status != http.StatusOK {
		intercepted := resp.Status >= 400 && resp.isIntercepted(spec.Reply{})
		return nil, &StatusError{Status: resp.Status, Links: links, Intercepted: intercepted}
	}
	if resp.isPage() && asksToSignIn(resp.Body) {
		return nil, &StatusError{Status: resp.Status, Links: links, Intercepted: true}
	}
	return &Document{Validators: validatorsOf(resp), URL: final, Links: links, Body: resp.Body}, nil
}

func validatorsOf(resp *Response) Validators {
	validators := Validators{ETag: resp.Header.Get("ETag")}
	// A date has whole seconds, so a fresh one would not show a second change (RFC 9110, section 8.8.2.2).
	modified, errModified := http.ParseTime(resp.Header.Get("Last-Modified"))
	now, errNow := http.ParseTime(resp.Header.Get("Date"))
	if errModified == nil && errNow == nil && now.Sub(modified) > time.Second {
		validators.LastModified = resp.Header.Get("Last-Modified")
	}
	return validators
}
