package httpclient

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"
)

const (
	// maxConnections bounds the connections to the API for reads, and those for writes. Further calls wait for one.
	maxConnections = 64
	connectTimeout = 10 * time.Second
	// An HTTP/2 connection is pinged after pingAfter of silence, and given up after pingTimeout more.
	pingAfter   = 4 * time.Second
	pingTimeout = 6 * time.Second
	// hedgeAfter is how long a reused HTTP/1.1 connection, which has no ping, may be silent
	// before a read also tries a new one.
	hedgeAfter = pingAfter + pingTimeout
	// streamBuffer is how much of a reply HTTP/2 takes in while the call waits for memory. Go's default is 4 MiB.
	streamBuffer = 1 << 20
	// maxConnectionsPerTry lets net/http replace a stale connection, and no more.
	maxConnectionsPerTry = 2
)

var errKeepsResetting = errors.New("the connection was reset each time, before any answer came")

// newTransport returns a transport that trusts the roots and, unless it is nil, presents an identity.
func newTransport(roots *x509.CertPool, identity *identity) *http.Transport {
	config := &tls.Config{
		RootCAs:            roots,
		MinVersion:         tls.VersionTLS12,
		ClientSessionCache: tls.NewLRUClientSessionCache(4), // since writes often connect anew
	}
	if identity != nil {
		config.GetClientCertificate = identity.present
	}
	return &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		OnProxyConnectResponse: checkTunnel,
		DialContext:            (&net.Dialer{Timeout: connectTimeout}).DialContext,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    connectTimeout,
		IdleConnTimeout:        50 * time.Second, // under the minute after which load balancers drop one
		MaxIdleConnsPerHost:    maxConnections,
		MaxConnsPerHost:        maxConnections,
		TLSClientConfig:        config,
		HTTP2: &http.HTTP2Config{
			SendPingTimeout:           pingAfter,
			PingTimeout:               pingTimeout,
			MaxReceiveBufferPerStream: streamBuffer,
		},
	}
}

// A tunnelError is the status with which a proxy refused to connect.
type tunnelError int

func (e tunnelError) Error() string { return "the proxy answered " + StatusText(int(e)) }

// isLasting reports whether the refusal is the proxy's rule, and not a fault on the way.
func (e tunnelError) isLasting() bool {
	return e == http.StatusForbidden || e == http.StatusProxyAuthRequired
}

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, resp *http.Response) error {
	if resp.StatusCode != http.StatusOK {
		return tunnelError(resp.StatusCode)
	}
	return nil
}

// A readAttempt is a request that is safe to repeat, on its way through net/http's pool of connections.
type readAttempt struct {
	transport *http.Transport
	request   *http.Request
	cancel    context.CancelCauseFunc

	connections atomic.Int32
	conn        atomic.Pointer[httptrace.GotConnInfo] // the latest
	// settled is set by whichever comes first: the outcome of this attempt, or the answer to its hedge.
	settled atomic.Bool
}

// newReadAttempt returns an attempt that lasts until the request's context ends.
func newReadAttempt(transport *http.Transport, req *http.Request) *readAttempt {
	ctx, cancel := context.WithCancelCause(req.Context())
	a := &readAttempt{transport: transport, cancel: cancel}
	a.request = req.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: a.gotConn}))
	return a
}

func (a *readAttempt) gotConn(info httptrace.GotConnInfo) {
	// After an HTTP/2 reset, net/http would send the request again without end.
	if a.connections.Add(1) > maxConnectionsPerTry {
		a.cancel(errKeepsResetting)
	}
	a.conn.Store(&info)
}

// isUnproven reports whether the connection could have died in the pool, with no way to tell.
func (a *readAttempt) isUnproven() bool {
	info := a.conn.Load()
	if info == nil || !info.Reused {
		return false
	}
	secure, isTLS := info.Conn.(*tls.Conn)
	hasPing := isTLS && secure.ConnectionState().NegotiatedProtocol == "h2"
	return !hasPing
}

func (a *readAttempt) send() (*http.Response, error) {
	resp, err := a.transport.RoundTrip(a.request)
	cause := context.Cause(a.request.Context())
	if err != nil && errors.Is(cause, errKeepsResetting) {
		a.transport.CloseIdleConnections() // what ended these two has ended the others
		return nil, cause
	}
	return resp, err
}

// sendHedged sends the request. If an unproven connection stays silent, it also sends it on a new one
// and takes the first answer. The first is not given up, since the API may only be slow.
func (a *readAttempt) sendHedged(original *http.Request) (*http.Response, error) {
	ctx := original.Context()
	rescued := make(chan *http.Response, 1)
	timer := time.AfterFunc(hedgeAfter, func() {
		if !a.isUnproven() {
			return
		}
		again := original.Clone(ctx)
		if original.GetBody != nil {
			again.Body, _ = original.GetBody() // it is in memory
		}
		a.transport.CloseIdleConnections()
		// An answer that nobody takes is closed when the exchange's context ends.
		if resp, err := newReadAttempt(a.transport, again).send(); err == nil { //nolint:bodyclose
			rescued <- resp
			a.abandon()
		}
	})
	resp, err := a.send()
	timer.Stop()
	if a.settled.Swap(true) {
		return <-rescued, nil
	}
	return resp, err
}

// abandon ends the attempt, unless it has had its answer.
func (a *readAttempt) abandon() {
	if !a.settled.Swap(true) {
		a.cancel(nil)
	}
}
