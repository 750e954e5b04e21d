package store_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// apart are the options of a job that takes no records.
var apart = job.Options{Reuse: new(false)}

func submitAs(t *testing.T, db *store.Store, owner string, options job.Options, deals []job.NamedDeal) job.ID {
	t.Helper()
	j, _, err := db.Submit(t.Context(), job.Submission{Owner: owner, Options: options, Deals: deals})
	require.NoError(t, err)
	return j.ID
}

func caseOf(t *testing.T, db *store.Store, id job.ID, number int) job.Case {
	t.Helper()
	c, err := db.Case(t.Context(), id, number)
	require.NoError(t, err)
	return c
}

func summary(t *testing.T, db *store.Store, id job.ID) job.RecordSummary {
	t.Helper()
	snap, err := db.Snapshot(t.Context(), id)
	require.NoError(t, err)
	defer snap.Close()
	sum, err := snap.RecordSummary(t.Context())
	require.NoError(t, err)
	return sum
}

func TestARecordKeepsItsCreditAndOutlivesItsJob(t *testing.T) {
	db := newStore(t)
	deals, steps := storetest.Deals(three), storetest.Ladder(three, 1, 2)
	ann, bob := submitAs(t, db, "ann", apart, deals), submitAs(t, db, "bob", apart, deals)
	annWork, bobWork := storetest.Begin(t, schedule.NewShift(db, 1), ann), storetest.Begin(t, schedule.NewShift(db, 1), bob)

	storetest.Record(t, annWork, optimize.Outcome{Number: 1, Moves: steps[0], Strategy: "sweep"})
	first := storetest.RecordOf(t, db, bob, 1)
	require.Equal(t, job.Record{Standing: caseOf(t, db, ann, 1).Standing, FoundBy: "sweep", SetBy: "ann", SetAt: first.SetAt}, first)
	require.WithinDuration(t, time.Now(), first.SetAt, time.Minute)

	storetest.Record(t, bobWork, optimize.Outcome{Number: 1, Moves: steps[0], Strategy: "exact", Bound: first.LowerBound + 2})
	first.LowerBound += 2
	require.Equal(t, first, storetest.RecordOf(t, db, bob, 1), "a tie and a bound change the credit")

	require.NoError(t, errOf(db.Import(t.Context(), ann, job.Import{Source: "laptop", User: "root"}, storetest.Each(job.Solution{Number: 1, Moves: steps[1]}))))
	second := storetest.RecordOf(t, db, bob, 1)
	require.Equal(t, job.Record{Standing: job.Standing{Length: steps[1].Len(), LowerBound: first.LowerBound}, FoundBy: "laptop", SetBy: "root", SetAt: second.SetAt}, second)
	require.Greater(t, second.SetAt, first.SetAt)
	require.Equal(t, []int{steps[0].Len(), 0, 0}, storetest.Audit(t, db, bob), "a job's own results stay apart")

	require.NoError(t, errOf(db.Import(t.Context(), bob, job.Import{Source: "mine", User: "bob"}, storetest.Each(job.Solution{Number: 1, Moves: steps[1]}))))
	require.Equal(t, "laptop", caseOf(t, db, bob, 1).FoundBy, "the same game, imported again")
	digest := caseOf(t, db, bob, 1).Digest
	require.NotEqual(t, digest, caseOf(t, db, bob, 2).Digest)

	require.NoError(t, cmp.Or(db.Delete(t.Context(), ann), db.Delete(t.Context(), bob)))
	swapped := job.NamedDeal{Deal: war.Deal{A: deals[0].Deal.B, B: deals[0].Deal.A}}
	c := caseOf(t, db, submitAs(t, db, "eve", job.Options{}, []job.NamedDeal{swapped}), 1)
	require.Equal(t, second, c.Record)
	require.Equal(t, second.Standing, c.Standing)
	require.Equal(t, []string{job.FromReuse, "laptop", digest}, []string{c.Strategy, c.FoundBy, c.Digest})
}

