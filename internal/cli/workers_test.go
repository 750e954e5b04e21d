package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

func TestAJobWithNoWorkerSaysSo(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	s := startService(t, "serve", "--database-url", database, "--workers", "0")
	require.JSONEq(t, `{"workers": []}`, s.ask(t, "", "workers", "--json"))
	submit := inBackground(t, "submit", fileHolding(t, "deals.txt", clientDeals), "--wait", "--server", s.url)
	submit.await(t, "There is no worker, so the job makes no progress. Start one with 'warpath worker', or give 'warpath serve' more --workers.")
	require.Equal(t, "There is no worker, so the job makes no progress. Start one with 'warpath worker', or give 'warpath serve' more --workers."+"\n", s.try(t, "", "status", "deals.txt").stderr)

	worker := startService(t, "worker", "--database-url", database, "--workers", "1")
	<-submit.done
	require.Zero(t, submit.result.status, submit.result.stderr)
	var list api.WorkerList
	require.Eventually(t, func() bool {
		return json.Unmarshal([]byte(s.try(t, "", "workers", "--json").stdout), &list) == nil && len(list.Workers) == 1
	}, servicetest.Patience, servicetest.Tick)
	listed := list.Workers[0]
	require.Equal(t, strings.Fields(warpath(t, "", "version").stdout)[1], listed.Version+",")
	require.Regexp(t, `^ID .*\n`+shortID(listed.ID)+` +\S+ +1 +`+listed.Kernel+` .*\n$`, s.ask(t, "", "workers"))
	endless := s.submit(t, warpath(t, "", "generate", "--cases", "1", "--cards", "200").stdout)
	require.Empty(t, s.try(t, "", "status", endless).stderr)

	worker.stop()
	require.Contains(t, s.try(t, "", "workers").stderr, "No worker")
	require.Empty(t, s.try(t, "", "status", "deals.txt").stderr, "a finished job needs none")
}
