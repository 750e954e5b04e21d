package embedded_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/embedded"
	"warpath/internal/postgres/pgtest"
)

func awaitAnswer(t *testing.T, url, sql, want string) {
	t.Helper()
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		got := ask(t, url, sql)
		if got == want {
			return
		}
		require.Less(t, time.Since(start), time.Minute, "%s still gives %s", sql, got)
	}
}

func TestAServerThatTakesNoConnectionsIsHealed(t *testing.T) {
	t.Parallel()
	dir := pgtest.Dir(t)
	running(t, dir, func(url string) {
		const hello = `SELECT 'hello'`
		require.NoError(t, os.RemoveAll(filepath.Join(dir, "run")))
		awaitAnswer(t, url, hello, "hello")
		before := serverPID(t, dir)
		pgtest.RemoveSharedMemory(t, url)
		awaitAnswer(t, url, hello, "hello")
		require.NotEqual(t, before, serverPID(t, dir))

		t.Log("A refusal that no restart would cure is named, and left alone.")
		pgtest.Exec(t, strings.Replace(url, "/warpath?", "/postgres?", 1), `ALTER DATABASE warpath ALLOW_CONNECTIONS false`)
		_, err := embedded.URL(t.Context(), dir)
		require.ErrorContains(t, err, "warpath is running in "+dir)
		require.ErrorContains(t, err, "not currently accepting connections")
	})
}

func TestWhatAPowerCutLeavesIsClearedUp(t *testing.T) {
	t.Parallel()
	dir, other := pgtest.Dir(t), pgtest.Dir(t)
	running(t, other, func(string) {
		running(t, dir, func(string) {})
		// After a reboot, another Postgres of the same account may have the old number.
		for _, text := range []string{"", fmt.Sprintln(serverPID(t, other))} {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "run", ".s.PGSQL.5432.lock"), []byte(text), 0o644))
			require.NoError(t, os.WriteFile(pidFile(dir), []byte(text), 0o644))
			running(t, dir, func(url string) { require.Equal(t, "up", ask(t, url, `SELECT 'up'`)) })
		}
		require.NoError(t, syscall.Kill(serverPID(t, other), 0), "the other server is left alone")
	})
}

func TestAFailedStartQuotesPostgres(t *testing.T) {
	t.Parallel()
	dir := pgtest.Dir(t)
	running(t, dir, func(string) {})
	require.NoError(t, os.Remove(filepath.Join(dir, "postgres", "pg_hba.conf")))
	_, err := embedded.Start(t.Context(), embedded.Config{Dir: dir, NoSync: true})
	require.ErrorContains(t, err, "FATAL: could not load")
}

// The umask is the whole process's, so this test runs alone.
func TestAStrictUmaskDoesNoHarm(t *testing.T) {
	parent := pgtest.Dir(t)
	require.NoError(t, os.Chmod(parent, 0o755))
	defer syscall.Umask(syscall.Umask(0o077))
	running(t, filepath.Join(parent, "a", "b", "data"), func(url string) { require.Equal(t, "up", ask(t, url, `SELECT 'up'`)) })
}

func TestARefusalThatLastsIsLogged(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "log")
	log, err := os.Create(path)
	require.NoError(t, err)
	defer log.Close()
	db, err := embedded.Start(t.Context(), embedded.Config{Dir: pgtest.Dir(t), NoSync: true, Log: slog.New(slog.NewTextHandler(log, nil))})
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Stop()) }()
	pgtest.Exec(t, strings.Replace(db.URL(), "/warpath?", "/postgres?", 1), `ALTER DATABASE warpath ALLOW_CONNECTIONS false`)
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(path)
		return strings.Contains(string(text), "takes no new connection") && strings.Contains(string(text), "not currently accepting")
	}, time.Minute, 50*time.Millisecond)
}

func TestAStartThatCannotConnectSaysWhy(t *testing.T) {
	t.Parallel()
	dir := pgtest.Dir(t)
	running(t, dir, func(url string) { pgtest.Exec(t, url, `ALTER SYSTEM SET pre_auth_delay = 6`) })
	_, err := embedded.Start(t.Context(), embedded.Config{Dir: dir, NoSync: true})
	require.ErrorContains(t, err, "running, but takes no connection")
}
