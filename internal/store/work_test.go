package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/optimize/casestest"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestPostgresKeepsTheContractOfCases(t *testing.T) {
	db := newStore(t)
	casestest.Run(t, func(t *testing.T, deals []war.Deal, options job.Options) casestest.Job {
		sub := job.Submission{Options: options.Or(job.Options{Reuse: new(false)})}
		for _, deal := range deals {
			sub.Deals = append(sub.Deals, job.NamedDeal{Deal: deal})
		}
		j, _, err := db.Submit(t.Context(), sub)
		require.NoError(t, err)
		shift := schedule.NewShift(db, 1)
		return casestest.Job{
			Cases: func() optimize.Cases { return storetest.Begin(t, shift, j.ID) },
			Score: func() job.Score { return storetest.Get(t, db, j.ID).Score },
			Case: func(number int) job.Case {
				c, err := db.Case(t.Context(), j.ID, number)
				require.NoError(t, err)
				return c
			},
			Pass: func(d time.Duration) { storetest.PassTime(t, db, d) },
		}
	}, func(t *testing.T, check func(*testing.T)) { check(t) })
}

func TestOutcomesInAnyOrderNeverMakeACaseWorse(t *testing.T) {
	db := newStore(t)
	ladders := [][]war.Moves{storetest.Ladder(three, 1, 4), storetest.Ladder(three, 2, 4), storetest.Ladder(three, 3, 4)}
	wartest.Check(t, func(r *rapid.T) {
		id := storetest.Submit(t, db, three, job.Options{Reuse: new(false)}).ID
		work, want := storetest.Begin(t, schedule.NewShift(db, 1), id), make([]int, 3)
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
			require.False(r, storetest.Record(t, work, outcomes...))
		}
		require.NoError(r, errOf(db.Stop(t.Context(), id)))
		require.Equal(r, want, storetest.Audit(t, db, id))
	})
}

// A job is at its busiest before Postgres has statistics on it, and a bad plan
// then makes each batch cost as much as the whole job. The test runs alone, since
// another's open transaction would keep dead rows in the indexes, and those count too.
func TestABatchReadsFewRowsOfALargeNewJob(t *testing.T) {
	db := storetest.Open(t, pgtest.URL(t)+"&pool_max_conns=1") // so that one session has all the counts
	storetest.Submit(t, db, three, job.Options{})
	exec(t, db, `ALTER TABLE cases SET (autovacuum_enabled = off); ANALYZE`)
	recipe := war.Recipe{Cases: 5000, Cards: 10, Seed: 1}
	id := storetest.Submit(t, db, recipe, job.Options{}).ID
	work, solutions := storetest.Begin(t, schedule.NewShift(db, 1), id), storetest.SolveAll(recipe)

	// The counts of a session are published late, so ask for those that it holds back too.
	rowsRead := func() (n int) {
		require.NoError(t, db.Pool().QueryRow(t.Context(), `
			SELECT sum(pg_stat_get_tuples_returned(oid) + pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
			WHERE relname ~ '^(cases|deals|records)'`).Scan(&n))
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
		storetest.Record(t, work, outcomes...)
	}
	// The submission's own count of its cases may be published in between.
	require.Less(t, rowsRead()-before, recipe.Cases+30*batches*size)
}

func TestClaimsRunOutAndANewOrderStartsAfresh(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{Objective: job.Total}).ID
	storetest.Import(t, db, id, storetest.SolveAll(three)...)
	work := storetest.Begin(t, schedule.NewShift(db, 1), id)
	claim := func(keep, n int) (numbers []int) {
		cases, err := work.Claim(t.Context(), keep, n)
		require.NoError(t, err)
		for _, c := range cases {
			numbers = append(numbers, c.Number)
		}
		return numbers
	}
	storetest.Record(t, work, optimize.Outcome{Number: 1, Place: 9}, optimize.Outcome{Number: 2, Place: 5}, optimize.Outcome{Number: 3, Place: 7})
	require.Equal(t, []int{2, 3, 1}, claim(0, 9))
	exec(t, db, `UPDATE cases SET claimed_at = now() - interval '2 minutes' WHERE number = 3`) // by a worker that died
	require.Equal(t, []int{1, 3}, claim(1, 9))

	require.NoError(t, errOf(db.Resume(t.Context(), id, job.Options{Objective: job.Proofs})))
	require.Equal(t, []int{1, 2, 3}, claim(0, 9), "a new order starts afresh")
	require.True(t, storetest.Record(t, work), "and ends the old slices")
}
