package httpclient

import (
	"context"
	"errors"
	"net/http"
	"net/url"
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
	*Response
}

func (e *StatusError) Error() string {
	text := StatusText(e.Status)
	if e.Status/100 == 3 && e.Status != http.StatusNotModified {
		return text + ", a redirect that loops or leads to plain http"
	}
	return text
}

// Origin returns the scheme and host of the base URL.
func (c *Client) Origin() string { return c.base.Scheme + "://" + c.base.Host }

// IsOnOrigin reports whether an address is on the API's origin, the only one that gets the credentials.
func (c *Client) IsOnOrigin(address *url.URL) bool { return c.isAPI(address) }

// CheckAddress reports whether [Client.Fetch] would refuse an address. The error continues a sentence about it.
func CheckAddress(address string) error {
	_, err := parseAddress(address)
	return err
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
	x := &exchange{redirect: func(to *url.URL) bool {
		final = to
		return checkScheme(to) == nil
	}}
	if retry {
		x.retries = 2
	}
	resp, err := c.do(ctx, x, http.MethodGet, address, header, nil)
	switch {
	case errors.Is(err, ErrTooLarge):
		return nil, spec.ErrTooLarge
	case err != nil:
		return nil, err
	case resp.Status == http.StatusNotModified && known != (Validators{}):
		return &Document{Validators: known, Unchanged: true}, nil
	case resp.Status != http.StatusOK:
		return nil, &StatusError{resp}
	}
	doc := &Document{URL: final, Links: resp.Header.Values("Link"), Body: resp.Body}
	doc.ETag = resp.Header.Get("ETag")
	// A date has whole seconds, so a fresh one would not show a second change (RFC 9110, section 8.8.2.2).
	modified, errModified := http.ParseTime(resp.Header.Get("Last-Modified"))
	now, errNow := http.ParseTime(resp.Header.Get("Date"))
	if errModified == nil && errNow == nil && now.Sub(modified) > time.Second {
		doc.LastModified = resp.Header.Get("Last-Modified")
	}
	return doc, nil
}
