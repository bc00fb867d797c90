package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A feature is one call of zero-mcp's that the peers have no match for.
type feature struct {
	title     string
	tool      string
	kilobytes int // the usual size
	// arguments holds those beside the size.
	arguments func(size int) string
}

func features() []feature {
	fixed := func(arguments string) func(int) string { return func(int) string { return arguments } }
	const byStatus = `,"_jq":".items | group_by(.status) | map({(.[0].status): length})"`
	redactedVariables := func(size int) string { return `,"env":` + variables(size, "[redacted]") }
	return []feature{
		{"A list, cut to the budget", "zero_list", 1000, fixed("")},
		{"`_jq`, counting by status", "zero_list", 1000, fixed(byStatus)},
		{"`_pages` and `_jq`, in pages of 10 KB", "zero_pages", 100, fixed(`,"_pages":100,"_jq":".items | length"`)},
		{"A log's digest", "zero_logs", 1000, fixed("")},
		{"`_grep`", "zero_logs", 1000, fixed(`,"_grep":"error|no space"`)},
		{"An edit that keeps the passwords", "zero_replace", 10, redactedVariables},
	}
}

// A rig starts zero-mcp for the feature API.
type rig struct {
	binary string
	apiURL string
	home   string
}

const httpSecret = "bench-secret-0123456789abcdef"

func (r rig) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.binary, append(args, "--org", "org_bench", "--permitir-mutacao")...)
	cmd.Env = []string{
		"HOME=" + r.home,
		"ZERO_API_BASE_URL=" + r.apiURL,
		"ZERO_TOKEN=" + token,
		"ZERO_MCP_SECRET=" + httpSecret,
	}
	return cmd
}

// withRig hands a new rig to use, and clears it away.
func withRig(binary string, use func(rig) error) error {
	api := startFeatureAPI()
	defer api.Close()
	home, err := os.MkdirTemp("", "zero-mcp-bench-")
	if err != nil {
		return err
	}
	return errors.Join(use(rig{binary, api.URL, home}), os.RemoveAll(home))
}

func connect(ctx context.Context, transport mcp.Transport) (*mcp.ClientSession, error) {
	return mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, transport, nil)
}

// callTool returns an error for a result that is one.
func callTool(ctx context.Context, session *mcp.ClientSession, tool, arguments string) error {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err == nil && result.IsError {
		err = fmt.Errorf("%s: %.300s", tool, result.Content[0].(*mcp.TextContent).Text)
	}
	return err
}

type bearer struct{}

func (bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+httpSecret)
	return http.DefaultTransport.RoundTrip(req)
}

// connectHTTP starts a server on a free port, which runs until ctx ends.
func (r rig) connectHTTP(ctx context.Context) (*mcp.ClientSession, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	cmd := r.command(ctx, "--http", address)
	if err := errors.Join(listener.Close(), cmd.Start()); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = cmd.Wait() }) // it is killed
	transport := &mcp.StreamableClientTransport{
		Endpoint:   "http://" + address + "/mcp",
		HTTPClient: &http.Client{Transport: bearer{}},
	}
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		session, err := connect(ctx, transport)
		if err == nil || time.Since(began) > exitLimit {
			return session, err
		}
	}
}

// measureFeatures times each feature through each interface, at the usual size and at ten times that.
func (r rig) measureFeatures(ctx context.Context, rounds int) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stdio, err := connect(ctx, &mcp.CommandTransport{Command: r.command(ctx)})
	if err != nil {
		return "", err
	}
	overHTTP, err := r.connectHTTP(ctx)
	if err != nil {
		return "", err
	}
	interfaces := []func(tool, arguments string) error{
		func(tool, arguments string) error {
			cmd := r.command(ctx, "call", tool, "-")
			cmd.Stdin = strings.NewReader(arguments)
			return cmd.Run()
		},
		func(tool, arguments string) error { return callTool(ctx, stdio, tool, arguments) },
		func(tool, arguments string) error { return callTool(ctx, overHTTP, tool, arguments) },
	}

	rows := "| Feature | Size | `call` | stdio | HTTP |\n|---|--:|--:|--:|--:|\n"
	for _, f := range features() {
		for _, kilobytes := range []int{f.kilobytes, 10 * f.kilobytes} {
			arguments := fmt.Sprintf(`{"size":"%d"%s}`, kilobytes, f.arguments(kilobytes*1000))
			cells := []string{f.title, figure(float64(kilobytes)/1000) + " MB"}
			for _, call := range interfaces {
				var samples []float64
				for range rounds + 1 {
					began := time.Now()
					if err := call(f.tool, arguments); err != nil {
						return "", fmt.Errorf("%s: %w", f.title, err)
					}
					samples = append(samples, milliseconds(time.Since(began)))
				}
				cells = append(cells, figure(median(samples[1:]))+" ms")
			}
			rows += tableRow(cells)
		}
	}
	return rows, errors.Join(stdio.Close(), overHTTP.Close())
}
