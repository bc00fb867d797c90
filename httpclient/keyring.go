package httpclient

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"zero-mcp/spec/lexicon"
)

// A keyring holds the credentials in force, and remembers every token that it has held.
type keyring struct {
	headers http.Header
	secrets atomic.Pointer[secrets]
	// words holds the secrets, from headers without a credential's name, that a contract may have for its own reasons.
	words []string

	path  string // of the token's file, or ""
	mu    sync.Mutex
	token string
	file  os.FileInfo // as it was when the token was read
}

func newKeyring(c Credentials, org string) (*keyring, error) {
	if c.Token != "" && c.TokenFile != "" {
		return nil, errors.New("ZERO_TOKEN and ZERO_TOKEN_FILE are both set. Keep one")
	}
	headers, err := parseHeaders(c.Headers)
	if err != nil {
		return nil, err
	}
	k := &keyring{headers: headers, path: c.TokenFile, token: bareToken(c.Token)}
	if err := checkToken(k.token); err != nil {
		return nil, fmt.Errorf("ZERO_TOKEN %w", err)
	}
	if k.path != "" {
		k.token, k.file, err = readToken(k.path)
		if err != nil {
			return nil, err
		}
	}
	var known secrets
	for name, values := range headers {
		for _, value := range values {
			known = known.withHeader(name, value)
			if !lexicon.IsCredentialHeader(name) && readsAsWords(value) {
				k.words = append(k.words, secrets{}.withHeader(name, value)...)
			}
		}
	}
	// A gateway may want the organisation, which is no secret.
	known = slices.DeleteFunc(known, func(s string) bool { return s == org })
	known = known.with(k.token)
	k.secrets.Store(&known)
	return k, nil
}

// current returns the token, from its file if that has changed.
func (k *keyring) current() string {
	if k.path == "" {
		return k.token
	}
	info, err := os.Stat(k.path)
	k.mu.Lock()
	defer k.mu.Unlock()
	if err == nil && !sameContent(info, k.file) {
		k.load()
	}
	return k.token
}

// reread returns the token, from its file even if that looks the same.
func (k *keyring) reread() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.path != "" {
		k.load()
	}
	return k.token
}

// load keeps the last good token if the file has none, as happens for a moment while it is rewritten.
func (k *keyring) load() {
	token, file, err := readToken(k.path)
	if err != nil {
		return
	}
	k.remember(token)
	k.token = token
	k.file = file
}

// remember adds a value to those that are scrubbed. The caller holds k.mu.
func (k *keyring) remember(value string) {
	known := k.secrets.Load().with(value)
	k.secrets.Store(&known)
}

func sameContent(a, b os.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
