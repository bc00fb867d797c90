package httpclient

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// A Failure is a request that got no whole answer.
type Failure struct {
	Err error
	// MaybeApplied is set if a write may have reached the API.
	MaybeApplied bool
	// NeedsSetup is set if the cause is in the set-up, so that calling again will not help. Err then gives the fix.
	NeedsSetup bool
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// explain turns a transport error into a cause and, where there is one, its fix.
// It drops the URL, whose query holds values.
func (c *Client) explain(ctx context.Context, err error) *Failure {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if fault := c.setupFault(err); fault != nil {
		return &Failure{Err: fault, NeedsSetup: true}
	}
	_, isTunnel := errors.AsType[tunnelError](err)
	step := failedStep(err)
	// A refusal of the certificate often comes as a reset, which overtakes the alert that says so.
	neverAdmitted := c.identity.asked.Load() && !c.identity.admitted.Load()
	switch {
	case errors.Is(err, ErrBusy) && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &Failure{Err: err}
	case ctx.Err() != nil:
		return &Failure{Err: context.Cause(ctx)}
	case step == "dial", step == "proxyconnect", isTunnel:
		return &Failure{Err: fmt.Errorf("no connection: %w", err)}
	case neverAdmitted:
		cause := fmt.Errorf("the connection was closed, most likely because %w", c.identity.refusal())
		return &Failure{Err: cause, NeedsSetup: true}
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return &Failure{Err: errors.New("the connection was dropped before the whole answer came")}
	}
	return &Failure{Err: err}
}

// setupFault returns an error's cause and fix if they are in the set-up, and otherwise nil.
// Each of these comes before the API has seen any request.
func (c *Client) setupFault(err error) error {
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
	record, _ := errors.AsType[tls.RecordHeaderError](err)
	isNotTLS := record.Conn != nil // which is set for a connection's first record alone
	tunnel, _ := errors.AsType[tunnelError](err)
	switch {
	case isUntrusted:
		return untrusted(err)
	case isNotTLS, errors.Is(err, http.ErrSchemeMismatch):
		return errors.New("the server does not speak TLS; check the scheme and the port in its address")
	case tunnel.isLasting():
		return fmt.Errorf("%w; check HTTPS_PROXY and the credentials in it, or list the host in NO_PROXY", tunnel)
	case c.refusedCertificate(err):
		return c.identity.refusal()
	}
	return nil
}

// failedStep returns the name that package net gives to what failed, or "".
func failedStep(err error) string {
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Op
	}
	return ""
}

// refusedCertificate reports whether the API ended the TLS handshake over the client's certificate, or the lack of one.
func (c *Client) refusedCertificate(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	if !ok || failed.Op != "remote error" || !c.identity.asked.Load() {
		return false
	}
	// crypto/tls does not export the alerts. TLS 1.2 has none for a missing certificate.
	alert := failed.Err.Error()
	return strings.Contains(alert, "certificate") || strings.HasSuffix(alert, "handshake failure")
}
