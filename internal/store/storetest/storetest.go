// Package storetest sets up stores for tests, and checks what they hold.
package storetest

import (
	"cmp"
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/war"
)

// Open opens the database at a URL until the test ends.
func Open(t testing.TB, url string) *store.Store {
	t.Helper()
	db, err := schedule.Open(t.Context(), postgres.Config{URL: url})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// Deals returns the deals of a recipe, without names.
func Deals(recipe war.Recipe) []job.NamedDeal {
	var deals []job.NamedDeal
	for deal := range recipe.Deals() {
		deals = append(deals, job.NamedDeal{Deal: deal})
	}
	return deals
}

// Submit stores a job of a recipe's deals.
func Submit(t testing.TB, db *store.Store, recipe war.Recipe, options job.Options) job.Job {
	t.Helper()
	j, _, err := db.Submit(t.Context(), job.Submission{Options: options, Layout: "lines", Deals: Deals(recipe)})
	require.NoError(t, err)
	return j
}

// Patience is how long a test waits for something that should happen at once.
const Patience = time.Minute

// Await returns a job as soon as it meets a condition. It outlasts an absent database.
func Await(t testing.TB, db *store.Store, id job.ID, what string, met func(job.Job) bool) job.Job {
	t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		j, err := db.Job(t.Context(), id)
		if err == nil && met(j) {
			return j
		}
		require.Less(t, time.Since(start), Patience, "waiting until %s; the job is %+v, and the error %v", what, j, err)
	}
}

// Audit checks a job against its cases in one snapshot: every solution replays,
// and the summary is what the solutions add up to, and no deal's record is worse than its case. If the job is not running it
// checks the bounds and the history too. It returns each case's length.
func Audit(t testing.TB, db *store.Store, id job.ID) []int {
	t.Helper()
	ctx := t.Context()
	snap, err := db.Snapshot(ctx, id)
	require.NoError(t, err)
	defer snap.Close()
	var deals []war.Deal
	for d, err := range snap.Deals(ctx) {
		require.NoError(t, err)
		deals = append(deals, d.Deal)
	}

	want := snap.Job
	want.Cases, want.Solved, want.TotalRounds, want.Worst, want.WorstCase = len(deals), 0, 0, 0, 0
	var lengths []int
	for s, err := range snap.Solutions(ctx, war.ZeroHigh) {
		require.NoError(t, err)
		length := s.Moves.Len()
		if lengths = append(lengths, length); length == 0 {
			continue
		}
		require.NoError(t, war.Replay(deals[s.Number-1], s.Moves), "case %d", s.Number)
		want.Solved++
		want.TotalRounds += int64(length)
		if length > want.Worst {
			want.Worst, want.WorstCase = length, s.Number
		}
	}
	if want.Solved < want.Cases {
		want.Worst, want.WorstCase = 0, 0
	}
	require.Len(t, lengths, want.Cases)
	auditRecords(ctx, t, snap, deals)
	require.Equal(t, want, snap.Job)
	if want.State != job.Running {
		auditAtRest(ctx, t, db, want)
	}
	return lengths
}

func auditRecords(ctx context.Context, t testing.TB, snap *store.Snapshot, deals []war.Deal) {
	t.Helper()
	for r, err := range snap.Records(ctx, war.ZeroHigh) {
		require.NoError(t, err)
		if r.Moves.Len() > 0 {
			require.NoError(t, war.Replay(deals[r.Number-1], r.Moves), "the record of case %d", r.Number)
		}
	}
	for c, err := range snap.Cases(ctx, store.CaseQuery{}) {
		require.NoError(t, err)
		require.Equal(t, deals[c.Number-1].Size(), c.Cards)
		require.LessOrEqual(t, c.Record.Badness(), c.Badness(), "case %d is shorter than its record", c.Number)
	}
}

func auditAtRest(ctx context.Context, t testing.TB, db *store.Store, j job.Job) {
	t.Helper()
	want := j
	want.Optimal, want.LowerBound, want.Attempts = 0, 0, 0
	for query := (store.CaseQuery{Limit: store.MaxCasePage}); ; {
		cases, next, err := db.Cases(ctx, j.ID, query)
		require.NoError(t, err)
		for _, c := range cases {
			want.LowerBound = max(want.LowerBound, c.LowerBound)
			want.Attempts += c.Attempts
			if c.Optimal() {
				want.Optimal++
			}
		}
		if query.Cursor = next; next == "" {
			break
		}
	}
	require.Equal(t, want, j)

	points, err := db.History(ctx, j.ID)
	require.NoError(t, err)
	if j.Worst > 0 {
		require.NotEmpty(t, points)
		last := points[len(points)-1]
		last.Optimal = cmp.Or(last.Optimal, &j.Optimal) // schema 1 did not record it
		require.Equal(t, api.HistoryPoint{Time: last.Time, Worst: j.Worst, Mean: j.Mean(), LowerBound: j.LowerBound, Total: j.Total(), Optimal: &j.Optimal}, last)
	}
}

// Waiting returns the number of slices that are waiting.
func Waiting(t testing.TB, db *store.Store) (count int) {
	t.Helper()
	require.NoError(t, db.Pool().QueryRow(t.Context(), `SELECT count(*) FROM river_job WHERE state = 'available'`).Scan(&count))
	return count
}
