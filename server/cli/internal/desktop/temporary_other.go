//go:build !linux

package desktop

import "os"

// createTemporary creates a private file at path.
func createTemporary(path string) (file *os.File, giveName func() error, err error) {
	return createNamed(path)
}
