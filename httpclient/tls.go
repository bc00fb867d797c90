package httpclient

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"
)

// An identity is the client's side of mutual TLS.
type identity struct {
	certificate tls.Certificate // empty if there is none
	// asked is set once the API has asked for a certificate, and admitted once it has answered a request.
	asked, admitted atomic.Bool
}

func loadIdentity(c Credentials) (*identity, error) {
	if c.ClientCert == "" && c.ClientKey == "" {
		return new(identity), nil
	}
	if c.ClientCert == "" {
		return nil, errors.New("ZERO_CLIENT_KEY is set and ZERO_CLIENT_CERT is not. " +
			"Set it to the certificate's PEM file")
	}
	certificatePEM, err := os.ReadFile(c.ClientCert)
	if err != nil {
		return nil, unreadable("ZERO_CLIENT_CERT", err)
	}
	keyPEM, err := os.ReadFile(cmp.Or(c.ClientKey, c.ClientCert))
	if err != nil {
		return nil, unreadable("ZERO_CLIENT_KEY", err)
	}
	certificate, err := tls.X509KeyPair(certificatePEM, keyPEM)
	if err != nil {
		return nil, fmt.Errorf("ZERO_CLIENT_CERT and ZERO_CLIENT_KEY cannot be used: %w. "+
			"Set them to the PEM files of a certificate and of its key, without a passphrase", err)
	}
	return &identity{certificate: certificate}, nil
}

func (i *identity) present(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
	i.asked.Store(true)
	return &i.certificate, nil
}

func (i *identity) hasCertificate() bool { return len(i.certificate.Certificate) > 0 }

// refusal explains why an API that asked for a certificate ended the connection.
func (i *identity) refusal() error {
	leaf := i.certificate.Leaf
	switch {
	case !i.hasCertificate():
		return errors.New("the API asks for a client certificate (mutual TLS); " +
			"set ZERO_CLIENT_CERT and ZERO_CLIENT_KEY to the PEM files of one and of its key")
	case leaf != nil && time.Now().After(leaf.NotAfter):
		return fmt.Errorf("the client certificate expired on %s; set ZERO_CLIENT_CERT and ZERO_CLIENT_KEY to a new one",
			leaf.NotAfter.Format(time.DateOnly))
	}
	return errors.New("the API did not accept the client certificate; " +
		"set ZERO_CLIENT_CERT and ZERO_CLIENT_KEY to one that it trusts")
}

// trustedRoots adds SSL_CERT_FILE to the system's authorities where Go does not. Nil means Go's own choice.
func trustedRoots() (*x509.CertPool, error) {
	goReadsIt := runtime.GOOS != "darwin" && runtime.GOOS != "windows"
	if goReadsIt || os.Getenv("SSL_CERT_FILE") == "" {
		return nil, nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("SSL_CERT_FILE cannot be added to the system's authorities: %w", err)
	}
	return roots, addCertFile(roots)
}

func addCertFile(roots *x509.CertPool) error {
	data, err := os.ReadFile(os.Getenv("SSL_CERT_FILE"))
	if err != nil {
		return unreadable("SSL_CERT_FILE", err)
	}
	if !roots.AppendCertsFromPEM(data) {
		return errors.New("SSL_CERT_FILE holds no certificate in PEM. Set it to the authority's certificate, in PEM")
	}
	return nil
}

// untrusted adds the fix to a failure to verify a server's certificate.
func untrusted(err error) error {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return fmt.Errorf("%w; check the host in ZERO_API_BASE_URL", err)
	}
	if _, ok := errors.AsType[x509.CertificateInvalidError](err); ok {
		return fmt.Errorf("%w; check this computer's clock, or tell whoever runs the API", err)
	}
	if os.Getenv("SSL_CERT_FILE") == "" {
		return fmt.Errorf("%w; for a private certificate authority, set SSL_CERT_FILE to its certificate", err)
	}
	// Go passes over a file that it cannot use.
	if unusable := addCertFile(x509.NewCertPool()); unusable != nil {
		return fmt.Errorf("%w, and %w", err, unusable)
	}
	return fmt.Errorf("%w; set SSL_CERT_FILE to its authority's certificate, which the file lacks", err)
}
