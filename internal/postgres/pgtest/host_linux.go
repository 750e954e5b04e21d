package pgtest

import (
	"fmt"
	"os"
	"regexp"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// SmallDisk returns a folder on a file system of its own, which goes when the test
// ends. Without the right to mount one, the test is skipped.
func SmallDisk(t testing.TB, megabytes int) string {
	t.Helper()
	dir := Dir(t)
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprintf("size=%dm,mode=0755", megabytes)); err != nil {
		t.Skipf("a small disk cannot be mounted: %v", err)
	}
	t.Cleanup(func() { require.NoError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return dir
}

// FillDisk takes all the space of a SmallDisk but for some bytes, until free is called.
func FillDisk(t testing.TB, dir string, leave int64) (free func()) {
	t.Helper()
	file, err := os.CreateTemp(dir, "filler-")
	require.NoError(t, err)
	defer file.Close()
	var stat syscall.Statfs_t
	require.NoError(t, syscall.Statfs(dir, &stat))
	// Postgres may take a little meanwhile, so that the disk is full a little sooner.
	for left, block := int64(stat.Bavail)*stat.Bsize-leave, make([]byte, 64<<10); left > 0; left -= int64(len(block)) {
		if _, err := file.Write(block); err != nil {
			require.ErrorIs(t, err, syscall.ENOSPC)
			break
		}
	}
	return func() { require.NoError(t, os.Remove(file.Name())) }
}

// RemoveSharedMemory removes the files of shared memory that the processes of one
// server have mapped, as systemd does when their user logs out. It touches no other
// server's, and skips the test if this one has none that a new connection needs.
func RemoveSharedMemory(t testing.TB, url string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	maps, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", conn.PgConn().PID()))
	if os.IsPermission(err) {
		t.Skipf("the server's shared memory cannot be found: %v", err)
	}
	require.NoError(t, err)
	files := regexp.MustCompile(`(?m)/dev/shm/PostgreSQL\.\d+$`).FindAllString(string(maps), -1)
	if len(files) < 2 { // the first is inherited
		t.Skip("this Postgres opens no file of shared memory for a connection")
	}
	for _, file := range files {
		require.NoError(t, os.Remove(file))
	}
}
