//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// copyOwner gives a new file the group and the owner of an old one, as far as this user may.
func copyOwner(file *os.File, old fs.FileInfo) {
	stat := old.Sys().(*syscall.Stat_t)
	_ = file.Chown(-1, int(stat.Gid))
	_ = file.Chown(int(stat.Uid), -1)
}

// isPinned reports whether a sticky folder, such as /tmp, keeps this user from replacing a file.
func isPinned(path string, file fs.FileInfo) bool {
	user := os.Geteuid()
	owns := func(info fs.FileInfo) bool { return user == 0 || int(info.Sys().(*syscall.Stat_t).Uid) == user }
	folder, err := os.Stat(filepath.Dir(path))
	return err == nil && folder.Mode()&fs.ModeSticky != 0 && !owns(file) && !owns(folder)
}
