package store_test

import (
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func TestImportKeepsOnlyTheShorter(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{}).ID
	require.NoError(t, errOf(db.Stop(t.Context(), id)))
	require.Zero(t, storetest.Import(t, db, id))
	a, b := storetest.Ladder(three, 1, 2), storetest.Ladder(three, 2, 2)
	require.Equal(t, api.ImportResult{Improved: 2},
		storetest.Import(t, db, id, job.Solution{Number: 2, Moves: b[0]}, job.Solution{Number: 1, Moves: a[1]}, job.Solution{Number: 3}))
	before := storetest.Get(t, db, id)

	require.Equal(t, api.ImportResult{Unchanged: 2}, storetest.Import(t, db, id, job.Solution{Number: 1, Moves: a[0]}, job.Solution{Number: 2, Moves: b[0]}))
	require.Equal(t, before, storetest.Get(t, db, id))

	require.Equal(t, api.ImportResult{Improved: 1, Unchanged: 1}, storetest.Import(t, db, id, job.Solution{Number: 1, Moves: a[0]}, job.Solution{Number: 2, Moves: b[1]}))
	require.Equal(t, []int{a[1].Len(), b[1].Len(), 0}, storetest.Audit(t, db, id))
	require.Greater(t, storetest.Get(t, db, id).Version, before.Version)
}

func TestOfSeveralSolutionsForACaseTheShortestIsKept(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{}).ID
	steps := storetest.Ladder(three, 1, 3)
	var solutions []job.Solution
	for _, step := range []int{1, 0, 1, 2, 2, 1} {
		solutions = append(solutions, slices.Repeat([]job.Solution{{Number: 1, Moves: steps[step]}}, 400)...) // so that chunks end between them
	}
	require.Equal(t, api.ImportResult{Improved: 1}, storetest.Import(t, db, id, solutions...))
	require.Equal(t, api.ImportResult{Unchanged: 1}, storetest.Import(t, db, id, solutions...))
	require.Equal(t, []int{steps[2].Len(), 0, 0}, storetest.Audit(t, db, id))
}

func TestImportIsAllOrNothing(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 1200, Cards: 10, Seed: 1} // the faults come after the first chunk
	before := storetest.Submit(t, db, recipe, job.Options{})
	good := storetest.SolveAll(recipe)
	short := job.Solution{Number: 1100, Moves: good[1099].Moves.Prefix(2)}
	endingWith := func(last job.Solution, err error, solutions ...job.Solution) error {
		return errOf(db.Import(t.Context(), before.ID, job.Import{}, func(yield func(job.Solution, error) bool) {
			storetest.Each(append(good[:1099:1099], solutions...)...)(yield)
			yield(last, err)
		}))
	}

	err := endingWith(job.Solution{Number: 1150}, errors.New("not digits"), job.Solution{Number: 1201, Moves: short.Moves}, good[6], short)
	requireCode(t, err, job.Invalid, "nothing was imported: case 1100")
	faults, _ := errors.AsType[*store.ImportError](err)
	require.Equal(t, []api.Fault{
		{Number: 1100, Detail: "the game goes on after round 2, where the moves end"},
		{Number: 1150, Detail: "not digits"},
		{Number: 1201, Detail: "there is no such case; the job's cases are 1 to 1200"},
	}, faults.Faults)

	require.Equal(t, io.ErrUnexpectedEOF, endingWith(job.Solution{}, io.ErrUnexpectedEOF), "a broken upload is not the database's fault")
	require.Equal(t, before, storetest.Get(t, db, before.ID))
	storetest.Audit(t, db, before.ID)

	require.Equal(t, api.ImportResult{Improved: 1200}, storetest.Import(t, db, before.ID, good...))
	storetest.Audit(t, db, before.ID)
}

func TestEveryNumberingGoesOutAndComesBack(t *testing.T) {
	db := newStore(t)
	ctx := t.Context()
	source := storetest.Submit(t, db, three, job.Options{}).ID
	solutions := storetest.SolveAll(three)[:2]
	storetest.Import(t, db, source, solutions...)
	for _, zero := range []war.Zero{war.ZeroHigh, war.ZeroLow, war.ZeroA, war.ZeroB} {
		id := storetest.Submit(t, db, three, job.Options{Reuse: new(false)}).ID
		snap, err := db.Snapshot(ctx, source)
		require.NoError(t, err)
		_, wrongNumbering := db.Import(ctx, id, job.Import{}, snap.Solutions(ctx, zero))
		_, err = db.Import(ctx, id, job.Import{Zero: zero}, snap.Solutions(ctx, zero))
		snap.Close()
		require.NoError(t, err)
		require.Equal(t, zero != war.ZeroHigh, wrongNumbering != nil)
		c, err := db.Case(ctx, id, 2)
		require.NoError(t, err)
		require.Equal(t, solutions[1].Moves, c.Moves)
		require.Equal(t, job.FromImport, c.Strategy)
	}
}

func TestASnapshotOutlivesChanges(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{}).ID
	steps := storetest.Ladder(three, 1, 2)
	storetest.Import(t, db, id, job.Solution{Number: 1, Moves: steps[0]})
	snap, err := db.Snapshot(t.Context(), id)
	require.NoError(t, err)
	defer snap.Close()
	storetest.Import(t, db, id, job.Solution{Number: 1, Moves: steps[1]})
	require.NoError(t, db.Delete(t.Context(), id))

	var got []job.Solution
	for s, err := range snap.Solutions(t.Context(), war.ZeroHigh) {
		require.NoError(t, err)
		require.Positive(t, s.LowerBound)
		s.LowerBound = 0
		got = append(got, s)
	}
	require.Equal(t, []job.Solution{{Number: 1, Moves: steps[0], FoundBy: job.FromImport}, {Number: 2}, {Number: 3}}, got)
}

func TestAnImportRefutesAFalseProof(t *testing.T) {
	db := newStore(t)
	one := war.Recipe{Cases: 1, Cards: 40, Seed: 1}
	id := storetest.Submit(t, db, one, job.Options{}).ID
	steps := storetest.Ladder(one, 1, 2)
	require.True(t, storetest.Record(t, storetest.Begin(t, schedule.NewShift(db, 1), id), optimize.Outcome{Number: 1, Moves: steps[0], Bound: steps[0].Len()}))
	storetest.Import(t, db, id, job.Solution{Number: 1, Moves: steps[1]})
	require.Equal(t, []int{steps[1].Len()}, storetest.Audit(t, db, id))
	j := storetest.Get(t, db, id)
	require.Equal(t, job.Stopped, j.State)
	require.Zero(t, j.Optimal)
}

func TestARefusedImportsErrorStaysShort(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{}).ID
	_, err := db.Import(t.Context(), id, job.Import{}, func(yield func(job.Solution, error) bool) {
		for i := range 500 {
			yield(job.Solution{Number: i + 1}, errors.New("x"))
		}
	})
	require.EqualError(t, err, "nothing was imported: case 1: x; case 2: x; case 3: x; case 4: x; case 5: x; and 495 more")
	wrong, _ := errors.AsType[*store.ImportError](err)
	require.Len(t, wrong.Faults, 100)
}
