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
	"fmt"
	"net/http"
	"net/url"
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

// Close releases idle connections.
func (c *Client) Close() {
	c.transport.CloseIdleConnections()
	c.elsewhere.CloseIdleConnections()
	c.writer.closeIdle()
}
