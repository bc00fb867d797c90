//go:build !windows

package desktop

import "os"

// makePrivate takes away everyone else's access to a file, and reports whether anyone had any.
func makePrivate(path string) (changed bool, err error) {
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm()&0o077 == 0 {
		return false, err
	}
	return true, os.Chmod(path, info.Mode().Perm()&private)
}
