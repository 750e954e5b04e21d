package schedule_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/schedule"
	"warpath/internal/store/storetest"
)

func next(t *testing.T, shift *schedule.Shift) schedule.Choice {
	t.Helper()
	turn, found, err := shift.Next(t.Context())
	require.NoError(t, err)
	require.True(t, found)
	return turn
}

// beginAll gives each new job its urgent turn, in which nothing is searched.
func beginAll(t *testing.T, shift *schedule.Shift) {
	t.Helper()
	for choice := next(t, shift); choice.Urgent; choice = next(t, shift) {
		require.NoError(t, errOf(shift.Begin(t.Context(), choice)))
	}
}

// spend gives out turns that claim to last as long as length says, and adds up each job's time.
func spend(t *testing.T, shift *schedule.Shift, turns int, length func(job.ID) time.Duration) map[job.ID]time.Duration {
	t.Helper()
	beginAll(t, shift)
	spent := map[job.ID]time.Duration{}
	for range turns {
		turn := next(t, shift)
		work, err := shift.Begin(t.Context(), turn)
		require.NoError(t, err)
		storetest.Record(t, work, optimize.Outcome{Number: 1, Attempts: 1, Elapsed: length(turn.Job)})
		spent[turn.Job] += length(turn.Job)
	}
	return spent
}

func aSecond(job.ID) time.Duration { return time.Second }

func TestJobsShareSearchTimeByPriorityAndNotTurns(t *testing.T) {
	db := newStore(t)
	submit := func(priority int) job.ID { return storetest.Submit(t, db, three, job.Options{Priority: priority}).ID }
	high, plain, heavy := submit(30), submit(10), submit(10)
	spent := spend(t, schedule.NewShift(db, 1), 42, func(id job.ID) time.Duration {
		if id == heavy {
			return 5 * time.Second
		}
		return time.Second
	})
	require.InDelta(t, 30, spent[high].Seconds(), 1)
	require.InDelta(t, 10, spent[plain].Seconds(), 1)
	require.InDelta(t, 10, spent[heavy].Seconds(), 1)
}

func TestSlotsThatStartTogetherSpreadOverTheJobs(t *testing.T) {
	db := newStore(t)
	shift, taken := schedule.NewShift(db, 1), map[job.ID]int{}
	a, b := storetest.Submit(t, db, three, job.Options{}).ID, storetest.Submit(t, db, three, job.Options{}).ID
	beginAll(t, shift)
	for range 6 {
		turn := next(t, shift)
		require.NoError(t, errOf(shift.Begin(t.Context(), turn)))
		taken[turn.Job]++
	}
	require.Equal(t, map[job.ID]int{a: 3, b: 3}, taken)
}

func TestANewOrResumedJobHasNoTimeToMakeUp(t *testing.T) {
	db := newStore(t)
	shift := schedule.NewShift(db, 1)
	resumed, old := storetest.Submit(t, db, three, job.Options{}).ID, storetest.Submit(t, db, three, job.Options{}).ID
	require.NoError(t, errOf(db.Stop(t.Context(), resumed)))
	spend(t, shift, 1, func(job.ID) time.Duration { return time.Hour })
	young := storetest.Submit(t, db, three, job.Options{}).ID
	require.NoError(t, errOf(db.Resume(t.Context(), resumed, job.Options{})))
	require.Equal(t, map[job.ID]time.Duration{old: 2 * time.Second, young: 2 * time.Second, resumed: 2 * time.Second}, spend(t, shift, 6, aSecond))
}

func TestNewJobsAndThenLateOnesAreUrgent(t *testing.T) {
	db := newStore(t)
	shift := schedule.NewShift(db, 1)
	submit := func(limit time.Duration) job.ID {
		return storetest.Submit(t, db, three, job.Options{Limits: job.Limits{TimeLimit: limit}}).ID
	}
	endless, long, short := submit(0), submit(time.Hour), submit(time.Minute)
	for _, want := range []job.ID{short, long, endless} {
		turn := next(t, shift)
		require.True(t, turn.Urgent)
		require.Equal(t, want, turn.Job)
		require.NoError(t, errOf(shift.Begin(t.Context(), turn)))
	}
	require.False(t, next(t, shift).Urgent)

	storetest.PassTime(t, db, 2*time.Minute)
	late := next(t, shift)
	require.True(t, late.Urgent)
	require.Equal(t, short, late.Job)
}

func TestUrgentTurnsTakeThreeQuartersOfTheTime(t *testing.T) {
	db := newStore(t)
	shift, old := schedule.NewShift(db, 1), storetest.Submit(t, db, three, job.Options{}).ID
	beginAll(t, shift)
	for range 15 {
		storetest.Submit(t, db, three, job.Options{})
	}
	var urgent []bool
	for range 16 {
		choice := next(t, shift)
		require.NoError(t, errOf(shift.Begin(t.Context(), choice)))
		shift.Spent(choice, time.Second)
		if urgent = append(urgent, choice.Urgent); len(urgent) == 4 {
			require.Equal(t, old, choice.Job)
		}
	}
	require.Equal(t, slices.Repeat([]bool{true, true, true, false}, 4), urgent)
}

func TestALockedJobIsSetAsideAndLosesNothing(t *testing.T) {
	db := newStore(t)
	shift := schedule.NewShift(db, 1)
	locked := storetest.Submit(t, db, three, job.Options{Priority: job.MaxPriority}).ID
	work := storetest.Begin(t, shift, locked)
	other := storetest.Submit(t, db, three, job.Options{Priority: 1}).ID
	unlock := storetest.Lock(t, db, locked)

	found := storetest.Ladder(three, 1, 2)
	for _, moves := range found {
		require.True(t, storetest.Record(t, work, optimize.Outcome{Number: 1, Moves: moves, Attempts: 1}))
	}
	require.NoError(t, errOf(shift.Tend(t.Context())))
	require.Equal(t, map[job.ID]time.Duration{other: 3 * time.Second}, spend(t, shift, 3, aSecond))

	unlock()
	require.NoError(t, errOf(shift.Tend(t.Context())))
	require.Equal(t, []int{found[1].Len(), 0, 0}, storetest.Audit(t, db, locked))
	require.Equal(t, locked, next(t, shift).Job)
}
