package mcpserver_test

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"zero-mcp/server/internal/servertest"
	"zero-mcp/server/mcpserver"
)

func TestAccess(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	own, _ := url.Parse(h.URL)
	port := ":" + own.Port()
	for _, test := range []struct {
		header, value string
		want          int
	}{
		{"Authorization", "bearer  " + servertest.Secret, http.StatusOK},
		{"Authorization", "", http.StatusUnauthorized},
		{"Authorization", "Bearer", http.StatusUnauthorized},
		{"Authorization", servertest.Secret, http.StatusUnauthorized},
		{"Authorization", "Basic " + servertest.Secret, http.StatusUnauthorized},
		{"Authorization", "Bearer " + servertest.Secret + "x", http.StatusUnauthorized},
		{"Authorization", "Bearer " + servertest.Secret[:23], http.StatusUnauthorized},
		{"Authorization", "Bearer " + servertest.Token, http.StatusUnauthorized},
		{"Host", "LocalHost" + port, http.StatusOK},
		{"Host", "[::1]" + port, http.StatusOK},
		{"Host", "127.0.0.1:1", http.StatusOK}, // a forwarded port
		{"Host", "example.test" + port, http.StatusForbidden},
		{"Host", "localhost.example.test" + port, http.StatusForbidden},
		{"Host", "127.0.0.1.example.test", http.StatusForbidden},
		{"Host", "0.0.0.0" + port, http.StatusForbidden},
		{"Origin", "http://127.0.0.1" + port, http.StatusOK},
		{"Origin", "http://localhost" + port, http.StatusOK},
		{"Origin", "http://localhost:1", http.StatusForbidden},
		{"Origin", "https://localhost" + port, http.StatusForbidden},
		{"Origin", "http://example.test" + port, http.StatusForbidden},
		{"Origin", "http://localhost" + port + "@example.test", http.StatusForbidden},
		{"Origin", "null", http.StatusForbidden},
	} {
		t.Run(test.header+" "+test.value, func(t *testing.T) {
			r := post(t, h, modernRequest(1, "tools/call", `"name":"zero_things_list"`), test.header, test.value)
			r.wantStatus(test.want)
			if text := r.text(); strings.Contains(text+h.Log(), servertest.Secret) {
				t.Errorf("the secret shows in:\n%s\n%s", text, h.Log())
			}
			if sent := h.API.Take(); (len(sent) > 0) != (test.want == http.StatusOK) {
				t.Errorf("sent %v", sent)
			}
		})
	}
}

func TestSessionIsNoCredential(t *testing.T) {
	h := servertest.StartHTTP(t, contract("mutate"), servertest.Options{})
	session := openSession(t, h)
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete, http.MethodOptions} {
		withQuery := h.URL + "?access_token=" + servertest.Secret
		r := send(t, newRequest(t, method, withQuery, "", sessionHeader, session, "Authorization", ""))
		r.wantStatus(http.StatusUnauthorized)
		servertest.Contains(t, r.header.Get("WWW-Authenticate"), "Bearer")
	}
	send(t, newRequest(t, http.MethodPost, h.URL+"/other", initialize(1, legacy))).wantStatus(http.StatusNotFound)
}

func TestListenTakesOnlyLoopback(t *testing.T) {
	for _, address := range []string{
		":0", "0.0.0.0:0", "[::]:0", "192.0.2.1:0", "example.test:0", "127.1:0",
		"8080", "127.0.0.1", "127.0.0.1:", "127.0.0.1:http", "127.0.0.1:65536", "http://127.0.0.1:8080",
	} {
		if _, err := mcpserver.Listen(address); !errors.Is(err, mcpserver.ErrAddress) {
			t.Errorf("%s: got %v, want a refusal", address, err)
		}
	}
	listener, err := mcpserver.Listen("localhost:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	servertest.Contains(t, listener.Addr().String(), "127.0.0.1:")
}

func TestNewSecret(t *testing.T) {
	for value, ok := range map[string]bool{
		strings.Repeat("a", 24):         true,
		strings.Repeat("a", 23):         false,
		strings.Repeat("ç", 12):         false,
		strings.Repeat("a", 24) + "\nb": false,
	} {
		if _, err := mcpserver.NewSecret(value); (err == nil) != ok {
			t.Errorf("%q: %v", value, err)
		}
	}
}
