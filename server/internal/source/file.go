package source

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"zero-mcp/httpclient"
	"zero-mcp/spec"
)

var errFolder = errors.New("it is a folder")

// An overlayFile is one good reading of an overlay.
type overlayFile struct {
	overlay *spec.Overlay
	digest  string
	// isPipe is set for what can be read only once, such as a shell's <(command).
	isPipe bool
}

// ReadOverlays reads the overlay files. If one is missing or faulty, all keep their last good reading.
func (s *Source) ReadOverlays() error {
	files := make([]overlayFile, len(s.Overlays))
	copy(files, s.overlays)
	for i, path := range s.Overlays {
		if err := files[i].read(path); err != nil {
			return err
		}
		if len(files) > 1 {
			files[i].overlay.Name = filepath.Base(path)
		}
	}
	s.overlays = files
	return nil
}

func (f *overlayFile) read(path string) error {
	if f.isPipe {
		return nil
	}
	data, err := readFile(path)
	if errors.Is(err, spec.ErrTooLarge) {
		err = fmt.Errorf("it is larger than the limit of %d MiB", spec.MaxContract>>20)
	}
	if err != nil {
		return &Error{fmt.Errorf("--overlay %s: %w", path, err), "Check the path"}
	}
	sum := digest(bytes.NewReader(data))
	if sum == f.digest {
		return nil
	}
	overlay, err := spec.ParseOverlay(data)
	if err != nil {
		return &Error{Cause: fmt.Errorf("--overlay %s: %w", path, err)}
	}
	*f = overlayFile{overlay: overlay, digest: sum, isPipe: !isRegular(path)}
	return nil
}

func (s *Source) overlayDigest() string {
	var digests []string
	for _, file := range s.overlays {
		digests = append(digests, file.digest)
	}
	return strings.Join(digests, " ")
}

// readContractFile reads a contract, unless it has the known digest,
// which it finds out without holding the file in memory.
func readContractFile(path, known string) (*httpclient.Document, error) {
	if known != "" && isRegular(path) && digestFile(path) == known {
		return &httpclient.Document{Unchanged: true}, nil
	}
	data, err := readFile(path)
	return &httpclient.Document{Body: data}, err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readFile is [os.ReadFile] within the limit of a contract, and its errors leave out the path.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer func() { _ = f.Close() }() // it was only read
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errFolder
	case info.Size() > spec.MaxContract:
		return nil, spec.ErrTooLarge
	}
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buf.ReadFrom(io.LimitReader(f, spec.MaxContract+1))
	if buf.Len() > spec.MaxContract {
		return nil, spec.ErrTooLarge
	}
	return buf.Bytes(), err
}

// digestFile returns "" for a file that cannot be read.
func digestFile(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }() // it was only read
	return digest(io.LimitReader(f, spec.MaxContract+1))
}

func digest(r io.Reader) string {
	h := sha256.New()
	if _, err := io.Copy(h, r); err != nil {
		return ""
	}
	return hex.EncodeToString(h.Sum(nil))
}
