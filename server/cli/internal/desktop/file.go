package desktop

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

const (
	backupSuffix = ".zero-mcp.bak"
	// Only the holder of the lock writes, so one temporary name serves, and the next holder knows what to clear.
	temporarySuffix = ".zero-mcp.tmp"
	private         = fs.FileMode(0o600)
)

// A configFile is a config as it was read.
type configFile struct {
	path   string
	target string // path, with links followed
	linked bool
	exists bool
	mode   fs.FileMode
	text   string
}

func readConfig(path string) (configFile, error) {
	f := configFile{path: path, target: path, mode: private}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return f, err
	case !info.Mode().IsRegular():
		return f, fmt.Errorf("%s is not a regular file", path)
	default:
		data, err := os.ReadFile(path)
		if err != nil {
			return f, err
		}
		f.exists = true
		f.mode = info.Mode().Perm()
		f.text = string(data)
	}
	if _, err := os.Readlink(path); err != nil {
		return f, nil //nolint:nilerr // not a link
	}
	f.linked = true
	f.target, err = filepath.EvalSymlinks(path)
	if err != nil {
		return f, fmt.Errorf("%s is a broken link: %w", path, err)
	}
	return f, nil
}

// save replaces the config with text, after a backup. If secret, only the user can read the result.
func (f configFile) save(text string, secret bool) (Change, error) {
	change := Change{Path: f.path}
	if text == f.text {
		if !secret {
			return change, nil
		}
		var err error
		change.Changed, err = makePrivate(f.target)
		return change, err
	}
	if f.mode&0o200 == 0 {
		return change, errors.New("it is read-only")
	}
	if f.exists {
		// Any server's entry may hold a secret. The backup stays beside the link, if there is
		// one, and so out of a repository of dotfiles.
		change.Backup = f.path + backupSuffix
		backup := replacement{text: f.text, secret: true, temporary: f.path + temporarySuffix}
		if err := backup.replace(change.Backup); err != nil {
			return change, err
		}
	}
	change.Changed = true
	return change, replacement{
		text:      text,
		mode:      f.mode,
		secret:    secret,
		temporary: f.target + temporarySuffix,
		lastCheck: f.checkUnchanged,
	}.replace(f.target)
}

// clearTemporary removes what a killed process left behind. The caller holds the lock.
func (f configFile) clearTemporary() {
	// There is seldom one, and one that stays makes the next write fail with the cause.
	_ = os.Remove(f.path + temporarySuffix)
	_ = os.Remove(f.target + temporarySuffix)
}

// checkUnchanged keeps us from undoing a write by the client, which may be running.
func (f configFile) checkUnchanged() error {
	now, err := readConfig(f.path)
	if err == nil && now.text != f.text {
		return errors.New("another program is changing it")
	}
	return err
}

// A replacement is the next content of a file.
type replacement struct {
	text      string
	secret    bool        // only the user may read it
	mode      fs.FileMode // unless it is secret
	temporary string      // its name on the way
	lastCheck func() error
}

// replace puts the content at path whole, or not at all. Unlike atomic.WriteFile, it
// settles who can read the file before any content is in it.
func (r replacement) replace(path string) error {
	file, giveName, err := createTemporary(r.temporary)
	if err != nil {
		return err
	}
	defer func() {
		// After a success it is closed and gone.
		_ = file.Close()
		_ = os.Remove(r.temporary)
	}()
	if r.secret {
		_, err = makePrivate(file.Name())
	} else {
		err = file.Chmod(r.mode)
	}
	if err != nil {
		return err
	}
	if _, err := file.WriteString(r.text); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if r.lastCheck != nil {
		if err := r.lastCheck(); err != nil {
			return err
		}
	}
	if err := errors.Join(giveName(), file.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(r.temporary, path)
}

// createNamed is createTemporary for a system that cannot make a file without a name.
func createNamed(path string) (file *os.File, giveName func() error, err error) {
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, private)
	return file, func() error { return nil }, err
}
