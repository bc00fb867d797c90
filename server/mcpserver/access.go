package mcpserver

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"zero-mcp/httpclient"
)

// MinSecret is the length of the shortest secret, in characters.
const MinSecret = 24

// A Secret is what HTTP clients must send as their bearer token. Only its digest is kept.
// The zero value lets nobody in.
type Secret struct{ digest [sha256.Size]byte }

// NewSecret checks that a value can serve as the secret. The error does not repeat it.
func NewSecret(value string) (Secret, error) {
	if utf8.RuneCountInString(value) < MinSecret {
		return Secret{}, fmt.Errorf("is shorter than %d characters", MinSecret)
	}
	if strings.ContainsFunc(value, unicode.IsControl) {
		return Secret{}, errors.New("has a line break or another character that a header cannot carry")
	}
	return Secret{sha256.Sum256([]byte(value))}, nil
}

// authorises takes the same time however much of the token is right, and whatever the secret's length.
func (s Secret) authorises(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	digest := sha256.Sum256([]byte(strings.TrimSpace(token)))
	matches := subtle.ConstantTimeCompare(digest[:], s.digest[:]) == 1
	return matches && strings.EqualFold(scheme, "Bearer")
}

// ErrAddress is wrapped by the error for an address that is not a port of loopback.
var ErrAddress = errors.New("takes a loopback address and a port, such as 127.0.0.1:8080")

// CheckAddress refuses any address but a port of loopback.
func CheckAddress(address string) error {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return ErrAddress
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return ErrAddress
	}
	if !httpclient.IsLoopback(host) {
		return fmt.Errorf("%w. The server acts with your token, so it is never open to the network", ErrAddress)
	}
	return nil
}

// Listen opens an address that passes [CheckAddress]. Port 0 is any that is free.
func Listen(address string) (net.Listener, error) {
	if err := CheckAddress(address); err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(address) // it has been checked
	// A hosts file could give a name any address.
	if net.ParseIP(host) == nil {
		host = "127.0.0.1"
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

// checkAccess passes on only the requests for [Path] that bring the secret and come from no web page.
func checkAccess(secret Secret, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		own := &url.URL{Host: r.Host}
		switch {
		case !httpclient.IsLoopback(own.Hostname()):
			// A web page has had its own name resolve to loopback.
			refusal{http.StatusForbidden, "the Host header must name loopback, as 127.0.0.1 and localhost do"}.write(w)
		case hasForeignOrigin(r, own.Port()):
			refusal{http.StatusForbidden, "requests from another origin are refused"}.write(w)
		case r.URL.Path != Path:
			refusal{http.StatusNotFound, "MCP is served at " + Path}.write(w)
		case !secret.authorises(r):
			w.Header().Set("WWW-Authenticate", `Bearer realm="zero-mcp"`)
			refusal{http.StatusUnauthorized, "send the server's ZERO_MCP_SECRET as a bearer token"}.write(w)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// hasForeignOrigin counts another port of loopback as foreign too: any program may serve pages there.
func hasForeignOrigin(r *http.Request, port string) bool {
	for _, value := range r.Header.Values("Origin") {
		origin, err := url.Parse(value)
		if err != nil || origin.Scheme != "http" || !httpclient.IsLoopback(origin.Hostname()) || origin.Port() != port {
			return true
		}
	}
	return false
}
