package cli

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"zero-mcp/httpclient"
	"zero-mcp/server"
	"zero-mcp/server/demo"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
)

// config returns the server's configuration. A command that only reads a contract
// passes readsOnly, and then needs no variable and no --org for a local file.
func (in *invocation) config(readsOnly bool) (server.Config, error) {
	offline := readsOnly && in.spec != "" && !source.IsURL(in.spec)
	api, err := in.api(offline)
	if err != nil {
		return server.Config{}, err
	}
	src, err := in.source(api, in.spec)
	if err != nil {
		return server.Config{}, err
	}
	// The stand-in has a new port each time, and a file that is only looked at is not worth a place.
	if dir, err := os.UserCacheDir(); err == nil && !in.demo && !offline {
		src.CacheDir = filepath.Join(dir, "zero-mcp")
		src.Build = build()
	}
	return server.Config{
		Org:    in.org,
		Client: src.Client,
		Source: src,
		Options: catalogue.Options{
			Mode:         in.mode(),
			Toolsets:     in.toolsets,
			Tools:        in.tools,
			ExcludeTools: in.excludeTools,
		},
		Refresh:   in.refresh,
		Confirm:   server.ConfirmMode(in.confirm),
		MaxResult: in.maxResult,
		Timeout:   in.timeout,
		Version:   version,
		Log:       log.New(in.Stderr, logPrefix, 0),
		Verbose:   in.verbose,
	}, nil
}

// api says where the API is and how to authenticate there. With --demo it starts the stand-in.
func (in *invocation) api(offline bool) (httpclient.Options, error) {
	switch {
	case in.demo:
		standIn, err := demo.Start()
		if err != nil {
			return httpclient.Options{}, err
		}
		in.cleanups = append(in.cleanups, standIn.Close)
		in.org = cmp.Or(in.org, demo.Org)
		return httpclient.Options{BaseURL: standIn.URL(), Credentials: httpclient.Credentials{Token: demo.Token}}, nil
	case offline:
		return httpclient.Options{}, nil
	}
	return httpclient.Options{BaseURL: in.baseURL(), Credentials: in.credentials()}, in.missing()
}

// source returns the source of the contract at a location, with the overlays and with no cache.
func (in *invocation) source(api httpclient.Options, location string) (*source.Source, error) {
	api.Org = in.org
	api.UserAgent = "zero-mcp/" + version
	client, err := httpclient.NewClient(api)
	if err != nil {
		return nil, usageError{err}
	}
	in.cleanups = append(in.cleanups, client.Close)
	if source.IsURL(location) {
		if err := httpclient.CheckAddress(location); err != nil {
			return nil, usagef("the contract's address %w", err)
		}
	}
	src := &source.Source{Client: client, Spec: location, Overlays: in.overlays}
	return src, src.ReadOverlays()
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
