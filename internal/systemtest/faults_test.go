//go:build linux

package systemtest

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/embedded"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/war"
)

// site is an API process with the embedded database, and a worker process.
type site struct {
	*witness
	dir, url    string
	api, worker *process
}

func newSite(t *testing.T) *site {
	s := &site{dir: pgtest.Dir(t)}
	s.startAPI(t)
	s.url = output(t, command(t, "db-url", "--data-dir", s.dir))
	s.witness = newWitness(t, s.url)
	s.startWorker()
	return s
}

func (s *site) startAPI(t testing.TB) {
	s.api = start(t, "serve", "--data-dir", s.dir, "--workers", "0")
}

func (s *site) startWorker() {
	s.worker = start(s.t, "worker", "--database-url", s.url, "--workers", "1")
}

// uploading posts a test set again and again until the API is gone. It then sends
// the replies that accepted one.
func (s *site) uploading(seed uint64) <-chan []reply {
	api, file := s.api, testSet(s.t, war.Recipe{Cases: 300, Cards: 1000, Seed: seed})
	accepted := make(chan []reply, 1)
	go func() {
		var replies []reply
		for range 50 {
			r := api.do(http.MethodPost, "/v1/jobs", bytes.NewReader(file))
			if r.status != http.StatusCreated {
				break
			}
			replies = append(replies, r)
		}
		accepted <- replies
	}()
	return accepted
}

// checkUploads sees that each accepted upload is there, and that any other is
// whole or absent. It deletes them all.
func (s *site) checkUploads(accepted []reply) {
	for _, r := range accepted {
		s.check(idOf(s.t, r))
	}
	jobs, _, err := s.db.Jobs(s.t.Context(), store.JobQuery{State: job.Running})
	require.NoError(s.t, err)
	for _, j := range jobs {
		if j.Cases != endless(0).Cases {
			s.check(j.ID)
			require.NoError(s.t, s.db.Delete(s.t.Context(), j.ID))
			delete(s.reported, j.ID)
		}
	}
}

func TestKillAtRandomMoments(t *testing.T) {
	parallel(t)
	rounds := 3
	if long {
		rounds = 100
	}
	s, rng := newSite(t), rand.New(rand.NewPCG(1, 1))
	for round := range uint64(rounds) {
		id := s.api.submit(endless(round), "")
		// Watch the job up to the moment, so that its latest solutions count as reported.
		watch := func(most time.Duration) {
			for end := time.Now().Add(time.Duration(rng.Int64N(int64(most)))); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
				s.check(id)
			}
		}
		watch(time.Second)
		var accepted []reply
		switch round % 3 {
		case 0: // the worker
			s.worker.kill()
			s.startWorker()
		case 1: // the API during an upload, which takes its database down under the worker
			uploads := s.uploading(round)
			watch(500 * time.Millisecond)
			s.api.kill()
			accepted = <-uploads
			s.startAPI(t)
		case 2: // everything
			signalPostgres(t, s.dir, syscall.SIGKILL)
			s.api.kill()
			s.worker.kill()
			s.startAPI(t)
			s.startWorker()
		}
		s.check(id)
		s.checkUploads(accepted)
		s.awaitWork(id)
		require.Equal(t, http.StatusOK, s.api.do(http.MethodPost, jobPath(id, "stop"), nil).status)
	}
	for id := range s.reported {
		s.check(id)
	}
	require.Len(t, s.reported, rounds)
	t.Logf("%d kills; work resumed within %v", rounds, s.slowest)
}

func TestPostgresGoesAway(t *testing.T) {
	parallel(t)
	away := time.Second
	if long {
		away = time.Minute
	}
	config := embedded.Config{Dir: pgtest.Dir(t), NoSync: true}
	var server *embedded.DB
	up := func() {
		var err error
		server, err = embedded.Start(t.Context(), config)
		require.NoError(t, err)
	}
	down := func() {
		require.NoError(t, server.Stop())
		server = nil
	}
	up()
	t.Cleanup(func() {
		if server != nil {
			signalPostgres(t, config.Dir, syscall.SIGCONT)
			down()
		}
	})
	api := start(t, "serve", "--database-url", server.URL(), "--workers", "1")
	w := newWitness(t, server.URL())
	id := api.submit(endless(1), "")
	w.awaitSolved(id)

	outage := func(begin, end func()) {
		w.check(id)
		begin()
		for start := time.Now(); time.Since(start) < away; time.Sleep(200 * time.Millisecond) {
			r := api.do(http.MethodGet, jobPath(id), nil)
			require.Equal(t, http.StatusServiceUnavailable, r.status, r.body)
			require.NotEmpty(t, r.header.Get("Retry-After"))
			require.Equal(t, http.StatusServiceUnavailable, api.status("/readyz"))
			require.Equal(t, http.StatusOK, api.status("/healthz"))
			require.EqualValues(t, 1, api.metric("warpath_workers"))
		}
		end()
		w.awaitWork(id)
		api.ready()
		w.check(id)
	}
	outage(down, up)
	if long { // a server that is frozen, like one behind a dead network, is noticed only by timeouts
		outage(func() { signalPostgres(t, config.Dir, syscall.SIGSTOP) }, func() { signalPostgres(t, config.Dir, syscall.SIGCONT) })
	}

	signalPostgres(t, config.Dir, syscall.SIGKILL) // and embedded starts it again
	w.check(id)
	w.awaitWork(id)
	await(t, "the API answers again", func() bool { return api.status(jobPath(id, "solutions")) == http.StatusOK })

	down()
	api.stop() // a stop does not wait for the database to come back
	t.Logf("away for %v; work resumed within %v", away, w.slowest)
}
