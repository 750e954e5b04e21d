//go:build linux

package systemtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
)

func TestAFleetStartsAtOnceAndWorkersComeAndGo(t *testing.T) {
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
