package embedded

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTheLogKeepsTheCauseAndStaysSmall(t *testing.T) {
	path := filepath.Join(t.TempDir(), "postgres.log")
	log, err := openServerLog(path)
	require.NoError(t, err)
	for _, entry := range []string{
		`PANIC:  could not write to file "pg_wal/xlogtemp.7": No space left on device`,
		`FATAL:  the database system is in recovery mode`,
		`DETAIL:  Failing row contains (FATAL:  a job's name).`,
	} {
		fmt.Fprintln(log.pipe, "2026-01-02 03:04:05.678 UTC [7]", entry)
	}
	fmt.Fprint(log.pipe, strings.Repeat("LOG:  "+strings.Repeat("x", 1<<16)+"\n", 3*maxLogMegabytes*megabyte>>16))
	log.close()

	require.Equal(t, `PANIC: could not write to file "pg_wal/xlogtemp.7": No space left on device`, log.lastFatal())
	require.True(t, log.outOfSpace.Load())
	var files []string
	require.Eventually(t, func() bool {
		files, _ = filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
		return len(files) == 2
	}, time.Minute, 10*time.Millisecond, "one old log is kept")
	for _, file := range files {
		info, err := os.Stat(file)
		require.NoError(t, err)
		require.LessOrEqual(t, info.Size(), int64(maxLogMegabytes*megabyte))
	}
}
