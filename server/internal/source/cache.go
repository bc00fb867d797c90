package source

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A cache file is a checksum, a line of JSON with the stamp, the caller's note and the encoded contract.
// It is renamed into place, so a reader sees all of it or none, and the
// checksum covers the file's name, so a foreign one counts as damaged.
const (
	cacheSuffix = ".contract"
	tempSuffix  = ".tmp"
	// keptEntries bounds the folder: the files written longest ago go first.
	keptEntries = 16
	// abandonedAfter is the age at which a temporary file has no writer left.
	abandonedAfter = 10 * time.Minute
)

// cachePath returns this source's cache file, or "" if there is no cache.
func (s *Source) cachePath() string {
	if s.CacheDir == "" {
		return ""
	}
	location := s.Spec
	if s.IsFile() {
		location = absolute(location)
	}
	parts := []string{s.Client.BaseURL(), location, s.Build}
	for _, path := range s.Overlays {
		parts = append(parts, absolute(path))
	}
	key := digest(strings.NewReader(fmt.Sprintf("%q", parts)))
	return filepath.Join(s.CacheDir, key[:32]+cacheSuffix)
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // without it, the stamp still tells files apart
	return path
}

// CacheState compares the cache with the contract last returned, or says why it cannot be used.
// It leaves nothing behind.
func (s *Source) CacheState() (string, error) {
	if s.CacheDir == "" {
		return "not in use", nil
	}
	entry := s.readCache()
	if entry.contract != nil && entry.edition == s.known.edition {
		return "holds this contract, in " + s.cachePath(), nil
	}
	probe, err := os.CreateTemp(nearestExisting(s.CacheDir), "*"+tempSuffix)
	if err != nil {
		return "", fmt.Errorf("%s cannot be written: %w", s.CacheDir, errors.Unwrap(err))
	}
	state := "empty; the next start fills it, in "
	if entry.contract != nil {
		state = "holds an older contract; the next start replaces it, in "
	}
	return state + s.CacheDir, errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func nearestExisting(dir string) string {
	_, err := os.Stat(dir)
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return nearestExisting(parent)
	}
	return dir
}

func checksum(path string, content []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(filepath.Base(path))), crc32.IEEETable, content)
}

// A header is the line of JSON in a cache file.
type header struct {
	stamp
	NoteSize uint
}

// An entry is the content of a cache file.
type entry struct {
	stamp
	note, contract []byte
}

// readCache returns an empty entry for a cache that is missing or damaged.
func (s *Source) readCache() entry {
	path := s.cachePath()
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size || binary.BigEndian.Uint32(data) != checksum(path, data[crc32.Size:]) {
		return entry{}
	}
	line, rest, _ := bytes.Cut(data[crc32.Size:], []byte("\n"))
	var h header
	if json.Unmarshal(line, &h) != nil || h.NoteSize > uint(len(rest)) {
		return entry{}
	}
	return entry{stamp: h.stamp, note: rest[:h.NoteSize], contract: rest[h.NoteSize:]}
}

// SetNote has [Source.Save] keep bytes of the caller's beside the contract last returned, until that changes.
func (s *Source) SetNote(note []byte) {
	s.restamped = s.restamped || !bytes.Equal(note, s.note)
	s.note = note
}

// Save caches the contract last returned, if it is not there yet. After an error,
// the older edition is gone too where that is possible: it could offer what has since been withdrawn.
func (s *Source) Save() error {
	defer func() {
		s.unsaved = false
		s.restamped = false
	}()
	switch {
	case s.CacheDir == "":
	case s.unsaved:
		encoded, err := s.last().Encode()
		if err == nil {
			err = s.writeCache(encoded)
		}
		if err != nil {
			_ = os.Remove(s.cachePath())
			return fmt.Errorf("the contract was not cached, so the next start will be slower: %w", err)
		}
		s.prune()
	case s.restamped:
		if entry := s.readCache(); entry.contract != nil && entry.edition == s.known.edition {
			_ = s.writeCache(entry.contract) // an old stamp or note costs only time
		}
	}
	return nil
}

func (s *Source) writeCache(encoded []byte) error {
	line, err := json.Marshal(header{s.known, uint(len(s.note))})
	if err != nil {
		return err
	}
	path := s.cachePath()
	data := slices.Concat(make([]byte, crc32.Size), line, []byte("\n"), s.note, encoded)
	binary.BigEndian.PutUint32(data, checksum(path, data[crc32.Size:]))

	if err := os.MkdirAll(s.CacheDir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(s.CacheDir, "*"+tempSuffix)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}

// prune does what it can: another server may be pruning too.
func (s *Source) prune() {
	listed, _ := os.ReadDir(s.CacheDir)
	var files []fs.FileInfo
	for _, file := range listed {
		info, err := file.Info()
		switch {
		case err != nil:
		case strings.HasSuffix(info.Name(), cacheSuffix):
			files = append(files, info)
		case strings.HasSuffix(info.Name(), tempSuffix) && time.Since(info.ModTime()) > abandonedAfter:
			_ = os.Remove(filepath.Join(s.CacheDir, info.Name()))
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(len(files), keptEntries):] {
		_ = os.Remove(filepath.Join(s.CacheDir, old.Name()))
	}
}
