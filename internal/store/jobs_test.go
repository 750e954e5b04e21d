package store_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func TestListsOfJobs(t *testing.T) {
	db := newStore(t)
	ctx := t.Context()
	var all, stopped []job.Job // newest first
	for i := range 25 {
		j := storetest.Submit(t, db, three, job.Options{})
		if i > 1 {
			var err error
			j, err = db.Stop(ctx, j.ID)
			require.NoError(t, err)
			stopped = slices.Insert(stopped, 0, j)
		}
		all = slices.Insert(all, 0, j)
	}
	pages := func(q store.JobQuery) (jobs []job.Job) {
		for {
			page, next, err := db.Jobs(ctx, q)
			require.NoError(t, err)
			require.NotEmpty(t, page)
			if jobs, q.Cursor = append(jobs, page...), next; next == "" {
				return jobs
			}
		}
	}
	require.Equal(t, all, pages(store.JobQuery{Limit: 5}))
	require.Equal(t, stopped, pages(store.JobQuery{Limit: 7, State: job.Stopped}))
	require.Equal(t, all[3:4], pages(store.JobQuery{IDPrefix: all[3].ID.String()[:27]}))

	require.Equal(t, stopped[20:], pages(store.JobQuery{Offset: 20, State: job.Stopped}))
	count, err := db.CountJobs(ctx, store.JobQuery{Limit: 1, Offset: 20, State: job.Stopped})
	require.NoError(t, err)
	require.Equal(t, len(stopped), count)

	all[24], err = db.Stop(ctx, all[24].ID) // the oldest ends last
	require.NoError(t, err)
	monitored, err := db.Monitored(ctx)
	require.NoError(t, err)
	require.ElementsMatch(t, slices.Concat(all[:19], all[23:]), monitored)
	some, err := db.JobsByID(ctx, []job.ID{all[0].ID, {}, all[9].ID})
	require.NoError(t, err)
	require.ElementsMatch(t, []job.Job{all[0], all[9]}, some)

	for query, text := range map[store.JobQuery]string{{Cursor: "x"}: "cursor", {IDPrefix: "xy"}: "start of a job's id"} {
		_, _, err := db.Jobs(ctx, query)
		require.ErrorContains(t, err, text)
	}
}

func TestPagesOfCases(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 60, Cards: 8, Seed: 1} // so that lengths repeat
	id := storetest.Submit(t, db, recipe, job.Options{}).ID
	storetest.Import(t, db, id, storetest.SolveAll(recipe)[:50]...)
	pages := func(order api.CaseOrder) (cases []job.CaseSummary) {
		for q := (store.CaseQuery{Order: order, Limit: 6}); ; {
			page, next, err := db.Cases(t.Context(), id, q)
			require.NoError(t, err)
			require.Len(t, page, 6)
			if cases, q.Cursor = append(cases, page...), next; next == "" {
				return cases
			}
		}
	}
	cases := pages(api.CaseOrderNumber)
	for i, length := range storetest.Audit(t, db, id) {
		require.Equal(t, []int{i + 1, length}, []int{cases[i].Number, cases[i].Length})
	}
	slices.SortStableFunc(cases, func(a, b job.CaseSummary) int { return cmp.Or(b.Length, 1000) - cmp.Or(a.Length, 1000) })
	require.Equal(t, cases, pages(api.CaseOrderWorst))

	query := store.CaseQuery{Order: api.CaseOrderWorst, Offset: 7, Limit: 9}
	page, _, err := db.Cases(t.Context(), id, query)
	require.NoError(t, err)
	require.Equal(t, cases[7:16], page)
	count, err := db.CountCases(t.Context(), id, query)
	require.NoError(t, err)
	require.Equal(t, 60, count)

	_, next, err := db.Cases(t.Context(), id, store.CaseQuery{Limit: 1})
	require.NoError(t, err)
	_, _, err = db.Cases(t.Context(), id, store.CaseQuery{Order: api.CaseOrderWorst, Cursor: next})
	requireCode(t, err, job.Malformed, "cursor")
}

