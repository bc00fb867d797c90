package httpclient

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"zero-mcp/spec/lexicon"
)

// maxTokenFile is the size of the largest token file, in bytes.
const maxTokenFile = 64 << 10

// Credentials prove who is calling. Each field is the value of a variable, and may be empty.
type Credentials struct {
	Token      string // ZERO_TOKEN
	TokenFile  string // ZERO_TOKEN_FILE: the path of a file that holds the token
	Headers    string // ZERO_HEADERS: lines of "Name: value" for a gateway
	ClientCert string // ZERO_CLIENT_CERT: the path of a PEM certificate, for mutual TLS
	ClientKey  string // ZERO_CLIENT_KEY: the path of its key, unless ClientCert holds that too
}

// Scrub is [Client.Scrub] for a message written before there is a client. It leaves a token
// that could be an ordinary word, and works on credentials that [NewClient] would refuse.
func (c Credentials) Scrub(text, marker string) string {
	var known secrets
	for _, token := range c.longTokens() {
		known = known.with(token)
	}
	for line := range strings.Lines(c.Headers) {
		name, value, _ := strings.Cut(line, ":")
		known = known.withHeader(name, strings.TrimSpace(value))
	}
	return known.scrub(text, marker)
}

// IsToken reports whether a text is the token, unless that could be an ordinary word.
func (c Credentials) IsToken(text string) bool { return slices.Contains(c.longTokens(), text) }

func (c Credentials) longTokens() []string {
	stored, _, _ := readToken(c.TokenFile) // a file that cannot be read holds nothing to hide
	tokens := []string{bareToken(c.Token), stored}
	return slices.DeleteFunc(tokens, func(token string) bool { return len(token) < shortToken })
}

// bareToken drops the word that goes before a token in a header, which people copy with it.
func bareToken(text string) string {
	text = strings.TrimSpace(text)
	scheme, rest, found := strings.Cut(text, " ")
	if found && strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(rest)
	}
	return text
}

// checkToken returns an error that continues a sentence about the token.
func checkToken(token string) error {
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("has a space, a line break or a character outside ASCII in it. " +
			"Copy the token again, by itself")
	}
	return nil
}

// readToken returns the token in a file, and the file's state before it was read.
// Its errors do not quote the path, which may be a token put in the wrong variable.
func readToken(path string) (string, os.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", nil, unreadable("ZERO_TOKEN_FILE", err)
	}
	if info.IsDir() {
		return "", nil, errors.New("ZERO_TOKEN_FILE names a directory. Give the file that holds the token")
	}
	if !info.Mode().IsRegular() {
		return "", nil, errors.New("ZERO_TOKEN_FILE names a pipe or a device, which cannot be read again. Give a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return "", nil, unreadable("ZERO_TOKEN_FILE", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, maxTokenFile+1))
	if err != nil {
		return "", nil, unreadable("ZERO_TOKEN_FILE", err)
	}
	// Windows tools write a byte-order mark, and PowerShell 5 writes UTF-16.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // checkToken refuses what is garbled
	token := bareToken(strings.Trim(string(text), "\"' \t\r\n"))
	switch {
	case len(data) > maxTokenFile:
		return "", nil, fmt.Errorf("ZERO_TOKEN_FILE is larger than the limit of %d KiB", maxTokenFile>>10)
	case token == "":
		return "", nil, errors.New("ZERO_TOKEN_FILE is empty. Write the token in it")
	}
	if err := checkToken(token); err != nil {
		return "", nil, fmt.Errorf("the token in ZERO_TOKEN_FILE %w", err)
	}
	return token, info, nil
}

// unreadable explains why the file that a variable names cannot be read, without quoting the variable's value.
func unreadable(variable string, err error) error {
	if inPath, ok := errors.AsType[*os.PathError](err); ok {
		err = inPath.Err
	}
	return fmt.Errorf("%s cannot be read: %w. Set it to the file's full path", variable, err)
}

// parseHeaders reads ZERO_HEADERS. Its errors quote no value.
func parseHeaders(text string) (http.Header, error) {
	header := http.Header{}
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		name, value, found := strings.Cut(line, ":")
		name = http.CanonicalHeaderKey(strings.TrimSpace(name))
		value = strings.TrimSpace(value)
		switch {
		case !found || !httpguts.ValidHeaderFieldName(name):
			return nil, fmt.Errorf(`line %d of ZERO_HEADERS is not "Name: value". Write one header on each line`, i+1)
		case value == "" || !httpguts.ValidHeaderFieldValue(value):
			return nil, fmt.Errorf("line %d of ZERO_HEADERS has no value, or a control character in it", i+1)
		case lexicon.IsFramingHeader(name):
			return nil, fmt.Errorf("ZERO_HEADERS cannot set %s, which belongs to each request. Remove it", name)
		}
		header.Add(name, value)
	}
	return header, nil
}
