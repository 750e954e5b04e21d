//go:build linux

package systemtest

import (
	"net/http"
	neturl "net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func TestStopAndStartAgain(t *testing.T) {
	parallel(t)
	t.Run("as root", func(t *testing.T) {
		if os.Geteuid() != 0 {
			t.Skip("the tests are not run by root")
		}
		dir := pgtest.Dir(t)
		stopAndStart(t, func(args ...string) *exec.Cmd { return command(t, append(args, "--data-dir", dir)...) })
	})
	t.Run("as an ordinary user, in the default folder", func(t *testing.T) {
		home := pgtest.Dir(t)
		user := ordinaryUser()
		if user != nil {
			require.NoError(t, os.Chown(home, int(user.Uid), int(user.Gid)))
		}
		stopAndStart(t, func(args ...string) *exec.Cmd {
			cmd := command(t, args...)
			cmd.Env, cmd.SysProcAttr.Credential = append(cmd.Env, "HOME="+home, "XDG_DATA_HOME="), user
			return cmd
		})
		require.FileExists(t, filepath.Join(home, ".local/share/warpath/postgres/PG_VERSION"))
		require.NoFileExists(t, filepath.Join(home, ".local/share/warpath/postgres/postmaster.pid"))
	})
}

func stopAndStart(t *testing.T, warpath func(args ...string) *exec.Cmd) {
	first := launch(t, warpath("serve", "--workers", "1")).ready()
	w := newWitness(t, output(t, warpath("db-url")))
	done, going := first.submit(endless(1), "time_limit=1ms"), first.submit(endless(2), "")
	storetest.Await(t, w.db, done, "it finishes", finished)
	solutions := first.get(jobPath(done, "solutions"))
	w.awaitSolved(going)

	refusal, err := warpath("serve", "--listen", "127.0.0.1:0").CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(refusal), "in use by another warpath")

	w.check(going)
	first.stop()
	require.NotRegexp(t, "WARN|ERROR", first.log.String())

	second := launch(t, warpath("serve", "--workers", "1")).ready()
	require.Equal(t, solutions, second.get(jobPath(done, "solutions")))
	w.awaitWork(going)
	w.check(going)
	second.stop()
}

// openDump serves a released schema's dump with no workers, audits its jobs and returns them by name.
func openDump(t *testing.T, path string) (url string, api *process, w *witness, named map[string]job.Job) {
	dump, err := os.ReadFile(path)
	require.NoError(t, err)
	url = pgtest.URL(t)
	pgtest.Exec(t, url, string(dump))
	api, w, named = start(t, "serve", "--database-url", url, "--workers", "0"), newWitness(t, url), map[string]job.Job{}
	jobs, _, err := w.db.Jobs(t.Context(), store.JobQuery{})
	require.NoError(t, err)
	for _, j := range jobs {
		named[j.Name] = j
		w.check(j.ID)
	}
	return url, api, w, named
}

// TestDataOfTheFirstSchemaOpens must pass for ever. See testdata/README.md.
func TestDataOfTheFirstSchemaOpens(t *testing.T) {
	parallel(t)
	url, api, w, jobs := openDump(t, "testdata/schema1.sql")
	states, named := map[string]string{}, map[string]job.ID{}
	for name, j := range jobs {
		states[name], named[name] = string(j.State)+" "+string(j.Reason), j.ID
		require.Equal(t, j.WithDefaults(), j.Options)
	}
	require.Equal(t, map[string]string{
		"proven": "finished optimal", "timed": "finished time_limit", "stalled": "finished stall_limit", "aimed": "finished target",
		"stopped": "stopped ", "running": "running ", "unsolved": "running ",
	}, states)

	// The stored cards, the digests behind reuse and the keys' fingerprints all mean what they did.
	timed := war.Recipe{Cases: 2, Cards: 150, Seed: 2}
	require.Equal(t, string(testSet(t, timed)), api.get(jobPath(named["timed"], "deals")))
	reused := api.submit(timed, "")
	require.Equal(t, api.get(jobPath(named["timed"], "solutions")), api.get(jobPath(reused, "solutions")))
	again, _, err := w.db.Submit(t.Context(), job.Submission{
		Key: "old key", Options: job.Options{Name: "unsolved"}, Deals: storetest.Deals(war.Recipe{Cases: 2, Cards: 150, Seed: 7}),
	})
	require.NoError(t, err)
	require.Equal(t, named["unsolved"], again.ID)

	require.Equal(t, http.StatusOK, api.do(http.MethodPost, jobPath(named["stopped"], "resume"), nil).status)
	start(t, "worker", "--database-url", url, "--workers", "2")
	for _, name := range []string{"running", "unsolved", "stopped"} {
		w.awaitWork(named[name])
		w.check(named[name])
	}
}

// TestDataOfTheSecondSchemaOpens must pass for ever, too.
func TestDataOfTheSecondSchemaOpens(t *testing.T) {
	parallel(t)
	url, api, w, jobs := openDump(t, "testdata/schema2.sql")
	require.Len(t, jobs, 4)
	running := jobs["Größe"]
	options := job.Options{Name: "Größe", Strategy: "auto", Objective: job.Total, Priority: 30, Limits: job.Limits{TimeLimit: time.Hour}}
	require.Equal(t, options, running.Options)
	require.Equal(t, job.Proofs, jobs["proofs"].Objective)
	require.EqualValues(t, "CDHS", jobs["pack"].Suits)
	require.Contains(t, api.get(jobPath(jobs["imported"].ID, "cases/1")), `"found_by":"laptop"`)
	require.Contains(t, api.get("/v1/jobs?owner=ops&q="+neturl.QueryEscape("GRÖ")), running.ID.String())

	again, _, err := w.db.Submit(t.Context(), job.Submission{
		Key: "old key", Owner: "ops", Options: options, Deals: storetest.Deals(war.Recipe{Cases: 2, Cards: 150, Seed: 3}),
	})
	require.NoError(t, err)
	require.Equal(t, running.ID, again.ID)
	start(t, "worker", "--database-url", url, "--workers", "1")
	w.awaitWork(running.ID)
	w.check(running.ID)
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	parallel(t)
	url := pgtest.URL(t)
	storetest.Open(t, url)
	pgtest.Exec(t, url, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	said, err := command(t, "worker", "--database-url", url).CombinedOutput()
	require.EqualError(t, err, "exit status 1")
	require.Contains(t, string(said), "the database is newer than this program: its schema has version 9999")
}
