//go:build linux

package systemtest

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

// restarted matches the log of a Postgres that was started twice.
const restarted = "(?s)ready to accept.*ready to accept"

// stopTogether sends SIGTERM to serve and to every process of its Postgres, as systemd
// does by default. It sees that both stop cleanly, and that Postgres stays down.
func stopTogether(t *testing.T, serve *process, dir string) {
	t.Helper()
	stopWithPostgres(t, serve, dir, serve.cmd.Process.Pid)
}

// stopWithPostgres is stopTogether, but signals only the given processes before Postgres's.
func stopWithPostgres(t *testing.T, serve *process, dir string, first ...int) {
	t.Helper()
	for _, pid := range append(first, postgresPIDs(t, dir)...) {
		_ = syscall.Kill(pid, syscall.SIGTERM) // a child may have gone by itself
	}
	serve.awaitCleanEnd()
	require.NotRegexp(t, "level=(WARN|ERROR)", serve.log.String())
	require.NoFileExists(t, filepath.Join(dir, "postgres", "postmaster.pid"))
	log, err := os.ReadFile(filepath.Join(dir, "postgres.log"))
	require.NoError(t, err)
	require.Regexp(t, "database system is shut down\n$", string(log))
	require.NotRegexp(t, restarted, string(log))
}

func TestSIGTERMToServeAndItsPostgresTogether(t *testing.T) {
	parallel(t)
	dir := pgtest.Dir(t)
	serve := start(t, "serve", "--data-dir", dir, "--workers", "1")
	url := output(t, command(t, "db-url", "--data-dir", dir))
	stopTogether(t, serve, dir)
	unsaved := filepath.Join(dir, "unsaved")
	require.NoDirExists(t, unsaved)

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

	// A file whose game does not replay stores nothing, and stays.
	files, _ := filepath.Glob(filepath.Join(unsaved, "*"))
	require.Len(t, files, 1)
	whole, err := os.ReadFile(files[0])
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(files[0], regexp.MustCompile(`"Moves":"\d+`).ReplaceAll(whole, []byte(`"Moves":"0`)), 0o600))
	serve = start(t, "serve", "--data-dir", dir, "--workers", "0")
	require.Equal(t, "0", ask(t, url, `SELECT count(*)::text FROM records`))
	serve.stop()
	require.Contains(t, serve.log.String(), files[0]+": case ")
	require.FileExists(t, files[0])

	require.NoError(t, os.WriteFile(files[0], whole, 0o600))
	start(t, "serve", "--data-dir", dir, "--workers", "0")
	require.NoFileExists(t, files[0])
	w := newWitness(t, url)
	w.check(id)
	stored, err := w.db.Job(t.Context(), id)
	require.NoError(t, err)
	require.Positive(t, stored.Solved)
	require.Equal(t, bytes.Count(whole, []byte(`"Moves"`)), stored.Solved)
}

func TestSIGTERMReachesPostgresAMomentAfterServe(t *testing.T) {
	parallel(t)
	dir := pgtest.Dir(t)
	serve := start(t, "serve", "--data-dir", dir, "--workers", "1")
	w := newWitness(t, output(t, command(t, "db-url", "--data-dir", dir)))
	await(t, "it leads the queue", func() bool { return w.number(`SELECT count(*) FROM river_leader`) == 1 })

	// A lock holds up the queue's goodbye, so that Postgres is certain to go in the middle of it.
	gate, err := w.db.Pool().Begin(t.Context())
	require.NoError(t, err)
	defer gate.Rollback(t.Context()) //nolint:errcheck // its session has been ended
	_, err = gate.Exec(t.Context(), `LOCK TABLE river_leader`)
	require.NoError(t, err)
	require.NoError(t, serve.cmd.Process.Signal(syscall.SIGTERM))
	await(t, "the goodbye has begun", func() bool { return w.number(`SELECT count(*) FROM pg_locks WHERE NOT granted`) > 0 })
	stopWithPostgres(t, serve, dir)
}
