//go:build linux

package systemtest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
	"warpath/internal/store/storetest"
)

func TestALockedJobHoldsUpNoOther(t *testing.T) {
	parallel(t)
	url := pgtest.URL(t)
	api, w := start(t, "serve", "--database-url", url, "--workers", "1"), newWitness(t, url)
	locked, other := api.submit(endless(1), "priority=100"), api.submit(endless(2), "priority=1")
	w.awaitSolved(locked)
	w.awaitSolved(other)

	unlock := storetest.Lock(t, w.db, locked)
	for range 3 {
		w.awaitWork(other)
	}
	unlock()
	w.awaitWork(locked)
	w.check(locked)
	t.Logf("work went on within %v", w.slowest)
}

func TestAFrozenWorkerHoldsUpNoOtherJob(t *testing.T) {
	parallel(t)
	url := pgtest.URL(t)
	api, w := start(t, "serve", "--database-url", url, "--workers", "1"), newWitness(t, url)
	frozen := start(t, "worker", "--database-url", url+"&application_name=frozen", "--workers", "1")
	ids := []job.ID{api.submit(endless(1), ""), api.submit(endless(2), "")}

	// A slow write keeps the worker in its transaction until the signal has reached it.
	pgtest.Exec(t, url, `
		CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.5); RETURN NEW; END';
		CREATE TRIGGER linger BEFORE UPDATE ON jobs FOR EACH ROW WHEN (current_setting('application_name') = 'frozen') EXECUTE FUNCTION linger()`)
	await(t, "the worker holds a job's lock", func() bool {
		return w.number(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`) > 0
	})
	require.NoError(t, frozen.cmd.Process.Signal(syscall.SIGSTOP))
	defer frozen.kill()
	for i, id := range ids {
		if w.number(`SELECT count(*) FROM (SELECT FROM jobs WHERE id = $1 FOR UPDATE SKIP LOCKED) free`, id) == 0 {
			w.awaitWork(ids[1-i])
		}
	}
	w.awaitWork(api.submit(endless(3), ""))
	t.Logf("work went on within %v", w.slowest)
	if long {
		await(t, "the frozen worker loses its lock", func() bool {
			return w.number(`SELECT count(*) FROM (SELECT FROM jobs FOR UPDATE SKIP LOCKED) free`) == 3
		})
		require.EqualValues(t, 1, w.number(`SELECT count(*) FROM workers WHERE seen_at > now() - interval '10 seconds'`))
	}
}

// Go reads the clock without the C library, so libfaketime moves only that of Postgres.
func TestTheDatabasesClockMayBeWrongAndMayStep(t *testing.T) {
	parallel(t)
	library := output(t, exec.Command(servicetest.Tool(t, "faketime"), "-f", "+0", "printenv", "LD_PRELOAD"))
	offset := filepath.Join(pgtest.Dir(t), "offset")
	require.NoError(t, os.Chmod(filepath.Dir(offset), 0o755))
	setClock := func(to string) {
		require.NoError(t, os.WriteFile(offset+".new", []byte(to), 0o644))
		require.NoError(t, os.Rename(offset+".new", offset))
	}
	setClock("-1h")
	dir := pgtest.Dir(t)
	serve := command(t, "serve", "--data-dir", dir, "--workers", "1")
	serve.Env = append(serve.Env, "LD_PRELOAD="+library, "FAKETIME_TIMESTAMP_FILE="+offset,
		"FAKETIME_CACHE_DURATION=1", "FAKETIME_DONT_FAKE_MONOTONIC=1", "FAKETIME_DISABLE_SHM=1")
	api := launch(t, serve).ready()
	w := newWitness(t, output(t, command(t, "db-url", "--data-dir", dir)))
	id := api.submit(endless(1), "time_limit=20m&stall_limit=20m")
	w.awaitSolved(id)

	for to, hours := range map[string]float64{"+2h": 2, "-3h": -3} {
		setClock(to)
		await(t, "the clock has stepped", func() bool {
			var ahead float64
			err := w.db.Pool().QueryRow(t.Context(), `SELECT extract(epoch FROM set_at - $1) / 3600 FROM schedule_clock`, time.Now()).Scan(&ahead)
			return err == nil && ahead > hours-0.1 && ahead < hours+0.1
		})
		w.awaitWork(id)
	}
	brief := api.submit(endless(2), "time_limit=1s")
	require.Equal(t, job.ReasonTimeLimit, storetest.Await(t, w.db, brief, "it finishes", finished).Reason)
	require.Contains(t, api.do(http.MethodGet, jobPath(id), nil).body, `"state":"running"`)
	api.stop()
	require.Contains(t, api.log.String(), "the database's clock differs")
}

func finished(j job.Job) bool { return j.State == job.Finished }
