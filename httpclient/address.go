package httpclient

import (
	"errors"
	"net/netip"
	"net/url"
	"path"
	"strings"
)

func parseBaseURL(address string) (*url.URL, error) {
	base, err := parseAddress(address)
	switch {
	case err != nil:
		return nil, err
	case base.RawQuery != "" || base.Fragment != "":
		return nil, errors.New("has a query or a fragment. " +
			"Give only the scheme, the host and, if there is one, the path")
	case strings.HasPrefix(path.Base(base.Path), "openapi."):
		return nil, errors.New("is the address of the contract. " +
			"Give the API's own, and pass the contract's to --spec if it is not found")
	}
	return base, nil
}

// parseAddress reads a URL that is safe to send to. Its errors continue a sentence
// about the URL, and do not quote it: people paste secrets in the wrong place.
func parseAddress(address string) (*url.URL, error) {
	if !strings.Contains(address, "://") {
		return nil, errors.New("has no scheme. Start it with https://")
	}
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "":
		return nil, errors.New("is not a valid URL. It should look like https://api.example.com")
	case u.User != nil:
		return nil, errors.New("has a user name or a password in it. Remove them: the credential is ZERO_TOKEN")
	}
	return u, checkScheme(u)
}

// CheckAddress reports whether [Client.Fetch] would refuse an address. The error continues a sentence about it.
func CheckAddress(address string) error {
	_, err := parseAddress(address)
	return err
}

func checkScheme(u *url.URL) error {
	if u.Scheme == "https" || u.Scheme == "http" && IsLoopback(u.Hostname()) {
		return nil
	}
	return errors.New("must start with https://, since plain http is for loopback only")
}

// IsLoopback reports whether a host, without its port, is this computer by its address or as localhost.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	if err != nil {
		return strings.EqualFold(host, "localhost")
	}
	return address.IsLoopback()
}

// BaseURL returns the API's address, or "" if the client has none.
func (c *Client) BaseURL() string {
	if c.base == nil {
		return ""
	}
	return c.Origin() + strings.TrimRight(c.base.EscapedPath(), "/")
}

// Origin returns the scheme and host of the base URL.
func (c *Client) Origin() string { return c.base.Scheme + "://" + c.base.Host }

// Host returns the API's host, with its port if it has one.
func (c *Client) Host() string {
	if c.base == nil {
		return ""
	}
	return c.base.Host
}

// IsOnOrigin reports whether a URL has the API's scheme, host and port. No other one gets the credentials.
func (c *Client) IsOnOrigin(u *url.URL) bool { return c.base != nil && sameOrigin(u, c.base) }

func sameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && portOf(a) == portOf(b)
}

func portOf(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "http":
		return "80"
	}
	return "443"
}