func TestStopAndResume(t *testing.T) {
	db := newStore(t)
	ctx := t.Context()
	id := storetest.Submit(t, db, three, job.Options{Limits: job.Limits{TimeLimit: time.Hour, StallLimit: time.Hour}}).ID
	work := storetest.Begin(t, schedule.NewShift(db, 1), id)

	stopped, err := db.Stop(ctx, id)
	require.NoError(t, err)
	require.Equal(t, job.Stopped, stopped.State)
	require.Greater(t, stopped.EndedAt, stopped.StartedAt)
	require.True(t, storetest.Record(t, work, optimize.Outcome{Number: 1, Moves: storetest.Ladder(three, 1, 1)[0], Attempts: 1}))
	require.Equal(t, stopped, storetest.Get(t, db, id), "a late outcome changed a stopped job")

	requireCode(t, errOf(db.Resume(ctx, id, job.Options{Strategy: "luck"})), job.Invalid, "luck")
	require.Equal(t, stopped, storetest.Get(t, db, id))

	resumed, err := db.Resume(ctx, id, job.Options{Strategy: "pairing", Limits: job.Limits{TimeLimit: job.NoLimit, Target: 3}})
	require.NoError(t, err)
	require.Greater(t, resumed.StartedAt, stopped.EndedAt)
	want := stopped
	want.StartedAt, want.EndedAt = resumed.StartedAt, time.Time{}
	want.State, want.Strategy, want.Limits = job.Running, "pairing", job.Limits{StallLimit: time.Hour, Target: 3}
	require.Equal(t, want, resumed)
	require.Equal(t, want, storetest.Get(t, db, id))
	require.Equal(t, 1, storetest.Waiting(t, db))
	require.True(t, storetest.Record(t, work), "a slice with the old strategy goes on")
}

func TestTargetFinishesAJobOnceAllAreSolved(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{Limits: job.Limits{Target: 100_000}}).ID
	solutions := storetest.SolveAll(three)
	storetest.Import(t, db, id, solutions[:2]...)
	require.Equal(t, job.Running, storetest.Get(t, db, id).State)
	storetest.Import(t, db, id, solutions[2])
	finished := storetest.Get(t, db, id)
	require.Equal(t, job.ReasonTarget, finished.Reason)
	require.False(t, finished.FinishedAt.IsZero())
	require.Equal(t, finished.FinishedAt, finished.EndedAt)

	j, err := db.Stop(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, finished, j)
	j, err = db.Resume(t.Context(), id, job.Options{})
	require.NoError(t, err)
	require.Equal(t, job.ReasonTarget, j.Reason)
	j, err = db.Resume(t.Context(), id, job.Options{Limits: job.Limits{Target: j.Worst - 1}})
	require.NoError(t, err)
	require.Equal(t, job.Running, j.State)
	require.Zero(t, j.FinishedAt)
}

func TestHistoryIsBoundedAndEndsAtTheScore(t *testing.T) {
	db := newStore(t)
	const cases = 60
	recipe := war.Recipe{Cases: cases, Cards: 40, Seed: 1}
	id := storetest.Submit(t, db, recipe, job.Options{}).ID
	work := storetest.Begin(t, schedule.NewShift(db, 1), id)
	ladders := make([][]war.Moves, cases)
	for i := range ladders {
		ladders[i] = storetest.Ladder(recipe, i+1, 18)
	}
	var worsts []int
	for step := range 18 {
		for i := range ladders {
			storetest.Record(t, work, optimize.Outcome{Number: i + 1, Moves: ladders[i][step], Attempts: 1})
			if worst := storetest.Get(t, db, id).Worst; worst > 0 {
				worsts = append(worsts, worst)
			}
		}
	}
	require.Greater(t, len(worsts), store.MaxPoints)
	require.NoError(t, errOf(db.Stop(t.Context(), id)))
	storetest.Audit(t, db, id)

	points, err := db.History(t.Context(), id)
	require.NoError(t, err)
	require.LessOrEqual(t, len(points), store.MaxPoints)
	require.True(t, slices.IsSortedFunc(points, func(a, b api.HistoryPoint) int { return a.Time.Compare(b.Time) }))
	var kept []int
	for _, p := range points {
		kept = append(kept, p.Worst)
	}
	require.Equal(t, slices.Compact(worsts), slices.Compact(kept), "a fall of the worst was thinned out")
}
