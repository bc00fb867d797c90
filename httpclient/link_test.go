package httpclient

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

func TestOnlyASignedLinkIsFollowed(t *testing.T) {
	var hits atomic.Int32
	store := serveTLS(t, func(w http.ResponseWriter, r *http.Request) {
		hits.Add(1)
		switch r.URL.Path {
		case "/again":
			http.Redirect(w, r, "/log?sig=1", http.StatusFound)
		case "/expired":
			w.WriteHeader(http.StatusForbidden)
		default:
			r.URL.RawQuery = ""
			echoCredentials(w, r)
		}
	}, nil)
	plain := sendClient(t, func(http.ResponseWriter, *http.Request) { hits.Add(1) }).BaseURL()
	for _, c := range []struct {
		kind   sendKind
		link   string
		hits   int32
		status int // or 0 for a failure
	}{
		{sendRead, store.URL + "/log?X-Amz-Signature=private", 1, 200},
		{sendRead, store.URL + "/auth/log?sv=1&sig=private", 1, 200},
		{sendRead, store.URL + "/again?sig=private", 1, 0},
		{sendRead, store.URL + "/expired?sig=private", 1, 0},
		{sendRead, store.URL + "/log?page=2", 0, 302},
		{sendRead, store.URL + "/sso?SAMLRequest=1&Signature=1", 0, 302},
		{sendRead, store.URL + "/log?token=" + testToken, 0, 302},
		{sendRead, strings.Replace(store.URL, "//", "//ana:x@", 1) + "/log?sig=1", 0, 302},
		{sendRead, plain + "/log?sig=1", 0, 302},
		{sendWrite, store.URL + "/log?sig=1", 0, 302},
	} {
		options := trusting(serveTLS(t, http.RedirectHandler(c.link, http.StatusFound).ServeHTTP, nil))
		options.Headers = "X-Gate: open\nCookie: gate=open"
		hits.Store(0)
		resp, err := c.kind.through(t.Context(), connect(t, options))
		switch {
		case hits.Load() != c.hits:
			t.Errorf("%+v: %d requests", c, hits.Load())
		case c.status == 0 && (!errors.Is(err, ErrLink) || strings.Contains(err.Error(), "private")):
			t.Errorf("%+v: got %v", c, err)
		case c.status != 0 && (err != nil || resp.Status != c.status):
			t.Errorf("%+v: got %+v, %v", c, resp, err)
		case c.status == 200 && len(resp.Body) > 0:
			t.Errorf("%+v: the store got %s", c, resp.Body)
		}
	}
}

func TestLinkComesNoCloserThanTheAPI(t *testing.T) {
	store := serveTLS(t, func(http.ResponseWriter, *http.Request) { t.Error("the link was followed") }, nil)
	request, err := buildFor(t, buildBase, "{/logs: {get: {}}}", "{}")
	if err != nil {
		t.Fatal(err)
	}
	// The API's address is only compared, and never dialled.
	api := net.TCPAddrFromAddrPort(netip.MustParseAddrPort("203.0.113.1:443"))
	for _, proxy := range []*url.URL{nil, {Scheme: "http", Host: store.Listener.Addr().String()}} {
		for _, address := range []string{store.URL, strings.Replace(store.URL, "127.0.0.1", "localhost", 1)} {
			options := trusting(store)
			options.BaseURL = "https://203.0.113.1"
			c := connect(t, options)
			c.transport.Proxy = http.ProxyURL(proxy)
			link, _ := url.Parse(address + "/log?sig=1")
			if _, err := c.followLink(t.Context(), request, link, api); !errors.Is(err, errPrivateLink) {
				t.Errorf("%s through %v: got %v", address, proxy, err)
			}
		}
	}
}

func TestReachOfAnAddress(t *testing.T) {
	for want, addresses := range map[reach]string{
		public:   "203.0.113.1 172.32.0.1 2001:db8::1 64:ff9b::203.0.113.1",
		private:  "10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 198.18.0.1 fd00::1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::",
		loopback: "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1 64:ff9b::127.0.0.1",
		never:    "169.254.1.1 ::ffff:169.254.1.1 fe80::1%eth0 0.0.0.0 0.1.2.3 :: 224.0.0.1 255.255.255.255",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := reachOf(netip.MustParseAddr(address)); got != want {
				t.Errorf("%s: got %d, want %d", address, got, want)
			}
		}
	}
	if reachOfPeer("no address") != never {
		t.Error("what is no address is within reach")
	}
}
