package cmdline

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"
)

// Cores is the default number of workers. It is Go's own count, which follows a
// container's CPU limit, but which never goes below two for that.
func Cores() int {
	procs := runtime.GOMAXPROCS(0)
	if procs == 2 && os.Getenv("GOMAXPROCS") == "" && limitedToOneCore(os.DirFS("/")) {
		return 1
	}
	return procs
}

// limitedToOneCore reads the limit of this process's control group, in version 2 of Linux's cgroups.
func limitedToOneCore(root fs.FS) bool {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // without these files there is no limit
	_, group, _ := strings.Cut(string(groups), "0::")
	limit, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", strings.TrimSpace(group), "cpu.max"))
	var quota, period int
	_, err := fmt.Sscan(string(limit), &quota, &period)
	return err == nil && quota <= period
}
