// Package doctor checks a set-up from the variables to one real read. It changes nothing.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
	"zero-mcp/spec"
	"zero-mcp/spec/prose"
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
}

func (r *Report) add(name string, status Status, detail, fix string) {
	r.OK = r.OK && status != Fail
	r.Checks = append(r.Checks, Check{name, status, detail, fix})
}

const connectionFix = "check the address, the network, HTTPS_PROXY and, for a private certificate authority, SSL_CERT_FILE."

func operations(n int) string { return prose.Count(n, "operation") }

// Examine checks a configuration, or reports the error that kept it from being made.
func Examine(ctx context.Context, config server.Config, configErr error) *Report {
	r := &Report{OK: true}
	if configErr != nil {
		lines := strings.Split(configErr.Error(), "\n")
		for i := range lines {
			lines[i] = strings.TrimSpace(lines[i])
		}
		r.add("settings", Fail, strings.Join(lines, "\n"), "correct it in the shell, and in the agent client's entry, then run doctor again.")
		return r
	}
	r.add("settings", OK, fmt.Sprintf("organisation %s at %s; ZERO_TOKEN is set", config.Org, config.Client.BaseURL()), "")

	// The cache would hide an API that is out of reach.
	cacheDir := config.Source.CacheDir
	config.Source.CacheDir = ""
	s := server.New(config)
	c, err := s.Load(ctx)
	config.Source.CacheDir = cacheDir
	if !r.contract(config, c, err) {
		return r
	}
	r.labels(c)
	r.organisation(c)
	r.security(c.Contract)
	if err != nil {
		r.add("tools", Fail, err.Error(), "choose among those toolsets.")
		return r
	}
	r.tools(c)
	r.cache(config.Source)
	r.read(ctx, s, c, config.Client)
	return r
}

// contract reports whether there is one to go on with.
func (r *Report) contract(config server.Config, c *catalogue.Catalogue, err error) bool {
	if _, unreachable := errors.AsType[*httpclient.Failure](err); unreachable {
		cause, _ := causeAndFix(err)
		r.add("connection", Fail, cause, connectionFix)
		return false
	}
	if config.Source.Spec == "" {
		how := "over TLS, with a trusted certificate"
		if !strings.HasPrefix(config.Client.BaseURL(), "https:") {
			how = "over plain http, on loopback"
		}
		r.add("connection", OK, config.Client.Host()+" answers "+how, "")
	}
	if c == nil {
		cause, fix := causeAndFix(err)
		r.add("contract", Fail, cause, fix)
		return false
	}
	k := c.Contract
	r.add("contract", OK, fmt.Sprintf("%s, version %s (OpenAPI %s), %s, at %s",
		cmp.Or(k.Title, "untitled"), cmp.Or(k.Version, "unknown"), k.OpenAPI, operations(len(c.Tools)), config.Source.Address()), "")
	if unusable := c.Unusable(); len(unusable) > 0 {
		r.add("contract", Warn, fmt.Sprintf("%s cannot be offered, such as %s, %s", operations(len(unusable)), unusable[0].Op, unusable[0].Why),
			"`zero-mcp tools --all` gives each reason; the contract, or an overlay, has to correct them.")
	}
	for _, warning := range c.OverlayWarnings() {
		r.add("overlay", Warn, warning, "correct the action's target, or remove the action.")
	}
	return true
}

// causeAndFix takes apart the error of a contract that was not loaded.
func causeAndFix(err error) (cause, fix string) {
	miss, ok := errors.AsType[*source.Error](err)
	if !ok || miss.Fix == "" {
		return err.Error(), "give the address or the file of a sound OpenAPI 3 contract with --spec."
	}
	return strings.TrimSuffix(err.Error(), ". "+miss.Fix), strings.ToLower(miss.Fix[:1]) + miss.Fix[1:] + "."
}

func (r *Report) labels(c *catalogue.Catalogue) {
	labelled := 0
	for _, t := range c.Tools {
		if !t.Unlabelled && (t.Op.Label != nil || t.Op.PathLabel != nil) {
			labelled++
		}
	}
	detail := fmt.Sprintf("%d of %d operations have a recognised %s", labelled, len(c.Tools), spec.LabelKey)
	withheld, unrecognised := c.Unlabelled()
	if withheld == 0 {
		r.add("labels", OK, detail, "")
		return
	}
	detail += fmt.Sprintf("; %d withheld for want of one", withheld)
	if unrecognised != nil {
		detail += "; not recognised: " + strings.Join(unrecognised, ", ")
	}
	status := Warn
	if c.Err() != nil {
		status = Fail
	}
	r.add("labels", status, detail, "run `zero-mcp overlay` with these flags, save its draft in a new file, review it, and pass it to --overlay.")
}

func (r *Report) organisation(c *catalogue.Catalogue) {
	uses, none := map[string]int{}, 0
	for _, t := range c.Tools {
		carriers := t.OrgCarriers()
		if carriers == nil {
			none++
		}
		for _, carrier := range carriers {
			uses[carrier]++
		}
	}
	if len(uses) == 0 {
		r.add("organisation", Warn, catalogue.NoOrgWarning, catalogue.NoOrgFix+".")
		return
	}
	var places []string
	for _, carrier := range slices.Sorted(maps.Keys(uses)) {
		places = append(places, fmt.Sprintf("%s (%s)", carrier, operations(uses[carrier])))
	}
	r.add("organisation", OK, fmt.Sprintf("filled in as %s; %s without it", strings.Join(places, ", "), operations(none)), "")
}

func (r *Report) security(contract *spec.Contract) {
	var kinds []string
	for _, scheme := range contract.Security {
		if scheme.Bearer {
			r.add("security", OK, fmt.Sprintf("the scheme %q (%s) takes the bearer token that is sent", scheme.Name, scheme.Kind), "")
			return
		}
		kinds = append(kinds, scheme.Kind)
	}
	detail := "the contract declares no security scheme"
	if kinds != nil {
		detail = "the contract asks for " + strings.Join(kinds, " or ")
	}
	r.add("security", Warn, detail+", and the token is sent only as Authorization: Bearer",
		"none is needed if the read below works. If it gets 401, this API wants a scheme that zero-mcp does not send.")
}

func (r *Report) tools(c *catalogue.Catalogue) {
	options := c.Options
	options.Mode = policy.Destructive
	all := catalogue.New(c.Contract, options)
	var counts []string
	for _, mode := range policy.Modes() {
		counts = append(counts, fmt.Sprintf("%d %s", len(all.NamesUpTo(mode)), [...]string{"by default", "with --permitir-mutacao", "with --permitir-destrutiva too"}[mode]))
	}
	r.add("tools", OK, strings.Join(counts, ", "), "")
}

func (r *Report) cache(src *source.Source) {
	if state, err := src.CacheState(); err != nil {
		r.add("cache", Warn, err.Error()+"; starts will be slower, and will need the API", "give the user a cache folder that can be written.")
	} else {
		r.add("cache", OK, state, "")
	}
}
