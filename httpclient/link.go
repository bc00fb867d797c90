package httpclient

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"syscall"

	"zero-mcp/spec/lexicon"
)

// ErrLink is in the chain of a [Failure] to read the signed link that the API redirected to.
var ErrLink = errors.New("the API redirects to a signed link")

var errPrivateLink = errors.New("it was not followed, since its address is a private one that the API's own is not")

// signedLink returns the link on another origin that a read is redirected to, if that is one to follow.
func (c *Client) signedLink(r *Request, resp *Response) *url.URL {
	to := resp.location()
	if r.Write || to == nil || c.IsOnOrigin(to) {
		return nil
	}
	if to.Scheme != "https" || to.User != nil || !isSigned(to) {
		return nil
	}
	// These two ask for the body to be sent again.
	repeats := resp.Status == http.StatusTemporaryRedirect || resp.Status == http.StatusPermanentRedirect
	holdsCredential := c.Scrub(to.String(), "") != to.String()
	if repeats && len(r.Body) > 0 || holdsCredential {
		return nil
	}
	return to
}

// isSigned reports whether a link carries its own authority. A signed request to sign in does not.
func isSigned(link *url.URL) bool {
	return hasParam(link, lexicon.IsSignature) && !hasParam(link, lexicon.SignInQuery.Is)
}

func hasParam(u *url.URL, matches func(name string) bool) bool {
	for name := range u.Query() {
		if matches(name) {
			return true
		}
	}
	return false
}

// followLink gets a signed link, with nothing of the request's and no further redirect.
// Peer is where the API answered from.
func (c *Client) followLink(ctx context.Context, r *Request, link *url.URL, peer net.Addr) (*Response, error) {
	fail := func(err error) (*Response, error) {
		return nil, &Failure{Err: fmt.Errorf("%w on %s, but %w", ErrLink, link.Host, err)}
	}
	transport, err := c.linkTransport(ctx, link, c.apiReach(ctx, peer))
	if err != nil {
		return fail(err)
	}
	method := http.MethodGet
	if r.Op.Method == http.MethodHead {
		method = http.MethodHead
	}
	x := &exchange{
		link:     transport,
		patience: r.patience(),
		retries:  maxRetries,
		redirect: func(*url.URL) bool { return false },
	}
	resp, err := c.do(ctx, x, method, link.String(), http.Header{}, nil)
	switch {
	case errors.Is(err, errPrivateLink):
		return fail(errPrivateLink)
	case err != nil:
		return fail(fmt.Errorf("that cannot be read: %w", err))
	case resp.Status >= 300:
		return fail(fmt.Errorf("that answered %s", StatusText(resp.Status)))
	}
	resp.Intercepted = resp.isIntercepted(r.Op.Reply)
	return resp, nil
}

// linkTransport returns a transport for one link, which connects to no address past a reach.
func (c *Client) linkTransport(ctx context.Context, link *url.URL, limit reach) (*http.Transport, error) {
	transport := newTransport(c.elsewhere.TLSClientConfig.RootCAs, nil)
	transport.DisableKeepAlives = true
	if !c.isProxied(link) {
		// The check is on the address that is dialled: a name may resolve to another one each time.
		check := func(_, address string, _ syscall.RawConn) error {
			if reachOfPeer(address) > limit {
				return errPrivateLink
			}
			return nil
		}
		transport.DialContext = (&net.Dialer{Timeout: connectTimeout, Control: check}).DialContext
		return transport, nil
	}
	// The proxy dials, so all that can be checked is what the name resolves to here.
	reaches, err := resolveReach(ctx, link.Hostname())
	if err != nil {
		return nil, fmt.Errorf("its address cannot be checked: %w", err)
	}
	if slices.Max(reaches) > limit {
		return nil, errPrivateLink
	}
	return transport, nil
}

// apiReach returns the reach of the API's own address, or public if that is not known.
func (c *Client) apiReach(ctx context.Context, peer net.Addr) reach {
	own := public
	if c.isProxied(c.base) {
		if reaches, err := resolveReach(ctx, c.base.Hostname()); err == nil {
			own = slices.Min(reaches)
		}
	} else if peer != nil {
		own = reachOfPeer(peer.String())
	}
	if own == never {
		return private
	}
	return own
}

func (c *Client) isProxied(u *url.URL) bool {
	proxy, _ := c.transport.Proxy(&http.Request{URL: u}) // a bad proxy fails the request itself
	return proxy != nil
}
