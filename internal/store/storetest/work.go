package storetest

import (
	"context"
	"iter"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// Ladder returns n solutions of a case, each shorter than the one before.
func Ladder(recipe war.Recipe, number, n int) []war.Moves {
	deal := Deals(recipe)[number-1].Deal
	byLength := map[int]war.Moves{}
	var solutions []war.Moves
	for seed := uint64(0); len(solutions) < n; seed++ {
		if moves := wartest.Solution(deal, seed); byLength[moves.Len()].Len() == 0 {
			byLength[moves.Len()], solutions = moves, append(solutions, moves)
		}
	}
	slices.SortFunc(solutions, func(a, b war.Moves) int { return b.Len() - a.Len() })
	return solutions
}

// SolveAll returns a solution for each case.
func SolveAll(recipe war.Recipe) []job.Solution {
	var solutions []job.Solution
	for i, d := range Deals(recipe) {
		solutions = append(solutions, job.Solution{Number: i + 1, Moves: wartest.Solution(d.Deal, 0)})
	}
	return solutions
}

// Each yields solutions as an upload does.
func Each(solutions ...job.Solution) iter.Seq2[job.Solution, error] {
	return func(yield func(job.Solution, error) bool) {
		for _, s := range solutions {
			if !yield(s, nil) {
				return
			}
		}
	}
}

// Import imports solutions that must be right.
func Import(t testing.TB, db *store.Store, id job.ID, solutions ...job.Solution) api.ImportResult {
	t.Helper()
	imported, err := db.Import(t.Context(), id, job.Import{}, Each(solutions...))
	require.NoError(t, err)
	return imported
}

// Begin begins a turn on a job that must be running.
func Begin(t testing.TB, shift *schedule.Shift, id job.ID) *schedule.Work {
	t.Helper()
	work, err := shift.Begin(t.Context(), schedule.Choice{Job: id})
	require.NoError(t, err)
	require.NotNil(t, work)
	return work
}

// Record records outcomes, and says whether the slice is done.
func Record(t testing.TB, work *schedule.Work, outcomes ...optimize.Outcome) (done bool) {
	t.Helper()
	done, err := work.Record(t.Context(), outcomes)
	require.NoError(t, err)
	return done
}

// Get reads a job.
func Get(t testing.TB, db *store.Store, id job.ID) job.Job {
	t.Helper()
	j, err := db.Job(t.Context(), id)
	require.NoError(t, err)
	return j
}

// PassTime moves the work clock on, as if workers had been there for so long.
func PassTime(t testing.TB, db *store.Store, d time.Duration) {
	t.Helper()
	_, err := db.Pool().Exec(t.Context(), `UPDATE schedule_clock SET elapsed_ns = elapsed_ns + $1`, int64(d))
	require.NoError(t, err)
}

// Lock holds a job's lock, as a long import does, until unlock is called or the test ends.
func Lock(t testing.TB, db *store.Store, id job.ID) (unlock func()) {
	t.Helper()
	tx, err := db.Pool().Begin(t.Context())
	require.NoError(t, err)
	unlock = sync.OnceFunc(func() { require.NoError(t, tx.Rollback(context.Background())) })
	t.Cleanup(unlock)
	_, err = tx.Exec(t.Context(), `SET LOCAL idle_in_transaction_session_timeout = 0; SELECT FROM jobs WHERE id = '`+id.String()+`' FOR UPDATE`)
	require.NoError(t, err)
	return unlock
}

// RecordOf reads the record of a case's deal.
func RecordOf(t testing.TB, db *store.Store, id job.ID, number int) job.Record {
	t.Helper()
	c, err := db.Case(t.Context(), id, number)
	require.NoError(t, err)
	return c.Record
}

// FillRecords stores records of deals that are in no job, as long as those of the standard set.
func FillRecords(t testing.TB, db *store.Store, count int) {
	t.Helper()
	const batch = 50_000
	for done := 0; done < count; done += batch {
		_, err := db.Pool().Exec(t.Context(), `
			INSERT INTO records (digest, length, moves, lower_bound, found_by, set_by, set_at)
			SELECT uuid_send(md5(n::text)::uuid), 2800, decode(repeat('a5', 350), 'hex'), 1500, 'sweep', 'someone', now()
			FROM generate_series($1::integer, $2) n`, done+1, min(done+batch, count))
		require.NoError(t, err)
	}
	_, err := db.Pool().Exec(t.Context(), `VACUUM ANALYZE records`)
	require.NoError(t, err)
}

// ManyRecords is how many records the benchmarks store: a million, or few with -short.
func ManyRecords() int {
	if testing.Short() {
		return 10_000
	}
	return 1_000_000
}
