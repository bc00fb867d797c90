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
	private      = fs.FileMode(0o600)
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
		f.exists, f.mode, f.text = true, info.Mode().Perm(), string(data)
	}
	if _, err := os.Readlink(path); err != nil {
		return f, nil //nolint:nilerr // not a link
	}
	f.linked = true
	if f.target, err = filepath.EvalSymlinks(path); err != nil {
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
	if err := os.MkdirAll(filepath.Dir(f.target), 0o700); err != nil {
		return change, err
	}
	if f.exists {
		// Any server's entry may hold a secret. The backup stays beside the link, if there is
		// one, and so out of a repository of dotfiles.
		change.Backup = f.path + backupSuffix
		if err := replaceFile(change.Backup, f.text, private, true, nil); err != nil {
			return change, err
		}
	}
	change.Changed = true
	return change, replaceFile(f.target, text, f.mode, secret, f.checkUnchanged)
}

// checkUnchanged keeps us from undoing a write by the client, which may be running.
func (f configFile) checkUnchanged() error {
	now, err := readConfig(f.path)
	if err == nil && now.text != f.text {
		return errors.New("another program is changing it")
	}
	return err
}

// replaceFile writes a temporary file and, unless lastCheck fails, renames it to path. Unlike
// atomic.WriteFile, it settles who can read the file before any content is in it.
func replaceFile(path, text string, mode fs.FileMode, secret bool, lastCheck func() error) error {
	tmp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	defer func() { _, _ = tmp.Close(), os.Remove(tmp.Name()) }()
	if secret {
		_, err = makePrivate(tmp.Name())
	} else {
		err = tmp.Chmod(mode)
	}
	if err != nil {
		return err
	}
	if _, err := tmp.WriteString(text); err != nil {
		return err
	}
	if err := errors.Join(tmp.Sync(), tmp.Close()); err != nil {
		return err
	}
	if lastCheck != nil {
		if err := lastCheck(); err != nil {
			return err
		}
	}
	return atomic.ReplaceFile(tmp.Name(), path)
}
