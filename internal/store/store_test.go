package store_test

import (
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreServer) }

func newStore(t *testing.T) *store.Store {
	t.Helper()
	t.Parallel()
	return storetest.Open(t, pgtest.URL(t))
}

// three is a test set whose random games vary a lot in length, and are far from optimal.
var three = war.Recipe{Cases: 3, Cards: 40, Seed: 1}

// ladder returns n solutions of a case, each shorter than the one before.
func ladder(recipe war.Recipe, number, n int) []war.Moves {
	deal := storetest.Deals(recipe)[number-1].Deal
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

// solveAll returns a solution for each case.
func solveAll(recipe war.Recipe) []job.Solution {
	var solutions []job.Solution
	for i, d := range storetest.Deals(recipe) {
		solutions = append(solutions, job.Solution{Number: i + 1, Moves: wartest.Solution(d.Deal, 0)})
	}
	return solutions
}

func each(solutions ...job.Solution) iter.Seq2[job.Solution, error] {
	return func(yield func(job.Solution, error) bool) {
		for _, s := range solutions {
			if !yield(s, nil) {
				return
			}
		}
	}
}

func mustImport(t testing.TB, db *store.Store, id job.ID, solutions ...job.Solution) job.Imported {
	t.Helper()
	imported, err := db.Import(t.Context(), id, job.Import{}, each(solutions...))
	require.NoError(t, err)
	return imported
}

func begin(t testing.TB, shift *store.Shift, id job.ID) *store.Work {
	t.Helper()
	work, err := shift.Begin(t.Context(), store.Turn{Job: id})
	require.NoError(t, err)
	require.NotNil(t, work)
	return work
}

func mustRecord(t testing.TB, work *store.Work, outcomes ...optimize.Outcome) (done bool) {
	t.Helper()
	done, err := work.Record(t.Context(), outcomes)
	require.NoError(t, err)
	return done
}

func get(t testing.TB, db *store.Store, id job.ID) job.Job {
	t.Helper()
	j, err := db.Job(t.Context(), id)
	require.NoError(t, err)
	return j
}

func requireCode(t *testing.T, err error, code job.Code, text string) {
	t.Helper()
	require.ErrorContains(t, err, text)
	require.Equal(t, code, job.CodeOf(err), "%v", err)
}

func TestManyOpenAnEmptyDatabaseAtOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			db, err := store.Open(t.Context(), url)
			if err == nil {
				db.Close()
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
}

func TestEveryMethodKnowsAMissingJob(t *testing.T) {
	db := newStore(t)
	ctx, id := t.Context(), storetest.Submit(t, db, three, job.Options{}).ID
	work := begin(t, db.NewShift(), id)
	mustImport(t, db, id, solveAll(three)...)
	require.NoError(t, db.Delete(ctx, id))

	var left int
	require.NoError(t, db.Pool().QueryRow(ctx,
		`SELECT (SELECT count(*) FROM cases) + (SELECT count(*) FROM deals) + (SELECT count(*) FROM history)`).Scan(&left))
	require.Zero(t, left)

	_, _, errCases := db.Cases(ctx, id, store.CaseQuery{})
	for _, err := range []error{
		db.Delete(ctx, id), errCases, errOf(db.Job(ctx, id)), errOf(db.Stop(ctx, id)), errOf(db.Resume(ctx, id, job.Options{})),
		errOf(db.Case(ctx, id, 1)), errOf(db.History(ctx, id)), errOf(db.Snapshot(ctx, id)), errOf(db.Import(ctx, id, job.Import{}, each())),
	} {
		requireCode(t, err, job.NotFound, "there is no job "+id.String())
	}
	require.True(t, mustRecord(t, work, optimize.Outcome{Number: 1, Attempts: 1}))
	work, err := db.NewShift().Begin(ctx, store.Turn{Job: id})
	require.NoError(t, err)
	require.Nil(t, work)
}

func errOf[T any](_ T, err error) error { return err }
