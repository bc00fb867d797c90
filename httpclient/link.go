package httpclient

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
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
	if r.Write || to == nil || c.IsOnOrigin(to) || to.Scheme != "https" || to.User != nil || !isSigned(to) {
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

// A reach says how close to this computer an address is. A link may come no closer than the API.
type reach int

const (
	public reach = iota
	private
	loopback
	never // link-local, where clouds hand out credentials, and what is no one host
)

// resolveReach returns the reach of each of a host's addresses, of which there is at least one.
func resolveReach(ctx context.Context, host string) ([]reach, error) {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	var reaches []reach
	for _, address := range addresses {
		reaches = append(reaches, reachOf(address))
	}
	return reaches, err
}

func reachOfPeer(addressAndPort string) reach {
	peer, _ := netip.ParseAddrPort(addressAndPort) // the zero address is never reached
	return reachOf(peer.Addr())
}

func reachOf(address netip.Addr) reach {
	address = address.Unmap().WithZone("")
	within := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	if within("64:ff9b::/96") { // NAT64 leads to the IPv4 address in its last bytes
		return reachOf(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	}
	// These are not routed on the internet either (RFC 6890), or tunnel to an address that may not be.
	unrouted := []string{
		"100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
		"::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fec0::/10",
	}
	switch {
	case address.IsLoopback():
		return loopback
	case !address.IsGlobalUnicast(), within("0.0.0.0/8"):
		return never
	case address.IsPrivate(), slices.ContainsFunc(unrouted, within):
		return private
	}
	return public
}
