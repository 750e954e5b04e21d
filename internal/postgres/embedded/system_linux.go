package embedded

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// endWithParent has the kernel shut a child down if warpath is killed.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }

// commandLine returns a process's arguments, or "" if it is not alive.
func commandLine(pid int) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return strings.ReplaceAll(string(text), "\x00", " ")
}

// worksElsewhere reports whether a Postgres process is known to belong to another
// cluster. Each has its cluster as its working directory.
func worksElsewhere(pid int, cluster string) bool {
	theirs, err := os.Stat(fmt.Sprintf("/proc/%d/cwd", pid))
	ours, ourErr := os.Stat(cluster)
	return err == nil && ourErr == nil && !os.SameFile(theirs, ours)
}

// allocate makes an empty file take up space, without writing it if it can.
func allocate(file *os.File, size int64) error {
	if syscall.Fallocate(int(file.Fd()), 0, 0, size) == nil {
		return nil
	}
	return fill(file, size)
}
