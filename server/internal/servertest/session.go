package servertest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"zero-mcp/httpclient"
	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/catalogue"
	"zero-mcp/server/internal/source"
	"zero-mcp/server/mcpserver"
)

// Options sets up a [Session]. The zero value is a read-only server with the defaults, no refresh and no cache.
type Options struct {
	Mode  policy.Level
	Token string
	// Credentials may hold more than the token, or a file in its place.
	Credentials httpclient.Credentials
	// Configure, if set, changes the configuration last.
	Configure func(*server.Config)
	Client    *mcp.ClientOptions
	// Revision is the protocol revision that the client asks for; the newest if empty.
	Revision string
}

// A Session is an MCP client connected to a server.
type Session struct {
	*mcp.ClientSession
	// API is set by [Start].
	API *API

	t      testing.TB
	server *server.Server
	log    *Buffer
}

// Start serves a contract from a new [API], and connects to a server for it.
func Start(t testing.TB, contract string, options Options) *Session {
	t.Helper()
	api := NewAPI(t, contract)
	s := Connect(t, api.URL, options)
	s.API = api
	return s
}

// Config returns the configuration of a server for the API at baseURL.
func Config(t testing.TB, baseURL string, options Options, stderr io.Writer) server.Config {
	t.Helper()
	credentials := options.Credentials
	if credentials.TokenFile == "" {
		credentials.Token = cmp.Or(credentials.Token, options.Token, Token)
	}
	client, err := httpclient.NewClient(httpclient.Options{
		BaseURL:     baseURL,
		Org:         Org,
		UserAgent:   "test",
		Credentials: credentials,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	config := server.Config{
		Org:       Org,
		Client:    client,
		Source:    &source.Source{Client: client},
		Options:   catalogue.Options{Mode: options.Mode},
		Confirm:   server.ConfirmAuto,
		MaxResult: server.DefaultMaxResult,
		Timeout:   server.DefaultTimeout,
		Version:   "test",
		Log:       log.New(stderr, "", 0),
	}
	if options.Configure != nil {
		options.Configure(&config)
	}
	return config
}

// Connect starts a server for the API at baseURL, on stdio. Both it and the client stop when the test ends.
func Connect(t testing.TB, baseURL string, options Options) *Session {
	t.Helper()
	s := &Session{t: t, log: new(Buffer)}
	s.server = server.New(Config(t, baseURL, options, s.log))
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = serverOut.CloseWithError(mcpserver.ServeStdio(ctx, s.server, serverIn, serverOut))
	}()
	t.Cleanup(func() {
		cancel()
		_ = clientOut.Close()
		<-stopped
	})

	s.connect(ctx, &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, options)
	return s
}

func (s *Session) connect(ctx context.Context, transport mcp.Transport, options Options) {
	s.t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options.Client)
	subscribed := make(chan struct{})
	client.AddReceivingMiddleware(onSubscription(sync.OnceFunc(func() { close(subscribed) })))
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: options.Revision})
	if err != nil {
		s.t.Fatalf("connecting: %v\n%s", err, s.Log())
	}
	s.ClientSession = session

	// The SDK does not wait for its subscription to open, and a change before that brings no notice.
	listens := options.Client != nil && options.Client.ToolListChangedHandler != nil
	if listens && mcpserver.IsModern(session.InitializeResult().ProtocolVersion) {
		<-subscribed
	}
}

// onSubscription calls opened whenever the server acknowledges a subscription.
func onSubscription(opened func()) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "notifications/subscriptions/acknowledged" {
				opened()
			}
			return next(ctx, method, req)
		}
	}
}

// Log returns what the server has written to stderr.
func (s *Session) Log() string { return s.log.String() }

// List returns the tools by name.
func (s *Session) List() map[string]*mcp.Tool {
	s.t.Helper()
	list, err := s.ListTools(s.t.Context(), nil)
	if err != nil {
		s.t.Fatalf("tools/list: %v", err)
	}
	tools := map[string]*mcp.Tool{}
	for _, tool := range list.Tools {
		tools[tool.Name] = tool
	}
	return tools
}

// A Result is the text of a call's two blocks.
type Result struct {
	Body, Notice string
	IsError      bool
}

// Call calls a tool with arguments in JSON.
func (s *Session) Call(tool, arguments string) Result {
	s.t.Helper()
	res, err := s.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		s.t.Fatalf("%s: %v", tool, err)
	}
	r := Result{IsError: res.IsError}
	for i, block := range []*string{&r.Body, &r.Notice}[:len(res.Content)] {
		if text, ok := res.Content[i].(*mcp.TextContent); ok {
			*block = text.Text
		}
	}
	return r
}

// Sends checks that a call succeeds with one request, and returns that. A write's first read does not count.
func (s *Session) Sends(tool, arguments string) Request {
	s.t.Helper()
	s.API.Take()
	r := s.Call(tool, arguments)
	requests := s.takeSent(tool)
	if r.IsError || len(requests) != 1 {
		s.t.Fatalf("%s %s: want a success with one request, got %v and:\n%s", tool, arguments, requests, r.Body)
	}
	return requests[0]
}

// Refuses checks that a call sends nothing, a write's first read aside, and fails
// with a message that holds each of the texts. It returns the message.
func (s *Session) Refuses(tool, arguments string, texts ...string) string {
	s.t.Helper()
	s.API.Take()
	r := s.Call(tool, arguments)
	if requests := s.takeSent(tool); !r.IsError || len(requests) > 0 {
		s.t.Errorf("%s %s: want a refusal, but it sent %v and said:\n%s", tool, arguments, requests, r.Body)
		return r.Body
	}
	Contains(s.t, r.Body, append(texts, "Nothing was sent")...)
	return r.Body
}

// takeSent returns the requests of a call, without the reads that a write makes first.
func (s *Session) takeSent(tool string) []Request {
	requests := s.API.Take()
	c, err := s.server.Catalogue(s.t.Context())
	if err != nil {
		return requests
	}
	t := c.Find(tool)
	readsFirst := t != nil && t.Offered() && t.Op.Method != http.MethodGet
	for readsFirst && len(requests) > 0 && requests[0].Method == http.MethodGet {
		requests = requests[1:]
	}
	return requests
}

// Contains checks that got holds each of the texts.
func Contains(t testing.TB, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in:\n%.2000s", text, got)
		}
	}
}

// A Buffer collects what a server writes. It is safe for concurrent use.
type Buffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
