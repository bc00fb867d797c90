// Package httpclient talks to the API. It is the only code that holds the credentials.
//
// [Client.Build] writes an operation and its checked arguments as a [Request]. [Client.Send]
// makes it, with the retries that are safe, and returns a whole [Response] or a [Failure];
// both say whether a write may have been applied. [Client.Fetch] gets the contract.
//
// Below Send, an exchange holds one request's tries. Each try gets its credentials (auth.go)
// and goes out as a read (transport.go) or as a write (writer.go). Its reply is read
// (read.go) within the memory that all calls share (budget.go).
package httpclient

import (
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
)

// Options sets up a [Client].
type Options struct {
	// BaseURL is the API's address. Without one, the client can only fetch a contract by its own address.
	BaseURL string
	// Org is the organisation, which a gateway's header may repeat and cannot replace.
	Org       string
	UserAgent string
	// Roots holds the authorities to trust. Nil means the system's and those in SSL_CERT_FILE.
	Roots *x509.CertPool
	Credentials
}

// A Client sends requests to one API as one caller. It is safe for concurrent use.
type Client struct {
	base      *url.URL // nil for a client that only fetches contracts
	org       string
	userAgent string
	keys      *keyring
	identity  *identity
	budget    *budget

	transport *http.Transport // to the API, for reads
	writer    *writer         // to the API, for writes
	elsewhere *http.Transport // to other origins, without the client certificate
}

// NewClient checks the options and reads the files that they name. An error names the variable to correct.
func NewClient(options Options) (*Client, error) {
	keys, err := newKeyring(options.Credentials, options.Org)
	if err != nil {
		return nil, err
	}
	identity, err := loadIdentity(options.Credentials)
	if err != nil {
		return nil, err
	}
	roots := options.Roots
	if roots == nil {
		roots, err = trustedRoots()
	}
	if err != nil {
		return nil, err
	}
	c := &Client{
		org:       options.Org,
		userAgent: options.UserAgent,
		keys:      keys,
		identity:  identity,
		budget:    newBudget(sharedMemory),
		transport: newTransport(roots, identity),
		elsewhere: newTransport(roots, nil),
		writer:    newWriter(newTransport(roots, identity)),
	}
	if options.BaseURL == "" {
		return c, nil
	}
	c.base, err = parseBaseURL(options.BaseURL)
	if err != nil {
		return nil, fmt.Errorf("ZERO_API_BASE_URL %w", err)
	}
	return c, nil
}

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

func checkScheme(u *url.URL) error {
	ip, err := netip.ParseAddr(u.Hostname())
	loopback := strings.EqualFold(u.Hostname(), "localhost") || err == nil && ip.IsLoopback()
	if u.Scheme == "https" || u.Scheme == "http" && loopback {
		return nil
	}
	return errors.New("must start with https://, since plain http is for loopback only")
}

// BaseURL returns the API's address, or "" if the client has none.
func (c *Client) BaseURL() string {
	if c.base == nil {
		return ""
	}
	return c.base.Scheme + "://" + c.base.Host + strings.TrimRight(c.base.EscapedPath(), "/")
}

// Host returns the API's host, with its port if it has one.
func (c *Client) Host() string {
	if c.base == nil {
		return ""
	}
	return c.base.Host
}

// Close releases idle connections.
func (c *Client) Close() {
	c.transport.CloseIdleConnections()
	c.elsewhere.CloseIdleConnections()
	c.writer.closeIdle()
}

// isAPI reports whether a URL has the API's scheme, host and port.
func (c *Client) isAPI(u *url.URL) bool { return c.base != nil && sameOrigin(u, c.base) }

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
