//go:build linux

package systemtest

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// resumeLimit is how soon work must resume once all the parts are back.
const resumeLimit = 5 * time.Second

// endless is a small test set that is solved in a moment and never proven.
func endless(seed uint64) war.Recipe { return war.Recipe{Cases: 20, Cards: 200, Seed: seed} }

// testSet returns a recipe's file.
func testSet(t testing.TB, recipe war.Recipe) []byte {
	t.Helper()
	var file bytes.Buffer
	writer := deals.NewWriter(&file, deals.Lines, recipe.Cases)
	for deal := range recipe.Deals() {
		require.NoError(t, writer.Write(job.NamedDeal{Deal: deal}))
	}
	require.NoError(t, writer.Close())
	return file.Bytes()
}

func (p *process) submit(recipe war.Recipe, query string) job.ID {
	p.t.Helper()
	r := p.do(http.MethodPost, "/v1/jobs?"+query, bytes.NewReader(testSet(p.t, recipe)))
	require.Equal(p.t, http.StatusCreated, r.status, r.body)
	return idOf(p.t, r)
}

func idOf(t testing.TB, r reply) job.ID {
	t.Helper()
	var created struct{ ID job.ID }
	require.NoError(t, json.Unmarshal([]byte(r.body), &created))
	return created.ID
}

func jobPath(id job.ID, more ...string) string {
	return strings.Join(append([]string{"/v1/jobs", id.String()}, more...), "/")
}

// witness remembers what the service has reported, and holds it to that.
type witness struct {
	t        testing.TB
	db       *store.Store
	reported map[job.ID][]int // the length of each case
	slowest  time.Duration    // of the waits for work to resume
}

func newWitness(t testing.TB, url string) *witness {
	db := storetest.Open(t, url)
	return &witness{t: t, db: db, reported: map[job.ID][]int{}}
}

// check audits a job, and compares each case with the last time.
func (w *witness) check(id job.ID) {
	w.t.Helper()
	// The witness's own connections may have been cut.
	await(w.t, "the witness is back in touch", func() bool {
		snap, err := w.db.Snapshot(w.t.Context(), id)
		if err == nil {
			snap.Close()
		}
		return job.CodeOf(err) != job.Unavailable && w.db.Ping(w.t.Context()) == nil
	})
	lengths := storetest.Audit(w.t, w.db, id)
	for i, before := range w.reported[id] {
		require.False(w.t, before > 0 && (lengths[i] == 0 || lengths[i] > before), "case %d went from %d to %d", i+1, before, lengths[i])
	}
	w.reported[id] = lengths
	require.LessOrEqual(w.t, storetest.Waiting(w.t, w.db), 1)
}

// awaitWork waits until a job has had more attempts.
func (w *witness) awaitWork(id job.ID) {
	w.t.Helper()
	start := time.Now()
	before := storetest.Await(w.t, w.db, id, "the job can be read", func(job.Job) bool { return true })
	storetest.Await(w.t, w.db, id, "work resumes", func(j job.Job) bool { return j.Attempts > before.Attempts })
	took := time.Since(start)
	if w.slowest = max(w.slowest, took); long && took > resumeLimit {
		w.t.Errorf("work resumed after %v", took)
	}
}

func (w *witness) awaitSolved(id job.ID) {
	w.t.Helper()
	storetest.Await(w.t, w.db, id, "the job is solved", func(j job.Job) bool { return j.Worst > 0 })
}
