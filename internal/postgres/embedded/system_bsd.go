//go:build unix && !linux

package embedded

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// endWithParent can do nothing here, so a killed warpath's server runs until the next start.
func endWithParent(*syscall.SysProcAttr) {}

// commandLine returns a process's arguments, or "" if it is not alive.
func commandLine(pid int) string {
	text, _ := exec.Command("/bin/ps", "-ww", "-o", "command=", "-p", strconv.Itoa(pid)).Output()
	return string(text)
}

// worksElsewhere cannot tell here whether a Postgres process belongs to another cluster.
func worksElsewhere(int, string) bool { return false }

// allocate makes an empty file take up space.
func allocate(file *os.File, size int64) error { return fill(file, size) }
