package store_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func pick(t *testing.T, work *store.Work, recipe war.Recipe, n int) (numbers []int) {
	t.Helper()
	cases, err := work.Worst(t.Context(), n)
	require.NoError(t, err)
	deals := storetest.Deals(recipe)
	for _, c := range cases {
		require.Equal(t, deals[c.Number-1].Deal, c.Deal)
		numbers = append(numbers, c.Number)
	}
	return numbers
}

func TestWorstGivesUnsolvedThenLongestAndNeverProven(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 4, Cards: 40, Seed: 1}
	work := begin(t, db.NewShift(), storetest.Submit(t, db, recipe, job.Options{}).ID)
	short, long, proven := ladder(recipe, 1, 20)[19], ladder(recipe, 2, 20)[0], ladder(recipe, 3, 1)[0]
	mustRecord(t, work,
		optimize.Outcome{Number: 1, Moves: short, Attempts: 2},
		optimize.Outcome{Number: 2, Moves: long, Attempts: 1},
		optimize.Outcome{Number: 3, Moves: proven, Bound: proven.Len(), Attempts: 1})
	require.Equal(t, []int{4, 2}, pick(t, work, recipe, 2))
	require.Equal(t, []int{4, 2, 1}, pick(t, work, recipe, 9))

	mustRecord(t, work, optimize.Outcome{Number: 1, Attempts: 3})
	cases, err := work.Worst(t.Context(), 9)
	require.NoError(t, err)
	require.Equal(t, optimize.Case{Number: 1, Deal: cases[2].Deal, Best: short, Tally: optimize.Tally{Standing: cases[2].Standing, Attempts: 5, Stale: 3}}, cases[2])
}

func TestWorkersGetDifferentUnsolvedCases(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 6, Cards: 10, Seed: 1}
	id, shift := storetest.Submit(t, db, recipe, job.Options{}).ID, db.NewShift()
	first, second := begin(t, shift, id), begin(t, shift, id)
	require.Equal(t, []int{1, 2}, pick(t, first, recipe, 2))
	require.Equal(t, []int{3, 4}, pick(t, second, recipe, 2))
	require.Equal(t, []int{5, 6}, pick(t, first, recipe, 2))
	require.Equal(t, []int{1, 2}, pick(t, second, recipe, 2))
}

func TestOutcomesInAnyOrderNeverMakeACaseWorse(t *testing.T) {
	db := newStore(t)
	ladders := [][]war.Moves{ladder(three, 1, 4), ladder(three, 2, 4), ladder(three, 3, 4)}
	wartest.Check(t, func(r *rapid.T) {
		id := storetest.Submit(t, db, three, job.Options{Reuse: new(false)}).ID
		work, want := begin(t, db.NewShift(), id), make([]int, 3)
		for range rapid.IntRange(1, 5).Draw(r, "records") {
			var outcomes []optimize.Outcome
			for _, i := range rapid.SliceOfDistinct(rapid.IntRange(0, 2), rapid.ID).Draw(r, "cases") {
				o := optimize.Outcome{Number: i + 1, Attempts: 1}
				if rapid.Bool().Draw(r, "found") {
					o.Moves = rapid.SampledFrom(ladders[i]).Draw(r, "moves")
				}
				if i > 0 { // bounds true and false; case 1 has none, and keeps the job running
					o.Bound = rapid.SampledFrom(append(ladders[i], war.Moves{})).Draw(r, "bound").Len()
				}
				if n := o.Moves.Len(); n > 0 && (want[i] == 0 || n < want[i]) {
					want[i] = n
				}
				outcomes = append(outcomes, o)
			}
			require.False(r, mustRecord(t, work, outcomes...))
		}
		require.NoError(r, errOf(db.Stop(t.Context(), id)))
		require.Equal(r, want, storetest.Audit(t, db, id))
	})
}

// A job is at its busiest before Postgres has statistics on it, and a bad plan
// then makes each batch cost as much as the whole job.
func TestABatchReadsFewRowsOfALargeNewJob(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t, pgtest.URL(t)+"&pool_max_conns=1") // so that one session has all the counts
	storetest.Submit(t, db, three, job.Options{})
	exec(t, db, `ALTER TABLE cases SET (autovacuum_enabled = off); ANALYZE`)
	recipe := war.Recipe{Cases: 5000, Cards: 10, Seed: 1}
	id := storetest.Submit(t, db, recipe, job.Options{}).ID
	work, solutions := begin(t, db.NewShift(), id), solveAll(recipe)

	// The counts of a session are published late, so ask for those that it holds back too.
	rowsRead := func() (n int) {
		require.NoError(t, db.Pool().QueryRow(t.Context(), `
			SELECT sum(pg_stat_get_tuples_returned(oid) + pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
			WHERE relname ~ '^(cases|deals)'`).Scan(&n))
		return n
	}
	const batches, size = 12, 32 // enough for Postgres to try its generic plans too
	before := rowsRead()
	for range batches {
		cases, err := work.Worst(t.Context(), size)
		require.NoError(t, err)
		require.NoError(t, errOf(work.Claim(t.Context(), cases[0].Number, size)))
		var outcomes []optimize.Outcome
		for _, c := range cases {
			outcomes = append(outcomes, optimize.Outcome{Number: c.Number, Moves: solutions[c.Number-1].Moves, Attempts: 1})
		}
		mustRecord(t, work, outcomes...)
	}
	// The submission's own count of its cases may be published in between.
	require.Less(t, rowsRead()-before, recipe.Cases+30*batches*size)
}

func TestClaimsSpreadWorkersOverTheCasesInTurn(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 4, Cards: 40, Seed: 1}
	id := storetest.Submit(t, db, recipe, job.Options{Objective: job.Total}).ID
	mustImport(t, db, id, solveAll(recipe)...)
	work := begin(t, db.NewShift(), id)
	claim := func(keep, n int) (numbers []int) {
		cases, err := work.Claim(t.Context(), keep, n)
		require.NoError(t, err)
		for _, c := range cases {
			require.Equal(t, storetest.Deals(recipe)[c.Number-1].Deal, c.Deal)
			numbers = append(numbers, c.Number)
		}
		return numbers
	}
	mustRecord(t, work, optimize.Outcome{Number: 1, Place: 9}, optimize.Outcome{Number: 2, Place: 5}, optimize.Outcome{Number: 3, Place: 7})
	require.Equal(t, []int{4, 2}, claim(0, 2))
	require.Equal(t, []int{2, 3}, claim(2, 1))
	require.Equal(t, []int{1}, claim(0, 9))
	require.Len(t, claim(0, 9), 1, "with all claimed, one is shared")

	proof := solveAll(recipe)[3].Moves.Len()
	mustRecord(t, work,
		optimize.Outcome{Number: 1, Release: true}, optimize.Outcome{Number: 2, Release: true, Place: 10},
		optimize.Outcome{Number: 3, Attempts: 1}, optimize.Outcome{Number: 4, Release: true, Bound: proof})
	require.Equal(t, []int{1, 2}, claim(4, 9))

	exec(t, db, `UPDATE cases SET claimed_at = now() - interval '2 minutes' WHERE number = 3`) // by a worker that died
	require.Equal(t, []int{1, 3}, claim(1, 9))

	require.NoError(t, errOf(db.Resume(t.Context(), id, job.Options{Objective: job.Proofs})))
	require.Equal(t, []int{1, 2, 3}, claim(0, 9), "a new order starts afresh")
	require.True(t, mustRecord(t, work), "and ends the old slices")
}