func TestASourceIsNoStrategy(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, apart).ID
	for _, source := range append(job.Strategies(), " Exact", job.FromReuse) {
		requireCode(t, errOf(db.Import(t.Context(), id, job.Import{Source: source}, storetest.Each())), job.Invalid, "the name of a strategy")
	}
}

// The statement that writes records has its own copy of job.Standing.With.
func TestRecordsMergeAsCasesDo(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 1, Cards: 40}
	wartest.Check(t, func(r *rapid.T) {
		recipe.Seed++
		id, deal := storetest.Submit(t, db, recipe, apart).ID, storetest.Deals(recipe)[0].Deal
		var want job.Standing
		for range rapid.IntRange(1, 6).Draw(r, "offers") {
			found := job.Standing{Length: rapid.IntRange(0, 6).Draw(r, "length"), LowerBound: rapid.IntRange(1, 6).Draw(r, "bound")}
			if found.Length > 0 {
				found.LowerBound = min(found.LowerBound, found.Length) // as the loop makes sure
			}
			require.NoError(r, db.Offer(t.Context(), "", 0, []store.Find{{Deal: deal, Moves: war.NewMoves(found.Length), Bound: found.LowerBound}}))
			want = want.With(found)
			require.Equal(r, want, storetest.RecordOf(t, db, id, 1).Standing)
		}
	})
}

func TestADealThatAJobHasTwiceHasOneRecord(t *testing.T) {
	db := newStore(t)
	steps := storetest.Ladder(three, 1, 2)
	id := submitAs(t, db, "", apart, slices.Repeat(storetest.Deals(three)[:1], 3))
	bound := steps[1].Len() - 2
	storetest.Record(t, storetest.Begin(t, schedule.NewShift(db, 1), id),
		optimize.Outcome{Number: 1, Moves: steps[0]}, optimize.Outcome{Number: 2, Moves: steps[1]}, optimize.Outcome{Number: 3, Bound: bound})
	require.Equal(t, job.Standing{Length: steps[1].Len(), LowerBound: bound}, storetest.RecordOf(t, db, id, 1).Standing)
	storetest.Audit(t, db, id)
}

func TestALateBoundGoesToTheRecordAlone(t *testing.T) {
	db := newStore(t)
	id := submitAs(t, db, "ann", apart, storetest.Deals(three))
	work := storetest.Begin(t, schedule.NewShift(db, 1), id)
	require.NoError(t, errOf(work.Worst(t.Context(), 3)))
	stopped, err := db.Stop(t.Context(), id)
	require.NoError(t, err)
	game, bound := storetest.Ladder(three, 1, 1)[0], caseOf(t, db, id, 2).LowerBound+2
	require.True(t, storetest.Record(t, work, optimize.Outcome{Number: 1, Moves: game}, optimize.Outcome{Number: 2, Bound: bound}, optimize.Outcome{Number: 3, Attempts: 1}))
	require.Equal(t, stopped, storetest.Get(t, db, id))
	require.Equal(t, "ann", storetest.RecordOf(t, db, id, 1).SetBy)
	require.Equal(t, job.Record{Standing: job.Standing{LowerBound: bound}}, storetest.RecordOf(t, db, id, 2))
	require.Zero(t, storetest.RecordOf(t, db, id, 3))
	require.Equal(t, bound, caseOf(t, db, storetest.Submit(t, db, three, job.Options{}).ID, 2).LowerBound)
}

