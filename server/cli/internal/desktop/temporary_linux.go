package desktop

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// createTemporary creates a private file that is at path only after giveName, so that
// a process killed while it writes a token leaves nothing behind.
func createTemporary(path string) (file *os.File, giveName func() error, err error) {
	fd, err := unix.Open(filepath.Dir(path), unix.O_TMPFILE|unix.O_WRONLY|unix.O_CLOEXEC, uint32(private))
	if err != nil {
		return createNamed(path) // as on NFS
	}
	byNumber := fmt.Sprintf("/proc/self/fd/%d", fd)
	giveName = func() error {
		return unix.Linkat(unix.AT_FDCWD, byNumber, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
	}
	return os.NewFile(uintptr(fd), byNumber), giveName, nil
}
