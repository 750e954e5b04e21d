//go:build linux

package systemtest

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func TestAFleetStartsAtOnceAndWorkersComeAndGo(t *testing.T) {
	parallel(t)
	url := pgtest.URL(t)
	apiArgs, workerArgs := []string{"serve", "--database-url", url, "--workers", "0"}, []string{"worker", "--database-url", url, "--workers", "1"}
	var fleet []*process
	for _, args := range [][]string{apiArgs, apiArgs, workerArgs, workerArgs} {
		fleet = append(fleet, launch(t, command(t, args...)))
	}
	for _, p := range fleet {
		p.ready()
	}
	w := newWitness(t, url)
	id := fleet[0].submit(endless(1), "")
	searches := func(p *process) {
		await(t, "a worker takes part", func() bool { return p.metric("warpath_attempts_total") > 0 })
	}
	for _, p := range fleet[2:] {
		searches(p)
	}
	w.awaitSolved(id)
	fleet[1].get(jobPath(id, "solutions"))

	fleet[2].stop()
	w.awaitWork(id)
	fleet[3].stop()
	w.check(id)
	searches(start(t, workerArgs...))
	w.awaitWork(id)
	w.check(id)

	submitted := time.Now()
	storetest.Await(t, w.db, fleet[1].submit(endless(2), ""), "a new job gets work beside the old", func(j job.Job) bool { return j.Attempts > 0 })
	if long {
		require.Less(t, time.Since(submitted), 2*time.Second)
	}
}

// Two jobs have the same deals in opposite orders, and a third that is stopped watches their records.
func TestKilledWorkersLeaveTheRecordsWhole(t *testing.T) {
	parallel(t)
	url := pgtest.URL(t)
	w, deals := newWitness(t, url), storetest.Deals(war.Recipe{Cases: 60, Cards: 200, Seed: 1})
	var ids []job.ID
	for _, paused := range []bool{false, false, true} {
		slices.Reverse(deals)
		j, _, err := w.db.Submit(t.Context(), job.Submission{Deals: deals, Options: job.Options{Objective: job.Total, Reuse: new(false), Paused: &paused}})
		require.NoError(t, err)
		ids = append(ids, j.ID)
	}
	// A slow write keeps a worker in its transaction, with some records written, until it is killed.
	pgtest.Exec(t, url, `
		CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.02); RETURN NEW; END';
		CREATE TRIGGER linger BEFORE INSERT ON records FOR EACH ROW EXECUTE FUNCTION linger()`)
	var last []job.CaseSummary
	for range 3 {
		worker := start(t, "worker", "--database-url", url, "--workers", "2")
		w.awaitWork(ids[0])
		await(t, "the worker is writing records", func() bool {
			return w.number(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`) > 0
		})
		worker.kill()
		require.NotContains(t, worker.log.String(), "deadlock")
		for _, id := range ids {
			w.check(id)
		}
		cases, _, err := w.db.Cases(t.Context(), ids[2], store.CaseQuery{})
		require.NoError(t, err)
		for i, was := range last {
			require.LessOrEqual(t, cases[i].Record.Badness(), was.Record.Badness())
			require.GreaterOrEqual(t, cases[i].Record.LowerBound, was.Record.LowerBound)
		}
		last = cases
	}
}
