// Package doctor checks a set-up from the variables to one real read. It changes nothing.
//
// [Examine] runs the checks in the order in which a first start meets them: the settings, the
// connection, the contract and what it says (contract.go), and a read (read.go). The package prints nothing.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/server"
	"zero-mcp/server/internal/source"
)

// A Status is how a check went. Only a failure makes the report not OK.
type Status string

// The statuses.
const (
	OK   Status = "ok"
	Warn Status = "warn"
	Fail Status = "fail"
)

// A Check is one finding. One that is not OK has a fix.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// A Report holds the checks in order. It ends at a failure that leaves nothing more to check.
type Report struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`

	tokenName string // how the person knows the token
}

func (r *Report) ok(name, detail string) {
	r.Checks = append(r.Checks, Check{Name: name, Status: OK, Detail: detail})
}

func (r *Report) warn(name, detail, fix string) {
	r.Checks = append(r.Checks, Check{Name: name, Status: Warn, Detail: detail, Fix: fix})
}

func (r *Report) fail(name, detail, fix string) {
	r.OK = false
	r.Checks = append(r.Checks, Check{Name: name, Status: Fail, Detail: detail, Fix: fix})
}

const (
	settingsFix   = "correct it in the shell, and in the agent client's entry, then run doctor again."
	connectionFix = "check the address, the network, HTTPS_PROXY and, " +
		"for a private certificate authority, SSL_CERT_FILE."
)

// Unusable returns the report of settings from which no configuration could be made.
func Unusable(problem string) *Report {
	var lines []string
	for line := range strings.Lines(problem) {
		lines = append(lines, strings.TrimSpace(line))
	}
	r := new(Report)
	r.fail("settings", strings.Join(lines, "\n"), settingsFix)
	return r
}

// Examine checks a configuration, whose client was made with the credentials.
func Examine(ctx context.Context, config server.Config, credentials httpclient.Credentials) *Report {
	r := &Report{OK: true}
	r.settings(config, credentials)

	// The cache would hide an API that is out of reach.
	cacheDir := config.Source.CacheDir
	config.Source.CacheDir = ""
	s := server.New(config)
	c, err := s.Load(ctx)
	config.Source.CacheDir = cacheDir

	if failure, unreachable := errors.AsType[*httpclient.Failure](err); unreachable {
		r.unreachable(err, failure.NeedsSetup)
		return r
	}
	r.connection(config)
	if c == nil {
		cause, fix := causeAndFix(err)
		r.fail("contract", cause, fix)
		return r
	}
	r.contract(c, config.Source)
	r.labels(c)
	r.organisation(c)
	r.security(c, config.Client)
	if err != nil {
		r.fail("tools", err.Error(), "correct that flag; `zero-mcp tools` without it lists the tools and the toolsets.")
		return r
	}
	r.tools(c)
	r.cache(config.Source)
	r.read(ctx, s, c, config.Client)
	return r
}

// settings names the variables in use, and none of their secrets.
func (r *Report) settings(config server.Config, credentials httpclient.Credentials) {
	parts := []string{fmt.Sprintf("organisation %s at %s", config.Org, config.Client.BaseURL())}
	if credentials.TokenFile == "" {
		r.tokenName = "ZERO_TOKEN"
		parts = append(parts, "ZERO_TOKEN is set")
	} else {
		r.tokenName = "the token in ZERO_TOKEN_FILE"
		parts = append(parts, "ZERO_TOKEN_FILE holds a token")
	}
	if credentials.Headers != "" {
		parts = append(parts, "ZERO_HEADERS sets "+strings.Join(headerNames(credentials.Headers), ", "))
	}
	if credentials.ClientCert != "" {
		parts = append(parts, "ZERO_CLIENT_CERT holds a certificate")
	}
	r.ok("settings", strings.Join(parts, "; "))
}

func headerNames(headers string) (names []string) {
	for line := range strings.Lines(headers) {
		if name, _, found := strings.Cut(line, ":"); found {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func (r *Report) unreachable(err error, saysFix bool) {
	cause, _ := causeAndFix(err)
	if saysFix {
		r.fail("connection", cause, settingsFix)
	} else {
		r.fail("connection", cause, connectionFix)
	}
}

// connection reports on the API's host, if the contract was looked for there.
func (r *Report) connection(config server.Config) {
	switch {
	case config.Source.Spec != "":
	case strings.HasPrefix(config.Client.BaseURL(), "https:"):
		r.ok("connection", config.Client.Host()+" answers over TLS, with a trusted certificate")
	default:
		r.ok("connection", config.Client.Host()+" answers over plain http, on loopback")
	}
}

// causeAndFix takes apart the error of a contract that was not loaded.
func causeAndFix(err error) (cause, fix string) {
	miss, ok := errors.AsType[*source.Error](err)
	if !ok || miss.Fix == "" {
		return err.Error(), "correct what is named above, or give a sound contract with --spec."
	}
	return strings.TrimSuffix(err.Error(), ". "+miss.Fix), asFix(miss.Fix + ".")
}

// asFix makes a sentence follow "Fix: ".
func asFix(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

func (r *Report) cache(src *source.Source) {
	state, err := src.CacheState()
	if err != nil {
		r.warn("cache", err.Error()+"; starts will be slower, and will need the API",
			"give the user a cache folder that can be written.")
		return
	}
	r.ok("cache", state)
}
