//go:build linux

package systemtest

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

// stopTogether sends SIGTERM to serve and to every process of its Postgres, as systemd
// does by default. It sees that both stop cleanly, and returns Postgres's log.
func stopTogether(t *testing.T, serve *process, dir string) string {
	t.Helper()
	for _, pid := range append([]int{serve.cmd.Process.Pid}, postgresPIDs(t, dir)...) {
		_ = syscall.Kill(pid, syscall.SIGTERM) // a child may have gone by itself
	}
	serve.awaitCleanEnd()
	require.NotRegexp(t, "terminating connection|starting it again|without word|could not be stored", serve.log.String())
	require.NoFileExists(t, filepath.Join(dir, "postgres", "postmaster.pid"))
	log, err := os.ReadFile(filepath.Join(dir, "postgres.log"))
	require.NoError(t, err)
	require.Regexp(t, "database system is shut down\n$", string(log))
	return string(log)
}

func TestSIGTERMToServeAndItsPostgresTogether(t *testing.T) {
	parallel(t)
	dir := pgtest.Dir(t)
	serve := start(t, "serve", "--data-dir", dir, "--workers", "1")
	url := output(t, command(t, "db-url", "--data-dir", dir))
	require.NotRegexp(t, "(?s)ready to accept.*ready to accept", stopTogether(t, serve, dir), "with nothing to store, Postgres stays down")

	// A trigger holds up the first batch, so that it is certain to be unstored when the signal comes.
	serve = start(t, "serve", "--data-dir", dir, "--workers", "1")
	pgtest.Exec(t, url, `
		CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF pg_postmaster_start_time() = TG_ARGV[0]::timestamptz THEN PERFORM pg_sleep(60); END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER hold BEFORE UPDATE OF length ON cases FOR EACH ROW
			EXECUTE FUNCTION hold('`+ask(t, url, `SELECT pg_postmaster_start_time()::text`)+`')`)
	id := serve.submit(endless(1), "")
	await(t, "a batch is on its way", func() bool {
		return ask(t, url, `SELECT count(*)::text FROM pg_stat_activity WHERE wait_event = 'PgSleep'`) != "0"
	})
	stopTogether(t, serve, dir)

	start(t, "serve", "--data-dir", dir, "--workers", "0")
	w := newWitness(t, url)
	w.check(id)
	stored, err := w.db.Job(t.Context(), id)
	require.NoError(t, err)
	require.Positive(t, stored.Solved)
}
