package source

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

func TestEveryFrameworksAddressIsFound(t *testing.T) {
	for _, path := range frameworkPaths {
		site := newSite(t, pages{"*": webPage, path: contract("A")})
		dir := t.TempDir()
		wantStart(t, newSource(t, site.URL+"/base", dir), "", "A")
		again := newSource(t, site.URL+"/base", dir)
		wantStart(t, again, "A", "")
		if again.Address() != site.URL+path {
			t.Errorf("found %s, want %s", again.Address(), path)
		}
	}
}

func TestLinksLeadToTheContract(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a link to another origin was followed")
	}))
	defer elsewhere.Close()
	entry := func(anchor, href string) string {
		return `{"anchor": "` + anchor + `", "service-desc": [{"href": "` + href + `"}]}`
	}
	catalog := func(entries ...string) pages {
		return pages{catalogPath: `{"linkset": [` + strings.Join(entries, ",") + `]}`}
	}
	for name, c := range map[string]struct {
		pages pages
		want  string
	}{
		"a catalogue":           {catalog(entry("https://docs.example/zero", "/linked")), "Linked"},
		"the API that fits":     {catalog(entry("/billing", "/other"), entry("/", "/other"), entry("/api", "/linked")), "Linked"},
		"other APIs only":       {catalog(entry("/billing", "/other"), entry("/mail", "/other")), "Guessed"},
		"another origin":        {catalog(entry("/api", elsewhere.URL+"/c.json")), "Guessed"},
		"a dead link":           {catalog(entry("/api", "/gone")), "Guessed"},
		"a framework's address": {pages{"/": `<link href=/swagger.json rel=service-desc>`, "/swagger.json": contract("Later")}, "Later"},
		"a web page":            {pages{"/api/": `<html><LINK REL="help Service-Desc" href="../linked?a&amp;b">`}, "Linked"},
		"a usual address":       {pages{"/": `<link rel=service-desc href=/linked>`, "/v1/openapi.yaml": contract("Usual")}, "Usual"},
	} {
		t.Run(name, func(t *testing.T) {
			c.pages["/linked"] = contract("Linked")
			c.pages["/other"] = contract("Other")
			c.pages["/v3/api-docs"] = contract("Guessed")
			wantStart(t, newSource(t, newSite(t, c.pages).URL+"/api", ""), "", c.want)
		})
	}
}

// serve returns the address of a site whose requests go through a handler first, which reports whether it answered.
func serve(t *testing.T, p pages, first func(http.ResponseWriter, *http.Request) bool) string {
	site := &site{pages: p}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !first(w, r) {
			site.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestALinkHeaderOnAnErrorCounts(t *testing.T) {
	address := serve(t, pages{"/linked": contract("A")}, func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Link", `</help>; rel="service-doc", </linked>; type="a/b"; REL="service-desc"`)
		return false
	})
	wantStart(t, newSource(t, address, ""), "", "A")
}

func TestTheChoiceDoesNotDependOnWhichAnswersFirst(t *testing.T) {
	for _, c := range [][2]string{{"/openapi.yaml", "/v1/openapi.yaml"}, {"/v3/api-docs", "/swagger.json"}} {
		preferred := c[0]
		other := c[1]
		answered := make(chan struct{})
		address := serve(t, pages{preferred: contract("Preferred")}, func(w http.ResponseWriter, r *http.Request) bool {
			switch r.URL.Path {
			case preferred:
				<-answered
			case other:
				defer close(answered)
				_, _ = w.Write([]byte(contract("Other")))
				return true
			}
			return false
		})
		wantStart(t, newSource(t, address, ""), "", "Preferred")
	}
}

func TestAContractAtAUsualAddressEndsTheSearch(t *testing.T) {
	var others sync.Map
	address := serve(t, pages{"/v1/openapi.yaml": contract("A")}, func(_ http.ResponseWriter, r *http.Request) bool {
		if !strings.Contains(r.URL.Path, "/openapi.") {
			others.Store(r.URL.Path, true)
		}
		return false
	})
	wantStart(t, newSource(t, address, ""), "", "A")
	for path := range others.Range {
		t.Errorf("%s was asked for", path)
	}
}

func TestAGatewayIsNamed(t *testing.T) {
	const signIn = `<!doctype html><title>Sign in</title><input type="password">`
	provider := newSite(t, pages{"*": webPage})
	page := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = w.Write([]byte(body))
		}
	}
	for cause, c := range map[string]struct {
		handler http.Handler
		fix     string
	}{
		"403 Forbidden, from a gateway": {page(403, "<html><h1>Forbidden</h1></html>"), "ZERO_HEADERS"},
		"asks to sign in":               {page(200, signIn), "ZERO_HEADERS"},
		"redirects to a sign-in":        {http.RedirectHandler(provider.URL+"/oauth2/authorize?client_id=a", http.StatusFound), "ZERO_HEADERS"},
		"HTTP 403 Forbidden":            {page(403, `{"error": "no"}`), "ZERO_TOKEN"},
	} {
		api := httptest.NewServer(c.handler)
		for _, location := range []string{"", api.URL + "/contract"} {
			s := newSource(t, api.URL, "")
			s.Spec = location
			_, err := s.Check(t.Context())
			got, ok := errors.AsType[*Error](err)
			if !ok || !strings.Contains(got.Cause.Error(), cause) || !strings.Contains(got.Fix, c.fix) {
				t.Errorf("got %v, want %q and %q", err, cause, c.fix)
			}
		}
		api.Close()
	}
}

func TestServersAreRelativeToWhereTheContractEndsUp(t *testing.T) {
	relative := contract("A") + "servers: [{url: .}]\n"
	docs := newSite(t, pages{"/docs/c.yaml": relative})
	address := serve(t, pages{"/v2/c.yaml": relative}, func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/openapi.json" {
			http.Redirect(w, r, "/v2/c.yaml", http.StatusFound)
		}
		return r.URL.Path == "/openapi.json"
	})
	for location, want := range map[string]string{"": "/v2", docs.URL + "/docs/c.yaml": ""} {
		s := newSource(t, address, "")
		s.Spec = location
		c, err := s.Check(t.Context())
		must(t, err)
		if got := c.Operations[0].Servers[0].Path; got != want {
			t.Errorf("with --spec %q: got %q, want %q", location, got, want)
		}
	}
}
