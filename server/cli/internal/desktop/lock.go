package desktop

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockSuffix = ".zero-mcp.lock"
	lockWait   = 20 * time.Second
	lockRetry  = 10 * time.Millisecond
	// deletionWait is how long Windows may refuse to open a file that is being deleted.
	deletionWait = time.Second
)

// lock waits for the turn to edit a config. The system takes it back from a process that is killed.
func lock(config string) (unlock func(), err error) {
	path := config + lockSuffix
	start := time.Now()
	var refused time.Duration
	for time.Since(start) < lockWait {
		file := flock.New(path)
		held, err := file.TryLock()
		switch {
		case held && stillNamed(file):
			return func() { release(file) }, nil
		case held:
			_ = file.Unlock() // the last holder removed this file
		case mayBeDeletion(err) && refused < deletionWait:
			refused += lockRetry
		case err != nil:
			return nil, err
		}
		time.Sleep(lockRetry)
	}
	return nil, errors.New("another zero-mcp is changing it")
}

func mayBeDeletion(err error) bool {
	return runtime.GOOS == "windows" && err != nil && !errors.Is(err, fs.ErrNotExist)
}

func stillNamed(file *flock.Flock) bool {
	opened, errOpened := file.Stat()
	named, errNamed := os.Stat(file.Path())
	return errOpened == nil && errNamed == nil && os.SameFile(opened, named)
}

// release removes the lock's file where nobody can come to hold it unaware. An empty file that stays does no harm.
func release(file *flock.Flock) {
	if runtime.GOOS == "windows" {
		_ = file.Unlock()
		_ = os.Remove(file.Path()) // it fails if another process has the file open
		return
	}
	_ = os.Remove(file.Path())
	_ = file.Unlock()
}
