//go:build linux

package systemtest

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/internal/postgres/pgtest"
)

// awaitTrouble waits until the health route and the metric both say that the database
// is not well. It returns the route's words, which the page shows.
func (p *process) awaitTrouble() (said string) {
	p.t.Helper()
	await(p.t, "the trouble shows", func() bool {
		r := p.do(http.MethodGet, "/readyz", nil)
		said = r.body
		return r.status == http.StatusServiceUnavailable && p.metric("warpath_database_up") == 0
	})
	return said
}

// awaitRecovery waits until a job is taken, and nothing reports trouble.
func (p *process) awaitRecovery(t *testing.T) {
	t.Helper()
	awaitStatus(t, "a job is taken", healLimit, http.StatusCreated, func() reply { return p.generate(1, 4) })
	awaitStatus(t, "it is ready", healLimit, http.StatusOK, func() reply { return p.do(http.MethodGet, "/readyz", nil) })
	await(t, "the metric is up", func() bool { return p.metric("warpath_database_up") == 1 })
}

func TestAPlainKillOfTheEmbeddedPostgres(t *testing.T) {
	parallel(t)
	dir := pgtest.Dir(t)
	api := start(t, "serve", "--data-dir", dir, "--workers", "1")
	w := newWitness(t, output(t, command(t, "db-url", "--data-dir", dir)))
	id := api.submit(endless(1), "")
	w.awaitSolved(id)
	w.check(id)

	time.Sleep(time.Second) // for which /readyz trusts its last new connection
	killed := postgresPIDs(t, dir)[0]
	require.NoError(t, syscall.Kill(killed, syscall.SIGTERM))
	api.awaitTrouble()
	await(t, "the server has gone", func() bool { return syscall.Kill(killed, 0) != nil })
	api.awaitRecovery(t)
	w.awaitWork(id)
	w.check(id)
	api.stop()
	require.Contains(t, api.log.String(), "someone else told it to shut down")
}

func TestAFailoverThroughAReadOnlyDatabase(t *testing.T) {
	parallel(t)
	url, elsewhere := pgtest.URL(t), pgtest.URL(t)
	name := pgtest.Database(t, url)
	api := start(t, "serve", "--database-url", url, "--workers", "1")
	id := api.submit(endless(1), "")

	pgtest.Exec(t, elsewhere, `ALTER DATABASE `+name+` SET default_transaction_read_only = on`)
	pgtest.Exec(t, elsewhere, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '`+name+`'`)
	await(t, "a submission is told why", func() bool { return strings.Contains(api.generate(1, 4).body, "read-only") })
	await(t, "the health route says why", func() bool { return strings.Contains(api.awaitTrouble(), "read-only") })
	awaitStatus(t, "reading works", healLimit, http.StatusOK, func() reply { return api.do(http.MethodGet, jobPath(id, "deals"), nil) })

	pgtest.Exec(t, elsewhere, `ALTER DATABASE `+name+` RESET default_transaction_read_only`)
	api.awaitRecovery(t)
	newWitness(t, url).awaitWork(id)
}

func TestTheEmbeddedDatabaseIgnoresVariablesForOtherServers(t *testing.T) {
	parallel(t)
	dir := pgtest.Dir(t)
	serve, dbURL := command(t, "serve", "--data-dir", dir, "--workers", "1"), command(t, "db-url", "--data-dir", dir)
	serve.Env = append(serve.Env, "PGCHANNELBINDING=require", "PGREQUIREAUTH=scram-sha-256", "PGSERVICE=other",
		"PGOPTIONS=-c search_path=other", "PGTARGETSESSIONATTRS=standby", "PGPORT=1", "PGDATA=/nowhere")
	dbURL.Env = serve.Env
	api := launch(t, serve).ready()
	newWitness(t, output(t, dbURL)).awaitSolved(api.submit(endless(1), ""))
}

func TestSettingsOfTheServerAndTheURLDoNoHarm(t *testing.T) {
	parallel(t)
	for _, parameter := range []string{
		"default_transaction_isolation=repeatable%20read",
		"default_query_exec_mode=exec",
		"default_query_exec_mode=simple_protocol&statement_cache_capacity=0",
	} {
		t.Run(parameter, func(t *testing.T) { worksUnderEdits(t, pgtest.URL(t), parameter) })
	}
}

// worksUnderEdits runs a job while several clients change it, and sees that nothing fails.
func worksUnderEdits(t *testing.T, url, parameter string) {
	api, w := start(t, "serve", "--database-url", url+"&"+parameter, "--workers", "1"), newWitness(t, url)
	id := api.submit(endless(1), "")
	var clients errgroup.Group
	for range 4 {
		clients.Go(func() error {
			for priority := range 25 {
				r := api.do(http.MethodPatch, jobPath(id), strings.NewReader(fmt.Sprintf(`{"priority": %d}`, priority+1)))
				if !assert.Equal(t, http.StatusOK, r.status, r.body) {
					break
				}
			}
			return nil
		})
	}
	require.NoError(t, clients.Wait())
	w.awaitSolved(id)
	w.check(id)
	api.stop()
	require.NotContains(t, api.log.String(), "SQLSTATE")
}
