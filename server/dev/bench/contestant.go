package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	product  = "zero-mcp"
	baseline = "ivotoby" // the peer that the targets are set against
	fastMCP  = "fastmcp"

	token = "bench-0123456789abcdef"
)

// FastMCP is a library, so it needs a few lines to become a server.
//
//go:embed serve_fastmcp.py
var fastMCPScript string

// A contestant is a stdio MCP server. In its command and environment, {spec} and {base} stand
// for the URLs of the contract and the API.
type contestant struct {
	name       string
	command    []string
	env        []string
	askVersion []string // a command that prints the version
	version    string
}

// known returns zero-mcp with every mode on, and the peers with their defaults but for logs,
// banners and update checks.
func known(tools, binary string) []contestant {
	node := filepath.Join(tools, "conda", "bin", "node")
	python := filepath.Join(tools, "conda", "bin", "python")
	ivotoby := filepath.Join(tools, "npm", "node_modules", "@ivotoby", "openapi-mcp-server")
	return []contestant{{
		name:       product,
		command:    []string{binary, "--org", "org_bench", "--permitir-mutacao", "--permitir-destrutiva"},
		env:        []string{"ZERO_API_BASE_URL={base}", "ZERO_TOKEN=" + token},
		askVersion: []string{binary, "--version"},
	}, {
		name: baseline,
		command: []string{node, filepath.Join(ivotoby, "bin", "mcp-server.js"), "--verbose", "false",
			"--openapi-spec", "{spec}", "--api-base-url", "{base}", "--headers", "Authorization:Bearer " + token},
		askVersion: []string{node, "-p",
			"const p = require(process.argv[1]); `${p.name} ${p.version} on Node.js ${process.versions.node}`",
			filepath.Join(ivotoby, "package.json")},
	}, {
		name:    fastMCP,
		command: []string{python, "-I", "-c", fastMCPScript, "{spec}", "{base}", token},
		env:     []string{"FASTMCP_CHECK_FOR_UPDATES=off", "FASTMCP_LOG_LEVEL=ERROR", "OTEL_SDK_DISABLED=true"},
		askVersion: []string{python, "-I", "-c", "import importlib.metadata as m, platform as p; " +
			"print('FastMCP', m.version('fastmcp'), 'on Python', p.python_version())"},
	}}
}

func parseContestant(definition string) (contestant, error) {
	name, line, _ := strings.Cut(definition, "=")
	command := strings.Fields(line)
	if name == "" || len(command) == 0 {
		return contestant{}, errors.New("want name=command")
	}
	return contestant{name: name, command: command, version: "`" + line + "`"}, nil
}

// lineUp returns the contestants that the options pick, each with its version.
func lineUp(ctx context.Context, o options) ([]contestant, error) {
	var picked []contestant
	for _, c := range known(o.tools, o.binary) {
		if !slices.Contains(o.only, c.name) {
			continue
		}
		out, err := exec.CommandContext(ctx, c.askVersion[0], c.askVersion[1:]...).Output()
		if err != nil {
			return nil, fmt.Errorf("asking %s for its version: %w", c.name, err)
		}
		c.version = strings.TrimSpace(string(out))
		picked = append(picked, c)
	}
	for _, c := range o.servers {
		if slices.ContainsFunc(picked, func(p contestant) bool { return p.name == c.name }) {
			return nil, fmt.Errorf("two contestants are called %s", c.name)
		}
		picked = append(picked, c)
	}
	if len(picked) == 0 || len(o.measures) == 0 {
		return nil, errors.New("nothing to measure")
	}
	return picked, nil
}
