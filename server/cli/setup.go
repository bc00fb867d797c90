package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/server"
	"zero-mcp/server/demo"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
	"zero-mcp/spec"
)

// shortToken is the length under which a token could be an ordinary word, and so is not looked for.
const shortToken = 8

func (in *invocation) token() string {
	token := setting(in.Getenv("ZERO_TOKEN"))
	// People copy the token with the word that goes before it in a header.
	if scheme, rest, _ := strings.Cut(token, " "); strings.EqualFold(scheme, "Bearer") {
		return setting(rest)
	}
	return token
}

func (in *invocation) baseURL() string { return setting(in.Getenv("ZERO_API_BASE_URL")) }

// missing returns an error that names every required setting that is not there.
func (in *invocation) missing() error {
	var lacks []string
	if in.org == "" {
		lacks = append(lacks, "--org is missing: pass the organisation's identifier, as in --org org_01...")
	}
	if in.baseURL() == "" {
		lacks = append(lacks, "ZERO_API_BASE_URL is not set"+in.placeholder("ZERO_API_BASE_URL")+": set it to the API's address (production is https://api.zero.nnumbers.com.br).")
	}
	if in.token() == "" {
		lacks = append(lacks, "ZERO_TOKEN is not set"+in.placeholder("ZERO_TOKEN")+": set it to the token that the Zero CLI uses.")
	}
	if len(lacks) == 3 {
		lacks = append(lacks, "To try it with no account, run `zero-mcp demo`; for the commands, `zero-mcp --help`.")
	}
	if lacks == nil {
		return nil
	}
	return usageError{errors.New(strings.Join(lacks, "\n"+strings.Repeat(" ", len(logPrefix))))}
}

func (in *invocation) placeholder(variable string) string {
	if strings.ContainsAny(in.Getenv(variable), "$%") {
		return " (it holds a placeholder that the client did not expand)"
	}
	return ""
}

// config returns the server's configuration. A command that only reads a contract
// passes readsOnly, and then needs no variable and no --org for a local file.
func (in *invocation) config(readsOnly bool) (server.Config, error) {
	base, token := in.baseURL(), in.token()
	offline := readsOnly && in.spec != "" && !source.IsURL(in.spec)
	switch {
	case in.demo:
		api, err := demo.Start()
		if err != nil {
			return server.Config{}, err
		}
		in.cleanups = append(in.cleanups, api.Close)
		base, token, in.org = api.URL(), demo.Token, cmp.Or(in.org, demo.Org)
	case offline:
		base, token = "", ""
	default:
		if err := in.missing(); err != nil {
			return server.Config{}, err
		}
	}
	src, err := in.source(base, token, in.spec)
	if err != nil {
		return server.Config{}, err
	}
	// The stand-in has a new port each time, and a file that is only looked at is not worth a place.
	if dir, err := os.UserCacheDir(); err == nil && !in.demo && !offline {
		src.CacheDir, src.Build = filepath.Join(dir, "zero-mcp"), build()
	}
	return server.Config{
		Org: in.org, Client: src.Client, Source: src,
		Options: catalogue.Options{Mode: in.mode(), Toolsets: in.toolsets},
		Refresh: in.refresh, Confirm: server.ConfirmMode(in.confirm), MaxResult: in.maxResult, Timeout: in.timeout,
		Version: version, Log: log.New(in.Stderr, logPrefix, 0), Verbose: in.verbose,
	}, nil
}

// source returns the source of the contract at a location, with the overlay and with no cache.
func (in *invocation) source(base, token, location string) (*source.Source, error) {
	client, err := httpclient.New(base, token, "zero-mcp/"+version)
	if err != nil {
		return nil, usageError{err}
	}
	in.cleanups = append(in.cleanups, client.Close)
	if source.IsURL(location) {
		if err := httpclient.CheckAddress(location); err != nil {
			return nil, usagef("the contract's address %w", err)
		}
	}
	src := &source.Source{Client: client, Spec: location}
	for _, file := range in.overlays {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("--overlay %s: %w. Check the path", file, errors.Unwrap(err))
		}
		if src.Overlay, err = spec.ParseOverlay(data); err != nil {
			return nil, fmt.Errorf("--overlay %s: %w", file, err)
		}
	}
	return src, nil
}

// build identifies this binary. The version alone would not tell two builds from source apart.
func build() string {
	path, _ := os.Executable() // without it, Stat fails too
	info, err := os.Stat(path)
	if err != nil {
		return version
	}
	return fmt.Sprint(version, info.Size(), info.ModTime().UnixNano())
}

// load returns a server with its catalogue, for a command that does not serve.
func (in *invocation) load(ctx context.Context, readsOnly bool) (*server.Server, *catalogue.Catalogue, error) {
	config, err := in.config(readsOnly)
	if err != nil {
		return nil, nil, err
	}
	s := server.New(config)
	c, err := s.Load(ctx)
	return s, c, err
}
