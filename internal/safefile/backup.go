package safefile

import (
	"fmt"
	"io"
	"os"
)

// Backup copies a file to FILE~, with its mode, and returns that name. An earlier
// FILE~ is not lost: it becomes FILE.~1~, or takes the next number that is free.
func Backup(path string) (string, error) {
	old, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer old.Close()
	info, err := old.Stat()
	if err != nil {
		return "", err
	}
	name := path + "~"
	for n := 1; exists(name); n++ {
		if free := fmt.Sprintf("%s.~%d~", path, n); !exists(free) {
			if err := os.Rename(name, free); err != nil {
				return "", err
			}
		}
	}
	// An empty file first, whose mode and owner Write then keeps.
	backup, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return "", err
	}
	copyOwner(backup, info)
	if err := backup.Close(); err != nil {
		return "", err
	}
	return name, Write(name, func(w io.Writer) error {
		_, err := io.Copy(w, old)
		return err
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
