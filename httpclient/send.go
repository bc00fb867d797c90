package httpclient

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxRetries   = 3
	firstBackoff = 100 * time.Millisecond
	maxRedirects = 5
)

// Send makes the request within the context's deadline. A read is retried on
// connection errors, 429, 502, 503 and 504. A write is sent again only if it cannot
// have been applied, or under an idempotency key. The error is a [*Failure].
func (c *Client) Send(ctx context.Context, r *Request) (*Response, error) {
	x := &exchange{
		write:    r.Write,
		carrier:  r.carrier,
		patience: r.patience(),
		retries:  maxRetries,
		// A write's redirect would repeat it, or turn it into a GET.
		redirect: func(to *url.URL) bool { return !r.Write && c.IsOnOrigin(to) && r.allowsRedirect(to) },
	}
	header := maps.Clone(r.Header)
	if name := r.Op.IdempotencyHeader; name != "" {
		header.Set(name, newUUID())
		x.keyed = true
	}
	resp, err := c.do(ctx, x, r.Op.Method, r.URL(), header, r.Body)
	if err != nil {
		return nil, err
	}
	if link := c.signedLink(r, resp); link != nil {
		resp.Release()
		return c.followLink(ctx, r, link, x.peer)
	}
	resp.Intercepted = resp.isIntercepted(r.Op.Reply) || resp.isPageOfSignIn(r)
	return resp, nil
}

// newUUID returns a random UUID, the form of key that every API accepts.
func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:])  // never fails
	b[6] = b[6]&0x0F | 0x40 // the version
	b[8] = b[8]&0x3F | 0x80 // the variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// An exchange is one request and its tries.
type exchange struct {
	write    bool
	keyed    bool // the request has an idempotency key
	carrier  carrier
	patience patience
	retries  int
	redirect func(to *url.URL) bool
	// link, if set, carries the request in place of the client's own transports.
	link *http.Transport

	client       *Client
	tries        int
	maybeApplied bool
	// The rest is of the latest try.
	token    string
	peer     net.Addr // of a read
	response *Response
	wait     time.Duration
}

// do runs an exchange. The error is a [*Failure].
func (c *Client) do(
	ctx context.Context, x *exchange, method, address string, header http.Header, body []byte,
) (*Response, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var content any // nil, not an empty slice, means no body
	if len(body) > 0 {
		content = body
	}
	req, err := retryablehttp.NewRequestWithContext(ctx, method, address, content)
	if err != nil {
		return nil, c.explain(ctx, err)
	}
	req.Header = header

	x.client = c
	retrier := retryablehttp.Client{
		HTTPClient:   &http.Client{Transport: x, CheckRedirect: x.checkRedirect},
		RetryMax:     x.retries + 1, // check counts them, and may add one for a new token
		CheckRetry:   x.check,
		Backoff:      func(_, _ time.Duration, _ int, _ *http.Response) time.Duration { return x.wait },
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	_, err = retrier.Do(req) //nolint:bodyclose // check has read and closed it
	if x.response == nil {
		failure := c.explain(ctx, err)
		failure.MaybeApplied = x.maybeApplied
		return nil, failure
	}
	x.response.MaybeApplied = x.maybeApplied
	return x.response, nil
}

// RoundTrip sends one hop of one try. It sits below redirects, so that each hop is judged by its own origin.
func (x *exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	c := x.client
	req = req.WithContext(req.Context()) // a copy, since the caller's must not change
	req.Header = maps.Clone(req.Header)
	req.Header.Set("User-Agent", c.userAgent)
	req.Header.Del("Referer")
	if !c.IsOnOrigin(req.URL) {
		return x.read(cmp.Or(x.link, c.elsewhere), req)
	}
	x.token = c.keys.current()
	c.authorize(req.Header, x.carrier, x.token)
	if x.write {
		return c.writer.RoundTrip(req)
	}
	return x.read(c.transport, req)
}

func (x *exchange) read(transport *http.Transport, req *http.Request) (*http.Response, error) {
	attempt := newReadAttempt(transport, req)
	resp, err := attempt.sendHedged(req)
	if info := attempt.conn.Load(); info != nil {
		x.peer = info.Conn.RemoteAddr()
	}
	return resp, err
}

func (x *exchange) checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects || !x.redirect(next.URL) {
		return http.ErrUseLastResponse
	}
	return nil
}

// check reads the answer to one try, so that a body cut short counts as
// a dropped connection, and decides whether to try again.
func (x *exchange) check(ctx context.Context, resp *http.Response, err error) (retry bool, _ error) {
	x.tries++
	if x.response != nil {
		x.response.Release()
	}
	x.response = nil
	if err == nil {
		err = x.receive(ctx, resp)
	}

	transient, ambiguous := x.judge(err)
	retry = transient && x.tries <= x.retries
	if x.write && ambiguous {
		x.maybeApplied = true
		retry = retry && x.keyed
	}
	backoff := firstBackoff << (x.tries - 1)
	x.wait = backoff/2 + mathrand.N(backoff)
	if x.response != nil {
		x.wait = max(x.wait, x.response.RetryAfter())
	}
	if x.hasNewerToken() {
		retry = true
		x.wait = 0
	}
	deadline, hasDeadline := ctx.Deadline()
	outOfTime := ctx.Err() != nil || hasDeadline && time.Until(deadline) < x.wait
	return retry && !outOfTime, err
}

// receive reads an answer into x.response.
func (x *exchange) receive(ctx context.Context, resp *http.Response) (err error) {
	if x.client.IsOnOrigin(resp.Request.URL) {
		x.client.identity.admitted.Store(true)
	}
	x.response, err = readResponse(ctx, resp, x.patience)
	// The status of a write is its outcome, even if what follows is lost.
	if err != nil && x.write && resp.StatusCode < 300 {
		x.response = &Response{Status: resp.StatusCode, Header: resp.Header, from: resp.Request.URL}
		x.response.Lost = x.client.explain(ctx, err).Err
		return nil
	}
	return err
}

// judge reports whether another try could go better, and whether this one leaves a write's outcome unknown.
func (x *exchange) judge(err error) (transient, ambiguous bool) {
	if err != nil {
		if x.client.setupFault(err) != nil {
			return false, false
		}
		_, unsent := errors.AsType[unsentError](err)
		return !errors.Is(err, ErrTooLarge) && !errors.Is(err, errPrivateLink), !unsent
	}
	switch status := x.response.Status; status {
	case http.StatusTooManyRequests:
		return true, false
	case http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true, true
	case http.StatusInternalServerError:
		return x.write, true
	case http.StatusRequestTimeout:
		return false, true
	case http.StatusNotImplemented, http.StatusNetworkAuthenticationRequired:
		return false, false
	default:
		return false, status > 500
	}
}

// hasNewerToken reports whether the API refused a token that its file no longer holds.
func (x *exchange) hasNewerToken() bool {
	refused := x.response != nil && x.response.Status == http.StatusUnauthorized && x.token != ""
	return refused && x.client.keys.reread() != x.token
}
