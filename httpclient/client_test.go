package httpclient

import (
	"net/url"
	"strings"
	"testing"
)

func TestNewChecksTheBaseURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://api.example.com/v1/":          "",
		"http://localhost:8080":                "",
		"http://127.0.0.1:8080":                "",
		"http://[::1]:8080":                    "",
		"http://api.example.com":               "loopback only",
		"http://localhost.example.com":         "loopback only",
		"ftp://localhost":                      "https://",
		"api.example.com":                      "no scheme",
		"https://ana:hunter2@api.example.com":  "user name or a password",
		"https://api.example.com?t=hunter2":    "query",
		"https://api.example.com/openapi.json": "address of the contract",
	} {
		_, err := NewClient(Options{BaseURL: address, Credentials: Credentials{Token: "token"}})
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2")) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
	if _, err := NewClient(Options{BaseURL: "https://api.example.com", Credentials: Credentials{Token: "hunter2\r\nX: y"}}); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a token with a line break: %v", err)
	}
}

func TestOnlyTheOriginIsTheAPI(t *testing.T) {
	c, err := NewClient(Options{BaseURL: "https://api.example.com/v1", Credentials: Credentials{Token: "token"}})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"https://api.example.com/other":     true,
		"https://API.example.com:443":       true,
		"https://api.example.com:8443":      false,
		"http://api.example.com":            false,
		"https://a.api.example.com":         false,
		"https://api.example.com@a.example": false,
	} {
		if u, _ := url.Parse(address); c.IsOnOrigin(u) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}

func TestScrub(t *testing.T) {
	for _, c := range []struct{ token, text, want string }{
		{"zt_ab/cd+ef=", `xzt_ab/cd+ef= zt_ab%2Fcd%2Bef%3D "zt_ab\/cd+ef="`, `x# # "#"`},
		{"test", "latest tests: Bearer test.", "latest tests: Bearer #."},
		{"", "text", "text"},
	} {
		if got := (secrets{}).with(c.token).scrub(c.text, "#"); got != c.want {
			t.Errorf("%q: got %q, want %q", c.token, got, c.want)
		}
	}
}
