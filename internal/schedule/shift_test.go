package schedule_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// three is a test set whose random games vary a lot in length, and are far from optimal.
var three = war.Recipe{Cases: 3, Cards: 40, Seed: 1}

func errOf[T any](_ T, err error) error { return err }

func exec(t *testing.T, db *store.Store, sql string) {
	t.Helper()
	require.NoError(t, errOf(db.Pool().Exec(t.Context(), sql)))
}

// tendUntilFinished shows that limits need no slice to enforce them.
func tendUntilFinished(t *testing.T, db *store.Store, shift *schedule.Shift, id job.ID) job.Job {
	t.Helper()
	return storetest.Await(t, db, id, "it finishes", func(j job.Job) bool {
		require.NoError(t, errOf(shift.Tend(t.Context())))
		return j.State == job.Finished
	})
}

func TestTimeLimitWaitsForWorkAndForEverySolution(t *testing.T) {
	db := newStore(t)
	shift := schedule.NewShift(db, 1)
	options := job.Options{Limits: job.Limits{TimeLimit: time.Nanosecond}, Reuse: new(false)}
	neverBegun, unsolved, due := storetest.Submit(t, db, three, options).ID, storetest.Submit(t, db, three, options).ID, storetest.Submit(t, db, three, options).ID
	storetest.Import(t, db, neverBegun, storetest.SolveAll(three)...)
	storetest.Import(t, db, due, storetest.SolveAll(three)...)
	work := storetest.Begin(t, shift, unsolved)
	storetest.Begin(t, shift, due)

	require.Equal(t, job.ReasonTimeLimit, tendUntilFinished(t, db, shift, due).Reason)
	require.Equal(t, job.Running, storetest.Get(t, db, neverBegun).State)
	for _, s := range storetest.SolveAll(three) {
		require.Equal(t, s.Number == 3, storetest.Record(t, work, optimize.Outcome{Number: s.Number, Moves: s.Moves}))
	}
}

func TestTimeWithNoWorkerDoesNotCount(t *testing.T) {
	db := newStore(t)
	id := storetest.Submit(t, db, three, job.Options{Limits: job.Limits{TimeLimit: time.Hour}}).ID
	storetest.Import(t, db, id, storetest.SolveAll(three)...)
	storetest.Begin(t, schedule.NewShift(db, 1), id)
	exec(t, db, `UPDATE schedule_clock SET elapsed_ns = elapsed_ns + 1800e9, set_at = set_at - interval '2 hours'`)

	shift := schedule.NewShift(db, 1)
	require.NoError(t, errOf(shift.Tend(t.Context())))
	left := func() float64 { return time.Until(storetest.Begin(t, shift, id).Deadline()).Minutes() }
	require.InDelta(t, 30, left(), 1)

	require.NoError(t, errOf(db.Resume(t.Context(), id, job.Options{Limits: job.Limits{TimeLimit: time.Hour}})))
	require.InDelta(t, 30, left(), 1, "a resume with nothing new restarted the clock")
	require.NoError(t, errOf(db.Stop(t.Context(), id)))
	require.NoError(t, errOf(db.Resume(t.Context(), id, job.Options{})))
	require.InDelta(t, 60, left(), 1)
}

func TestStallLimitRestartsOnlyWhenTheWorstFalls(t *testing.T) {
	db := newStore(t)
	two := war.Recipe{Cases: 2, Cards: 40, Seed: 1}
	id := storetest.Submit(t, db, two, job.Options{Limits: job.Limits{StallLimit: time.Hour}}).ID
	work := storetest.Begin(t, schedule.NewShift(db, 1), id)
	worst, other := storetest.Ladder(two, 1, 20), storetest.Ladder(two, 2, 20)
	storetest.Record(t, work, optimize.Outcome{Number: 1, Moves: worst[0]}, optimize.Outcome{Number: 2, Moves: other[18]})

	storetest.PassTime(t, db, time.Hour)
	require.False(t, storetest.Record(t, work, optimize.Outcome{Number: 1, Moves: worst[1]}))
	improved := storetest.Get(t, db, id).ImprovedAt
	storetest.PassTime(t, db, time.Hour)
	require.True(t, storetest.Record(t, work, optimize.Outcome{Number: 2, Moves: other[19]}))
	j := storetest.Get(t, db, id)
	require.Equal(t, job.ReasonStallLimit, j.Reason)
	require.Equal(t, improved, j.ImprovedAt)
}

func TestAStepOfTheDatabasesClockEndsNoJob(t *testing.T) {
	db := newStore(t)
	id, shift := storetest.Submit(t, db, three, job.Options{Limits: job.Limits{TimeLimit: 30 * time.Minute}}).ID, schedule.NewShift(db, 1)
	storetest.Import(t, db, id, storetest.SolveAll(three)...)
	storetest.Begin(t, shift, id)
	for _, step := range []string{"1 hour", "-1 hour", "1 hour"} {
		exec(t, db, `UPDATE schedule_clock SET set_at = set_at - interval '`+step+`'`) // as if now had moved the other way
		require.NoError(t, errOf(shift.Tend(t.Context())))
		require.InDelta(t, 30, time.Until(storetest.Begin(t, shift, id).Deadline()).Minutes(), 1)
	}
}
