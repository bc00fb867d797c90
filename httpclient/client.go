// Package httpclient talks to the API. It builds a request from an operation and
// checked arguments, sends it with the retries that are safe, returns a bounded
// response, and fetches the contract. It is the only code that holds the token.
package httpclient

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path"
	"runtime"
	"strings"
	"time"
)

// maxConnections bounds the connections to the API. Further calls wait for one.
const maxConnections = 64

// A Client sends requests to one API with one token. It is safe for concurrent use.
type Client struct {
	base      *url.URL // nil for a client that only fetches contracts
	keys      *keyring
	userAgent string
	transport *http.Transport
}

// Options sets up a [Client].
type Options struct {
	// BaseURL is the API's address. Without one, the client can only fetch a contract by its own address.
	BaseURL string
	// Org goes in an API key that has the organisation's name.
	Org       string
	UserAgent string
	Credentials
}

// New is [NewClient] with a token alone.
func New(baseURL, token, userAgent string) (*Client, error) {
	return NewClient(Options{BaseURL: baseURL, UserAgent: userAgent, Credentials: Credentials{Token: token}})
}

// NewClient checks the options and reads the files that they name. An error names the variable to correct.
func NewClient(options Options) (*Client, error) {
	keys, err := newKeyring(options.Credentials, options.Org)
	if err != nil {
		return nil, err
	}
	baseURL := options.BaseURL
	c := &Client{keys: keys, userAgent: options.UserAgent, transport: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		ForceAttemptHTTP2:   true,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     50 * time.Second, // under the minute after which load balancers drop one
		MaxIdleConnsPerHost: maxConnections,
		MaxConnsPerHost:     maxConnections,
	}}
	if err := c.trustCertFile(); err != nil {
		return nil, err
	}
	if baseURL == "" {
		return c, nil
	}
	base, err := parseAddress(baseURL)
	if err == nil && (base.RawQuery != "" || base.Fragment != "") {
		err = errors.New("has a query or a fragment. Give only the scheme, the host and, if there is one, the path")
	}
	if err == nil && strings.HasPrefix(path.Base(base.Path), "openapi.") {
		err = errors.New("is the address of the contract. Give the API's own, and pass the contract's to --spec if it is not found")
	}
	if err != nil {
		return nil, fmt.Errorf("ZERO_API_BASE_URL %w", err)
	}
	c.base = base
	return c, nil
}

// trustCertFile honours SSL_CERT_FILE on the systems where Go does not.
func (c *Client) trustCertFile() error {
	file := os.Getenv("SSL_CERT_FILE")
	if file == "" || runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		return nil
	}
	certificates, errFile := os.ReadFile(file)
	roots, errRoots := x509.SystemCertPool()
	if err := errors.Join(errFile, errRoots); err != nil {
		return fmt.Errorf("SSL_CERT_FILE cannot be used: %w", err)
	}
	roots.AppendCertsFromPEM(certificates)
	c.transport.TLSClientConfig = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
	return nil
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
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// isAPI reports whether a URL has the API's scheme, host and port.
func (c *Client) isAPI(u *url.URL) bool {
	port := func(u *url.URL) string {
		if u.Port() != "" {
			return u.Port()
		}
		return map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	return c.base != nil && u.Scheme == c.base.Scheme &&
		(u.Host == c.base.Host || strings.EqualFold(u.Hostname(), c.base.Hostname()) && port(u) == port(c.base))
}

// authorizer adds the token to each request for the API's origin and to no other.
// It sits below redirects, so that each hop is judged by itself.
type authorizer struct{ *Client }

func (a authorizer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.WithContext(req.Context()) // a copy, since the caller's must not change
	req.Header = maps.Clone(req.Header)
	req.Header.Set("User-Agent", a.userAgent)
	req.Header.Del("Referer")
	if token := a.keys.current(); token != "" && a.isAPI(req.URL) {
		maps.Copy(req.Header, a.keys.headers)
		req.Header.Set("Authorization", "Bearer "+token)
	}
	return a.transport.RoundTrip(req)
}