func TestOnlyARunningOrResumedJobThatReusesTakesRecords(t *testing.T) {
	db := newStore(t)
	recipe := war.Recipe{Cases: 1100, Cards: 30, Seed: 1} // more than one transaction's
	submit := func(options job.Options) job.ID { return storetest.Submit(t, db, recipe, options).ID }
	running, stopped, own, source := submit(job.Options{}), submit(job.Options{Paused: new(true)}), submit(apart), submit(apart)
	before := summary(t, db, own)
	storetest.Import(t, db, source, storetest.SolveAll(recipe)...)
	lengths, none := storetest.Audit(t, db, source), make([]int, recipe.Cases)

	require.NoError(t, db.ReuseRecords(t.Context()))
	require.Equal(t, lengths, storetest.Audit(t, db, running))
	require.Equal(t, none, storetest.Audit(t, db, stopped))
	require.NoError(t, errOf(db.Resume(t.Context(), stopped, job.Options{})))
	require.Equal(t, lengths, storetest.Audit(t, db, stopped))

	require.NoError(t, errOf(db.Resume(t.Context(), own, job.Options{})))
	require.Equal(t, none, storetest.Audit(t, db, own))
	after := summary(t, db, own)
	require.Equal(t, job.RecordSummary{Known: 1100, Beaten: 1100, Version: after.Version}, after)
	require.NotEqual(t, before.Version, after.Version)
	j, err := db.Resume(t.Context(), own, job.Options{Reuse: new(true)})
	require.NoError(t, err)
	require.True(t, j.Reuse)
	require.Equal(t, job.RecordSummary{Known: 1100, Version: after.Version}, summary(t, db, own))

	storetest.Record(t, storetest.Begin(t, schedule.NewShift(db, 1), source), optimize.Outcome{Number: 7, Bound: lengths[6]})
	require.NotEqual(t, after.Version, summary(t, db, own).Version)
	storetest.Lock(t, db, own) // which holds up no other
	require.NoError(t, db.ReuseRecords(t.Context()))
	require.True(t, caseOf(t, db, running, 7).Optimal())
}

func TestARecordThatDoesNotReplayIsNeitherTakenNorGivenOut(t *testing.T) {
	db := newStore(t)
	running := storetest.Submit(t, db, three, job.Options{})
	require.NoError(t, db.Offer(t.Context(), "", 0, []store.Find{{Deal: storetest.Deals(three)[0].Deal, Moves: war.NewMoves(999), Bound: 999}}))
	require.NoError(t, db.ReuseRecords(t.Context()))
	require.Equal(t, running, storetest.Get(t, db, running.ID))
	require.Equal(t, running.Score, storetest.Submit(t, db, three, job.Options{}).Score)

	snap, err := db.Snapshot(t.Context(), running.ID)
	require.NoError(t, err)
	defer snap.Close()
	for _, zero := range []war.Zero{war.ZeroHigh, war.ZeroA} {
		var errs []error
		for _, err := range snap.Records(t.Context(), zero) {
			errs = append(errs, err)
		}
		require.Len(t, errs, 1)
		require.ErrorContains(t, errs[0], "case 1 is damaged")
	}
}

func TestOnlyOldRecordsOfDealsInNoJobAreDeleted(t *testing.T) {
	db := newStore(t)
	id, solutions := storetest.Submit(t, db, three, apart).ID, storetest.SolveAll(three)
	storetest.Import(t, db, id, solutions[:2]...)
	storetest.Import(t, db, id, solutions[2])
	last := storetest.RecordOf(t, db, id, 3).SetAt
	submitAs(t, db, "", apart, storetest.Deals(three)[:1])
	deleted := func(dryRun bool) int64 {
		count, err := db.DeleteRecords(t.Context(), last, dryRun)
		require.NoError(t, err)
		return count
	}
	require.Zero(t, deleted(false))
	require.NoError(t, db.Delete(t.Context(), id))
	require.Equal(t, []int64{1, 1, 0}, []int64{deleted(true), deleted(false), deleted(false)})
	require.Equal(t, []int{solutions[0].Moves.Len(), 0, solutions[2].Moves.Len()}, storetest.Audit(t, db, storetest.Submit(t, db, three, job.Options{}).ID))
}
