package httpclient

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// newIdentity returns a self-signed client certificate, and the files of it and of its key.
func newIdentity(t *testing.T, expiry time.Time) (*x509.Certificate, Credentials) {
	public, private, errKey := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: expiry, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}
	der, errSign := x509.CreateCertificate(rand.Reader, template, template, public, private)
	certificate, errParse := x509.ParseCertificate(der)
	key, errMarshal := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(errKey, errSign, errParse, errMarshal); err != nil {
		t.Fatal(err)
	}
	return certificate, Credentials{
		ClientCert: writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))),
		ClientKey:  writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))),
	}
}

func TestMutualTLS(t *testing.T) {
	trusted, good := newIdentity(t, time.Now().Add(time.Hour))
	old, expired := newIdentity(t, time.Now().Add(-time.Hour))
	_, unknown := newIdentity(t, time.Now().Add(time.Hour))
	authorities := x509.NewCertPool()
	authorities.AddCert(trusted)
	authorities.AddCert(old)
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		for _, http2 := range []bool{false, true} {
			api := serveTLS(t, func(http.ResponseWriter, *http.Request) {}, func(s *httptest.Server) {
				s.EnableHTTP2 = http2
				s.TLS = &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: authorities, MaxVersion: version}
			})
			for want, credentials := range map[string]Credentials{"": good, "asks for": {}, "expired": expired, "not accept": unknown} {
				for _, kind := range []sendKind{sendRead, sendWrite} {
					t.Run(fmt.Sprint(tls.VersionName(version), http2, kind, want), func(t *testing.T) {
						t.Parallel()
						options := trusting(api)
						options.Credentials = credentials
						_, err := kind.through(t.Context(), connect(t, options))
						failure, failed := errors.AsType[*Failure](err)
						if failed != (want != "") {
							t.Fatalf("got %v", err)
						}
						explained := failed && strings.Contains(err.Error(), want) && strings.Contains(err.Error(), "ZERO_CLIENT_CERT")
						// TLS 1.3 refuses after the request has left, and a reset may overtake the alert.
						certain := failed && !strings.Contains(err.Error(), "most likely")
						if failed && (!explained || !failure.NeedsSetup || certain && failure.MaybeApplied) {
							t.Errorf("got %#v: %v", failure, err)
						}
					})
				}
			}
		}
	}
}

func TestClientCertificateStaysAtTheOrigin(t *testing.T) {
	elsewhere := serveTLS(t, func(_ http.ResponseWriter, r *http.Request) {
		if len(r.TLS.PeerCertificates) > 0 {
			t.Error("the certificate was presented")
		}
	}, func(s *httptest.Server) { s.TLS = &tls.Config{ClientAuth: tls.RequestClientCert} })
	options := trusting(elsewhere)
	options.BaseURL = buildBase
	_, options.Credentials = newIdentity(t, time.Now().Add(time.Hour))
	if _, err := connect(t, options).Fetch(t.Context(), elsewhere.URL, Validators{}, false); err != nil {
		t.Error(err)
	}
}

func TestOptionalCertificateIsNotBlamedForADrop(t *testing.T) {
	api := serveTLS(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			panic(http.ErrAbortHandler)
		}
	}, func(s *httptest.Server) { s.TLS = &tls.Config{ClientAuth: tls.RequestClientCert} })
	c := connect(t, trusting(api))
	_, errRead := sendRead.through(t.Context(), c)
	_, err := sendWrite.through(t.Context(), c)
	if failure, ok := errors.AsType[*Failure](err); errRead != nil || !ok || failure.NeedsSetup || !failure.MaybeApplied {
		t.Errorf("got %v and %#v", errRead, err)
	}
}

func TestUntrustedServerNamesTheFix(t *testing.T) {
	api := serveTLS(t, nil, nil)
	c := connect(t, Options{BaseURL: api.URL, Roots: x509.NewCertPool()})
	_, other := newIdentity(t, time.Now())
	for file, want := range map[string]string{
		"":                       "set SSL_CERT_FILE to its certificate",
		t.TempDir() + "/missing": "SSL_CERT_FILE cannot be read",
		writeFile(t, "text"):     "SSL_CERT_FILE holds no certificate",
		other.ClientCert:         "which the file lacks",
	} {
		t.Setenv("SSL_CERT_FILE", file)
		_, err := sendWrite.through(t.Context(), c)
		failure, ok := errors.AsType[*Failure](err)
		if !ok || !failure.NeedsSetup || failure.MaybeApplied || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
