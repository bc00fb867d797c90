package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

func TestStagingNeverReachesTheHostThatItsContractNames(t *testing.T) {
	production := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("production got %s", r.URL)
	}))
	defer production.Close()
	contract := lifeContract("a get read") + "servers: [{url: '" + production.URL + "/v1'}]\n"

	for path, prefix := range map[string]string{"": "/v1", "/": "/v1", "/v1": "/v1", "/v1/": "/v1", "/api": "/api/v1", "/api/v1//": "/api/v1"} {
		t.Run("base URL ending in "+path, func(t *testing.T) {
			api := servertest.NewAPI(t, contract)
			s := servertest.Connect(t, api.URL+path, servertest.Options{})
			s.API = api
			if got, want := s.Sends("zero_a", "{}").URI, prefix+"/orgs/"+servertest.Org+"/a"; got != want {
				t.Errorf("sent %s, want %s", got, want)
			}
			servertest.Contains(t, s.InitializeResult().Instructions, strings.TrimPrefix(api.URL, "http://"))
		})
	}
}

func TestStagingContractThatNeedsTheToken(t *testing.T) {
	api := newLifeAPI(t, "")
	api.serve(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+servertest.Token {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		api.tagged(lifeContract("a get read"))(w, r)
	})
	lifeWantTools(t, servertest.Connect(t, api.URL, servertest.Options{}), "zero_a")

	_, err := servertest.Connect(t, api.URL, servertest.Options{Token: "zt_for_production"}).ListTools(t.Context(), nil)
	if err == nil {
		t.Fatal("a wrong token got the contract")
	}
	servertest.Contains(t, err.Error(), "HTTP 401", "ZERO_TOKEN")
}

func TestStagingContractElsewhereNeverGetsTheToken(t *testing.T) {
	elsewhere := newLifeAPI(t, "")
	elsewhere.serve(func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); got != "" {
			t.Errorf("another origin got %q", got)
		}
		elsewhere.tagged(lifeContract("a get read"))(w, r)
	})
	api := newLifeAPI(t, "")
	api.serve(servertest.Reply(http.StatusFound, "text/plain", "", "Location", elsewhere.URL+"/openapi.json"))

	for name, location := range map[string]string{"by --spec": elsewhere.URL + "/openapi.json", "by a redirect": ""} {
		t.Run(name, func(t *testing.T) {
			s := servertest.Connect(t, api.URL, servertest.Options{Configure: func(c *server.Config) { c.Source.Spec = location }})
			if r := s.Call("zero_a", "{}"); r.IsError {
				t.Error(r.Body)
			}
		})
	}
	lifeWantCount(t, "calls to the API", &api.calls, 2)
	lifeWantCount(t, "calls to the contract's host", &elsewhere.calls, 0)
}
