//go:build linux

package systemtest

import (
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
)

func TestConnectionsGoSilentDuringALargeSubmit(t *testing.T) {
	onlyLong(t)
	url := pgtest.URL(t)
	network := pgtest.NewProxy(t, url)
	api := start(t, "serve", "--database-url", network.URL, "--workers", "2")
	w := newWitness(t, url)
	id := api.submit(endless(1), "")
	w.awaitSolved(id)

	silent := network.SilenceAfter(5 << 20)
	large := make(chan reply, 1)
	var answered time.Time
	go func() {
		r := api.generate(10_000, 1000)
		answered = time.Now()
		large <- r
	}()
	<-silent
	start := time.Now()
	time.Sleep(500 * time.Millisecond) // for what had passed already
	before := storetest.Await(t, w.db, id, "the job can be read", func(job.Job) bool { return true })
	small := make(chan reply, 1)
	go func() { small <- api.generate(1, 4) }()
	storetest.Await(t, w.db, id, "searching resumes", func(j job.Job) bool { return j.Attempts > before.Attempts })
	resumed := time.Since(start)

	require.Equal(t, http.StatusServiceUnavailable, (<-large).status)
	t.Logf("searching resumed after %v, and the submit failed after %v", resumed, answered.Sub(start))
	require.Less(t, resumed, 10*time.Second)
	require.Less(t, answered.Sub(start), 15*time.Second)
	require.Equal(t, http.StatusCreated, (<-small).status)
	w.check(id)
}

// awaitSession waits until some session of the database meets a condition of pg_stat_activity, or until none does.
func (w *witness) awaitSession(present bool, condition string) {
	w.t.Helper()
	await(w.t, condition, func() bool {
		var found bool
		require.NoError(w.t, w.db.Pool().QueryRow(w.t.Context(),
			`SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND `+condition+`)`).Scan(&found))
		return found == present
	})
}

// freeze stops a process with SIGSTOP until thaw is called.
func (p *process) freeze() (thaw func()) {
	require.NoError(p.t, p.cmd.Process.Signal(syscall.SIGSTOP))
	thaw = func() { _ = p.cmd.Process.Signal(syscall.SIGCONT) } // it may have ended
	p.t.Cleanup(thaw)
	return thaw
}

func TestAFrozenImportGivesUpItsJob(t *testing.T) {
	onlyLong(t)
	url := pgtest.URL(t)
	api, w := start(t, "serve", "--database-url", url, "--workers", "0"), newWitness(t, url)
	id := idOf(t, api.do(http.MethodPost, "/v1/jobs", strings.NewReader("6 5 4\n1 2 3\n")))

	// The import waits for the job's lock, and gets it only once it is frozen.
	holder, err := w.db.Pool().Begin(t.Context())
	require.NoError(t, err)
	_, err = holder.Exec(t.Context(), `SELECT FROM jobs FOR UPDATE`)
	require.NoError(t, err)
	solve := func() reply { return api.do(http.MethodPut, jobPath(id, "solutions"), strings.NewReader("000\n")) }
	imported := make(chan reply, 1)
	go func() { imported <- solve() }()
	w.awaitSession(true, `wait_event_type = 'Lock'`)
	thaw := api.freeze()
	require.NoError(t, holder.Rollback(t.Context()))
	w.awaitSession(true, `state = 'idle in transaction' AND backend_xid IS NOT NULL`)

	stopped, err := w.db.Stop(t.Context(), id)
	require.NoError(t, err)
	require.Zero(t, stopped.Solved)
	thaw()
	require.Equal(t, http.StatusServiceUnavailable, (<-imported).status)
	require.Equal(t, http.StatusOK, solve().status)
}

func TestASubmitThatIsFrozenInACopyGivesUpItsLocks(t *testing.T) {
	onlyLong(t)
	url := pgtest.URL(t)
	network := pgtest.NewProxy(t, url)
	api, w := start(t, "serve", "--database-url", network.URL, "--workers", "0"), newWitness(t, url)
	silent := network.SilenceAfter(100_000) // which holds it in its first COPY
	submitted := make(chan reply, 1)
	go func() { submitted <- api.generate(1000, 1000) }()
	<-silent
	thaw := api.freeze()
	w.awaitSession(true, `state = 'active' AND query ILIKE 'copy %'`)
	w.awaitSession(false, `backend_xid IS NOT NULL`)
	thaw()
	require.Equal(t, http.StatusServiceUnavailable, (<-submitted).status)
}

func TestADownloadAtEightKiBASecondIsNotCutOff(t *testing.T) {
	onlyLong(t)
	api := start(t, "serve", "--database-url", pgtest.URL(t), "--workers", "0")
	path := jobPath(idOf(t, api.generate(3000, 1000)), "deals")
	whole := api.get(path)

	transport := &http.Transport{DisableCompression: true, DisableKeepAlives: true}
	download, err := (&http.Client{Transport: transport}).Get(api.url + path)
	require.NoError(t, err)
	defer download.Body.Close()
	var got strings.Builder
	for range 75 { // seconds, which is past every timeout of the server and of its sessions
		_, err := io.CopyN(&got, download.Body, 8<<10)
		require.NoError(t, err)
		time.Sleep(time.Second)
	}
	_, err = io.Copy(&got, download.Body)
	require.NoError(t, err)
	require.True(t, whole == got.String(), "%d bytes of %d", got.Len(), len(whole))
}
