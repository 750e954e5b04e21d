//go:build linux

package systemtest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
)

// healLimit is how soon the embedded database must be back after a fault of its host.
const healLimit = 15 * time.Second

func onlyLong(t *testing.T) {
	t.Helper()
	if !long {
		t.Skip("set WARPATH_LONG=1 to run it")
	}
}

// generate asks for a job of generated deals.
func (p *process) generate(cases, cards int) reply {
	recipe := fmt.Sprintf(`{"generate": {"cases": %d, "cards": %d, "seed": 1}}`, cases, cards)
	return p.do(http.MethodPost, "/v1/jobs", strings.NewReader(recipe))
}

// awaitStatus repeats a request until it gets a status, which must come within a limit.
func awaitStatus(t *testing.T, what string, limit time.Duration, status int, request func() reply) (last reply) {
	t.Helper()
	start := time.Now()
	for last = request(); last.status != status; last = request() {
		require.Less(t, time.Since(start), limit, "waiting until %s: %d %s", what, last.status, last.body)
		time.Sleep(100 * time.Millisecond)
	}
	t.Logf("%s after %v", what, time.Since(start).Round(100*time.Millisecond))
	return last
}

func TestASmallDisk(t *testing.T) {
	onlyLong(t)
	dir := pgtest.SmallDisk(t, 120)
	api := start(t, "serve", "--data-dir", dir, "--workers", "1")
	kept := api.submit(endless(1), "")

	refused := api.generate(20_000, 1000)
	require.Equal(t, http.StatusServiceUnavailable, refused.status, refused.body)
	require.Regexp(t, `it needs \d+ MB on the database's disk, which has \d+ MB free`, refused.body)

	t.Log("Jobs are taken until there is no room, and deleting one makes room for another.")
	var ids []job.ID
	for r := api.generate(2000, 1000); r.status == http.StatusCreated; r = api.generate(2000, 1000) {
		ids = append(ids, idOf(t, r))
		require.Equal(t, http.StatusOK, api.do(http.MethodPost, jobPath(idOf(t, r), "stop"), nil).status)
	}
	require.GreaterOrEqual(t, len(ids), 3)
	require.Contains(t, api.generate(2000, 1000).body, "not enough space")
	remove := func() reply { return api.do(http.MethodDelete, jobPath(ids[0]), nil) }
	require.Equal(t, http.StatusNoContent, remove().status)
	ids = ids[1:]
	awaitStatus(t, "a job fits again", healLimit, http.StatusCreated, func() reply { return api.generate(1000, 1000) })

	t.Log("Something else fills the disk.")
	url := output(t, command(t, "db-url", "--data-dir", dir))
	pgtest.Exec(t, url, `CHECKPOINT`) // or the next one could make room by itself, by removing WAL
	makeRoom := pgtest.FillDisk(t, dir, 0)
	await(t, "a write names the cause", func() bool {
		return strings.Contains(api.do(http.MethodPost, jobPath(ids[0], "resume"), nil).body, "its disk is full")
	})
	read := func() reply { return api.do(http.MethodGet, jobPath(kept, "deals"), nil) }
	awaitStatus(t, "reads are back", healLimit, http.StatusOK, read)
	awaitStatus(t, "a job is deleted", healLimit, http.StatusNoContent, remove)

	t.Log("It starts with no room for a reserve.")
	api.stop()
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "reserve")))
	makeMoreRoom := pgtest.FillDisk(t, dir, 6<<20)
	api = start(t, "serve", "--data-dir", dir, "--workers", "1")
	require.Equal(t, http.StatusOK, read().status)
	require.Contains(t, api.do(http.MethodPost, jobPath(kept, "stop"), nil).body, "its disk is full")

	makeRoom()
	makeMoreRoom()
	added := awaitStatus(t, "writes are back", healLimit, http.StatusCreated, func() reply { return api.generate(20, 200) })
	w := newWitness(t, url)
	w.awaitSolved(idOf(t, added))
	w.check(kept)
	storetest.Audit(t, w.db, ids[1])
}

func TestTheHostRemovesFilesOfTheDatabase(t *testing.T) {
	onlyLong(t)
	s := newSite(t)
	id := s.api.submit(endless(1), "")
	for name, remove := range map[string]func(){
		"the socket's folder": func() { require.NoError(t, os.RemoveAll(filepath.Join(s.dir, "run"))) },
		"the shared memory":   func() { pgtest.RemoveSharedMemory(t, s.url) },
	} {
		s.check(id)
		time.Sleep(time.Second) // for which /readyz trusts its last new connection
		before := postgresPIDs(t, s.dir)[0]
		remove()
		if s.api.status("/readyz") == http.StatusOK {
			require.NotEqual(t, before, postgresPIDs(t, s.dir)[0], "/readyz passes without "+name)
		}
		awaitStatus(t, name+" is back", healLimit, http.StatusOK, func() reply { return s.api.do(http.MethodGet, "/readyz", nil) })
		awaitStatus(t, "a job is taken", healLimit, http.StatusCreated, func() reply { return s.api.generate(1, 4) })
		s.awaitWork(id)
	}
}
